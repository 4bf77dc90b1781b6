"""How sure a score is, and a difference between two. The unit is the question, not the sample."""

import math
from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from ._distributions import beta_below, quantile, student_beyond, weighted_mean_below

SIGNIFICANCE = 0.05
_TAIL = SIGNIFICANCE / 2
# With fewer changed questions than this, the t-test claims more than they show.
MIN_CHANGED_FOR_T = 20
_MAX_UNCHANGED = 300

Interval = tuple[float, float]
Shapes = Mapping[tuple[int, int], int]  # how many questions have (samples, correct samples)


def accuracy_interval(shapes: Shapes) -> Interval | None:
    """A 95% interval for the accuracy on all questions like these.

    With one sample a question it is Clopper and Pearson's. More samples of the same questions
    narrow it only as far as the questions are alike.

    >>> [round(end, 3) for end in accuracy_interval({(1, 1): 8, (1, 0): 2})]
    [0.444, 0.975]
    >>> [round(end, 3) for end in accuracy_interval({(64, 0): 30})]
    [0.0, 0.116]
    """
    right = sorted((*shape, count) for shape, count in shapes.items() if count)
    if not right:
        return None
    wrong = [(samples, samples - correct, count) for samples, correct, count in right]
    return _lowest_share(tuple(right)), 1 - _lowest_share(tuple(wrong))


@lru_cache(4096)
def _lowest_share(questions: tuple[tuple[int, int, int], ...]) -> float:
    """Suppose that the next question had no hit, and fit a Beta to the mean and its variance."""
    hits = sum(hits * count for _, hits, count in questions)
    if not hits:
        return 0.0
    rows = sum(samples * count for samples, _, count in questions)
    typical = sum(samples**2 * count for samples, _, count in questions) / rows
    supposed = [*questions, (typical, 0, 1)]
    total, mean = sum(count for *_, count in supposed), hits / (rows + typical)
    spread = sum(count * (hits - samples * mean) ** 2 for samples, hits, count in supposed)
    variance = spread / (rows + typical) ** 2 * total / (total + 1)
    size = mean * (1 - mean) / variance - 1
    return quantile(lambda x: beta_below(x, mean * size, (1 - mean) * size), _TAIL, 0, hits / rows)


class Paired(NamedTuple):
    difference: float
    interval: Interval
    p_value: float


def paired(changes: Mapping[float, int]) -> Paired:
    """The mean change, from how many questions had each change in their share of correct samples.

    >>> round(paired({1: 5, 0: 95}).p_value, 6)  # as for five heads in five tosses
    0.0625
    """
    counts = +Counter(changes)
    total = counts.total()
    mean = math.fsum(change * count for change, count in counts.items()) / total
    if total - counts[0] < MIN_CHANGED_FOR_T or len(counts) == 1:
        return _by_random_weights(counts, mean)
    spread = math.fsum(count * (change - mean) ** 2 for change, count in counts.items())
    error = math.sqrt(spread / (total - 1) / total)
    reach = error * quantile(lambda t: -student_beyond(t, total - 1), -SIGNIFICANCE, 1.9, 2.2)
    interval = max(mean - reach, -1.0), min(mean + reach, 1.0)
    return Paired(mean, interval, student_beyond(mean / error, total - 1))


def _by_random_weights(counts: Counter[float], mean: float) -> Paired:
    """Suppose that the next question went the other way, as far as any has moved.

    With one sample a question, the p-value is that of McNemar's exact test.
    """
    largest = max(map(abs, counts)) or 1.0
    # Beyond a few hundred, more questions of one kind only dilute the rest, which `scale` does.
    (usual, most), total = counts.most_common(1)[0], counts.total()
    seen = [*(counts - Counter({usual: max(most - _MAX_UNCHANGED, 0)})).elements()]
    scale = (len(seen) + 1) / (total + 1)

    def lowest(sign: int) -> tuple[float, float]:
        changes = [-largest, *(sign * change for change in seen)]
        if (chance := weighted_mean_below(0, changes)) >= _TAIL:
            changes[0] = -1  # A change this way isn't ruled out, so it may be of any size.
        end = quantile(lambda x: weighted_mean_below(x, changes), _TAIL, -1, 1)
        return usual + (sign * end - usual) * scale, chance

    (low, chance_of_loss), (high, chance_of_gain) = lowest(1), lowest(-1)
    p_value = min(2 * chance_of_loss, 2 * chance_of_gain, 1.0)
    return Paired(mean, (min(low, mean), max(high, mean)), p_value)


def pass_at_k(samples: int, correct: int, k: int) -> float:
    """The chance that `k` of a question's samples, drawn at random, hold a correct one.

    >>> pass_at_k(4, 1, 2)
    0.5
    """
    return 1 - math.comb(samples - correct, k) / math.comb(samples, k)
