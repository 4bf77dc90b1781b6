"""Giving bare text the type that its tool declares."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from ...core._checks import describe
from ...core._frozen import freeze
from ...core._regex import regex
from .._limits import MAX_DIGITS
from ._formats import Untyped
from ._python_style import decode_literal

_TYPES: dict[str, tuple[type, ...]] = {
    "integer": (int,),
    "number": (int, float),
    "boolean": (bool,),
    "array": (list,),
    "object": (dict,),
    "null": (type(None),),
    "string": (str,),
}
_WORDS = {"true": True, "false": False, "null": None, "none": None}
_INTEGER = regex(rf"[-+]?[0-9]{{1,{MAX_DIGITS}}}")


def frozen_tools(tools: Iterable[Mapping[str, Any]]) -> tuple[Mapping[str, Any], ...]:
    """The `tools` option, checked."""
    listed = list(tools) if isinstance(tools, list | tuple) else [None]
    listed = [t.model_dump(exclude_none=True) if hasattr(t, "model_dump") else t for t in listed]  # type: ignore[union-attr]
    if not all(isinstance(tool, Mapping) and "name" in _function(tool) for tool in listed):
        raise TypeError(
            "ToolCalls's tools must be a list of schemas, each with a name and its parameters, as "
            f"an API takes them; got {describe(tools)}."
        )
    return tuple(map(freeze, listed))


def _function(tool: Mapping[str, Any]) -> Mapping[str, Any]:
    return tool.get("function") or tool


def typed(
    name: str, arguments: dict[str, Any], tools: Iterable[Mapping[str, Any]]
) -> dict[str, Any]:
    """Arguments with their declared types. Text that doesn't fit its type stays text.

    >>> add = {"name": "add", "parameters": {"properties": {"a": {"type": "integer"}}}}
    >>> typed("add", {"a": Untyped("007"), "b": Untyped("007")}, [add])
    {'a': 7, 'b': '007'}
    """
    function = next((f for f in map(_function, tools) if f["name"] == name), {})
    schema = function.get("parameters") or function.get("input_schema") or {}
    declared = schema.get("properties") or {}
    return {
        key: _converted(str(value), _types(declared.get(key), schema))
        if type(value) is Untyped
        else value
        for key, value in arguments.items()
    }


def _types(schema: Any, root: Mapping[str, Any], depth: int = 0) -> set[type]:
    if not isinstance(schema, Mapping) or depth > 8:
        return set()
    names = schema.get("type") or []
    found = {
        kind
        for name in ([names] if isinstance(names, str) else names)
        for kind in _TYPES.get(str(name).lower(), ())
    }
    found |= {type(value) for value in schema.get("enum", ())}
    others = [other for key in ("anyOf", "oneOf", "allOf") for other in schema.get(key, ())]
    if reference := schema.get("$ref"):
        others.append(
            (root.get("$defs") or root.get("definitions") or {}).get(reference.split("/")[-1])
        )
    return found.union(*(_types(other, root, depth + 1) for other in others))


def _converted(text: str, types: set[type]) -> Any:
    bare = text.strip()
    if str in types:
        return None if bare in ("null", "None") and type(None) in types else text
    value: Any
    with suppress(ValueError):
        if bare.lower() in _WORDS:
            value = _WORDS[bare.lower()]
        elif _INTEGER.fullmatch(bare):
            value = int(bare)
        else:
            value = decode_literal(bare) if types else text
        if type(value) is float and float not in types and value.is_integer():
            value = int(value)
        if type(value) in types:
            return value
    return text
