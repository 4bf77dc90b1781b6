"""Numbers as they are written: which are plain, and how far a decimal may be from its value."""

import math
from decimal import Decimal
from fractions import Fraction

from ....extractors._limits import MAX_EXPONENT
from .._tree import Node
from ._evaluate import exact_value

LONG_DIGITS = 6
ROUNDED_DIGITS = 3
_FACTORS = {"neg": Fraction(-1), "percent": Fraction(1, 100), "degree": Fraction(1)}
_DEGREE = Fraction(math.pi) / 180
_FLOAT_DIGITS = 15


def _scaled(tree: Node) -> tuple[Node, Fraction]:
    """A number without its sign, its percent or its power of ten, and what they multiply it by."""
    op, args, _ = tree
    if op in ("neg", "percent", "degree", "scaled"):
        inner, scale = _scaled(args[0])
        return inner, scale * (_FACTORS.get(op) or exact_value(args[1].text))
    if op == "*" and len(args) == 2 and (power := _power_of_ten(args[1])):
        inner, scale = _scaled(args[0])
        return inner, scale * power
    if power := _power_of_ten(tree):
        return Node("exact", (), "1"), power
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


def leeway(tree: Node, least_digits: int) -> Fraction:
    """How far a value may be from this decimal and round to it, if it has the digits. Else 0.

    >>> leeway(Node("number", (), "0.667"), 3), leeway(Node("number", (), "0.67"), 3)
    (Fraction(1, 2000), Fraction(0, 1))
    """
    inner, scale = _scaled(tree)
    whole, _, decimals = inner.text.partition(".")
    digits = len((whole + decimals).lstrip("0"))
    if inner.op != "number" or not decimals or digits < least_digits:
        return Fraction(0)
    unit = abs(scale) * _DEGREE if tree.op == "degree" else abs(scale)
    return unit * Fraction(1, 2 * 10 ** len(decimals))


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
