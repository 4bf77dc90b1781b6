"""Timing two ways of doing the same work, fairly, and printing tables."""

import json
import os
import subprocess
import sys
import tempfile
import timeit
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

Work = Callable[[], object]
Measure = tuple[str, str, float, float, str]  # the work, the peer, our time, its time, the aim
SENTENCE = "Next I add the two rows, and check the sum against the total. "


def assistant(text: str) -> list[dict[str, str]]:
    return [{"role": "assistant", "content": text}]


def best_times(*works: Work, rounds: int = 7, seconds: float = 0.05) -> list[float]:
    """The least time that each takes. They take turns, so that a busy moment costs all alike."""
    timers = [timeit.Timer(work) for work in works]
    for timer in timers:
        timer.timeit(1)
    loops = [max(1, int(seconds / max(timer.timeit(1), 1e-7))) for timer in timers]
    times = [[t.timeit(n) / n for t, n in zip(timers, loops, strict=True)] for _ in range(rounds)]
    return [min(column) for column in zip(*times, strict=True)]


def fresh_times(*programs: str, rounds: int = 7) -> list[float]:
    """The least time that each program takes in a new interpreter, start-up left out."""

    def once(program: str, cache: str) -> float:
        clocked = f"import time; t = time.perf_counter(); {program}; print(time.perf_counter() - t)"
        # An installed package has its bytecode cached, whatever this shell says.
        env = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": cache}
        return float(subprocess.check_output([sys.executable, "-c", clocked], env=env))

    with tempfile.TemporaryDirectory() as cache:
        times = [[once(program, cache) for program in programs] for _ in range(rounds)]
    return [min(column) for column in zip(*times, strict=True)]


def over(function: Callable[[Any], object], inputs: Sequence[Any]) -> Work:
    """The work of calling a function on every input."""
    return lambda: [function(item) for item in inputs]


def read_rows(folder: Path, name: str) -> list[dict[str, Any]]:
    with (folder / f"{name}.jsonl").open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def duration(seconds: float) -> str:
    scale, unit = next(
        u for u in [(1, "s"), (1e3, "ms"), (1e6, "µs")] if seconds * u[0] >= 1 or u[0] == 1e6
    )
    return f"{seconds * scale:.3g} {unit}"


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print Markdown, a row as soon as it is measured."""
    print(f"| {' | '.join(header)} |\n{'|---' * len(header)}|")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
    print()


def as_a_batch(rows: list[dict[str, Any]], samples: int = 8) -> list[dict[str, Any]]:
    """The rows as a trainer has them: the samples of a prompt differ, and share their reference."""
    return [
        row | {"answer": rows[at - at % samples]["answer"], "prompt": f"Question {at // samples}"}
        for at, row in enumerate(rows)
    ]
