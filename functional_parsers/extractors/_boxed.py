"""The text in a LaTeX box."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from ..core._found import Found, NoAnswer
from ..core._record import builder, named
from ..core._regex import regex
from ..core._step import Extractor, P, step
from ._stripped import stripped

_COMMAND = r"\\\\?(?:boxed|fbox)(?![A-Za-z])\s*"
_TOKEN = regex(rf"(?P<box>{_COMMAND}\{{)|(?P<bare>{_COMMAND})|\\.|[{{}}]", re.DOTALL)
# Without braces, a box holds a number, a lone letter or a command: never a word of the prose.
_BARE = regex(r"[-+−]?\d+(?:[.,/]\d+)*|[A-Za-z](?![A-Za-z'])(?! [a-z]{2})|-?(\\[A-Za-z]+)\d*")
_GOES_ON = regex(
    r"""[A-Za-z!({\['π²³]
      | [ ]{0,3} (?: [\^_√±] | \\(?!q?quad|end|newline|boxed|fbox)[A-Za-z] | \.?\d
                   | (?:[-+−*×·/÷=<>,:]|or\b|and\b) [ ]{0,3}
                     (?! (?: (?<=,\ ) | (?<=or\ ) | (?<=and\ ) ) \\boxed )
                     (?:[-\d(\\]|[b-zB-HJ-Z]\b) )""",
    re.VERBOSE,
)
# A box adds nothing to the one inside it if it only gives that a name.
_ONLY_A_NAME = regex(r"[\s$]{0,9}(?:[A-Za-z]\w{0,9}\s{0,9}=[\s$]{0,9})?")
_NOTHING = regex(r"[\s$.]{0,9}")
_OPENS_A_TUPLE = regex(r"(?<!\\)\( ?\Z")
# The usual box follows "is" or a colon, and ends its sentence: nothing joins or denies it.
_USUAL_LEADS, _DELIMITERS = (" is", ":"), " \n$*\\()[]"
_NEAR = 60  # characters beside a box in which to look for a joint or a denial


class _Box(NamedTuple):
    """Where a box is with its command and braces, and where its answer is."""

    opens: int
    closes: int
    start: int
    end: int


def _closing_brace(text: str, start: int) -> int:
    r"""Where the group whose contents begin at `start` closes, or -1 if another box comes first.

    >>> _closing_brace(r"{\{ {x} }", 1)
    8
    """
    depth = 1
    for token in _TOKEN.finditer(text, start):
        depth += (token[0] == "{") - (token[0] == "}")
        if token.lastgroup or not depth:
            return -1 if depth else token.start()
    return -1


def _bare_end(text: str, start: int) -> int:
    r"""Where the contents of a box without braces end, or -1 if they are part of something longer.

    >>> _bare_end(r"\boxed \frac{1}{2}$.", 7), _bare_end(r"\boxed 7\sqrt{2}", 7)
    (18, -1)
    """
    bare = _BARE.match(text, start)
    if not bare or bare[1] in ("\\boxed", "\\fbox"):
        return -1
    end = bare.end()
    while bare[1] and text.startswith("{", end):
        if not (end := _closing_brace(text, end + 1) + 1):
            return -1
    return -1 if _GOES_ON.match(text, end) else end


def _boxes(text: str, start: int, end: int) -> list[_Box]:
    """The closed boxes that are in no other closed box, in one pass."""
    boxes: list[_Box] = []
    groups: list[re.Match[str] | None] = []  # For each open brace, its box, if it has one.
    for token in _TOKEN.finditer(text, start, end):
        if token.lastgroup == "bare":
            if (last := _bare_end(text, token.end())) >= 0:
                boxes.append(_Box(token.start(), last, token.end(), last))
        elif token.lastgroup or token[0] == "{":
            groups.append(token if token.lastgroup else None)
        elif token[0] == "}" and groups and (opener := groups.pop()):
            box = _Box(opener.start(), token.end(), opener.end(), token.start())
            inner = []
            while boxes and boxes[-1].opens > box.opens:
                inner.append(boxes.pop())
            if len(inner) == 1 and _only_frames(text, box, inner[0]):
                box = box._replace(start=inner[0].start, end=inner[0].end)
            boxes.append(box)
    return boxes


def _only_frames(text: str, outer: _Box, inner: _Box) -> bool:
    before = _ONLY_A_NAME.fullmatch(text, outer.start, inner.opens)
    return bool(before and _NOTHING.fullmatch(text, inner.closes, outer.end))


def _last_command(text: str) -> int:
    position = len(text)
    while (position := text.rfind("box", 0, position)) > 0:
        if text.startswith("\\boxed", position - 1):
            return position - 1
        if text.endswith("\\f", 0, position):
            return position - 2
    return -1


def boxes(text: str) -> Iterator[_Box]:
    """Each box that holds something, the last first, whatever is said about it."""
    starts = [at for command in ("\\boxed", "\\fbox") if (at := text.find(command)) >= 0]
    for box in reversed(_boxes(text, min(starts, default=len(text)), len(text))):
        held = text[box.start : box.end]
        if value := held.strip():
            start = box.end - len(held.lstrip())
            yield _Box(box.opens, box.closes, start, start + len(value))


def _joint(text: str, left: _Box, right: _Box) -> re.Match[str] | None:
    from ._beside_boxes import JOINT

    if right.opens - left.closes > _NEAR:
        return None
    joint = JOINT.fullmatch(text, left.closes, right.opens)
    return joint if joint and joint.lastgroup else None


def _is_corrected(text: str, left: _Box, right: _Box) -> bool:
    r"""Whether a comma parts two clauses: "It is not \boxed{4}, \boxed{5} is the answer"."""
    rest = text[right.closes : right.closes + _NEAR].lstrip(_DELIMITERS)
    return rest.startswith("is ") and _is_denied(text, left.opens, left.closes)


def _runs(text: str) -> Iterator[list[_Box]]:
    """The boxes that stand together, in reading order; the last run first."""
    run: list[_Box] = []
    for box in boxes(text):
        if run and (not _joint(text, box, run[-1]) or _is_corrected(text, box, run[-1])):
            yield run[::-1]
            run = []
        run.append(box)
    if run:
        yield run[::-1]


def _joined(text: str, run: list[_Box]) -> str:
    """The values of a run as one box would hold them. Names are kept where they differ."""
    from ._beside_boxes import NAMED

    values = [text[box.start : box.end] for box in run]
    if len(run) == 1:
        return values[0]
    leads = [NAMED.search(text, max(box.opens - _NEAR, 0), box.opens) for box in run]
    names = [lead["name"] for lead in leads if lead]
    if len(names) == len(run) and len(set(names)) > 1:
        values = [f"{name} = {value}" for name, value in zip(names, values, strict=True)]
    is_a_tuple = _OPENS_A_TUPLE.search(text, max(run[0].opens - 2, 0), run[0].opens)
    if len(set(values)) == 1 and not is_a_tuple:
        return values[0]
    joints = (_joint(text, left, right) for left, right in pairwise(run))
    return (" or " if any(joint and joint["or"] for joint in joints) else ", ").join(values)


def _is_denied(text: str, opens: int, closes: int) -> bool:
    from ._beside_boxes import DENIED_AFTER, DENIED_BEFORE

    before, after = text[max(opens - _NEAR, 0) : opens], text[closes : closes + _NEAR]
    return bool(DENIED_BEFORE.search(before.lower()) or DENIED_AFTER.match(after.lower()))


def _usual_box(text: str) -> Found[str] | None:
    """The last box, if it plainly stands alone. Then the rest of the text can wait."""
    opens = _last_command(text)
    if opens < 0 or not text.startswith("\\boxed{", opens):
        return None
    start = opens + len("\\boxed{")
    end = _closing_brace(text, start)
    if end < 0 or text.find("}", end + 1) >= 0:
        return None
    lead = text[max(opens - _NEAR, 0) : opens].rstrip(_DELIMITERS)
    is_usual = lead.endswith(_USUAL_LEADS) and not lead.endswith("or it is")
    if not is_usual and _may_be_tied(text, opens, lead):
        return None
    if text[end + 1 : end + _NEAR].lstrip(_DELIMITERS).startswith("is"):
        return None
    box = stripped(text, start, end, "a box")
    return box if box.value else None


def _may_be_tied(text: str, opens: int, lead: str) -> bool:
    """Whether a word may deny a box, or an earlier box may be joined to it."""
    return lead[-1:].isalpha() or text.find("box", 0, opens) >= 0


@builder
@step
class Boxed(Extractor[str, P]):
    r"""The text in `\boxed{…}` or `\fbox{…}`, stripped. An empty or unclosed box is no answer.

    A box in a box is the answer only if the outer one adds nothing to it but a name. Boxes with
    only a comma, a semicolon, "and", "or" or `x =` between them are one answer, and a denied box
    is none.

    >>> boxed(r"First \boxed{4}. No: \boxed{\frac{1}{2}}.")
    '\\frac{1}{2}'
    >>> boxed(r"The roots are \boxed{2} and \boxed{3}, not \boxed{4}.")
    '2, 3'
    >>> Boxed(pick="all")(r"\boxed{4}, \boxed{}, \boxed 5")
    ('4', '5')

    See also: `final_answer`, `math_match`.
    """

    pick: P = "last"  # type: ignore[assignment]

    def find_backwards(self, text: str) -> Iterator[Found[str] | NoAnswer]:
        if usual := self.pick == "last" and _usual_box(text):
            yield usual
        denied: set[str] = set()
        for run in ([box] for box in boxes(text)) if self.pick == "all" else _runs(text):
            value = _joined(text, run)
            if _is_denied(text, run[0].opens, run[-1].closes):
                denied.add(value)
            elif value not in denied and not (usual and usual.span == (run[0].start, run[-1].end)):
                yield Found(value, (run[0].start, run[-1].end), "a box")
        if denied:
            yield NoAnswer("the reply denies what it boxed")
        elif _last_command(text) < 0:
            yield NoAnswer("there is no \\boxed{…}")
        else:
            yield NoAnswer("the box is empty or was never closed")


boxed = named("boxed", Boxed())
