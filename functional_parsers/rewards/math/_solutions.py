"""Equations and inequalities, compared by what solves them."""

import math
from fractions import Fraction
from itertools import product

from . import _arithmetic as do
from ._arithmetic import Unsure, Value
from ._scalars import POINTS, evaluated, has_long_decimals, has_pieces, point_of, variables
from ._syntax import SCALARS, Apply, Group, Infinity, Node, Relation, Variable

Bound = Fraction | float
Interval = tuple[Bound, bool, Bound, bool]  # low, whether it is left out, high, whether it is in


def same_equations(answer: Relation, reference: Relation) -> bool:
    """Equal if one is a multiple of the other; different if a point solves only one."""
    one, other = _difference(answer), _difference(reference)
    names = sorted(variables(one) | variables(other))
    if not 0 < len(names) <= 4 or any(has_pieces(n) or has_long_decimals(n) for n in (one, other)):
        raise Unsure
    points = [point_of(names, number) for number in range(POINTS)]
    first, *ratios = (do.divide(evaluated(one, p), evaluated(other, p)) for p in points)
    if not first.is_zero() and all(do.are_equal(first, ratio) for ratio in ratios):
        return True
    for (solved, tested), name in product([(one, other), (other, one)], names):
        root = _root(solved, name, points[0])
        if root and not evaluated(tested, root).is_zero():
            return False
    raise Unsure


def _difference(equation: Relation) -> Node:
    if equation.signs != ("=",) or not all(isinstance(side, SCALARS) for side in equation.sides):
        raise Unsure
    return Apply(do.add, (equation.sides[0], Apply(do.negate, equation.sides[1:])))


def _root(node: Node, name: str, point: dict[str, Value]) -> dict[str, Value] | None:
    """A real point where an expression is zero, if it is at most quadratic in one variable."""
    below, c, above = (evaluated(node, point | {name: Value(Fraction(t))}).real for t in (-1, 0, 1))
    a, b = (above + below) / 2 - c, (above - below) / 2
    if b * b < 4 * a * c or not (a or b):
        return None
    if a:
        offset = do.root(Value(b * b / (4 * a * a) - c / a), Value(Fraction(2)))
        root = point | {name: do.add(Value(-b / (2 * a)), offset)}
    else:
        root = point | {name: Value(-c / b)}
    return root if evaluated(node, root).is_zero() else None


def intervals(node: Node) -> list[Interval]:
    r"""The numbers that an inequality, an interval or a union of them holds, in one form.

    >>> from ._syntax import parse
    >>> intervals(parse(["x", "\\ne", "0"]))
    [(-inf, True, Fraction(0, 1), False), (Fraction(0, 1), True, inf, False)]
    """
    merged: list[Interval] = []
    pieces = node.items if isinstance(node, Group) and node.kind == "∪" else (node,)
    for low, is_open, high, is_closed in sorted(part for piece in pieces for part in _parts(piece)):
        if low > high or (low == high and (is_open or not is_closed)):
            raise Unsure
        if merged and (merged[-1][2], merged[-1][3] or not is_open) >= (low, True):
            merged[-1] = (*merged[-1][:2], *max(merged[-1][2:], (high, is_closed)))
        else:
            merged.append((low, is_open, high, is_closed))
    return merged


def _parts(node: Node) -> list[Interval]:
    if isinstance(node, Group) and node.kind == "{}":
        return [_interval("[", bound, bound, "]") for bound in map(_bound, node.items)]
    if isinstance(node, Group) and node.kind != "∪" and len(node.items) == 2:
        return [_interval(node.kind[0], _bound(node.items[0]), _bound(node.items[1]), node.kind[1])]
    match node:
        case Relation(("<" | "\\le" as left, "<" | "\\le" as right), (low, Variable(), high)):
            return [_interval("(["[left != "<"], _bound(low), _bound(high), ")]"[right != "<"])]
        case Relation((sign,), (Variable(), limit)) if sign != "=":
            bound, holds_it = _bound(limit), sign in ("\\le", "\\ge")
            under = _interval("(", -math.inf, bound, ")]"[holds_it])
            over = _interval("(["[holds_it], bound, math.inf, ")")
            return [under, over] if sign == "\\ne" else [under if sign in ("<", "\\le") else over]
    raise Unsure


def _interval(opener: str, low: Bound, high: Bound, closer: str) -> Interval:
    return low, opener == "(" or low == -math.inf, high, closer == "]" and high != math.inf


def _bound(node: Node) -> Bound:
    if isinstance(node, Infinity):
        return math.inf if node.positive else -math.inf
    if not isinstance(node, SCALARS) or variables(node) or has_long_decimals(node):
        raise Unsure
    value = evaluated(node, {})
    if value.imag or not value.exact:
        raise Unsure
    return value.real
