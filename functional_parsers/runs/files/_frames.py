"""Rows that are not text: Parquet, and a list, a data set or a data frame that is in memory."""

import dataclasses
import json
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import IO, Any

import attrs

from ...core._checks import describe
from ...turns._select import is_list
from .._mistake import Mistake
from ._paths import first_at
from ._rows import (
    MAX_ROW,
    TOO_LONG,
    Broken,
    Expansion,
    Row,
    Rows,
    as_row,
    from_the_extra,
    transposed,
)

BATCH_ROWS = 512
_TIGHT = 100  # times its size
_JSON = "arrow.json"
# What Python can't hold: text that isn't UTF-8, a date beyond the year 9999, JSON that isn't.
_UNFIT = (ValueError, OverflowError, RecursionError)

Decoder = Callable[[Any], Any]

_ALREADY_PLAIN = frozenset((str, int, bool, list, dict, type(None)))


def parquet_rows(file: IO[bytes], name: str) -> Rows:
    pyarrow = from_the_extra("pyarrow", "Reading Parquet")
    parquet = from_the_extra("pyarrow.parquet", "Reading Parquet")
    # Arrow's own allocator keeps what it frees, and so would grow with the file.
    earlier_pool = pyarrow.default_memory_pool()
    pyarrow.set_memory_pool(pyarrow.system_memory_pool())
    number, size = 0, file.seek(0, 2)
    try:
        table = parquet.ParquetFile(file, buffer_size=1 << 20, pre_buffer=False)
        for row in arrow_rows(_bounded_batches(table, size, name)):
            number += 1
            yield "row", number, row
    except (pyarrow.ArrowException, OSError, *_UNFIT) as error:
        if not number:
            raise Mistake(f"{name} is a damaged or unfinished Parquet file: {error}") from None
        yield "row", number + 1, Broken(f"the file is damaged from here on ({error})")
    finally:
        pyarrow.set_memory_pool(earlier_pool)


def _bounded_batches(table: Any, size: int, name: str) -> Iterator[Any]:
    """A file is held to the limit by what it declares, and then by what it turns out to hold."""
    groups = map(table.metadata.row_group, range(table.num_row_groups))
    chunks = (group.column(at) for group in groups for at in range(group.num_columns))
    declared = sum(chunk.total_uncompressed_size + 8 * chunk.num_values for chunk in chunks)
    Expansion(name, lambda: size).add(declared, table.metadata.num_rows)
    # What is packed that tightly may be one huge value, which each row of a batch would repeat.
    rows = 1 if declared > _TIGHT * size else BATCH_ROWS
    found = Expansion(name, lambda: size)
    for batch in table.iter_batches(rows, use_threads=False):
        found.add(batch.nbytes)
        yield batch


def arrow_rows(batches: Iterable[Any]) -> Iterator[Row | Broken]:
    for batch in batches:
        decode = _record_decoder(batch.schema)
        rows = _whole(batch, decode)
        if isinstance(rows, Broken):  # Only the rows that are to blame are lost.
            alone = (_whole(batch.slice(index, 1), decode) for index in range(len(batch)))
            yield from (one if isinstance(one, Broken) else one[0] for one in alone)
        else:
            yield from rows


def _whole(batch: Any, decode: Decoder | None) -> list[Row] | Broken:
    if batch.nbytes > MAX_ROW:
        return Broken(TOO_LONG)
    try:
        return list(map(decode, batch.to_pylist()) if decode else batch.to_pylist())
    except _UNFIT as error:
        return Broken(f"one of its values can't be read ({error})")


def _decoder(field: Any) -> Decoder | None:
    """What decodes the JSON in a field, if it has any.

    `datasets`, and so TRL, keeps as JSON whatever differs in shape from row to row: a whole
    message, or only its content.
    """
    from pyarrow import types

    kind, marked = field.type, (field.metadata or {}).get(b"ARROW:extension:name", b"")
    if _JSON in (getattr(kind, "extension_name", None), marked.decode(errors="replace")):
        return json.loads
    if types.is_struct(kind):
        return _record_decoder(kind)
    if (types.is_list(kind) or types.is_large_list(kind)) and (inner := _decoder(kind.value_field)):
        return lambda items: [None if item is None else inner(item) for item in items]
    return None


def _record_decoder(fields: Iterable[Any]) -> Decoder | None:
    decoders = {field.name: decode for field in fields if (decode := _decoder(field))}

    def decoded(record: Row) -> Row:
        return record | {k: f(record[k]) for k, f in decoders.items() if record[k] is not None}

    return decoded if decoders else None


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
