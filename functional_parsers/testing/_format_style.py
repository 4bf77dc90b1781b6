"""A `Format` as a style. Its fields' kinds give the values."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import date
from decimal import Decimal
from functools import lru_cache, partial
from itertools import chain, count
from operator import itemgetter
from typing import Any, get_args, get_origin

from attrs import evolve
from toolz import identity

from ..extractors._fitting import Misfit, fields_in, fields_of, instance_of, is_model
from ..formats._format import Format
from ..formats._kinds import Kind, choices_of, options_of
from ..formats._parts import Either, Marker, Repeat, Row, Slot, Whole, edge
from ..formats._values import text_of
from ..text._json import decode_whole
from ..turns._strip import strip_think
from ._answers import CODE, NUMBER_FAMILIES, OBJECTS, TEXT_FAMILIES
from ._hypothesis import st
from ._sameness import same_answer
from ._styles import Style, Writer

Choose = Callable[[Sequence[Any]], Any]
_TEXTS = [*chain(*TEXT_FAMILIES.values(), *NUMBER_FAMILIES.values())]
_EXAMPLES: dict[Any, Sequence[Any]] = {
    str: _TEXTS,
    int: [1, 2, 3, -3, 0, 42, 1234567, 10**20],
    float: [2.5, 1.5, -0.25, 0.0, 1e-7, 1234.567891],
    Decimal: [Decimal("2.5"), Decimal(1), Decimal("-0.25")],
    bool: [True, False],
    type(None): [None],
    date: [date(2020, 2, 1)],
    Any: [1, "a", None, [2], *OBJECTS],
}


def _value(part: Whole | Kind, choose: Choose) -> Any:
    """A value of a format, by a choice among examples wherever there is one to make."""
    if isinstance(part, Row):
        values = {p.name: _value(p.kind, choose) for p in part.parts if isinstance(p, Slot)}
        return (
            instance_of(part.cls, values)
            if part.cls
            else values.popitem()[1]
            if part.bare
            else values
        )
    if isinstance(part, Either):
        return _value(choose(part.options), choose)
    if isinstance(part, Repeat):
        counts = [
            n for n in (part.at_least + more for more in (1, 2, 0, 3)) if n <= (part.at_most or n)
        ]
        items = tuple(_value(part.item, choose) for _ in range(choose(counts)))
        return next(iter(items), None) if part.optional else items
    if part.is_optional and choose([False, False, False, True]):
        return None
    if part.shape == "step":
        return choose(_read_by(part))
    return choose([*CODE, "", *_TEXTS]) if part.shape == "verbatim" else _of_type(part.hint, choose)


@lru_cache(maxsize=64)
def _read_by(kind: Kind) -> list[Any]:
    values = (kind.hint(text) for text in _TEXTS if len(text) < 100)
    return [value for value in values if value is not None] or [None]


def _of_type(hint: Any, choose: Choose, depth: int = 4) -> Any:
    hint = choose(options_of(hint)) if depth > 0 else options_of(hint)[-1]
    origin, args = get_origin(hint) or hint, get_args(hint)
    inner = partial(_of_type, choose=choose, depth=depth - 1)
    if examples := choices_of(hint) or _EXAMPLES.get(origin):
        return choose(examples)
    if is_model(origin):
        return instance_of(origin, {name: inner(kind) for name, kind, _ in fields_in(origin)})
    size = choose([1, 2, 0]) if depth > 0 else 0
    if origin in (dict, Mapping):
        return {key: inner(args[1] if args else Any) for key in "ab"[:size]}
    is_fixed = origin is tuple and args and args[-1] is not ...
    items = list(map(inner, args if is_fixed else [args[0] if args else Any] * size))
    return origin(items) if origin in (tuple, set, frozenset) else items


def _in_turn(start: int) -> Choose:
    """Each choice is the next one along, so that no two fields get the same text."""
    turns = count(start)
    return lambda options: options[next(turns) % len(options) if options[1:] else 0]


def _written(format: Format, choose: Choose) -> Any:
    """A value that the format can write, or `None`."""
    with suppress(ValueError, Misfit):
        format.write(value := _value(format._whole, choose))
        return value
    return None


def _slots(row: Whole) -> list[Slot]:
    return [part for part in row.parts if isinstance(part, Slot)] if isinstance(row, Row) else []


def format_style(format: Format, answers: Any = None) -> Style:
    """What is planted is the format's value, or its field's if it has only one."""
    whole, slots = format._whole, _slots(format._whole)
    only = slots[0].name if len(slots) == 1 and not getattr(whole, "cls", None) else None
    drawn = (_written(format, _in_turn(start)) for start in range(len(_TEXTS)))
    values = [
        value for value in drawn if value is not None and (not only or value[only] is not None)
    ]
    if not values and isinstance(answers, list | tuple):
        values = [{only: answer} if only else answer for answer in answers]
    if not values:
        raise ValueError(f"No value that the kit knows can be written in {format}. Pass answers=….")

    @st.composite
    def any_value(draw: st.DrawFn) -> Any:
        value = _written(format, lambda options: draw(st.sampled_from(options)))
        return values[0] if value is None or (only and value[only] is None) else value

    def read(text: str) -> Any:
        value = format(text)
        value = value[-1] if value and format.pick == "all" and not value[1:] else value
        return value[only] if only and isinstance(value, dict) else value

    planted: Writer = itemgetter(only) if only else lambda value: value
    examples, plain = list(map(planted, values)), text_of(whole, values[0])
    cuts = [plain[:end] for end in range(0, len(plain), len(plain) // 30 + 1)]
    damaged = [plain * 2, *cuts]
    fields = fields_of(values[0]) or values[0]
    typed = [slot.name for slot in slots if isinstance(slot.kind, Kind)]
    damaged += [text_of(whole, {**fields, n: odd}) for n in typed for odd in ("", "four", "1.5x")]
    is_closed = all(isinstance(part, Marker) for part in edge(whole, -1))
    return Style(
        [lambda answer: format.write({only: answer} if only else answer)],
        examples,
        any_value().map(planted),
        examples[:3],
        unclosed=[text for text in damaged if text and format(text) is None][::-1],
        damaged=damaged,
        ends_the_reply=not is_closed,
        has_reasoning=strip_think(plain) != plain.strip(),
        oracle=read,
        is_literal=True,
        families=("values of each field's kind",),
        learn=partial(_learnt, only, cuts),
    )


def _learnt(
    only: str | None, cuts: list[str], style: Style, read: Callable[[str], Any] | None
) -> Style:
    """An extractor may give the whole value, or one field of it."""
    if not (read and style.plain):
        return style
    pairs = [(value, read(style.writers[0](value))) for value in style.plain]
    view = view_for(pairs, lambda one: {only: one}, lambda one: ({only: one},))
    if isinstance(view, partial):  # A flaw in a field that it doesn't read is none of its business.
        kept = str(view(style.plain[0]))
        style = style._replace(unclosed=[t for t in style.unclosed if kept not in t or t in cuts])
    return style._replace(view=view)


def view_for(pairs: Sequence[tuple[Any, Any]], *more: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """What most often makes the first of each pair into the second: nothing, or taking a field."""
    names = dict.fromkeys(name for value, _ in pairs for name in _fields(value))
    views = [identity, *more, lambda one: (one,), *(partial(_field, name) for name in names)]
    views.append(lambda one: (*_fields(one).values(),) or None)
    return max(views, key=lambda v: sum(same_answer(got, v(value)) for value, got in pairs))


def _fields(value: Any) -> Mapping[str, Any]:
    return value if isinstance(value, Mapping) else fields_of(value) or {}


def _field(name: str, value: Any) -> Any:
    return _fields(value).get(name)


def loose_writers(format: Format) -> Iterator[Writer]:
    """Ways to put any text in a format, fit or not: as its whole value's JSON, or in one field."""
    whole = format._whole

    def as_json(answer: str) -> str:
        with suppress(ValueError, Misfit):
            value = decode_whole(answer)
            several = value if format.pick == "all" and isinstance(value, list) else [value]
            return "\n".join(text_of(whole, one) for one in several)
        return answer

    def in_a_field(row: Any, name: str, kind: Kind, answer: str) -> str:
        value: Any = answer
        with suppress(ValueError):
            value = decode_whole(answer) if kind.shape == "json" else answer
        others = _value(evolve(row, cls=None), _in_turn(0))  # A class might refuse our values.
        return text_of(row, {**others, name: value})

    yield as_json
    for row in whole.options if isinstance(whole, Either) else [whole]:
        for slot in _slots(row)[::-1]:
            kind = (
                slot.kind
                if isinstance(slot.kind, Kind)
                else next(iter(_slots(slot.kind)), slot).kind
            )
            if isinstance(kind, Kind) and (kind is slot.kind or getattr(slot.kind, "bare", False)):
                yield partial(in_a_field, row, slot.name, kind)
