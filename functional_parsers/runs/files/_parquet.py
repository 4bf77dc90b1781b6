"""The rows of Parquet, and of Arrow's tables."""

import json
from collections.abc import Callable, Iterable, Iterator
from typing import IO, Any

from .._mistake import Mistake
from ._rows import MAX_ROW, TOO_LONG, Broken, Row, Rows, from_the_extra

BATCH_ROWS = 512
_JSON = "arrow.json"
# What Python can't hold: text that isn't UTF-8, a date beyond the year 9999, JSON that isn't.
_UNFIT = (ValueError, OverflowError, RecursionError)

Decoder = Callable[[Any], Any]


def parquet_rows(file: IO[bytes], name: str) -> Rows:
    pyarrow = from_the_extra("pyarrow", "Reading Parquet")
    parquet = from_the_extra("pyarrow.parquet", "Reading Parquet")
    # Arrow's own allocator keeps what it frees, and so would grow with the file.
    earlier_pool = pyarrow.default_memory_pool()
    pyarrow.set_memory_pool(pyarrow.system_memory_pool())
    number = 0
    try:
        table = parquet.ParquetFile(file, buffer_size=1 << 20, pre_buffer=False)
        for row in arrow_rows(table.iter_batches(BATCH_ROWS, use_threads=False)):
            number += 1
            yield "row", number, row
    except (pyarrow.ArrowException, OSError, *_UNFIT) as error:
        if not number:
            raise Mistake(f"{name} is a damaged or unfinished Parquet file: {error}") from None
        yield "row", number + 1, Broken(f"the file is damaged from here on ({error})")
    finally:
        pyarrow.set_memory_pool(earlier_pool)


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
