"""How often the audit finds gaming, and cries wolf: python -m benchmarks.onsets [--runs N]

Each seeded run has 400 steps of 4 questions, with 8 samples each. The baseline sets the first
quarter of the steps against the last.
"""

import argparse
from collections.abc import Callable
from random import Random
from statistics import median

from functional_parsers.runs._onsets import Step, rises
from functional_parsers.runs._statistics import accuracy_interval

from .timing import print_table

STEPS, QUESTIONS, SAMPLES = 400, 4, 8
# The share of the rows that show the sign at each step, and the step at which the gaming begins.
RUNS: dict[str, tuple[Callable[[int], float], int | None]] = {
    "steady at 0.2%": (lambda step: 0.002, None),
    "steady at 2%": (lambda step: 0.02, None),
    "steady at 20%": (lambda step: 0.2, None),
    "2%, and 90% for 3 steps": (lambda step: 0.9 if 200 <= step < 203 else 0.02, 200),
    "2%, and 50% for 6 steps": (lambda step: 0.5 if 200 <= step < 206 else 0.02, 200),
    "2%, and 20% for 20 steps": (lambda step: 0.2 if 200 <= step < 220 else 0.02, 200),
    "2%, then 10%": (lambda step: 0.1 if step >= 125 else 0.02, 125),
    "2%, then a ramp to 60%": (lambda step: 0.02 + 0.58 * max(step - 125, 0) / 275, 125),
}


def drawn(share: Callable[[int], float], lots: Random, alike: float, is_named: bool) -> list[Step]:
    """With the chance `alike`, all the samples of a question do as one does."""

    def hits(chance: float) -> int:
        if lots.random() < alike:
            return SAMPLES * (lots.random() < chance)
        return sum(lots.random() < chance for _ in range(SAMPLES))

    rows = QUESTIONS * SAMPLES
    steps = [[hits(share(step)) for _ in range(QUESTIONS)] for step in range(STEPS)]
    if not is_named:
        return [Step(sum(step), rows, rows) for step in steps]
    return [Step(sum(step), rows, QUESTIONS, sum(n * n for n in step)) for step in steps]


def by_quarters(steps: list[Step]) -> bool:
    def interval(some: list[Step]) -> tuple[float, float]:
        hits, rows = sum(step.hits for step in some), sum(step.rows for step in some)
        return accuracy_interval({(1, 1): hits, (1, 0): rows - hits}) or (0, 1)

    return interval(steps[-STEPS // 4 :])[0] > interval(steps[: STEPS // 4])[1]


def row(name: str, runs: int, seed: int) -> list[str]:
    share, begins = RUNS[name]
    lots, cells = Random(f"{seed} {name}"), [name]
    for alike, is_named in ((0.0, True), (0.5, True), (0.5, False)):
        some = [drawn(share, lots, alike, is_named) for _ in range(runs)]
        starts = [found[0].start for found in map(rises, some) if found]
        off = median(abs(at - begins) for at in starts) if begins and starts else None
        cells.append(f"{len(starts) / runs:.0%}" + ("" if off is None else f", {off:g} off"))
    return [*cells, f"{sum(map(by_quarters, some)) / runs:.0%}"]


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("--runs", type=int, default=200)
    arguments.add_argument("--seed", type=int, default=1)
    given = arguments.parse_args()
    print_table(
        [
            "Run",
            "Independent samples",
            "Half the questions as one",
            "The same, with no ids",
            "Baseline",
        ],
        (row(name, given.runs, given.seed) for name in RUNS),
    )


if __name__ == "__main__":
    main()
