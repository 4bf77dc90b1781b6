"""Finding a field of a row: by its usual names, or by a dotted path."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from ...extractors.tool_calls._python_style import decode_literal
from .._mistake import Mistake

Names = Sequence[Sequence[str]]
# Each group outranks the next. Two names of one group in the same row are ambiguous.
COMPLETION: Names = [
    ["completion"],
    "completions response responses output outputs generation generations generated_text "
    "model_output model_response model_completion reply".split(),
    ["prediction", "pred", "solution_str"],
    ["messages", "conversations", "conversation"],
    ["text"],
]
REFERENCE: Names = [
    ["answer"],
    "answers reference references ground_truth gts gt gold gold_answer target targets expected "
    "expected_answer correct_answer reference_answer".split(),
    ["reward_model.ground_truth", "final_answer"],
    ["solution"],
    ["label"],
]
QUESTION: Names = [
    [name]
    for name in "example_id question_id problem_id task_id prompt question problem input id".split()
]
OPTIONS: Names = [["options"], ["choices"], ["doc.options"], ["doc.choices"], ["task.data.options"]]
ABSENT: Any = object()


def spelling(name: str) -> str:
    """A name without the differences that people and tools make freely.

    >>> spelling(" Ground Truth"), spelling("groundTruth")
    ('ground_truth', 'ground_truth')
    """
    return re.sub(r"[\s-]+|(?<=[a-z])(?=[A-Z])", "_", name.strip(" \t\ufeff\u00a0")).lower()


def stored(value: Any) -> Any:
    """A list or a dict that was saved as its JSON or its `repr`; any other value as it is."""
    if isinstance(value, str) and value[:1] in ("[", "{"):
        with suppress(ValueError):
            return decode_literal(value)
    return value


def at_path(value: Any, path: str) -> Any:
    """What a dotted path leads to, in any letter case; or `ABSENT`.

    >>> at_path({"A": '[{"b.c": 1}]'}, "a.0.b.c")
    1
    """
    value = stored(value)
    if isinstance(value, Mapping):
        for key in (path, *value):
            if key in value and (key == path or spelling(str(key)) == spelling(path)):
                return value[key]
    head, dot, rest = path.partition(".")
    if (
        isinstance(value, list)
        and re.fullmatch(r"-?\d+", head)
        and -len(value) <= int(head) < len(value)
    ):
        return at_path(value[int(head)], rest) if dot else value[int(head)]
    inner = at_path(value, head) if dot and isinstance(value, Mapping) else ABSENT
    return ABSENT if inner is ABSENT else at_path(inner, rest)


def field_named(
    row: Mapping[str, Any], names: Names, option: str, taken: str | None = None
) -> str | None:
    """Which of a row's fields has one of some names."""
    for group in names:
        found = [key for key in row if spelling(key) in group and key != taken]
        found = (
            [key for key in found if key in group]
            if len({*map(spelling, found)}) == 1 < len(found)
            else found
        )
        found = found or [
            path for path in group if "." in path and at_path(row, path) is not ABSENT
        ]
        if len(found) > 1:
            raise Mistake(
                f"It could be any of the fields {', '.join(found)}. Choose one with {option}."
            )
        if found:
            return found[0]
    return None


def paths_in(row: Mapping[str, Any], depth: int = 2) -> list[str]:
    """A row's fields, for a message."""
    paths = []
    for key, value in row.items():
        inner = paths_in(value, depth - 1) if depth and isinstance(value, Mapping) else []
        paths += [f"{key}.{path}" for path in inner] or [key]
    return paths[:60]
