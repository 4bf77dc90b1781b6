"""`Field`, `MultiSelect` and `preference` on real replies, each beside a one-line pattern.

The data has no judgements and no questions with several answers, so these are the nearest checks
that it allows. Only the odd-numbered rows are read; the even ones were looked at.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import functional_parsers as fp

from ..timing import print_table, read_rows

Case = tuple[str, Any, Any]  # a text, its row's options, and what should be read
Reader = Callable[[str, Any], Any]


def last(pattern: str, text: str) -> str | None:
    return next(reversed(re.findall(pattern, text, re.IGNORECASE | re.MULTILINE)), None)


def capitals(text: str, _: object) -> tuple[str, ...] | None:
    stated = last(r"answer(?: is|:)(.*)", text) or ""
    return tuple(sorted(set(re.findall(r"\b[A-J]\b", stated)))) or None


FIELD: dict[str, Reader] = {
    "**`Field`**": lambda text, _: fp.Field("answer")(text),
    "the last `answer:` line": lambda text, _: last(r'^\s*"?answer"?: *"?(.*?)"?,?$', text),
}
SETS: dict[str, Reader] = {
    "**`MultiSelect`**": lambda text, options: fp.MultiSelect(options)(text),
    'the capitals after "answer is"': capitals,
}
MARKS: dict[str, Reader] = {
    "**`preference`**": lambda text, _: fp.preference(text),
    "the last mark": lambda text, _: last(r"\[\[([AB])>+[AB]\]\]", text),
}


def tasks(folder: Path) -> Iterator[tuple[str, dict[str, Reader], list[Case]]]:
    def rows(*names: str) -> list[tuple[str, Any, Any]]:
        held_back = (row for name in names for row in read_rows(folder, name)[1::2])
        return [
            (fp.reply_text(r["completion"]) or "", r.get("options"), r["label"]) for r in held_back
        ]

    yield "the `answer` of `json_replies`", FIELD, rows("json_replies")
    choices = rows("choices", "mmlu_pro")
    yield (
        "one option, from `choices` and `mmlu_pro`",
        SETS,
        [(t, o, (x,)) for t, o, x in choices if x],
    )
    prose = [text for text, _, _ in rows("mmlu_pro", "worked", "tagged")]
    marked = [(f"{text}\n\nAssistant B is slightly better: [[B>A]]", None, "B") for text in prose]
    yield "a mark after a real reply", MARKS, marked
    quoting = [(f'{text}\nAssistant A ends with "[[A>>B]]".', None, "B") for text, _, _ in marked]
    yield "the same, and then a quoted mark", MARKS, quoting
    yield (
        "a real reply and no verdict",
        MARKS,
        [(f"{t}\n\nBoth show work.", None, None) for t in prose],
    )


def shares(read: Reader, cases: list[Case]) -> list[str]:
    readings = ((read(text, options), label) for text, options, label in cases)
    counts = Counter(0 if got == label else 2 if got is None else 1 for got, label in readings)
    return [f"{counts[outcome] / len(cases):.1%}" for outcome in range(3)]


def report(folder: Path) -> None:
    print_table(
        ["Task", "Rows", "Reader", "As labelled", "Misread", "Missed"],
        (
            [task, f"{len(cases):,}", name, *shares(read, cases)]
            for task, readers, cases in tasks(folder)
            for name, read in readers.items()
        ),
    )
