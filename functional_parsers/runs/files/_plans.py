"""How to read the rows that have one set of fields."""

import json
from collections.abc import Callable
from operator import itemgetter
from typing import Any, NamedTuple

from ...matchers._answers import as_text
from ...rewards._columns import (
    COMPLETION,
    ONLY_A_REFERENCE,
    OPTIONS,
    QUESTION,
    REFERENCE,
    SEVERAL_COMPLETIONS,
)
from ...turns._roles import role_of
from ...turns._select import messages_of
from .._mistake import option
from ._doubts import check_completion, unless_disputed
from ._fields import Fields, field_named
from ._layouts import failure, layout_of
from ._paths import ABSENT, at_path, first_at, spelling, stored
from ._rows import Broken, Row
from ._told import Teller, teller_for

Getter = Callable[[Row], Any]

_OF_A_SAMPLE = {str, list, type(None)}
_AS_JSON = "/reference_json"  # how `for_trl` logs a reference whole


class Plan(NamedTuple):
    name: str
    completions: Getter
    reference: Getter
    options: Getter | None
    question: Getter
    group: Getter | None
    repeated_by: str | None
    fields: Fields  # with no completion where a tool's layout says where that is
    teller: Teller | None


def _nothing(row: Row) -> None:
    return None


def _getter(row: Row, path: str | None) -> Getter:
    if path is None:
        return _nothing
    if path.endswith(_AS_JSON):
        return lambda row: _from_json(row.get(path))
    return itemgetter(path) if path in row else lambda row: first_at(row, path)


def _from_json(text: Any) -> Any:
    try:
        return json.loads(text)
    except (TypeError, ValueError):  # A row may lack it.
        return text


def _logged_by_trl(row: Row, suffix: str) -> str | None:
    return next((key for key in row if key.endswith(suffix)), None)


def _completions_at(path: str) -> Getter:
    is_plural = spelling(path.rpartition(".")[2]) in SEVERAL_COMPLETIONS

    def completions(row: Row) -> list[Any] | Broken:
        if "is_truncated" in row and row.get("error"):  # a rollout of verifiers 0.3
            return failure(row)
        value = row[path] if path in row else at_path(row, path)
        if type(value) is str and value[:1] not in "[{":
            return [value]
        if value is ABSENT:
            return Broken(f"it has no field {path!r}")
        return completions_in(value, is_plural)

    return completions


def _reference_field(row: Row, taken: str) -> str | None:
    found = field_named(row, REFERENCE, option("answer_field"), taken)
    if found and spelling(found) == "answer":
        sure = [ONLY_A_REFERENCE, ["reward_model.ground_truth"]]
        better = field_named(row, sure, option("answer_field"), taken)
        if better and first_at(row, better) not in (None, ""):
            return better
    return found


def plan_for(row: Row, given: Fields) -> Plan | None:
    """`None` if the row has nothing that looks like a completion."""
    layout = layout_of(row)
    completion, answer, question = given[:3]
    if not layout:
        completion = completion or field_named(row, COMPLETION, option("completion_field"))
        if completion is None:
            return None
        taken = completion.rpartition("*.")[2]
        answer = answer or _reference_field(row, taken)
        if not given.completion:
            check_completion(row, completion, answer)
        answer = answer or _logged_by_trl(row, _AS_JSON) or _logged_by_trl(row, "/reference")
        question = question or field_named(row, QUESTION, option("question_field"), taken)
    options = given.options or field_named(row, OPTIONS, option("options_field"))
    references = f"references from {answer!r}" if answer else "no references"
    reference = _getter(row, answer)
    if answer and not given.answer:
        reference = unless_disputed(row, answer, reference)
    return Plan(
        layout.name if layout else f"completions from {completion!r}, {references}",
        layout.completions if layout and not completion else _completions_at(completion or ""),
        layout.reference if layout and not answer else reference,
        _getter(row, options) if options else None,
        layout.question if layout and not question else _getter(row, question),
        _getter(row, given.by) if given.by else None,
        layout.repeated_by if layout else None,
        Fields(completion, answer, question, options, given.by),
        teller_for(row, completion),
    )


def completions_in(value: Any, is_plural: bool = False) -> list[Any] | Broken:
    """Where a field's name is plural, as `responses` is, its text may be a saved list of samples.

    >>> completions_in("['a', 'b']"), completions_in("['a', 'b']", is_plural=True)
    (["['a', 'b']"], ['a', 'b'])
    """
    if type(value) is list and value and type(value[0]) is dict and "role" in value[0]:
        return [value]
    if type(value) is str:
        saved = stored(value) if is_plural else None
        value = saved if _are_samples(saved) else _unsaved(value)
        if type(value) is str:
            return [value]
    if isinstance(value, (int, float)):  # A spreadsheet has made a number of the reply "42".
        return [None if value != value else as_text(value)]
    if _are_samples(value):
        return _unsaved_items(value)
    try:
        messages_of(value)
    except TypeError:
        return Broken(f"its completion is a {type(value).__name__} with no text or messages")
    return [value]


def _unsaved_items(items: list[Any]) -> list[Any]:
    """TRL saves each message of one conversation as a JSON string of its own."""
    if not any(type(item) is str and item[:1] in "[{" for item in items):
        return items
    samples = [_unsaved(item) if type(item) is str else item for item in items]
    if any(isinstance(one, dict) and role_of(one) for one in samples):
        turns = list(map(stored, items))
        return [turns] if all(map(role_of, turns)) else samples
    return samples


def _unsaved(text: str) -> Any:
    # A reply may be JSON too, so only what has roles is taken for saved messages.
    may_be_messages = text[:1] in "[{" and any(key in text for key in ("role", "from", "type"))
    return saved if may_be_messages and _has_roles(saved := stored(text)) else text


def _are_samples(value: Any) -> bool:
    if not isinstance(value, list) or not value:
        return False
    return {*map(type, value)} <= _OF_A_SAMPLE or all(map(_is_choice, value))


def _is_choice(item: Any) -> bool:
    return (
        isinstance(item, dict)
        and "index" in item
        and not item.keys().isdisjoint(("text", "message"))
    )


def _has_roles(value: Any) -> bool:
    try:
        return not isinstance(value, str) and "assistant" in map(role_of, messages_of(value))
    except TypeError:
        return False
