"""From a match to its value, and from a value to its text."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any, NamedTuple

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

    def take(path: Path, value: Any, span: Span) -> Any:
        fields[path] = value, span
        return value

    return _Walk(_events(match), text, take, instance_of).over(format, ()), fields


def spans_of(format: Whole, match: Match, text: str, placed: Callable[[Span], Any]) -> Any:
    """The value's shape, with a dict for each instance and each field's place for its value."""
    walk = _Walk(_events(match), text, lambda _, __, span: placed(span), lambda _, spans: spans)
    return walk.over(format, ())


class _Walk(NamedTuple):
    """A walk along a match. `take` makes something of each field, and `build` of each class."""

    events: Iterator[Any]
    text: str
    take: Callable[[Path, Any, Span], Any]
    build: Callable[[type, dict[str, Any]], Any]

    def over(self, part: Whole | Kind, path: Path) -> Any:
        if isinstance(part, Kind):
            (start, end), value = next(self.events)
            if value is ...:
                value = self.text[start:end]
                value = value if part.shape == "verbatim" else value.rstrip()
                end = start + len(value)
            return self.take(path, value, (start, end))
        if isinstance(part, Row):
            values = {
                slot.name: self.over(slot.kind, path if part.bare else (*path, slot.name))
                for slot in part.parts
                if isinstance(slot, Slot)
            }
            if part.cls:
                return self.build(part.cls, values)
            return values.popitem()[1] if part.bare else values
        if isinstance(part, Either):
            return self.over(part.options[next(self.events)], path)
        items: list[Any] = []
        while len(items) < part.at_least or (len(items) != part.at_most and not next(self.events)):
            items.append(self.over(part.item, path if part.optional else (*path, len(items))))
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


def _fields_for(cls: type | None, names: list[str], value: Any) -> Any:
    if (fields := fields_of(value)) is None:
        return value
    if cls is None:
        return fields
    if type(value) is not cls:
        raise ValueError(f"the value should be a {cls.__name__}, but is {describe(value)}")
    return {name: fields[name] for name in names}  # The class may have more, with defaults.


def _pieces(part: Whole | Kind, value: Any, name: str) -> list[str | Gap | Marker | None]:
    """`None` stands after a repeat, and becomes a line end if something new begins there."""
    match part:
        case Row(parts, cls, bare):
            names = [slot.name for slot in parts if isinstance(slot, Slot)]
            fields = {names[0]: value} if bare else _fields_for(cls, names, value)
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
