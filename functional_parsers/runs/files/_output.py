"""Writing rows in each format: whole or not at all, and never over an input."""

import base64
import csv
import gzip
import io
import json
import math
import os
import secrets
import stat
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from decimal import Decimal
from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import IO, Any

import attrs
from toolz import unique

from ...matchers._answers import as_text
from ...rewards._columns import COMPLETION_OR_REFERENCE
from .._mistake import Mistake, option
from ._cells import JSON_CELLS, inert
from ._paths import spelling
from ._rows import Row, from_the_extra
from ._spool import Spool

_EXACT_IN_JSON = 2**53

Batches = Iterable[list[Row]]  # which may be read more than once

_PARQUET_LEVELS = 32  # Readers refuse a schema of over 100 levels, and a list takes two.

_DEEPEST = 50


def as_json(value: Any) -> Any:
    """An answer as JSON can hold it. An exact number that it can't hold is written as text.

    >>> as_json([Decimal("2.5"), Decimal("0.1234567890123456789"), Fraction(1, 3), 10**20])
    [2.5, '0.1234567890123456789', '1/3', '100000000000000000000']
    """
    if value is None or isinstance(value, str | bool):
        return value
    if isinstance(value, float):
        return value if math.isfinite(value) else str(value)
    if isinstance(value, int | Decimal | Fraction):
        if -_EXACT_IN_JSON <= value <= _EXACT_IN_JSON and value == int(value):
            return int(value)
        is_a_float = isinstance(value, Decimal) and Decimal(repr(float(value))) == value
        return float(value) if is_a_float else as_text(value)
    if isinstance(value, Mapping):
        return {str(key): as_json(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return list(map(as_json, value))
    if attrs.has(type(value)):
        return as_json(attrs.asdict(value, recurse=False))
    return (
        as_json(vars(value)) if hasattr(value, "__dict__") and not callable(value) else str(value)
    )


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
    return inert(cell.replace("\0", "\\0"))  # `csv` refuses a NUL before Python 3.11.


def _marked(
    batches: Batches, columns: Sequence[str], written_as_text: Sequence[str]
) -> tuple[list[str], Iterator[list[Row]]]:
    """The column that tells JSON from text in others, if they need it; and the rows with it."""
    read = [name for name in columns if spelling(name) in COMPLETION_OR_REFERENCE]

    def marks(row: Row) -> list[Any]:
        floats = [n for n in read if type(row.get(n)) is float and math.isfinite(row[n])]
        names = [n for n in written_as_text if isinstance(row.get(n), dict | list) or n in floats]
        return [*names, *([name] for name in read if name not in row)]

    def needs_it(row: Row) -> bool:
        cells = map(row.get, written_as_text)
        return bool(marks(row)) or any(
            type(cell) is str and cell[:1] in "[(" for cell in cells if cell
        )

    if not any(needs_it(row) for rows in batches for row in rows):
        return [], iter(batches)
    marked = ([row | {JSON_CELLS: json.dumps(marks(row))} for row in rows] for rows in batches)
    return [JSON_CELLS], marked


def _table_writer(delimiter: str) -> Callable[[Any, Batches, Sequence[str]], None]:
    def write(file: Any, batches: Batches, columns: Sequence[str]) -> None:
        text = io.TextIOWrapper(file, "utf-8", "backslashreplace", newline="")
        # All quoted, so that a spreadsheet which splits at ";" can't start a cell in mid-text.
        table = csv.writer(text, delimiter=delimiter, quoting=csv.QUOTE_ALL)
        added, marked = _marked(batches, columns, columns)
        table.writerow(map(_inert, columns := [*columns, *added]))
        for rows in marked:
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
                found = (array := pyarrow.array(values := [row.get(name) for row in rows])).type
                # Arrow gives every object the keys of all the others.
                is_kept = _fits(found) and not (found.num_fields and array.to_pylist() != values)
                schemas = [pyarrow.schema([("cell", kind)]) for kind in (types[name], found)]
                types[name] = pyarrow.unify_schemas(schemas).types[0] if is_kept else None
            except (pyarrow.ArrowException, OverflowError, UnicodeError, RecursionError):
                types[name] = None

    added, marked = _marked(
        batches, columns, [name for name, kind in types.items() if kind is None]
    )
    types |= dict.fromkeys(added)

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
        for rows in marked:
            table.write_table(pyarrow.table([column(rows, name) for name in types], schema=schema))


WRITERS = {
    ".jsonl": _write_jsonl,
    ".ndjson": _write_jsonl,
    ".json": _write_json,
    ".csv": _table_writer(","),
    ".tsv": _table_writer("\t"),
    ".parquet": _write_parquet,
}


def check_target(path: Path, inputs: Iterable[str]) -> None:
    """Raise before any work is done, if the result could not or should not be written here."""
    if not path.parent.is_dir():
        raise Mistake(f"Can't write {path}: there is no folder {path.parent}.")
    if path.exists() and not path.is_file():
        raise Mistake(f"Can't write {path}: it is not a regular file.")
    for given in inputs:
        with suppress(OSError, ValueError):
            if os.path.samestat(
                os.fstat(sys.stdin.fileno()) if given == "-" else os.stat(given), path.stat()
            ):
                raise Mistake(
                    f"{path} is also an input, and would be overwritten. Choose another name."
                )


@contextmanager
def written_whole(path: Path) -> Iterator[IO[bytes]]:
    """A file that takes the path's place, and its permissions, only once all of it is written."""
    path = Path(os.path.realpath(path))  # A link keeps pointing to the result.
    draft = path.with_name(f".{path.name[:100]}.{secrets.token_hex(4)}.part")
    earlier = path.stat() if path.exists() else None
    # What replaces a private file must not be open to others even while it is written.
    opener = partial(os.open, mode=0o600 if earlier else 0o666)
    try:
        with open(draft, "xb", opener=opener) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if earlier:
            _take_permissions(draft, earlier)
        os.replace(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def _take_permissions(path: Path, of: os.stat_result) -> None:
    if hasattr(os, "chown"):
        for owner in (-1, of.st_uid):  # Anyone may keep the group, and only root the owner.
            with suppress(OSError):
                os.chown(path, owner, of.st_gid)
    with suppress(OSError):  # Some network and removable drives have no modes.
        os.chmod(path, stat.S_IMODE(of.st_mode))


def _storable(value: Any, depth: int = _DEEPEST) -> Any:
    """A value in which what is nested too deeply to pickle has become its JSON text."""
    if isinstance(value, dict | list) and not depth:
        return json.dumps(value, default=str)
    if isinstance(value, dict):
        return {key: _storable(item, depth - 1) for key, item in value.items()}
    return [_storable(item, depth - 1) for item in value] if isinstance(value, list) else value


class Output:
    """Rows that wait on disk until the last is known, since a table needs all its columns first."""

    def __init__(self, path: Path) -> None:
        suffixes = [suffix.lower() for suffix in path.suffixes]
        self._path, self._zipped = path, suffixes[-1:] == [".gz"]
        suffix = "".join(suffixes[: len(suffixes) - self._zipped][-1:]) or ".jsonl"
        if suffix not in WRITERS:
            raise Mistake(
                f"{option('output')} must end in one of {', '.join(WRITERS)}, or in that and .gz."
            )
        self._write = WRITERS[suffix]
        self._columns: dict[str, None] = {}
        self._waiting: Spool[list[Row]] = Spool(path.parent)

    def add(self, rows: list[Row]) -> None:
        for keys in unique(map(tuple, rows)):
            self._columns |= dict.fromkeys(keys)
        try:
            self._waiting.add(rows)
        except RecursionError:
            self._waiting.add(_storable(rows))

    def finish(self) -> None:
        with closing(self._waiting), written_whole(self._path) as file:
            if not self._zipped:
                self._write(file, self._waiting, list(self._columns))
                return
            with gzip.GzipFile("", "wb", fileobj=file, mtime=0) as zipped:
                self._write(zipped, self._waiting, list(self._columns))
