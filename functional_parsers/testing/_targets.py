"""What a reference may ask for, as a reply would spell it: one answer, or a whole collection."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain, count, islice
from string import ascii_uppercase
from typing import Any, NamedTuple

from ..core._regex import regex
from ..extractors._items import items
from ..messages._select import is_list
from ..rewards._answers import as_text, is_target
from ..rewards._number import value_of

Joiner = Callable[[Sequence[Any]], str]
_RIVALS = 3
_LABEL = regex(r"\(?[A-Z]\)?")
_LABELS = regex(r"[A-J]{2,9}")
_VERDICTS = ["no", "yes", "true", "false"]


class Target(NamedTuple):
    """The `right` answer and wrong `rivals` of its kind. A collection has `members` to `join`."""

    right: str
    rivals: list[str]
    members: Sequence[Any] = ()
    join: Joiner = str


def unwrapped(answer: Any) -> Any:
    """A reference without verl's wrapper, and with NumPy's arrays as lists."""
    if is_target(answer):
        answer = answer["target"]
    answer = answer.tolist() if hasattr(answer, "tolist") else answer
    return list(map(unwrapped, answer)) if is_list(answer) else answer


def single_targets(answer: Any) -> list[Target]:
    """The reference as one answer. Of a list of accepted ones, that is the first."""
    reference = unwrapped(answer)
    accepted = reference if isinstance(reference, list) and reference else [reference]
    rivals = [spelt(rival) for rival in islice(_rivals(accepted[0], accepted), _RIVALS)]
    rights = [accepted[0], answer] if isinstance(answer, Mapping) else accepted[:1]
    return [Target(right, rivals) for right in dict.fromkeys(map(spelt, rights))]


def whole_targets(answer: Any) -> list[Target]:
    """The reference as a collection, in each usual spelling."""
    members = unwrapped(answer)
    if isinstance(members, str):
        members = list(members if _LABELS.fullmatch(members) else items(members) or ())
    if not isinstance(members, list) or not members:
        return []
    size, others = len(members), wrong_members(members, _RIVALS * len(members))
    rivals = [others[start : start + size] for start in range(0, len(others), size)]
    are_rows = all(isinstance(member, list) for member in members)
    joiners = [_as_json, _as_rows] if are_rows else [_with_commas, _as_json, _as_bullets]
    return [Target(join(members), list(map(join, rivals)), members, join) for join in joiners]


def wrong_members(members: Sequence[Any], how_many: int) -> list[Any]:
    """Items of the same kind that a collection doesn't have."""
    return list(islice(_rivals(members[0], members), how_many))


def spelt(value: Any) -> str:
    """One answer, as a reply would write it."""
    return _as_json(value) if isinstance(value, Mapping | list) else as_text(value)


def _as_json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, default=as_text)


def _with_commas(members: Sequence[Any]) -> str:
    return ", ".join(map(spelt, members))


def _as_bullets(members: Sequence[Any]) -> str:
    return "".join(f"\n- {spelt(member)}" for member in members) + "\n"


def _as_rows(rows: Sequence[Any]) -> str:
    return "".join("\n" + " ".join(map(spelt, row)) for row in rows) + "\n"


def _rivals(right: Any, accepted: Sequence[Any]) -> Iterator[Any]:
    """Wrong answers of the same kind, without end."""
    taken = {spelt(one).strip("()").lower() for one in accepted}
    taken |= {word for one in taken for word in one.split()}  # Some matchers pay for a word.
    return (other for other in _others(right) if spelt(other).strip("()").lower() not in taken)


def _others(right: Any) -> Iterator[Any]:
    if isinstance(right, list) and right:
        return map(list, zip(*map(_others, right), strict=False))
    if isinstance(right, Mapping) and right:
        return (dict(zip(right, other, strict=True)) for other in _others(list(right.values())))
    text, words = spelt(right), (f"Lima{number}" for number in count(2))
    if _LABEL.fullmatch(text):
        return chain((text.replace(text.strip("()"), one) for one in ascii_uppercase), words)
    if text.lower() in _VERDICTS:
        return chain(_VERDICTS, words)
    if (value := value_of(text)) is not None:
        return map(str if isinstance(right, str) else int, count(int(value) + 2))
    return chain(["red", "Lima", "oak", "Venus", "tin"], words)
