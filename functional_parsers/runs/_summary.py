"""What scoring a run gives."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from attrs import field, frozen

from ..core._frozen import FrozenDict
from ._display import BLANK, LINE_BREAK, Block, Line, Shown, Table, counted, line
from ._grader import STATUSES
from ._groups import short_labels
from ._statistics import Interval

_GRADED = STATUSES[:-1]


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
    `warnings` says why.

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

    def as_dict(self) -> dict[str, Any]:
        """What the command prints with `--json`."""
        whole = {"unreadable": self.unreadable, "reasons": [r._asdict() for r in self.reasons]}
        groups = {label: group._figures() for label, group in self.by.items()}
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
        mean = [line(f"Mean score {self.mean_score:.3f}")] if self._has_other_scores() else []
        return [line(f"Accuracy {accuracy_text(self)}", "bold") + line(of), *mean, counts[1:]]

    def _has_other_scores(self) -> bool:
        return self.mean_score != self.accuracy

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
