"""Reading tool calls with what the reference says of them."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from ..core._found import Found, NoAnswer
from ..core._frozen import freeze
from ..core._kinds import AnyStep, changed
from ..core._step import step
from ..extractors.tool_calls._step import NO_CALL, ToolCalls
from ..matchers._exact import call_data
from ..matchers._undecided import Undecided
from ..text._json import decode_whole
from ..turns._select import is_list

_TYPE_NAMES = {bool: "boolean", int: "number", float: "number", str: "string", type(None): "null"}


@step(takes="turn")
class _ExpectedCalls(ToolCalls):
    """Its `tools` only give types. With none, no call is expected, and making none is an answer."""

    def read(self, completion: Any) -> Found[Any] | NoAnswer:
        found = self._as_written(completion)
        if found == NO_CALL and not self.tools and getattr(completion, "reply", completion).strip():
            return Found((), rule="no call")
        return found


def tools_like(reference: Any) -> tuple[Any, ...] | None:
    """Schemas with the types of a reference's arguments; `None` if it holds no calls.

    >>> tools_like([{"name": "f", "arguments": {"a": 1}}])[0]["parameters"]
    {'type': 'object', 'properties': {'a': {'type': 'number'}}}
    """
    with suppress(Undecided, ValueError):
        calls = decode_whole(reference) if isinstance(reference, str) else reference
        by_name: dict[str, dict[str, Any]] = {}
        for name, arguments in map(call_data, calls if is_list(calls) else [calls]):
            by_name.setdefault(name, {}).update(arguments)
        tools = ({"name": name, "parameters": _schema_of(one)} for name, one in by_name.items())
        return tuple(map(freeze, tools))
    return None


def _schema_of(value: Any) -> dict[str, Any]:
    if isinstance(value, Mapping):
        return {"type": "object", "properties": {key: _schema_of(value[key]) for key in value}}
    if is_list(value):
        return {"type": "array", "items": next(map(_schema_of, value), {})}
    return {"type": _TYPE_NAMES.get(type(value), "string")}


def expecting(extractor: AnyStep, tools: tuple[Any, ...]) -> AnyStep:
    """The extractor, with those types in each step that reads calls and has none of its own."""

    def typed(one: Any) -> Any:
        if type(one) is not ToolCalls or (one.tools and tools):
            return one
        return _ExpectedCalls(one.dialect, tools, one.strict)

    return changed(extractor, typed)
