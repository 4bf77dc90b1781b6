"""The command line on large files: python -m benchmarks.files [FOLDER]

Memory is the process's peak at 100,000 and at 1,000,000 rows. Time is processor time, beside a
Python process that only decodes each line's JSON.
"""

import argparse
import csv
import json
import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from itertools import cycle, islice
from pathlib import Path
from typing import Any

import pyarrow
import pyarrow.parquet

from .timing import print_table, read_rows

SCORE, DIFF = (
    [sys.executable, "-m", "functional_parsers", command, "--extract", "Reward(boxed)", "--json"]
    for command in ("score", "diff")
)
DECODE = [sys.executable, "-c", "import json, sys\nfor line in open(sys.argv[1]): json.loads(line)"]
# A child starts out as large as its parent, so a small process in between does the measuring.
PEAK = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True, stdout=-3);"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)
WORKING = "We add the two rows, and check the sum against the total. " * 8


def generated(count: int, questions: bool = True) -> Iterator[dict[str, Any]]:
    for n in range(count):
        box = "" if n % 20 == 0 else rf"So it is \boxed{{{n // 4 + n % 2}}}."
        row = {"completion": f"<think>{WORKING}</think>{box}", "answer": str(n // 4)}
        yield {"question_id": n // 4, **row} if questions else row


def write(path: Path, rows: Iterator[dict[str, Any]]) -> str:
    if path.suffix == ".parquet":
        pyarrow.parquet.write_table(pyarrow.Table.from_pylist(list(rows)), path)
        return str(path)
    with path.open("w", newline="") as file:
        if path.suffix == ".jsonl":
            file.writelines(f"{json.dumps(row)}\n" for row in rows)
        else:
            table = csv.DictWriter(file, ["question_id", "completion", "answer"])
            table.writeheader()
            table.writerows(rows)
    return str(path)


def one_sample_a_question(count: int, solved: int) -> Iterator[dict[str, Any]]:
    """The most that `diff` has to remember."""
    for n in range(count):
        completion = rf"So it is \boxed{{{n if n % 10 < solved else -1}}}."
        yield {"question_id": n, "topic": n % 50, "completion": completion, "answer": str(n)}


def memory_rows(folder: Path) -> Iterator[list[str]]:
    def rows(name: str) -> Callable[[int], list[str]]:
        return lambda count: [write(folder / name, generated(count))]

    def two_runs(count: int) -> list[str]:
        return [write(folder / f"{n}.jsonl", one_sample_a_question(count, n)) for n in (5, 6)]

    for name, command, files in [
        ("`score`, JSON Lines", SCORE, rows("rows.jsonl")),
        ("`score`, CSV", SCORE, rows("rows.csv")),
        ("`score`, Parquet", SCORE, rows("rows.parquet")),
        ("`diff --by`, each row a new question", [*DIFF, "--by", "topic"], two_runs),
    ]:
        small, large = (
            int(subprocess.check_output([sys.executable, "-c", PEAK, *command, *files(count)]))
            / 1024
            for count in (100_000, 1_000_000)
        )
        yield [name, f"{small:.0f} MB", f"{large:.0f} MB", f"{large / small:.2f}"]


def seconds(command: list[str]) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - sum(before[:2])


def time_rows(folder: Path, real: Path | None) -> Iterator[list[str]]:
    files = {
        "generated, 0.5 kB a row": generated(300_000, questions=False),
        "the same, 4 samples a question": generated(300_000),
    }
    if real:
        files["`boxed.jsonl`, repeated"] = islice(cycle(read_rows(real, "boxed")), 300_000)
    for name, rows in files.items():
        path = write(folder / "timed.jsonl", rows)
        rounds = [[seconds([*line, path]) for line in (SCORE, DECODE)] for _ in range(3)]
        ours, decoding = map(min, zip(*rounds, strict=True))
        yield [name, f"{ours:.2f} s", f"{ours / decoding:.1f}"]


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("folder", nargs="?", type=Path, help="the real completions")
    arguments.add_argument("--no-memory", action="store_true")
    given = arguments.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        times = time_rows(Path(scratch), given.folder)
        print_table(["300,000 rows", "`score`", "Ratio to decoding"], times)
        if not given.no_memory:
            headers = ["Command", "100,000 rows", "1,000,000 rows", "Ratio"]
            print_table(headers, memory_rows(Path(scratch)))


if __name__ == "__main__":
    main()
