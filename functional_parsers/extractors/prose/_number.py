"""The number that a reply gives as its answer."""

from __future__ import annotations

from decimal import Decimal
from fractions import Fraction
from typing import TYPE_CHECKING, Any, TypeVar

from attrs import field, frozen

from ...core._checks import flag, one_of
from ...core._record import builder, named
from ...core._regex import regex
from ...core._step import Reading, TextReader, no_answer
from . import _phrases as phrases
from ._asserted import NOT_PLAIN, asserted_in, reading_of, stated_in, weight
from ._kind import Found, Kind
from ._numerals import Exact, Numeral, has_numbers, numerals
from ._quantities import Role, is_percent, role_of, same_amount
from ._reading import read
from ._reply import Reply
from ._sentences import Sentence
from ._statements import PHRASE_AFTER, Statement

if TYPE_CHECKING:
    import typing_extensions

    N = typing_extensions.TypeVar("N", default=Exact)
else:
    N = TypeVar("N")

_NOT_A_NUMBER = no_answer("the stated answer is not a number")
_BEFORE_LONE = regex(r"""[\s"'(\[=≈~€£¥₹]*(?:(?:about|approximately|around) +)?""")
_AFTER_LONE = regex(
    r"""[ %°"')\]]{0,12}(?:(?!(?:and|or|plus|minus|is|of|to)\b)[^\W\d]{1,12}(?:[/ ][a-z]{1,8})?"""
    r"(?:\^?[23²³])?)?[\s.!。]*"
)
_MAY_BE_ALONE = regex(r"(?!(?:the|there|so|in|it|i|we|this|to|a?fter|if)\b)")
_LONGEST_ALONE = 60
_APPROXIMATELY = ("about", "approximately", "roughly", "equivalently")
_CHECKS = regex(r"check|verif|confirm|indeed|note")


class _Numbers(Kind[Exact]):
    missing = "the reply gives no number as its answer"

    def __init__(self, decimal_comma: bool) -> None:
        self.decimal_comma = decimal_comma

    def may_be_in(self, reply: Reply) -> bool:
        return has_numbers(reply)

    def stated(self, reply: Reply, statement: Statement) -> Found[Exact]:
        at, start, end, rule = statement.clipped()
        found = numerals(reply, start, end, self.decimal_comma)
        if not found:
            return _NOT_A_NUMBER if statement.is_enclosed else None
        if found[0].start == start and not reply.lower[found[0].end : end].strip(" .%°"):
            return reading_of(found[0])
        if phrases.NOT_A_VALUE.match(reply.lower, start) and "=" not in reply.lower[start:end]:
            return None
        if statement.is_enclosed:
            return stated_in(reply, start, end, found) or NOT_PLAIN
        if rule == PHRASE_AFTER:
            return asserted_in(reply, start, end, found)
        if len(reply.lower[start : found[0].start].split()) <= 3:
            return stated_in(reply, start, end, found)
        # "Answer:" may head the whole working, and then it marks nothing.
        is_heading = at * 3 < len(reply.raw) and reply.raw[end : end + 20].strip()
        return None if is_heading else asserted_in(reply, start, end, found)

    def alone(self, reply: Reply, start: int, end: int) -> Found[Exact]:
        if end - start > _LONGEST_ALONE or not _MAY_BE_ALONE.match(reply.lower, start, end):
            return None
        lead = _BEFORE_LONE.match(reply.lower, start, end)
        found = numerals(reply, start, end, self.decimal_comma)
        numeral = found[0] if found and lead and found[0].start <= lead.end() else None
        if not numeral or not _AFTER_LONE.fullmatch(reply.lower, numeral.end, end):
            return None
        return reading_of(numeral) if role_of(reply, numeral, start, end) > Role.TERM else None

    def opening(self, reply: Reply, said: list[Sentence]) -> Found[Exact]:
        if said[0].listed or not (found := self.alone(reply, said[0].start, said[0].end)):
            return None
        return None if said[1:] and self.alone(reply, said[1].start, said[1].end) else found

    def within(self, reply: Reply, start: int, end: int) -> Found[Exact]:
        if reply.lower.endswith("?", start, end):
            return None
        found = numerals(reply, start, end, self.decimal_comma)
        return asserted_in(reply, start, end, found) if found else None

    def rivals(self, reply: Reply, found: Reading[Exact], start: int, end: int) -> bool:
        other = next(iter(numerals(reply, start, end, self.decimal_comma)), None)
        if other is None or reply.lower[start : other.start].strip(" ,") in _APPROXIMATELY:
            return False
        return not same_amount(reply, Numeral(found[0], found[1], found[2], False), other)

    def leads(self, reply: Reply, first: Reading[Exact], said: list[Sentence]) -> bool:
        opening, *later = said
        if phrases.SETS_OUT.match(reply.lower, opening.start) or _is_calculated(reply, first):
            return False
        for closing in reversed(later[-self.reach :]):
            if last := self.within(reply, closing.start, closing.end):
                ends = ((first[0], opening), (last[0], closing))
                first_weight, last_weight = (
                    weight(reply, *e, said, self.decimal_comma) for e in ends
                )
                return first_weight >= last_weight
        return True

    def goes_on(self, reply: Reply, concluded: Reading[Exact], later: list[Sentence]) -> bool:
        if _CHECKS.search(reply.lower, concluded[2], later[-1].end):
            return False
        if any(phrases.EXPLAINS.match(reply.lower, sentence.start) for sentence in later):
            return False
        last = self.within(reply, later[-1].start, later[-1].end)
        if last is None or last[0] is None:
            return False
        return _is_calculated(reply, concluded) or _is_calculated(reply, last)


def _is_calculated(reply: Reply, found: Reading[Exact]) -> bool:
    return found[0] is None or "=" in reply.lower[max(found[1] - 40, 0) : found[1]]


_KINDS = {False: _Numbers(decimal_comma=False), True: _Numbers(decimal_comma=True)}


@builder
@frozen(eq=False, repr=False)
class Number(TextReader[N]):
    """The number that a reply gives as its answer: the stated one, else the one it concludes with.

    It is exact: an `int`, `Decimal` or `Fraction`, as written. `as_type` (`float`, `Fraction` or
    `str`) gives one type on every row. `decimal_comma` reads `1.234,5`. `percent_as_fraction`
    reads `50%` as 0.5 rather than 50.

    >>> number("The answer is 18. That took 3 steps."), number("She pays $1,250.50 in all.")
    (18, Decimal('1250.50'))
    >>> number("It is either 12 or 15."), Number(as_type=float)("Two thirds of it.")
    (None, 0.666...)

    See also: `final_answer`, `number_match`.
    """

    as_type: type[N] | None = field(default=None, validator=one_of(None, float, Fraction, str))
    decimal_comma: bool = field(default=False, validator=flag)
    percent_as_fraction: bool = field(default=False, validator=flag)

    def _inspect(self, value: Any) -> Reading[Any]:
        if isinstance(value, str):
            return self._read(value, explaining=True)
        return super()._inspect(value)

    def _read(self, text: str, explaining: bool = False) -> Reading[Any]:
        reading = read(_KINDS[self.decimal_comma], text, explaining)
        value, start, end, rule = reading
        if value is None or not (self.as_type or self.percent_as_fraction):
            return reading
        if self.percent_as_fraction and is_percent(text, end):
            value = value / 100 if isinstance(value, Fraction) else _hundredth(Decimal(value))
        if self.as_type is float and abs(Fraction(value)) > _LARGEST_FLOAT:
            return no_answer("the number is too large for a float")
        return _converted(value, self.as_type), start, end, rule


_LARGEST_FLOAT = 1.7976931348623157e308


def _hundredth(value: Decimal) -> Decimal:
    sign, digits, exponent = value.as_tuple()
    return Decimal((sign, digits, int(exponent) - 2))


def _converted(value: Exact, as_type: Any) -> Any:
    if as_type is str and isinstance(value, Decimal):
        return f"{value:f}"
    return as_type(value) if as_type else value


number: Number = named("number", Number())
