"""The markers of some dialects, made ready for searching."""

import re
from collections.abc import Iterable
from functools import cache, cached_property

from toolz import groupby

from ..core._regex import AtSigns, any_of
from ._dialects import DIALECTS, PLAIN_ENGLISH, Dialect

_RARE = "<[◁"  # Most markers hold one, and a lone character is the quickest to look for.


class Search:
    """A search for any of some literal texts, which is quick on a text that has none.

    >>> [found[0] for found in Search(["<a>", "[b]", "<a>b"]).all_in("[b] <a>b")]
    ['[b]', '<a>b']
    """

    def __init__(self, literals: Iterable[str]) -> None:
        groups = groupby(_sign_of, set(literals))
        self._groups = [AtSigns(sign, any_of(its), at) for (sign, at), its in groups.items()]

    def all_in(self, text: str) -> list[re.Match[str]]:
        """Each one in the text, in order. Of two that overlap, it is the earlier or the longer."""
        found: list[re.Match[str]] = []
        for group in self._groups:
            if group.sign in text:
                found += group.all_in(text)
        if len(found) < 2:
            return found
        found.sort(key=lambda one: (one.start(), -one.end()))
        kept = found[:1]
        for one in found:
            if one.start() >= kept[-1].end():
                kept.append(one)
        return kept


def _sign_of(literal: str) -> tuple[str, int]:
    """What to look for first, and how far into the literal that stands."""
    sign = next((sign for sign in _RARE if sign in literal), literal[:9])
    return sign, literal.index(sign)


class Markers:
    """The `openers` and `closers` of some dialects, each with its dialect, and what they drop."""

    def __init__(self, dialects: Iterable[Dialect], minds_granite: bool) -> None:
        self.dialects = tuple(dialects)
        self.minds_granite = minds_granite  # only where it opens the text
        self.openers = {marker: one for one in self.dialects for marker in one.opener}
        self.closers = {marker: one for one in self.dialects for marker in one.closer}
        self.dropped = frozenset(marker for one in self.dialects for marker in one.drop)
        self.all = (*self.openers, *self.closers, *self.dropped)
        self.search = Search(self.all)

    @cached_property
    def with_granite(self) -> "Markers":
        return Markers((*self.dialects, PLAIN_ENGLISH), minds_granite=False)

    @cached_property
    def longest(self) -> int:
        return max(map(len, self.with_granite.all))

    @cached_property
    def _unfinished(self) -> re.Pattern[str]:
        markers = self.with_granite.all if self.minds_granite else self.all
        beginnings = {marker[:size] for marker in markers for size in range(1, len(marker))}
        return re.compile(rf"(?:{any_of(beginnings)})\Z")

    def unsure_from(self, text: str) -> int:
        """Where the end of a text could still grow into a marker; its length if it couldn't."""
        beginning = self._unfinished.search(text, max(0, len(text) - self.longest))
        return beginning.start() if beginning else len(text)


@cache
def markers_of(*options: str | Dialect) -> Markers:
    """The markers for some `dialect` options. Of two dialects with one marker, the later has it."""
    dialects: list[Dialect] = []
    for option in options:
        if option == "auto":
            dialects += [one for one in DIALECTS.values() if one is not PLAIN_ENGLISH]
        else:
            dialects.append(DIALECTS[option] if isinstance(option, str) else option)
    return Markers(dialects, minds_granite="auto" in options and PLAIN_ENGLISH not in dialects)
