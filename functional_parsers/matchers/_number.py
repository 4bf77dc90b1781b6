"""Matching by a number's value."""

from __future__ import annotations

import math
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from numbers import Number as AnyNumber
from typing import TYPE_CHECKING, Any

from attrs import field

from ..core._checks import at_least, flag
from ..core._record import builder, named, record
from ..core._regex import regex
from ..core._rendering import shortened
from ..text._literals import MAX_EXPONENT
from ._matcher import Matcher
from ._undecided import Undecided
from .math._budget import budget

if TYPE_CHECKING:
    from .math._values import Node

_DECIMAL = regex(r"-?[0-9]{1,30}(?:\.[0-9]{1,30})?")


def _amount(given: Any) -> tuple[Fraction, str, Node | None] | None:
    """A number's exact value, and its unit and its name if it is a text that has them."""
    if isinstance(given, str):
        if not _DECIMAL.fullmatch(given):
            from .math._plain_number import amount_in

            return budget().once(amount_in, given)
        given = Decimal(given) if "." in given else int(given)
    if isinstance(given, int | Fraction):
        return Fraction(given), "", None
    if isinstance(given, AnyNumber):
        with suppress(ArithmeticError, ValueError):
            written = Decimal(str(given))
            if abs(written.adjusted()) <= 3 * MAX_EXPONENT:
                return Fraction(written), "", None
    return None


def value_of(given: Any) -> Fraction | None:
    """The exact value of a number, or of the one that a text gives. A float means what it prints.

    >>> value_of("$1,200"), value_of(0.1), value_of("many")
    (Fraction(1200, 1), Fraction(1, 10), None)
    """
    with suppress(Undecided):
        return amount[0] if (amount := _amount(given)) else None
    return None


def _units_clash(one: str, other: str) -> bool:
    if not one or not other:
        return False
    from .math.reading._units import same_units

    return not same_units(one, other)


def _names_clash(one: Node | None, other: Node | None) -> bool:
    if not one or not other:
        return False
    from .math.comparing._collections import renaming

    return renaming(one, other) is None


@builder
@record
class NumberMatch(Matcher):
    """Whether two numbers are equal by value, and don't have different units or names.

    Text must give one plain number. It may be a sentence, but not a bound, a hedge or a formula.

    It is exact unless you give `abs_tol`, `rel_tol` (a share of the reference), or `decimals` to
    round both to, halves away from zero. `percent` also accepts 100 times the reference, or a
    hundredth of it.

    >>> number_match("1,000.0", 1000), number_match("0.33", "1/3")
    (True, False)
    >>> NumberMatch(decimals=2)("0.33", "1/3"), NumberMatch(percent=True)("50%", 0.5)
    (True, True)
    """

    abs_tol: float = field(default=0, validator=at_least(0))
    rel_tol: float = field(default=0, validator=at_least(0))
    decimals: int | None = field(default=None, validator=at_least(0, whole=True, optional=True))
    percent: bool = field(default=False, validator=flag)

    _reads_solutions = True

    def _matches(self, answer: Any, reference: Any) -> bool:
        wanted, found = _amount(reference), _amount(answer)
        if wanted is None:
            raise Undecided(f"the reference {shortened(repr(reference))} is not a number")
        if found is None or _units_clash(found[1], wanted[1]) or _names_clash(found[2], wanted[2]):
            return False
        (given, unit, _), (expected, expected_unit, _) = found, wanted
        if given == expected:
            return True
        if isinstance(answer, float) or isinstance(reference, float):
            with suppress(OverflowError):  # A float is as near to 1/3 as it can be.
                if float(given) == float(expected) != 0:
                    return True
        pairs = [(given, expected)]
        if self.percent and not (unit and expected_unit):
            # Both are compared as percentages, or a tolerance would be a hundred times as wide.
            pairs += [(given, expected * 100)] * (expected_unit != "%")
            pairs += [(given / 100, expected) if unit == "%" else (given * 100, expected)]
        return any(self._is_near(*pair) for pair in pairs)

    def _is_near(self, given: Fraction, expected: Fraction) -> bool:
        if self.decimals is not None:
            given, expected = _rounded(given, self.decimals), _rounded(expected, self.decimals)
        if not self.abs_tol and not self.rel_tol:
            return given == expected
        absolute, relative = (Fraction(str(share)) for share in (self.abs_tol, self.rel_tol))
        return abs(given - expected) <= max(absolute, relative * abs(expected))


def _rounded(value: Fraction, decimals: int) -> Fraction:
    size = Fraction(math.floor(abs(value) * 10**decimals + Fraction(1, 2)), 10**decimals)
    return size if value >= 0 else -size


number_match = named("number_match", NumberMatch())
