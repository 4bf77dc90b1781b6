"""`math_match` beside math-verify alone, on real answers."""

import logging
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import math_verify

import functional_parsers as fp

from .timing import Measure, read_rows


def by_math_verify(completion: str, answer: str) -> bool:
    return math_verify.verify(math_verify.parse(f"${answer}$"), math_verify.parse(completion))


def one_pass(grade: Callable[[str, str], Any], rows: list[dict[str, Any]]) -> tuple[float, int]:
    """The time for each row, and on how many the grade agrees with the publisher's."""
    start = time.perf_counter()
    agreed = sum(bool(grade(row["completion"], row["answer"])) == row["correct"] for row in rows)
    return (time.perf_counter() - start) / len(rows), agreed


def measures(folder: Path) -> Iterator[Measure]:
    logging.disable(logging.WARNING)
    rows = read_rows(folder, "boxed")
    graders = (fp.Reward(fp.boxed, fp.math_match), by_math_verify)
    passes = [[one_pass(grade, rows) for grade in graders] for _ in range(4)]
    (ours, agreed), (theirs, they_agreed) = passes[0]
    assert agreed >= they_agreed
    yield (
        "grading `boxed.jsonl`, first pass, with our worker's start",
        "math-verify",
        ours,
        theirs,
        "-",
    )
    ours, theirs = (min(time for time, _ in column) for column in zip(*passes[1:], strict=True))
    agreement = f"agrees on {agreed} rows of {len(rows)}, against {they_agreed}"
    yield f"the same, running ({agreement})", "math-verify", ours, theirs, "10"
