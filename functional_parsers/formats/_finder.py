"""Which of a format's matches in a completion count, and their values."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Callable, Iterator, Mapping
from itertools import chain, cycle, islice
from typing import Any

from attrs import frozen

from ..core._found import Found, NoAnswer, Span
from ..core._step import Pick
from ..extractors._fitting import Misfit
from ..turns._select import NO_REPLY
from ._outlines import faults
from ._parts import Marker, Whole
from ._reading import Match, Scanner
from ._states import Machine, Stop
from ._turns import Turns
from ._values import Path, spans_of, value_of

PlacedFields = Mapping[Path, tuple[Any, Span | None]]


@frozen
class Finder:
    whole: Whole
    pick: Pick
    machine: Machine
    turns: Turns
    enclosures: tuple[tuple[Marker, Marker], ...] = ()  # within which a match doesn't count

    @classmethod
    def of(cls, whole: Whole, pick: Pick, prefilled: bool) -> Finder:
        return cls(whole, pick, Machine(whole), Turns.of(whole, prefilled))

    def found(
        self, completion: Any, as_spans: bool = False
    ) -> Iterator[tuple[Found[Any] | NoAnswer, PlacedFields]]:
        """Each value with its fields, the last one first, and then why there is no more."""
        # Tokens are masked wherever they stand, in the reasoning too.
        is_everywhere = as_spans and self.pick == "all" and isinstance(completion, str)
        read = (completion, 0) if is_everywhere else self._text(completion)
        if isinstance(read, NoAnswer):
            yield read, {}
            return
        text, shift = read
        scanner, placed = Scanner(self.machine, text), _placing(shift)
        enclosed = [_edges(scanner, *markers) for markers in self.enclosures]
        for match in self._counted(scanner):
            if any(bisect(edges, match[0]) % 2 for edges in enclosed):
                yield NoAnswer("it stands only inside another field", placed(match[:2])), {}
                continue
            if not is_everywhere and self.turns.is_in_reasoning(match, scanner):
                yield NoAnswer("the format stands only inside the reasoning", placed(match[:2])), {}
                continue
            try:
                value, fields = value_of(self.whole, match, text)
            except Misfit as misfit:
                yield NoAnswer(str(misfit), placed(match[:2])), {}
                if self.pick == "last":  # What the class refused has replaced any earlier value.
                    return
                continue
            if as_spans:
                value = spans_of(self.whole, match, text, placed)
            moved = {path: (one, placed(at)) for path, (one, at) in fields.items()}
            yield Found(value, placed(match[:2]), "the format"), moved
        flaw = scanner.reason()
        yield NoAnswer(flaw.reason, placed(flaw.span)), {}

    def faults(self, completion: Any, reason: str) -> list[str]:
        """The reason that there is no value, and whatever else is wrong beside it."""
        if isinstance(read := self._text(completion), NoAnswer):
            return [reason]
        scanner = Scanner(self.machine, read[0])
        list(self._counted(scanner))
        return faults(self.whole, scanner) if scanner.reason().reason == reason else [reason]

    def _text(self, completion: Any) -> tuple[str, int | None] | NoAnswer:
        turn = self.turns.last(completion)
        return self.turns.text(turn) if turn else NO_REPLY

    def _counted(self, scanner: Scanner) -> Iterator[Match]:
        """The matches from the last, unless `pick` would have to pass over one that is flawed."""
        matches = scanner.matches()
        weighed = list(islice(matches, 1) if self.pick == "last" else matches)
        if weighed and self.pick in ("last", "only"):
            if self.turns.reasons_on(weighed[0], scanner):
                weighed[0] = scanner.spoilt(weighed[0], "the reasoning after it was never finished")
            elif opener := scanner.field_after(weighed[0]):
                weighed[0] = scanner.spoilt(weighed[0], f"{opener} stands after the format's end")
        if not any(one.is_flawed for one in (weighed[-1:] if self.pick == "first" else weighed)):
            yield from (one for one in chain(weighed, matches) if not one.is_flawed)


def _edges(scanner: Scanner, opener: Marker, closer: Marker) -> list[int]:
    """Where a pair of markers opens and closes, in turn."""
    edges: list[int] = []
    at = 0
    for marker in cycle((opener, closer)):
        at = scanner.first(Stop(marker.text, ignore_case=marker.ignore_case), at)
        if at >= len(scanner.text):
            break
        edges.append(at)
    return edges


def _placing(shift: int | None) -> Callable[[Span | None], Span | None]:
    """From places in the text that was searched to places in the turn's, where that is known."""

    def placed(span: Span | None) -> Span | None:
        if shift is None or span is None or span[1] + shift < 0:
            return None
        return max(span[0] + shift, 0), span[1] + shift

    return placed
