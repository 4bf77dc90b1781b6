"""Complex numbers with a bound on their error, at the precision of the current decimal context.

The bound makes "these differ" certain, and shows when a result has too few good digits to use.
"""

from decimal import Decimal, getcontext
from functools import cache
from typing import NamedTuple

ZERO, ONE = Decimal(0), Decimal(1)
_LARGEST_ERROR = Decimal("1e-12")
_LARGEST_EXPONENT = Decimal("1e15")


class Undefined(Exception):
    """The expression has no value here, as 1/0 has none."""


class Imprecise(Exception):
    """More digits are needed."""


class TooLarge(Exception):
    """No number of digits that we can afford would do."""


class Ball(NamedTuple):
    """A number within `error` of `real + imag·i`."""

    real: Decimal
    imag: Decimal = ZERO
    error: Decimal = ZERO

    @property
    def size(self) -> Decimal:
        return abs(self.real) + abs(self.imag)

    @property
    def may_be_zero(self) -> bool:
        return abs(self.real) + abs(self.imag) <= 2 * self.error


def rounding(size: Decimal) -> Decimal:
    """More than the error of a few roundings of a number of this size."""
    return abs(size).scaleb(4 - getcontext().prec)


def _ball(real: Decimal, imag: Decimal, error: Decimal) -> Ball:
    error += rounding(abs(real) + abs(imag))
    if imag and abs(imag) <= error:  # Otherwise noise would choose the side of a branch cut.
        return Ball(real, ZERO, 2 * error)
    return Ball(real, imag, error)


def add(a: Ball, b: Ball) -> Ball:
    return _ball(a.real + b.real, a.imag + b.imag, a.error + b.error)


def negate(a: Ball) -> Ball:
    return Ball(-a.real, -a.imag, a.error)


def multiply(a: Ball, b: Ball) -> Ball:
    error = a.size * b.error + (b.size + b.error) * a.error
    if not a.imag and not b.imag:
        return _ball(a.real * b.real, ZERO, error)
    return _ball(a.real * b.real - a.imag * b.imag, a.real * b.imag + a.imag * b.real, error)


def _relative_error(a: Ball) -> Decimal:
    """That of a number which must not be zero."""
    if a.may_be_zero and a.error < _LARGEST_ERROR:
        raise Undefined
    if a.error > a.size * _LARGEST_ERROR:
        raise Imprecise
    return a.error / a.size


def reciprocal(a: Ball) -> Ball:
    error, norm = 4 * _relative_error(a) / a.size, a.real * a.real + a.imag * a.imag
    return _ball(a.real / norm, -a.imag / norm, error)


def square_root(a: Ball) -> Ball:
    """Of a real number. That of a negative one is imaginary."""
    if a.may_be_zero:
        return Ball(ZERO, ZERO, 2 * a.error.sqrt())
    root = abs(a.real).sqrt()
    return _ball(*((root, ZERO) if a.real > 0 else (ZERO, root)), a.error / root)


def exp(a: Ball) -> Ball:
    if a.size > _LARGEST_EXPONENT:
        raise TooLarge
    if a.error > _LARGEST_ERROR:
        raise Imprecise
    size = a.real.exp() if a.real else ONE
    cosine, sine = _cosine_and_sine(a.imag) if a.imag else (ONE, ZERO)
    return _ball(size * cosine, size * sine, 4 * size * (a.error + rounding(ONE + a.size)))


def log(a: Ball) -> Ball:
    """The principal value."""
    error = 4 * _relative_error(a) + rounding(ONE)
    if not a.imag:
        return _ball(abs(a.real).ln(), ZERO if a.real > 0 else pi(), error)
    length = (a.real * a.real + a.imag * a.imag).sqrt()
    tangent = a.imag / (length + a.real) if a.real > 0 else (length - a.real) / a.imag
    return _ball(length.ln(), 2 * _arctan(tangent), error)


def arctan(a: Ball) -> Ball:
    """Of a real number."""
    return _ball(_arctan(a.real), ZERO, a.error)


def gamma(a: Ball) -> Ball:
    """Of a number from 1 to 2: the series of its integral, up to where the rest can't be seen."""
    end = Decimal(3 * getcontext().prec)
    total, term, below = ZERO, 1 / a.real, a.real
    while total != (more := total + term):
        total, term = more, term * end / (below := below + 1)
    return _ball(total * (a.real * end.ln() - end).exp(), ZERO, a.error + rounding(end))


def pi() -> Decimal:
    return _pi(getcontext().prec)


@cache
def _pi(digits: int) -> Decimal:
    return 4 * _arctan(ONE)


def _arctan(x: Decimal) -> Decimal:
    halvings = 0
    while x and x.adjusted() > -3:
        x /= 1 + (1 + x * x).sqrt()
        halvings += 1
    total, term, square, n = x, x, -x * x, 1
    while total != (more := total + (term := term * square) / (n := n + 2)):
        total = more
    return total * (1 << halvings)


def _cosine_and_sine(angle: Decimal) -> tuple[Decimal, Decimal]:
    angle = angle.remainder_near(2 * pi())
    cosine, sine, term, n = ONE, angle, angle, 1
    while term and term.adjusted() > -getcontext().prec:
        cosine += (term := -term * angle / (n + 1))
        sine += (term := term * angle / (n := n + 2))
    return cosine, sine
