"""Outcomes to a summary, in memory that doesn't grow with their number."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any

from toolz import valmap

from ..core._rendering import shortened
from ..messages._text import reply_text
from ..rewards._matcher import as_text
from ..rewards._number import NumberMatch, value_of
from ..rewards.math._match import MathMatch
from ..rewards.math._tokens import tokens_of
from ..runs._mistake import Mistake
from ..runs.files._samples import Sample
from ._grader import STATUSES, Outcome
from ._questions import Questions, Sampling

_Z = 1.959964  # for 95%
_MAX_REASONS = 500
_SHOWN_REASONS = 8
_MAX_GROUPS = 10_000
_EXAMPLE_LENGTH = 200
_OTHER = "other reasons"


def interval(correct: int, graded: int, variance: float | None = None) -> list[float] | None:
    """Wilson's 95% interval. A `variance` above that of independent rows widens it.

    >>> [round(bound, 3) for bound in interval(8, 10)]
    [0.49, 0.943]
    """
    if not graded:
        return None
    share = correct / graded
    size = min(graded, share * (1 - share) / variance) if variance else graded
    middle = (share + _Z**2 / (2 * size)) / (1 + _Z**2 / size)
    half = _Z * math.sqrt(share * (1 - share) / size + _Z**2 / (4 * size**2)) / (1 + _Z**2 / size)
    return [max(min(middle - half, share), 0.0), min(max(middle + half, share), 1.0)]


def ending_of(completion: Any) -> str:
    """The end of a reply, where its answer should have been."""
    try:
        text = reply_text(completion) or ""
    except TypeError:
        text = ""
    return text if len(text) <= _EXAMPLE_LENGTH else "…" + text[-_EXAMPLE_LENGTH:]


def _sameness(matcher: Any) -> Callable[[str], Hashable]:
    """What two answers have in common when they are one vote."""
    if isinstance(matcher, NumberMatch):
        return lambda answer: answer if (value := value_of(answer)) is None else value
    return (lambda answer: tuple(tokens_of(answer))) if isinstance(matcher, MathMatch) else str


class Tally:
    def __init__(self, matcher: Any, by: str | None) -> None:
        self._by = by
        self._counts: defaultdict[str, Counter[tuple[str, bool]]] = defaultdict(Counter)
        self._reasons: Counter[tuple[str, str]] = Counter()
        self._examples: dict[tuple[str, str], tuple[str, str]] = {}
        self._questions = Questions(lru_cache(4096)(_sameness(matcher)))

    def add(self, samples: list[Sample], outcomes: list[Outcome]) -> None:
        pairs = list(zip(samples, outcomes, strict=True))
        if self._by:
            for sample, (status, _, _, graded) in pairs:
                self._counts["(none)" if sample.group in (None, "") else as_text(sample.group)][
                    status, graded
                ] += 1
            if len(self._counts) > _MAX_GROUPS:
                raise Mistake(
                    f"--by {self._by} has over {_MAX_GROUPS:,} values. Choose a coarser field."
                )
        else:
            self._counts[""].update([(status, graded) for status, _, _, graded in outcomes])
        for sample, (status, _, reason, _) in pairs:
            if reason is not None:
                self._add_reason(sample, status, reason)
        self._questions.add(
            [
                (
                    hash(f"{sample[3]}\0{sample[1]}\0{sample[4]}"),  # question, reference, group
                    status == "correct",
                    None if answer is None else str(answer)[:_EXAMPLE_LENGTH],
                )
                for sample, (status, answer, _, graded) in pairs
                if sample.question is not None and graded
            ]
        )

    def _add_reason(self, sample: Sample, status: str, reason: str) -> None:
        key = status, reason
        if key not in self._examples:
            key = status, shortened(reason, 300) if len(self._examples) < _MAX_REASONS else _OTHER
            self._examples.setdefault(key, (sample.where, ending_of(sample.completion)))
        self._reasons[key] += 1

    def summary(self, unreadable: int) -> dict[str, Any]:
        sampling = self._questions.summary()
        summary = _figures(sum(self._counts.values(), Counter()), sampling) | {
            "unreadable": unreadable
        }
        summary["reasons"] = [
            dict(
                zip(
                    ("status", "reason", "count", "where", "example"),
                    (*key, count, *self._examples[key]),
                    strict=True,
                )
            )
            for key, count in self._reasons.most_common(_SHOWN_REASONS)
        ]
        if sampling:
            summary["questions"] = sampling.questions
            summary["pass_at"] = {str(k): share for k, share in sampling.pass_at.items()}
            summary["majority_vote"] = sampling.majority_vote
        if self._by:
            summary["by"] = valmap(_figures, self._counts)
        return summary


def _figures(counts: Counter[tuple[str, bool]], sampling: Sampling | None = None) -> dict[str, Any]:
    correct = counts["correct", True]
    graded = sum(counts[status, True] for status in STATUSES)
    return {
        "rows": counts.total(),
        "graded": graded,
        **{status: counts[status, True] + counts[status, False] for status in STATUSES},
        "accuracy": correct / graded if graded else None,
        "interval": interval(correct, graded, sampling.variance if sampling else None),
    }
