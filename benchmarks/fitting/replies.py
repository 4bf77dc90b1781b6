"""The replies to fit on: real ones, variants made from them, and examples of our own."""

import json
import random
import re
from collections.abc import Callable, Iterator
from fractions import Fraction
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

import functional_parsers as fp

from ..timing import read_rows
from . import opinions
from .variants import NAMES, VARIANTS, with_names

SEED = 0
OURS = "our examples"
_FAMILIES = "claude llama-4 llama_adapter llava llama gemma qwen chatgpt-4o chatgpt gpt yi command"


class Row(NamedTuple):
    """A reply, the answer that it gives, and how much it counts in the fit."""

    file: str
    model: str
    task: str
    text: str
    label: Any
    step: Any = fp.number
    weight: float = 1
    held_back: bool = False  # Its errors were never looked at while the features were chosen.

    @property
    def family(self) -> str:
        """Models of one family write alike, so they are left out together."""
        name = self.model.lower().replace("athene", "llama").replace("chatgpt-4o", "gpt")
        return next((family for family in _FAMILIES.split() if family in name), name)


def is_labelled(value: Any, label: Any, step: Any = None) -> bool:
    """Numbers compare by value, or after rounding to the label's decimals where it has any."""
    if step == fp.expression and value is not None and label is not None:
        return _DRESS.sub("", value) == _DRESS.sub("", label) or fp.math_match(value, label)
    if value is None or isinstance(value, str) or not isinstance(label, str):
        return bool(value == label)
    decimals, value = len(label.partition(".")[2]), Fraction(value)
    try:
        return Fraction(label) in (value, round(value, decimals) if decimals else value)
    except ValueError:
        return False


def _step_for(name: str, row: dict[str, Any]) -> Any:
    if name == "judge_scores":
        return fp.JudgeScore(pair=True) if row["task"] == "pair" else fp.JudgeScore(0, row["high"])
    if name == "labels":
        return fp.Label(row["labels"])
    if "choices" in name:
        return fp.Choice(row.get("options", "ABCD"))
    return fp.expression if name == "expressions" else fp.number


def real(folder: Path, name: str) -> list[Row]:
    """A file's rows. Some are held back, and the replies to one question stay together."""
    one_in = 12 if name == "expressions" else 3
    return [
        Row(
            name,
            r["model"],
            r.get("task", name),
            r["completion"],
            tuple(r["label"]) if isinstance(r["label"], list) else r["label"],
            _step_for(name, r),
            held_back=crc32(r.get("question", r["completion"]).encode()) % one_in == 0,
        )
        for r in read_rows(folder, name)
    ]


_DRESS = re.compile(r"\s|\$|\\[()\[\]]")
_FORMULA = re.compile(r"[\\√π^!(,/:]|\d ?[a-z]\b|\b[x-z]\b|\d and \d|sqrt|pi\b")
_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")
_STATEMENT = re.compile(r"(?i)[^\n.]*(?:answer|\\boxed)")


def unmarked(folder: Path) -> Iterator[Row]:
    """More worked solutions: the reasoning of JSON replies, and boxed ones without their box."""
    known = {row.text for row in real(folder, "worked")}
    for row in real(folder, "json_replies"):
        text = fp.pipe(fp.json_value, fp.Key("reasoning"))(row.text)
        if isinstance(text, str) and text not in known and _ends_with(text, row.label):
            yield row._replace(file="unmarked", text=text)
    yield from (row for row in _without_a_box(folder) if _ends_with(row.text, row.label))


def _without_a_box(folder: Path) -> Iterator[Row]:
    for one in read_rows(folder, "boxed"):
        text = fp.strip_think(fp.reply_text(one["completion"])) or ""
        label = fp.boxed(text)
        working = re.sub(r"[^.\n]*(?::\W*|\\[(\[]\s*)\Z", "", _STATEMENT.split(text)[0].strip())
        for made in (text.replace(f"\\boxed{{{label}}}", str(label)), working.strip()):
            if "nswer" not in made:
                yield Row("unmarked", one["model"], "boxed", made, label, weight=0.5)


def unboxed(folder: Path) -> Iterator[Row]:
    """Right replies with a plain number and no box, and those that say that a fact is missing."""
    for name in ("unboxed", "thinking"):
        for one in read_rows(folder, name):
            text, label = one["completion"], one["answer"]
            held_back = crc32(text.encode()) % 3 == 0
            row = Row(name, one["model"], one["task"], text, label, held_back=held_back)
            if one["task"] == "refusal":
                yield row._replace(file="refusals", label=None)
            elif one["correct"] and _ends_with(text, label):
                yield row._replace(text=text.replace(f"\\boxed{{{label}}}", label))


def _ends_with(text: str, label: str | None) -> bool:
    return label in _NUMBER.findall(text[-200:].replace(",", ""))


def examples(name: str) -> list[Row]:
    """Model-labelled replies in the styles and languages that the real ones lack."""
    lines = (Path(__file__).parent / f"{name}.jsonl").read_text("utf-8").splitlines()
    build = {"numbers": fp.Number, "choices": fp.Choice, "labels": fp.Label}.get(name, fp.Verdict)
    return [
        Row(OURS, OURS, OURS, text, label, build(*options), weight=5)
        for label, text, *options in map(json.loads, lines)
    ]


def surveyed(replies: Callable[[random.Random], Iterator[tuple[str, Any]]], step: Any) -> list[Row]:
    return [Row(OURS, OURS, OURS, *reply, step) for reply in replies(random.Random(SEED))]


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
        *variants(numbers, ["with a clause", "no full stop", "no number", "with a lead-in"]),
    ]
    return [*worked, *numbers, *unmarked(folder), *unboxed(folder), *made, *examples("numbers")]


def for_choices(folder: Path) -> list[Row]:
    choices = real(folder, "choices")
    made = variants(choices, ["no statement", "cut off at a space", "no full stop"])
    # A choice may be made long before the cut.
    made = (row for row in made if row.label or "=" in row.text)
    return [*choices, *made, *examples("choices"), *surveyed(opinions.choices, fp.choice)]


def _by_their_text(choices: list[Row]) -> Iterator[Row]:
    """Replies that choose an option in words, as rows for `Label` or `verdict`."""
    for row in choices:
        texts = [text.lower() for text in row.step.options]
        if row.label and all(map(str.isalpha, texts)) and len(set(texts)) == len(texts):
            chosen = texts[ord(row.label) - ord("A")]
            text = re.sub(r"\([A-J]\) ?", "", row.text)
            if re.search(rf"(?i)\b{chosen}\b", text):
                is_verdict = sorted(texts) == ["no", "yes"]
                step, label = (
                    (fp.verdict, chosen == "yes") if is_verdict else (fp.Label(texts), chosen)
                )
                yield row._replace(file="choices, in words", text=text, label=label, step=step)


def for_labels(folder: Path) -> list[Row]:
    """For `Label`, `Verdict`, `JudgeScore` and `Preference`, which share their weights."""
    rng, step = random.Random(SEED), fp.Label(NAMES)
    worked = real(folder, "worked")
    swapped = [
        row._replace(file="worked, with names", text=made[0], label=made[1], step=step, weight=0.2)
        for row in [*worked, *variants(worked, ["with a clause", "chat style", "conclusion first"])]
        if row.label and (made := with_names(row.text.strip(), row.label, rng))
    ]
    labels = [row._replace(weight=3) for row in real(folder, "labels")]
    return [
        *(*labels, *real(folder, "judge_scores"), *_by_their_text(real(folder, "choices"))),
        *(*swapped, *variants(labels, ["cut off between words"]), *examples("labels")),
        *examples("verdicts"),
        *surveyed(opinions.stances, fp.Label(["agree", "disagree"])),
    ]


_LISTS = [
    ("The solutions are {}.", "t_1 = 2, t_2 = 7"),
    ("The eigenvalues are {}.", "k_1 = 3, k_2 = 5"),
]


def _more_formulas(folder: Path) -> Iterator[Row]:
    """Replies that end on a formula, once their box or their tag is taken away."""
    untagged = [
        Row("policies", r["model"], r["task"], r["completion"].split("</think>")[0], r["label"])
        for r in read_rows(folder, "policies")
    ]
    for row in (*_without_a_box(folder), *untagged):
        text, label = row.text.removeprefix("<think>").strip(), _DRESS.sub("", row.label or "")
        if _FORMULA.search(label) and label in _DRESS.sub("", text[-250:]):
            yield row._replace(text=text, step=fp.expression, weight=2)


def for_expressions(folder: Path) -> list[Row]:
    """A plain number is an expression too, so the replies that teach `number` teach this."""
    own = [row._replace(weight=4) for row in real(folder, "expressions")]
    own += [
        Row("unboxed", one["model"], "math", one["completion"], one["answer"], fp.expression)
        for one in read_rows(folder, "unboxed")
        if one["task"] == "math" and one["correct"] and not _NUMBER.fullmatch(one["answer"])
    ]
    cuts = [name for name in VARIANTS if "cut off" in name]
    plain = [
        row
        for row in for_numbers(folder)
        if row.label or "cut off" in row.file or not _FORMULA.search(row.text[-200:])
    ]
    return [
        *(*own, *variants(own, [*cuts, "with a clause", "answer first", "no full stop"])),
        *_more_formulas(folder),
        *(row._replace(step=fp.expression, weight=row.weight / 2) for row in plain),
        *(Row(OURS, OURS, OURS, form.format(one), one, fp.expression, 5) for form, one in _LISTS),
    ]
