"""The difference between two runs."""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Generator, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing
from itertools import chain, islice
from random import Random
from typing import Any, NamedTuple

from attrs import evolve, field, frozen
from toolz import interleave, partition_all

from ..core._frozen import FrozenDict
from ..core._rendering import shortened
from ..matchers._answers import as_text
from ._blocks import BLANK, LINE_BREAK, Block, Line, Table, line
from ._display import Shown, counted
from ._grader import Outcome, SampleGrader
from ._groups import group_label, short_labels
from ._pairing import Keys, Marks, Sheet, Side, by_question, paired_sides
from ._run import Input, Run, Settings, repeatable
from ._statistics import SIGNIFICANCE, Interval, paired
from ._summary import Summary, accuracy_text, heading_lines
from .files._output import as_json
from .files._sample import Sample, prompt_of

Graded = tuple[tuple[Sample, Outcome], ...]
Place = tuple[str | None, int]  # a group, if it has the question in both runs, and the question
_FIGURES = "accuracy_a accuracy_b p_value won lost only_a only_b from_no_answer".split()

_SAMPLES_OF_EACH_KIND = 2  # A changed question shows this many correct samples, and others.
_ROWS_AT_A_TIME = 256


class Change(NamedTuple):
    """A question whose share of correct samples changed, with a few samples from each run.

    `group` is `None` unless one group has the question in both runs. Each sample has its own.
    """

    question: str | None
    reference: Any
    group: Any
    share_a: float
    share_b: float
    a: Graded
    b: Graded

    def as_dict(self) -> dict[str, Any]:
        def side(share: float, graded: Graded) -> dict[str, Any]:
            sample, outcome = graded[0]
            answer, status = outcome.answer, outcome.status
            shown = {"share": share, "where": sample.where, "answer": answer, "status": status}
            return shown if sample.group is None else shown | {"group": group_label(sample.group)}

        return {
            "question": self.question,
            "reference": as_json(self.reference),
            "a": side(self.share_a, self.a),
            "b": side(self.share_b, self.b),
        }


@frozen(repr=False, kw_only=True)
class Diff(Shown):
    """Two runs on the `questions` that they share. `diff` builds one.

    `difference` is B's accuracy minus A's, with its paired 95% `interval` and `p_value`, and
    `from_no_answer` is the part of it that came from replies with no answer. `a` and `b` are the
    summaries of the whole runs, and `by` holds a `Diff` for each group.

    >>> from functional_parsers import runs
    >>> before = [{"id": 1, "completion": "Hmm.", "answer": "4"}]
    >>> after = [{"id": 1, "completion": "4", "answer": "4"}]
    >>> change = runs.diff(before, after)
    >>> change.won, change.difference, change.p_value
    (1, 1.0, 1.0)
    """

    questions: int
    difference: float
    interval: Interval
    p_value: float
    accuracy_a: float
    accuracy_b: float
    won: int
    lost: int
    only_a: int
    only_b: int
    from_no_answer: float
    a: Summary
    b: Summary
    by: Mapping[str, "Diff"] = field(default=FrozenDict(), converter=FrozenDict)
    changes: tuple[Change, ...] = field(default=(), eq=False)
    heading: tuple[str, ...] = field(default=(), eq=False)
    warnings: tuple[str, ...] = field(default=(), eq=False)

    @property
    def verdict(self) -> str:
        """Which run is better, in a sentence."""
        if self.p_value < SIGNIFICANCE:
            return f"B is {'better' if self.difference > 0 else 'worse'} than A."
        if not self._changed():
            return "No question changed."
        return "The difference could be chance."

    def as_dict(self) -> dict[str, Any]:
        """What the command prints with `--json`."""
        groups = {label: group._figures() for label, group in self.by.items()}
        return (
            self._figures()
            | {"a": self.a.as_dict(), "b": self.b.as_dict()}
            | ({"by": groups} if self.a.by_field else {})
            | {"changes": [change.as_dict() for change in self.changes]}
        )

    def _figures(self) -> dict[str, Any]:
        first = {"questions": self.questions, "difference": self.difference}
        return first | {"interval": [*self.interval]} | {k: getattr(self, k) for k in _FIGURES}

    def _blocks(self) -> list[Block]:
        same = self.questions - self.won - self.lost
        blocks: list[Block] = [
            *heading_lines(self.heading),
            line(self.verdict, "bold"),
            line(f"Difference {self._difference()}, p {_p_text(self.p_value)}", "bold"),
            line(f"{counted(self.questions, 'question')}: {self.accuracy_a:.1%} in A, ")
            + line(f"{self.accuracy_b:.1%} in B; ")
            + line(f"{self.won:,} won", "correct")
            + line(", ")
            + line(f"{self.lost:,} lost", "wrong")
            + line(f", {same:,} unchanged"),
        ]
        if self.a.no_answer or self.b.no_answer:
            rest = _points(self.difference - self.from_no_answer)
            blocks.append(
                line(f"Of the difference, {_points(self.from_no_answer)} points are to or from no ")
                + line(f"answer, and {rest} are between right and wrong answers.")
            )
        if self.only_a or self.only_b:
            blocks.append(line(f"Left out: {self.only_a:,} only in A, {self.only_b:,} only in B."))
        blocks += BLANK, self._runs()
        if self.by:
            blocks += BLANK, self._groups()
        if self.changes:
            rows = [_change_row(change, self.a.by_field) for change in self.changes]
            blocks += BLANK, Table(("Question", "Reference", "A", "B"), rows)
            if (hidden := self._changed() - len(self.changes)) > 0:
                blocks.append(line(f"{counted(hidden, 'more question')} changed.", "dim"))
        return blocks

    def _changed(self) -> int:
        """How many questions changed, each counted once for every group that it changed in."""
        return max(
            sum(part.won + part.lost for part in parts) for parts in ([self], self.by.values())
        )

    def _difference(self) -> str:
        low, high = map(_points, self.interval)
        return f"{_points(self.difference)} points (95% interval {low} to {high})"

    def _runs(self) -> Table:
        rows = [
            [
                name,
                accuracy_text(run),
                *(f"{n:,}" for n in (run.rows, run.no_answer, run.failed)),
                f"{run.mean_score:.3f}",
            ]
            for name, run in (("A", self.a), ("B", self.b))
        ]
        headers = "Run", "Accuracy", "Rows", "No answer", "Failed", "Mean score"
        return Table(headers, [list(map(line, row)) for row in rows], range(2, 6))

    def _groups(self) -> Table:
        headers = str(self.a.by_field), "Difference", "p", "A", "B", "Questions", "Won", "Lost"
        rows = [
            [label, group._difference(), _p_text(group.p_value).removeprefix("= ")]
            + [f"{share:.1%}" for share in (group.accuracy_a, group.accuracy_b)]
            + [f"{count:,}" for count in (group.questions, group.won, group.lost)]
            for label, group in zip(short_labels(self.by), self.by.values(), strict=True)
        ]
        return Table(headers, [list(map(line, row)) for row in rows], range(2, 8))


def _points(share: float) -> str:
    return f"{round(share * 100, 1) + 0:+.1f}"  # Adding 0 takes the sign off -0.0.


def _p_text(p_value: float) -> str:
    return "< 0.001" if p_value < 0.001 else f"= {p_value:.3f}"


def _change_row(change: Change, by: str | None) -> list[Line]:
    def side(share: float, graded: Graded) -> Line:
        sample, outcome = graded[0]
        said = "no answer" if outcome.answer is None else shortened(as_text(outcome.answer), 24)
        if 0 < share < 1:
            said += f" ({share:.0%} correct)"
        where = f"{sample.place} {sample.number}"
        if by:
            where += shortened(f", {by} {group_label(sample.group)}", 30)
        return line(said, outcome.status) + LINE_BREAK + line(where, "dim")

    return [
        line(shortened(change.question or change.a[0][0].where, 50)),
        line(shortened(as_text(change.reference), 24)),
        side(change.share_a, change.a),
        side(change.share_b, change.b),
    ]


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
        label: _difference(a.groups[label], b.groups[label], summary, b.summary.by[label])
        for label, summary in a.summary.by.items()
        if not a.groups.get(label, {}).keys().isdisjoint(b.groups.get(label, ()))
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
        *(f"A: {text}" for text in a.summary.heading if text not in grader.heading()),
        *(f"B: {text}" for text in b.summary.heading if text not in grader.heading()),
        *grader.heading()[:-1],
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


def _changed(a: Side, b: Side) -> Iterator[tuple[Place, Marks, Marks]]:
    """Each question that changed: in each group that has it in both runs, or else overall."""
    grouped: set[int] = set()
    sheets = [(label, sheet, b.groups.get(label, {})) for label, sheet in a.groups.items()]
    for label, before, after in [*sheets, (None, a.sheet, b.sheet)]:
        for key in filter(after.__contains__, before):
            if (label is not None or key not in grouped) and _change(before[key], after[key]):
                grouped.add(key)
                yield (label, key), before[key], after[key]


class _Drawn(NamedTuple):
    """A change, which compares by its size and then by its lot."""

    size: float
    lot: float
    order: int
    place: Place
    before: Marks
    after: Marks


def _largest_changes(runs: list[Run], a: Side, b: Side, limit: int) -> tuple[Change, ...]:
    """As many wins as losses, from every group alike. Among equal changes, lots are drawn."""
    lots = Random(0)
    heaps: defaultdict[tuple[str | None, bool], list[_Drawn]] = defaultdict(list)
    for order, (place, before, after) in enumerate(_changed(a, b)):
        heap = heaps[place[0], (change := _change(before, after)) > 0]
        push = heapq.heappush if len(heap) < limit else heapq.heappushpop
        push(heap, _Drawn(abs(change), lots.random(), order, place, before, after))
    ranked = sorted((sorted(heap, reverse=True) for heap in heaps.values()), reverse=True)
    drawn = sorted(islice(interleave(ranked), limit), key=lambda one: (-one.size, one.order))
    olds = _some_samples(runs[0], a, {one.place: one.before for one in drawn})
    news = _some_samples(runs[1], b, {one.place: one.after for one in drawn})
    changes = []
    for *_, place, before, after in drawn:
        if olds[place] and news[place]:
            first, is_won = olds[place][0][0], after.share > before.share
            shown = _telling_first(olds[place], not is_won), _telling_first(news[place], is_won)
            known = _wording(first), first.reference, None if place[0] is None else first.group
            changes.append(Change(*known, before.share, after.share, *shown))
    return tuple(changes)


def _telling_first(graded: list[tuple[Sample, Outcome]], is_better: bool) -> Graded:
    return tuple(sorted(graded, key=lambda pair: (pair[1].status == "correct") != is_better))


def _wording(sample: Sample) -> str | None:
    name = by_question(sample)
    return prompt_of(sample) or (None if name is None else as_text(name))


def _some_samples(
    run: Run, side: Side, marks: dict[Place, Marks]
) -> dict[Place, list[tuple[Sample, Outcome]]]:
    """A few correct samples of each question and a few others, reading no further than needed."""
    found: dict[Place, list[tuple[Sample, Outcome]]] = {place: [] for place in marks}
    wanted: Counter[tuple[Place, bool]] = Counter()
    for place, (samples, correct, _) in marks.items():
        wanted[place, True] = min(correct, _SAMPLES_OF_EACH_KIND)
        wanted[place, False] = min(samples - correct, _SAMPLES_OF_EACH_KIND)
    left = wanted.total()
    with closing(_placed(run, side, marks)) as placed:
        for place, sample in placed if left else ():
            if wanted[place, True] or wanted[place, False]:
                (outcome,) = run.grader(run.grader.cases([sample]))
                if wanted[kind := (place, outcome.status == "correct")]:
                    wanted[kind] -= 1
                    found[place].append((sample, outcome))
                    if not (left := left - 1):
                        break
    return found


def _placed(
    run: Run, side: Side, among: Container[Place]
) -> Generator[tuple[Place, Sample], None, None]:
    keys = Keys(side.naming)
    for sample in chain.from_iterable(run.samples()):
        key = keys.of(sample)
        for place in ((group_label(sample.group), key), (None, key)):
            if place in among:
                yield place, sample


def _changed_rows(run: Run, a: Side, b: Side) -> Iterator[dict[str, Any]]:
    unwritten = {place: marks for place, *marks in _changed(a, b)}
    for place, sample in _placed(run, a, unwritten):
        before, after = unwritten.pop(place)
        yield {
            "question": as_json(by_question(sample)),
            "reference": as_json(sample.reference),
            "where": sample.where,
            **({"group": place[0]} if run.by else {}),
            "change": _change(before, after),
            **{f"{name}_a": count for name, count in before._asdict().items()},
            **{f"{name}_b": count for name, count in after._asdict().items()},
        }
