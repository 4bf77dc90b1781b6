"""The text in a LaTeX box."""

import re
from collections.abc import Iterator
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
                   | (?:[-+−*×·/÷=<>,:]|or\b|and\b) [ ]{0,3} (?:[-\d(\\]|[b-zB-HJ-Z]\b) )""",
    re.VERBOSE,
)
# A box adds nothing to the one inside it if it only gives that a name.
_ONLY_A_NAME = regex(r"[\s$]{0,9}(?:[A-Za-z]\w{0,9}\s{0,9}=[\s$]{0,9})?")
_NOTHING = regex(r"[\s$.]{0,9}")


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


def _spans_backwards(text: str, last: int) -> Iterator[tuple[int, int]]:
    """With no brace after it, the last box is in no other, and what precedes it can wait."""
    opener = _TOKEN.match(text, last)
    close = _closing_brace(text, opener.end()) if opener and opener.lastgroup == "box" else -1
    end = len(text)
    if opener and close >= 0 and text.find("}", close + 1) < 0:
        yield opener.end(), close
        end = last
    starts = [at for command in ("\\boxed", "\\fbox") if (at := text.find(command, 0, end)) >= 0]
    for box in reversed(_boxes(text, min(starts, default=end), end)):
        yield box.start, box.end


@builder
@step
class Boxed(Extractor[str, P]):
    r"""The text in `\boxed{…}` or `\fbox{…}`, stripped. An empty or unclosed box is no answer.

    A box in a box is the answer only if the outer one adds nothing to it but a name.

    >>> boxed(r"First \boxed{4}. No: \boxed{\frac{1}{2}}.")
    '\\frac{1}{2}'
    >>> Boxed(pick="all")(r"\boxed{4}, \boxed{}, \boxed 5")
    ('4', '5')

    See also: `final_answer`, `math_match`.
    """

    pick: P = "last"  # type: ignore[assignment]

    def find_backwards(self, text: str) -> Iterator[Found[str] | NoAnswer]:
        if (last := _last_command(text)) < 0:
            yield NoAnswer("there is no \\boxed{…}")
            return
        for start, end in _spans_backwards(text, last):
            if (box := stripped(text, start, end, "a box")).value:
                yield box
        yield NoAnswer("the box is empty or was never closed")


boxed = named("boxed", Boxed())
