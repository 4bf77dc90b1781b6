"""What every reader gives."""

from collections.abc import Iterator
from typing import Any, NamedTuple

MAX_ROW = 64 << 20
TOO_LONG = f"the row is over the limit of {MAX_ROW >> 20} MB"


class Broken(NamedTuple):
    """In place of a row that can't be read."""

    reason: str


# Each row's place ("line" for text, "row" for the rest), its number from 1, and the row.
Rows = Iterator[tuple[str, int, dict[str, Any] | Broken]]
