"""How sure a score is, and a difference between two. The unit is the question, not the sample.

The few probabilities that this needs are computed here, so that it needs no SciPy.
"""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

SIGNIFICANCE = 0.05
_TAIL = SIGNIFICANCE / 2
# With fewer changed questions than this, the t-test claims more than they show.
MIN_CHANGED_FOR_T = 20
_MAX_UNCHANGED = 300

Interval = tuple[float, float]
Shapes = Mapping[tuple[int, int], int]  # how many questions have (samples, correct samples)

_PRECISION = 1e-13
_MAX_STEPS = 100_000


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


def beta_below(x: float, a: float, b: float) -> float:
    """The chance that a Beta(a, b) variable is below `x`, by its continued fraction.

    >>> round(beta_below(0.5, 2, 1), 9)
    0.25
    """
    if not 0 < x < 1:
        return float(x >= 1)
    if x > (a + 1) / (a + b + 2):  # The fraction converges quickly only below this point.
        return 1 - _lower_tail(1 - x, b, a)
    return _lower_tail(x, a, b)


def _lower_tail(x: float, a: float, b: float) -> float:
    above, below, fraction = 1.0, 0.0, 1.0
    for step in range(1, _MAX_STEPS):
        m = step // 2
        term = x * (-(a + m) * (a + b + m) if step % 2 else m * (b - m))
        term /= (a + step - 1) * (a + step)
        above, below = (1 + term / above) or 1e-300, 1 / ((1 + term * below) or 1e-300)
        fraction *= above * below
        if abs(above * below - 1) < _PRECISION:
            break
    log_beta = math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)
    return math.exp(a * math.log(x) + b * math.log1p(-x) - log_beta) / (a * fraction)


def student_beyond(t: float, degrees: int) -> float:
    """The chance that Student's t is further from zero than `t`.

    >>> round(student_beyond(1, 1), 9)
    0.5
    """
    return beta_below(degrees / (degrees + t * t), degrees / 2, 0.5)


def weighted_mean_below(x: float, values: Sequence[float]) -> float:
    """The chance that a mean of the values is below `x`, when all weightings are equally likely.

    That is the volume that a plane cuts from a simplex, which Varsi's recurrence gives exactly.

    >>> weighted_mean_below(0.25, [0, 1])
    0.25
    """
    over = [value - x for value in values if value >= x]
    chances = [0.0] * len(over)
    for under in [x - value for value in values if value < x]:
        chance = 1.0
        for index, gap in enumerate(over):
            chance = chances[index] = (gap * chances[index] + under * chance) / (gap + under)
    return chances[-1] if over else 1.0


def quantile(
    chance_below: Callable[[float], float], share: float, low: float, high: float
) -> float:
    """Where a rising function reaches `share`, by bisection.

    >>> round(quantile(lambda x: x * x, 0.25, 0, 1), 9)
    0.5
    """
    for _ in range(40):
        middle = (low + high) / 2
        low, high = (middle, high) if chance_below(middle) < share else (low, middle)
    return (low + high) / 2
