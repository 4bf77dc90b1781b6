"""Mutation testing of the kit: python -m benchmarks.mutants"""

import time
from collections.abc import Callable
from importlib import import_module
from typing import Any

from functional_parsers import testing

from ..timing import print_table
from .correct import FORMS, Form, correct_ones


def checked(name: str, read: Callable[[str], Any], form: Form) -> tuple[str, bool, float]:
    start = time.perf_counter()
    is_ok = testing.check_extractor(read, form.write).ok
    return f"{name} in {form.opener.strip()}", is_ok, time.perf_counter() - start


def main() -> None:
    rows, surprises = [], []
    groups = {"correct": [("correct", read, f) for f in FORMS for read in correct_ones(f)]}
    for group in ("known", "held_back"):
        bugs = import_module(f".{group}", __package__).BUGS
        groups[group] = [(name, read, f) for name in bugs for f in FORMS if (read := bugs[name](f))]
    for group, cases in groups.items():
        results = [checked(*case) for case in cases]
        failed, slowest = sum(not ok for _, ok, _ in results), max(time for *_, time in results)
        rows.append((group.replace("_", " "), len(results), failed, f"{slowest:.1f} s"))
        surprises += [name for name, is_ok, _ in results if is_ok != (group == "correct")]
    print_table(["Extractors", "Checked", "Reported", "Slowest check"], rows)
    print("False alarms and missed bugs:", *surprises or ["none"], sep="\n- ")


if __name__ == "__main__":
    main()
