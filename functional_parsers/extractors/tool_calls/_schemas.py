"""Tools' schemas, and giving an argument the type that its tool declares."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from toolz import concat

from ...core._checks import describe
from ...core._frozen import freeze
from ...core._regex import regex
from ...text._json import decode_literal, decode_whole
from ...text._literals import MAX_DIGITS
from ._readers import Elements, Untyped, grouped

Schema = Mapping[str, Any]
# JSON Schema's name for each type, and then those that hand-written schemas use.
_TYPES: dict[str, tuple[type, ...]] = {
    name: types
    for names, types in {
        "integer int uint long short unsigned": (int,),
        "number float double": (int, float),
        "boolean bool": (bool,),
        "array arr list tuple sequence": (list,),
        "object dict": (dict,),
        "null none": (type(None),),
        "string str text char varchar": (str,),
    }.items()
    for name in names.split()
}
_AFTER_THE_NAME = regex(r"[^a-z].*")  # as in int32 and List[str]
_MAX_ALTERNATIVES_DEEP = 8
MAX_CHECKED_DEPTH = 12  # of values and references. Alternatives multiply the work at each level.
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


def parameters_of(tools: Iterable[Mapping[str, Any]]) -> dict[str, Schema]:
    """Each tool's schema, by its name."""
    return {
        one["name"]: one.get("parameters")
        or one.get("input_schema")
        or one.get("inputSchema")
        or {}
        for one in map(_function, tools)
    }


def typed(
    name: str, arguments: dict[str, Any], tools: Iterable[Mapping[str, Any]]
) -> dict[str, Any]:
    """Arguments with their declared types. Text that doesn't fit its type stays text.

    >>> add = {"name": "add", "parameters": {"properties": {"a": {"type": "integer"}}}}
    >>> typed("add", {"a": Untyped("007"), "b": Untyped("007")}, [add])
    {'a': 7, 'b': '007'}
    """
    schema = parameters_of(tools).get(name, {})
    return _members(arguments, [schema], schema)


def decoded(name: str, arguments: Mapping[str, Any], tools: Iterable[Schema]) -> dict[str, Any]:
    """Arguments, with JSON text decoded wherever an object or an array is wanted."""
    root = parameters_of(tools).get(name, {})
    return dict(_decoded(dict(arguments), [root], root, MAX_CHECKED_DEPTH))


def _decoded(value: Any, declared: list[Any], root: Schema, depth: int) -> Any:
    schemas = [schema for one in declared for schema in _alternatives(one, root)]
    if not schemas or not depth:
        return value
    types = {kind for schema in schemas for kind in _types(schema)}
    if isinstance(value, str) and str not in types:
        with suppress(ValueError):
            if type(inner := decode_whole(value.strip())) in types & {dict, list}:
                value = inner
    if isinstance(value, dict):
        return {k: _decoded(v, _of_a_member(schemas, k), root, depth - 1) for k, v in value.items()}
    if isinstance(value, list):
        return [
            _decoded(item, [schema_of_an_item(one, at) for one in schemas], root, depth - 1)
            for at, item in enumerate(value)
        ]
    return value


def schema_of_an_item(schema: Schema, index: int) -> Any:
    first = schema.get("prefixItems") or ()
    return first[index] if index < len(first) else schema.get("items")


def _of_a_member(schemas: list[Schema], key: str) -> list[Any]:
    return [(s.get("properties") or {}).get(key, s.get("additionalProperties")) for s in schemas]


def _members(members: dict[str, Any], schemas: list[Schema], root: Schema) -> dict[str, Any]:
    return {key: _value(value, _of_a_member(schemas, key), root) for key, value in members.items()}


def _value(value: Any, declared: list[Any], root: Schema) -> Any:
    if not isinstance(value, Untyped | Elements):
        return value
    schemas = [schema for one in declared for schema in _alternatives(one, root)]
    types = {kind for schema in schemas for kind in _types(schema)}
    if isinstance(value, Untyped):
        return _converted(str(value), types)
    if list in types or (dict not in types and all(name == "item" for name, _ in value)):
        return [_value(item, [s.get("items") for s in schemas], root) for _, item in value]
    return _members(grouped(value), schemas, root)


def _alternatives(schema: Any, root: Schema, depth: int = 0) -> Iterator[Schema]:
    """A schema, and those that it refers to or is made of."""
    if not isinstance(schema, Mapping) or depth > _MAX_ALTERNATIVES_DEEP:
        return
    yield schema
    others = [other for key in ("anyOf", "oneOf", "allOf") for other in schema.get(key, ())]
    for other in (*others, referred_to(schema, root)):
        yield from _alternatives(other, root, depth + 1)


def referred_to(schema: Schema, root: Schema) -> Any:
    """The definition that a schema's `$ref` names, if it has one."""
    defined = root.get("$defs") or root.get("definitions") or {}
    return defined.get(schema["$ref"].split("/")[-1]) if "$ref" in schema else None


def _types(schema: Schema) -> list[type]:
    named = (_TYPES.get(_AFTER_THE_NAME.sub("", name), ()) for name in _type_names(schema))
    return [*concat(named), *map(type, schema.get("enum", ()))]


def sure_types(schema: Schema) -> set[type]:
    """The types that a value is held to: none if one is named loosely, as "int or str"."""
    names = _type_names(schema)
    return set(concat(_TYPES[name] for name in names)) if _TYPES.keys() >= set(names) else set()


def _type_names(schema: Schema) -> list[str]:
    names = schema.get("type") or []
    return [str(name).lower() for name in ([names] if isinstance(names, str) else names)]


def _converted(text: str, types: set[type]) -> Any:
    bare = text.strip()
    if str in types:
        return None if bare in ("null", "None") and type(None) in types else text
    if not bare and types & {list, dict}:
        return [] if list in types else {}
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
