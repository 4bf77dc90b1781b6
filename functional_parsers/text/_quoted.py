"""Whether a marker or a token stands in quotes or in code, where it is only text."""

import re
from bisect import bisect_right
from functools import cached_property

from ..core._found import Span
from ..core._regex import regex
from ._fences import code_spans, is_open

# Each kind of quotation ends at its next mark, so the next attempt starts beyond this one.
_QUOTATION = regex(
    r"""
      (?<![^\s(\[{=:,*+>]) [rfbu]{0,2}
      (?: " (?:[^"\\\n]|\\.)+ " | ' (?:[^'\\\n]|\\.){1,80} ' ) (?<!\s.) (?!\w)
    | “ [^“”\n]+ ”
    | (?<!`) (?P<ticks>``?) [^`\n]+ (?<!\s) (?P=ticks) (?![\w`])
    """,
    re.VERBOSE,
)
_QUOTE = regex("[\"'`“”]")


class Quoted:
    r"""What is quoted in a text. Ask about its places in order, and each line is read only once.

    >>> quoted = Quoted('Use "</s>". </s>')
    >>> quoted.in_quotes(5), quoted.in_quotes(12)
    (True, False)
    """

    def __init__(self, text: str) -> None:
        self._text = text
        self._line: Span = (0, 0)
        self._quotations: list[Span] = []

    def holds(self, at: int) -> bool:
        """Whether a place is in quotes or in a closed fence."""
        return self.in_quotes(at) or self.in_a_fence(at)

    def in_quotes(self, at: int) -> bool:
        """Whether a place is in quotation marks or inline code, which close on its own line."""
        if not self._line[0] <= at < self._line[1]:
            text = self._text
            start, end = text.rfind("\n", 0, at) + 1, text.find("\n", at)
            self._line = start, end = start, len(text) if end < 0 else end
            closes = _QUOTE.search(text, at, end)
            found = _QUOTATION.finditer(text, start, end) if closes else ()
            self._quotations = [quotation.span() for quotation in found]
        return bool(self._quotations) and _is_within(self._quotations, at)

    def in_a_fence(self, at: int) -> bool:
        """Whether a place is in a fenced block that was closed."""
        return 0 <= self._first_fence < at and _is_within(self._blocks, at)

    def unsure_from(self) -> int:
        """From where on more text could change what `holds` says."""
        text = self._text
        quote = _QUOTE.search(text, text.rfind("\n") + 1)
        unsure = quote.start() if quote else len(text)
        if self._first_fence >= 0 and self._code and text.find("\n", self._code[-1][1]) < 0:
            return min(unsure, self._code[-1][0])
        return unsure

    @cached_property
    def _first_fence(self) -> int:
        places = [self._text.find(mark * 3) for mark in "`~" if mark in self._text]
        return min((at for at in places if at >= 0), default=-1)

    @cached_property
    def _code(self) -> list[Span]:
        return code_spans(self._text)

    @cached_property
    def _blocks(self) -> list[Span]:
        """The lines of each block after its first, which inline code doesn't have."""
        closed = [span for span in self._code if not is_open(self._text, span)]
        bodies = [(self._text.find("\n", start, end), end) for start, end in closed]
        return [(start, end) for start, end in bodies if start >= 0]


def _is_within(spans: list[Span], at: int) -> bool:
    index = bisect_right(spans, (at, 0))
    return index > 0 and at < spans[index - 1][1]
