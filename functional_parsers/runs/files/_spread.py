"""A row spread into several, where the completion's path has wildcards."""

from collections.abc import Iterator
from typing import Any

from ._fields import parallel_fields
from ._paths import ABSENT, Nested, Turn, items_at, nested, replaced, stretches
from ._rows import Row


def rows_along(row: Row, path: str) -> list[Row]:
    """A row for each item that a path's wildcards stand for, with the fields of every level.

    >>> rows_along({"q": 1, "tries": [{"text": "a"}, {"text": "b"}]}, "tries.*.text")
    [{'q': 1, 'text': 'a'}, {'q': 1, 'text': 'b'}]
    """
    way, parts = row.way if type(row) is Nested else (), stretches(path)
    if way and parts[0] == way[0].path:  # The file's reader has taken the first turn.
        return list(_spread(row, way[0].item, parts[1:], way, "completion"))
    return list(_spread(row, row, parts, way, "completion"))


def _spread(
    fields: Row, holder: Any, parts: tuple[str, ...], way: tuple[Turn, ...], name: str
) -> Iterator[Row]:
    items = items_at(holder, parts[0]) if len(parts) > 1 else None
    if items and isinstance(items[0][0], str) and any(parts[1:]):
        # Beside the objects that a path goes on into, there may be plain fields.
        items = [(key, item) for key, item in items if isinstance(item, dict | list)]
    if not items:  # A level that lacks its list is still a row, and is reported as unreadable.
        yield nested(fields, way) if way else fields
        return
    if parts[0]:
        name, outer = parts[0], replaced(fields, parts[0], ABSENT)
    else:
        own_keys = {key for key, _ in items}
        outer = {key: value for key, value in fields.items() if key not in own_keys}
    beside = parallel_fields(outer, len(items))
    for index, (key, item) in enumerate(items):
        joined = {**outer, **{field: [outer[field][index]] for field in beside}}
        if isinstance(key, str):
            joined["key"] = key
        own = item if isinstance(item, dict) else {name: item}
        joined |= {f"outer_{field}": joined[field] for field in own if field in joined} | own
        yield from _spread(joined, item, parts[1:], (*way, Turn(holder, parts[0], key, item)), name)
