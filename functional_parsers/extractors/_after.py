"""The rest of a line."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from attrs import field

from ..core._checks import non_empty
from ..core._found import Found, NoAnswer, Span
from ..core._record import builder
from ..core._regex import regex
from ..core._step import Extractor, P, step
from ..text._noise import trimmed

_REST_OF_LINE = regex(r"[^\r\n]*")
_OPEN_EMPHASIS = regex(r"(?<![\w*])(\*{1,3}|_{2,3})(?:\w[^*_\n]{0,30})?\Z")


def _outside_emphasis(text: str, marker: int, start: int, end: int) -> Span:
    """An answer without the marks that close the bold or italics in which its marker stands."""
    if opener := _OPEN_EMPHASIS.search(text, max(marker - 34, 0), marker):
        marks = opener[1]
        if text.startswith(marks, start, end):
            return start + len(marks), end
        if text.endswith(marks, start, end) and text.count(marks, start, end) % 2:
            return start, end - len(marks)
    return start, end


@builder
@step
class After(Extractor[str, P]):
    """The rest of the line after a marker, without white space or an end-of-text token around it.

    With `pick="all"` or `"only"`, an answer also ends where the marker comes again on its line.

    >>> After("####")("3 + 4 = 7\\n#### 7"), After("####")("#### 42<|im_end|>")
    ('7', '42')
    """

    marker: str = field(validator=non_empty)  # type: ignore[misc]
    pick: P = "last"  # type: ignore[assignment]

    if TYPE_CHECKING:  # Type checkers would put `pick` first, where the parent has it.

        def __init__(self, marker: str, pick: P = ...) -> None: ...

    def find_backwards(self, text: str) -> Iterator[Found[str] | NoAnswer]:
        limit = len(text)
        search = text.find if self.pick == "first" else text.rfind
        while (position := search(self.marker, 0, limit)) >= 0:
            rest = _REST_OF_LINE.match(text, position + len(self.marker), limit)
            assert rest
            start, end = trimmed(text, *rest.span())
            start, end = trimmed(text, *_outside_emphasis(text, position, start, end))
            yield Found(text[start:end], (start, end), "after the marker")
            limit = position
        yield NoAnswer(f"there is no {self.marker!r}")
