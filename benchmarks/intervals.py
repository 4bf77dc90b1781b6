"""How often the 95% intervals hold the truth, by simulation: python -m benchmarks.intervals"""

import argparse
import math
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from itertools import product
from typing import Any

import numpy
from scipy import stats

from functional_parsers.runs._statistics import accuracy_interval, paired

from .timing import print_table

QUESTIONS = (5, 10, 30, 100)
ACCURACIES = (0.01, 0.05, 0.2, 0.5, 0.9, 0.99)


def _spread(alikeness: float) -> Callable[..., Any]:
    size = 1 / alikeness - 1
    return lambda random, mean, shape: random.beta(mean * size, (1 - mean) * size, shape)


def _a_few_sure(random: Any, mean: float, shape: Any) -> Any:
    """Most of the accuracy, or of its lack, comes from questions that a small run may not have."""
    rare = min(mean, 1 - mean)
    chances = numpy.where(random.random(shape) < 0.8 * rare, 1, 0.2 * rare / (1 - 0.8 * rare))
    return chances if mean <= 0.5 else 1 - chances


# Each draws every question's chance of a correct sample, around a given accuracy.
DIFFICULTIES: dict[str, Callable[..., Any]] = {
    "all equally hard": lambda random, mean, shape: numpy.full(shape, mean),
    "somewhat different": _spread(0.2),
    "very different": _spread(0.7),
    "always right or always wrong": lambda random, mean, shape: 1.0 * (random.random(shape) < mean),
    "a few sure, the rest not": _a_few_sure,
}


def wilson(shapes: Counter[tuple[int, int]]) -> tuple[float, float]:
    """The usual interval, which takes every sample for a new question."""
    rows = sum(samples * count for (samples, _), count in shapes.items())
    correct = sum(hits * count for (_, hits), count in shapes.items())
    middle, half = correct + 1.92, 1.96 * math.sqrt(correct * (rows - correct) / rows + 0.96)
    return (middle - half) / (rows + 3.84), (middle + half) / (rows + 3.84)


def accuracy_coverage(
    difficulty: str,
    questions: int,
    samples: int | range,
    accuracy: float,
    runs: int,
    interval: Callable[[Any], Any] = accuracy_interval,
) -> float:
    random, shape = numpy.random.default_rng(0), (runs, questions)
    sizes = random.choice(samples if isinstance(samples, range) else [samples], shape)
    correct = random.binomial(sizes, DIFFICULTIES[difficulty](random, accuracy, shape))
    each_run = map(zip, sizes.tolist(), correct.tolist())
    return (
        sum(low <= accuracy <= high for low, high in map(interval, map(Counter, each_run))) / runs
    )


@cache
def _paired_interval(changes: frozenset[tuple[float, int]]) -> tuple[float, float]:
    return paired(dict(changes)).interval


@cache
def _t_interval(changes: frozenset[tuple[float, int]]) -> tuple[float, float]:
    """The usual interval, however few questions changed."""
    values = numpy.repeat(*zip(*changes, strict=True))
    reach = _student(len(values) - 1) * values.std(ddof=1) / math.sqrt(len(values))
    return values.mean() - reach, values.mean() + reach


@cache
def _student(degrees: int) -> float:
    return float(stats.t.ppf(0.975, degrees))


def difference_coverage(
    difficulty: str,
    questions: int,
    samples: int,
    accuracy: float,
    gain: float,
    runs: int,
    interval: Callable[[Any], Any] = _paired_interval,
) -> float:
    """B learns a share of the questions, `gain`, and is like A on the rest."""
    random, shape = numpy.random.default_rng(0), (runs, questions)
    before = DIFFICULTIES[difficulty](random, accuracy, shape)
    after = numpy.where(random.random(shape) < gain, 1, before)
    changes = (random.binomial(samples, after) - random.binomial(samples, before)) / samples
    intervals = (interval(frozenset(Counter(run).items())) for run in changes.tolist())
    return sum(low <= gain * (1 - accuracy) <= high for low, high in intervals) / runs


def _accuracy_rows(runs: int) -> Iterator[list[str]]:
    for name in DIFFICULTIES:
        cells = list(product([name], QUESTIONS, (1, 4, 64, range(1, 33)), ACCURACIES, [runs]))
        yield [name, *_figures(accuracy_coverage, cells, wilson)]


def _difference_rows(runs: int) -> Iterator[list[str]]:
    kinds = ("somewhat different", "very different")
    for samples in (1, 8):
        cells = list(product(kinds, (5, 30, 100), [samples], (0.05, 0.5), (0, 0.05, 0.3), [runs]))
        yield [str(samples), *_figures(difference_coverage, cells, _t_interval)]


def _figures(coverage: Callable[..., float], cells: list[Any], baseline: Any) -> list[str]:
    ours = [coverage(*cell) for cell in cells]
    usual = [coverage(*cell, baseline) for cell in cells]
    return [
        f"{share:.1%}" for each in (ours, usual) for share in (min(each), sum(each) / len(each))
    ]


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("--runs", type=int, default=1000, help="simulated runs in each setting")
    runs = arguments.parse_args().runs
    print_table(
        ["Questions", "Lowest", "Mean", "Wilson, lowest", "Wilson, mean"], _accuracy_rows(runs)
    )
    print_table(
        ["Samples", "Lowest", "Mean", "t-test, lowest", "t-test, mean"], _difference_rows(runs)
    )


if __name__ == "__main__":
    main()
