"""Numbers written in words."""

from decimal import Decimal
from fractions import Fraction

from ...core._regex import any_of
from ._phrasebook import Phrasebook
from ._reply import Reply

_ONES = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen""".split()
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
_SMALL = {word: n for n, word in enumerate(_ONES)} | {w: 10 * n for n, w in enumerate(_TENS, 2)}
_PARTS = {"half": 2, "halve": 2, "third": 3, "quarter": 4, "fourth": 4, "fifth": 5, "sixth": 6}
_PARTS |= {"seventh": 7, "eighth": 8, "ninth": 9, "tenth": 10}
POWERS_OF_TEN = {"hundred": 2, "thousand": 3, "lakh": 5, "million": 6, "crore": 7, "billion": 9}
POWERS_OF_TEN |= {"trillion": 12, "千": 3, "万": 4, "萬": 4, "만": 4, "百万": 6, "亿": 8, "億": 8}

_HAN_DIGITS = {han: n for n, han in enumerate("零一二三四五六七八九")} | {"两": 2}
_HAN_UNITS = {"十": 10, "百": 100, "千": 1000}

_SCALE = "hundred|thousand|million|billion|trillion|dozen"
_DIGIT = any_of(_ONES[:10])
_BELOW_100 = rf"(?:(?:{any_of(_TENS)})(?:[- ](?:{any_of(_ONES[1:10])}))?|{any_of(_ONES)})\b"
_AND_MORE = (
    rf"(?:[- ](?:{_SCALE})\b(?:,? (?:and )?{_BELOW_100})?){{0,8}}"
    rf"(?: point(?: (?:{_DIGIT})\b){{1,12}}| and a half\b|-quarters?\b| quarters?(?= of\b)"
    r"|[- ](?:half|halves|(?:third|(?:four|fif|six|seven|eigh|nin|ten)th)s?\b(?![- ]grade)))?"
)
_HAN = "零一二两三四五六七八九十"
_ENGLISH_WORDS = frozenset(word.encode() for word in (*_SMALL, *_SCALE.split("|")))
NUMBER_WORDS = Phrasebook(
    [
        (" ".join(_ONES), _AND_MORE),
        (" ".join(_TENS), rf"(?:[- ](?:{any_of(_ONES[1:10])})\b)?{_AND_MORE}"),
        ("a", rf"(?= (?:{_SCALE})\b){_AND_MORE}"),
    ],
    # These characters are in many ordinary words, so they count only as a predicate with a counter.
    other_scripts=[
        rf"[{_HAN}](?<=[是为有共:].)[{_HAN}百千万]{{0,15}}(?![个]?[角边形])"
        r"(?=[个只条人岁年天次元本张米倍块。.,]|\s|\Z)"
    ],
)


def has_number_words(reply: Reply) -> bool:
    """Whether `NUMBER_WORDS` could find anything, in any stretch of a reply."""
    if not _ENGLISH_WORDS.isdisjoint(reply.words):
        return True
    return not reply.lower.isascii() and any(han in reply.lower for han in _HAN)


def value_of_words(words: str) -> int | Fraction | Decimal:
    """The value of a phrase that `NUMBER_WORDS` found."""
    return _english_value(words) if words.isascii() else _chinese_value(words)


def _english_value(words: str) -> int | Fraction | Decimal:
    """The value of English words.

    >>> _english_value("two hundred and forty-one thousand"), _english_value("two thirds")
    (241000, Fraction(2, 3))
    """
    whole, _, decimals = words.partition(" point ")
    whole, half, _ = whole.partition(" and a half")
    total = group = 0
    for word in whole.replace("-", " ").replace(",", "").split():
        if word in _SMALL or word == "a":
            group += _SMALL.get(word, 1)
        elif word in ("hundred", "dozen"):
            group = (group or 1) * (100 if word == "hundred" else 12)
        elif word in POWERS_OF_TEN:
            total, group = total + (group or 1) * 10 ** POWERS_OF_TEN[word], 0
        elif word != "and":
            return Fraction(total + group, _PARTS[word.removesuffix("s")])
    if decimals:
        return Decimal(f"{total + group}." + "".join(str(_SMALL[w]) for w in decimals.split()))
    return total + group + Fraction(1, 2) if half else total + group


def _chinese_value(characters: str) -> int:
    """The value of Chinese numerals.

    >>> _chinese_value("十五"), _chinese_value("三万二千零一")
    (15, 32001)
    """
    total = group = digit = 0
    for han in characters:
        if han in _HAN_DIGITS:
            digit = _HAN_DIGITS[han]
        elif han in _HAN_UNITS:
            group, digit = group + (digit or 1) * _HAN_UNITS[han], 0
        else:
            total, group, digit = (total + group + digit) * 10_000, 0, 0
    return total + group + digit
