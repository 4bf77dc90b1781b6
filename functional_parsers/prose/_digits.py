"""How prose writes a number in digits, and its exact value."""

import re
from decimal import Decimal
from fractions import Fraction
from unicodedata import numeric

from ..core._regex import regex
from ..text._lexicon import listed, phrase
from ..text._literals import MAX_DIGITS, MAX_EXPONENT
from ..text._numerals import Exact, scale_of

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
            (?:(?P<whole>\d+)(?:{_S}(?=[\\¼-¾⅐-⅞])|(?:[ ]|[ ]and[ ])(?=\d{{1,2}}/\d{{1,2}}(?!\d))))?
            (?: \\[dtc]?frac(?P<above>{argument})(?P<below>{argument})
              | (?P<vulgar>[¼-¾⅐-⅞])
              | (?P<over>{digits})[ ]?/[ ]?(?P<under>{digits})
            )
          | (?P<fixed>\d*{point}\d*)\\(?:overline|bar)\{{(?P<repeated>\d+)\}}
          | 10(?P<ten_to>{_EXPONENT})
          | (?P<digits>{digits})(?:e(?P<e>[-+]?\d+)|{_TIMES}10(?P<power>{_EXPONENT}))?
            (?P<scale>(?:[ ]{{0,9}}{listed("scale")}(?!{phrase("prefixed unit")})){{1,3}})?
        """,
        re.VERBOSE,
    )


NUMERAL = {  # by `decimal_comma`
    False: _grammar(point=r"\.", separator=r"(?:,\\![ ]?|,|\{,\})"),
    True: _grammar(point=r"(?:,|\{,\}|\.)", separator=r"\."),
}
_NOT_OF_THE_VALUE = regex(r"[^-\d.]")
_GROUPED_BY_POINTS = regex(r"-?[1-9]\d{0,2}(?:\.\d{3})+")


def value_of(numeral: re.Match[str], decimal_comma: bool) -> Exact | None:
    r"""The value of a match of `NUMERAL`; `None` past the limits, or if it divides by zero.

    >>> [value_of(NUMERAL[False].match(n), False) for n in (r"2\frac12", r"0.1\overline{6}")]
    [Fraction(5, 2), Fraction(1, 6)]
    """
    if len(numeral[0]) > MAX_DIGITS and sum(map(str.isdigit, numeral[0])) > MAX_DIGITS:
        return None
    if numeral["digits"] or numeral["ten_to"]:
        exponent = numeral["e"] or numeral["power"] or numeral["ten_to"] or "0"
        exponent = int(_NOT_OF_THE_VALUE.sub("", exponent.translate(_SUPERSCRIPTS)))
        scale = scale_of(numeral["scale"] or "")
        return _scaled(_digits(numeral["digits"] or "1", decimal_comma), exponent, scale)
    if numeral["repeated"]:
        fixed, cycle = _digits(numeral["fixed"], decimal_comma), numeral["repeated"]
        nines = (10 ** len(cycle) - 1) * 10 ** len(fixed.partition(".")[2])
        return Fraction(f"0{fixed}0") + Fraction(int(cycle), nines)
    if numeral["vulgar"]:
        part = Fraction(numeric(numeral["vulgar"])).limit_denominator(10)
    else:
        above, below = (
            Fraction(Decimal(_digits(numeral[latex] or numeral[slash], decimal_comma)))
            for latex, slash in (("above", "over"), ("below", "under"))
        )
        if not below:
            return None
        part = above / below
    return int(numeral["whole"] or 0) + part


def _digits(written: str, decimal_comma: bool) -> str:
    """Digits with a point and nothing else."""
    written = written.replace("\\,", "")
    if decimal_comma:
        whole, comma, decimals = written.partition(",")
        if comma or _GROUPED_BY_POINTS.fullmatch(whole.strip("{ }")):
            written = whole.replace(".", "") + "." * len(comma) + decimals
    whole, point, decimals = _NOT_OF_THE_VALUE.sub("", written).rpartition(".")
    return whole.replace(".", "") + point + decimals


def _scaled(digits: str, exponent: int, scale: int) -> Exact | None:
    if abs(exponent) > MAX_EXPONENT:
        return None
    whole, point, decimals = digits.partition(".")
    if not point and not exponent:
        return int(digits) * scale
    # Arithmetic would round to the thread's decimal context; building from text never does.
    if scale == 1:
        return Decimal(f"{digits}e{exponent}")
    zeros = len(str(scale)) - len(factor := str(scale).rstrip("0"))
    value = Decimal(f"{int(whole + decimals) * int(factor)}e{exponent + zeros - len(decimals)}")
    return Decimal(f"{value:f}")
