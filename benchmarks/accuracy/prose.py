"""Our readings of prose beside the peers' own code."""

import re
from collections.abc import Callable, Iterator
from fractions import Fraction
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import math_verify
import verifiers as vf
from inspect_ai.scorer._common import match_str
from inspect_ai.solver._multiple_choice import parse_answers
from lm_eval.filters.extraction import MultiChoiceRegexFilter, RegexFilter

import functional_parsers as fp

from ..timing import print_table, read_rows

Rows = list[dict[str, Any]]
Reader = Callable[[Rows], list[Any]]


def each_row(read: Callable[[Any], Any]) -> Reader:
    return lambda rows: [read(row["completion"]) for row in rows]


def value_of(reading: Any) -> Fraction | None:
    try:
        return Fraction(re.sub(r"[$,]|\.$", "", str(reading)))
    except (ValueError, ZeroDivisionError):
        return None


def by_math_verify(text: str) -> Any:
    found = math_verify.parse(text)
    if not found:
        return None
    # The text that it matched, where that is a number: it turns "50%" into 1/2.
    exact = value_of(str(found[-1]).removesuffix("%"))
    try:
        return float(found[0]) if exact is None else exact
    except (TypeError, ValueError):
        return None


def by_lm_eval_number(rows: Rows) -> list[Any]:
    # The "flexible-extract" settings of its GSM8K task.
    flexible = RegexFilter("(-?[$0-9.,]{2,})|(-?[0-9]+)", group_select=-1)
    return [found for (found,) in flexible.apply([[row["completion"]] for row in rows], rows)]


def by_lm_eval_choice(rows: Rows) -> list[Any]:
    # The "flexible-extract" settings of its GPQA and MMLU tasks.
    flexible = MultiChoiceRegexFilter(r"(\([A-Z]\))", -1, ignore_case=True, ignore_punctuation=True)
    docs = [{"choices": row["options"]} for row in rows]
    found = flexible.apply([[row["completion"]] for row in rows], docs)
    return [None if label == flexible.fallback else label.strip("()") for (label,) in found]


def by_inspect_choice(rows: Rows) -> list[Any]:
    states = (
        SimpleNamespace(output=SimpleNamespace(completion=r["completion"]), choices=r["options"])
        for r in rows
    )
    return [min(parse_answers(state, multiple_correct=False), default=None) for state in states]


def by_the_publisher(rows: Rows) -> list[Any]:
    return [row["label"] for row in rows]


NUMBERS: dict[str, Reader] = {
    "**`number`**": each_row(fp.number),
    "math-verify, `parse`": each_row(by_math_verify),
    "lm-eval, flexible filter": by_lm_eval_number,
    "inspect-ai, numeric match": each_row(lambda text: match_str(text, "0", numeric=True)[0]),
    "`verifiers`, `extract_boxed_answer`": each_row(vf.extract_boxed_answer),
}
CHOICES: dict[str, Reader] = {
    "**`Choice(options)`**": lambda rows: [fp.Choice(r["options"])(r["completion"]) for r in rows],
    "lm-eval, `multi_choice_regex`": by_lm_eval_choice,
    "inspect-ai, multiple choice": by_inspect_choice,
}
TAGS: dict[str, Reader] = {
    '**`Tag("answer")`**': each_row(fp.pipe(fp.reply_text, fp.strip_think, fp.Tag("answer"))),
    "`verifiers`, `XMLParser`": each_row(vf.XMLParser(["answer"]).parse_answer),
}


def same_number(reading: Fraction, label: str) -> bool:
    decimals = len(label.partition(".")[2])
    return value_of(label) in (reading, round(reading, decimals) if decimals else reading)


def as_labelled(name: str, rows: Rows, readers: dict[str, Reader]) -> Iterator[list[str]]:
    for reader, read in readers.items():
        readings = list(map(value_of, read(rows))) if readers is NUMBERS else read(rows)
        same = same_number if readers is NUMBERS else str.__eq__
        outcomes = [
            ("same" if row["label"] is None else "missed")
            if found is None
            else ("same" if row["label"] is not None and same(found, row["label"]) else "misread")
            for found, row in zip(readings, rows, strict=True)
        ]
        counts = [*map(outcomes.count, ("same", "misread", "missed")), readings.count(None)]
        yield [f"`{name}`", reader, *(f"{count / len(rows):.1%}" for count in counts)]


def against_the_regex(rows: Rows) -> Iterator[list[object]]:
    labelled = sum(row["label"] is not None for row in rows)
    for reader, read in {**CHOICES, "the publisher's regex": by_the_publisher}.items():
        pairs = list(zip(read(rows), rows, strict=True))
        agrees = sum(found is not None and found == row["label"] for found, row in pairs)
        right = sum(found == row["answer"] for found, row in pairs)
        none = sum(found is None for found, _ in pairs)
        yield [reader, f"{agrees / labelled:.1%}", right, f"{none / len(rows):.1%}"]


def against_the_verdict(rows: Rows) -> Iterator[list[object]]:
    for reader, read in NUMBERS.items():
        pairs = zip(map(value_of, read(rows)), rows, strict=True)
        agrees = sum((found == value_of(row["answer"])) == row["correct"] for found, row in pairs)
        yield [reader, f"{agrees:,} of {len(rows):,}"]


def report(folder: Path) -> None:
    files = {"numbers": NUMBERS, "choices": CHOICES, "tagged": TAGS}
    print_table(
        ["File", "Reader", "As labelled", "Misread", "Missed", "No answer"],
        (row for name in files for row in as_labelled(name, read_rows(folder, name), files[name])),
    )
    print_table(
        ["Reader of `mmlu_pro`", "Agrees where the regex has a label", "Right", "No answer"],
        against_the_regex(read_rows(folder, "mmlu_pro")),
    )
    print_table(
        ["Reader of `gsm8k`", "Gives the authors' verdict"],
        against_the_verdict(read_rows(folder, "gsm8k")),
    )
