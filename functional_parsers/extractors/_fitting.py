"""Checking a JSON value against a class's annotations while building it."""

import dataclasses
import types
from collections import abc
from contextlib import suppress
from datetime import date, time
from decimal import Decimal
from enum import Enum
from functools import lru_cache
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

import attrs

from ._json_words import TYPE_WORDS, shown

_COLLECTIONS: dict[Any, Any] = {list: list, set: set, frozenset: frozenset, tuple: tuple}
_COLLECTIONS |= {abc.Sequence: list, abc.Iterable: list, abc.Collection: list}


class Misfit(Exception):
    pass


def is_model(cls: Any) -> bool:
    return isinstance(cls, type) and (
        attrs.has(cls) or dataclasses.is_dataclass(cls) or hasattr(cls, "model_validate")
    )


def fields_of(value: Any) -> dict[str, Any] | None:
    """The fields of an instance of such a class, or of a named tuple."""
    if attrs.has(cls := type(value)):
        return {f.alias: getattr(value, f.name) for f in attrs.fields(cls) if f.init}
    if dataclasses.is_dataclass(cls):
        return {f.name: getattr(value, f.name) for f in dataclasses.fields(cls) if f.init}
    if hasattr(cls, "model_validate"):
        return {f.alias or name: getattr(value, name) for name, f in cls.model_fields.items()}
    return value._asdict() if hasattr(value, "_asdict") else None


@lru_cache(maxsize=256)
def fields_in(cls: Any) -> list[tuple[str, Any, bool]]:
    """Each argument's name, its type, and whether it is required."""
    if hasattr(cls, "model_validate"):
        return [(f.alias or n, f.annotation, f.is_required()) for n, f in cls.model_fields.items()]
    try:
        hints = get_type_hints(cls, localns={cls.__name__: cls})
    except NameError as error:
        raise TypeError(
            f"Into can't read the annotations of {cls.__name__}: {error}. "
            "Define that name at the top level of the class's module."
        ) from None
    if attrs.has(cls):
        return [
            # A converter takes whatever it likes.
            (
                f.alias,
                Any if f.converter else hints.get(f.name, f.type or Any),
                f.default is attrs.NOTHING,
            )
            for f in attrs.fields(cls)
            if f.init
        ]
    missing = dataclasses.MISSING
    return [
        (f.name, hints[f.name], f.default is missing and f.default_factory is missing)
        for f in dataclasses.fields(cls)
        if f.init
    ]


def built(cls: Any, value: Any, where: str) -> Any:
    if hasattr(cls, "model_validate"):
        return _checked(lambda: cls.model_validate(value), where)
    if not isinstance(value, abc.Mapping):
        raise Misfit(f"{where} should be an object, but is {shown(value)}")
    arguments = {}
    for name, hint, required in fields_in(cls):
        if name in value:
            arguments[name] = fitted(hint, value[name], f"{where}.{name}")
        elif required:
            raise Misfit(f"{where}.{name} is missing")
    return _checked(lambda: cls(**arguments), where)


def instance_of(cls: Any, fields: dict[str, Any]) -> Any:
    """An instance from values that have their types already, but for a tuple in a list's place."""
    lists = {name for name, hint, _ in fields_in(cls) if get_origin(hint) is list}
    given = {name: list(value) if name in lists else value for name, value in fields.items()}
    return _checked(lambda: cls(**given), cls.__name__)


def _checked(build: abc.Callable[[], Any], where: str) -> Any:
    try:
        return build()
    except (TypeError, ValueError, ArithmeticError, AssertionError) as error:
        first = error.args[0] if error.args and isinstance(error.args[0], str) else error
        raise Misfit(f"{where} does not fit: {' '.join(str(first).split())[:300]}") from None


def fitted(hint: Any, value: Any, where: str) -> Any:
    kind, args = get_origin(hint) or hint, get_args(hint)
    if kind in (Union, types.UnionType):
        for option in args:
            with suppress(Misfit):
                return fitted(option, value, where)
    elif kind is Literal:
        if any(value == arg and type(value) is type(arg) for arg in args):
            return value
    elif kind in (Any, object) or not isinstance(kind, type):
        return value
    elif is_model(kind):
        return built(kind, value, where)
    elif kind in _COLLECTIONS and isinstance(value, list | tuple):
        is_fixed = kind is tuple and args and args[-1] is not ...
        hints = args if is_fixed else [args[0] if args else Any] * len(value)
        if len(hints) == len(value):
            items = [fitted(hints[n], item, f"{where}[{n}]") for n, item in enumerate(value)]
            return _checked(lambda: _COLLECTIONS[kind](items), where)
    elif issubclass(kind, abc.Mapping) and isinstance(value, abc.Mapping):
        inner = args[1] if args else Any
        return {key: fitted(inner, item, f"{where}[{key!r}]") for key, item in value.items()}
    elif type(value) is kind:
        return value
    elif issubclass(kind, Enum) or (kind is float and type(value) is int):
        return _checked(lambda: kind(value), where)
    elif kind is Decimal and type(value) in (int, float, str):
        return _checked(lambda: Decimal(str(value)), where)
    elif issubclass(kind, date | time):
        return _checked(lambda: kind.fromisoformat(value), where)
    raise Misfit(f"{where} should be {_in_words(hint)}, but is {shown(value)}")


def _in_words(hint: Any) -> str:
    kind, args = get_origin(hint) or hint, get_args(hint)
    if kind in (Union, types.UnionType):
        return " or ".join(map(_in_words, args))
    if kind is Literal:
        return f"one of {', '.join(map(shown, args))}"
    if kind is tuple and args and args[-1] is not ...:
        return f"an array of {len(args)}"
    if kind in _COLLECTIONS:
        return TYPE_WORDS[list]
    return TYPE_WORDS.get(float if kind is Decimal else kind, TYPE_WORDS[dict])
