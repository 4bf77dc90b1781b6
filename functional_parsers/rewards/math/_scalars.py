"""Whether two expressions have the same value, by working both out at a few fixed points."""

from collections.abc import Iterator
from fractions import Fraction

from . import _arithmetic as do
from ._arithmetic import Unsure, Value
from ._syntax import Apply, Literal, Node, Variable

_ROUNDED_DIGITS = 6
POINTS = 3
# Where these apply to a variable, agreeing at some points proves nothing: |x| is x when x > 0.
_PIECEWISE = (do.root, do.ln, do.absolute, do.factorial, do.choose)


def _nodes(node: Node) -> Iterator[Node]:
    pending = [node]
    while pending:
        yield (node := pending.pop())
        pending += node.operands if isinstance(node, Apply) else ()


def variables(node: Node) -> set[str]:
    return {part.name for part in _nodes(node) if isinstance(part, Variable)}


def evaluated(node: Node, point: dict[str, Value]) -> Value:
    # A long sum nests deeply, so the tree is walked with a stack: operands first, then functions.
    values: list[Value] = []
    for part in reversed(list(_nodes(node))):
        if isinstance(part, Apply):
            first = len(values) - len(part.operands)
            values[first:] = [part.function(*values[first:])]
        elif isinstance(part, Literal):
            values.append(Value(Fraction(part.written)))
        else:
            assert isinstance(part, Variable)
            values.append(point[part.name])
    return values[0]


def point_of(names: list[str], number: int) -> dict[str, Value]:
    """Values between 1 and 3 that satisfy no simple equation."""
    return {
        name: Value(1 + Fraction(pow(7919, 5 + 31 * number + index, 2_000_003), 1_000_003))
        for index, name in enumerate(names)
    }


def same_scalars(answer: Node, reference: Node) -> bool:
    """Whether two expressions are equal. Raises `Unsure`."""
    names = sorted(variables(answer) | variables(reference))
    for number in range(POINTS if names else 1):
        point = point_of(names, number)
        given, expected = evaluated(answer, point), evaluated(reference, point)
        if not names and (_rounds(answer, given, expected) or _rounds(reference, expected, given)):
            return True
        if not do.are_equal(given, expected):
            if _may_be_rounded(answer, reference, given, expected):
                raise Unsure
            return False
    if names and (has_pieces(answer) or has_pieces(reference)):
        raise Unsure
    return True


def has_pieces(node: Node) -> bool:
    """Whether an expression may follow another rule away from the fixed points."""
    return any(map(_is_piecewise, _nodes(node)))


def _is_piecewise(node: Node) -> bool:
    if not isinstance(node, Apply) or not node.operands:
        return False
    if node.function is do.power:
        base, exponent = node.operands
        if isinstance(exponent, Apply) and exponent.function is do.negate:
            (exponent,) = exponent.operands
        is_whole = isinstance(exponent, Literal) and exponent.written.isdigit()
        return not is_whole and bool(variables(base))
    return node.function in _PIECEWISE and bool(variables(node))


def _long_decimal(node: Node) -> str:
    """The digits after the point, if this is a decimal of six or more significant digits."""
    if isinstance(node, Apply) and node.function is do.negate:
        node = node.operands[0]
    if (
        not isinstance(node, Literal)
        or len(node.written.replace(".", "").lstrip("0")) < _ROUNDED_DIGITS
    ):
        return ""
    return node.written.partition(".")[2]


def has_long_decimals(node: Node) -> bool:
    """Whether an expression holds a decimal that may be a rounded one."""
    return any(map(_long_decimal, _nodes(node)))


def _rounds(node: Node, its_value: Value, other: Value) -> bool:
    """Whether a node is a long decimal that the other value rounds to."""
    places = len(_long_decimal(node))
    if not places or other.imag or (places > 50 and not other.exact):
        return False
    return abs(its_value.real - other.real) <= Fraction(1, 2 * 10**places)


def _may_be_rounded(answer: Node, reference: Node, given: Value, expected: Value) -> bool:
    """Whether near values may differ only by a long decimal inside an expression: 0.333333x."""
    inside = (
        part for node in (answer, reference) if not _long_decimal(node) for part in _nodes(node)
    )
    gap = abs(given.real - expected.real) + abs(given.imag - expected.imag)
    return any(map(_long_decimal, inside)) and gap * 10**4 < abs(expected.real) + abs(expected.imag)
