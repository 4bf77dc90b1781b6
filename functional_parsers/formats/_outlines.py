"""Holding a flawed text against a format part by part, for partial credit and for feedback."""

from collections.abc import Iterator
from itertools import islice, product

from ..extractors._fitting import Misfit
from ._kinds import Kind
from ._parts import Either, Gap, Marker, Part, Repeat, Row, Slot, Whole, all_parts, may_be_absent
from ._reading import Scanner
from ._states import SPACE, Stop, pattern_of

_MAX_OUTLINES = 64
Outline = tuple[Marker | Gap | Slot, ...]


def outlines_of(whole: Whole) -> tuple[Outline, ...]:
    """Each way to write no more than the format asks for. Since repeats are not, none is paid."""
    return tuple(islice(_outlines(whole, may_be_absent(whole)), _MAX_OUTLINES))


def _outlines(part: Part, is_needed: bool) -> Iterator[Outline]:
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


def credit(outline: Outline, scanner: Scanner, start: int = 0) -> float:
    """The share of markers and fields in place. One more stands for having nothing else."""
    in_place = [fault for _, fault in _checks(outline, scanner, start)].count(None)
    return in_place / (1 + sum(not isinstance(part, Gap) for part in outline))


def faults(whole: Whole, scanner: Scanner) -> list[str]:
    """The first fault of a text that the scanner has failed on, and then the others."""
    first = scanner.reason()
    if any(isinstance(part, Repeat) and not part.optional for part in all_parts(whole)):
        return [first.reason]  # An outline knows nothing of a list's further items.
    failed_at = first.span[0] if first.span else 0
    start = max((at for at in scanner.starts() if at <= failed_at), default=0)
    outlines = outlines_of(whole)
    nearest = max(outlines, key=lambda outline: credit(outline, scanner, start))
    has_several_fields = sum(isinstance(part, Slot) for part in nearest) > 1
    found = [first.reason]
    if credit(nearest, scanner, start) or (has_several_fields and len(outlines) == 1):
        for part, fault in _checks(nearest, scanner, start):
            is_named = isinstance(part, Marker) and f"`{part.text}`" in first.reason
            if fault and fault not in found and not is_named:
                found.append(fault)
    return found


def _checks(
    outline: Outline, scanner: Scanner, at: int
) -> Iterator[tuple[Marker | Slot, str | None]]:
    """Each marker, and each field whose markers stand, with what is wrong with it."""
    text, has_a_marker, is_after_a_marker = scanner.text, False, True
    waiting: list[Slot] = []  # the fields since a marker that was found
    for before, part, after in zip([None, *outline], outline, [*outline[1:], None], strict=False):
        if isinstance(part, Slot) and is_after_a_marker:
            waiting.append(part)
        elif isinstance(part, Marker):
            stop = Stop(part.text, _breaks(before), _breaks(after), ignore_case=part.ignore_case)
            start = scanner.first(stop, at)
            if is_after_a_marker := start < len(text):
                yield from _field_checks(waiting, scanner, at, start)
                found = pattern_of(stop._replace(ends_line=False)).match(text, start)
                at, has_a_marker = found.end() if found else start, True
            yield part, None if is_after_a_marker else f"`{part.text}` is missing"
            waiting = []
    if has_a_marker:
        yield from _field_checks(waiting, scanner, at, len(text))


def _breaks(part: Marker | Gap | Slot | None) -> bool:
    return isinstance(part, Gap) and part.breaks


def _field_checks(
    slots: list[Slot], scanner: Scanner, start: int, limit: int
) -> Iterator[tuple[Slot, str | None]]:
    """Fields that share a stretch end at their line's end, or else at white space."""
    for slot in slots:
        assert isinstance(slot.kind, Kind)
        end = limit
        if slot is not slots[-1]:
            parting = Stop("\n") if "\n" in slot.after else SPACE
            end = min(scanner.first(parting, scanner.skip(start)), limit)
        try:
            scanner.field(slot, slot.kind, start, end, ends_line=False)
            yield slot, None
        except Misfit as misfit:
            yield slot, str(misfit)
        start = end
