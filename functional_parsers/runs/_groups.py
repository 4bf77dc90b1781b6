"""The groups that `by` makes: their labels, and their order."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from itertools import takewhile
from typing import Any

from ..core._rendering import shortened
from ..matchers._answers import as_text
from ._mistake import Mistake, option

MAX_GROUPS = 10_000
NO_GROUP = "(none)"
_WIDEST_LABEL = 60
_LAST = re.compile(r"(?i)(?<![a-z])(?:final|last|latest|end)(?![a-z])")
_NUMBER = re.compile(r"((?:^-)?\d{1,18}(?:\.\d+)?)")


def group_label(value: Any) -> str:
    if type(value) is int:  # a step, on every row of a training log
        return str(value)
    return NO_GROUP if value in (None, "") else as_text(value).strip()


def check_groups(count: int, by: str | None) -> None:
    if count > MAX_GROUPS:
        raise Mistake(
            f"{option('by')} {by} has over {MAX_GROUPS:,} values. Choose a coarser field."
        )


def short_labels(labels: Collection[str]) -> list[str]:
    """Labels for a table, which stay different however long they are.

    >>> short_labels([f"/{'runs' * 20}/step-{n}/{'x' * 40}" for n in (1, 2)])
    ['…step-1/xxx...', '…step-2/xxx...']
    """
    folders = zip(*(label.split("/")[:-1] for label in labels), strict=False)
    shared = sum(len(same[0]) + 1 for same in takewhile(lambda at: len({*at}) == 1, folders))
    for cut in (0, shared):
        short = [shortened(f"…{label[cut:]}" if cut else label, _WIDEST_LABEL) for label in labels]
        if len(set(short)) == len(short):
            return short
    return list(labels)


def in_order(labels: Collection[str]) -> list[str]:
    """Steps by their numbers, and then any others as they came."""
    return list(dict.fromkeys([*steps_in(labels), *labels]))


def steps_in(labels: Iterable[str]) -> list[str]:
    """The labels in the order of their numbers, if they are steps; else none.

    Of those with no number, one such as "final" comes last, and the others are left out.

    >>> steps_in(["ckpt-10", "final", "(none)", "ckpt-9"]), steps_in(["qwen-7b", "llama-8b"])
    (['ckpt-9', 'ckpt-10', 'final'], [])
    """
    splits = {label: _NUMBER.split(label) for label in labels}
    shapes = Counter(tuple(split[::2]) for split in splits.values() if split[1:])
    usual = max(shapes, key=shapes.__getitem__, default=None)
    parts = {label: split for label, split in splits.items() if tuple(split[::2]) == usual}
    last = [label for label in splits if label not in parts and _LAST.search(label)][:1]
    are_others = any(splits[label][1:] for label in splits.keys() - parts.keys() - {*last})
    if not parts or are_others or 2 * len(parts) < len(splits):
        return []
    return [*sorted(parts, key=lambda label: list(map(float, parts[label][1::2]))), *last]
