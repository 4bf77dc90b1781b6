"""The rows of CSV and TSV."""

import csv
from collections.abc import Iterator
from itertools import chain

from .._mistake import Mistake
from ._fields import COMPLETION, REFERENCE, spelling
from ._rows import MAX_ROW, TOO_LONG, Broken, Rows

_DELIMITERS = ",\t;|"
_LONGEST_HEADER = 100_000


def rows(
    first: list[str | None], rest: Iterator[str | None], name: str, completion_field: str | None
) -> Rows:
    csv.field_size_limit(MAX_ROW)
    skipped, delimiter = _header(first, completion_field)
    last_line = ""

    def lines() -> Iterator[str]:
        nonlocal last_line
        for line in chain(first[skipped:], rest):
            if line is None:
                raise Mistake(f"{name}, line {skipped + reader.line_num + 1}: {TOO_LONG}.")
            yield (last_line := line)

    padded = f"{delimiter} " in (first[skipped] or "")
    reader = csv.reader(lines(), delimiter=delimiter, skipinitialspace=padded, strict=True)
    try:
        header = next(reader)
    except csv.Error:
        raise Mistake(
            f"{name} begins neither as JSON nor as a table: {(first[0] or '')[:40]!r}."
        ) from None
    names = _names(header, name)
    while True:
        number = skipped + reader.line_num + 1
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            yield (
                "line",
                number,
                Broken(TOO_LONG if "limit" in str(error) else f"its quotes don't pair ({error})"),
            )
            continue
        if not any(map(str.strip, cells)) or cells == header:
            continue
        is_cut = len(cells) < len(names) and (
            len(cells) == 1 or not last_line.endswith(("\n", "\r"))
        )
        if len(cells) != len(names) and (is_cut or any(cells[len(names) :])):
            yield (
                "line",
                number,
                Broken(f"it has {len(cells)} cells, and the header has {len(names)}"),
            )
        else:  # Spreadsheets may leave out a row's last cells if they are empty.
            yield "line", number, dict(zip(names, chain(cells, [""] * len(names)), strict=False))


def _header(first: list[str | None], completion_field: str | None) -> tuple[int, str]:
    """How many lines come before the header, and the delimiter. It is the line with known names."""
    known = {name for group in (*COMPLETION, *REFERENCE) for name in group}
    known |= {spelling(completion_field.partition(".")[0])} if completion_field else set()
    best, found = (-1, 0), (0, ",")
    for index, line in enumerate(first):
        for delimiter in _DELIMITERS if line and len(line) < _LONGEST_HEADER else "":
            try:
                cells = next(
                    csv.reader([line or ""], delimiter=delimiter, skipinitialspace=True), []
                )
            except csv.Error:
                continue
            names = min(len(known.intersection(map(spelling, cells))), 2)
            rank = names, min(sum(map(bool, cells)), 2)
            if rank > best:
                best, found = rank, (index, delimiter)
    return found


def _names(header: list[str], file: str) -> list[str]:
    """A name for each column, so that none is lost."""
    names: list[str] = []
    for number, cell in enumerate(header, 1):
        name = cell.strip(" \ufeff\u00a0") or f"column {number}"
        if name in names and spelling(name) in (*COMPLETION[0], *REFERENCE[0]):
            raise Mistake(f"{file} has two columns named {name!r}. Rename one.")
        names.append(f"{name} (column {number})" if name in names else name)
    return names
