"""Complex numbers that are exact where they can be, and good to 120 digits where they can't.

Every operation does bounded work, and raises `Unsure` where it would lose that accuracy.
"""

import math
from collections.abc import Callable
from decimal import Context, Decimal
from fractions import Fraction
from functools import cache
from typing import NamedTuple

_DIGITS = 200
_GRAIN = 10**_DIGITS
# An inexact value stays within this range, so rounding errors stay far below `_NOISE`.
_LARGEST = 10**30
_NOISE = Fraction(1, 10**120)
_MAX_BITS = 40_000
_MAX_BITS_TO_ROUND = 300  # A longer exact value would lose its last digits among the noise.
_MAX_FACTORIAL = 2000
_ZERO = Fraction(0)


class Unsure(Exception):
    """The evaluator can't be sure, and passes the pair on."""


class Value(NamedTuple):
    real: Fraction
    imag: Fraction = _ZERO
    exact: bool = True

    def is_zero(self) -> bool:
        return not self.real and not self.imag


def _value(real: Fraction, imag: Fraction, exact: bool) -> Value:
    if not exact:
        return Value(_approximate(real), _approximate(imag), False)
    if _bits(real) + _bits(imag) > _MAX_BITS:
        raise Unsure
    return Value(real, imag)


def _bits(part: Fraction) -> int:
    return part.numerator.bit_length() + part.denominator.bit_length()


def _approximate(part: Fraction) -> Fraction:
    if part and not 1 < abs(part) * _LARGEST < _LARGEST**2:
        raise Unsure
    return part and Fraction(part.numerator * _GRAIN // part.denominator, _GRAIN)


def _sum(a: Fraction, b: Fraction, exact: bool) -> Fraction:
    """A sum in which rounding errors are not taken for a value."""
    total = a + b
    if exact or not (a and b):
        return total
    if min(abs(a), abs(b)) < _NOISE * _LARGEST:
        raise Unsure
    return _ZERO if abs(total) < _NOISE else total


def add(a: Value, b: Value) -> Value:
    exact = a.exact and b.exact
    return _value(_sum(a.real, b.real, exact), _sum(a.imag, b.imag, exact), exact)


def negate(a: Value) -> Value:
    return Value(-a.real, -a.imag, a.exact)


def multiply(a: Value, b: Value) -> Value:
    exact = a.exact and b.exact
    if not a.imag and not b.imag:
        return _value(a.real * b.real, _ZERO, exact)
    real = _sum(a.real * b.real, -a.imag * b.imag, exact)
    return _value(real, _sum(a.real * b.imag, a.imag * b.real, exact), exact)


def divide(a: Value, b: Value) -> Value:
    if b.is_zero():
        raise Unsure
    if not b.imag:
        return _value(a.real / b.real, a.imag / b.real, a.exact and b.exact)
    size = b.real**2 + b.imag**2
    return multiply(a, Value(b.real / size, -b.imag / size, b.exact))


def power(base: Value, exponent: Value) -> Value:
    times = _real(exponent)
    if exponent.exact and times.denominator == 1:
        return _whole_power(base, int(times))
    if exponent.exact and times.denominator <= 100:
        return _whole_power(root(base, Value(Fraction(times.denominator))), times.numerator)
    return exp(multiply(ln(base), exponent))


def _whole_power(base: Value, times: int) -> Value:
    if abs(times) > _MAX_BITS or (base.is_zero() and times <= 0):
        raise Unsure
    result = ONE
    for bit in f"{abs(times):b}":
        result = multiply(result, result)
        result = multiply(result, base) if bit == "1" else result
    return result if times >= 0 else divide(ONE, result)


def root(radicand: Value, index: Value) -> Value:
    value, degree = _real(radicand), _natural(index)
    if degree == 2 and value < 0:
        size = root(negate(radicand), index)
        return Value(_ZERO, size.real, size.exact)
    # Whether the cube root of -8 is -2 is a matter of convention.
    if value < 0 or not degree:
        raise Unsure
    if degree == 2 and radicand.exact:
        whole = Fraction(math.isqrt(value.numerator), math.isqrt(value.denominator))
        if whole * whole == value:
            return Value(whole)
    if degree == 2 or not value:
        return _by_decimal(Context.sqrt, radicand)
    return exp(divide(ln(radicand), index))


def _real(value: Value) -> Fraction:
    if value.imag:
        raise Unsure
    return value.real


def _natural(value: Value) -> int:
    if not value.exact or _real(value).denominator != 1 or not 0 <= value.real <= _MAX_FACTORIAL:
        raise Unsure
    return int(value.real)


def _by_decimal(function: Callable[[Context, Decimal], Decimal], given: Value) -> Value:
    value = _real(given)
    if given.exact and _bits(value) > _MAX_BITS_TO_ROUND:
        raise Unsure
    context = Context(prec=_DIGITS + 20, traps=[])
    result = Fraction(function(context, context.divide(value.numerator, value.denominator)))
    return _value(result if abs(result) > _NOISE else _ZERO, _ZERO, exact=False)


def ln(value: Value) -> Value:
    if _real(value) <= 0:
        raise Unsure
    return _by_decimal(Context.ln, value)


def exp(value: Value) -> Value:
    if abs(_real(value)) > 70:
        raise Unsure
    return _by_decimal(Context.exp, value)


def sin(angle: Value) -> Value:
    if abs(_approximate(_real(angle))) > 1000:
        raise Unsure
    x = int(angle.real % (2 * pi().real) * _GRAIN)
    total = term = x
    for n in range(2, 240, 2):
        term = -term * x * x // (_GRAIN * _GRAIN * n * (n + 1))
        total += term
    value = Fraction(total, _GRAIN)
    return _value(value if abs(value) > _NOISE else _ZERO, _ZERO, exact=False)


def cos(angle: Value) -> Value:
    return sin(add(angle, divide(pi(), Value(Fraction(2)))))


def absolute(value: Value) -> Value:
    return Value(abs(_real(value)), _ZERO, value.exact)


def factorial(value: Value) -> Value:
    return _value(Fraction(math.factorial(_natural(value))), _ZERO, exact=True)


def choose(n: Value, k: Value) -> Value:
    return _value(Fraction(math.comb(_natural(n), _natural(k))), _ZERO, exact=True)


@cache
def pi() -> Value:
    """By Machin's formula."""
    scale = _GRAIN * 1000

    def arccot(x: int) -> int:
        return sum((-1) ** n * scale // ((2 * n + 1) * x ** (2 * n + 1)) for n in range(150))

    return _value(Fraction(16 * arccot(5) - 4 * arccot(239), scale), _ZERO, exact=False)


def are_equal(a: Value, b: Value) -> bool:
    """Whether two values are the same.

    >>> two = Value(Fraction(2))
    >>> are_equal(multiply(root(two, two), root(two, two)), two)
    True
    """
    gap = abs(a.real - b.real) + abs(a.imag - b.imag)
    if a.exact and b.exact:
        return not gap
    is_tiny = any(0 < abs(part) * _LARGEST < 1 for part in (a.real, a.imag, b.real, b.imag))
    if gap < _NOISE and is_tiny:
        raise Unsure
    return gap < _NOISE


ONE = Value(Fraction(1))
IMAGINARY_ONE = Value(_ZERO, Fraction(1))
