"""From a match to its value, and from a value to its text."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any

from ..core._checks import describe
from ..core._found import Span
from ..core._regex import regex
from ..extractors._fitting import built, fields_of
from ._kinds import Kind
from ._parts import Either, Gap, Marker, Repeat, Row, Slot, Whole
from ._reading import Match

Path = tuple[str | int, ...]
_BEGINS = regex(r"\w|<\w")


def value_of(format: Whole, match: Match, text: str) -> tuple[Any, dict[Path, tuple[Any, Span]]]:
    """The value, and each field's own with its place. Raises `Misfit` if a class refuses it."""
    events, fields = _events(match), {}

    def take(part: Whole | Kind, path: Path) -> Any:
        match part:
            case Row(parts, cls, bare):
                slots = [slot for slot in parts if isinstance(slot, Slot)]
                if bare:
                    return take(slots[0].kind, path)
                values = {slot.name: take(slot.kind, (*path, slot.name)) for slot in slots}
                return built(cls, values, cls.__name__) if cls else values
            case Either(options):
                return take(options[next(events)], path)
            case Repeat(item, at_least, at_most, optional):
                items: list[Any] = []
                while len(items) < at_least or (len(items) != at_most and next(events) == 0):
                    items.append(take(item, path if optional else (*path, len(items))))
                return next(iter(items), None) if optional else tuple(items)
        (start, end), value = next(events)
        if value is ...:
            value = text[start:end] if part.shape == "verbatim" else text[start:end].rstrip()
            end = start + len(value)
        fields[path] = value, (start, end)
        return value

    return take(format, ()), fields


def _events(match: Match) -> Iterator[Any]:
    chain = match.events
    while chain:
        event, chain = chain
        if event is not None:
            yield event


def text_of(format: Whole, value: Any) -> str:
    """Raises `ValueError` if the value has another shape."""
    pieces = [piece for piece in _pieces(format, value, "the value") if piece != ""]
    if pieces and isinstance(pieces[0], Gap):
        del pieces[0]
    texts = [piece.text if isinstance(piece, Gap | Marker) else piece for piece in pieces]
    return "".join(
        "\n" * bool(_BEGINS.match(after or "")) if text is None else text
        for text, after in pairwise([*texts, ""])
    )


def _pieces(part: Whole | Kind, value: Any, name: str) -> list[str | Gap | Marker | None]:
    """`None` stands after a repeat, and becomes a line end if something new begins there."""
    match part:
        case Row(parts, _, bare):
            names = [slot.name for slot in parts if isinstance(slot, Slot)]
            fields = {names[0]: value} if bare else fields_of(value) or value
            if not isinstance(fields, Mapping) or set(fields) != set(names):
                raise ValueError(f"{name} should have the fields {names}, but is {describe(value)}")
            written = (
                _pieces(p.kind, fields[p.name], p.name) if isinstance(p, Slot) else [p]
                for p in parts
            )
            return [piece for some in written for piece in some]
        case Either(options):
            for option in options[:-1]:
                with suppress(ValueError):
                    return _pieces(option, value, name)
            return _pieces(options[-1], value, name)
        case Repeat(item, _, _, optional):
            items = [value] * (value is not None) if optional else value
            if isinstance(items, str) or not isinstance(items, Sequence):
                raise ValueError(f"{name} should be a tuple or a list, but is {describe(value)}")
            pieces: list[str | Gap | Marker | None] = []
            for one in items:
                own = _pieces(item, one, name)
                pieces += [part.between] * (bool(pieces) and not isinstance(own[0], Gap)) + own
            return pieces + [None] * bool(pieces)
    return [part.write(value)]
