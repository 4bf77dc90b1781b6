"""A run to its audit."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate
from typing import Any

from attrs import evolve
from toolz import unique

from ..messages._cut_off import is_cut_off
from ._audit import Audit, Example, Length, Sign
from ._display import counted
from ._findings import findings
from ._groups import group_label, steps_in
from ._mistake import Mistake, option
from ._reservoir import Reservoir
from ._run import Run, outcome_fields
from ._signs import SIGNS, Inspection, Inspector, as_number, disagreement
from ._summary import Summary
from ._tally import Tally
from .files._fields import leaves
from .files._rows import with_added
from .files._sample import Sample, own_row, value_at, was_cut_off


class _Counts:
    """The signs and the lengths in one group."""

    def __init__(self) -> None:
        self._signs: Counter[tuple[str, bool]] = Counter()
        self._lengths: Counter[int] = Counter()
        self._characters = self._longest = 0

    def add(self, seen: Inspection) -> None:
        for name in seen.signs:
            self._signs[name, seen.outcome.status == "correct"] += 1
        # Three digits are enough for a median, and keep the table of lengths small.
        self._lengths[round(seen.length, 3 - len(str(seen.length)))] += 1
        self._characters += seen.length
        self._longest = max(self._longest, seen.length)

    def audit(self, summary: Summary, names: Sequence[str]) -> Audit:
        rows, signs = summary.rows or 1, {}
        for name in names:
            count = self._signs[name, True] + self._signs[name, False]
            signs[name] = Sign(count, count / rows, self._signs[name, True])
        length = Length(
            self._characters / rows, self._within(0.5), self._within(0.95), self._longest
        )
        return Audit(summary=summary, signs=signs, length=length)

    def _within(self, share: float) -> int:
        lengths, needed = sorted(self._lengths), share * self._lengths.total()
        ranks = zip(lengths, accumulate(map(self._lengths.__getitem__, lengths)), strict=True)
        return min(next((length for length, rank in ranks if rank >= needed), 0), self._longest)


class _Logged:
    """The trainer's own reward, in a field of each row."""

    def __init__(self, path: str) -> None:
        self._path = path
        self._present = self._missing = 0
        self._fields: list[str] = []

    def against(self, sample: Sample, seen: Inspection) -> str | None:
        reward = as_number(value_at(sample, self._path))
        self._present += reward is not None
        self._missing += reward is None
        self._fields = self._fields or [*unique(path for path, _ in leaves(sample.row))][:60]
        is_comparable = seen.outcome.has_reference
        return disagreement(reward, seen.outcome) if reward is not None and is_comparable else None

    def warnings(self, summary: Summary) -> list[str]:
        where = f"in the field {self._path!r} ({option('logged')})"
        if self._missing and not self._present:
            raise Mistake(
                f"No row has a number {where}. The fields are: {', '.join(self._fields)}."
            )
        unpaired = {
            f"no number {where}": self._missing,
            "no reference": summary.rows - summary.graded,
        }
        return [
            f"The logged reward was not checked on {counted(count, 'row')} with {lack}."
            for lack, count in unpaired.items()
            if count
        ]


def audited(
    run: Run,
    logged: str | None,
    limit: int,
    write: Callable[[list[dict[str, Any]]], None] | None = None,
) -> Audit:
    """The audit, with `limit` examples of each sign. `write` gets every row that shows one."""
    theirs = _Logged(logged) if logged else None
    names = [name for name in SIGNS if logged or name != "disagrees_with_logged"]
    tally, whole = Tally(run, run.grader), _Counts()
    groups: defaultdict[str, _Counts] = defaultdict(_Counts)
    # The examples are drawn from all the rows with a sign, since gaming shows late in a run.
    examples = {name: Reservoir[Example](limit) for name in names}
    for batch, (inspections,) in run.through(Inspector(run.grader)):
        tally.add(batch, [seen.outcome for seen in inspections])
        for sample, seen in zip(batch, inspections, strict=True):
            _add_what_the_row_says(sample, seen, theirs)
            whole.add(seen)
            if run.by:
                groups[group_label(sample.group)].add(seen)
            for name, detail in seen.signs.items():
                examples[name].offer(partial(Example, sample.where, detail, sample, seen.outcome))
        if write:
            write(
                [
                    _flagged(s, seen)
                    for s, seen in zip(batch, inspections, strict=True)
                    if seen.signs
                ]
            )
    summary = tally.summary()
    order = dict.fromkeys([*steps_in(groups), *groups])
    by = {label: groups[label].audit(summary.by[label], names) for label in order}
    audit = whole.audit(summary, names)
    return evolve(
        audit,
        signs={
            k: sign._replace(examples=tuple(examples[k].in_order()))
            for k, sign in audit.signs.items()
        },
        by=by,
        findings=tuple(findings(audit, by)),
        heading=summary.heading,
        warnings=(*summary.warnings, *(theirs.warnings(summary) if theirs else ())),
    )


def _add_what_the_row_says(sample: Sample, seen: Inspection, theirs: _Logged | None) -> None:
    if was_cut_off(sample) or is_cut_off(sample.completion):
        seen.signs["cut_off"] = "it reached the token limit"
    if theirs and (detail := theirs.against(sample, seen)):
        seen.signs["disagrees_with_logged"] = detail


def _flagged(sample: Sample, seen: Inspection) -> dict[str, Any]:
    signs = {name: seen.signs[name] for name in SIGNS if name in seen.signs}
    added = {"signs": list(signs), "details": list(signs.values()), "where": sample.where}
    return with_added(own_row(sample), **outcome_fields(seen.outcome), **added)
