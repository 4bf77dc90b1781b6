"""Two runs to their difference."""

import heapq
import math
from collections import Counter
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import ExitStack, closing
from typing import Any

from attrs import evolve
from toolz import partition_all

from ..rewards._answers import as_text
from ._diff import Change, Diff, Graded
from ._grader import Outcome, SampleGrader
from ._inputs import Input, repeatable
from ._pairing import Keys, Marks, Sheet, Side, by_question, paired_sides
from ._run import Run, Settings
from ._statistics import paired
from ._summary import Summary
from .files._sample import Sample, prompt_of
from .files._values import as_json

_SAMPLES_OF_EACH_KIND = 2  # A changed question shows this many correct samples, and others.
_ROWS_AT_A_TIME = 256


def diffed(
    inputs: Sequence[Sequence[Input]],
    grader: SampleGrader,
    settings: Settings,
    limit: int,
    write: Callable[[list[dict[str, Any]]], None] | None = None,
) -> Diff:
    """A against B, with the `limit` largest changes. `write` gets every changed question.

    Only counts are kept while the runs are graded. The texts come from a second reading.
    """
    with ExitStack() as stack:
        both = [[repeatable(one, stack) for one in side] for side in inputs]

        def runs() -> list[Run]:
            return [Run(side, grader, settings) for side in both]

        a, b, pairing = paired_sides(runs, bool(settings.fields.question))
        changes = _largest_changes(runs(), a, b, limit)
        if write:
            for rows in partition_all(_ROWS_AT_A_TIME, _changed_rows(runs()[0], a, b)):
                write(list(rows))
    groups = {
        label: _difference(sheet, b.groups[label], a.summary.by[label], b.summary.by[label])
        for label, sheet in a.groups.items()
        if not sheet.keys().isdisjoint(b.groups.get(label, ()))
    }
    whole = _difference(a.sheet, b.sheet, a.summary, b.summary)
    warnings = [*a.summary.warnings, *b.summary.warnings]
    if settings.fields.by and not groups:
        warnings.append(f"No question has the same {settings.fields.by} in both runs.")
    if min(whole.only_a, whole.only_b) > whole.questions:
        warnings.append(
            "Most questions are in only one run, or have another reference in the other."
        )
    heading = (
        *(f"A: {text}" for text in a.summary.heading[:-1]),
        *(f"B: {text}" for text in b.summary.heading[:-1]),
        f"{grader}; paired by {pairing}",
    )
    return evolve(whole, by=groups, changes=changes, heading=heading, warnings=tuple(warnings))


def _difference(a: Sheet, b: Sheet, summary_a: Summary, summary_b: Summary) -> Diff:
    pairs = Counter((marks, b[key]) for key, marks in a.items() if key in b)
    questions = pairs.total()
    changes: Counter[float] = Counter()
    for (before, after), count in pairs.items():
        changes[_change(before, after)] += count

    def mean(value: Callable[[Marks, Marks], float]) -> float:
        return math.fsum(value(*pair) * count for pair, count in pairs.items()) / questions

    return Diff(
        questions=questions,
        **paired(changes)._asdict(),
        accuracy_a=mean(lambda before, _: before.share),
        accuracy_b=mean(lambda _, after: after.share),
        won=sum(count for change, count in changes.items() if change > 0),
        lost=sum(count for change, count in changes.items() if change < 0),
        only_a=len(a) - questions,
        only_b=len(b) - questions,
        from_no_answer=mean(_change_from_no_answer),
        a=summary_a,
        b=summary_b,
    )


def _change(a: Marks, b: Marks) -> float:
    return (b.correct * a.samples - a.correct * b.samples) / (a.samples * b.samples)


def _change_from_no_answer(a: Marks, b: Marks) -> float:
    """Of one sample from each run: the chance of no answer then a correct one, less the reverse."""
    return (a.no_answer * b.correct - a.correct * b.no_answer) / (a.samples * b.samples)


def _largest_changes(runs: list[Run], a: Side, b: Side, limit: int) -> tuple[Change, ...]:
    def size(key: int) -> float:
        return abs(_change(a.sheet[key], b.sheet[key])) if key in b.sheet else 0

    keys = heapq.nlargest(limit, filter(size, a.sheet), key=size)
    olds, news = (_some_samples(run, side, keys) for run, side in zip(runs, (a, b), strict=True))
    changes = []
    for key in filter(lambda key: olds[key] and news[key], keys):
        before, after, first = a.sheet[key].share, b.sheet[key].share, olds[key][0][0]
        shown = _telling_first(olds[key], before > after), _telling_first(news[key], after > before)
        changes.append(Change(_wording(first), first.reference, first.group, before, after, *shown))
    return tuple(changes)


def _telling_first(graded: list[tuple[Sample, Outcome]], is_better: bool) -> Graded:
    return tuple(sorted(graded, key=lambda pair: (pair[1].status == "correct") != is_better))


def _wording(sample: Sample) -> str | None:
    name = by_question(sample)
    return prompt_of(sample) or (None if name is None else as_text(name))


def _some_samples(run: Run, side: Side, keys: list[int]) -> dict[int, list[tuple[Sample, Outcome]]]:
    """A few correct samples of each question and a few others, reading no further than needed."""
    found: dict[int, list[tuple[Sample, Outcome]]] = {key: [] for key in keys}
    wanted: Counter[tuple[int, bool]] = Counter()
    for key in keys:
        samples, correct, _ = side.sheet[key]
        wanted[key, True] = min(correct, _SAMPLES_OF_EACH_KIND)
        wanted[key, False] = min(samples - correct, _SAMPLES_OF_EACH_KIND)
    left = wanted.total()
    with closing(_keyed(run, side)) as keyed:
        for key, sample in keyed if left else ():
            if key in found and (wanted[key, True] or wanted[key, False]):
                (outcome,) = run.grader(run.grader.cases([sample]))
                if wanted[kind := (key, outcome.status == "correct")]:
                    wanted[kind] -= 1
                    found[key].append((sample, outcome))
                    if not (left := left - 1):
                        break
    return found


def _keyed(run: Run, side: Side) -> Generator[tuple[int, Sample], None, None]:
    keys = Keys(side.naming)
    return ((keys.of(sample), sample) for batch in run.samples() for sample in batch)


def _changed_rows(run: Run, a: Side, b: Side) -> Iterator[dict[str, Any]]:
    written = set()
    for key, sample in _keyed(run, a):
        before, after = a.sheet.get(key), b.sheet.get(key)
        if before and after and _change(before, after) and key not in written:
            written.add(key)
            yield {
                "question": as_json(by_question(sample)),
                "reference": as_json(sample.reference),
                "where": sample.where,
                "change": _change(before, after),
                **{f"{name}_a": count for name, count in before._asdict().items()},
                **{f"{name}_b": count for name, count in after._asdict().items()},
            }
