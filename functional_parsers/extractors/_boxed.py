"""The text in a LaTeX box."""

import re
from collections.abc import Iterator

from attrs import frozen

from ..core._record import builder, named
from ..core._regex import regex
from ..core._step import Reading
from ._pick import Extractor, P, pick_option, stripped

_BRACE_OR_ESCAPE = regex(r"\\.|[{}]", re.DOTALL)
_AFTER_COMMAND = regex(r"(?![A-Za-z])\s*")
# Without braces, a box holds a number, a lone letter or a command: never a word of the prose.
_BARE = regex(r"[-+−]?\d+(?:[.,/]\d+)*|[A-Za-z](?![A-Za-z'])(?! [a-z]{2})|-?(\\[A-Za-z]+)\d*")


def closing_brace(text: str, start: int, end: int) -> int:
    r"""Where the group whose contents begin at `start` closes, or -1 if it doesn't before `end`.

    >>> closing_brace(r"{\{ {x} }", 1, 9)
    8
    """
    close = text.find("}", start, end)
    if close < 0 or (text[close - 1] != "\\" and text.find("{", start, close) < 0):
        return close
    depth = 1
    for token in _BRACE_OR_ESCAPE.finditer(text, start, end):
        if token[0] == "{":
            depth += 1
        elif token[0] == "}":
            depth -= 1
            if not depth:
                return token.start()
    return -1


def boxes(text: str) -> Iterator[Reading[str]]:
    """Every closed box that is not empty, from the last to the first.

    A box is read only as far as the next one begins. So the innermost of nested boxes is the
    answer, and no character is read twice.
    """
    limit = position = len(text)
    while (position := text.rfind("box", 0, position)) > 0:
        if text.startswith("\\boxed", position - 1):
            command, after = position - 1, position + 5
        elif position > 1 and text.startswith("\\fbox", position - 2):
            command, after = position - 2, position + 3
        else:
            continue
        if not (is_braced := text.startswith("{", after)):
            gap = _AFTER_COMMAND.match(text, after)
            if not gap:
                continue
            after = gap.end()
            is_braced = text.startswith("{", after)
        if is_braced:
            start, end = after + 1, closing_brace(text, after + 1, limit)
        else:
            start, end = after, _bare_end(text, after, limit)
        limit = command
        if end > start and (box := stripped(text, start, end, "a box"))[0]:
            yield box


def _bare_end(text: str, start: int, limit: int) -> int:
    r"""Where the contents of a box without braces end, or -1.

    >>> _bare_end(r"\boxed \frac{1}{2}$.", 7, 20)
    18
    """
    bare = _BARE.match(text, start, limit)
    if not bare:
        return -1
    end = bare.end()
    while bare[1] and text.startswith("{", end):
        if (close := closing_brace(text, end + 1, limit)) < 0:
            return -1
        end = close + 1
    return end


@builder
@frozen(eq=False, repr=False)
class Boxed(Extractor[str, P]):
    r"""The text in `\boxed{…}` or `\fbox{…}`, stripped. An empty or unclosed box is no answer.

    >>> boxed(r"First \boxed{4}. No: \boxed{\frac{1}{2}}.")
    '\\frac{1}{2}'
    >>> Boxed(pick="all")(r"\boxed{4}, \boxed{}, \boxed 5")
    ('4', '5')

    See also: `final_answer`, `math_match`.
    """

    pick: P = pick_option()

    _answers = staticmethod(boxes)

    def _why_none(self, text: str) -> str:
        if "\\boxed" in text or "\\fbox" in text:
            return "the box is empty or was never closed"
        return "there is no \\boxed{…}"


boxed = named("boxed", Boxed())
