"""Formulas with arbitrary constants, such as antiderivatives and general solutions."""

from collections import Counter
from collections.abc import Iterator
from itertools import permutations

from ....core._regex import regex
from .._values import Node, difference, renamed, variables, walk
from ..numeric._scalars import Trial

ARBITRARY = frozenset("cCk")
_ARGUMENTS = frozenset(r"x y z t u v w r s n \theta \phi".split())
_SURELY_A_CONSTANT = regex(r"C|[cC]_\d")
_MAY_BE_A_CONSTANT = regex(r"[ABCDKck](?:_\d)?")
_MAX_CONSTANTS = 4


def same_but_for_constants(given: Node, expected: Node, is_a_function: bool, trial: Trial) -> bool:
    """Whether they are one family: with the constants renamed, or with `+ C` after each."""
    ours, theirs = variables(given), variables(expected)
    if len(ours) != len(theirs):
        return False
    if is_a_function and len(ours ^ theirs) == 2 and not ARBITRARY.isdisjoint(ours ^ theirs):
        names = dict(zip(ours - theirs, theirs - ours, strict=True))
        if trial.matches(renamed(given, names), expected):
            return True
    constants = _constants_of(expected)
    own = sorted(ours - (theirs - constants))
    if not 0 < len(own) == len(constants) <= _MAX_CONSTANTS:
        return False
    if not all(map(_MAY_BE_A_CONSTANT.fullmatch, own)):
        return False
    if "A" in constants and not all(map(_SURELY_A_CONSTANT.fullmatch, own)):
        return False  # The question may have given Ax + B, which is not Bx + A.
    for order in permutations(sorted(constants)):
        form = renamed(given, dict(zip(own, order, strict=True)))
        if form != given and trial.matches(form, expected):
            return True
        if constants & _added(form) & _added(expected) and _are_parallel(form, expected, trial):
            return not trial.allows or trial.allows(form, expected)
    return False


def _constants_of(tree: Node) -> set[str]:
    """The letters that can only be its arbitrary constants. The c of ax² + bx + c is not one."""
    names = variables(tree)
    if names.isdisjoint(_ARGUMENTS):
        return set()
    free = _lone_coefficients(tree)
    if {"A", "B"} <= names:
        return free & set("ABCD") if {"A", "B"} <= free else set()
    sure = set(filter(_SURELY_A_CONSTANT.fullmatch, free))
    if not sure and len(names) == 2:
        return _added(tree) & {"c", "K"}
    return sure


def _lone_coefficients(tree: Node) -> set[str]:
    counts = Counter(node.text for node in walk(tree) if node.op == "symbol")
    return {name for name in _coefficients(tree) if counts[name] == 1}


def _coefficients(tree: Node) -> Iterator[str]:
    """The letters that are only added or multiplied."""
    if tree.op == "symbol":
        yield tree.text
    elif tree.op == "/":
        yield from _coefficients(tree.args[0])
    elif tree.op in ("+", "*", "neg"):
        for arg in tree.args:
            yield from _coefficients(arg)


def _added(tree: Node) -> set[str]:
    """The letters that are whole terms of a sum, and stand nowhere else in it."""
    terms = tree.args if tree.op == "+" else ()
    sizes = (term.args[0] if term.op == "neg" else term for term in terms)
    return {size.text for size in sizes if size.op == "symbol"} & _lone_coefficients(tree)


def _are_parallel(given: Node, expected: Node, trial: Trial) -> bool:
    """Whether both rise by the same amount between any two points."""
    names = variables(expected)
    arguments = names & _ARGUMENTS
    if len(names) > len(arguments) + 1 and arguments.isdisjoint("xt"):
        return False  # Any of its other letters may be the variable.
    moved = {name: f"other {name}" for name in arguments}
    return trial.are_equal(*(difference(tree, renamed(tree, moved)) for tree in (given, expected)))
