"""Outcomes to a summary, in memory that doesn't grow with their number."""

import math
from collections import Counter, defaultdict
from typing import Any

from ..core._rendering import shortened
from ..messages._text import reply_text
from ._grader import STATUSES, Outcome, SampleGrader
from ._groups import check_groups, group_label
from ._questions import Questions, Sampling
from ._run import Run
from ._statistics import accuracy_interval
from ._summary import Reason, Summary
from ._votes import MAX_VOTED_LENGTH, Voting, ballot
from .files._sample import Sample

_MAX_REASONS = 500
_SHOWN_REASONS = 8
_EXAMPLE_LENGTH = 200
_OTHER = "other reasons"

Counts = Counter[tuple[str, bool]]  # rows by their status, and whether they have a reference


def ending_of(completion: Any) -> str:
    """The end of a reply, where its answer should have been."""
    try:
        text = reply_text(completion) or ""
    except TypeError:
        text = ""
    return text if len(text) <= _EXAMPLE_LENGTH else "…" + text[-_EXAMPLE_LENGTH:]


class Tally:
    def __init__(self, run: Run, grader: SampleGrader) -> None:
        self._run, self._grader = run, grader
        self._counts: defaultdict[str, Counts] = defaultdict(Counter)
        self._scores: defaultdict[str, float] = defaultdict(float)
        self._reasons: Counter[tuple[str, str]] = Counter()
        self._examples: dict[tuple[str, str], tuple[str, str]] = {}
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
            if outcome.reason is not None:
                self._add_reason(sample, outcome.status, outcome.reason)

        # A function or a judge may grade a reply without saying what it answered.
        if not self._grader.plain:
            self._answers_are_hidden |= any(
                one.answer is None and one.status in ("correct", "wrong") for one in outcomes
            )

    def _figures(self, sampling: Sampling) -> dict[str, Any]:
        return sampling.figures() | ({"majority_vote": None} if self._answers_are_hidden else {})

    def _add_to(self, label: str, samples: Any, outcomes: Any) -> None:
        self._counts[label].update([(outcome[0], outcome[3]) for outcome in outcomes])
        self._scores[label] += sum([score for _, _, _, known, score in outcomes if known])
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
                for sample, (status, answer, _, known, _) in zip(samples, outcomes, strict=True)
                if sample.question is not None and known
            ]
        )

    def _add_reason(self, sample: Sample, status: str, reason: str) -> None:
        key = status, reason
        if key not in self._examples:
            key = status, shortened(reason, 300) if len(self._examples) < _MAX_REASONS else _OTHER
            self._examples.setdefault(key, (sample.where, ending_of(sample.completion)))
        self._reasons[key] += 1

    def summary(self) -> Summary:
        samplings, pooled = self._questions.gathered()
        groups = {}
        for label, counts in self._counts.items() if self._run.by else ():
            own = samplings.get(label, Sampling())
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
                Reason(*key, count, *self._examples[key])
                for key, count in self._reasons.most_common(_SHOWN_REASONS)
            ),
            by=groups,
            by_field=self._run.by,
            misread=self._run.is_misread(),
            heading=(*self._run.layouts(), str(self._grader)),
            warnings=self._run.warnings(),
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
    return Summary(
        rows=counts.total(),
        graded=graded,
        accuracy=correct / graded if graded else None,
        interval=accuracy_interval(everything),
        mean_score=score / graded if graded else None,
        **more,
    )
