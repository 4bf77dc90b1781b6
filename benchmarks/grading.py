"""`math_match` beside math-verify alone, on real answers."""

import logging
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import math_verify

import functional_parsers as fp

from .timing import Measure, read_rows

ROUNDS = 3


def pairs_in(folder: Path, name: str) -> list[dict[str, Any]]:
    """The rows that have an answer. Where a row has a whole completion, that is its last box."""
    extract = fp.Reward(fp.boxed).pipeline
    rows = [
        row | {"given": row.get("given") or extract(row["completion"])}
        for row in read_rows(folder, name)
    ]
    return [row for row in rows if row["given"] is not None]


def by_math_verify(answer: str, reference: str) -> bool:
    expected, given = (math_verify.parse(rf"\boxed{{{text}}}") for text in (reference, answer))
    return bool(math_verify.verify(expected, given))


def one_pass(grade: Callable[[str, str], Any], rows: list[dict[str, Any]]) -> float:
    """The processor time for each row."""
    start = time.process_time()
    for row in rows:
        grade(row["given"], row["answer"])
    return (time.process_time() - start) / len(rows)


def measures(folder: Path) -> Iterator[Measure]:
    logging.disable(logging.WARNING)
    for name in ("boxed", "odd_maths", "hard_maths"):
        rows = pairs_in(folder, name)
        graders = (fp.math_match, by_math_verify)
        passes = [[one_pass(grade, rows) for grade in graders] for _ in range(ROUNDS)]
        ours, theirs = map(min, zip(*passes, strict=True))
        yield f"`math_match` on `{name}.jsonl`", "math-verify", ours, theirs, "15"
