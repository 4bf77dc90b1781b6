"""What a format is made of, and how a template becomes that."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from string import Formatter
from typing import Any

from attrs import frozen

from ..core._regex import regex
from ._kinds import Kind


@frozen
class Marker:
    """Words that must stand in the reply, with any white space or none between them."""

    text: str
    ignore_case: bool = False


@frozen
class Gap:
    """White space, as it is written. A reply needs it only where it `breaks` the line."""

    text: str
    breaks: bool = False


@frozen(eq=False)
class Slot:
    """A field, and the white space that the template has `before` and `after` it."""

    name: str
    kind: Kind | Whole
    before: str = ""
    after: str = ""


@frozen
class Row:
    """Parts in turn. Its value is a dict of its fields, a `cls` of them, or its `bare` field's."""

    parts: tuple[Marker | Gap | Slot, ...]
    cls: type | None = None
    bare: bool = False


@frozen
class Either:
    options: tuple[Whole, ...]


@frozen
class Repeat:
    """Its value is a tuple, or with `optional`, the one item or `None`."""

    item: Whole
    at_least: int
    at_most: int | None
    optional: bool = False

    @property
    def between(self) -> Gap:
        """An item that ends in a field would otherwise end wherever the next one's words stand."""
        is_open = any(isinstance(part, Slot) for part in edge(self.item, -1))
        return Gap("\n", is_open and not is_bracketed(self.item, 0))


Whole = Row | Either | Repeat
Part = Marker | Gap | Slot | Whole

_BRACKETED = r"(?:<[^<>\n]+>|\[+[^\[\]\n]+\]+)"
_EDGES = {0: regex(rf"\A{_BRACKETED}"), -1: regex(rf"{_BRACKETED}\Z")}
# Markers end at a line's end, and on either side of a bracketed one.
_PIECE = regex(rf"\s+|{_BRACKETED}|(?:(?!{_BRACKETED}|\s*(?:\n|\Z|{_BRACKETED})).)+")


def row_of(template: str, kinds: Mapping[str, Kind | Whole], bare: bool = False) -> Row:
    r"""The parts of a template.

    >>> [part.text for part in row_of("</a><b>\nThe end", {}).parts]
    ['</a>', '<b>', '\n', 'The end']
    """
    pieces: list[Any] = []
    for literal, name in literals_and_names(template):
        pieces += [Gap(p) if p.isspace() else Marker(p) for p in _PIECE.findall(literal)]
        pieces += [Slot(name, kinds[name])] if name else []
    parts: list[Marker | Gap | Slot] = []
    for before, part, after in zip([None, *pieces], pieces, [*pieces[1:], None], strict=False):
        if isinstance(part, Gap) and "\n" in part.text:
            part = Gap(part.text, not (is_bracketed(before, -1) or is_bracketed(after, 0)))
        elif isinstance(part, Slot):
            gaps = (gap.text if isinstance(gap, Gap) else "" for gap in (before, after))
            part = Slot(part.name, part.kind, *gaps)
        parts.append(part)
    return Row(tuple(parts), bare=bare)


def literals_and_names(template: str) -> list[tuple[str, str | None]]:
    """Each field's name with the text before it, and then any text that is left."""
    try:
        parsed = list(Formatter().parse(template))
    except ValueError as error:
        raise ValueError(f"Format can't read {template!r}: {error}. Write a brace twice.") from None
    found, text = list[tuple[str, str | None]](), ""
    for literal, name, spec, conversion in parsed:
        text += literal
        if name is not None and (not name.isidentifier() or spec or conversion):
            raise ValueError(
                f"Each field of a Format is a plain name, as in {{answer}}, but {template!r} has "
                "another. Give its kind as in answer=int, and write a brace of the text twice."
            )
        if name:
            found, text = [*found, (text, name)], ""
    return [*found, (text, None)]


def edge(part: Part | None, side: int) -> list[Marker | Slot]:
    """The markers and plain fields that can stand first in a part (`side` 0), or last (-1)."""
    match part:
        case Row(parts):
            found: list[Marker | Slot] = []
            for inner in parts[::-1] if side else parts:
                found += edge(inner, side)
                if not may_be_absent(inner):
                    break
            return found
        case Either(options):
            return [one for option in options for one in edge(option, side)]
        case Repeat(inner) | Slot(_, Row() | Either() | Repeat() as inner):
            return edge(inner, side)
    return [part] if isinstance(part, Marker | Slot) else []


def is_bracketed(part: Part | None, side: int) -> bool:
    found = edge(part, side)
    return bool(found) and all(isinstance(p, Marker) and _EDGES[side].search(p.text) for p in found)


def may_be_absent(part: Part | Kind) -> bool:
    """Whether a part can match where there is only white space."""
    match part:
        case Row(parts):
            return all(map(may_be_absent, parts))
        case Either(options):
            return any(map(may_be_absent, options))
        case Repeat(item, at_least):
            return not at_least or may_be_absent(item)
        case Slot(_, kind):
            return may_be_absent(kind)
    return part.may_be_empty if isinstance(part, Kind) else isinstance(part, Gap)


def all_parts(part: Part | Kind) -> Iterator[Part | Kind]:
    yield part
    match part:
        case Row(inner) | Either(inner):
            for one in inner:
                yield from all_parts(one)
        case Repeat(item) | Slot(_, item):
            yield from all_parts(item)
