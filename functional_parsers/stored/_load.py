"""A pipeline's text to the pipeline."""

import ast
import builtins
import re
import sys
from collections.abc import Callable, Mapping
from decimal import Decimal
from fractions import Fraction
from functools import partial
from inspect import isfunction
from types import MappingProxyType
from typing import Any, Literal, get_origin

from toolz import compose, compose_left, curry, excepts, juxt

from ..core._checks import describe
from ..core._frozen import FrozenSet
from ..core._record import BUILDERS, STEPS, TOOLZ
from ._names import PACKAGE, find, rebuild
from ._table import REPLACED

__all__ = ["load"]

_MAX_BYTES = 64 * 1024
_MAX_DEPTH = 50

_TYPES: Any = (bool, dict, float, frozenset, int, list, set, str, tuple, Decimal, Fraction)
_FUNCTIONS = (abs, filter, len, map, max, min, round, sorted, sum)
_ERRORS: list[Any] = [
    e for e in vars(builtins).values() if isinstance(e, type) and issubclass(e, Exception)
]
_PYTHON = {known.__name__: known for known in (*_TYPES, *_FUNCTIONS, *_ERRORS)}
_TYPING = {"Any": Any, "Literal": Literal}
_GENERICS: Any = (dict, frozenset, list, set, tuple, Literal)  # for the kinds of a format's fields
# These only hold what they are given. "Compose" is how toolz itself prints a composition.
_HOLDERS: tuple[Any, ...] = (compose, compose_left, curry, excepts, juxt, partial)
_COMBINATORS = {known.__name__: known for known in _HOLDERS} | {"Compose": compose}
# These spell values that have no literal. The types allowed as arguments keep the work small:
# Fraction("1e999999999") would take minutes.
_VALUE_MAKERS: dict[Any, tuple[type, ...]] = {
    float: (str,),
    frozenset: (),
    set: (),
    Decimal: (str, int),
    Fraction: (int,),
}
_STR_METHODS = frozenset(
    name for name in vars(str) if not name.startswith(("_", "format", "maketrans"))
)


def load(text: str, names: Mapping[str, Any] = MappingProxyType({})) -> Any:
    """The pipeline that `text` spells: the reverse of `repr`.

    The text is read as a syntax tree; nothing in it is evaluated or imported. Your own steps come
    through `names`. Only classes, and the combinators of this package and toolz, may be called.

    >>> load("pipe(Tag('n'), str.upper)")("<n>x</n>")
    'X'
    >>> load("pipe(boxed, twice)", names={"twice": lambda text: text * 2})(r"\\boxed{4}")
    '44'
    """
    if not isinstance(text, str):
        raise TypeError(f"load reads a pipeline's text, but got {describe(text)}. Pass repr(step).")
    if not isinstance(names, Mapping):
        raise TypeError(f"load's names must be a dict of name to step, but got {describe(names)}.")
    step = _value(
        _parse(text), {**_PYTHON, **_TYPING, **_COMBINATORS, **_our_names(), **names}, depth=1
    )
    if isinstance(step, type) and step in BUILDERS.values():
        raise _not_a_pipeline(f"{step.__name__} is a class. Build it: {step.__name__}(…)")
    if not callable(step) and type(step) not in BUILDERS.values():
        raise _not_a_pipeline(f"it spells {describe(step)}, which is not a step")
    return step


def _our_names() -> dict[str, Any]:
    """Every builder, ready step and stand-in. The first two register as their module loads."""
    package = sys.modules[PACKAGE]
    for name in package.__all__:
        getattr(package, name)
    return BUILDERS | STEPS | {name: find(name) for name in REPLACED}


def _not_a_pipeline(cause: str) -> ValueError:
    return ValueError(f"This text is not a pipeline: {cause}.")


def _parse(text: str) -> ast.expr:
    if len(text) > _MAX_BYTES or len(text.encode(errors="replace")) > _MAX_BYTES:
        raise _not_a_pipeline(f"it is over the limit of {_MAX_BYTES // 1024} kB")
    text = text.lstrip("\ufeff").strip()
    if not text:
        raise _not_a_pipeline("it is empty. Write one such as pipe(strip_think, boxed)")
    try:
        return ast.parse(text, "<pipeline>", "eval").body
    except (RecursionError, MemoryError):
        raise _too_deep() from None
    except SyntaxError as error:
        if "too many nested" in error.msg:
            raise _too_deep() from None
        hint = ". A lambda can't be loaded: name it with def" if "<lambda>" in text else ""
        where = f"line {error.lineno}, column {error.offset}"
        raise _not_a_pipeline(f"{error.msg} (syntax error at {where}){hint}") from None
    except ValueError as error:
        raise _not_a_pipeline(str(error)) from None


def _too_deep() -> ValueError:
    return _not_a_pipeline(f"it is nested more than {_MAX_DEPTH} levels deep")


def _value(node: ast.expr | None, known: Mapping[str, Any], depth: int) -> Any:
    if depth > _MAX_DEPTH and not isinstance(node, ast.Constant | ast.Name):
        raise _too_deep()
    inner = partial(_value, known=known, depth=depth + 1)
    match node:
        case ast.Constant(value):
            return value
        case ast.UnaryOp(ast.USub(), ast.Constant(int() | float() as value)):
            return -value
        case ast.Name(name) | ast.Attribute(ast.Name("fp" | "functional_parsers"), name):
            return _look_up(name, known)
        case ast.Attribute(ast.Name("toolz"), name):
            return _look_up(name, {**TOOLZ, **_COMBINATORS})
        case ast.Attribute(ast.Name("str"), name) if name in _STR_METHODS:
            return getattr(str, name)
        case ast.Tuple(items):
            return tuple(map(inner, items))
        case ast.List(items):
            return list(map(inner, items))
        case ast.Set(items):
            return _hashed(FrozenSet, list(map(inner, items)))
        case ast.Dict(keys, values):
            return _hashed(dict, list(zip(map(inner, keys), map(inner, values), strict=True)))
        case ast.Subscript(generic, index) if inner(generic) in _GENERICS:
            return inner(generic)[inner(index)]
        case ast.BinOp(left, ast.BitOr(), right):
            sides = inner(left), inner(right)
            if all(
                one is None or get_origin(one) or isinstance(one, type | _format()) for one in sides
            ):
                return _hashed(lambda both: both[0] | both[1], list(sides))
        case ast.Attribute(owner, "of" | "into" | "field" | "many" | "optional" | "reward" as name):
            if (format := inner(owner)) is _format() or isinstance(format, _format()):
                return getattr(format, name)
        case ast.Call(function, args, keywords):
            options: dict[str, Any] = {}
            for keyword in keywords:
                given = inner(keyword.value)
                if keyword.arg is None and not isinstance(given, dict):
                    raise _not_a_pipeline("** must be followed by a dict")
                options.update(given if keyword.arg is None else {keyword.arg: given})
            return _call(inner(function), list(map(inner, args)), options)
    kind = re.sub(r"(?<=.)(?=[A-Z])", " ", type(node).__name__).lower() if node else "** in a dict"
    raise _not_a_pipeline(f"only names, calls and literals are allowed, but it has: {kind}")


def _format() -> Any:
    return BUILDERS["Format"]


def _hashed(make: Callable[[list[Any]], Any], items: list[Any]) -> Any:
    try:
        return make(items)
    except TypeError as error:
        raise _not_a_pipeline(str(error)) from None


def _look_up(name: str, known: Mapping[str, Any]) -> Any:
    if name in known:
        return known[name]
    from difflib import get_close_matches

    guess = "".join(f" Did you mean {close}?" for close in get_close_matches(name[:80], known, 1))
    raise _not_a_pipeline(
        f"the name {name!r} is unknown.{guess} Pass your own steps as names={{{name!r}: …}}"
    )


def _call(make: Any, args: list[Any], options: dict[str, Any]) -> Any:
    name = getattr(make, "__name__", repr(make))
    if isinstance(make, type) and make in _VALUE_MAKERS:
        allowed = not options and all(type(arg) in _VALUE_MAKERS[make] for arg in args)
    else:
        users_class = isinstance(make, type) and make not in _PYTHON.values()
        of_a_format = getattr(make, "__qualname__", "").startswith("Format.")
        stands_in = isfunction(make) and make in map(find, REPLACED)
        builds = make in (*_COMBINATORS.values(), *BUILDERS.values())
        allowed = users_class or of_a_format or stands_in or builds
    if not allowed:
        raise _not_a_pipeline(
            f"it calls {name}, and load runs no step or function. To use a step, name it without ()"
        )
    try:
        return rebuild(make, args, options)
    except ArithmeticError:
        raise _not_a_pipeline(f"{name} can't be built from {describe(args)}") from None
