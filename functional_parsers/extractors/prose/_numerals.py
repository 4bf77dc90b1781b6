"""How a number is written, and its exact value."""

import re
from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple
from unicodedata import numeric

from ...core._regex import any_of, regex
from ._number_words import CHINESE, ENGLISH, POWERS_OF_TEN, chinese_value, english_value
from ._reply import Reply

Exact = int | Decimal | Fraction
MAX_DIGITS = 4000
MAX_EXPONENT = 4000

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
        (?=[\d.\\¼-¾⅐-⅞])(?<!\d)(?:
            (?:(?P<whole>\d+)(?:{_S}(?=[\\¼-¾⅐-⅞])|(?:[ ]|[ ]and[ ])(?=\d{{1,2}}/\d{{1,2}}(?!\d))))?
            (?: \\[dtc]?frac(?P<above>{argument})(?P<below>{argument})
              | (?P<vulgar>[¼-¾⅐-⅞])
              | (?P<over>{digits})[ ]?/[ ]?(?P<under>{digits})
            )
          | 10(?P<ten_to>{_EXPONENT})
          | (?P<digits>{digits})(?:e(?P<e>[-+]?\d+)|{_TIMES}10(?P<power>{_EXPONENT}))?
            (?:{_S}(?P<scale>{any_of(POWERS_OF_TEN)})(?![a-z米克瓦]))?
        )
        | (?=[zotfsena])(?P<english>{ENGLISH})
        | (?P<chinese>{CHINESE})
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
_LEADING_MINUS = regex(r"[-–负][€£¥₹]?|(?:negative|minus) ")
_ENDS_A_TERM = regex(r"[\d)%°] {1,3}\Z")


class Numeral(NamedTuple):
    """A number in the text. Its value is `None` past the limits, or when it divides by zero."""

    value: Exact | None
    start: int
    end: int
    in_words: bool


def numerals(reply: Reply, start: int, end: int, decimal_comma: bool = False) -> Iterator[Numeral]:
    r"""Every number between two positions, with its sign.

    >>> from ._reply import reply_of
    >>> [n.value for n in numerals(reply_of(r"-$1,200, 2\frac12 or six"), 0, 24)]
    [-1200, Fraction(5, 2), 6]
    """
    for match in _GRAMMARS[decimal_comma].finditer(reply.lower, start, end):
        value, first = _value(match, decimal_comma), match.start()
        if (sign := _sign_before(reply, start, first)) >= 0:
            first = sign
            if value:
                value = value.copy_negate() if isinstance(value, Decimal) else -value
        yield Numeral(value, first, match.end(), match.lastgroup in ("english", "chinese"))


def numeral_at(reply: Reply, start: int, end: int, decimal_comma: bool) -> Numeral | None:
    """The number that begins at a position, if one does."""
    sign = _LEADING_MINUS.match(reply.lower, start, end)
    if not _GRAMMARS[decimal_comma].match(reply.lower, sign.end() if sign else start, end):
        return None
    return next(numerals(reply, start, end, decimal_comma))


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
    if match["english"]:
        value = english_value(match["english"])
        return Decimal(value) if isinstance(value, str) else value
    if match["chinese"]:
        return chinese_value(match["chinese"])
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
