"""A Python literal."""

from typing import Any

from ..core._found import Found, NoAnswer
from ..core._record import loadable
from ..core._regex import regex
from ..core._step import step
from ..text._fences import sole_block
from ..text._literals import read_literal
from ..text._noise import trimmed
from ..text._wrappers import unwrapped

# A fence may close on the literal's own line, which makes no block.
_IN_BACKTICKS = regex(r"(?s)(```(?:\w*[ \t\r]*\n)?)(.*)```")


@loadable
@step
def literal(text: str) -> Found[Any] | NoAnswer:
    """The Python literal that the whole text is, read and never evaluated.

    It may be in a code fence, backticks or bold. A lone `None` is no answer.

    >>> literal("{'a': (1, None)}"), literal("`[1.5, 'b']`"), literal("1 + 1")
    ({'a': (1, None)}, [1.5, 'b'], None)

    See also: `json_value`, `items`.
    """
    start, end = _bare(text)
    try:
        value = read_literal(text[start:end])
    except ValueError as error:
        return NoAnswer(str(error))
    if value is None:
        return NoAnswer("the literal is None")
    return Found(value, (start, end), "a Python literal")


def _bare(text: str) -> tuple[int, int]:
    if block := sole_block(text):
        return trimmed(text, block.start, block.end)
    if code := _IN_BACKTICKS.fullmatch(text, *trimmed(text)):
        return trimmed(text, *code.span(2))
    return unwrapped(text, 0, len(text), quotes=False)
