"""`math_match` beside math-verify and equal text, on pairs that have a published grade."""

import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import functional_parsers as fp

from ..grading import by_math_verify, pairs_in
from ..timing import print_table


def is_held_back(row: dict[str, Any]) -> bool:
    """A third of the references, with all their rows."""
    return zlib.crc32(str(row["answer"]).encode()) % 3 == 0


def equal_text(answer: str, reference: str) -> bool:
    return "".join(answer.split()).strip("$") == "".join(reference.split()).strip("$")


GRADERS: dict[str, Callable[[str, str], bool]] = {
    "**`MathMatch(rounded=True)`**": fp.MathMatch(rounded=True),
    "**`math_match`**": fp.math_match,
    "math-verify": by_math_verify,
    "equal text": equal_text,
}


def report(folder: Path) -> None:
    print_table(
        ["File", "Rows", "Grader", "Graded right, accepted", "Graded wrong, accepted"],
        (
            (f"`{name}`", part, grader, *accepted(grade, rows, label))
            for name, label in (("hard_maths", "equal"), ("boxed", "correct"))
            for every in [pairs_in(folder, name)]
            for part, rows in (("held back", list(filter(is_held_back, every))), ("all", every))
            for grader, grade in GRADERS.items()
        ),
    )


def accepted(
    grade: Callable[[str, str], bool], rows: list[dict[str, Any]], label: str
) -> list[str]:
    groups = ([row for row in rows if row[label] is wanted] for wanted in (True, False))
    return [f"{sum(grade(r['given'], r['answer']) for r in g)} of {len(g)}" for g in groups]
