"""The other kinds of prose answer, on held-back rows, each beside a one-line reader."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import math_verify

import functional_parsers as fp

from ..fitting.held_out import Reading, by_model
from ..fitting.replies import Row, for_expressions, for_labels, real
from ..timing import print_table
from .prose import held_back, last, shares

Readers = dict[str, Callable[[Row], Any]]


def last_label(row: Row) -> str | None:
    labels = {str(label).lower(): label for label in row.step.labels}
    return labels.get(last(rf"\b({'|'.join(map(re.escape, labels))})\b", row.text.lower()))


def total(row: Row) -> float | None:
    found = last(r"【总分】\D*(?:[^=\n]*= *)?(\d+(?:\.\d+)?)", row.text)
    return found and float(found)


def first_pair(row: Row) -> tuple[float, ...] | None:
    found = re.match(r"(\d+(?:\.\d+)?)[ ,]+(\d+(?:\.\d+)?)", row.text)
    return found and tuple(map(float, found.groups()))


def end_of_the_last_line(row: Row) -> str | None:
    line = last(r".*\d.*", row.text) or ""
    end = re.split(r"=|:|\b(?:is|are|to|be|as)\b", re.sub(r"\\[()\[\]]|\$|`", "", line))[-1]
    return end.strip(" .*") or None


def by_math_verify(row: Row) -> str | None:
    """The label, where math-verify itself finds its reading equal to that."""
    if not (found := math_verify.parse(row.text)):
        return None
    is_right = math_verify.verify(math_verify.parse(f"${row.label}$"), found)
    return row.label if is_right else str(found[-1])


def sets(folder: Path) -> Iterator[tuple[str, str, list[Reading], Readers]]:
    labelled = by_model(for_labels(folder), {"labels", "judge_scores"})
    yield "`labels`", "Label", held_back(labelled, "labels"), {"the last mention": last_label}
    scores = held_back(labelled, "judge_scores")
    for task, step, readers in [
        ("exam", "JudgeScore", {"the number after 【总分】": total}),
        ("pair", "JudgeScore(pair=True)", {"the first two numbers": first_pair}),
    ]:
        yield f"`judge_scores`, {task}", step, [r for r in scores if r.row.task == task], readers
    # No weights were fitted on these.
    exams = [Reading(r, r.step(r.text), 1) for r in real(folder, "exam_choices") if r.held_back]
    marked: Readers = {"the letter after 【答案】": lambda r: last(r"【答案】\s*([A-D])", r.text)}
    yield "`exam_choices`", "Choice", exams, marked
    maths = held_back(by_model(for_expressions(folder), {"expressions"}), "expressions")
    peers = {
        "the end of the last line": end_of_the_last_line,
        "math-verify, `parse`": by_math_verify,
    }
    yield "`expressions`", "expression", maths, peers


def lines(folder: Path) -> Iterator[list[object]]:
    for file, name, readings, readers in sets(folder):
        labels = [one.row.label for one in readings]
        step = fp.expression if name == "expression" else None
        ours = shares([one.value for one in readings], labels, step)
        yield [file, len(readings), f"**`{name}`**", *ours]
        for reader, read in readers.items():
            yield ["", "", reader, *shares([read(one.row) for one in readings], labels, step)]


def report(folder: Path) -> None:
    print_table(["File", "Rows", "Reader", "As labelled", "Misread", "Missed"], lines(folder))
