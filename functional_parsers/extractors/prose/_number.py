"""The number that a reply gives as its answer."""

from __future__ import annotations

import sys
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

from attrs import field

from ...core._checks import flag, one_of
from ...core._found import NoAnswer
from ...core._record import builder, named
from ...core._regex import regex
from ...core._step import step
from ._amounts import NOT_PLAIN, SEVERAL, amounts, is_percent, joined, same_amount
from ._kind import Kind, Mention
from ._lexicon import classes, phrase, word
from ._numerals import Exact
from ._ranking import ranked, weighed
from ._reading import ProseStep, confidence_option
from ._segments import MAX_SENTENCE, Reply, Sentence
from ._statements import BOX, PHRASE_AFTER, Statement
from ._weights import weights

if TYPE_CHECKING:
    import typing_extensions

    N = typing_extensions.TypeVar("N", default=Exact)
else:
    N = TypeVar("N")

_NOT_A_NUMBER = NoAnswer("the stated answer is not a number")
_BOUND = NoAnswer("the answer is a bound, not a number")
_LEADS = frozenset(
    "about only therefore then also a limit more in equals to = letter currency quote (".split()
)
_NOT_A_VALUE = regex(phrase("not a value"))
_EQUALS = regex(rf"[^,;]{{0,30}}?{word('=')}[^,;]{{0,400}}")
_UNIT_AND = regex(rf" {{0,9}}[^\W\d]{{1,20}},? {{1,9}}{word('and')} {{1,9}}")
# In a formula, a lone letter beside a number is a variable, unless it is set as text.
_PART = regex(
    r"(?P<operand>(?<=[+*/×÷^])|(?<=[+*/×÷] )|(?<=[+*/×÷]  )|(?<=\d - )|(?<=times )"
    r"|[\d,.]{1,20}[ %)]{0,2}(?:[-+*/×÷^]|\\[tcd]|x ))"
    r"|(?P<result>(?<=[=≈])|(?<=[=≈:] )|(?<=[=≈:] [ €£-])|(?<=[=≈:]   ))"
    r"|(?P<predicate>(?<= is )|(?<= is  )|(?<=are )|(?<=get ))"
)
_VARIABLE = regex(r"(?:\\[,;! ]| ){0,3}[a-z](?![a-z/])")


class Numbers(Kind[Exact]):
    """Numbers, ranked by fitted weights."""

    missing = "the reply gives no number as its answer"
    sure = 9.0

    def __init__(self, decimal_comma: bool = False) -> None:
        self.decimal_comma = decimal_comma

    @cached_property
    def weights(self) -> Mapping[str, float]:
        return weights("number")

    def mentions(self, reply: Reply, start: int, end: int, stated: bool) -> list[Mention]:
        return amounts(reply, start, end, self.decimal_comma)

    def offers(self, reply: Reply, start: int, end: int, stated: bool = False) -> list[Mention]:
        found = amounts(reply, start, end, self.decimal_comma)
        found = joined(reply, found) if found[1:] else found
        return [Mention(m.value, m.start, m.end, _traits(reply, m)) for m in found]

    def differ(self, reply: Reply, one: Mention, other: Mention) -> bool:
        return not same_amount(reply, one, other)

    def stated(self, reply: Reply, statement: Statement) -> Mention | None:
        at, start, end, rule, _ = statement
        lower, end = reply.lower, min(end, start + MAX_SENTENCE)
        offered = self.offers(reply, start, end)
        if not offered:
            return Mention(_NOT_A_NUMBER, start, end) if statement.is_enclosed else None
        if _NOT_A_VALUE.match(lower, start) and "=" not in lower[start:end]:
            return None
        lead = classes(lower, start, offered[0].start)
        is_direct = _LEADS.issuperset(lead) or "=" in lead[-2:]
        if rule == PHRASE_AFTER or not (is_direct or rule == BOX):
            # "Answer:" may head the whole working, and then it marks nothing.
            is_heading = at * 3 < len(lower) and lower[end : end + 20].strip()
            if is_heading and not statement.is_enclosed and rule != PHRASE_AFTER:
                return None
            found = weighed(self, reply, Sentence(start, end), offered, ["from the end: 0"])
            return ranked(found)[0][1].mention
        first, *later = offered
        while (
            later
            and _EQUALS.fullmatch(lower, first.end, later[0].start)
            and "(" not in lower[first.end : later[0].start]
        ):
            if (
                rule == BOX
                and "\\approx" in lower[first.end : later[0].start]
                and not isinstance(first.value, NoAnswer)
            ):
                break
            first, *later = later
        return first._replace(value=_flaw(reply, first, later, statement) or first.value)


def _flaw(
    reply: Reply, mention: Mention, later: list[Mention], statement: Statement
) -> NoAnswer | None:
    """Why a stated number is not the whole of what was stated."""
    if isinstance(mention.value, NoAnswer):
        return None
    before = classes(reply.lower, statement.start, mention.start)
    after = classes(reply.lower, mention.end, min(statement.end, mention.end + 40))
    if "limit" in before[-2:] or after[:2] == ["or", "more"]:
        return _BOUND
    if later and _UNIT_AND.fullmatch(reply.lower, mention.end, later[0].start):
        return SEVERAL
    if statement.rule != BOX:
        return None
    if (
        later
        and after[:1] not in (["="], ["("], ["remainder"])
        and not same_amount(reply, mention, later[0])
    ):
        return SEVERAL
    is_term = _VARIABLE.match(reply.raw, mention.end, statement.end) or reply.raw.startswith(
        "!", mention.end
    )
    is_inside = "=" not in before and {"|", "brace", "letter", "operator", "dash"} & set(before)
    return NOT_PLAIN if is_term or is_inside or after[:1] == ["limit"] else None


def _traits(reply: Reply, mention: Mention) -> tuple[str, ...]:
    """A number's shape, and what the reply does with the same digits elsewhere."""
    value, start, end, _ = mention
    if isinstance(value, NoAnswer):
        return ("a list",) if value is SEVERAL else ()
    lower, spelled = reply.lower, reply.spelled
    if lower[end - 1].isalpha():
        shape = "the word one" if value == 1 else "in words"
    elif type(value) is not int:
        shape = "not whole"
    else:
        shape = (
            "0 or 1"
            if 0 <= value <= 1
            else "a year"
            if 1800 < value < 2100 and end - start == 4
            else "whole"
        )
    digits = b" %b " % spelled[start + 1 : end + 1].strip()
    first, last = spelled.find(digits, 0, start + 1), spelled.rfind(digits, end)
    later = "later: never" if last < 0 else f"later: {_part(lower, last)}"
    if first < 0:
        return shape, later, "earlier: never"
    previous = spelled.rfind(digits, 0, start + 1)
    results = lower.count("=", previous, max(start - 3, 0))
    return (
        *(shape, later, f"earlier: {_part(lower, first)}, then {_part(lower, previous)}"),
        f"earlier: {_part(lower, previous)}, results since: {min(results, 2)}",
        f"first seen in quarter {4 * first // len(lower) + 1}, as {_part(lower, first)}",
    )


def _part(lower: str, position: int) -> str:
    """The part that the number at a position plays."""
    part = _PART.match(lower, position)
    return str(part.lastgroup) if part else "plain"


_KINDS = {False: Numbers(), True: Numbers(decimal_comma=True)}


@builder
@step
class Number(ProseStep[N]):
    """The number that a reply gives as its answer: the stated one, else the likeliest.

    It is exact: an `int`, `Decimal` or `Fraction`, as written. `as_type` (`float`, `Fraction` or
    `str`) gives one type on every row. `decimal_comma` reads `1.234,5`. `percent_as_fraction`
    reads `50%` as 0.5 rather than 50. Below `min_confidence` there is no answer.

    >>> number("The answer is 18. That took 3 steps."), number("She pays $1,250.50 in all.")
    (18, Decimal('1250.50'))
    >>> number("It is either 12 or 15."), Number(as_type=float)("Two thirds of it.")
    (None, 0.666...)

    See also: `final_answer`, `number_match`.
    """

    as_type: type[N] | None = field(default=None, validator=one_of(None, float, Fraction, str))
    decimal_comma: bool = field(default=False, validator=flag)
    percent_as_fraction: bool = field(default=False, validator=flag)
    min_confidence: float = confidence_option()

    @property
    def _kind(self) -> Numbers:  # type: ignore[override]
        return _KINDS[self.decimal_comma]

    def _given(self, value: Any, text: str, end: int) -> Any:
        if self.percent_as_fraction and is_percent(text, end):
            value = value / 100 if isinstance(value, Fraction) else _hundredth(Decimal(value))
        if self.as_type is float and abs(Fraction(value)) > sys.float_info.max:
            return NoAnswer("the number is too large for a float")
        if self.as_type is str and isinstance(value, Decimal):
            return f"{value:f}"
        return self.as_type(value) if self.as_type else value  # type: ignore[call-arg]


def _hundredth(value: Decimal) -> Decimal:
    sign, digits, exponent = value.as_tuple()
    return Decimal((sign, digits, int(exponent) - 2))


number: Number = named("number", Number())
