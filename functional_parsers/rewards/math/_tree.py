"""The tree that an answer is parsed into."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple


class Node(NamedTuple):
    """An operation on some nodes. A leaf, such as a number or a symbol, has `text` instead."""

    op: str
    args: tuple["Node", ...] = ()
    text: str = ""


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
    if tree.op == "symbol":
        return {tree.text}
    free = set[str]().union(*map(symbols, tree.args))
    if tree.op in BINDERS and len(tree.args) > 2:
        return (free - {tree.args[0].text}).union(*map(symbols, tree.args[2:]))
    return free


def variables(tree: Node) -> set[str]:
    return symbols(tree) - {"e", "i"}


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
