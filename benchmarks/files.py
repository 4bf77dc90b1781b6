"""The command line on large files: python -m benchmarks.files [FOLDER]

Memory is the process's peak at 100,000 and at 1,000,000 rows. Time is beside a Python process that
only decodes each line's JSON.
"""

import argparse
import csv
import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from typing import Any

import pyarrow
import pyarrow.parquet

from .timing import print_table, read_rows

SCORE = [sys.executable, "-m", "functional_parsers", "score", "--extract", "boxed", "--json"]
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


def memory_rows(folder: Path) -> Iterator[list[str]]:
    for name in ("rows.jsonl", "rows.csv", "rows.parquet"):
        small, large = (
            int(subprocess.check_output([sys.executable, "-c", PEAK, *SCORE, path])) / 1024
            for path in (write(folder / name, generated(count)) for count in (100_000, 1_000_000))
        )
        yield [
            name.removeprefix("rows."),
            f"{small:.0f} MB",
            f"{large:.0f} MB",
            f"{large / small:.2f}",
        ]


def seconds(command: list[str]) -> float:
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def time_rows(folder: Path, real: Path | None) -> Iterator[list[str]]:
    files = {
        "generated, 0.5 kB a row": generated(300_000, questions=False),
        "the same, 4 samples a question": generated(300_000),
    }
    if real:
        files["`boxed.jsonl`, repeated"] = islice(cycle(read_rows(real, "boxed")), 300_000)
    for name, rows in files.items():
        path = write(folder / "timed.jsonl", rows)
        rounds = [[seconds([*command, path]) for command in (SCORE, DECODE)] for _ in range(3)]
        ours, decoding = map(min, zip(*rounds, strict=True))
        yield [name, f"{ours:.2f} s", f"{decoding:.2f} s", f"{ours / decoding:.2f}"]


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("folder", nargs="?", type=Path, help="the real completions")
    arguments.add_argument("--no-memory", action="store_true")
    given = arguments.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        print_table(
            ["300,000 rows", "`score`", "Decoding", "Ratio"], time_rows(Path(scratch), given.folder)
        )
        if not given.no_memory:
            print_table(
                ["Format", "100,000 rows", "1,000,000 rows", "Ratio"], memory_rows(Path(scratch))
            )


if __name__ == "__main__":
    main()
