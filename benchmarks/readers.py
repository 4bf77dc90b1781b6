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
    for step, name, aim in [
        ("number", "worked", "8"),
        ("number", "numbers", "-"),
        ("number", "gsm8k", "-"),
        ("expression", "expressions", "5"),
    ]:
        replies = [row["completion"] for row in read_rows(folder, name)]
        ours = over(getattr(fp, step), replies)
        times = best_times(ours, over(math_verify.parse, replies), rounds=3)
        work = f"`{step}` on `{name}.jsonl`"
        yield work, "math-verify `parse`", *(time / len(replies) for time in times), aim


def json_measures() -> Iterator[Measure]:
    for size, count in [("0.1 kB", 1), ("5 kB", 80)]:
        items = [
            {"id": n, "name": f"item {n}", "tags": ["a", "b"], "ok": True} for n in range(count)
        ]
        value = {"items": items}
        written = json.dumps(value)
        reply = f"Here is the result.\n\n```json\n{written}\n```\n\nI hope that helps."
        peers = [("LangChain", parse_json_markdown, "1"), ("json-repair", json_repair.loads, "-")]
        for peer, read, target in peers:
            assert read(reply) == fp.json_value(reply) == value
            times = best_times(over(fp.json_value, [reply]), over(read, [reply]))
            yield f"`json_value` amid prose, {size}", peer, *times, target
