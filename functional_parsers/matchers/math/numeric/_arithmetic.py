"""Arithmetic that is exact where it can be, and pays for its work from a budget."""

import math
from decimal import Decimal
from fractions import Fraction
from typing import TypeAlias

from .._budget import Budget
from . import _balls as balls
from ._balls import ONE, ZERO, Ball, Imprecise, TooLarge, Undefined

Exact: TypeAlias = int | Fraction
Number: TypeAlias = int | Fraction | Ball

MAX_BITS = 130_000
MAX_FACTORIAL = 10_000
_MAX_ROOT = 100
_HALF = Fraction(1, 2)
IMAGINARY_ONE = Ball(ZERO, ONE)


def _bits(value: Exact) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())


class Arithmetic:
    """The operations, at one precision, which the caller sets as the decimal context's too.

    Rounding can hide a difference: that of `10^{-99}` added to π, say. `spread` is the widest gap,
    in digits, that has had to be bridged. Equality counts only at twice that precision.
    """

    def __init__(self, budget: Budget, digits: int, is_real: bool) -> None:
        self.budget, self.digits, self.is_real = budget, digits, is_real
        self.spread = 0
        self._series_cost = digits * digits // 100

    def ball(self, value: Number) -> Ball:
        if isinstance(value, Ball):
            return value
        bits = _bits(value)
        self.spread = max(self.spread, bits * 3 // 10)
        self.budget.spend((bits // 1000) ** 2)
        middle = Decimal(value.numerator) / value.denominator
        return Ball(middle, ZERO, balls.rounding(middle))

    def real(self, value: Number) -> Ball:
        if (ball := self.ball(value)).imag:
            raise Undefined
        return ball

    def pi(self) -> Ball:
        return Ball(balls.pi(), ZERO, balls.rounding(Decimal(40)))

    def _affords(self, a: Exact, b: Exact) -> bool:
        bits = _bits(a) + _bits(b)
        self.budget.spend((bits // 2000) ** 2)
        return bits <= MAX_BITS

    def add(self, a: Number, b: Number) -> Number:
        if not isinstance(a, Ball) and not isinstance(b, Ball) and self._affords(a, b):
            return a + b
        a, b = self.ball(a), self.ball(b)
        if not a.may_be_zero and not b.may_be_zero:
            self.spread = max(self.spread, abs(a.size.adjusted() - b.size.adjusted()))
        return balls.add(a, b)

    def negate(self, a: Number) -> Number:
        return balls.negate(a) if isinstance(a, Ball) else -a

    def subtract(self, a: Number, b: Number) -> Number:
        return self.add(a, self.negate(b))

    def multiply(self, a: Number, b: Number) -> Number:
        if not isinstance(a, Ball) and not isinstance(b, Ball) and self._affords(a, b):
            return a * b
        self.budget.spend(self.digits // 50)
        return balls.multiply(self.ball(a), self.ball(b))

    def divide(self, a: Number, b: Number) -> Number:
        if isinstance(b, Ball):
            return self.multiply(a, balls.reciprocal(b))
        if not b:
            raise Undefined
        if isinstance(a, int) and isinstance(b, int) and self._affords(a, b):
            return Fraction(a, b) if a % b else a // b
        return self.multiply(a, Fraction(b.denominator, b.numerator))

    def power(self, base: Number, exponent: Number) -> Number:
        if not isinstance(exponent, Ball) and exponent.denominator <= _MAX_ROOT:
            if exponent.denominator > 1:
                base = self.root(base, exponent.denominator)
            return self._whole_power(base, exponent.numerator)
        if base == 0 and self.sign(exponent) > 0:
            return 0
        return self.exp(self.multiply(self.log(base), exponent))

    def _whole_power(self, base: Number, times: int) -> Number:
        if times < 0:
            base, times = self.divide(1, base), -times
        if base == 0 and not times:
            raise Undefined
        if base in (0, 1, -1):
            times = times and 2 - times % 2
        if not isinstance(base, Ball) and (bits := (_bits(base) - 1) * times) <= MAX_BITS // 2:
            self.budget.spend(bits // 200)
            return base**times
        if times.bit_length() > 48:
            raise TooLarge
        result = base = self.ball(base)
        for bit in f"{times:b}"[1:]:
            self.budget.spend(2 + self.digits // 25)
            result = balls.multiply(result, result)
            result = balls.multiply(result, base) if bit == "1" else result
        return result if times else 1

    def root(self, radicand: Number, index: Number) -> Number:
        """The real root if there is one, so the cube root of -8 is -2."""
        if isinstance(index, Ball) or index.denominator > 1 or not 1 < index <= _MAX_ROOT:
            return self.power(radicand, self.divide(1, index))
        degree = int(index)
        is_complex = isinstance(radicand, Ball) and bool(radicand.imag)
        sign = 1 if is_complex else self.sign(radicand)
        if sign < 0 and degree % 2:
            return self.negate(self.root(self.negate(radicand), degree))
        if sign < 0 and self.is_real:
            raise Undefined
        if sign >= 0 and not isinstance(radicand, Ball) and self._affords(radicand, radicand):
            parts = (_whole_root(part, degree) for part in radicand.as_integer_ratio())
            if (exact := Fraction(*parts)) ** degree == radicand:
                return exact
        if not sign:
            return 0
        if degree == 2 and not is_complex:
            self.budget.spend(self.digits // 5)
            return balls.square_root(self.ball(radicand))
        return self.exp(self.divide(self.log(radicand), degree))

    def exp(self, value: Number) -> Ball:
        return balls.exp(self._into_series(value))

    def log(self, value: Number) -> Ball:
        if self.is_real and self.sign(value) <= 0:
            raise Undefined
        self.budget.spend(2 * self._series_cost)
        return balls.log(self.ball(value))

    def arctan(self, value: Number) -> Ball:
        return balls.arctan(self._into_series(self.real(value)))

    def gamma(self, value: Number) -> Ball:
        self.budget.spend(10 * self._series_cost)
        return balls.gamma(self.real(value))

    def _into_series(self, value: Number) -> Ball:
        """A series adds the powers of its argument, so one far from 1 has a wide spread."""
        self.budget.spend(self._series_cost)
        ball = self.ball(value)
        if not ball.may_be_zero:
            self.spread = max(self.spread, 2 * abs(ball.size.adjusted()))
        return ball

    def sign(self, value: Number) -> int:
        """That of a real number. What can't be told from zero is zero, if its error is tiny."""
        if not isinstance(value, Ball):
            return (value > 0) - (value < 0)
        if not self.real(value).may_be_zero:
            return 1 if value.real > 0 else -1
        self._require(value.error, ONE)
        return 0

    def _require(self, error: Decimal, size: Decimal) -> None:
        if error > size.scaleb(-self.digits // 2) or self.spread > self.digits // 2:
            raise Imprecise

    def compare(self, a: Number, b: Number) -> int:
        return 0 if self.are_equal(a, b) else self.sign(self.subtract(a, b))

    def are_equal(self, a: Number, b: Number) -> bool:
        """Whether two numbers are the same. Raises `Imprecise` if it takes more digits to tell."""
        if not isinstance(a, Ball) and not isinstance(b, Ball):
            return a == b
        spread, a, b = self.spread, self.ball(a), self.ball(b)
        gap = balls.add(a, balls.negate(b))
        if not gap.may_be_zero:
            self.spread = spread
            return False
        self._require(gap.error, ONE if a.may_be_zero and b.may_be_zero else max(a.size, b.size))
        return True

    def floor(self, value: Number) -> int:
        if not isinstance(value, Ball):
            return math.floor(value)
        if self.real(value).size.adjusted() > self.digits:
            raise Imprecise
        nearest = int(value.real.to_integral_value())
        return nearest - (self.sign(balls.add(value, Ball(Decimal(-nearest)))) < 0)

    def whole(self, value: Number) -> int:
        """The integer that a number must be."""
        if isinstance(value, int):
            return value
        if not self.are_equal(value, nearest := self.floor(self.add(value, _HALF))):
            raise Undefined
        return nearest

    def falling(self, top: int, count: int, step: int = 1) -> int:
        """The product of `count` numbers down from `top`."""
        if count > MAX_FACTORIAL or count * abs(top).bit_length() > 1.2 * MAX_BITS:
            raise TooLarge
        self.budget.spend(count // 8 + (count * abs(top).bit_length() // 1500) ** 2)
        return math.prod(range(top, top - count * step, -step))


def _whole_root(value: int, degree: int) -> int:
    """The root of a perfect power. For any other number it is only near."""
    if degree == 2 or value < 2:
        return math.isqrt(value)
    return round(value ** (1 / degree)) if value.bit_length() < 48 * min(degree, 20) else 1
