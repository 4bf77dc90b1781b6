"""How to read the rows that have one set of fields."""

from collections.abc import Callable
from operator import itemgetter
from typing import Any, NamedTuple

from ...rewards._columns import COMPLETION, OPTIONS, QUESTION, REFERENCE, SEVERAL_COMPLETIONS
from .._mistake import option
from ._completions import completions_in
from ._fields import Fields, field_named
from ._layouts import layout_of
from ._paths import ABSENT, at_path, first_at, spelling
from ._rows import Broken, Row

Getter = Callable[[Row], Any]


class Plan(NamedTuple):
    name: str
    completions: Getter
    reference: Getter
    options: Getter | None
    question: Getter
    group: Getter | None
    repeated_by: str | None
    fields: Fields  # with no completion where a tool's layout says where that is


def _nothing(row: Row) -> None:
    return None


def _getter(row: Row, path: str | None) -> Getter:
    if path is None:
        return _nothing
    return itemgetter(path) if path in row else lambda row: first_at(row, path)


def _completions_at(path: str) -> Getter:
    is_plural = spelling(path.rpartition(".")[2]) in SEVERAL_COMPLETIONS

    def completions(row: Row) -> list[Any] | Broken:
        value = row[path] if path in row else at_path(row, path)
        if type(value) is str and value[:1] not in "[{":
            return [value]
        if value is ABSENT:
            return Broken(f"it has no field {path!r}")
        return completions_in(value, is_plural)

    return completions


def plan_for(row: Row, given: Fields) -> Plan | None:
    """`None` if the row has nothing that looks like a completion."""
    layout = layout_of(row)
    completion, answer, question = given[:3]
    if not layout:
        completion = completion or field_named(row, COMPLETION, option("completion_field"))
        if completion is None:
            return None
        taken = completion.rpartition("*.")[2]
        answer = answer or field_named(row, REFERENCE, option("answer_field"), taken)
        question = question or field_named(row, QUESTION, option("question_field"), taken)
    options = given.options or field_named(row, OPTIONS, option("options_field"))
    references = f"references from {answer!r}" if answer else "no references"
    return Plan(
        layout.name if layout else f"completions from {completion!r}, {references}",
        layout.completions if layout and not completion else _completions_at(completion or ""),
        layout.reference if layout and not answer else _getter(row, answer),
        _getter(row, options) if options else None,
        layout.question if layout and not question else _getter(row, question),
        _getter(row, given.by) if given.by else None,
        layout.repeated_by if layout else None,
        Fields(completion, answer, question, options, given.by),
    )
