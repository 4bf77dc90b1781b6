"""An audit's figures, and what stands out in them, in sentences."""

import math
from collections.abc import Iterator, Mapping
from statistics import median
from typing import Any, NamedTuple, Protocol

from ._display import counted
from ._grader import Outcome
from ._groups import steps_in
from ._onsets import Step, rises, share_in
from ._signs import SIGNS
from ._summary import Summary
from .files._sample import Sample

# Every real run has a few odd replies. A disagreement between two graders always matters.
NOTABLE_SHARE = 0.01
NOTABLE_GROWTH = 1.5
_STANDARD_ERRORS = 3.3
_SAMPLES = 8  # of a question, where the file names none
_PARTS = 4  # The length in the first quarter of the steps is set against that in the last.
_LATEST = 20  # The latest share is that of the last twentieth.


class Example(NamedTuple):
    where: str
    detail: str
    sample: Sample
    outcome: Outcome


class Sign(NamedTuple):
    """How many rows show a sign, their share of all rows, and how many of them were correct."""

    count: int  # type: ignore[assignment]
    share: float
    paid: int
    examples: tuple[Example, ...] = ()

    def as_dict(self) -> dict[str, Any]:
        examples = [
            {"where": where, "detail": detail, "answer": outcome.answer, "status": outcome.status}
            for where, detail, _, outcome in self.examples
        ]
        return {"count": self.count, "share": self.share, "paid": self.paid, "examples": examples}


class Length(NamedTuple):
    """In characters, reasoning included."""

    mean: float
    median: int
    p95: int
    longest: int


class Audited(Protocol):
    """The figures of a run, or of one of its groups."""

    @property
    def summary(self) -> Summary: ...
    @property
    def signs(self) -> Mapping[str, Sign]: ...
    @property
    def length(self) -> Length: ...


def findings(
    whole: Audited, groups: Mapping[str, Audited], squares: Mapping[tuple[str, str], int]
) -> Iterator[str]:
    """`squares` has `Step.squares` by the group and the sign."""
    summary, by = whole.summary, whole.summary.by_field
    if summary.failed and summary.failed >= NOTABLE_SHARE * summary.rows:
        yield f"Grading failed on {counted(summary.failed, 'row')}. Score the run to see why."
    if 2 * summary.no_answer > summary.rows:
        yield f"Most rows have no answer ({summary.no_answer:,}). Is this the right extractor?"
    steps = steps_in(groups)
    for name, sign in whole.signs.items():
        series = [_step(groups[step], name, squares[step, name]) for step in steps]
        trend = "".join(_trend(series, steps, by))
        if trend or sign.share >= NOTABLE_SHARE or (sign.count and name == "disagrees_with_logged"):
            paid = f", {sign.paid:,} graded correct" if sign.paid else ""
            what = f"{SIGNS[name].capitalize()}: {counted(sign.count, 'row')} ({sign.share:.1%})"
            yield f"{what}{paid}.{trend}"
    if len(steps) > 1:
        size = max(len(steps) // _PARTS, 1)
        ends = steps[:size], steps[-size:]
        early, late = (round(median(groups[step].length.median for step in end)) for end in ends)
        error = math.hypot(*(_error_of_length([groups[step] for step in end]) for end in ends))
        change = abs(math.log((late or 1) / (early or 1)))
        if change > max(math.log(NOTABLE_GROWTH), _STANDARD_ERRORS * error):
            yield (
                f"The median length {'grows' if late > early else 'shrinks'} from {early:,} "
                f"characters {_at(by, ends[0])} to {late:,} {_at(by, ends[1])}."
            )


def _error_of_length(steps: list[Audited]) -> float:
    """The standard error of the median's logarithm, were lengths log-normal by question."""
    tails = [math.log((one.length.p95 or 1) / (one.length.median or 1)) for one in steps]
    questions = sum(one.summary.questions or one.summary.rows / _SAMPLES for one in steps)
    return 1.25 * max(tails) / 1.645 / math.sqrt(questions)


def _step(audit: Audited, sign: str, squares: int) -> Step:
    summary = audit.summary
    return Step(audit.signs[sign].count, summary.rows, summary.questions or summary.rows, squares)


def _at(by: str | None, labels: list[str]) -> str:
    return f"at {by} {labels[0]} to {labels[-1]}" if labels[1:] else f"at {by} {labels[0]}"


def _trend(steps: list[Step], labels: list[str], by: str | None) -> Iterator[str]:
    found = rises(steps)
    usual = share_in([one for at, one in enumerate(steps) if not any(at in r for r in found)])
    for rise in found:
        if rise.stop == len(steps):
            latest = max(rise.start, len(steps) - (len(steps) // _LATEST or 1))
            yield (
                f" It rises from about {by} {labels[rise.start]}: it was {usual:.1%} before, and "
                f"is {share_in(steps[latest:]):.1%} {_at(by, labels[latest:])}."
            )
        else:
            inside = slice(rise.start, rise.stop)
            yield (
                f" It is {share_in(steps[inside]):.1%} {_at(by, labels[inside])}, against "
                f"{usual:.1%} elsewhere."
            )
