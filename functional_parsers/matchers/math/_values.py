"""The tree that an answer is parsed into, and the types of value that it can be."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple, TypeAlias, TypeVar, cast

from attrs import astuple, frozen, has


class Node(NamedTuple):
    """An operation on some nodes. A leaf, such as a number or a symbol, has `text` instead."""

    op: str
    args: tuple[Node, ...] = ()
    text: str = ""


class Rough(str):
    """A numeral that was marked as approximate."""

    __slots__ = ()


class Unreadable(Exception):
    """Some of the text has no meaning that we know, so none of it is read as maths."""


# The operations whose first argument is a variable of their own.
BINDERS = frozenset(["sum", "prod", "integral", "limit"])
COMMUTATIVE = frozenset(["+", "*", "min", "max", "gcd", "lcm"])


def number(written: str) -> Node:
    return Node("number", (), written)


def symbol(name: str) -> Node:
    return Node("symbol", (), name)


def apply(op: str, *args: Node) -> Node:
    return Node(op, args)


def difference(one: Node, other: Node) -> Node:
    return apply("+", one, apply("neg", other))


def product_of(factors: list[Node]) -> Node:
    return Node("*", tuple(factors)) if factors[1:] else factors[0]


def arguments_in(enclosed: Node) -> tuple[Node, ...]:
    """What the brackets after a function's name hold."""
    if enclosed.op == "set" and enclosed.args and enclosed.args[0].op == "list":
        return tuple(item.args[0] for item in enclosed.args[0].args)
    return enclosed.args if enclosed.op == "brackets" else (enclosed,)


def walk(tree: Node) -> Iterator[Node]:
    pending = [tree]
    while pending:
        yield (node := pending.pop())
        pending += node.args


def symbols(tree: Node) -> set[str]:
    """The names that a tree leaves free, `e` and `i` among them."""
    if not tree.args:
        return {tree.text} if tree.op == "symbol" else set()
    free = set[str]().union(*map(symbols, tree.args))
    if tree.op in BINDERS and len(tree.args) > 2:
        return (free - {tree.args[0].text}).union(*map(symbols, tree.args[2:]))
    return free


def variables(tree: Node) -> set[str]:
    return symbols(tree) - {"e", "i"}


def is_undone(tree: Node) -> bool:
    """Whether it holds an integral, a limit or an endless sum or product. None is worked out."""
    return any(
        node.op in ("integral", "limit") or "infty" in (end.op for end in _bounds_of(node))
        for node in walk(tree)
        if node.op in BINDERS
    )


def _bounds_of(binder: Node) -> Iterator[Node]:
    return (node for bound in binder.args[2:] for node in walk(bound))


def rewritten(tree: Node, change: Callable[[Node], Node]) -> Node:
    """The tree with `change` applied to each node, from the leaves up and from left to right."""
    if tree.args:
        tree = Node(tree.op, tuple(rewritten(arg, change) for arg in tree.args), tree.text)
    return change(tree)


def in_one_order(tree: Node) -> Node:
    """The tree with the parts sorted wherever their order doesn't matter."""
    args = map(in_one_order, tree.args)
    return Node(tree.op, tuple(sorted(args) if tree.op in COMMUTATIVE else args), tree.text)


def substituted(tree: Node, name: str, value: Node) -> Node:
    return rewritten(tree, lambda node: value if node == symbol(name) else node)


def renamed(tree: Node, names: Mapping[str, str]) -> Node:
    """The tree with some symbols under other names.

    >>> renamed(apply("+", symbol("m"), symbol("n")), {"m": "n", "n": "m"}).args[0].text
    'n'
    """
    return rewritten(
        tree, lambda node: symbol(names.get(node.text, node.text)) if node.op == "symbol" else node
    )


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
