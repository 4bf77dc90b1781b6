"""A field's value as completions: one, or a list of several samples."""

from typing import Any

from ...messages._roles import role_of
from ...messages._select import messages_of
from ...rewards._answers import as_text
from ._paths import stored
from ._rows import Broken

_OF_A_SAMPLE = {str, list, type(None)}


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
