"""Finding a field of a row: by its usual names."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from toolz import concat

from ...rewards._columns import ID, OPTIONS, PROMPT, REFERENCE, Names
from ...turns._roles import role_of
from .._mistake import Mistake
from ._paths import ABSENT, at_path, spelling

_DEEPEST = 7
_ITEMS_LOOKED_AT = 8

_OF_THE_QUESTION = {*PROMPT, *ID, *concat(REFERENCE), *concat(OPTIONS)}


class Fields(NamedTuple):
    """The dotted paths of a row's parts, as the user gave them or as they were found."""

    completion: str | None = None
    answer: str | None = None
    question: str | None = None
    options: str | None = None
    by: str | None = None


def field_named(
    row: Mapping[str, Any], names: Names, chooser: str, taken: str | None = None
) -> str | None:
    """Which of a row's fields has one of some names. `chooser` is how to settle a tie."""
    for group in names:
        found = [key for key in row if spelling(key) in group and key != taken]
        found = (
            [key for key in found if key in group]
            if len({*map(spelling, found)}) == 1 < len(found)
            else found
        )
        found = found or [
            path for path in group if "." in path and at_path(row, path) is not ABSENT
        ]
        if len(found) > 1:
            raise Mistake(
                f"It could be any of the fields {', '.join(found)}. Choose one with {chooser}."
            )
        if found:
            return found[0]
    return None


def parallel_fields(row: Mapping[str, Any], samples: int) -> list[str]:
    """The fields that have an item for each of a row's samples, as their scores do.

    >>> parallel_fields({"score": [0, 1], "answers": ["a", "b"], "tags": ["x"]}, 2)
    ['score']
    """
    return [
        key
        for key, value in row.items()
        if type(value) is list and len(value) == samples > 1
        if spelling(key) not in _OF_THE_QUESTION and role_of(value[0]) is None
    ]


def leaves(value: Any, path: str = "", depth: int = _DEEPEST) -> Iterator[tuple[str, Any]]:
    """The innermost values of a row, with their paths. Messages count as one value.

    >>> list(leaves({"a": [{"b": 1}, {"b": 2}], "c": {"7": {"d": 3}, "8": {"d": 4}}}))
    [('a.*.b', 1), ('a.*.b', 2), ('c.*.d', 3), ('c.*.d', 4)]
    """
    items = list(value.values()) if isinstance(value, Mapping) else value
    first = items[0] if isinstance(items, list) and items else None
    if not depth or (path and role_of(value)) or (items is value and role_of(first)):
        yield path, value
    elif isinstance(first, dict) and (items is value or _is_keyed(value)):
        for item in items[:_ITEMS_LOOKED_AT]:
            yield from leaves(item, f"{path}.*" if path else "*", depth - 1)
    elif items is not value and items:
        for key, item in value.items():
            yield from leaves(item, f"{path}.{key}" if path else str(key), depth - 1)
    else:
        yield path, value


def _is_keyed(value: Mapping[Any, Any]) -> bool:
    """Whether an object's keys are ids, and not the names of fields."""
    shapes = {tuple(item) if isinstance(item, dict) else None for item in value.values()}
    is_numbered = all(str(key).isdigit() for key in value)
    return None not in shapes and (is_numbered or (len(shapes) == 1 and len(value) > 2))
