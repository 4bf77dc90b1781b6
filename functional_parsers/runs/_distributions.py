"""The few probabilities that the statistics need, so that they need no SciPy."""

import math
from collections.abc import Callable, Sequence

_PRECISION = 1e-13
_MAX_STEPS = 100_000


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
