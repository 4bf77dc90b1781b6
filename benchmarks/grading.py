"""`math_match` beside math-verify alone, on real answers."""

import logging
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import math_verify

import functional_parsers as fp
from functional_parsers.hosts import for_trl

from .timing import Measure, as_a_batch, best_times, read_rows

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
    for name, aim in [("boxed", "15"), ("odd_maths", "70"), ("hard_maths", "15")]:
        rows = pairs_in(folder, name)
        graders = (fp.math_match, by_math_verify)
        passes = [[one_pass(grade, rows) for grade in graders] for _ in range(ROUNDS)]
        ours, theirs = map(min, zip(*passes, strict=True))
        yield f"`math_match` on `{name}.jsonl`", "math-verify", ours, theirs, aim
    yield batch_measure(pairs_in(folder, "odd_maths"))


def batch_measure(rows: list[dict[str, Any]]) -> Measure:
    batch = as_a_batch(rows)
    columns = {
        "prompts": [row["prompt"] for row in batch],
        "completions": [rf"\boxed{{{row['given']}}}" for row in batch],
        "answer": [row["answer"] for row in batch],
    }
    adapter = partial(for_trl(fp.Reward(fp.boxed, fp.math_match)), **columns)
    (ours,) = best_times(adapter, rounds=ROUNDS)
    theirs = min(one_pass(by_math_verify, batch) for _ in range(ROUNDS))
    return "a TRL batch of `odd_maths.jsonl`", "math-verify", ours / len(batch), theirs, "100"
