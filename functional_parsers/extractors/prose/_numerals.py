"""How a number is written, and its exact value."""

import re
from decimal import Decimal
from fractions import Fraction
from operator import attrgetter
from typing import NamedTuple
from unicodedata import numeric

from ...core._regex import any_of, regex
from .._limits import MAX_DIGITS, MAX_EXPONENT
from ._number_words import NUMBER_WORDS, POWERS_OF_TEN, has_number_words, value_of_words
from ._reply import Reply

Exact = int | Decimal | Fraction

_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺", "0123456789-+")
_S = r"[ ]{0,3}"
_EXPONENT = (
    rf"(?:{_S}\^{_S}(?:\{{{_S}[-+]?\d+{_S}\}}|\([-+]?\d+\)|[-+]?\d+(?!\.\d))|[⁻⁺]?[⁰¹²³⁴-⁹]+)"
)
_TIMES = rf"{_S}(?:[x×*·⋅]|\\times|\\cdot){_S}"


def _grammar(point: str, separator: str) -> re.Pattern[str]:
    group = rf"(?:{separator}|\\,|[' ])"
    digits = rf"""(?:
        (?:[1-9]\d{{0,2}}(?:{group}\d{{3}})+(?![\d/]|-[a-z])
          | [1-9]\d?(?:{separator}\d\d){{1,6}}{separator}\d{{3}}(?!\d)
          | \d+
        )(?:{point}\d+)?
        | (?<![\w.)])\.\d+
    )"""
    argument = rf"{_S}(?:\{{{_S}-?{digits}{_S}\}}|\d)"
    return regex(
        rf"""
        (?<!\d)(?:
            (?:(?P<whole>\d+)(?:{_S}(?=[\\¼-¾⅐-⅞])|(?:[ ]|[ ]and[ ])(?=\d{{1,2}}/\d{{1,2}}(?!\d))))?
            (?: \\[dtc]?frac(?P<above>{argument})(?P<below>{argument})
              | (?P<vulgar>[¼-¾⅐-⅞])
              | (?P<over>{digits})[ ]?/[ ]?(?P<under>{digits})
            )
          | 10(?P<ten_to>{_EXPONENT})
          | (?P<digits>{digits})(?:e(?P<e>[-+]?\d+)|{_TIMES}10(?P<power>{_EXPONENT}))?
            (?:{_S}(?P<scale>{any_of(POWERS_OF_TEN)})(?![a-z米克瓦]))?
        )
        """,
        re.VERBOSE,
    )


_GRAMMARS = {
    False: _grammar(point=r"\.", separator=r"(?:,\\![ ]?|,|\{,\})"),
    True: _grammar(point=r"(?:,|\{,\}|\.)", separator=r"\."),
}
_NOT_OF_THE_VALUE = regex(r"[^-\d.]")
_GROUPED_BY_POINTS = regex(r"-?[1-9]\d{0,2}(?:\.\d{3})+")
_MINUS = regex(r"(?:(?<![\w)%°}\]-])[-–][€£¥₹]?|\b(?:negative|minus) |负|(?<=[^\0-\u2fff])-)\Z")
_BEGINS_A_NUMBER = regex(r"[\d¼-¾⅐-⅞\\](?:(?<!\\)|[dtc]?frac)")
_ENDS_A_TERM = regex(r"[\d)%°] {1,3}\Z")


class Numeral(NamedTuple):
    """A number in the text. Its value is `None` past the limits, or when it divides by zero."""

    value: Exact | None
    start: int
    end: int
    in_words: bool


def numerals(reply: Reply, start: int, end: int, decimal_comma: bool = False) -> list[Numeral]:
    r"""Every number between two positions, with its sign.

    >>> [n.value for n in numerals(Reply(r"-$1,200, 2\frac12 or six"), 0, 24)]
    [-1200, Fraction(5, 2), 6]
    """
    lower, grammar = reply.lower, _GRAMMARS[decimal_comma]
    found, position = [], start
    while first := _BEGINS_A_NUMBER.search(lower, position, end):
        at = first.start()
        if lower[at - 1 : at] == "." and at > position and not lower[at - 2 : at - 1].isalnum():
            match = grammar.match(lower, at - 1, end) or grammar.match(lower, at, end)
        else:
            match = grammar.match(lower, at, end)
        position = match.end() if match else at + 1
        if match:
            found.append(_signed(reply, start, match, _value(match, decimal_comma), False))
    if in_words := NUMBER_WORDS.find(reply, start, end):
        found += [
            _signed(reply, start, words, value_of_words(words[0]), True) for words in in_words
        ]
        found.sort(key=attrgetter("start"))
    return found


def has_numbers(reply: Reply) -> bool:
    """A quick test that is true of every reply with a number in it."""
    return bool(_BEGINS_A_NUMBER.search(reply.lower)) or has_number_words(reply)


def _signed(
    reply: Reply, start: int, match: re.Match[str], value: Exact | None, in_words: bool
) -> Numeral:
    first, end = match.span()
    if (sign := _sign_before(reply, start, first)) < 0:
        return Numeral(value, first, end, in_words)
    if value:
        value = value.copy_negate() if isinstance(value, Decimal) else -value
    return Numeral(value, sign, end, in_words)


def _sign_before(reply: Reply, earliest: int, position: int) -> int:
    """Where a number's minus sign is, or -1. In "10-15" and "10 -15" the dash is not one."""
    near = max(earliest, position - 10)
    before = reply.lower[near:position]
    if "-" not in before and not before.endswith(("–", "ive ", "nus ", "负")):
        return -1
    sign = _MINUS.search(reply.lower, near, position)
    at = sign.start() if sign else -1
    return -1 if at < 0 or _ENDS_A_TERM.search(reply.lower, max(earliest, at - 4), at) else at


def _value(match: re.Match[str], decimal_comma: bool) -> Exact | None:
    if match.lastgroup == "digits" and len(match[0]) <= MAX_DIGITS and match[0].isdecimal():
        return int(match[0])
    if len(match[0]) > MAX_DIGITS and sum(map(str.isdigit, match[0])) > MAX_DIGITS:
        return None
    if match["digits"] or match["ten_to"]:
        exponent = _integer(match["e"] or match["power"] or match["ten_to"] or "0")
        scale = POWERS_OF_TEN.get(match["scale"], 0)
        return _scaled(_digits(match["digits"] or "1", decimal_comma), exponent, scale)
    if match["vulgar"]:
        part = Fraction(numeric(match["vulgar"])).limit_denominator(10)
    else:
        above, below = (
            Fraction(Decimal(_digits(match[latex] or match[slash], decimal_comma)))
            for latex, slash in (("above", "over"), ("below", "under"))
        )
        if not below:
            return None
        part = above / below
    return int(match["whole"] or 0) + part


def _digits(written: str, decimal_comma: bool) -> str:
    """Digits with a point and nothing else."""
    written = written.replace("\\,", "")
    if decimal_comma:
        whole, comma, decimals = written.partition(",")
        if comma or _GROUPED_BY_POINTS.fullmatch(whole.strip("{ }")):
            written = whole.replace(".", "") + "." * len(comma) + decimals
    whole, point, decimals = _NOT_OF_THE_VALUE.sub("", written).rpartition(".")
    return whole.replace(".", "") + point + decimals


def _integer(exponent: str) -> int:
    return int(_NOT_OF_THE_VALUE.sub("", exponent.translate(_SUPERSCRIPTS)))


def _scaled(digits: str, exponent: int, scale: int) -> Exact | None:
    if abs(exponent) > MAX_EXPONENT:
        return None
    if "." not in digits and not exponent:
        return int(digits) * int(10**scale)
    # Arithmetic would round to the thread's decimal context; building from text never does.
    value = Decimal(f"{digits}e{exponent + scale}")
    return Decimal(f"{value:f}") if scale else value
