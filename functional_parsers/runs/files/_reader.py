"""Rows to samples."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from typing import Any

from toolz import dissoc, unique

from ...rewards._columns import SEVERAL_COMPLETIONS
from ...turns._calls import own_calls
from ...turns._reasoning import reasoning_of
from ...turns._select import last_items
from ...turns._text import reply_text
from .._mistake import Mistake, option
from . import _lm_eval
from ._cells import as_written, is_ours, with_samples
from ._doubts import unless_damaged
from ._fields import Fields, leaves, parallel_fields
from ._layouts import LM_EVAL, layout_of
from ._open import Source
from ._paths import ABSENT, Nested, Turn, at_path, items_at, nested, replaced, spelling, stretches
from ._plans import Getter, Plan, plan_for
from ._rows import Broken, Row, Rows
from ._sample import Sample
from ._told import with_inferred

_MAX_PLANS = 1000
_ROWS_TO_FIND_A_FIELD = 100
_FIELDS_SHOWN = 60
_BATCH_ROWS = 256
_BATCH_CHARACTERS = 1 << 20
_TYPICAL_MESSAGES = 1 << 13  # in characters

Unreadable = Callable[[str, str], None]  # is told where, and why


def batches(
    sources: Sequence[Source], given: Fields, unreadable: Unreadable, reads_lists: bool
) -> Iterator[list[Sample]]:
    """The samples of some sources, a few hundred at a time. A reply is a list if `reads_lists`."""
    for source in sources:
        reader = _Reader(source, given, unreadable, reads_lists)
        for batch in with_inferred(reader.batches(), source.inferred):
            source.has_a_reply = source.has_a_reply or any(map(_says_anything, batch))
            yield batch


def _says_anything(sample: Sample) -> bool:
    """Whether a completion has any text, reasoning or tool call of the model's."""
    with suppress(TypeError):
        if (reply_text(sample.completion) or "").strip():
            return True
        return any(own_calls(m) or any(reasoning_of(m)) for m in last_items(sample.completion))
    return False


class _Reader:
    def __init__(
        self, source: Source, given: Fields, unreadable: Unreadable, reads_lists: bool
    ) -> None:
        self._reads_lists = reads_lists
        self._repeats: list[Any] = []
        self._source, self._given, self._unreadable = source, given, unreadable
        self._plans: dict[tuple[str, ...], Plan | None] = {}
        self._unseen = {part: path for part, path in given._asdict().items() if path}
        self._reference: Getter | None = None  # in place of its layout's
        self._first: Row | None = None

    def batches(self) -> Iterator[list[Sample]]:
        name, plans, path = self._source.name, self._plans, self._given.completion or ""
        spreads = len(stretches(path)) > 1
        batch: list[Sample] = []
        size, position, first_repeat = 0, -1, ABSENT
        for place, number, whole in self._rows():
            position += 1
            if not isinstance(whole, dict):
                self._unreadable(f"{name}, {place} {number}", whole.reason)
                continue
            start = len(batch)
            for row in rows_along(whole, path) if spreads else (whole,):
                if (plan := plans.get(tuple(row), ABSENT)) is ABSENT:
                    plan = self._new_plan(row)
                if self._unseen:
                    self._unseen = {
                        part: p for part, p in self._unseen.items() if at_path(row, p) is ABSENT
                    }
                if plan is None:
                    if not self._source.layout and number > _ROWS_TO_FIND_A_FIELD:
                        raise self._not_found()
                    why = "it has no field that holds a completion"
                    self._unreadable(f"{name}, {place} {number}", why)
                    continue
                _, completions, reference, options, question, group, repeated_by, fields, _ = plan
                if repeated_by:
                    first_repeat = row.get(repeated_by) if first_repeat is ABSENT else first_repeat
                    if row.get(repeated_by) != first_repeat:
                        continue
                try:
                    found = completions(row)
                except (TypeError, KeyError, AttributeError):
                    found = Broken(f"it is not laid out as {plan.name}")
                if type(found) is Broken:
                    self._unreadable(f"{name}, {place} {number}", found.reason)
                    continue
                if len(found) > 1 and self._is_a_repeat(row, found):
                    continue
                if (asked := question(row)) == "":
                    asked = None
                known = reference(row), options and options(row), asked, group and group(row)
                where = name, place, number, position
                for index, completion in enumerate(found):
                    if self._source.delimiter and type(completion) is str:
                        completion = unless_damaged(completion)
                    if type(completion) is Broken:
                        self._unreadable(f"{name}, {place} {number}", completion.reason)
                        continue
                    sample = Sample(completion, *known, row, *where, index, len(found), fields)
                    if plan.teller and (told := plan.teller(sample)):
                        sample = sample._replace(told=told)
                    batch.append(sample)
                    size += len(completion) if type(completion) is str else _TYPICAL_MESSAGES
            if spreads and batch[start:]:
                batch[start:] = _numbered(batch[start:])
                position = batch[-1].position
            if size > _BATCH_CHARACTERS or len(batch) >= _BATCH_ROWS:
                yield batch
                batch, size = [], 0
        if self._first is not None and (self._unseen or not self._source.layout):
            raise self._not_found()
        if batch:
            yield batch

    def _rows(self) -> Rows:
        """The source's rows. Whether lm-eval's targets are indexes shows only in several."""
        rows = self._source.rows(self._given.completion)
        ahead = list(islice(rows, 1))
        is_lm_eval = any(isinstance(row, dict) and layout_of(row) is LM_EVAL for *_, row in ahead)
        if is_lm_eval and not self._given.answer:
            ahead += islice(rows, _lm_eval.ROWS_LOOKED_AT)
            whole = [row for *_, row in ahead if isinstance(row, dict)]
            found = _lm_eval.references(whole, self._source.path)
            self._reference = found or (lambda row: None)
            if not found:
                self._source.notes.append(
                    f"{self._source.name}: lm-eval's target is an index into choices that are not "
                    "in the file, so no row was graded. Keep the run's results_*.json beside it, "
                    f"or name the reference with {option('answer_field')}."
                )
        rows = chain(ahead, rows)
        first = next((row for *_, row in ahead if isinstance(row, dict)), None)
        return self._from_cells(rows, first) if first and self._source.has_cells else rows

    def _from_cells(self, rows: Rows, first: Row) -> Rows:
        source = self._source
        if is_ours(first):
            is_a_table = bool(source.delimiter)
            first = as_written(first, is_a_table)
            rows = (
                (place, number, as_written(row, is_a_table) if isinstance(row, dict) else row)
                for place, number, row in rows
            )
        elif not source.delimiter:
            return rows
        field = (plan := self._new_plan(first)) and plan.fields.completion
        if not field or spelling(field) in SEVERAL_COMPLETIONS:
            return rows
        return with_samples(rows, field, self._reads_lists, source.name, source.notes)

    def _is_a_repeat(self, row: Row, samples: list[Any]) -> bool:
        """The output of 0.1.0 has a row for each sample, and all the samples in each of them."""
        if not is_ours(row) or type(row) is Nested:
            return False
        given = dissoc(row, "parsed_answer", "status", "reason", "fp_status", "fp_reason")
        if self._repeats and self._repeats.pop() == given:
            return True
        self._repeats = [given] * (len(samples) - 1)
        return False

    def _new_plan(self, row: Row) -> Plan | None:
        if len(self._plans) > _MAX_PLANS:
            self._plans.clear()
        try:
            plan = plan_for(row, self._given)
        except Mistake as ambiguity:
            raise Mistake(f"{self._source.name}: {ambiguity}") from None
        if plan and self._reference and plan.name == LM_EVAL.name:
            plan = plan._replace(reference=self._reference)
        if plan and not self._source.layout:
            self._source.layout = plan.name
        self._first = self._first or row
        self._plans[tuple(row)] = plan
        return plan

    def _not_found(self) -> Mistake:
        name, row = self._source.name, self._first
        paths = islice(unique(path for path, _ in leaves(row)), _FIELDS_SHOWN)
        fields = f"Its fields are: {', '.join(paths)}."
        for part, path in self._unseen.items() if self._source.layout else ():
            named_by = option("by" if part == "by" else f"{part}_field")
            return Mistake(f"No row of {name} has the field {path!r} ({named_by}). {fields}")
        return Mistake(
            f"No field of {name} looks like a completion. {fields} "
            f"Name one with {option('completion_field')}."
        )


def _numbered(samples: list[Sample]) -> list[Sample]:
    """The samples that one row was spread into. Each new question among them is a new position."""
    numbered: list[Sample] = []
    position, earlier = samples[0].position, samples[0]
    for index, sample in enumerate(samples):
        position += sample[1:4] != earlier[1:4]
        earlier = sample
        numbered.append(sample._replace(position=position, index=index, of=len(samples)))
    return numbered


def rows_along(row: Row, path: str) -> list[Row]:
    """A row for each item that a path's wildcards stand for, with the fields of every level.

    >>> rows_along({"q": 1, "tries": [{"text": "a"}, {"text": "b"}]}, "tries.*.text")
    [{'q': 1, 'text': 'a'}, {'q': 1, 'text': 'b'}]
    """
    way, parts = row.way if type(row) is Nested else (), stretches(path)
    if way and parts[0] == way[0].path:  # The file's reader has taken the first turn.
        return list(_spread(row, way[0].item, parts[1:], way, "completion"))
    return list(_spread(row, row, parts, way, "completion"))


def _spread(
    fields: Row, holder: Any, parts: tuple[str, ...], way: tuple[Turn, ...], name: str
) -> Iterator[Row]:
    items = items_at(holder, parts[0]) if len(parts) > 1 else None
    if items and isinstance(items[0][0], str) and any(parts[1:]):
        # Beside the objects that a path goes on into, there may be plain fields.
        items = [(key, item) for key, item in items if isinstance(item, dict | list)]
    if not items:  # A level that lacks its list is still a row, and is reported as unreadable.
        yield nested(fields, way) if way else fields
        return
    if parts[0]:
        name, outer = parts[0], replaced(fields, parts[0], ABSENT)
    else:
        own_keys = {key for key, _ in items}
        outer = {key: value for key, value in fields.items() if key not in own_keys}
    beside = parallel_fields(outer, len(items))
    for index, (key, item) in enumerate(items):
        joined = {**outer, **{field: [outer[field][index]] for field in beside}}
        if isinstance(key, str):
            joined["key"] = key
        own = item if isinstance(item, dict) else {name: item}
        joined |= {f"outer_{field}": joined[field] for field in own if field in joined} | own
        yield from _spread(joined, item, parts[1:], (*way, Turn(holder, parts[0], key, item)), name)
