"""A text's numbers, each read whole: one that is part of something else is no number."""

import re
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise
from typing import Any

from ..core._found import NoAnswer
from ..core._regex import regex
from ..text._lexicon import listed, phrase, rows, word
from ..text._literals import TOO_LARGE
from ..text._numerals import Exact, spelt
from ..text._reply import Reply
from ..text._voice import HEDGE
from ._digits import NUMERAL, value_of
from ._kind import Mention

NOT_PLAIN = NoAnswer("the answer is an expression, not a plain number")
SEVERAL = NoAnswer("the answer is a list of numbers")
BOUND = NoAnswer("the reply gives no number, only one that it bounds or denies")
_OUT_OF_RANGE = NoAnswer(f"{TOO_LARGE}, or divides by zero")

_S = "[ ]{0,3}"
_BEGINS = regex(r"[\d¼-¾⅐-⅞\\](?:(?<!\\)|[dtc]?frac)")
_DIGITS = r"\d+(?:,\d{3})*(?:\.\d+)?"
_OPERATES = r"[ )}]{0,4}(?:[-+*/×÷^!]|x [\d(]|\\[tcd])"
# A formula's words are variables, commands, units and notes in brackets.
_IN_FORMULA = rf"""(?=,\d|[a-z]\b|(?<=\\)|[a-z/]+(?:{_OPERATES}| ?[=(])|[a-z "']{{0,40}}\))"""
# Three shapes spare most numbers the whole grammar: a sum that has a result, a list, and digits
# with nothing joined on, unless one of the words that bind a number is near.
_COMMON = regex(
    rf"{_DIGITS}(?=(?:%| [a-z/]{{2,24}}| \([a-z][^()]{{0,40}})?{_OPERATES}[^=\n]{{0,400}}=)"
    rf"(?:[^=a-z,;:]*{_IN_FORMULA}(?:[a-z]+\b|,)){{0,40}}[^=a-z,;:]*(?==)"
    r"|(?P<list>\d{1,9}(?:(?:, {1,2}\d{1,9}){2,400}|(?: \d\d?){3,400})(?![\d.]\d))"
    r"|(?P<plain>(?:[1-9]\d{0,2}(?:,\d{3}){1,4}|\d{1,15})(?:\.\d{1,9})?)%?"
    r"(?= {0,3}(?:\)?[.,:]?(?:\n|\Z)|\)?[.,:] {1,3}[a-z]|= "
    r"|(?<= )(?!and |or |is [win]|was )[(]?[a-z]{2,20}(?:[-.,:)\n]|\Z| {1,3}[a-z(](?! ))))"
)
_IS_FREE = regex(
    r"(?<![ \d]x )"
    r"(?:(?<=[a-z,=:\n] )|(?<=[a-z,=:] [ (€£])|(?<=[a-z,=:]   )|(?<=[=\n]))"
)
_BINDING = frozenset(
    max(words.split(), key=len).encode("latin-1", "replace")
    for key in ("scale", "minus", "operator", "function", "power", "names a number")
    for words in [*rows(key), "decimal", "significant", "not"]
)
_OPERATOR = r"(?:[+*/×÷·⋅±^]|\\(?:times|cdot|div|pm)(?![a-z]))"
_NO_SYMBOL = (
    r"approx|equiv|[pb]?mod|[lgn]eq?|to|implies|\w*arrow|therefore|boxed|text|mathrm|end|circ"
    r"|degree|checkmark|\w*square|(?-i:Omega)|mu(?=[ ]+[a-z]\b)"
)
_SYMBOL = rf"(?:[√π∞±]|\\(?!(?:{_NO_SYMBOL})\b)[a-z]+)"
_GROUP = r"(?:[({][^(){}=\n]{0,80}[)}])"
_OPERAND = rf"{_S}[-€£]?(?:\.?{_DIGITS}|{_SYMBOL}|[a-z](?![a-z])|\.\.\.|{_GROUP}|[({{])"
_MORE = regex(
    rf"""(?:
        (?:(?<=\d)[a-z]{{1,2}}(?=[ ]))? [ %°)}}]{{0,6}}
        (?:{_OPERATOR}(?<![\d ]/(?=[a-z])) | [-–](?<=[ )].)(?![ ]a[ ]) | x(?=[ ]?\d)) {_OPERAND}
      | [ ][a-z/]{{2,24}}[ ](?:[-+*×÷/x]|\\times)[ ]{{1,2}}[€£]?{_DIGITS}  # 3 cats + 2
      | [ ](?!{phrase("no operator")}){listed("operator")}[ ]{{1,3}}-?{_DIGITS}
      | (?:\\,|{_S}){_SYMBOL}
      | [ ]{{0,9}}(?:{listed("power")}|(?-i:k)(?=[ ]*(?:[.}}]|\Z)))
      | (?-i:M|K(?=[ ][a-z]{{4}}))(?![a-z])  # millions or moles, thousands or kelvins
      | [²³⁴-⁹] | [:./]\d+ | \.\(\d+\) | (?<=[^\0-\u2fff])\d+ | (?<=\d)!(?=[ ]?[-=+*/×)}}\\])
      | \}}?{_GROUP}  | -[a-z](?![a-z]) | -\d+(?={_S}[-+*/=])
      | (?<![a-z])(?!{phrase("unit")})(?-i:[a-z]{{1,3}}|[MB])(?![a-z])  # a variable
    ){{1,400}}""",
    re.VERBOSE | re.IGNORECASE,
)
_TERM_BEFORE = regex(
    rf"(?:(?:[\w)}}%°!]{_S}{_OPERATOR}|(?:[\d)}}%°]|\b[b-z]){_S}-|\d(?: ?x| {listed('operator')})"
    rf"|{_SYMBOL}(?:_\S+)?|{listed('function')}){_S}[({{\[]?{_S}-?|[a-z]\(|[}}\]]\{{|\d[:.])\Z"
)
_NAMED = regex(rf"(?:(?<!\\)\b[a-z]+-?|\d[a-z]+|[_^][{{(]?-?|[#∠]|{listed('names a number')} ?)\Z")
_ENDS_A_NAME = regex(rf"{phrase('ends a name')}|[a-z]+\d(?<!m[23])|_")
_BOUNDED = regex(rf"[ %]{{0,12}}{phrase('or more', 'is wrong')}")
_DENIED = regex(r"(?:\bnot|≠|!=|\\neq?) {0,6}\Z")
_SHORT_SCALE = regex(r"(?:[kmb]| ?(?:[KMBT]|MM|mil))\b(?!\$)")  # after a sum of money
_UNIT_POWER = regex(r"\d(?: {1,12}[a-z/ ]{1,12}|[a-z]{2})\^[{(]?-?\Z")
_BEFORE_A_PRONOUN = regex(rf"{phrase('before a pronoun')} \Z")
_AFTER_A_PRONOUN = regex(rf" {phrase('after a pronoun')}")
_MINUS = regex(
    rf"(?:(?<![\w)%°}}\]-])[-–][€£¥₹]?|{listed('minus')} ?|(?<=[^\0-\u2fff])-|(?P<gap>-  ?))\Z"
)
_BEFORE_A_SIGN = regex(rf"(?:^|[(]|{word('is', '=')}) {{0,8}}\Z")
_ENDS_A_TERM = regex(r"[\d)%°] {1,3}\Z")
_EQUATED = regex(rf"(?:[\s%°)}}&]|[a-z/]{{1,24}}(?= [=≈])){{0,8}}{word('=')}")
_PERCENT = regex(rf"(?:[ *$}}\\,]|text\{{){{0,8}}(?:[%％]|{phrase('percent')})", re.IGNORECASE)
_UNIT = r" {0,9}(?P<unit>[%°]|[^\W\d]{1,12}\b)??[ ,(]{0,12}"
_OFFERS = regex(
    rf"{_UNIT}(?:(?:{word('or')}|{phrase('alternatively')})(?: {{1,3}}{phrase('perhaps')}){{0,2}}"
    rf"|(?P<range>{phrase('range')}|[-–—~]))[ €£]{{0,12}}(?:[a-z] ?= ?)?"
)
_BETWEEN = regex(rf"{phrase('between')} {{1,4}}\Z")
_LISTS = regex(rf"[ %°]{{0,3}}(?:[,;]|,? {{0,3}}{word('and')}| ) {{0,6}}")
_ASSIGNS_AGAIN = regex(rf"\b([a-z]) ?= ?\S+?[ ,;]{{1,12}}(?:{word('and')} {{1,4}})?\1 ?= ?\Z")
_NOUN = regex(rf"(?:[ %]{{0,3}}|-(?=[a-z]{{2}}))(?!{word('and', 'or', 'is', 'are')})[^\W\d]")
_LONE_COMMA = regex(r",(?<=\d,)(?:\d{1,2}|\d{4,20})(?!,?\d)")
_ENDS_A_LIST = regex(r"(?:\d,|[(\[{]-?)\d{1,20}\Z")  # 1,2,3 and (1,2)
_HAS_A_DECIMAL_COMMA = regex(phrase("has a decimal comma"))
_MEASURE = regex(rf" ?{phrase('measure')}")
_MEASURE_AND = regex(rf" ?{phrase('measure')}(?: {word('and')})? ")


def amounts(reply: Reply, start: int, end: int, decimal_comma: bool) -> list[Mention]:
    r"""The numbers between two positions. Names are left out, as are sums that have a result.

    >>> found = amounts(Reply(r"Step 2: 1 + 2 = -$3, six or 2\pi"), 0, 32, False)
    >>> [mention.value for mention in found]
    [-3, 6, NoAnswer(reason='the answer is an expression, not a plain number', ...)]
    """
    lower, found, position = reply.lower, [], start
    decimal_comma = decimal_comma or _shows_a_decimal_comma(lower, start, end)
    in_words = reply.cues_in("numeral", start, end)[::-1]
    while (digit := _BEGINS.search(lower, position, end)) or in_words:
        at = digit.start() if digit else end
        value: Exact | None
        is_plain = False
        if in_words and in_words[-1][0] < at:
            at, stop = in_words.pop()
            if at < position or not (words := spelt(lower, at)) or words.is_ordinal:
                continue
            if words.end < stop or _is_pronoun(lower, at, words.end):
                continue
            value, stop = words.value, words.end
        elif (common := _COMMON.match(lower, at, end)) and common.lastgroup != "plain":
            position = common.end()
            found += [Mention(SEVERAL, at, position)] if common["list"] else []
            continue
        elif common and not decimal_comma and lower[at - 1] != "." and _is_unbound(reply, common):
            digits, stop, is_plain = common["plain"].replace(",", ""), common.end("plain"), True
            value = Decimal(digits) if "." in digits else int(digits)
            if _IS_FREE.match(lower, at):
                found.append(Mention(value, at, position := stop))
                continue
        else:
            at -= at > position and lower[at - 1] == "." and not lower[at - 2 : at - 1].isalnum()
            if not (numeral := NUMERAL[decimal_comma].match(lower, at, end)):
                position = digit.end() if digit else end
                continue
            value, stop = value_of(numeral, decimal_comma), numeral.end()
        more = None if is_plain else _MORE.match(reply.plain, stop, end)
        position = more.end() if more else stop
        if _ENDS_A_NAME.match(lower, stop, end):
            position = stop
        elif mention := _whole(reply, NOT_PLAIN if more else value, at, position, start):
            found.append(mention)
    return found


def _shows_a_decimal_comma(lower: str, start: int, end: int) -> bool:
    """Whether a comma that parts no thousands stands in a language whose decimal mark it is."""
    if not (comma := _LONE_COMMA.search(lower, start, end)):
        return False
    near = max(comma.start() - 120, 0), comma.end() + 40
    is_listed = _ENDS_A_LIST.search(lower, near[0], comma.start())
    return not is_listed and bool(_HAS_A_DECIMAL_COMMA.search(lower, *near))


def _is_unbound(reply: Reply, digits: re.Match[str]) -> bool:
    near = max(digits.start() - 14, 0)
    is_argument = reply.lower.find("\\", near, digits.start()) >= 0
    return not is_argument and _BINDING.isdisjoint(reply.spelled[near : digits.end() + 18].split())


def _is_pronoun(lower: str, start: int, end: int) -> bool:
    """Whether a number word counts nothing: "the two lines", "one that fits"."""
    if _BEFORE_A_PRONOUN.search(lower, max(start - 10, 0), start):
        return not lower.endswith("is that ", 0, start)
    return lower[start:end] == "one" and bool(_AFTER_A_PRONOUN.match(lower, end))


def _whole(reply: Reply, value: Any, at: int, stop: int, start: int) -> Mention | None:
    """A numeral with its sign, unless what comes before makes it a name or part of a sum."""
    lower, near = reply.lower, max(start, at - 14)
    is_free = at == start or lower.endswith(("= ", "=  ", " is ", " is  "), near, at)
    if value is NOT_PLAIN or (not is_free and _TERM_BEFORE.search(lower, near, at)):
        is_unit = _UNIT_POWER.search(lower, max(at - 28, 0), at)
        return None if is_unit or _EQUATED.match(lower, stop) else Mention(NOT_PLAIN, at, stop)
    if reply.raw[at - 1] in "$€£" and _SHORT_SCALE.match(reply.raw, stop):
        return Mention(NOT_PLAIN, at, stop)
    if _BOUNDED.match(lower, stop) or _DENIED.search(lower, max(at - 10, 0), at):
        return Mention(BOUND, at, stop)
    if not is_free:
        is_measured = reply.raw[at - 1] == "$" or lower.startswith(("°", "%"), stop)
        if not is_measured and _NAMED.search(lower, near, at):
            return None
        if (sign := _sign_before(lower, start, at)) is not None:
            at, value = sign, value and (value.copy_negate() if type(value) is Decimal else -value)
    return Mention(_OUT_OF_RANGE if value is None else value, at, stop)


def _sign_before(lower: str, start: int, at: int) -> int | None:
    """Where a number's minus sign is. In "10-15" and "total - 15" the dash is not one."""
    if not (sign := _MINUS.search(lower, max(start, at - 10), at)):
        return None
    before = lower[max(start, sign.start() - 8) : sign.start()]
    is_sign = _BEFORE_A_SIGN.search(before) if sign["gap"] else not _ENDS_A_TERM.search(before)
    return sign.start() if is_sign else None


def joined(reply: Reply, mentions: list[Mention]) -> list[Mention]:
    """The mentions, with a hedge, a range, a list or a compound measure as one that is no number.

    >>> texts = ["12 or 15", "10-15 kg", "2, 3 and 5", "2 hours 5 minutes", "1/2 or 50%"]
    >>> [len(joined(Reply(t), amounts(Reply(t), 0, len(t), False))) for t in texts]
    [1, 1, 1, 1, 2]
    """
    found = mentions[:1]
    for one, other in pairwise(mentions):
        if other.start - one.end < 40 and (reason := _joint(reply, one, other, found[-1])):
            found[-1] = Mention(reason, found[-1].start, other.end)
        else:
            found.append(other)
    return found


def _joint(reply: Reply, one: Mention, other: Mention, so_far: Mention) -> NoAnswer | None:
    lower, gap = reply.lower, (one.end, other.start)
    if lower[slice(*gap)] == ",":  # as in "2,80", whose comma may be a decimal one
        return SEVERAL
    if _LISTS.fullmatch(lower, *gap):
        if _BETWEEN.search(lower, max(one.start - 12, 0), one.start):
            return HEDGE
        is_result = "=" in lower[max(one.start - 3, 0) : one.start] and "," in lower[slice(*gap)]
        is_item = so_far.value is SEVERAL or not (is_result or _NOUN.match(lower, other.end))
        return SEVERAL if is_item else None
    is_another = "=" in lower[one.end : other.start] and one.value != other.value
    if is_another and _ASSIGNS_AGAIN.search(lower, max(one.start - 4, 0), other.start):
        return SEVERAL
    if _MEASURE_AND.fullmatch(lower, *gap) and _MEASURE.match(lower, other.end):
        return NOT_PLAIN
    if not (link := _OFFERS.fullmatch(lower, *gap)):
        return None
    unit, following = link["unit"], lower[other.end : other.end + 24].lstrip()
    if unit and not following.startswith(unit[:3]) and (link["range"] or _NOUN.match(following)):
        return None  # "90 minutes or 1.5 hours"
    if link["range"]:
        return None if "from" in lower[max(one.start - 8, 0) : one.start] else HEDGE
    return None if same_amount(reply, one, other) else HEDGE


def is_percent(text: str, position: int) -> bool:
    """Whether the number that ends at a position is a percentage."""
    return _PERCENT.match(text, position) is not None


def same_amount(reply: Reply, one: Mention, other: Mention) -> bool:
    """Whether two numbers are one value, as a percentage or rounded to a decimal."""
    if isinstance(one.value, NoAnswer) or isinstance(other.value, NoAnswer):
        return False
    a, b = (Fraction(m.value) / (100 if is_percent(reply.raw, m.end) else 1) for m in (one, other))
    is_rounded = {type(one.value), type(other.value)} == {Fraction, Decimal}
    return bool(one.value == other.value or abs(a - b) <= (abs(a) / 50 if is_rounded else 0))
