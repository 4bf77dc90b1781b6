"""Dotted paths into a row, in which `*` stands for every item of a list or an object."""

import re
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

from ...text._json import decode_literal

ABSENT: Any = object()
_WILDCARD = re.compile(r"(?:^|\.)\*(?=\.|$)")
_QUOTED = re.compile(r"""'[^'\\\n]*(?:\\.[^'\\\n]*)*'|"[^"\\\n]*(?:\\.[^"\\\n]*)*\"""")
_ITEM = re.compile(rf"{_QUOTED.pattern}|None|null|nan")  # A request may have failed.
_TEXTS = re.compile(rf"[\[(](?:(?:{_ITEM.pattern})(?:, ?|\n? |(?=[\])])))+[\])]")


class Turn(NamedTuple):
    """What one `*` stood for."""

    holder: Any
    path: str  # from the holder to its list or object
    key: Any
    item: Any


class Nested(dict[str, Any]):
    """A row that was found inside a larger one, and knows the way that led to it."""

    __slots__ = ("way",)
    way: tuple[Turn, ...]


def nested(fields: Mapping[str, Any], way: tuple[Turn, ...]) -> Nested:
    row = Nested(fields)
    row.way = way
    return row


@lru_cache(4096)
def spelling(name: str) -> str:
    """A name without the differences that people and tools make freely.

    >>> spelling(" Ground Truth"), spelling("groundTruth")
    ('ground_truth', 'ground_truth')
    """
    return re.sub(r"[\s-]+|(?<=[a-z])(?=[A-Z])", "_", name.strip(" \t\ufeff\u00a0")).lower()


def _is_spelt(key: Any, name: str) -> bool:
    return spelling(str(key)) == spelling(name)


def stored(value: Any) -> Any:
    """A list or a dict that was saved as its JSON or its `repr`; any other value as it is."""
    if isinstance(value, str) and value[:1] in ("[", "{"):
        with suppress(ValueError):
            return saved_texts(value) or decode_literal(value)
    return value


def saved_texts(value: Any) -> list[Any] | None:
    """The strings of a list that was saved as text, by Python, as JSON or by numpy.

    >>> saved_texts("['a' 'b']"), saved_texts("[1, 2]")
    (['a', 'b'], None)
    """
    if type(value) is str and value[:1] + value[-1:] in ("[]", "()") and _TEXTS.fullmatch(value):
        with suppress(ValueError):
            items = [None if one.isalpha() else decode_literal(one) for one in _ITEM.findall(value)]
            return items if set(items) != {None} and (value[0] == "[" or items[1:]) else None
    return None


@lru_cache(256)
def stretches(path: str) -> tuple[str, ...]:
    """The parts of a path before, between and after its wildcards.

    >>> stretches("results.*.out.text"), stretches("*.*")
    (('results', 'out.text'), ('', '', ''))
    """
    return tuple(part.removeprefix(".") for part in _WILDCARD.split(path))


def _followed(value: Any, path: str) -> Any:
    """What a path with no wildcard leads to. A key may have dots of its own."""
    if not path or value is ABSENT:
        return value
    value = stored(value)
    head, dot, rest = path.partition(".")
    if isinstance(value, Mapping):
        if path in value:
            return value[path]
        if dot and head in value and (found := _followed(value[head], rest)) is not ABSENT:
            return found
        for key in value:
            if _is_spelt(key, path):
                return value[key]
        return _followed(_followed(value, head), rest) if dot and head not in value else ABSENT
    is_index = isinstance(value, list) and re.fullmatch(r"-?\d{1,18}", head)
    if is_index and -len(value) <= int(head) < len(value):
        return _followed(value[int(head)], rest)
    return ABSENT


def items_at(value: Any, path: str) -> list[tuple[Any, Any]] | None:
    """The keys and items of the list or the object at a path, if there is one."""
    found = stored(_followed(value, path))
    if isinstance(found, Mapping):
        return list(found.items())
    return list(enumerate(found)) if isinstance(found, list) else None


def _along(value: Any, parts: tuple[str, ...], way: tuple[Turn, ...]) -> Any:
    """Each wildcard takes the turn that the way took. One that is left over gives a list."""
    if len(parts) == 1:
        return _followed(value, parts[0])
    if way:
        turn = way[0]
        is_same = parts[0] == turn.path
        item = turn.item if is_same else _followed(_followed(value, parts[0]), str(turn.key))
        return _along(item, parts[1:], way[1:])
    found = [_along(item, parts[1:], ()) for _, item in items_at(value, parts[0]) or ()]
    return [one for one in found if one is not ABSENT] or ABSENT


def at_path(value: Any, path: str) -> Any:
    """What a dotted path leads to, in any letter case; or `ABSENT`.

    >>> at_path({"A": '[{"b.c": 1}]'}, "a.0.b.c"), at_path({"a": [{"b": 1}, {"b": 2}]}, "a.*.b")
    (1, [1, 2])

    For a nested row, the path may start at any of the levels that hold it.
    """
    parts = stretches(path)
    if type(value) is not Nested:
        return _along(value, parts, ())
    levels = [(turn.holder, value.way[depth:]) for depth, turn in enumerate(value.way)]
    if len(parts) == 1:
        starts = [(value, value.way[:0]), *reversed(levels)]
    else:
        on_the_way = [(holder, way) for holder, way in levels if way[0].path == parts[0]]
        starts = on_the_way[:1] or [(value.way[-1].item, ()), *reversed(levels)]
    found = (_along(start, parts, way) for start, way in starts)
    return next((one for one in found if one is not ABSENT), ABSENT)


def first_at(value: Any, *paths: str) -> Any:
    """What the first of some paths that leads to a value leads to; or `None`."""
    found = (at_path(value, path) for path in paths)
    return next((one for one in found if one is not ABSENT and one is not None), None)


def replaced(value: Any, path: str, new: Any) -> Any:
    """A copy with another value at a path that has no wildcard, or with none for `ABSENT`.

    >>> replaced({"a": [{"b": 1, "c": 2}]}, "A.0.b", ABSENT)
    {'a': [{'c': 2}]}
    """
    holder = stored(value)
    for head, rest in ((path, ""), path.partition(".")[::2]):
        if not head or _followed(holder, head) is ABSENT:
            continue
        if isinstance(holder, list):
            keys: list[Any] = [int(head)] if "." not in head else []
        else:
            keys = [head] if head in holder else [k for k in holder if _is_spelt(k, head)]
        for key in keys[:1]:
            copy: Any = list(holder) if isinstance(holder, list) else dict(holder)
            copy[key] = replaced(holder[key], rest, new) if rest else new
            if copy[key] is ABSENT:
                del copy[key]
            return copy
    return value
