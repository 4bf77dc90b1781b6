"""The extractors beside the peers that do the same reading."""

import json
import logging
from collections.abc import Iterator
from pathlib import Path

import json_repair
import math_verify
from langchain_core.utils.json import parse_json_markdown

import functional_parsers as fp

from .timing import Measure, best_times, over, read_rows


def number_measures(folder: Path) -> Iterator[Measure]:
    logging.disable(logging.WARNING)
    rows = ours_in_all = theirs_in_all = 0.0
    for name in ("numbers", "gsm8k", "boxed"):
        replies = [row["completion"] for row in read_rows(folder, name)]
        ours, theirs = best_times(
            over(fp.number, replies), over(math_verify.parse, replies), rounds=3
        )
        rows, ours_in_all, theirs_in_all = (
            rows + len(replies),
            ours_in_all + ours,
            theirs_in_all + theirs,
        )
        yield (
            f"`number` on `{name}.jsonl`",
            "math-verify `parse`",
            ours / len(replies),
            theirs / len(replies),
            "30",
        )
    yield (
        "`number` on all three",
        "math-verify `parse`",
        ours_in_all / rows,
        theirs_in_all / rows,
        "30",
    )


def json_measures() -> Iterator[Measure]:
    for size, count in [("0.1 kB", 1), ("5 kB", 80)]:
        items = [
            {"id": n, "name": f"item {n}", "tags": ["a", "b"], "ok": True} for n in range(count)
        ]
        value = {"items": items}
        written = json.dumps(value)
        reply = f"Here is the result.\n\n```json\n{written}\n```\n\nI hope that helps."
        peers = [("LangChain", parse_json_markdown, "1"), ("json-repair", json_repair.loads, "5")]
        for peer, read, target in peers:
            assert read(reply) == fp.json_value(reply) == value
            times = best_times(over(fp.json_value, [reply]), over(read, [reply]))
            yield f"`json_value` amid prose, {size}", peer, *times, target
