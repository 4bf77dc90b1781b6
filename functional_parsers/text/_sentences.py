"""Where lines, sentences and clauses end."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from ..core._found import Span
from ..core._regex import regex
from ._lexicon import phrase, rows, word

_LINE = regex(r"(?m)^([^\S\n]*)(.*)")
_MARKER = r"(?:(?:#{1,6}[ ]+)?(?i:step[ ])?\d{1,2}(?:[.)]|(?<!\n\d)(?<!\n\d\d):)|[-*•+]|#{1,6})"
_LISTED = rf"(?:(?P<marker>{_MARKER})[ \t]{{1,8}}(?=\S))?"
_NOT_ABBREVIATED = "".join(rf"(?<!\b(?i:{words})\.)" for words in rows("abbreviations"))
_BREAK = regex(
    rf"""[.!?。\n](?:(?<=[。\n])|(?=["')]?\s)(?<!\.\.\.)(?:(?<![\d)a-z]!)|(?!\)?\s+[^A-Z\s]))"""
    rf"""{_NOT_ABBREVIATED}["')]?)(?P<gap>(?:(?<=\n)|[ \t]*\n)\s*{_LISTED}|\s*)"""
)
# At the very start, "- 4" is a number, and "12." is no item of a list.
_OPENING = regex(rf"(?P<gap>\s*(?:(?!- +[\d.\\][^\n]*\Z|(?:[02-9]|\d\d)\.){_LISTED})?)")
_KEEPS_ITS_DOT = regex(rf"(?:\.[^\W\d]|\b{phrase('short names')}|\.)\.\Z", re.IGNORECASE)

# What parts two clauses of a text in lower case. A comma between digits parts none, and nor does
# the bracket of a label such as "(b)".
NEW_CLAUSE = (
    r"[;:—\n]|,(?!\d)|(?<!\d),| [-–] |\((?! *\w *\))"
    f"|{word('so', 'but', 'and', 'because', 'therefore', 'which')}"
)
_CLAUSE_BREAK = regex(NEW_CLAUSE)


class Line(NamedTuple):
    """A line's `text` without the white space around it, where that starts, and its `indent`."""

    text: str
    start: int
    indent: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def lines_of(text: str) -> list[Line]:
    r"""Every line, blank ones too.

    >>> lines_of("a\r\n  b ")
    [Line(text='a', start=0, indent=0), Line(text='b', start=5, indent=2)]
    """
    return [Line(line[2].rstrip(), line.start(2), len(line[1])) for line in _LINE.finditer(text)]


def breaks(plain: str, end: int) -> list[re.Match[str]]:
    """What comes before each sentence: a `gap`, with the `marker` of a list's item in it."""
    opening = _OPENING.match(plain, 0, end)
    assert opening
    return [opening, *_BREAK.finditer(plain, opening.end(), end)]


def sentences(plain: str) -> Iterator[Span]:
    """Each sentence, with its stop and without its bullet.

    >>> list(sentences("Dr. No has 2.5. Yes!"))
    [(0, 15), (16, 20)]
    """
    end = len(plain.rstrip())
    for before, after in pairwise([*breaks(plain, end), None]):
        assert before
        if before.end() < end:
            yield before.end(), after.start("gap") if after else end


def clause_start(lower: str, start: int, end: int) -> int:
    """Where the last clause between two positions begins.

    >>> clause_start("it is not 4, but it is 5", 0, 23)
    16
    """
    for found in _CLAUSE_BREAK.finditer(lower, start, end):
        start = found.end()
    return start


def clause_end(lower: str, start: int, end: int) -> int:
    """Where the first clause between two positions ends."""
    found = _CLAUSE_BREAK.search(lower, start, end)
    return found.start() if found else end


def without_stop(text: str, start: int, end: int) -> int:
    """Where a stretch ends without its full stop. "U.S.", "Jr." and "..." keep theirs."""
    has_stop = text.endswith((".", "。", "．"), start, end)
    is_kept = _KEEPS_ITS_DOT.search(text, max(start, end - 6), end)
    return end - 1 if has_stop and not is_kept else end
