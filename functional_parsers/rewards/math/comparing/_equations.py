"""Equations and inequalities that say the same thing in two arrangements."""

from .._tree import Node, apply, difference, number, renamed, variables, walk
from .._values import Named, Relation, Value
from ..numeric._scalars import Trial
from ._regions import FLIPPED

_COORDINATES = frozenset("xyz")
_ZERO = number("0")
_OF_A_NAME = frozenset("sin cos tan cot sec csc abs".split())


def as_relation(value: Value) -> Relation | None:
    if isinstance(value, Named) and isinstance(value.value, Node) and value.name.op == "symbol":
        return Relation(("=",), (value.name, value.value))
    return value if isinstance(value, Relation) else None


def flipped(relation: Relation) -> Relation:
    signs = tuple(FLIPPED.get(sign, "") for sign in reversed(relation.signs))
    return Relation(signs, relation.sides[::-1])


def is_rearranged(answer: Relation, reference: Relation, trial: Trial) -> bool:
    """Whether one is a multiple of the other, once each has all its terms on one side.

    An answer to a solved reference must be solved too, or restating the question would pay.
    """
    given, expected = _against_zero(answer), _against_zero(reference)
    if not given or not expected or given[0] != expected[0] or _is_solved(reference):
        return False
    (sign, one), other = given, expected[1]
    names = variables(one) | variables(other)
    elsewhere = {name: f"{name}*" for name in names & _COORDINATES or names}
    crossed = (apply("*", a, renamed(b, elsewhere)) for a, b in ((one, other), (other, one)))
    if not variables(other) or not trial.are_equal(*crossed):
        return False
    if trial.are_equal(one, _ZERO) or trial.are_equal(other, _ZERO):
        return False
    return sign in ("=", "\\ne") or trial.are_equal(apply("sgn", one), apply("sgn", other))


def _against_zero(relation: Relation) -> tuple[str, Node] | None:
    if relation.signs in ((">",), ("\\ge",)):
        relation = flipped(relation)
    match relation:
        case Relation((sign,), (Node() as left, Node() as right)) if sign in FLIPPED:
            if sign == "=" and right.op == "/" and not variables(right.args[0]):  # y = 1/x
                left, right = apply("*", left, right.args[1]), right.args[0]
            return sign, difference(left, right)
    return None


def _is_solved(relation: Relation) -> bool:
    """`x = 5` and `x > a` are. `y = 2x + 1` is a line, which has many forms."""
    left, right = (side for side in relation.sides if isinstance(side, Node))
    if len((variables(left) | variables(right)) & _COORDINATES) > 1:
        return False
    return any(
        name.op == "symbol" and variables(name) and name.text not in variables(value)
        for name, value in ((left, right), (right, left))
    )


def labelled_value(relation: Relation, is_reference: bool) -> Value | None:
    r"""The 5 of `\sin A = 5`, and for an answer that of `a + b = 5`, which names what was asked."""
    match relation:
        case Relation(("=",), (Node() as label, value)) if value != _ZERO:
            if isinstance(value, Node) and variables(value) & variables(label):
                return None
            if label.op in _OF_A_NAME and _is_a_multiple_of_a_name(label.args[0]):
                return value
            return None if is_reference or not _names_a_quantity(label) else value
    return None


def _is_a_multiple_of_a_name(tree: Node) -> bool:
    names = variables(tree)
    return tree.op in ("symbol", "*", "/") and len(names) == 1 and names.isdisjoint("xy")


def _names_a_quantity(label: Node) -> bool:
    """2a + b and f(2) + f(3) do. With a lone number or one unknown, it is an unsolved equation."""
    terms = label.args if label.op == "+" else (label,)
    if not all(map(variables, terms)):
        return False
    names = variables(label)
    if names <= {node.args[0].text for node in walk(label) if node.op == "call"}:
        return True
    has_numbers = any(node.op == "number" for node in walk(label))
    return len(names) > 1 and not (has_numbers and names & _COORDINATES)
