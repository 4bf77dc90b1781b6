"""Reading the `"answer"` of JSON as real models write it, beside json-repair and `json.loads`."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import json_repair

import functional_parsers as fp

from ..timing import print_table, read_rows

# The models whose replies were set aside while the repair was first written.
HELD_BACK = re.compile(r"Qwen2\.5|[Yy]i-|gemma-2-(27|9)|gpt-4-|chatgpt|command")
# What is left of a LaTeX command whose first letter was read as an escape.
DAMAGED_LATEX = re.compile(r"[\b\f]|\r(?!\n)|\t(?:imes|ext|heta|an|o|riangle|au)|\n(?:eq|mid|ot)\b")


def between_the_braces(text: str) -> Any:
    with suppress(ValueError):
        return json.loads(text[text.find("{") : text.rfind("}") + 1])
    return None


def by_json_repair(text: str) -> Any:
    value = json_repair.loads(text)
    if isinstance(value, list):  # It lists the values where it finds several.
        return next((item for item in reversed(value) if isinstance(item, dict)), None)
    return value


READERS: dict[str, Callable[[str], Any]] = {
    "**`JsonValue(repair=True)`**": fp.JsonValue(repair=True),
    "`json_value`": fp.json_value,
    "json-repair, `loads`": by_json_repair,
    "`json.loads`, first brace to last": between_the_braces,
}


def strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from strings(item)


def as_text(answer: Any) -> str | None:
    return None if answer is None else str(answer).strip()


def scores(read: Callable[[str], Any], rows: list[dict[str, Any]]) -> list[object]:
    as_labelled = misread = damaged = 0
    for row in rows:
        value = read(row["completion"])
        answer = value.get("answer") if isinstance(value, dict) else None
        is_labelled = as_text(answer) == as_text(row["label"])
        as_labelled += is_labelled
        misread += answer is not None and not is_labelled
        damaged += any(map(DAMAGED_LATEX.search, strings(value)))
    counts = as_labelled, misread, len(rows) - as_labelled - misread
    return [*(f"{count / len(rows):.1%}" for count in counts), damaged]


def report(folder: Path) -> None:
    rows = read_rows(folder, "json_replies")
    parts = {"all": rows, "held back": [row for row in rows if HELD_BACK.search(row["model"])]}
    print_table(
        ["Rows of `json_replies`", "Reader", "As labelled", "Misread", "Missed", "LaTeX damaged"],
        (
            [f"{part}, {len(its_rows):,}", name, *scores(read, its_rows)]
            for part, its_rows in parts.items()
            for name, read in READERS.items()
        ),
    )
