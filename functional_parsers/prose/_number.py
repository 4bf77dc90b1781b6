"""The number that a reply gives as its answer."""

from __future__ import annotations

import sys
from decimal import Decimal
from fractions import Fraction
from typing import TYPE_CHECKING, Any, TypeVar

from attrs import field

from ..core._checks import flag, one_of
from ..core._found import NoAnswer, Span
from ..core._record import builder, named
from ..core._regex import regex
from ..core._step import step
from ..text._forms import MAX_FORM, Doubt, form
from ..text._lexicon import word
from ..text._numerals import Exact
from ..text._reply import MAX_SENTENCE, Reply
from ._amounts import BOUND, NOT_PLAIN, SEVERAL, amounts, is_percent, joined, same_amount
from ._kind import Kind, Mention
from ._reading import ProseStep, confidence_option
from ._statements import BOX, PHRASE_AFTER, Statement, statements

if TYPE_CHECKING:
    import typing_extensions

    N = typing_extensions.TypeVar("N", default=Exact)
else:
    N = TypeVar("N")

_NOT_A_NUMBER = NoAnswer("the stated answer is not a number")
_ON_ITS_OWN = "an answer on its own"
_FORMULA = regex(
    r"(?:[^a-z\n]|[a-z](?![a-z])|\\[a-z]{2,}\b){1,6000}(?![^a-z\n])(?:[^\d?\n]|\^.?\d)*"
)
_TRAITS = {SEVERAL: ("a list",), BOUND: ("a bound",), NOT_PLAIN: ("an expression",)}
_EQUALS = regex(rf"(?:(?!{word('and')})[^,;(=≈]){{0,30}}(?:[=≈]|\\approx)[^,;(]{{0,400}}")
_UNSOLVED = regex(r"(?=[^=]*\d)[-+*^{}\d ]*([a-z])(?:[-+*^{}\d ]|\1)*= *")  # 2x + 1 =
# In a formula, a lone letter beside a number is a variable, unless it is set as text.
_VARIABLE = regex(r"(?:\\[,;! ]| ){0,3}[a-z](?![a-z/])|!")
_OR, _NOTATION = regex(rf",? +{word('or')} +"), regex(r"[\\|{]")
_QUALIFIED = regex(
    r"\b(?:if|or|may|not) |(?:limit|alters|operate|times) (?:of |the |currency )?rival "
    r"|rival (?:word )?(?:more|limit|alters|operate|and|comma) |(?:limit|extreme) stop "
)
_SHOWS_A_SUM = regex(r"(?!.*\b(?:if|or|may) ).*(?<!letter )= .*")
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
    table = "number"
    sure = 5.0

    def __init__(self, decimal_comma: bool = False) -> None:
        self.decimal_comma = decimal_comma

    def mentions(self, reply: Reply, start: int, end: int, stated: bool) -> list[Mention]:
        return amounts(reply, start, end, self.decimal_comma)

    def offers(self, reply: Reply, start: int, end: int, stated: bool = False) -> list[Mention]:
        found = amounts(reply, start, end, self.decimal_comma)
        found = joined(reply, found) if found[1:] else found
        return [Mention(m.value, m.start, m.end, digit_traits(reply, m)) for m in found]

    def differ(self, reply: Reply, one: Mention, other: Mention) -> bool:
        return not same_amount(reply, one, other)

    def statements(self, reply: Reply) -> list[Statement]:
        """A reply that is only a number or a formula states it."""
        start, end, marker = reply.sentence(0) if reply.length == 1 else (0, 0, "")
        is_bare = end and not marker and _FORMULA.fullmatch(reply.lower, start, end)
        bare = is_bare and not reply.is_cut_off() and [Statement(start, start, end, _ON_ITS_OWN)]
        return statements(reply) or bare or []

    def stated(self, reply: Reply, statement: Statement) -> Mention | None:
        _, start, end, rule, _ = statement
        if not (offered := self.offers(reply, start, min(end, start + MAX_SENTENCE))):
            return Mention(_NOT_A_NUMBER, start, end) if statement.is_enclosed else None
        return offered[-1] if rule == PHRASE_AFTER else _result_of(reply, statement, offered)

    def doubt(self, reply: Reply, statement: Statement, mention: Mention) -> Doubt:
        if _OR.match(reply.lower, mention.end):  # "1/2 or 0.5" is one value.
            again = amounts(reply, mention.end, statement.end, self.decimal_comma)[:1]
            is_next = again and _OR.fullmatch(reply.lower, mention.end, again[0].start)
            if is_next and same_amount(reply, mention, again[0]):
                mention = mention._replace(end=again[0].end)
        doubt = super().doubt(reply, statement, mention)
        if doubt is Doubt.SAYS_MORE and _retells_a_result(reply, statement, mention):
            return Doubt.IN_A_SENTENCE
        is_term = statement.rule == BOX and _NOTATION.search(reply.plain, *statement[1:3])
        return Doubt.SAYS_MORE if is_term and doubt is Doubt.IN_A_SENTENCE else doubt

    def rivals(self, reply: Reply, mention: Mention, end: int) -> list[Span]:
        return [one[1:3] for one in amounts(reply, mention.end, end, self.decimal_comma)]


def _retells_a_result(reply: Reply, statement: Statement, mention: Mention) -> bool:
    """Whether a marker leads to a sentence about the working: "Answer: 3 cats ran off"."""
    if statement.is_enclosed or not statement.is_field(reply):
        return False
    words = form(
        reply.lower, statement.start, min(statement.end, mention.end + MAX_FORM), [mention[1:3]]
    )
    if words.count(" ") <= 5:
        return False
    claim, *reasons = words.split("because ")
    if _SHOWS_A_SUM.fullmatch(claim):  # "Answer: Tom has 3 + 4 = 7 cats"
        return True
    return not reasons and "new" not in mention.traits and not _QUALIFIED.search(words)


def _result_of(reply: Reply, statement: Statement, offered: list[Mention]) -> Mention:
    """The first number of a statement, or what that equals; unless it is a term of a formula."""
    lower, (one, *later) = reply.lower, offered
    while later and _EQUALS.fullmatch(lower, one.end, later[0].start):
        one, *later = later
    is_term = statement.rule == BOX and _VARIABLE.match(reply.raw, one.end, statement.end)
    is_unsolved = _UNSOLVED.fullmatch(lower, statement.start, one.start)
    return one._replace(value=NOT_PLAIN) if is_term or is_unsolved else one


def digit_traits(reply: Reply, mention: Mention) -> tuple[str, ...]:
    """A number's shape, and what the reply did with the same digits before."""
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
    digits = b" %b " % spelled[start + 1 : end + 1].strip()
    if (first := spelled.find(digits, 0, start + 1)) < 0:
        return shape, "new"
    previous = spelled.rfind(digits, 0, start + 1)
    was, is_now = _part(lower, first), _part(lower, previous)
    quarter = f"first seen in quarter {4 * first // len(lower) + 1}, as {was}"
    since = f"last seen as {is_now}, results since: {min(lower.count('=', previous, start - 2), 2)}"
    return shape, quarter, since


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
