"""The rows of what a program already holds: a list, a data set, a data frame or a table."""

import dataclasses
import sys
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import attrs

from ...core._checks import describe
from ...messages._select import is_list
from .._mistake import Mistake
from ._parquet import BATCH_ROWS, arrow_rows
from ._paths import first_at
from ._rows import Broken, Row, Rows, as_row, transposed

_ALREADY_PLAIN = frozenset((str, int, bool, list, dict, type(None)))


def rows_in(held: Any, name: str) -> Rows:
    return (("row", number, _as_row(item)) for number, item in enumerate(_items(held, name), 1))


def _items(held: Any, name: str) -> Iterable[Any]:
    if hasattr(held, "iloc") and hasattr(held, "columns"):
        return _pandas_rows(held, name)
    if first_at(getattr(held, "format", None), "type") in ("pandas", "polars", "arrow"):
        return held.with_format(None)  # type: ignore[no-any-return]  # or each row is a table
    if hasattr(held, "iter_rows"):  # polars
        return held.iter_rows(named=True)  # type: ignore[no-any-return]
    if hasattr(held, "to_batches"):
        return arrow_rows(held.to_batches(max_chunksize=BATCH_ROWS))
    if isinstance(held, Mapping):
        return _columns(held, name)
    if not is_list(held):
        raise Mistake(f"Expected a path or an iterable of rows, but got {describe(held)}.")
    return held  # type: ignore[no-any-return]


def _pandas_rows(frame: Any, name: str) -> Iterator[Row]:
    if not frame.columns.is_unique:
        twice = frame.columns[frame.columns.duplicated()][0]
        raise Mistake(f"{name} has two columns named {twice!r}. Rename one.")
    levels = [level for level in frame.index.names if level and level not in frame.columns]
    for start in range(0, len(frame), BATCH_ROWS):
        part = frame.iloc[start : start + BATCH_ROWS]
        yield from (part.reset_index(levels) if levels else part).to_dict("records")


def _columns(columns: Mapping[Any, Any], name: str) -> Iterator[Row]:
    if any(hasattr(value, "column_names") for value in columns.values()):
        raise Mistake(f"{name} has the splits {', '.join(map(str, columns))}. Pass one of them.")
    sizes = {len(v) if is_list(v) and hasattr(v, "__len__") else None for v in columns.values()}
    if len(sizes) != 1 or None in sizes:
        raise Mistake(
            f"{name} is a dict, but not one of columns of one length. Put a single row in a list."
        )
    return transposed(columns)


def _as_row(item: Any) -> Row | Broken:
    fields = _fields_of(item)
    if not isinstance(fields, Mapping):
        return as_row(item)
    return {
        str(key): value if type(value) in _ALREADY_PLAIN else _plain(value)
        for key, value in fields.items()
    }


def _fields_of(item: Any) -> Any:
    if isinstance(item, Mapping | Broken):
        return item
    if hasattr(item, "model_dump"):
        return item.model_dump()
    if hasattr(item, "_asdict"):
        return item._asdict()
    if dataclasses.is_dataclass(item):
        return {field.name: getattr(item, field.name) for field in dataclasses.fields(item)}
    return attrs.asdict(item, recurse=False) if attrs.has(type(item)) else item


def _plain(value: Any) -> Any:
    """A cell with Python's own types in place of arrays and their scalars, and `None` for a gap."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, list | tuple):
        return list(map(_plain, value))
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    pandas = sys.modules.get("pandas")
    is_gap = pandas is not None and (value is pandas.NA or value is pandas.NaT)
    return None if is_gap or (isinstance(value, float) and value != value) else value
