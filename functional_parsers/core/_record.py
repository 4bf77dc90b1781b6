"""What makes a step a value: it compares, hashes, pickles and prints as its own call."""

import math
from collections.abc import Callable
from functools import cache, partial, singledispatch
from inspect import getfullargspec
from keyword import iskeyword
from types import UnionType
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar, Union, get_args, get_origin

import toolz
from attrs import NOTHING, Factory, frozen
from toolz import valmap

from ._frozen import FrozenDict, FrozenList, FrozenSet, freeze

F = TypeVar("F", bound=Callable[..., Any])

# What `load` knows without being told. Each module adds its own as it is imported. A ready step
# stands in the module of its class, so `short_name` knows it as soon as one like it can be built.
BUILDERS: dict[str, Callable[..., Any]] = {}
STEPS: dict[str, Callable[..., Any]] = {}

# These print with their prefix, so that a user's own `first` or `count` is never taken for one.
TOOLZ: dict[Any, Any] = {
    name: getattr(toolz, name)
    for name in (*toolz.itertoolz.__all__, *toolz.dicttoolz.__all__, "identity", "do")
}

Arguments = tuple[tuple[Any, ...], dict[str, Any]]
Call = tuple[str, tuple[Any, ...], dict[str, Any]]


if TYPE_CHECKING:
    from attrs import frozen as record  # mypy knows attrs' decorators by their names.
else:
    record = partial(frozen, eq=False, repr=False)  # A `Record` compares and prints itself.


def builder(make: F) -> F:
    """Let `load` call a class or combinator. Its name becomes part of the saved format."""
    BUILDERS[make.__name__] = make
    return make


def named(name: str, step: F) -> F:
    """Let `load` refer to a ready step. Its name becomes part of the saved format."""
    STEPS[name] = step
    return step


def loadable(function: F) -> F:
    """`named`, as a decorator."""
    return named(function.__name__, function)


class Record:
    """The parent of every frozen record. Put `@record` above a subclass.

    Identity is the call that builds the record, with defaults left out. A pickle holds only that
    call, so it still opens after a record has gained options or changed its private fields.
    """

    __slots__ = ()
    __attrs_attrs__: ClassVar[Any]
    _positional: ClassVar[int] = 0

    def _maker(self) -> Callable[..., Any]:
        return type(self)

    def _arguments(self) -> Arguments:
        args: list[Any] = []
        kwargs: dict[str, Any] = {}
        starred, double_starred = _starred(self._maker())
        for index, option in enumerate(a for a in self.__attrs_attrs__ if a.init):
            value = getattr(self, option.name)
            if option.name == starred:
                args += value
            elif option.name == double_starred:
                kwargs.update(value)
            elif option.default is not NOTHING and _same(value, option.default):
                continue
            elif index == len(args) < self._positional:
                args.append(value)
            else:
                kwargs[option.alias] = value
        return tuple(args), kwargs

    def _key(self) -> tuple[Any, ...]:
        args, kwargs = self._arguments()
        return comparable(args), comparable(tuple(kwargs.items()))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Record) or type(other) is not type(self):
            return NotImplemented
        return self is other or self._key() == other._key()

    def __hash__(self) -> int:
        return hash((type(self).__name__, self._key()))

    def __repr__(self) -> str:
        return spell_call(self._maker().__name__, *self._arguments())

    def __reduce__(self) -> tuple[Any, ...]:
        args, kwargs = self._arguments()
        return partial(self._maker(), **kwargs), args


@cache
def _starred(make: Callable[..., Any]) -> tuple[str | None, str | None]:
    """The fields that a maker takes as `*args` and `**kwargs`."""
    spec = getfullargspec(make)
    return spec.varargs, spec.varkw


def _same(value: object, default: Any) -> bool:
    if isinstance(default, Factory) and not default.takes_self:  # type: ignore[arg-type]
        default = default.factory()
    if isinstance(value, FrozenDict | FrozenList | FrozenSet):
        default = freeze(default)
    return value is default or (type(value) is type(default) and value == default)


@singledispatch
def call_of(value: Any) -> Call | None:
    """The call that builds another library's object. `_toolz` registers those that we know."""
    return None


def comparable(value: Any) -> Any:
    """A stand-in for an option that doesn't equal its own copy."""
    if type(value) is tuple:
        return tuple(map(comparable, value))
    if isinstance(value, FrozenDict):
        return FrozenDict(valmap(comparable, value))
    if callable(value) and (call := call_of(value)):
        name, args, kwargs = call
        return call_of, name, comparable(freeze((args, tuple(sorted(kwargs.items())))))
    if isinstance(value, float) and math.isnan(value):
        return float, "nan"
    return value


def spell_call(name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> str:
    """The text of a call."""
    words = [spell(arg) for arg in args]
    if all(map(_is_keyword_argument, kwargs)):
        words += [f"{key}={spell(value)}" for key, value in kwargs.items()]
    else:
        words.append(f"**{spell(kwargs)}")
    return f"{name}({', '.join(words)})"


def _is_keyword_argument(key: str) -> bool:
    return key.isascii() and key.isidentifier() and not iskeyword(key)


def spell(value: Any) -> str:
    """A value as `load` reads it, the same in every process: no addresses, no set order.

    >>> spell((str.strip, float, {"b", "a"}, float("inf")))
    "(str.strip, float, {'a', 'b'}, float('inf'))"
    """
    if isinstance(value, Record):
        return repr(value)
    if type(value) is tuple:
        return f"({', '.join(map(spell, value))}{',' * (len(value) == 1)})"
    if isinstance(value, list):
        return f"[{', '.join(map(spell, value))}]"
    if isinstance(value, dict):
        return f"{{{', '.join(f'{spell(k)}: {spell(v)}' for k, v in value.items())}}}"
    if isinstance(value, set | frozenset):
        return f"{{{', '.join(sorted(map(spell, value)))}}}" if value else repr(value)
    if isinstance(value, float) and not math.isfinite(value):
        return f"float('{value}')"
    if call := call_of(value):
        return spell_call(*call)
    if origin := get_origin(value):
        args = [
            "None" if a is type(None) else "..." if a is ... else spell(a) for a in get_args(value)
        ]
        is_a_union = origin in (Union, UnionType)
        return " | ".join(args) if is_a_union else f"{origin.__name__}[{', '.join(args)}]"
    name = getattr(value, "__name__", None)
    if isinstance(name, str) and TOOLZ.get(name) is value:
        return f"toolz.{name}"
    if getattr(value, "__objclass__", None) is str:
        return f"str.{value.__name__}"
    if callable(value) and isinstance(name, str):
        return name
    if getattr(type(value).__repr__, "__objclass__", None) is object:
        return f"<{type(value).__name__}>"
    return repr(value)


def short_name(step: object) -> str:
    """What a user calls a step: `boxed` rather than `Boxed()`."""
    ready = STEPS.copy()  # Another thread may be importing more.
    return next((name for name, known in ready.items() if known == step), None) or spell(step)
