"""The steps at which a sign is commoner than in the rest of a run: an onset, or a burst.

It is a scan of windows with a likelihood ratio, against a threshold that allows for how many were
tried. Two series are scanned. One counts rows, discounted by how alike a question's samples are.
The other only asks which steps are above the median, so nothing within a step need be.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from statistics import median
from typing import NamedTuple

_FALSE_ALARMS = 0.005  # of a series
_MOST_RISES = 3
_SAMPLES = 16  # that trainers draw of a question, as a rule at most
_PRIOR = 0.25  # as if one question had been seen whose samples all did alike
_AS_GOOD = 4.0  # A log-likelihood within this of the best can't be told from it.
_LEAST_RATIO, _LEAST_GAP = 2.0, 0.1  # What rises by neither is not worth a word.


class Step(NamedTuple):
    hits: int
    rows: int
    questions: int
    squares: int | None = None  # the sum of the square of each question's hits


def share_in(steps: Sequence[Step]) -> float:
    return sum(step.hits for step in steps) / max(sum(step.rows for step in steps), 1)


def rises(steps: Sequence[Step]) -> list[range]:
    """The places of the steps that stand out. An onset reaches the last step.

    >>> rises([Step(30 * (40 <= n < 43 or n >= 80), 32, 4) for n in range(100)])
    [range(40, 43), range(80, 100)]
    """
    found: list[range] = []
    places = list(range(len(steps)))
    while len(found) < _MOST_RISES and (window := _likeliest([steps[at] for at in places])):
        found.append(range(places[window.start], places[window.stop - 1] + 1))
        del places[window.start : window.stop]
    merged: list[range] = []
    for one in sorted(found, key=lambda one: one.start):  # A ramp is found in pieces.
        if merged and _are_one(steps, merged[-1], one):
            one = range(merged[-1].start, max(one.stop, merged.pop().stop))
        merged.append(one)
    return merged


def _are_one(steps: Sequence[Step], first: range, second: range) -> bool:
    between = steps[first.stop : second.start]
    lower = min(share_in(steps[one.start : one.stop]) for one in (first, second))
    is_near = len(between) <= min(len(first), len(second)) // 2
    return not between[1:] or (is_near and 3 * share_in(between) >= lower)


class _Series:
    def __init__(self, hits: Sequence[float], trials: Sequence[float]) -> None:
        self._hits, self._trials = [0, *accumulate(hits)], [0, *accumulate(trials)]

    def evidence(self, window: range) -> float:
        """The log-likelihood ratio of a higher share in the window, against one share for all."""
        hits, trials = (
            sums[window.stop] - sums[window.start] for sums in (self._hits, self._trials)
        )
        every = self._hits[-1], self._trials[-1]
        if hits * every[1] <= every[0] * trials:
            return 0.0
        return _fit(hits, trials) + _fit(every[0] - hits, every[1] - trials) - _fit(*every)


def _fit(hits: float, trials: float) -> float:
    return sum(n * math.log(n / trials) for n in (hits, trials - hits) if min(n, trials) > 1e-9)


def _likeliest(steps: Sequence[Step]) -> range | None:
    if len(steps) < 2 or not any(step.hits for step in steps):
        return None
    shares, spread = [step.hits / step.rows for step in steps], _spread(steps)
    alike = _alike(steps)
    trials = [
        step.rows / max(spread, 1 + alike * (step.rows / step.questions - 1)) for step in steps
    ]
    middle, end = median(shares), len(steps)
    both = [
        _Series([share * n for share, n in zip(shares, trials, strict=True)], trials),
        _Series([share > middle for share in shares], [1] * end),
    ]
    windows = list(_windows(end))
    for series in both:
        best = max(windows, key=series.evidence)
        if series.evidence(best) < math.log(len(windows) / _FALSE_ALARMS):
            continue
        for _ in range(2):
            best = max((range(at, best.stop) for at in range(best.stop)), key=series.evidence)
            best = max(
                (range(best.start, at) for at in range(end, best.start, -1)), key=series.evidence
            )
        if series.evidence(range(best.start, end)) > series.evidence(best) - _AS_GOOD:
            best = range(best.start, end)
        inside = share_in(steps[best.start : best.stop])
        outside = share_in([*steps[: best.start], *steps[best.stop :]])
        is_marked = inside >= min(_LEAST_RATIO * outside, outside + _LEAST_GAP)
        if is_marked and not _may_be_two_questions(steps[best.start : best.stop]):
            return best
    return None


def _alike(steps: Sequence[Step]) -> float:
    """The correlation between two samples of a question. With few hits it stays near 1.

    >>> _alike([Step(32, 64, 4, 2 * 16**2)]), round(_alike([Step(32, 64, 4, 4 * 8**2)] * 3), 2)
    (1.0, 0.04)
    """
    seen = if_identical = _PRIOR
    for hits, rows, questions, squares in steps:
        if squares is not None and rows > questions > 1:
            samples, share = rows / questions, hits / rows
            if_independent = questions * share * (1 - share) * (1 - 1 / questions)
            between = (squares - hits**2 / questions) / samples
            seen += (between - if_independent) / (samples - 1)
            if_identical += if_independent
    return min(max(seen / if_identical, 0.0), 1.0)


def _may_be_two_questions(steps: Sequence[Step]) -> bool:
    """Where a file names no questions, a few hits in a step may all be samples of one."""
    hit = [step for step in steps if step.hits]
    are_few = all(one.hits <= min(_SAMPLES, one.rows - 1) for one in hit)
    return len(hit) < 3 and are_few and all(one.questions == one.rows for one in hit)


def _windows(steps: int) -> Iterator[range]:
    """Windows of every scale, each a quarter of its length from the next."""
    size = 1
    while size < steps:
        yield from (range(at - size, at) for at in range(steps, size - 1, -(size // 4 or 1)))
        size += size // 2 or 1


def _spread(steps: Sequence[Step]) -> float:
    """How many rows move as one, to judge by neighbouring steps. Files may not name questions."""
    jumps = sorted(
        (a.hits / a.rows - b.hits / b.rows) ** 2 / (share * (1 - share) * (1 / a.rows + 1 / b.rows))
        for a, b in pairwise(steps)
        if 0 < (share := share_in([a, b])) < 1
    )
    usual = jumps[: -2 * _MOST_RISES]  # The largest may be the edges of what is looked for.
    return max(1.0, 1.5 * sum(usual) / len(usual)) if usual else 1.0
