"""Each line of the manual's task table, with no options, beside the simplest reader."""

import ast
import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

import functional_parsers as fp

from ..timing import print_table, read_rows

Row = dict[str, Any]


class Simplest(NamedTuple):
    name: str
    pays: Callable[[str, Any], object]


class Task(NamedTuple):
    """A reply must be paid as its publisher graded it, or else for its own label."""

    name: str
    file: str
    reward: Callable[..., Any]
    simplest: Simplest
    against: str = "answer"
    kind: str | None = None
    one_in: int = 3


def last(pattern: str, text: str) -> str:
    return next(reversed(re.findall(pattern, text, re.DOTALL)), "")


def same_text(given: object, reference: object) -> bool:
    return re.sub(r"[\s$]", "", str(given)).lower() == re.sub(r"[\s$]", "", str(reference)).lower()


def definitions(code: str) -> set[str]:
    with suppress(SyntaxError):
        kinds = (ast.FunctionDef, ast.ClassDef)
        return {ast.dump(node) for node in ast.parse(code).body if isinstance(node, kinds)}
    return set()


def defines_the_same(code: str, reference: str) -> bool:
    """It stands in for the user's tests, which the reference passed."""
    return bool(code) and definitions(reference) <= definitions(code)


def by_last_number(text: str, reference: Any) -> bool:
    with suppress(ValueError):
        return float(last(r"-?\d[\d,]*(?:\.\d+)?", text).replace(",", "")) == float(reference)
    return False


def by_braces(text: str, reference: Any) -> bool:
    with suppress(ValueError):
        value = json.loads(text[text.find("{") : text.rfind("}") + 1])
        return same_text(value.get("answer"), reference)
    return False


def tagged(text: str) -> str:
    return last(r"<answer>(.*?)</answer>", text).strip()


def by_commas(text: str, reference: list[str]) -> bool:
    return [item.strip("[]'\" ") for item in tagged(text).split(",")] == reference


def by_spaces(text: str, reference: list[list[Any]]) -> bool:
    rows = [line.split() for line in tagged(text).splitlines()]
    return rows == [list(map(str, row)) for row in reference]


def last_match(name: str, pattern: str) -> Simplest:
    return Simplest(name, lambda text, reference: same_text(last(pattern, text), reference))


BOX = last_match("the last box, as text", r"\\boxed\{([^\n]*)\}")
TAG = last_match("the last tag, as text", r"<answer>(.*?)</answer>")
LETTER = last_match("the last `(A)`", r"\(([A-J])\)")
NUMBER = Simplest("the last number", by_last_number)
WHOLE = Simplest("the whole reply", lambda text, every: any(same_text(text, x) for x in every))
FENCE = Simplest(
    "the last fence",
    lambda text, reference: defines_the_same(last(r"```\w*\n(.*?)```", text), reference),
)

MATHS, UNBOXED = fp.Reward(fp.boxed, fp.math_match), fp.Reward(fp.expression, fp.math_match)
IN_PROSE, CHOICE = fp.Reward(fp.number, fp.number_match), fp.Reward(fp.choice)
SHORT = fp.Reward(fp.final_answer, fp.phrase_match)
LIST = fp.Reward(fp.items, fp.SetMatch(partial=True))
JSON = fp.Reward(fp.pipe(fp.json_value, fp.Key("answer")))
CODE = fp.Reward(fp.CodeBlock("python"), defines_the_same)


def by_label(text: str, reference: str, labels: list[str], **_: Any) -> Any:
    return fp.Reward(fp.Label(labels))(text, reference)


def last_word(text: str, reference: str) -> bool:
    return same_text(last(r"\w+", text), reference)


TASKS = [
    Task("maths", "boxed", MATHS, BOX),
    Task("maths", "thinking", MATHS, BOX),
    Task("maths", "physics", MATHS, BOX),
    Task("maths with no box", "unboxed", UNBOXED, NUMBER, kind="math"),
    Task("maths with no box", "policies", UNBOXED, TAG),
    Task("a number in prose", "unboxed", IN_PROSE, NUMBER, kind="gsm8k"),
    Task("a number in prose", "gsm8k", IN_PROSE, NUMBER),
    Task("multiple choice", "choices", CHOICE, LETTER, "label"),
    Task("multiple choice", "mmlu_pro", CHOICE, LETTER, "label"),
    Task("a label", "labels", by_label, Simplest("the last word", last_word), "label"),
    Task("short answer", "short_answers", SHORT, WHOLE, one_in=12),
    Task("list", "puzzles", LIST, Simplest("the tag, split", by_commas), "label", "list"),
    Task(
        "grid",
        "puzzles",
        fp.Reward(fp.grid),
        Simplest("the tag, split", by_spaces),
        "label",
        "grid",
    ),
    Task("JSON", "json_replies", JSON, Simplest("first brace to last", by_braces), "label"),
    Task("code", "programs", CODE, FENCE, "label"),
]


def held_back(folder: Path, task: Task) -> Iterator[Row]:
    for row in read_rows(folder, task.file):
        if "given" in row:
            row["completion"] = rf"\boxed{{{row['given']}}}"
        is_of_the_task = task.kind in (None, row.get("kind"), row.get("task"))
        checksum = crc32(row.get("question", row["completion"]).encode())
        if is_of_the_task and row[task.against] is not None and checksum % task.one_in == 0:
            yield row


def shares(paid: list[bool], due: list[bool]) -> list[str]:
    pairs = list(zip(paid, due, strict=True))
    agrees = sum(one == other for one, other in pairs)
    return [f"{count / len(pairs):.1%}" for count in (agrees, pairs.count((True, False)))]


def line(folder: Path, task: Task) -> list[object]:
    ours, simplest, due = [], [], []
    for row in held_back(folder, task):
        text, reference = row["completion"], row[task.against]
        columns = {name: row[name] for name in ("question", "options", "labels") if name in row}
        ours.append(task.reward(text, reference, **columns) == 1)
        simplest.append(bool(task.simplest.pays(text, reference)))
        due.append(task.against == "label" or bool(row["correct"]))
    agrees, _ = shares(simplest, due)
    ours_agrees, too_kind = shares(ours, due)
    if task.against == "label":
        too_kind = "-"
    return [
        task.name,
        f"`{task.file}`",
        len(due),
        ours_agrees,
        too_kind,
        task.simplest.name,
        agrees,
    ]


def report(folder: Path) -> None:
    print_table(
        ["Task", "File", "Rows", "Agrees", "Pays a wrong one", "The simplest reader", "Agrees"],
        (line(folder, task) for task in TASKS),
    )
