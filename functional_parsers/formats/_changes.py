"""A format's parts, made over: for any case, and for a class."""

from typing import Any

from attrs import evolve

from ..extractors._fitting import fields_in
from ._kinds import Kind, kind_of
from ._parts import Either, Marker, Repeat, Row, Slot, Whole


def in_any_case(part: Any) -> Any:
    """The part, with markers and choices that match in any case."""
    match part:
        case Marker():
            return evolve(part, ignore_case=True)
        case Kind():
            return part.in_any_case()
        case Slot(_, kind):
            return evolve(part, kind=in_any_case(kind))
        case Row(parts):
            return evolve(part, parts=tuple(map(in_any_case, parts)))
        case Either(options):
            return Either(tuple(map(in_any_case, options)))
        case Repeat(item):
            return evolve(part, item=in_any_case(item))
    return part


def of_class(whole: Whole, cls: type) -> Whole:
    """The format that gives an instance. A field that was plain text takes the class's kind."""
    if isinstance(whole, Either):
        return Either(tuple(of_class(option, cls) for option in whole.options))
    if isinstance(whole, Repeat):
        return evolve(whole, item=of_class(whole.item, cls))
    names = [part.name for part in whole.parts if isinstance(part, Slot)]
    hints = {name: hint for name, hint, _ in fields_in(cls)}
    if unknown := [name for name in names if name not in hints]:
        raise ValueError(f"{cls.__name__} has no field {unknown[0]}; it has {list(hints)}.")
    if missing := [name for name, _, needed in fields_in(cls) if needed and name not in names]:
        raise ValueError(
            f"{cls.__name__} needs {missing[0]}, which the template lacks. "
            f"Put {{{missing[0]}}} in the template, or give the field a default."
        )
    any_case = any(isinstance(part, Marker) and part.ignore_case for part in whole.parts)

    def typed(slot: Slot) -> Slot:
        kind, hint = slot.kind, hints[slot.name]
        if isinstance(kind, Kind) and kind.hint is str and not kind.is_optional and hint is not Any:
            kind = kind_of(hint, slot.name)
            return evolve(slot, kind=kind.in_any_case() if any_case else kind)
        return slot

    return Row(tuple(typed(part) if isinstance(part, Slot) else part for part in whole.parts), cls)
