"""Rows in each output format."""

import base64
import csv
import io
import json
import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from ...rewards._answers import as_text
from ._rows import Row, from_the_extra

Batches = Iterable[list[Row]]  # which may be read more than once
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
_PLAIN_NUMBER = re.compile(r"[-+]?\d*\.?\d+(?:[eE][-+]?\d+)?")

_PARQUET_LEVELS = 32  # Readers refuse a schema of over 100 levels, and a list takes two.


def _from_parquet(value: Any) -> str:
    return base64.b64encode(value).decode() if isinstance(value, bytes) else as_text(value)


_strict_json = json.JSONEncoder(ensure_ascii=False, allow_nan=False, default=_from_parquet).encode
_lenient_json = json.JSONEncoder(ensure_ascii=False, default=_from_parquet).encode
_NOT_IN_JSON = {"NaN": None, "Infinity": "Infinity", "-Infinity": "-Infinity"}


def _json_text(value: Any) -> str:
    """JSON that any reader takes. It has no NaN, which becomes null, and no infinity.

    >>> _json_text([float("nan"), float("-inf")])
    '[null, "-Infinity"]'
    """
    try:
        return _strict_json(value)
    except ValueError:
        return _strict_json(json.loads(_lenient_json(value), parse_constant=_NOT_IN_JSON.get))


def _encoded(text: str) -> bytes:
    # A lone surrogate becomes its JSON escape.
    return text.encode(errors="backslashreplace")


def _write_jsonl(file: Any, batches: Batches, columns: Sequence[str]) -> None:
    for rows in batches:
        file.write(_encoded("".join(f"{_json_text(row)}\n" for row in rows)))


def _write_json(file: Any, batches: Batches, columns: Sequence[str]) -> None:
    file.write(b"[")
    for index, row in enumerate(row for rows in batches for row in rows):
        file.write((b",\n" if index else b"\n") + _encoded(_json_text(row)))
    file.write(b"\n]\n")


def _as_cell(value: Any) -> str:
    return (
        _json_text(value)
        if isinstance(value, dict | list)
        else ""
        if value is None
        else _from_parquet(value)
    )


def _inert(cell: str) -> str:
    """A cell that a spreadsheet won't run.

    >>> _inert("=1+1"), _inert("-1.5")
    ("'=1+1", '-1.5')
    """
    cell = cell.replace("\0", "\\0")  # which `csv` refuses before Python 3.11
    return f"'{cell}" if _FORMULA.match(cell) and not _PLAIN_NUMBER.fullmatch(cell) else cell


def _table_writer(delimiter: str) -> Callable[[Any, Batches, Sequence[str]], None]:
    def write(file: Any, batches: Batches, columns: Sequence[str]) -> None:
        text = io.TextIOWrapper(file, "utf-8", "backslashreplace", newline="")
        # All quoted, so that a spreadsheet which splits at ";" can't start a cell in mid-text.
        table = csv.writer(text, delimiter=delimiter, quoting=csv.QUOTE_ALL)
        table.writerow(map(_inert, columns))
        for rows in batches:
            table.writerows([_inert(_as_cell(row.get(name))) for name in columns] for row in rows)
        text.detach()

    return write


def _fits(kind: Any, levels: int = _PARQUET_LEVELS) -> bool:
    """Whether a column of this Arrow type can be written as Parquet, and read again."""
    inner = (kind.field(index).type for index in range(kind.num_fields))
    return levels >= 0 and str(kind) != "struct<>" and all(_fits(one, levels - 1) for one in inner)


def _write_parquet(file: Any, batches: Batches, columns: Sequence[str]) -> None:
    pyarrow = from_the_extra("pyarrow", "Writing Parquet")
    parquet = from_the_extra("pyarrow.parquet", "Writing Parquet")

    # A column keeps its type if all its rows fit one. Otherwise it is text.
    types: dict[str, Any] = dict.fromkeys(columns, pyarrow.null())
    for rows in batches:
        for name in (name for name, known in types.items() if known is not None):
            try:
                found = pyarrow.array([row.get(name) for row in rows]).type
                schemas = [pyarrow.schema([("cell", kind)]) for kind in (types[name], found)]
                types[name] = pyarrow.unify_schemas(schemas).types[0] if _fits(found) else None
            except (pyarrow.ArrowException, OverflowError, UnicodeError, RecursionError):
                types[name] = None

    def column(rows: list[Row], name: str) -> list[Any]:
        values = [row.get(name) for row in rows]
        if types[name] is not None:
            return values
        return [None if value is None else _encoded(_as_cell(value)).decode() for value in values]

    schema = pyarrow.schema(
        (_encoded(name).decode(), pyarrow.string() if kind is None else kind)
        for name, kind in types.items()
    )
    with parquet.ParquetWriter(file, schema) as table:
        for rows in batches:
            table.write_table(
                pyarrow.table([column(rows, name) for name in columns], schema=schema)
            )


WRITERS = {
    ".jsonl": _write_jsonl,
    ".ndjson": _write_jsonl,
    ".json": _write_json,
    ".csv": _table_writer(","),
    ".tsv": _table_writer("\t"),
    ".parquet": _write_parquet,
}
