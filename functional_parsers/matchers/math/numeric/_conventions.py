"""What a number means as it is written: how far it may be rounded, and its other readings."""

import math
from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction

from ....text._literals import MAX_EXPONENT
from .._values import Node, Rough, apply, number, rewritten, variables, walk
from ._evaluate import exact_value

_FACTORS = {"neg": Fraction(-1), "percent": Fraction(1, 100), "degree": Fraction(1)}
_DEGREE = Fraction(math.pi) / 180
_FLOAT_DIGITS = 15


def _scaled(tree: Node) -> tuple[Node, Fraction]:
    """A number without its sign, its percent or its power of ten, and what they multiply it by."""
    op, args, _ = tree
    if op in ("neg", "percent", "degree", "scaled"):
        inner, scale = _scaled(args[0])
        return inner, scale * (_FACTORS.get(op) or exact_value(args[1].text))
    if op == "*" and len(args) == 2:
        is_one_times = args[1].op == "*" and args[1].args[:-1] == (number("1"),)  # 2 * 1e5
        if power := _power_of_ten(args[1].args[1] if is_one_times else args[1]):
            inner, scale = _scaled(args[0])
            return inner, scale * power
    if power := _power_of_ten(tree):
        return number(Rough("1") if isinstance(args[0].text, Rough) else "1"), power
    return tree, Fraction(1)


def _power_of_ten(tree: Node) -> Fraction | None:
    if tree.op != "^" or tree.args[0].text != "10":
        return None
    exponent = tree.args[1]
    sign, digits = (-1, exponent.args[0].text) if exponent.op == "neg" else (1, exponent.text)
    if not digits.isdigit() or int(digits) > MAX_EXPONENT:
        return None
    return Fraction(10) ** (sign * int(digits))


def plain_value(tree: Node, in_lowest_terms: bool = False) -> Fraction | None:
    r"""The value of a tree that is just a number: a numeral or a fraction, perhaps scaled.

    >>> from ..reading._syntax import parse
    >>> plain_value(parse(["-", "3", "/", "4"])), plain_value(parse(["3", "*", "4"]))
    (Fraction(-3, 4), None)
    """
    inner, scale = _scaled(tree)
    if inner.op in ("number", "exact"):
        return scale * exact_value(inner.text)
    if inner.op != "/":
        return None
    above, below = map(plain_value, inner.args)
    if above is None or not below:
        return None
    if in_lowest_terms:
        is_flat = all(_scaled(arg)[0].op != "/" for arg in inner.args)
        are_whole = is_flat and above.denominator == below.denominator == 1
        if not are_whole or abs(below) == 1 or math.gcd(int(above), int(below)) > 1:
            return None
    return scale * above / below


def leeway(tree: Node, least_digits: int, or_marked: bool = False) -> Fraction:
    """How far a value may be from this decimal and round to it, if it has the digits. Else 0.

    With `or_marked`, one after ≈ needs none. Its zeros past two digits only fill places: ≈ 1200.

    >>> leeway(Node("number", (), "0.667"), 3), leeway(Node("number", (), "0.67"), 3)
    (Fraction(1, 2000), Fraction(0, 1))
    """
    inner, scale = _scaled(tree)
    whole, _, decimals = inner.text.partition(".")
    digits = len((whole + decimals).lstrip("0"))
    places = len(decimals)
    if or_marked and isinstance(inner.text, Rough) and digits:
        places = places or max(len(whole.rstrip("0")), min(digits, 2)) - len(whole)
    elif inner.op != "number" or not decimals or digits < least_digits:
        return Fraction(0)
    unit = abs(scale) * _DEGREE if tree.op == "degree" else abs(scale)
    return unit / 2 / Fraction(10) ** places


def printed_float(tree: Node) -> float | None:
    """The float that prints as this decimal, if it has a float's length.

    Its last digit need not be that of the value it came from: 2/3 prints as 0.6666666666666666.
    """
    inner = tree.args[0] if tree.op == "neg" else tree
    if inner.op != "number" or "." not in inner.text or len(inner.text.strip("0.")) < _FLOAT_DIGITS:
        return None
    value = float(inner.text)
    if Decimal(repr(value)) != Decimal(inner.text):
        return None
    return value if inner is tree else -value


def conventions(answer: Node, reference: Node) -> Iterator[tuple[Node, Node]]:
    """The pair, then its other readings: 50% as 50, 30° as 30, and log to base 10.

    An answer has one only where it is the first reading times a fixed number. Otherwise
    a + (b - a)(180° - π)/(180 - π) would be both a and b.
    """
    yield answer, reference
    if not answer.args and not reference.args:
        return
    ours, theirs = (set(map(_mark_of, walk(tree))) for tree in (answer, reference))
    marks = (ours | theirs) & {"percent", "degree"}
    if len(marks) == 1 and not marks <= ours & theirs:
        yield _unmarked(answer, *marks), _unmarked(reference, *marks)
    if "log" in ours | theirs:
        has_logs = any(node.op == "log" for node in walk(reference))  # 1 + log 2 is then log 20.
        terms = [term for term in _terms(answer) if not has_logs or plain_value(term) is None]
        if "log" not in ours or all(_is_a_multiple(term, "log") for term in terms):
            yield rewritten(answer, _to_base_ten), rewritten(reference, _to_base_ten)


def _mark_of(node: Node) -> str:
    return "" if node.op == "log" and len(node.args) > 1 else node.op


def _terms(tree: Node) -> tuple[Node, ...]:
    return tree.args if tree.op == "+" else (tree,)


def _is_a_multiple(tree: Node, mark: str) -> bool:
    """Whether a tree is one marked part, or a sum of them, times what has no such mark."""
    marked = [arg for arg in tree.args if mark in map(_mark_of, walk(arg))]
    if _mark_of(tree) == mark:
        return not marked
    if tree.op == "+":
        return all(_is_a_multiple(term, mark) for term in tree.args)
    is_scaled = tree.op in ("neg", "*") or (tree.op == "/" and marked == [tree.args[0]])
    return is_scaled and len(marked) == 1 and _is_a_multiple(marked[0], mark)


def _unmarked(tree: Node, mark: str) -> Node:
    """Without a percent or degree sign on all of it, or the degrees in a sum such as 90° - x."""
    angles = [term for term in _terms(tree) if variables(term) and _is_a_multiple(term, "symbol")]
    rest = [term for term in _terms(tree) if mark == "percent" or term not in angles]
    if Node("pi") in walk(tree) or not all(_is_a_multiple(term, mark) for term in rest):
        return tree
    return rewritten(tree, lambda node: node.args[0] if node.op == mark else node)


def _to_base_ten(node: Node) -> Node:
    return apply("log", *node.args, number("10")) if _mark_of(node) == "log" else node
