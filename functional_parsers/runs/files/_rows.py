"""What every reader gives."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from importlib import import_module
from types import ModuleType
from typing import Any, NamedTuple

from ...core._checks import missing_extra
from .._mistake import Mistake

MAX_ROW = 64 << 20
TOO_LONG = f"the row is over the limit of {MAX_ROW >> 20} MB"
FREE_BYTES, BYTES_A_BYTE = 2 * MAX_ROW, 1000
FREE_LINES, LINES_A_BYTE = 1_000_000, 20
TOO_DEEP = "it is nested too deeply"

Row = dict[str, Any]


class Broken(NamedTuple):
    """In place of a row that can't be read."""

    reason: str


# Each row's place ("line" for text, "row" for the rest), its number from 1, and the row.
Rows = Iterator[tuple[str, int, Row | Broken]]


class Expansion:
    """Refuses a file that unpacks to far more than any real run does, before all of it has."""

    def __init__(self, name: str, packed: Callable[[], int]) -> None:
        self._name, self._packed = name, packed  # which tells how many bytes were read
        self._bytes = self._lines = 0

    def add(self, size: int, lines: int = 0) -> None:
        self._bytes += size
        self._lines += lines
        if self._bytes > FREE_BYTES + BYTES_A_BYTE * self._packed():
            limit = f"{BYTES_A_BYTE:,} times its size"
        elif self._lines > FREE_LINES + LINES_A_BYTE * self._packed():
            limit = f"{LINES_A_BYTE} lines or rows for each of its bytes"
        else:
            return
        raise Mistake(
            f"{self._name} expands to over the limit of {limit}. "
            "If it is a real run, save it without compression."
        )


def as_row(value: Any) -> Row | Broken:
    """A decoded value as a row. A bare list of messages is one too."""
    if isinstance(value, dict | Broken):
        return value
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return {"messages": value}
    return Broken(f"it is a {type(value).__name__}, not an object with fields")


def transposed(columns: Mapping[Any, Sequence[Any]]) -> Iterator[Row]:
    """The rows of some columns of one length.

    >>> list(transposed({"a": [1, 2], "b": [3, 4]}))
    [{'a': 1, 'b': 3}, {'a': 2, 'b': 4}]
    """
    names = list(map(str, columns))
    return (dict(zip(names, cells, strict=True)) for cells in zip(*columns.values(), strict=True))


def from_the_extra(module: str, needed_by: str) -> ModuleType:
    """A module of the `cli` extra, which Python's own formats don't need."""
    try:
        return import_module(module)
    except ImportError:
        raise missing_extra("cli", module.partition(".")[0], needed_by) from None


def with_added(row: dict[str, Any], **added: Any) -> dict[str, Any]:
    """A row with more fields, under names that hide none of its own.

    >>> with_added({"status": "done"}, parsed_answer=4, status="wrong")
    {'status': 'done', 'parsed_answer': 4, 'fp_status': 'wrong'}
    """
    row = dict(row)
    for name, value in added.items():
        while name in row:
            name = f"fp_{name}"
        row[name] = value
    return row
