"""Rows to samples: a completion, and what is known of its question."""

from collections.abc import Callable, Iterator, Sequence
from operator import itemgetter
from typing import Any, NamedTuple

from ...messages._roles import role_of
from ...messages._select import messages_of
from ...rewards._matcher import as_text
from .._mistake import Mistake
from ._fields import (
    ABSENT,
    COMPLETION,
    OPTIONS,
    QUESTION,
    REFERENCE,
    at_path,
    field_named,
    paths_in,
    stored,
)
from ._layouts import LAYOUTS, Layout, Row
from ._open import Source
from ._rows import Broken

_MAX_PLANS = 1000
_ROWS_TO_FIND_A_FIELD = 100
_BATCH_ROWS = 256
_BATCH_CHARACTERS = 1 << 20
_TYPICAL_MESSAGES = 1 << 13  # in characters
_new_tuple = tuple.__new__  # twice as quick as a named tuple's own constructor


class Fields(NamedTuple):
    """The dotted paths that the user gave."""

    completion: str | None = None
    answer: str | None = None
    question: str | None = None
    options: str | None = None
    by: str | None = None


class Sample(NamedTuple):
    completion: Any
    reference: Any
    options: Any
    question: Any
    group: Any
    row: Row
    source: str
    place: str
    number: int

    @property
    def where(self) -> str:
        return f"{self.source}, {self.place} {self.number}"


Getter = Callable[[Row], Any]
Unreadable = Callable[[str, str], None]  # is told where, and why


class _Plan(NamedTuple):
    """How to read the rows that have one set of fields."""

    name: str
    completions: Getter
    reference: Getter
    options: Getter
    question: Getter
    group: Getter
    repeated_by: str | None


def _nothing(row: Row) -> None:
    return None


def _getter(row: Row, path: str | None) -> Getter:
    if path is None:
        return _nothing
    if path in row:
        return itemgetter(path)
    return lambda row: None if (value := at_path(row, path)) is ABSENT else value


def _completions(value: Any) -> list[Any] | Broken:
    """A field's completions: one, or a list of several samples."""
    if type(value) is str:
        # A reply may be JSON too, so only what has roles is taken for saved messages.
        may_be_messages = value[:1] in "[{" and any(k in value for k in ("role", "from", "type"))
        if not may_be_messages or not _has_roles(saved := stored(value)):
            return [value]
        value = saved
    if isinstance(value, int | float):  # A spreadsheet has made a number of the reply "42".
        return [None if value != value else as_text(value)]
    if isinstance(value, list) and value and all(isinstance(one, str | list) for one in value):
        return value
    if isinstance(value, list) and value and all(map(_is_choice, value)):
        return value
    try:
        messages_of(value)
    except TypeError:
        return Broken(f"its completion is a {type(value).__name__} with no text or messages")
    return [value]


def _is_choice(item: Any) -> bool:
    return (
        isinstance(item, dict)
        and "index" in item
        and not item.keys().isdisjoint(("text", "message"))
    )


def _has_roles(value: Any) -> bool:
    try:
        return not isinstance(value, str) and "assistant" in map(role_of, messages_of(value))
    except TypeError:
        return False


def _plan(row: Row, given: Fields) -> _Plan | None:
    layout = next((layout for layout in LAYOUTS if layout.has <= row.keys()), None)
    if layout and layout.name == "an OpenAI batch" and isinstance(row["response"], str):
        layout = None
    completion = given.completion or (
        None if layout else field_named(row, COMPLETION, "--completion-field")
    )
    if not layout:
        if completion is None:
            return None
        answer = given.answer or field_named(row, REFERENCE, "--answer-field", completion)
        question = given.question or field_named(row, QUESTION, "--question-field", completion)
        references = f"references from {answer!r}" if answer else "no references"
        name = f"completions from {completion!r}, {references}"
        layout = Layout(name, set(), _completions, _getter(row, answer), _getter(row, question))

    def at_its_path(row: Row) -> list[Any] | Broken:
        value = row[completion] if completion in row else at_path(row, completion or "")
        if type(value) is str and value[:1] not in "[{":
            return [value]
        return Broken(f"it has no field {completion!r}") if value is ABSENT else _completions(value)

    return _Plan(
        layout.name,
        at_its_path if completion else layout.completions,
        _getter(row, given.answer) if given.answer else layout.reference,
        _getter(row, given.options or field_named(row, OPTIONS, "--options-field")),
        _getter(row, given.question) if given.question else layout.question,
        _getter(row, given.by),
        layout.repeated_by,
    )


def batches(
    sources: Sequence[Source], given: Fields, unreadable: Unreadable
) -> Iterator[list[Sample]]:
    """The samples of some files, a few hundred at a time."""
    for source in sources:
        yield from _batches_of(source, given, unreadable)


def _batches_of(source: Source, given: Fields, unreadable: Unreadable) -> Iterator[list[Sample]]:
    batch: list[Sample] = []
    size = 0
    plans: dict[tuple[str, ...], _Plan | None] = {}
    unseen = {option: path for option, path in given._asdict().items() if path}
    first: Row | None = None
    first_repeat, name, recognised = ABSENT, source.name, False
    for place, number, row in source.rows(given.completion):
        if isinstance(row, Broken):
            unreadable(f"{name}, {place} {number}", row.reason)
            continue
        if (plan := plans.get(keys := tuple(row), ABSENT)) is ABSENT:
            plan = _new_plan(source, plans, keys, row, given)
            first, recognised = row if first is None else first, recognised or plan is not None
        if unseen:
            unseen = {
                option: path for option, path in unseen.items() if at_path(row, path) is ABSENT
            }
        if plan is None:
            if not recognised and number > _ROWS_TO_FIND_A_FIELD:
                break
            unreadable(f"{name}, {place} {number}", "it has no field that holds a completion")
            continue
        _, completions, reference, options, question, group, repeated_by = plan
        if repeated_by:
            first_repeat = row.get(repeated_by) if first_repeat is ABSENT else first_repeat
            if row.get(repeated_by) != first_repeat:
                continue
        try:
            found = completions(row)
        except (TypeError, KeyError, AttributeError):
            found = Broken(f"it is not laid out as {plan.name}")
        if isinstance(found, Broken):
            unreadable(f"{name}, {place} {number}", found.reason)
            continue
        for completion in found:
            known = (
                completion,
                reference(row),
                options(row),
                question(row),
                group(row),
                row,
                name,
                place,
                number,
            )
            batch.append(_new_tuple(Sample, known))
            size += len(completion) if type(completion) is str else _TYPICAL_MESSAGES
        if size > _BATCH_CHARACTERS or len(batch) >= _BATCH_ROWS:
            yield batch
            batch, size = [], 0
    if first is not None and (unseen or not recognised):
        raise _not_found(name, first, unseen)
    if batch:
        yield batch


def _new_plan(
    source: Source,
    plans: dict[tuple[str, ...], _Plan | None],
    keys: tuple[str, ...],
    row: Row,
    given: Fields,
) -> _Plan | None:
    if len(plans) > _MAX_PLANS:
        plans.clear()
    try:
        plan = plans[keys] = _plan(row, given)
    except Mistake as ambiguity:
        raise Mistake(f"{source.name}: {ambiguity}") from None
    if plan and not source.layout:
        source.layout = plan.name
    return plan


def _not_found(name: str, row: Row, unseen: dict[str, str]) -> Mistake:
    fields = f"Its fields are: {', '.join(paths_in(row))}."
    for option, path in unseen.items():
        flag = "--by" if option == "by" else f"--{option}-field"
        return Mistake(f"No row of {name} has the field {path!r} ({flag}). {fields}")
    return Mistake(
        f"No field of {name} looks like a completion. {fields} Name one with --completion-field."
    )
