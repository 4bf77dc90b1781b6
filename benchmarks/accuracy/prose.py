"""Our readings of prose, on replies left out of the fit, beside the peers' own code."""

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

from ..fitting.held_out import Reading, by_model, by_task
from ..fitting.replies import for_choices, for_numbers, is_labelled
from ..timing import print_table, read_rows

Rows = list[dict[str, Any]]
Reader = Callable[[Rows], list[Any]]


def last(pattern: str, text: str) -> Any:
    return next(reversed(re.findall(pattern, text)), None)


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


def last_number(text: str) -> str | None:
    return last(r"-?\d[\d,]*(?:\.\d+)?", text)


NUMBERS: dict[str, Reader] = {
    "the last number, by a regex": each_row(last_number),
    "math-verify, `parse`": each_row(by_math_verify),
    "lm-eval, flexible filter": by_lm_eval_number,
    "inspect-ai, numeric match": each_row(lambda text: match_str(text, "0", numeric=True)[0]),
    "`verifiers`, `extract_boxed_answer`": each_row(vf.extract_boxed_answer),
}
CHOICES: dict[str, Reader] = {
    "the last `(A)`, by a regex": each_row(lambda text: last(r"\(([A-J])\)", text)),
    "lm-eval, `multi_choice_regex`": by_lm_eval_choice,
    "inspect-ai, multiple choice": by_inspect_choice,
}
OUR_CHOICE: dict[str, Reader] = {
    "**`Choice(options)`**": lambda rows: [fp.Choice(r["options"])(r["completion"]) for r in rows]
}
TAGS: dict[str, Reader] = {
    '**`Tag("answer")`**': each_row(fp.pipe(fp.reply_text, fp.strip_think, fp.Tag("answer"))),
    "`verifiers`, `XMLParser`": each_row(vf.XMLParser(["answer"]).parse_answer),
}


def shares(values: list[Any], labels: list[Any], step: Any = None) -> list[str]:
    """As labelled, misread and missed."""
    right = [is_labelled(value, label, step) for value, label in zip(values, labels, strict=True)]
    wrong = [value is None for value, is_right in zip(values, right, strict=True) if not is_right]
    return [f"{n / len(values):.1%}" for n in (sum(right), wrong.count(False), wrong.count(True))]


def ours(readings: list[Reading], least: float = 0) -> list[str]:
    values = [one.value if one.confidence >= least else None for one in readings]
    return shares(values, [one.row.label for one in readings])


def held_back(readings: list[Reading], file: str) -> list[Reading]:
    return [one for one in readings if one.row.file == file and one.row.held_back]


def beside_the_peers(readings: list[Reading], tasks: list[Reading]) -> Iterator[list[object]]:
    for file in ("worked", "numbers", "unboxed", "refusals", "choices"):
        step = "Choice(options)" if file == "choices" else "number"
        some = held_back(readings, file)
        yield [f"`{file}`", len(some), f"**`{step}`**", *ours(some)]
        if file == "worked":
            yield ["", "", "the same, with `min_confidence=0.95`", *ours(some, 0.95)]
            yield ["", "", "the same, on tasks left out", *ours(held_back(tasks, file))]
        rows = [
            {"completion": one.row.text, "options": getattr(one.row.step, "options", ())}
            for one in some
        ]
        for peer, read in (CHOICES if file == "choices" else NUMBERS).items():
            values = read(rows) if file == "choices" else list(map(value_of, read(rows)))
            yield ["", "", peer, *shares(values, [one.row.label for one in some])]


def on_variants(readings: list[Reading]) -> Iterator[list[object]]:
    for file in dict.fromkeys(one.row.file for one in readings if "worked, " in one.row.file):
        some = held_back(readings, file)
        numbers = [value_of(last_number(one.row.text)) for one in some]
        baseline = shares(numbers, [one.row.label for one in some])[0]
        yield [file.removeprefix("worked, "), len(some), *ours(some), baseline]


def for_a_judge(readings: list[Reading]) -> Iterator[list[object]]:
    """What `Judged` would ask about, and the misreads that the rules would still keep."""
    for least in (0, 0.5, 0.8, 0.9, 0.95, 0.99):
        row: list[object] = [least]
        for file in ("worked", "numbers"):
            some = held_back(readings, file)
            asked = sum(one.value is None or one.confidence < least for one in some)
            row += [f"{asked / len(some):.1%}", ours(some, least)[1]]
        yield row


def on_tags(rows: Rows) -> Iterator[list[str]]:
    for reader, read in TAGS.items():
        yield [reader, *shares(read(rows), [row["label"] for row in rows])]


def against_the_regex(rows: Rows) -> Iterator[list[object]]:
    labelled = sum(row["label"] is not None for row in rows)
    for reader, read in {
        **OUR_CHOICE,
        **CHOICES,
        "the publisher's regex": by_the_publisher,
    }.items():
        pairs = list(zip(read(rows), rows, strict=True))
        agrees = sum(found is not None and found == row["label"] for found, row in pairs)
        right = sum(found == row["answer"] for found, row in pairs)
        none = sum(found is None for found, _ in pairs)
        yield [reader, f"{agrees / labelled:.1%}", right, f"{none / len(rows):.1%}"]


def against_the_verdict(rows: Rows) -> Iterator[list[object]]:
    for reader, read in {"**`number`**": each_row(fp.number), **NUMBERS}.items():
        pairs = zip(map(value_of, read(rows)), rows, strict=True)
        agrees = sum((found == value_of(row["answer"])) == row["correct"] for found, row in pairs)
        yield [reader, f"{agrees:,} of {len(rows):,}"]


def report(folder: Path) -> None:
    numbers, outcomes = for_numbers(folder), ["As labelled", "Misread", "Missed"]
    readings = [*by_model(numbers), *by_model(for_choices(folder))]
    print_table(["File", "Rows", "Reader", *outcomes], beside_the_peers(readings, by_task(numbers)))
    print_table(["`worked`, altered", "Rows", *outcomes, "The last number"], on_variants(readings))
    asked = [f"`{file}`: {what}" for file in ("worked", "numbers") for what in ("asked", "misread")]
    print_table(["`min_confidence`", *asked], for_a_judge(readings))
    print_table(["Reader of `tagged`", *outcomes], on_tags(read_rows(folder, "tagged")))
    print_table(
        ["Reader of `mmlu_pro`", "Agrees where the regex has a label", "Right", "No answer"],
        against_the_regex(read_rows(folder, "mmlu_pro")),
    )
    print_table(
        ["Reader of `gsm8k`", "Gives the authors' verdict"],
        against_the_verdict(read_rows(folder, "gsm8k")),
    )
