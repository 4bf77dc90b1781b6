"""The tool calls that a message holds in a field or a part of its own."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from ..text._json import decode_whole
from ._reasoning import parts_of
from ._roles import get, opened, role_of
from ._select import is_list

_CALL_TYPES = ("tool_use", "tool_call", "function_call", "custom_tool_call")
_CALL_FIELDS = ("function_call", "functionCall", "toolUse")


def own_calls(item: Any) -> list[Any]:
    """The calls of a message or an output item, each in its provider's shape."""
    if role_of(item) is None:
        return list(_calls_in([item]))
    # LangChain repeats the calls of `tool_calls` among the parts.
    return _listed_calls(item) or list(_calls_in([*parts_of(item), item]))


def calls_of(items: Sequence[Any], is_cut_off: bool) -> tuple[tuple[Any, Any], ...]:
    """The name and the arguments of each call of a turn's items. A broken one has no name."""
    calls = [_decoded(call) for item in items for call in own_calls(item)]
    found = list(map(name_and_arguments, calls))
    if found and is_cut_off and _ends_in_a_call(items[-1]):
        found[-1] = None, None  # Its arguments don't show it: servers close them or leave them out.
    return tuple(found)


def _decoded(call: Any) -> Any:
    """`verifiers` saves each call as JSON text."""
    with suppress(ValueError):
        return decode_whole(call) if isinstance(call, str) else call
    return call


def _ends_in_a_call(item: Any) -> bool:
    if get(opened(item), "invalid_tool_calls"):  # LangChain has set that one aside.
        return False
    calls = _listed_calls(item) or list(_calls_in([item, *parts_of(item)[-1:]]))
    return bool(calls) and get(calls[-1], "status") != "completed"


def _listed_calls(message: Any) -> list[Any]:
    listed = get(opened(message), "tool_calls")
    return list(listed) if is_list(listed) else []


def _calls_in(parts: list[Any]) -> Iterator[Any]:
    for part in parts:
        if get(part, "type") in _CALL_TYPES:
            yield part
        else:
            yield from filter(None, (get(part, name) for name in _CALL_FIELDS))


def name_and_arguments(call: Any) -> tuple[Any, Any]:
    """A call's name, and its arguments as JSON text or a mapping. No name if it isn't whole.

    >>> name_and_arguments({"function": {"name": "add", "arguments": "{}"}})
    ('add', '{}')
    """
    if get(call, "parse_error") or get(call, "status") == "incomplete":
        return None, None
    function = get(call, "function") or get(call, "custom") or call
    if isinstance(function, str):  # inspect-ai
        return function, get(call, "arguments")
    if get(call, "type") in ("custom", "custom_tool_call"):  # OpenAI's tools that take plain text
        text = get(function, "input", get(function, "arguments"))  # The second is verifiers'.
        return get(function, "name"), {"input": text}
    given = (get(function, name) for name in ("arguments", "args", "input", "parameters"))
    return get(function, "name"), next((found for found in given if found is not None), None)
