"""Each line of the task table, by each way of calling it: python -m benchmarks.interfaces FOLDER

The replies are held-back rows, alone and after 30 kB of real reasoning. A cell has our time for one
reply, and how many times as fast as the peer that is. The peer cuts at the last `</think>`.
"""

import argparse
import json
import logging
import re
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from typing import Any, NamedTuple

import json_repair
import math_verify
import verifiers

import functional_parsers as fp
from functional_parsers.hosts import for_trl

from .accuracy import tasks
from .files import seconds, write
from .timing import as_a_batch, assistant, best_times, duration, over, print_table, read_rows

REPLIES, REASONING = 100, 30_000
ROWS_OF_A_FILE = {"short": 10_000, "30 kB": 2_000}
COLOURS = "red green blue yellow white orange brown silver gray gold purple cyan black pink".split()
Row = dict[str, Any]


class Line(NamedTuple):
    task: str
    reward: Any
    peer: str
    read: Callable[[str], Any]
    matches: Callable[[Any, Any], object] = tasks.same_text
    rows: Callable[[Path], Iterator[Row]] | None = None  # if the accuracy benchmark has none


def verified(given: Any, reference: Any) -> object:
    return math_verify.verify(math_verify.parse(f"${reference}$"), given)


def last(pattern: str) -> Callable[[str], str]:
    return partial(tasks.last, pattern)


def with_two_choices(folder: Path) -> Iterator[Row]:
    for row in rows_of(folder, "multiple choice"):
        reply = row["completion"] + "\nThe answers are (A) and (B)."
        yield row | {"completion": reply, "answer": "A, B"}


def with_a_call(folder: Path) -> Iterator[Row]:
    for row in rows_of(folder, "a number in prose"):
        call = {"name": "submit", "arguments": {"answer": row["answer"]}}
        reply = f"{row['completion']}\n<tool_call>{json.dumps(call)}</tool_call>"
        yield {"completion": reply, "answer": [call]}


def call_in(text: str) -> Any:
    with suppress(ValueError):
        return [json.loads(tasks.last(r"<tool_call>(.*?)</tool_call>", text))]
    return None


MATH_VERIFY, REGEX, TAG = ("math-verify", math_verify.parse, verified), "a regex", tasks.tagged
LINES = [
    Line("maths", tasks.MATHS, *MATH_VERIFY),
    Line("maths with no box", tasks.UNBOXED, *MATH_VERIFY),
    Line("a number in prose", tasks.IN_PROSE, *MATH_VERIFY),
    Line("multiple choice", tasks.CHOICE, REGEX, last(r"\(([A-J])\)")),
    Line(
        "several choices",
        fp.Reward(fp.multi_select, fp.set_match),
        REGEX,
        partial(re.findall, r"\(([A-J])\)"),
        rows=with_two_choices,
    ),
    Line("a label", fp.Reward(fp.Label(COLOURS)), REGEX, last("|".join(COLOURS))),
    Line("short answer", tasks.SHORT, REGEX, last(r"(?i)answer is:? ?([^\n]*)")),
    Line("list", tasks.LIST, REGEX, lambda text: TAG(text).split(",")),
    Line("grid", fp.Reward(fp.grid), REGEX, lambda text: [*map(str.split, TAG(text).split("\n"))]),
    Line("JSON", fp.Reward(fp.json_value), "json-repair", json_repair.loads),
    Line("code", fp.Reward(fp.CodeBlock("python")), REGEX, last(r"```\w*\n(.*?)```")),
    Line("tool call", fp.Reward(fp.tool_calls, fp.set_match), REGEX, call_in, rows=with_a_call),
]


def rows_of(folder: Path, name: str) -> Iterator[Row]:
    task = next(task for task in tasks.TASKS if task.name == name)
    for row in tasks.held_back(folder, task):
        options = {"options": row["options"]} if row.get("options") else {}
        yield {"completion": row["completion"], "answer": row[task.against], **options}


def after_reasoning(folder: Path, rows: list[Row]) -> list[Row]:
    thoughts = (row["completion"].partition("</think>")[0] for row in read_rows(folder, "thinking"))
    long = [text[:REASONING] for text in thoughts if len(text) >= REASONING]
    return [
        row | {"completion": f"<think>{thought}</think>{row['completion']}"}
        for row, thought in zip(rows, cycle(long))
    ]


def by_the_command(reward: Any, rows: list[Row], count: int) -> tuple[float, float]:
    """Our time for a row, without start-up, and the time to decode its JSON."""
    command = [sys.executable, "-m", "functional_parsers", "score", "--json", "-e", repr(reward)]
    with tempfile.TemporaryDirectory() as scratch:
        paths = [
            write(Path(scratch, f"{size}.jsonl"), islice(cycle(rows), size))
            for size in (len(rows), len(rows) + count)
        ]
        few, many = (min(seconds([*command, path]) for _ in range(2)) for path in paths)
    (decoding,) = best_times(over(json.loads, list(map(json.dumps, rows))), rounds=3)
    return (many - few) / count, decoding / len(rows)


def timed(line: Line, rows: list[Row], in_a_file: int) -> list[tuple[float, float]]:
    """Our time and the peer's for a reply: by the step, `Reward`, a facade, TRL and `score`."""

    def read(text: str) -> Any:
        return line.read(text.rpartition("</think>")[2])

    def grade(row: Row) -> object:
        return line.matches(read(row["completion"]), row["answer"])

    def each(ours: Callable[[Any], Any], theirs: Callable[[Any], Any], inputs: list[Any]) -> Any:
        times = best_times(over(ours, inputs), over(theirs, inputs), rounds=3)
        return [time / len(inputs) for time in times]

    texts, extractor = [row["completion"] for row in rows], line.reward.extractor
    parsers = fp.MaybeThinkParser(extractor), verifiers.MaybeThinkParser(line.read)
    step = each(fp.pipe(fp.strip_think, extractor), read, texts)
    reward = each(lambda row: line.reward(**row), grade, rows)
    facade = each(*(parser.parse_answer for parser in parsers), list(map(assistant, texts)))
    batch = as_a_batch(rows)
    columns = {name: [row.get(name) for row in batch] for name in batch[0] if name != "completion"}
    adapter = partial(for_trl(line.reward), list(map(assistant, texts)), **columns)
    trl = [time / len(rows) for time in best_times(adapter, over(grade, batch), rounds=3)]
    command, decoding = by_the_command(line.reward, rows, in_a_file)
    return [step, reward, facade, trl, (command, decoding + reward[1])]


def table(folder: Path, only: str) -> Iterator[list[str]]:
    for line in (one for one in LINES if only in one.task):
        every = list(line.rows(folder) if line.rows else rows_of(folder, line.task))
        rows = every[:: max(len(every) // REPLIES, 1)][:REPLIES]
        for size, some in (("short", rows), ("30 kB", after_reasoning(folder, rows))):
            times = timed(line, some, ROWS_OF_A_FILE[size])
            cells = [
                f"{duration(ours)}, {float(f'{theirs / ours:.2g}'):g}" for ours, theirs in times
            ]
            yield [line.task, size, line.peer, *cells]


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("folder", type=Path, help="the real completions")
    arguments.add_argument("task", nargs="?", default="", help="only the tasks that hold this")
    given = arguments.parse_args()
    logging.disable(logging.WARNING)
    headers = ["Task", "Reply", "Peer", "The step", "`Reward`", "A facade", "TRL", "`score`"]
    print_table(headers, table(given.folder, given.task))


if __name__ == "__main__":
    main()
