"""What comparing two runs gives."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from attrs import field, frozen

from ..core._frozen import FrozenDict
from ..core._rendering import shortened
from ..rewards._answers import as_text
from ._display import BLANK, LINE_BREAK, Block, Line, Shown, Table, counted, line
from ._grader import Outcome
from ._groups import short_labels
from ._statistics import SIGNIFICANCE, Interval
from ._summary import Summary, accuracy_text, heading_lines
from .files._sample import Sample
from .files._values import as_json

Graded = tuple[tuple[Sample, Outcome], ...]
_FIGURES = "accuracy_a accuracy_b p_value won lost only_a only_b from_no_answer".split()


class Change(NamedTuple):
    """A question whose share of correct samples changed, with a few samples from each run."""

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
            return {"share": share, "where": sample.where, "answer": answer, "status": status}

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
        if not self.won and not self.lost:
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
            headers = "Question", "Reference", "A", "B"
            blocks += BLANK, Table(headers, list(map(_change_row, self.changes)))
            if hidden := self.won + self.lost - len(self.changes):
                blocks.append(line(f"{counted(hidden, 'more question')} changed.", "dim"))
        return blocks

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


def _change_row(change: Change) -> list[Line]:
    def side(share: float, graded: Graded) -> Line:
        sample, outcome = graded[0]
        said = "no answer" if outcome.answer is None else shortened(as_text(outcome.answer), 24)
        if 0 < share < 1:
            said += f" ({share:.0%} correct)"
        return (
            line(said, outcome.status) + LINE_BREAK + line(f"{sample.place} {sample.number}", "dim")
        )

    question = change.question or change.a[0][0].where
    return [
        line(shortened(question, 50)),
        line(shortened(as_text(change.reference), 24)),
        side(change.share_a, change.a),
        side(change.share_b, change.b),
    ]
