"""What a table's cell does to a value, and how that is undone."""

import json
import re
from collections.abc import Container
from contextlib import suppress
from itertools import chain, islice
from typing import Any

from .._mistake import option
from ._paths import saved_texts
from ._rows import Row, Rows

# The column of our output that lists the row's cells which hold JSON, and not text.
# A name in a list of its own is a field that the row did not have.
JSON_CELLS = "fp_json_cells"

_ROWS_LOOKED_AT = 50
_FORMULA = re.compile(r"'*(?:\s*[=+\-@＝＋－＠]|[\t\r])")
_PLAIN_NUMBER = re.compile(r"[-+]?\d*\.?\d+(?:[eE][-+]?\d+)?")
_OF_A_REPLY = re.compile(r"\\boxed|</\w|####|: |\S \S+ \S")


def inert(cell: str) -> str:
    """A cell that a spreadsheet won't run.

    >>> inert("=1+1"), inert("-1.5")
    ("'=1+1", '-1.5')
    """
    return f"'{cell}" if _FORMULA.match(cell) and not _PLAIN_NUMBER.fullmatch(cell) else cell


def is_ours(names: Container[str]) -> bool:
    """Whether a row with these fields was written by `--output`."""
    return "parsed_answer" in names and "status" in names and "reason" in names


def sample_number(row: Row) -> Any:
    """Which of its input row's samples a row of our own output is."""
    return row.get("fp_sample", row.get("sample"))


def as_written(row: Row, is_a_table: bool) -> Row:
    """A row of our own output, with the values that it had before they were cells."""
    if is_a_table:
        row = {_bare(name): _bare(cell) for name, cell in row.items()}
    with suppress(ValueError, KeyError, TypeError, RecursionError):  # It was edited since.
        names = json.loads(row.get(JSON_CELLS, "[]"))
        return {k: json.loads(row[k]) if k in names else row[k] for k in row if [k] not in names}
    return row


def _bare(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and inert(cell[1:]) == cell else cell


def with_samples(rows: Rows, field: str, reads_lists: bool, name: str, notes: list[str]) -> Rows:
    """The rows, with a list of samples where one was saved in the cell of the completion.

    A reply may be a list too. It is taken for one if the extractor reads lists, or if its items
    are mere words and the column has other replies.
    """
    ahead = list(islice(rows, _ROWS_LOOKED_AT))
    cells = [row[field] for *_, row in ahead if isinstance(row, dict) and row.get(field)]
    are_all_lists = all(map(saved_texts, cells))
    is_said = False
    for place, number, row in chain(ahead, rows):
        texts: Any = isinstance(row, dict) and JSON_CELLS not in row and saved_texts(row.get(field))
        if texts and isinstance(row, dict):
            is_likely = (are_all_lists and row[field][0] == "[") or any(
                _OF_A_REPLY.search(text or "") for text in texts
            )
            if is_sure := is_ours(row) and sample_number(row):
                row = row | {field: texts}
            elif is_likely and not reads_lists:
                row, how = (
                    row | {field: texts},
                    "several samples. If it is one reply, use JSON Lines",
                )
            else:
                how = (
                    f"one reply. If it holds samples, use {option('completion_field')} '{field}.*'"
                )
            if not (is_said or is_sure or (reads_lists and row[field][:2] == '["')):
                notes.append(f"{name}, {place} {number}: a list in a cell was read as {how}.")
                is_said = True
        yield place, number, row
