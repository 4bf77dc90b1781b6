"""The replies to fit on: real ones, variants made from them, and examples of our own."""

import json
import random
import re
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

import functional_parsers as fp

from ..timing import read_rows
from .variants import VARIANTS

SEED = 0
OURS = "our examples"
_FAMILIES = "claude llama-4 llama_adapter llava llama gemma qwen chatgpt-4o chatgpt gpt yi command"


class Row(NamedTuple):
    """A reply, the answer that it gives, and how much it counts in the fit."""

    file: str
    model: str
    task: str
    text: str
    label: str | None
    options: tuple[str, ...] | str = ""
    weight: float = 1
    held_back: bool = False  # Its errors were never looked at while the features were chosen.

    @property
    def family(self) -> str:
        """Models of one family write alike, so they are left out together."""
        name = self.model.lower().replace("athene", "llama").replace("chatgpt-4o", "gpt")
        return next((family for family in _FAMILIES.split() if family in name), name)


def is_labelled(value: Any, label: str | None) -> bool:
    """Numbers compare by value, or after rounding to the label's decimals where it has any."""
    if value is None or label is None or isinstance(value, str):
        return bool(value == label)
    decimals, value = len(label.partition(".")[2]), Fraction(value)
    try:
        return Fraction(label) in (value, round(value, decimals) if decimals else value)
    except ValueError:
        return False


def real(folder: Path, name: str) -> list[Row]:
    return [
        Row(
            name,
            r["model"],
            r.get("task", name),
            r["completion"],
            r["label"],
            tuple(r.get("options", "")),
            held_back=crc32(r["completion"].encode()) % 3 == 0,
        )
        for r in read_rows(folder, name)
    ]


_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")
_STATEMENT = re.compile(r"(?i)[^\n.]*(?:answer|\\boxed)")


def unmarked(folder: Path) -> Iterator[Row]:
    """More worked solutions: the reasoning of JSON replies, and boxed ones without their box."""
    known = {row.text for row in real(folder, "worked")}
    for row in real(folder, "json_replies"):
        text = fp.pipe(fp.json_value, fp.Key("reasoning"))(row.text)
        if isinstance(text, str) and text not in known and _ends_with(text, row.label):
            yield row._replace(file="unmarked", text=text)
    for one in read_rows(folder, "boxed"):
        text = fp.strip_think(fp.reply_text(one["completion"])) or ""
        label = fp.boxed(text)
        working = re.sub(r"[^.\n]*(?::\W*|\\[(\[]\s*)\Z", "", _STATEMENT.split(text)[0].strip())
        for made in (text.replace(f"\\boxed{{{label}}}", str(label)), working.strip()):
            if "nswer" not in made and _ends_with(made, label):
                yield Row("unmarked", one["model"], "boxed", made, label, weight=0.5)


def _ends_with(text: str, label: str | None) -> bool:
    return label in _NUMBER.findall(text[-200:].replace(",", ""))


def examples(name: str) -> list[Row]:
    """Model-labelled replies in the styles and languages that the real ones lack."""
    lines = (Path(__file__).parent / f"{name}.jsonl").read_text("utf-8").splitlines()
    return [
        Row(OURS, OURS, OURS, text, label, tuple(*options), weight=5)
        for label, text, *options in map(json.loads, lines)
    ]


def variants(rows: list[Row], names: list[str]) -> Iterator[Row]:
    for name in names:
        make, weight = VARIANTS[name]
        rng = random.Random(f"{SEED} {name}")
        for row in rows:
            if row.label and (made := make(row.text.strip(), row.label, rng)):
                yield row._replace(
                    file=f"{row.file}, {name}", text=made[0], label=made[1], weight=weight
                )


def for_numbers(folder: Path) -> list[Row]:
    worked, numbers = real(folder, "worked"), real(folder, "numbers")
    made = [
        *variants(worked, [name for name in VARIANTS if name != "no statement"]),
        *variants(numbers, ["with a clause", "no full stop", "no number"]),
    ]
    return [*worked, *numbers, *unmarked(folder), *made, *examples("numbers")]


def for_choices(folder: Path) -> list[Row]:
    choices = real(folder, "choices")
    made = variants(choices, ["no statement", "cut off at a space", "no full stop"])
    # A choice may be made long before the cut.
    made = (row for row in made if row.label or "=" in row.text)
    return [*choices, *made, *examples("choices")]
