"""A run's summary, and its tally in memory that doesn't grow with the run."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from attrs import field, frozen

from ..core._frozen import FrozenDict
from ..turns._text import reply_text
from ._blocks import BLANK, LINE_BREAK, Block, Line, Table, line
from ._display import Shown, counted
from ._grader import STATUSES, Outcome, SampleGrader
from ._groups import check_groups, group_label, in_order, short_labels
from ._reasons import Kind, Reasons
from ._run import Run, outcome_fields
from ._statistics import Interval, accuracy_interval
from ._votes import MAX_VOTED_LENGTH, Questions, Sampling, Voting, ballot
from .files._rows import with_added
from .files._sample import Sample, own_row

_GRADED = STATUSES[:-1]

SHOWN_REASONS = 8
_EXAMPLE_LENGTH = 200

Counts = Counter[tuple[str, bool]]  # rows by their status, and whether they have a reference

Watcher = Callable[[list[Sample], list[Outcome]], None]


class Reason(NamedTuple):
    """Why some rows have no answer or no grade, with the place and the end of the first."""

    status: str
    reason: str
    count: int  # type: ignore[assignment]
    where: str
    example: str


@frozen(repr=False, kw_only=True)
class Summary(Shown):
    """A run's counts, and its `accuracy` with a 95% `interval`. `score` builds one.

    `accuracy` and `mean_score` are over the `graded` rows, those with a reference. `questions`,
    `pass_at` and `majority_vote` are there when a question has several samples. `by` holds a
    `Summary` for each group. `misread` says that the rows were probably not read as you meant, and
    `warnings` says why. `parts` has the mean score of each part of a reward that has parts.

    >>> from functional_parsers import boxed, runs
    >>> summary = runs.score([{"completion": r"\\boxed{4}", "answer": 4}], boxed)
    >>> summary.correct, summary.accuracy, summary.as_dict()["no_answer"]
    (1, 1.0, 0)
    """

    rows: int
    graded: int
    correct: int
    wrong: int
    no_answer: int
    failed: int
    ungraded: int
    accuracy: float | None
    interval: Interval | None
    mean_score: float | None
    unreadable: int = 0
    reasons: tuple[Reason, ...] = ()
    questions: int | None = None
    pass_at: Mapping[int, float] = field(default=FrozenDict(), converter=FrozenDict)
    majority_vote: float | None = None
    by: Mapping[str, "Summary"] = field(default=FrozenDict(), converter=FrozenDict)
    by_field: str | None = None
    misread: bool = False
    heading: tuple[str, ...] = field(default=(), eq=False)
    warnings: tuple[str, ...] = field(default=(), eq=False)
    parts: Mapping[str, float] = field(default=FrozenDict(), converter=FrozenDict)

    def as_dict(self) -> dict[str, Any]:
        """What the command prints with `--json`."""
        whole: dict[str, Any] = {
            "unreadable": self.unreadable,
            "reasons": [r._asdict() for r in self.reasons],
        }
        groups = {label: group._figures() for label, group in self.by.items()}
        whole |= {"parts": dict(self.parts)} if self.parts else {}
        return self._figures() | whole | ({"by": groups} if self.by_field else {})

    def _figures(self) -> dict[str, Any]:
        figures = {name: getattr(self, name) for name in ("rows", "graded", *STATUSES, "accuracy")}
        figures |= {"interval": self.interval and [*self.interval], "mean_score": self.mean_score}
        if self.questions:
            figures["questions"] = self.questions
            figures["pass_at"] = {str(k): share for k, share in self.pass_at.items()}
            figures["majority_vote"] = self.majority_vote
        return figures

    def _blocks(self) -> list[Block]:
        blocks: list[Block] = [*heading_lines(self.heading), *self._totals()]
        if self.questions:
            shares = [f"pass@{k} {share:.1%}" for k, share in self.pass_at.items()]
            if self.majority_vote is not None:
                shares.append(f"majority vote {self.majority_vote:.1%}")
            blocks.append(line(f"{counted(self.questions, 'question')}: {', '.join(shares)}"))
        if self.by:
            blocks += [BLANK, self._groups()]
        if self.reasons:
            headers = "Rows", "Why there is no answer or no grade", "For example"
            blocks += [BLANK, Table(headers, list(map(_reason_row, self.reasons)), [0])]
        return blocks

    def _totals(self) -> list[Line]:
        of = f"  {self.correct:,} of {self.graded:,}" if self.graded else ""
        counts: Line = ()
        for status in (*STATUSES, "unreadable"):
            if (count := getattr(self, status)) or status in _GRADED:
                counts += line(", ") + line(f"{count:,} {status.replace('_', ' ')}", status)
        mean = [line(self._mean_text())] if self._has_other_scores() else []
        return [line(f"Accuracy {accuracy_text(self)}", "bold") + line(of), *mean, counts[1:]]

    def _has_other_scores(self) -> bool:
        return self.mean_score != self.accuracy or bool(self.parts)

    def _mean_text(self) -> str:
        parts = ", ".join(f"{name} {mean:.3f}" for name, mean in self.parts.items())
        mean = f"Mean score {self.mean_score:.3f}"
        return f"{mean} ({parts})" if parts else mean

    def _groups(self) -> Table:
        headers = [
            str(self.by_field),
            "Accuracy",
            "Rows",
            "Correct",
            "Wrong",
            "No answer",
            "Failed",
        ]
        rows = [
            [label, accuracy_text(group), *(f"{getattr(group, k):,}" for k in ("rows", *_GRADED))]
            for label, group in zip(short_labels(self.by), self.by.values(), strict=True)
        ]
        if self._has_other_scores():
            headers.append("Mean score")
            for row, group in zip(rows, self.by.values(), strict=True):
                row.append("" if group.mean_score is None else f"{group.mean_score:.3f}")
        return Table(headers, [list(map(line, row)) for row in rows], range(2, 8))


def _reason_row(reason: Reason) -> list[Line]:
    example = line(reason.where, "dim") + LINE_BREAK + line(reason.example[-110:])
    return [line(f"{reason.count:,}"), line(reason.reason, reason.status), example]


def heading_lines(heading: tuple[str, ...]) -> list[Line]:
    return [*(line(text, "dim") for text in heading), BLANK] if heading else []


def accuracy_text(summary: Summary) -> str:
    if summary.interval is None:
        return "none: no row has a reference"
    low, high = summary.interval
    return f"{summary.accuracy:.1%} (95% interval {low:.1%} to {high:.1%})"


def ending_of(completion: Any) -> str:
    """The end of a reply, where its answer should have been."""
    try:
        text = reply_text(completion) or ""
    except TypeError:
        text = ""
    return text if len(text) <= _EXAMPLE_LENGTH else "…" + text[-_EXAMPLE_LENGTH:]


class Tally:
    def __init__(self, run: Run, grader: SampleGrader) -> None:
        self._kinds = Reasons()
        self._run, self._grader = run, grader
        self._counts: defaultdict[str, Counts] = defaultdict(Counter)
        self._scores: defaultdict[str, float] = defaultdict(float)
        self._parts: defaultdict[str, float] = defaultdict(float)
        self._reasons: Counter[tuple[str, Kind]] = Counter()
        self._examples: dict[tuple[str, Kind], tuple[str, str]] = {}
        self._questions = Questions(Voting(grader.matcher))
        self._answers_are_hidden = False

    def add(self, samples: list[Sample], outcomes: list[Outcome]) -> None:
        if not self._run.by:
            self._add_to("", samples, outcomes)
        else:
            groups: defaultdict[str, list[tuple[Sample, Outcome]]] = defaultdict(list)
            for pair in zip(samples, outcomes, strict=True):
                groups[group_label(pair[0].group)].append(pair)
            for label, pairs in groups.items():
                self._add_to(label, *zip(*pairs, strict=True))
            check_groups(len(self._counts), self._run.by)
        for sample, outcome in zip(samples, outcomes, strict=True):
            if outcome.reason is not None and outcome.status not in ("correct", "wrong"):
                self._add_reason(sample, outcome.status, outcome.reason)
            for name, score in outcome.parts if outcome.has_reference else ():
                self._parts[name] += score

        # A function or a judge may grade a reply without saying what it answered.
        if not self._grader.plain:
            self._answers_are_hidden |= any(
                one.answer is None and one.status in ("correct", "wrong") for one in outcomes
            )

    def _figures(self, sampling: Sampling) -> dict[str, Any]:
        return sampling.figures() | ({"majority_vote": None} if self._answers_are_hidden else {})

    def _add_to(self, label: str, samples: Any, outcomes: Any) -> None:
        self._counts[label].update([(outcome[0], outcome[3]) for outcome in outcomes])
        self._scores[label] += sum([one.score for one in outcomes if one.has_reference])
        self._questions.add(
            [
                (
                    hash(f"{sample.question}\0{sample.reference}"),
                    label,
                    status == "correct",
                    answer
                    if type(answer) is str and len(answer) <= MAX_VOTED_LENGTH
                    else ballot(answer),
                )
                for sample, (status, answer, _, known, *_) in zip(samples, outcomes, strict=True)
                if sample.question is not None and known
            ]
        )

    def _add_reason(self, sample: Sample, status: str, reason: str) -> None:
        if (key := (status, self._kinds.kind(reason))) not in self._examples:
            self._examples[key] = sample.where, ending_of(sample.completion)
        self._reasons[key] += 1

    def summary(self) -> Summary:
        samplings, pooled = self._questions.gathered()
        groups = {}
        for label in in_order(self._counts) if self._run.by else ():
            counts, own = self._counts[label], samplings.get(label, Sampling())
            groups[label] = _summary(counts, self._scores[label], own.shapes, **self._figures(own))
        whole = Sampling(
            sum((sampling.shapes for sampling in samplings.values()), Counter()),
            math.fsum(sampling.majorities for sampling in samplings.values()),
        )
        return _summary(
            sum(self._counts.values(), Counter()),
            math.fsum(self._scores.values()),
            pooled,
            **self._figures(whole),
            unreadable=self._run.unreadable,
            reasons=tuple(
                Reason(status, self._kinds.wording(kind), count, *self._examples[status, kind])
                for (status, kind), count in self._reasons.most_common(SHOWN_REASONS)
            ),
            by=groups,
            by_field=self._run.by,
            misread=bool(self._run.silent()),
            heading=(*self._run.layouts(), *self._grader.heading()),
            warnings=self._run.warnings(),
            parts=self._parts,
        )


def _summary(
    counts: Counts, score: float, shapes: Counter[tuple[int, int]], **more: Any
) -> Summary:
    correct = counts["correct", True]
    graded = sum(counts[status, True] for status in STATUSES)
    # A row that names no question is a question of its own.
    lone = graded - sum(samples * count for (samples, _), count in shapes.items())
    lone_correct = correct - sum(hits * count for (_, hits), count in shapes.items())
    everything = shapes + Counter({(1, 1): lone_correct, (1, 0): lone - lone_correct})
    more |= {status: counts[status, True] + counts[status, False] for status in STATUSES}
    more["parts"] = {name: total / graded for name, total in more.get("parts", {}).items()}
    return Summary(
        rows=counts.total(),
        graded=graded,
        accuracy=correct / graded if graded else None,
        interval=accuracy_interval(everything),
        mean_score=score / graded if graded else None,
        **more,
    )


def scored(run: Run, watchers: Iterable[Watcher] = ()) -> Summary:
    """The summary. Each watcher sees every batch, with its outcomes."""
    tally = Tally(run, run.grader)
    for batch, (outcomes,) in run.through(run.grader):
        for watch in (tally.add, *watchers):
            watch(batch, outcomes)
    return tally.summary()


def graded_rows(samples: list[Sample], outcomes: list[Outcome]) -> list[dict[str, Any]]:
    """Each sample's own row, with its outcome added."""
    return [
        with_added(own_row(sample), **outcome_fields(outcome))
        for sample, outcome in zip(samples, outcomes, strict=True)
    ]
