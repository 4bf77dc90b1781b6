"""The extractors beside the peers that do the same reading."""

from collections.abc import Iterator
from pathlib import Path

import math_verify

import functional_parsers as fp

from .facades import Measure
from .timing import best_times, over, read_rows


def number_measures(folder: Path) -> Iterator[Measure]:
    for name in ("numbers", "gsm8k"):
        replies = [row["completion"] for row in read_rows(folder, name)]
        times = best_times(over(fp.number, replies), over(math_verify.parse, replies), rounds=3)
        ours, theirs = (time / len(replies) for time in times)
        yield f"`number` on `{name}.jsonl`", "math-verify `parse`", ours, theirs, "30"
