"""An expression's value at a point."""

import math
import operator
from collections.abc import Callable, Mapping
from decimal import Decimal
from fractions import Fraction
from functools import reduce

from .._values import Node
from ._arithmetic import IMAGINARY_ONE, Arithmetic, Number
from ._balls import ZERO, Ball, TooLarge, Undefined

Point = Mapping[str, Number]
MAX_TERMS = 5000
_MAX_FACTORS = 200
_OTHER_OPERATIONS = frozenset("number exact symbol infty sum prod integral limit".split())
_ORDERS = {"=": operator.eq, "\\ne": operator.ne, "<": operator.lt, ">": operator.gt}
_ORDERS |= {"\\le": operator.le, "\\ge": operator.ge}


def _cos(do: Arithmetic, angle: Number) -> Number:
    turned = do.exp(do.multiply(IMAGINARY_ONE, do.real(angle)))
    return Ball(turned.real, ZERO, turned.error)


def _sin(do: Arithmetic, angle: Number) -> Number:
    turned = do.exp(do.multiply(IMAGINARY_ONE, do.real(angle)))
    return Ball(turned.imag, ZERO, turned.error)


def _arcsin(do: Arithmetic, sine: Number) -> Number:
    cosine = do.real(do.root(do.subtract(1, do.multiply(sine, sine)), 2))
    return do.multiply(2, do.arctan(do.divide(sine, do.add(1, cosine))))


def _complement(do: Arithmetic, angle: Number) -> Number:
    return do.subtract(do.divide(do.pi(), 2), angle)


def _hyperbolic(do: Arithmetic, value: Number, sign: int) -> Number:
    grown = do.exp(value)
    return do.divide(do.add(grown, do.divide(sign, grown)), 2)


def _abs(do: Arithmetic, value: Number) -> Number:
    if isinstance(value, Ball) and value.imag:
        squared = do.ball(do.multiply(value, Ball(value.real, -value.imag, value.error)))
        return do.root(squared, 2)
    return do.negate(value) if do.sign(value) < 0 else value


def _factorial(do: Arithmetic, value: Number, step: int = 1) -> int:
    if (top := do.whole(value)) < 1 - step:
        raise Undefined
    return do.falling(top, (top + step - 1) // step, step)


def _gamma(do: Arithmetic, value: Number) -> Number:
    steps = do.floor(value) - 1
    if do.are_equal(base := do.subtract(value, steps), 1):
        return _factorial(do, steps)
    between = _rising(do, base if steps > 0 else value, abs(steps))
    return (do.multiply if steps > 0 else do.divide)(do.gamma(base), between)


def _rising(do: Arithmetic, first: Number, count: int) -> Number:
    if isinstance(first, int):
        return do.falling(first + count - 1, count)
    if count > _MAX_FACTORS:
        raise TooLarge
    return OPERATIONS["*"](do, 1, *(do.add(first, step) for step in range(count)))


def _binom(do: Arithmetic, top: Number, part: Number) -> Number:
    count = do.whole(part)
    if isinstance(top, Fraction) and top.denominator == 1:
        top = int(top)
    if isinstance(top, int) and top >= 0:
        if (count := min(count, top - count)) < 0:
            return 0
    elif count < 0:
        raise Undefined
    return do.divide(_rising(do, do.add(top, 1 - count), count), _factorial(do, count))


def _extreme(do: Arithmetic, values: tuple[Number, ...], sign: int) -> Number:
    return reduce(lambda best, other: other if do.compare(other, best) == sign else best, values)


def _of_integers(function: Callable[[int, int], int]) -> Callable[..., Number]:
    def applied(do: Arithmetic, *values: Number) -> Number:
        wholes = [do.whole(value) for value in values]
        do.budget.spend((sum(whole.bit_length() for whole in wholes) // 1000) ** 2)
        return reduce(function, wholes)

    return applied


def _unknown_function(do: Arithmetic, function: Number, *args: Number) -> Number:
    """A stand-in that obeys no identity. The function's own symbol makes it unlike any other."""
    value = function
    for arg in args:
        mixed = do.add(do.multiply(value, function), arg)
        value = do.add(do.power(mixed, 3), do.divide(function, do.add(do.power(mixed, 2), 1)))
    return value


OPERATIONS: dict[str, Callable[..., Number]] = {
    "+": lambda do, *terms: reduce(do.add, terms),
    "*": lambda do, *factors: reduce(do.multiply, factors),
    "scaled": Arithmetic.multiply,
    "neg": Arithmetic.negate,
    "/": Arithmetic.divide,
    "^": Arithmetic.power,
    "root": Arithmetic.root,
    "pi": Arithmetic.pi,
    "exp": Arithmetic.exp,
    "ln": Arithmetic.log,
    "log": lambda do, x, base=None: (
        do.log(x) if base is None else do.divide(do.log(x), do.log(base))
    ),
    "percent": lambda do, x: do.divide(x, 100),
    "degree": lambda do, x: do.multiply(x, do.divide(do.pi(), 180)),
    "sin": _sin,
    "cos": _cos,
    "tan": lambda do, x: do.divide(_sin(do, x), _cos(do, x)),
    "cot": lambda do, x: do.divide(_cos(do, x), _sin(do, x)),
    "sec": lambda do, x: do.divide(1, _cos(do, x)),
    "csc": lambda do, x: do.divide(1, _sin(do, x)),
    "arcsin": _arcsin,
    "arccos": lambda do, x: _complement(do, _arcsin(do, x)),
    "arctan": Arithmetic.arctan,
    "arccot": lambda do, x: _complement(do, do.arctan(x)),
    "arccsc": lambda do, x: _arcsin(do, do.divide(1, x)),
    "arcsec": lambda do, x: _complement(do, _arcsin(do, do.divide(1, x))),
    "sinh": lambda do, x: _hyperbolic(do, x, -1),
    "cosh": lambda do, x: _hyperbolic(do, x, 1),
    "tanh": lambda do, x: do.divide(_hyperbolic(do, x, -1), _hyperbolic(do, x, 1)),
    "abs": _abs,
    "sgn": Arithmetic.sign,
    "floor": Arithmetic.floor,
    "ceil": lambda do, x: -do.floor(do.negate(x)),
    "min": lambda do, *values: _extreme(do, values, -1),
    "max": lambda do, *values: _extreme(do, values, 1),
    "mod": lambda do, x, m: do.subtract(x, do.multiply(m, do.floor(do.divide(x, m)))),
    "gcd": _of_integers(math.gcd),
    "lcm": _of_integers(math.lcm),
    "factorial": _factorial,
    "factorial2": lambda do, x: _factorial(do, x, 2),
    "binom": _binom,
    "gamma": _gamma,
    "call": _unknown_function,
}


def exact_value(written: str) -> int | Fraction:
    """The value of a numeral such as `12`, `0.5` or `1/3`."""
    if written.isdigit():
        return int(written)
    return Fraction(written) if "/" in written else Fraction(*Decimal(written).as_integer_ratio())


def evaluate(tree: Node, point: Point, do: Arithmetic) -> Number:
    """Raises `Undefined`, `Imprecise` or `TooLarge` where there is no value to give."""
    do.budget.spend(2)
    op, args, text = tree
    if op in ("number", "exact"):
        return exact_value(text)
    if op == "symbol":
        return point[text] if text in point else IMAGINARY_ONE if text == "i" else do.exp(1)
    if op == "^" and args[0].text == "e" and "e" not in point:
        return do.exp(evaluate(args[1], point, do))
    if op == "/" and any(part.op == "factorial" for part in (args[1], *args[1].args)):
        return do.multiply(evaluate(args[0], point, do), _reciprocal(args[1], point, do))
    if op in OPERATIONS:
        return OPERATIONS[op](do, *[evaluate(arg, point, do) for arg in args])
    if op in ("sum", "prod"):
        return _accumulated(tree, point, do)
    if op == "cases":
        for value, condition in (case.args for case in args):
            if _holds(condition, point, do):
                return evaluate(value, point, do)
    raise Undefined


def _reciprocal(tree: Node, point: Point, do: Arithmetic) -> Number:
    """That of (-1)! is 0, so n!/(k!(n - k)!) is the binomial coefficient even where k > n."""
    if tree.op == "*":
        return reduce(do.multiply, (_reciprocal(factor, point, do) for factor in tree.args))
    if tree.op != "factorial":
        return do.divide(1, evaluate(tree, point, do))
    top = do.whole(evaluate(tree.args[0], point, do))
    return 0 if top < 0 else do.divide(1, _factorial(do, top))


def _accumulated(tree: Node, point: Point, do: Arithmetic) -> Number:
    variable, body, *bounds = tree.args
    low, high = (do.whole(evaluate(bound, point, do)) for bound in bounds)
    if high < low - 1:
        raise Undefined
    if high - low > MAX_TERMS:
        raise TooLarge
    terms = (evaluate(body, {**point, variable.text: n}, do) for n in range(low, high + 1))
    return OPERATIONS["+"](do, 0, *terms) if tree.op == "sum" else OPERATIONS["*"](do, 1, *terms)


def _holds(condition: Node, point: Point, do: Arithmetic) -> bool:
    op, args, signs = condition
    if op in ("all", "any", "otherwise"):
        return (any if op == "any" else all)(_holds(test, point, do) for test in args)
    if op == "congruent":
        value, residue, modulus = (evaluate(arg, point, do) for arg in args)
        return not do.sign(OPERATIONS["mod"](do, do.subtract(value, residue), modulus))
    if signs == "\\in":
        return do.whole(evaluate(args[0], point, do)) % 2 == (args[1].text == "\\odd")
    values = [evaluate(arg, point, do) for arg in args]
    links = zip(signs.split(), values, values[1:], strict=False)
    return all(_ORDERS[sign](do.compare(left, right), 0) for sign, left, right in links)


def is_expression(tree: Node) -> bool:
    """Whether a tree stands for a number, once its variables have values."""
    if tree.op == "cases":
        return all(is_expression(case.args[0]) and _is_test(case.args[1]) for case in tree.args)
    is_known = tree.op in OPERATIONS or tree.op in _OTHER_OPERATIONS
    return is_known and all(map(is_expression, tree.args))


def _is_test(tree: Node) -> bool:
    if tree.op in ("all", "any", "otherwise"):
        return all(map(_is_test, tree.args))
    if tree.op == "relation" and tree.text == "\\in":
        return is_expression(tree.args[0]) and tree.args[1].text in ("\\even", "\\odd")
    is_relation = tree.op == "relation" and all(sign in _ORDERS for sign in tree.text.split())
    return (is_relation or tree.op == "congruent") and all(map(is_expression, tree.args))
