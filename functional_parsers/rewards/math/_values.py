"""The types of value that an answer can be. An expression is its tree."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeAlias, TypeVar, cast

from attrs import astuple, frozen, has

from ._tree import Node, renamed, variables

V = TypeVar("V")


@frozen
class Text:
    """Words, a date, a code, or whatever else has no reading as maths."""

    spelling: tuple[str, ...]


@frozen
class Quantity:
    amount: Value
    unit: str


@frozen
class Based:
    """A numeral with its base, such as 101₂."""

    digits: str
    base: str


@frozen
class Clock:
    """A time of day. `half` is "am", "pm" or "". Without one, 9:16 may also be a ratio."""

    parts: tuple[int, ...]
    half: str


@frozen
class Ratio:
    terms: tuple[Node, ...]


@frozen
class Row:
    """A tuple, a vector or an interval, with its two brackets."""

    brackets: str
    items: tuple[Value, ...]


@frozen
class Matrix:
    rows: tuple[tuple[Value, ...], ...]


@frozen
class Collection:
    """A set or a bare list. `joiner` is "set", ",", "and" or "or"."""

    joiner: str
    items: tuple[Value, ...]


@frozen
class Named:
    """A value under a name: `x = 5`, `f(n) = 2n`, `x ∈ [0, 1]`."""

    name: Node
    value: Value


@frozen
class Assignment:
    """Values for several different names, which together are one solution.

    It is a chain if it was written as `x = y = 5`.
    """

    items: tuple[Named, ...]
    is_chain: bool = False


@frozen
class Relation:
    """An equation or an inequality, with every link of its chain."""

    signs: tuple[str, ...]
    sides: tuple[Value, ...]


@frozen
class Domain:
    """A well-known set of numbers, by its token."""

    name: str


@frozen
class SetOperation:
    """A "union", a "meet", or one set "without" another."""

    op: str
    parts: tuple[Value, ...]


@frozen
class Builder:
    """The set of the values of `member` for which the condition holds."""

    member: Value
    condition: Value


@frozen
class Family:
    """A value with conditions on its variables: `2k, where k is an integer`."""

    value: Value
    conditions: tuple[Value, ...]


@frozen
class Residue:
    value: Value
    modulus: Node


@frozen
class Either:
    """One value that is given in two ways, as in `1/4 = 25%` or `1/3 ≈ 0.333`."""

    forms: tuple[Value, ...]


@frozen
class Option:
    """An option's letter with its value: `(C) 12`."""

    letter: Node
    value: Value


Value: TypeAlias = (
    Node
    | Text
    | Quantity
    | Based
    | Clock
    | Ratio
    | Row
    | Matrix
    | Collection
    | Named
    | Assignment
    | Relation
    | Domain
    | SetOperation
    | Builder
    | Family
    | Residue
    | Either
    | Option
)

Same: TypeAlias = Callable[[Value, Value], bool]


def trees_in(value: Any) -> Iterator[Node]:
    """The expressions and names in a value."""
    if isinstance(value, Node):
        yield value
    elif isinstance(value, tuple) or has(type(value)):
        for part in value if isinstance(value, tuple) else astuple(value, recurse=False):
            yield from trees_in(part)


def variables_in(value: Value | tuple[Value, ...]) -> set[str]:
    return set[str]().union(*map(variables, trees_in(value)))


def with_names(value: V, names: Mapping[str, str]) -> V:
    """A value with some of its symbols renamed."""

    def changed(part: Any) -> Any:
        if isinstance(part, Node):
            return renamed(part, names)
        if isinstance(part, tuple):
            return tuple(map(changed, part))
        return type(part)(*changed(astuple(part, recurse=False))) if has(type(part)) else part

    return cast(V, changed(value))
