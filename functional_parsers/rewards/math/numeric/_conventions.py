"""Marks that a question may have taken as read."""

from collections.abc import Iterator

from .._tree import Node, apply, number, rewritten, walk
from ._decimals import plain_value


def conventions(answer: Node, reference: Node) -> Iterator[tuple[Node, Node]]:
    """The pair, then its other readings: 50% as 50, 30° as 30, and log to base 10."""
    yield answer, reference
    if not answer.args and not reference.args:
        return
    ours, theirs = ({node.op for node in walk(tree)} for tree in (answer, reference))
    marks = (ours | theirs) & {"percent", "degree"}
    if len(marks) == 1 and not marks <= ours & theirs:
        yield _unmarked(answer), _unmarked(reference)
    if "log" in ours | theirs:
        yield rewritten(answer, _to_base_ten), rewritten(reference, _to_base_ten)


def _unmarked(tree: Node) -> Node:
    """Without a percent or degree sign on all of it, or the degrees in a sum such as 90° - x."""
    if tree.op == "neg":
        return apply("neg", _unmarked(tree.args[0]))
    if tree.op in ("percent", "degree") and Node("pi") not in walk(tree):
        return tree.args[0]
    return _without_degrees(tree)


def _without_degrees(tree: Node) -> Node:
    if tree.op == "degree":
        return tree if plain_value(tree.args[0]) is None else tree.args[0]
    if tree.op not in ("+", "*", "/", "neg"):
        return tree
    return apply(tree.op, *map(_without_degrees, tree.args))


def _to_base_ten(node: Node) -> Node:
    has_no_base = node.op == "log" and len(node.args) == 1
    return apply("log", *node.args, number("10")) if has_no_base else node
