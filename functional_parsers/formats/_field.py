"""One field of a format, read by its own markers."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from attrs import evolve, field

from ..core._found import Found, NoAnswer
from ..core._record import Arguments, record
from ..core._step import Extractor
from ..core._trace import Trace
from ..turns._turn import Turn
from ._finder import Finder
from ._kinds import Kind
from ._parts import Either, Gap, Marker, Repeat, Row, Slot, Whole, all_parts, is_bracketed
from ._tracing import with_places

Parts = Sequence[Marker | Gap | Slot]


@record
class FormatField(Extractor[Any, Any]):
    format: Any  # the `Format` that built this
    name: str
    _finder: Finder = field(init=False)
    _takes = "turn"

    if TYPE_CHECKING:

        def __call__(self, completion: Any, /) -> Any: ...

    def __attrs_post_init__(self) -> None:
        of_all: Finder = self.format._finder
        if not (ways := tuple(_ways_to(of_all.whole, self.name))):
            names = [part.name for part in all_parts(of_all.whole) if isinstance(part, Slot)]
            raise ValueError(f"This format has no field {self.name!r}; it has {names}.")
        # An alternative that lacks the field is looked for too, since it replaces an earlier move.
        options = of_all.whole.options if isinstance(of_all.whole, Either) else ()
        others = [option for option in options if not any(_ways_to(option, self.name))]
        own = Finder.of(Either((*ways, *others)), of_all.pick, prefilled=False)
        own = evolve(own, enclosures=tuple(_other_tags(of_all.whole, own.whole)))
        is_prefilled = of_all.turns.prefilled and own.turns.opener == of_all.turns.opener
        # The whole format knows how the turn begins, and which of its markers don't end one.
        turns = evolve(own.turns, reader=of_all.turns.reader, prefilled=is_prefilled)
        object.__setattr__(self, "_finder", evolve(own, turns=turns))

    @property
    def pick(self) -> Any:
        return self._finder.pick

    @property
    def _instruction(self) -> str:
        return str(self.format.instruction)

    @property
    def _needs_markers(self) -> bool:
        return self._finder.turns.dialect is not None

    def _input(self, value: Any) -> Any:
        turns = self._finder.turns
        if isinstance(value, Turn) and self.format.prefilled:
            return turns.again(value)
        return turns.last(value) or value

    def _refined(self, trace: Trace, given: Trace) -> Trace:
        return with_places(self, trace, given)

    def find_backwards(self, text: Any) -> Iterator[Found[Any] | NoAnswer]:
        for outcome, fields in self._finder.found(text):
            if isinstance(outcome, NoAnswer):
                yield outcome
                continue
            value = outcome.value.get(self.name) if isinstance(outcome.value, dict) else None
            if value is None:
                yield NoAnswer(f"the field {self.name} has no value", outcome.span)
                if self.pick == "last":  # An earlier value was replaced by this one.
                    return
            else:
                _, span = fields.get((self.name,), (value, outcome.span))
                yield Found(value, span, f"the field {self.name}")

    def _maker(self) -> Callable[..., Any]:
        maker: Callable[..., Any] = type(self.format).field
        return maker

    def _arguments(self) -> Arguments:
        return (self.format, self.name), {}

    def __repr__(self) -> str:
        return f"{self.format._before_a_dot()}.field({self.name!r})"


def _other_tags(whole: Whole, own: Whole) -> Iterator[tuple[Marker, Marker]]:
    """The tags around the other fields. What stands inside one, as in a draft, is that field's."""
    markers = {part.text: part for part in all_parts(whole) if isinstance(part, Marker)}
    looked_for = {part.text for part in all_parts(own) if isinstance(part, Marker)}
    for text, opener in markers.items():
        closer = markers.get(f"{text[0]}/{text[1:]}")
        if closer and looked_for.isdisjoint((text, closer.text)):
            yield opener, closer


def _ways_to(whole: Whole, name: str) -> Iterator[Row]:
    """The field with its own markers, for each alternative that has it."""
    match whole:
        case Either(options):
            for option in options:
                yield from _ways_to(option, name)
        case Repeat(item):
            yield from _ways_to(item, name)
        case Row(parts):
            slots = {part.name: at for at, part in enumerate(parts) if isinstance(part, Slot)}
            if name in slots:
                yield _around(parts, slots[name])
                return
            for part in parts:
                if isinstance(part, Slot) and not isinstance(part.kind, Kind):
                    yield from _ways_to(part.kind, name)


def _around(parts: Parts, at: int) -> Row:
    """The field at a place, from its opener to its closer or to where another field begins."""
    start = end = at
    if _is_plain(parts[at]):
        start = at - _reach(parts[at::-1], is_backwards=True)
        end = at + _reach(parts[at:], is_backwards=False)
    own = tuple(parts[start : end + 1])
    if not isinstance(own[-1], Slot):
        return Row(own)
    rest = (one for part in parts[end + 1 :] for one in all_parts(part))
    ends = [
        Row((Gap("\n", breaks=not is_bracketed(marker, 0)), marker))
        for marker in rest
        if isinstance(marker, Marker) and len(marker.text) > 1
    ]
    if not ends:  # It keeps any line end that closes the template.
        return Row((*own, *(part for part in parts[end + 1 : end + 2] if isinstance(part, Gap))))
    any_later_marker_or_none = Repeat(Either(tuple(ends)), 0, 1, optional=True)
    return Row((*own, Slot("", any_later_marker_or_none)))


def _reach(parts: Parts, is_backwards: bool) -> int:
    """How many parts, going out from a field, are needed to find it.

    A marker such as the comma of `[{a}, {b}]` is no field's own, so both fields go together.
    """
    reach = 0
    for at, part in enumerate(parts[1:], 1):
        if isinstance(part, Slot) and not _is_plain(part):
            break  # A format inside this one brings its own markers.
        if isinstance(part, Slot):
            reach = at
        elif isinstance(part, Marker):
            beyond = next((n for n in range(at + 1, len(parts)) if _is_written(parts[n])), None)
            if beyond is None or not _is_plain(parts[beyond]):
                return at
            if not is_backwards and _has_a_line_end(parts[reach:at]):
                return reach  # It opens the next field.
            is_a_label = is_backwards and part.text[1:].endswith((":", "{"))
            if is_a_label or is_bracketed(part, 0) or _has_a_line_end(parts[at:beyond]):
                return at
    return reach


def _is_plain(part: Marker | Gap | Slot) -> bool:
    return isinstance(part, Slot) and isinstance(part.kind, Kind)


def _is_written(part: Marker | Gap | Slot) -> bool:
    return not isinstance(part, Gap)


def _has_a_line_end(parts: Parts) -> bool:
    return any(isinstance(part, Gap) and "\n" in part.text for part in parts)
