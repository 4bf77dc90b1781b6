"""What to tell a model about a format."""

from toolz import unique

from ._kinds import Kind
from ._parts import Either, Part, Repeat, Row, Slot, Whole, all_parts


def instruction_for(format: Whole) -> str:
    forms = format.options if isinstance(format, Either) else (format,)
    which = "one of these formats" if forms[1:] else "this format"
    shown = "\n\nor\n\n".join(_shown(form).strip("\n") for form in forms)
    slots = unique((p for p in all_parts(format) if isinstance(p, Slot)), key=_note)
    notes = "".join(f"\n- {_note(slot)}" for slot in slots if _note(slot))
    ending = f"\n\nReplace each name in braces, braces and all:{notes}" * bool(notes)
    return f"Reply in exactly {which}, with nothing before or after it:\n\n{shown}{ending}"


def _shown(part: Part) -> str:
    match part:
        case Row(parts):
            return "".join(map(_shown, parts))
        case Slot(_, Row() as inner) | Slot(_, Repeat() as inner) if _is_of_a_class(inner):
            return _shown(inner.item if isinstance(inner, Repeat) else inner)
        case Slot(_, Row() as inner):
            return _shown(inner)
        case Slot(name):
            return f"{{{name}}}"
        case Repeat(item):
            return f"{_shown(item)}\n({_how_often(part)})"
        case Either(options):
            return "\nor\n".join(map(_shown, options))
    return part.text


def _is_of_a_class(part: Whole) -> bool:
    row = part.item if isinstance(part, Repeat) else part
    return isinstance(row, Row) and row.bare


def _note(slot: Slot) -> str:
    """What stands in a field's place."""
    name, kind = f"{{{slot.name}}}", slot.kind
    if isinstance(kind, Kind):
        return f"{name} is {kind.words}{', or nothing' * kind.may_be_empty}."
    if isinstance(kind, Row):
        return ""
    if isinstance(kind, Repeat) and _is_of_a_class(kind):
        return f"The part with {name} stands {_how_often(kind)}."
    shown = _shown(kind.item if isinstance(kind, Repeat) else kind).replace("\n", "\n  ")
    return (
        f"{name} is this{f', {_how_often(kind)}' if isinstance(kind, Repeat) else ''}:\n  {shown}"
    )


def _how_often(repeat: Repeat) -> str:
    low, high = repeat.at_least, repeat.at_most
    if high is None:
        return f"{low} or more times" if low else "any number of times"
    return "once or not at all" if (low, high) == (0, 1) else f"from {low} to {high} times"
