"""The text in a LaTeX box."""

import re
from collections.abc import Iterator
from functools import cache
from types import ModuleType

from attrs import define

from ..core._found import Found, NoAnswer
from ..core._record import builder, named
from ..core._regex import regex
from ..core._step import Extractor, P, step

# From the "box" of a command on. The match runs over what is plainly balanced, and over its closer.
_COMMAND = regex(
    r"""(?: (?<=\\)boxed | (?<=\\f)box ) (?![A-Za-z]) \s*
    (?: \{ \s* ( [^{}\\]* (?: (?: \\. | \{[^{}\\]*\} ) [^{}\\]* )* ) \}? )?""",
    re.VERBOSE,
)
_BRACE = regex(r"\\[\\{}]|\{|\}")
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
_DELIMITERS = " \n$*\\()[]"
_NEAR = 60  # characters beside a box in which to look for a joint or a denial


@define
class _Box:
    """Where a box is with its command and braces, and where its answer is."""

    opens: int
    closes: int
    start: int
    end: int


@cache
def _beside() -> ModuleType:
    """The patterns of words beside a box. Most replies need none, and they are slow to import."""
    from . import _beside_boxes

    return _beside_boxes


def _closing_brace(text: str, start: int, end: int) -> int:
    r"""Where the group whose contents begin at `start` closes, or -1 if not before `end`.

    >>> _closing_brace(r"{\{ {x} }", 1, 9)
    8
    """
    depth = 1
    for brace in _BRACE.finditer(text, start, end):
        depth += (brace[0] == "{") - (brace[0] == "}")
        if not depth:
            return brace.start()
    return -1


def _bare_end(text: str, start: int, limit: int) -> int:
    r"""Where the contents of a box without braces end, or -1 if they are part of something longer.

    >>> _bare_end(r"\boxed \frac{1}{2}$.", 7, 20), _bare_end(r"\boxed 7\sqrt{2}", 7, 16)
    (18, -1)
    """
    if not (bare := _BARE.match(text, start, limit)):
        return -1
    end = bare.end()
    while bare[1] and text.startswith("{", end):
        if not (end := _closing_brace(text, end + 1, limit) + 1):
            return -1
    return -1 if _GOES_ON.match(text, end) else end


def boxes(text: str) -> Iterator[_Box]:
    """Each box that holds something and is in no other, the last first, whatever is said about it.

    The text is read from its end, and no further back than the caller asks.
    """
    closers: list[int] = []  # the closing braces whose groups have yet to be opened
    waiting: list[_Box] = []  # the boxes before those, which may prove to be inside another
    at = limit = len(text)
    while (at := text.rfind("box", 0, at)) > 0:
        if not (command := _COMMAND.match(text, at, limit)):
            continue
        opens = at - 1 if text[at - 1] == "\\" else at - 2
        (start, held_end), end = command.span(1), command.end()
        if opens and text[opens - 1] == "\\":  # as it is written in JSON
            opens -= 1
        if closers or text.find("}", end, limit) >= 0:
            _match_braces(text, end, limit, closers)
        if 0 < held_end < end:  # The pattern has taken the closing brace too.
            closers.append(held_end)
        if start < 0:  # It has no braces.
            if (closes := _bare_end(text, end, limit)) >= 0:
                waiting.append(_Box(opens, closes, end, closes))
        elif closers:
            closer = end = closers.pop()
            while text[end - 1].isspace() and end > start:  # To slice nested boxes is quadratic.
                end -= 1
            box = _Box(opens, closer + 1, start, end)
            waiting.append(_around(text, box, waiting) if waiting else box)
        if not closers:
            for box in waiting:
                if box.start < box.end:
                    yield box
            waiting.clear()
        limit = opens
    yield from (box for box in waiting if box.start < box.end)


def _match_braces(text: str, start: int, end: int, closers: list[int]) -> None:
    """Go back over a stretch, and keep on the stack the closing braces that it doesn't open."""
    for brace in reversed([*_BRACE.finditer(text, start, end)]):
        if brace[0] == "}":
            closers.append(brace.start())
        elif closers and brace[0] == "{":
            closers.pop()


def _around(text: str, outer: _Box, later: list[_Box]) -> _Box:
    """A box, which takes those inside it off the list, and their answer if it only frames that."""
    inner = []
    while later and later[-1].opens < outer.closes:
        inner.append(later.pop())
    if (
        len(inner) == 1
        and _ONLY_A_NAME.fullmatch(text, outer.start, inner[0].opens)
        and _NOTHING.fullmatch(text, inner[0].closes, outer.end)
    ):
        return _Box(outer.opens, outer.closes, inner[0].start, inner[0].end)
    return outer


def _may_be_tied(text: str, opens: int) -> bool:
    """Whether what precedes a box could deny it or join it to another. "Is" or a colon can't."""
    before = text[opens - _NEAR if opens > _NEAR else 0 : opens]
    lead = before.rstrip(_DELIMITERS)
    if lead[-3:] == " is" or lead[-1:] == ":":
        return lead[-5:].lower() == "it is"  # as in "or perhaps it is"
    return lead[-1:].isalpha() or "}" in before or "box" in before


def _is_followed_by_is(text: str, closes: int) -> bool:
    after = text[closes : closes + _NEAR]
    return "is" in after and after.lstrip(_DELIMITERS).startswith(("is ", "isn"))


def _joint(text: str, left: _Box, right: _Box) -> str | None:
    r"""What joins two boxes into one answer. Not so in "not \boxed{4}, \boxed{5} is the answer"."""
    if right.opens - left.closes > _NEAR:
        return None
    joint = _beside().JOINT.fullmatch(text, left.closes, right.opens)
    if not joint or not joint.lastgroup:
        return None
    after = text[right.closes : right.closes + 9]
    is_asserted = _is_followed_by_is(text, right.closes) and "isn" not in after
    if is_asserted and _is_denied(text, left.opens, left.closes):
        return None
    return " or " if joint["or"] else ", "


def _run(text: str, last: _Box, earlier: Iterator[_Box]) -> tuple[_Box, _Box | None, str]:
    """Of the boxes that stand together with `last`: the first, the box before it, their answer."""
    run = [last]
    joints: set[str] = set()
    while (before := next(earlier, None)) and (joint := _joint(text, before, run[-1])):
        run.append(before)
        joints.add(joint)
    if not joints:
        return last, before, text[last.start : last.end]
    return run[-1], before, _joined(text, run[::-1], " or " if " or " in joints else ", ")


def _joined(text: str, run: list[_Box], joint: str) -> str:
    """The values of several boxes as one box would hold them. Names are kept where they differ."""
    values = [text[box.start : box.end] for box in run]
    leads = [_beside().NAMED.search(text, max(box.opens - _NEAR, 0), box.opens) for box in run]
    names = [lead["name"] for lead in leads if lead]
    if len(names) == len(run) and len(set(names)) > 1:
        values = [f"{name} = {value}" for name, value in zip(names, values, strict=True)]
    is_a_tuple = _OPENS_A_TUPLE.search(text, max(run[0].opens - 2, 0), run[0].opens)
    return values[0] if len(set(values)) == 1 and not is_a_tuple else joint.join(values)


def _is_denied(text: str, opens: int, closes: int) -> bool:
    before, after = text[max(opens - _NEAR, 0) : opens], text[closes : closes + _NEAR]
    words = _beside()
    return bool(
        words.DENIED_BEFORE.search(before.lower()) or words.DENIED_AFTER.match(after.lower())
    )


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
    _instruction = r"Put your final answer in \boxed{}."

    def find_backwards(self, text: str) -> Iterator[Found[str] | NoAnswer]:
        denied: set[str] = set()
        earlier = boxes(text)
        last = next(earlier, None)
        while last:
            first, before, value = last, None, text[last.start : last.end]
            is_tied = _may_be_tied(text, last.opens)
            if is_tied and self.pick != "all":
                first, before, value = _run(text, last, earlier)
            may_be_denied = is_tied or _is_followed_by_is(text, last.closes)
            if may_be_denied and _is_denied(text, first.opens, last.closes):
                denied.add(value)
            elif value not in denied:
                yield Found(value, (first.start, last.end), "a box")
            last = before or next(earlier, None)
        if denied:
            yield NoAnswer("the reply denies what it boxed")
        elif "\\boxed" in text or "\\fbox" in text:
            yield NoAnswer("the box is empty or was never closed")
        else:
            yield NoAnswer("there is no \\boxed{…}")


boxed = named("boxed", Boxed())
