"""Holding a call to its tool. Each fault is in words that a model can act on."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ...core._rendering import shortened
from .._json_words import TYPE_WORDS, shown
from ._schemas import (
    MAX_CHECKED_DEPTH,
    Schema,
    parameters_of,
    referred_to,
    schema_of_an_item,
    sure_types,
)


def faults_of(name: str, arguments: Mapping[str, Any], tools: Sequence[Schema]) -> Iterator[str]:
    """What is wrong with a call.

    >>> dial = {"name": "dial", "parameters": {"properties": {"n": {"type": "integer"}}}}
    >>> list(faults_of("dial", {"n": "seven"}, [dial]))
    ['in dial, n should be a whole number, but is "seven"']
    """
    parameters = parameters_of(tools)
    if name not in parameters:
        yield f"there is no tool {shown(name)}; the tools are {', '.join(parameters)}"
        return
    for fault in _faults(arguments, parameters[name], parameters[name], "", 0):
        yield f"in {name}, {fault}"


def _faults(value: Any, schema: Any, root: Schema, path: str, depth: int) -> Iterator[str]:
    if not isinstance(schema, Mapping) or depth > MAX_CHECKED_DEPTH:
        return
    has_a_null_default = "default" in schema and schema["default"] is None
    if value is None and (schema.get("nullable") or has_a_null_default):
        return
    if wanted := _wanted(value, schema):
        yield f"{path or 'the arguments'} should be {wanted}, but is {shown(value)}"
        return
    for part in (referred_to(schema, root), *schema.get("allOf", ())):
        yield from _faults(value, part, root, path, depth + 1)
    if options := schema.get("anyOf") or schema.get("oneOf"):
        first_faults = [next(_faults(value, one, root, path, depth + 1), "") for one in options]
        if all(first_faults):
            yield ", or else ".join(dict.fromkeys(first_faults))
    if isinstance(value, Mapping):
        yield from _of_members(value, schema, root, f"{path}." if path else "", depth + 1)
    elif isinstance(value, list | tuple):
        for index, item in enumerate(value):
            own = schema_of_an_item(schema, index)
            yield from _faults(item, own, root, f"{path}[{index}]", depth + 1)


def _of_members(
    members: Mapping[str, Any], schema: Schema, root: Schema, prefix: str, depth: int
) -> Iterator[str]:
    required = schema.get("required")  # Hand-written schemas may have `true` here.
    for name in required if isinstance(required, list | tuple) else ():
        if name not in members:
            yield f"{prefix}{name} is missing"
    for name, member in members.items():
        own = (schema.get("properties") or {}).get(name, schema.get("additionalProperties"))
        if own is False and "patternProperties" not in schema:
            yield f"there is no argument {shown(f'{prefix}{name}')}"
        yield from _faults(member, own, root, prefix + shortened(str(name), 40), depth)


def _wanted(value: Any, schema: Schema) -> str | None:
    """What a value should be, if it is of the wrong type or none of the choices."""
    kind, types = _type_of(value), sure_types(schema)
    is_whole = kind is float and int in types and value.is_integer()
    if types and kind not in types and not is_whole:
        named = types - {int} if float in types else types
        return " or ".join(words for one, words in TYPE_WORDS.items() if one in named)
    choices = [schema["const"]] if "const" in schema else schema.get("enum")
    if not choices or (kind is list and list not in map(_type_of, choices)):
        return None  # Hand-written schemas put the choices of an array's items on the array.
    if not any(value == one and (kind is bool) == (type(one) is bool) for one in choices):
        return f"one of {', '.join(map(shown, choices))}"
    return None


def _type_of(value: Any) -> type:
    """A tuple or a set counts as a list."""
    return next((kind for kind in TYPE_WORDS if isinstance(value, kind)), list)
