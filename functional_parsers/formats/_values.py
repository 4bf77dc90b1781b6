"""From a match to its value, and from a value to its text."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any

from ..core._checks import describe
from ..core._found import Span
from ..core._regex import regex
from ..extractors._fitting import fields_of, instance_of
from ._kinds import Kind
from ._parts import Either, Gap, Marker, Repeat, Row, Slot, Whole
from ._reading import Match

Path = tuple[str | int, ...]
Fields = dict[Path, tuple[Any, Span]]
_BEGINS = regex(r"\w|<\w")


def value_of(format: Whole, match: Match, text: str) -> tuple[Any, Fields]:
    """The value, and each field's own with its place. Raises `Misfit` if a class refuses it."""
    fields: Fields = {}
    return _taken(format, (), _events(match), text, fields), fields


def _taken(part: Whole | Kind, path: Path, events: Iterator[Any], text: str, fields: Fields) -> Any:
    if isinstance(part, Kind):
        (start, end), value = next(events)
        if value is ...:
            value = text[start:end] if part.shape == "verbatim" else text[start:end].rstrip()
            end = start + len(value)
        fields[path] = value, (start, end)
        return value
    if isinstance(part, Row):
        values = {
            slot.name: _taken(
                slot.kind, path + (slot.name,) * (not part.bare), events, text, fields
            )
            for slot in part.parts
            if isinstance(slot, Slot)
        }
        if part.cls:
            return instance_of(part.cls, values)
        return values.popitem()[1] if part.bare else values
    if isinstance(part, Either):
        return _taken(part.options[next(events)], path, events, text, fields)
    items: list[Any] = []
    while len(items) < part.at_least or (len(items) != part.at_most and next(events) == 0):
        own = path if part.optional else (*path, len(items))
        items.append(_taken(part.item, own, events, text, fields))
    return next(iter(items), None) if part.optional else tuple(items)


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
