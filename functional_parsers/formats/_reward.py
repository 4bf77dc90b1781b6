"""Paying for a format, in whole or in part."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from itertools import islice, product
from typing import Any

from attrs import field

from ..core._checks import flag
from ..core._found import NoAnswer
from ..core._record import Record, record, spell_call
from ..extractors._fitting import Misfit
from ..rewards._formats import FormGrader, Verdict
from ..turns._turn import Turn
from ._kinds import Kind
from ._parts import Either, Gap, Marker, Part, Repeat, Row, Slot, may_be_absent
from ._reading import Scanner
from ._states import Stop, pattern_of
from ._values import value_of

_MAX_OUTLINES = 64
Outline = tuple[Marker | Gap | Slot, ...]


@record
class FormatReward(Record, FormGrader):
    format: Any  # the `Format` that built this
    partial: bool = field(default=False, validator=flag)
    _outlines: tuple[Outline, ...] = field(init=False)
    _positional = 1

    def __attrs_post_init__(self) -> None:
        whole = self.format._whole
        outlines = islice(_outlines(whole, may_be_absent(whole)), _MAX_OUTLINES)
        object.__setattr__(self, "_outlines", tuple(outlines))

    def _maker(self) -> Callable[..., Any]:
        reward: Callable[..., Any] = type(self.format).reward
        return reward

    def __repr__(self) -> str:
        return spell_call(f"{self.format._before_a_dot()}.reward", (), self._arguments()[1])

    @property
    def __name__(self) -> str:
        return "format"

    def _turns_of(self, completion: Any, row: Mapping[str, Any]) -> tuple[Turn, ...]:
        turns: tuple[Turn, ...] = self.format._turns.all(completion, row)
        return turns

    def _of_a_turn(self, turn: Turn) -> Verdict:
        format = self.format._entire
        if isinstance(read := format._turns.whole_text(turn), NoAnswer):
            return 0.0, read.reason
        (text, shift), scanner = read, Scanner(format._machine, read[0], whole=True)
        try:
            if match := scanner.match(0):
                value_of(format._whole, match, text)
                return 1.0, None
            flaw = scanner.reason()
        except Misfit as misfit:
            flaw = NoAnswer(str(misfit))
        at = -1 if shift is None or not flaw.span else flaw.span[0] + shift
        credit = max(_credit(outline, scanner) for outline in self._outlines) if self.partial else 0
        return credit, f"{flaw.reason} (at character {at + 1:,})" if at >= 0 else flaw.reason


def _outlines(part: Part, is_needed: bool) -> Iterator[Outline]:
    """Each way to write no more than the format asks for. Since repeats are not, none is paid."""
    match part:
        case Row(parts):
            for ways in product(*(_outlines(inner, is_needed) for inner in parts)):
                yield sum(ways, ())
        case Either(options):
            for option in options:
                yield from _outlines(option, is_needed)
        case Repeat(item, at_least):
            for outline in _outlines(item, False) if at_least or is_needed else [()]:
                yield outline * max(at_least, 1)
        case Slot(_, Row() | Either() | Repeat() as inner):
            yield from _outlines(inner, is_needed)
        case _:
            yield (part,)


def _credit(outline: Outline, scanner: Scanner) -> float:
    """The share of markers and fields in place. One more stands for having nothing else."""
    text, found, at = scanner.text, 0, 0
    waiting: Slot | None = None  # a field whose opener was found
    is_after_a_marker = True
    for before, part, after in zip([None, *outline], outline, [*outline[1:], None], strict=False):
        if isinstance(part, Slot):
            waiting = part if is_after_a_marker else None
        elif isinstance(part, Marker):
            starts_line, ends_line = (
                isinstance(gap, Gap) and gap.breaks for gap in (before, after)
            )
            start = scanner.first(Stop(part.text, starts_line, ends_line), at)
            if is_after_a_marker := start < len(text):
                found += 1 + _fits(waiting, scanner, at, start)
                at = pattern_of(Stop(part.text)).match(text, start).end()  # type: ignore[union-attr]
            waiting = None
    found += bool(found) and _fits(waiting, scanner, at, len(text))
    return found / (1 + sum(not isinstance(part, Gap) for part in outline))


def _fits(slot: Slot | None, scanner: Scanner, start: int, end: int) -> bool:
    with suppress(Misfit):
        if slot and isinstance(slot.kind, Kind):
            return bool(scanner.field(slot, slot.kind, start, end, ends_line=False))
    return False
