"""Reading each reply with weights that were fitted without its model, or without its task."""

from collections.abc import Callable, Container
from typing import Any, NamedTuple

from functional_parsers.prose._reading import reading

from .replies import OURS, Row
from .softmax import fit, kind_of, lessons, value_of


class Reading(NamedTuple):
    row: Row
    value: Any
    confidence: float


def _left_out(rows: list[Row], group_of: Callable[[Row], str], groups: set[str]) -> list[Reading]:
    taught, found = lessons(rows), []
    for group in sorted(groups):
        fitted = fit([lesson for lesson in taught if group_of(lesson.row) != group])
        for row in rows:
            if group_of(row) == group:
                ruling, _ = reading(kind_of(row, fitted), row.text)
                found.append(Reading(row, value_of(ruling.mention), ruling.confidence))
    return found


def by_model(rows: list[Row], files: Container[str] | None = None) -> list[Reading]:
    """One fit for each family of models, or for each that wrote in some files."""
    families = {row.family for row in rows if files is None or row.file in files}
    return _left_out(rows, lambda row: row.family, families - {OURS})


def by_task(rows: list[Row]) -> list[Reading]:
    """One fit for each task of the worked solutions."""
    tasks = {row.task for row in rows if row.file == "worked"}
    return _left_out(rows, lambda row: row.task, tasks)
