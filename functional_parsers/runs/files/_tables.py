"""The rows of CSV and TSV."""

import csv
import re
from collections.abc import Iterator
from itertools import chain
from typing import Protocol

from toolz import concat

from ...rewards._columns import COMPLETION, COMPLETION_OR_REFERENCE, REFERENCE
from .._mistake import Mistake
from ._paths import spelling
from ._rows import MAX_ROW, TOO_LONG, Broken, Row, Rows

_DELIMITERS = ",\t;|"
_LONGEST_HEADER = 100_000
_LONGEST_LABEL = 24
_SUMS = (
    "total totals sum subtotal average avg mean overall count summe gesamt moyenne 合计 总计 合計"
)
_TOTAL = re.compile(rf"(?:grand )?(?:{'|'.join(_SUMS.split())}):?", re.IGNORECASE)
_FIGURE = re.compile(r"[-+$€£]?[\d.,\s]*%?|-|=[A-Z]+\(.*\)")
_UNITS = (
    "text str string int integer float number bool chars characters tokens ms sec seconds kg cm"
)
_UNIT = re.compile(rf"[-–—%#$€£]|[(\[](?:[^\W\d]{{2}}.*|[%$€£sm-])[)\]]|{'|'.join(_UNITS.split())}")
_EUROPEAN = re.compile(
    r"[-−]?(?:[1-9]\d{0,2}(?:[.\s]\d{3})+|\d+)(?:,\d+)?(?:E[-+]\d+)?(?:\s?[%€])?"
)
_THOUSANDS = re.compile(r"[-−]?[1-9]\d{0,2},\d{3}(?:\s?[%€])?")
_LIST = re.compile(r"(?:-?\d{1,2},){2,}-?\d{1,2}")
_POINT = re.compile(r"[-−]?\d+\.\d+")


class Table(Protocol):
    """The input that is being read, which keeps what is found out about it."""

    name: str
    delimiter: str


def table_rows(
    first: list[str | None], rest: Iterator[str | None], source: Table, field: str | None
) -> Rows:
    skipped, source.delimiter = _header(first, field)
    rows = _replies(_records(first, rest, source.name, skipped, source.delimiter))
    return _with_decimal_points(list(rows), source.name) if source.delimiter == ";" else rows


def _replies(records: Iterator[tuple[int, list[str], Row | Broken]]) -> Rows:
    for index, (number, cells, row) in enumerate(records):
        is_label = cells and len(cells[0]) < _LONGEST_LABEL and not cells[0].isdigit()
        if is_label and _are_totals(cells):
            row = Broken("it looks like a row of totals, and holds no reply")
        elif not index and _are_units(cells):
            row = Broken("it looks like a row of units, and holds no reply")
        yield "line", number, row


def _with_decimal_points(table: list[tuple[str, int, Row | Broken]], name: str) -> Rows:
    """A column's commas are decimal if one of them can't be between thousands, as in `2,5`."""
    rows = {number: row for _, number, row in table if isinstance(row, dict)}
    for column in next(iter(rows.values()), ()):
        cells = {number: row[column].strip() for number, row in rows.items()}
        numbers = {number: cell for number, cell in cells.items() if _EUROPEAN.fullmatch(cell)}
        has_lists = any(map(_LIST.fullmatch, cells.values()))
        if not has_lists and any(map(_is_surely_european, numbers.values())):
            for number, cell in numbers.items():
                rows[number][column] = re.sub(r"(?<=\d)[.\s](?=\d)", "", cell).replace(",", ".")
        elif spelling(column) in concat(REFERENCE):
            _check_points({n: cell for n, cell in cells.items() if _POINT.fullmatch(cell)}, name)
    return iter(table)


def _is_surely_european(number: str) -> bool:
    return number.count(".") > 1 or ("," in number and not _THOUSANDS.fullmatch(number))


def _check_points(numbers: dict[int, str], name: str) -> None:
    if numbers and all(_EUROPEAN.fullmatch(cell) for cell in numbers.values()):
        line, cell = next(iter(numbers.items()))
        raise Mistake(
            f"{name}, line {line}: in a table with semicolons, the point of {cell!r} could be "
            "decimal or stand between thousands. Save the table with commas."
        )


def _are_units(cells: list[str]) -> bool:
    """Whether a row says what its columns are measured in.

    >>> _are_units(["", "(text)", "%"]), _are_units(["(B)", "B"])
    (True, False)
    """
    filled = [cell.strip() for cell in cells if cell.strip()]
    return bool(filled) and all(len(c) < _LONGEST_LABEL and _UNIT.fullmatch(c) for c in filled)


def _are_totals(cells: list[str]) -> bool:
    """Whether a row is a label such as "Total", and figures.

    >>> _are_totals(["Total", "", "1,260"]), _are_totals(["Total", "It is 5.", "5"])
    (True, False)
    """
    label = cells[0] or next(filter(None, cells), "")
    if not _TOTAL.fullmatch(label.strip()):
        return False
    return all(cell is label or _FIGURE.fullmatch(cell.strip()) for cell in cells)


def _records(
    first: list[str | None], rest: Iterator[str | None], name: str, skipped: int, delimiter: str
) -> Iterator[tuple[int, list[str], Row | Broken]]:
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
        header = _next(reader)
    except csv.Error:
        raise Mistake(
            f"{name} begins neither as JSON nor as a table: {(first[0] or '')[:40]!r}."
        ) from None
    names = _names(header, name)
    while True:
        number = skipped + reader.line_num + 1
        try:
            cells = _next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            if "limit" in str(error):  # Where the cell ends can't be known.
                raise Mistake(f"{name}, line {number}: {TOO_LONG}.") from None
            why = f"its quotes don't pair ({error})"
            yield number, [], _lost(why, number, skipped + reader.line_num)
            continue
        if not any(map(str.strip, cells)) or cells == header:
            continue
        if len(cells) == len(names):
            yield number, cells, dict(zip(names, cells))  # noqa: B905 (a keyword doubles the time)
            continue
        is_cut = len(cells) < len(names) and (
            len(cells) == 1 or not last_line.endswith(("\n", "\r"))
        )
        if is_cut or any(cells[len(names) :]):
            why = f"it has {len(cells)} cells, and the header has {len(names)}"
            yield number, cells, _lost(why, number, skipped + reader.line_num)
        else:  # Spreadsheets may leave out a row's last cells if they are empty.
            yield number, cells, dict(zip(names, chain(cells, [""] * len(names)), strict=False))


def _next(reader: Iterator[list[str]]) -> list[str]:
    earlier = csv.field_size_limit(MAX_ROW)  # which holds for the whole process
    try:
        return next(reader)
    finally:
        csv.field_size_limit(earlier)


def _lost(why: str, first_line: int, last_line: int) -> Broken:
    """A stray quote takes the lines that follow it into its cell."""
    also = f"; the lines after it, up to line {last_line}, were lost with it"
    return Broken(why + also if last_line > first_line else why)


def _header(first: list[str | None], completion_field: str | None) -> tuple[int, str]:
    """How many lines come before the header, and the delimiter. It is the line with known names."""
    known = set(COMPLETION_OR_REFERENCE)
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
