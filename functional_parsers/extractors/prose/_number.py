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
from ...text._lexicon import classes, phrase, word
from ...text._numerals import Exact
from ...text._reply import MAX_SENTENCE, Reply, Sentence
from ...text._voice import HEDGE
from ._amounts import BOUND, NOT_PLAIN, SEVERAL, amounts, is_percent, joined, same_amount
from ._kind import Kind, Mention, weights
from ._ranking import ranked, weighed
from ._reading import ProseStep, confidence_option
from ._statements import BOX, PHRASE_AFTER, Statement, statements

if TYPE_CHECKING:
    import typing_extensions

    N = typing_extensions.TypeVar("N", default=Exact)
else:
    N = TypeVar("N")

_NOT_A_NUMBER = NoAnswer("the stated answer is not a number")
_ON_ITS_OWN = "an answer on its own"
_FORMULA = regex(r"(?:[^a-z\n]|[a-z](?![a-z])|\\[a-z]+\b){1,6000}(?![^a-z\n])(?:[^\d?\n]|\^.?\d)*")
_TRAITS = {SEVERAL: ("a list",), BOUND: ("a bound",), NOT_PLAIN: ("an expression",)}
_LEADS = frozenset("about only therefore then a limit more in = letter currency quote (".split())
_IN_A_FORMULA = frozenset(["|", "letter", "dash"])
_NOT_A_VALUE = regex(phrase("not a value"))
_EQUALS = regex(r"[^,;(=]{0,30}=[^,;(]{0,400}")
_UNIT_AND = regex(rf" {{0,9}}[^\W\d]{{1,20}},? {{1,9}}{word('and')} {{1,9}}|[ ,]{{1,9}}[a-z] ?= ?")
_UNSOLVED = regex(r"(?=[^=]*\d)[-+*^{}\d ]*([a-z])(?:[-+*^{}\d ]|\1)*= *")  # 2x + 1 =
# In a formula, a lone letter beside a number is a variable, unless it is set as text.
_VARIABLE = regex(r"(?:\\[,;! ]| ){0,3}[a-z](?![a-z/])|!")
_PART = regex(
    r"(?P<operand>(?<=[+*/×÷^])|(?<=[+*/×÷] )|(?<=[+*/×÷]  )|(?<=\d - )|(?<=times )"
    r"|[\d,.]{1,20}[ %)]{0,2}(?:[-+*/×÷^]|\\[tcd]|x ))"
    r"|(?P<result>(?<=[=≈])|(?<=[=≈:] )|(?<=[=≈:] [ €£-])|(?<=[=≈:]   ))"
    r"|(?P<predicate>(?<= is )|(?<= is  )|(?<=are )|(?<=get ))"
)


class Numbers(Kind[Exact]):
    """Numbers, ranked by fitted weights."""

    missing = "the reply gives no number as its answer"
    is_common = True
    sure = 5.0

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

    def statements(self, reply: Reply) -> list[Statement]:
        """A reply that is only a number or a formula states it."""
        start, end, marker = reply.sentence(0) if reply.length == 1 else (0, 0, "")
        is_bare = end and not marker and _FORMULA.fullmatch(reply.lower, start, end)
        bare = is_bare and not reply.is_cut_off() and [Statement(start, start, end, _ON_ITS_OWN)]
        return statements(reply) or bare or []

    def stated(self, reply: Reply, statement: Statement) -> Mention | None:
        at, start, end, rule, _ = statement
        lower, end = reply.lower, min(end, start + MAX_SENTENCE)
        offered = self.offers(reply, start, end)
        if not offered:
            return Mention(_NOT_A_NUMBER, start, end) if statement.is_enclosed else None
        if _NOT_A_VALUE.match(lower, start) and "=" not in lower[start:end]:
            return None
        lead = classes(lower, start, offered[0].start)
        is_direct = _LEADS.issuperset(lead) or "=" in lead[-2:] or rule in (BOX, _ON_ITS_OWN)
        if is_direct and rule != PHRASE_AFTER:
            return _whole_of(reply, statement, offered)
        # "Answer:" may head the whole working, and then it marks nothing.
        is_heading = at * 3 < len(lower) and lower[end : end + 20].strip()
        if is_heading and not statement.is_enclosed and rule != PHRASE_AFTER:
            return None
        place = ["from the end: 0", "the last sentence"]
        return ranked(weighed(self, reply, Sentence(start, end), offered, place))[0][1].mention


def _whole_of(reply: Reply, statement: Statement, offered: list[Mention]) -> Mention:
    """The first number of a statement, or what that equals; unless more than it was stated."""
    lower, (one, *later) = reply.lower, offered
    while later and _EQUALS.fullmatch(lower, one.end, later[0].start):
        if _UNIT_AND.fullmatch(lower, one.end, later[0].start):
            return one._replace(value=SEVERAL)
        one, *later = later
    before = classes(lower, statement.start, one.start)
    after = classes(lower, one.end, min(statement.end, one.end + 40))[:1]
    if isinstance(one.value, NoAnswer):
        return later[0] if later and after == ["="] else one  # 2√3 ≈ 3.46
    is_boxed = statement.rule == BOX
    has_more = later and is_boxed and after not in (["="], ["("], ["remainder"])
    if has_more or (later and _UNIT_AND.fullmatch(lower, one.end, later[0].start)):
        return one if same_amount(reply, one, later[0]) else one._replace(value=SEVERAL)
    if later and after == ["if"] and "if" in classes(lower, later[0].end, statement.end):
        return one._replace(value=HEDGE)  # "5 if it is odd, and 6 otherwise"
    if "may" in (*before[-1:], *after) and is_boxed:
        return one._replace(value=HEDGE)
    is_open = (
        after in (["operator"], ["operate"])
        and not later
        and "/" not in lower[one.end : one.end + 12]
    )
    if is_open or "limit" in before[-2:] + after * is_boxed:
        return one._replace(value=BOUND)
    is_inside = not ({"=", ")"} & set(before) or _IN_A_FORMULA.isdisjoint(before))
    is_term = is_boxed and (is_inside or _VARIABLE.match(reply.raw, one.end, statement.end))
    is_unsolved = _UNSOLVED.fullmatch(lower, statement.start, one.start)
    return one._replace(value=NOT_PLAIN) if is_term or is_unsolved else one


def _traits(reply: Reply, mention: Mention) -> tuple[str, ...]:
    """A number's shape, and what the reply does with the same digits elsewhere."""
    value, start, end, _ = mention
    if isinstance(value, NoAnswer):
        return _TRAITS.get(value, ())
    lower, spelled = reply.lower, reply.spelled
    shape = "whole" if type(value) is int else "not whole"
    if lower[end - 1].isalpha():
        shape = "the word one" if value == 1 else "in words"
    elif "a" <= lower[end : end + 1] <= "z":
        shape = "with a suffix"
    elif shape == "whole" and (0 <= value <= 1 or 1800 < value < 2100):
        shape = "a year" if value > 1 else "0 or 1"
    check = reply.cues["checks"][-1][0] if "checks" in reply.cues else len(spelled)
    digits = b" %b " % spelled[start + 1 : end + 1].strip()
    first, last = spelled.find(digits, 0, start + 1), spelled.rfind(digits, end, check)
    later = "later: never" if last < 0 else f"later: {_part(lower, last)}"
    if first < 0:
        return shape, later, "earlier: never", "new"
    previous = spelled.rfind(digits, 0, start + 1)
    was, is_now = _part(lower, first), _part(lower, previous)
    quarter = f"first seen in quarter {4 * first // len(lower) + 1}, as {was}"
    since = f"last seen as {is_now}, results since: {min(lower.count('=', previous, start - 2), 2)}"
    return shape, later, f"earlier: {was}, then {is_now}", quarter, since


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
