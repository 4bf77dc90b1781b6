"""One spelling for the numbers, ranges and dates among a short answer's words."""

from collections.abc import Callable, Sequence

from ...core._regex import regex
from ._words import Word, plain_words

# What stands at a place, respelt, and the place after it.
Respelt = tuple[list[str], int] | None

_UNITS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty
    ninety hundred thousand million billion trillion""".split()
_SIZES = [*range(20), *range(20, 101, 10), 10**3, 10**6, 10**9, 10**12]
_CARDINALS = dict(zip(_UNITS, _SIZES, strict=True))
_IRREGULAR = {"one": "first", "two": "second", "three": "third", "five": "fifth"}
_IRREGULAR |= {"eight": "eighth", "nine": "ninth", "twelve": "twelfth"}
_ORDINALS = {
    _IRREGULAR.get(word, word.removesuffix("y") + "ie" * word.endswith("y") + "th"): size
    for word, size in _CARDINALS.items()
}
_VALUES = _CARDINALS | _ORDINALS
_PARTS = {word: n for word, n in _ORDINALS.items() if 2 < n <= 10} | {"half": 2, "quarter": 4}
_AMOUNT = regex(r"(-?\d{1,15})(?:\.(\d{1,15}))?")
_CURRENCIES = ("dollar", "euro", "pound", "yen")

_MONTH_NAMES = """january february march april may june july august september october november
    december""".split()
MONTHS = {spelling: name for name in _MONTH_NAMES for spelling in (name, name[:3])}
MONTHS["sept"] = "september"
_DAY = regex(r"0?([1-9]|[12]\d|3[01])(?:th)?")
_YEAR = regex(r"\d{4}")
_YEAR_FIRST = regex(r"(\d{4})[-/](0[1-9]|1[0-2])[-/](0[1-9]|[12]\d|3[01])")


def words_of(text: str) -> list[Word]:
    """The words of a text, with numbers in digits and each date as its day, month and year.

    >>> [word.text for word in words_of("Twenty-one by July 4th, 1776, and $1.5 million")]
    ['21', 'by', '4', 'july', '1776', 'and', '1500000', 'dollar']
    """
    words = plain_words(text)
    for respell in (_spoken_year, _fraction, _counted, _decimal, _scaled, _signed, _date, _range):
        words = _throughout(respell, words)
    return words


def _throughout(respell: Callable[[list[Word], int], Respelt], words: list[Word]) -> list[Word]:
    done, place = [], 0
    while place < len(words):
        if respelt := respell(words, place):
            (first, *rest), gap = respelt[0], words[place].gap
            done += [Word(first, gap), *(Word(text, " ") for text in rest)]
            place = respelt[1]
        else:
            done.append(words[place])
            place += 1
    return done


def _run_on(words: Sequence[Word], place: int, gaps: tuple[str, ...] = ("", "-")) -> str:
    """The word at a place, unless other punctuation than `gaps` parts it from the one before."""
    return words[place].text if place < len(words) and words[place].gap.strip() in gaps else ""


def _counted(words: list[Word], start: int) -> Respelt:
    """A number in words. It ends where the next word could only begin another: "five six"."""
    if words[start].text not in _VALUES or (start and _is_a_unit_or_scale(words, start)):
        return None
    total, group, room, ceiling = 0, 0, 10**15, 10**15
    place, word = start, words[start].text
    while (value := _VALUES.get(word)) is not None:
        if value < 100 and value < room and (value or place == start):
            group, room = group + value, 10 if value >= 20 else 0
        elif value == 100 and group < 100:
            group, room = (group or 1) * 100, 100
        elif 100 < value < ceiling:
            total, group, room, ceiling = total + (group or 1) * value, 0, 100, value
        else:
            break
        place += 1
        if word in _ORDINALS:
            return [f"{total + group}th"], place
        if room == 100 and _run_on(words, place) == "and":
            place += _VALUES.get(_run_on(words, place + 1), 100) < 100
        word = _run_on(words, place)
    return [str(total + group)], place


def _spoken_year(words: list[Word], start: int) -> Respelt:
    """Two numbers in words, as in "nineteen eighty-four"."""
    century = _CARDINALS.get(words[start].text, 0)
    if not (15 <= century <= 20 and 10 <= _CARDINALS.get(_run_on(words, start + 1), 0) < 100):
        return None
    rest = _counted(words, start + 1)
    return ([f"{century}{rest[0][0]}"], rest[1]) if rest and len(rest[0][0]) == 2 else None


def _fraction(words: list[Word], start: int) -> Respelt:
    """A numerator and its parts: "one half", "two-thirds"."""
    above, word = _CARDINALS.get(words[start].text, 0), _run_on(words, start + 1)
    below = _PARTS.get(word.removesuffix("s"))
    if below and 0 < above < 10 and (above == 1) != word.endswith("s"):
        return [f"{above}/{below}"], start + 2
    return None


def _decimal(words: list[Word], start: int) -> Respelt:
    """A number, "point" and single digits."""
    if not (words[start].text.isdecimal() and _run_on(words, start + 1) == "point"):
        return None
    end = start + 2
    while len(digit := _run_on(words, end)) == 1 and digit.isdecimal():
        end += 1
    decimals = "".join(word.text for word in words[start + 2 : end])
    return ([f"{words[start].text}.{decimals}"], end) if decimals else None


def _is_a_unit_or_scale(words: list[Word], place: int) -> bool:
    """Whether a word belongs to the digits before it, as in "30 second" and "$2 million"."""
    word, before = words[place].text, words[place - 1]
    follows_digits = before.is_number or before.text in _CURRENCIES
    return follows_digits and (word == "second" or _CARDINALS.get(word, 0) >= 100)


def _scaled(words: list[Word], start: int) -> Respelt:
    """Digits and a word of scale: "2.5 million"."""
    if not (amount := _AMOUNT.fullmatch(words[start].text)):
        return None
    currency = [word for word in [_run_on(words, start + 1)] if word in _CURRENCIES]
    place = start + 1 + len(currency)
    if (scale := _CARDINALS.get(_run_on(words, place), 0)) < 100:
        return None
    decimals = amount[2] or ""
    value, rest = divmod(int(amount[1] + decimals) * scale, 10 ** len(decimals))
    return None if rest else ([str(value), *currency], place + 1)


def _signed(words: list[Word], start: int) -> Respelt:
    if words[start].text in ("minus", "negative") and _run_on(words, start + 1)[:1].isdecimal():
        return ["-" + words[start + 1].text], start + 2
    return None


def _date(words: list[Word], start: int) -> Respelt:
    """A date whose order is certain. That of 03/04/2020 is not."""
    first = words[start].text
    if first not in MONTHS and not first[0].isdecimal():
        return None
    second, third = _run_on(words, start + 1, ("", "-", ".", ",")), _run_on(words, start + 2)
    for written, size in ((first, 1), (f"{first}-{second}-{third}", 3)):
        if date := _YEAR_FIRST.fullmatch(written):
            return [str(int(date[3])), _MONTH_NAMES[int(date[2]) - 1], date[1]], start + size
    if first in MONTHS and (day := _DAY.fullmatch(second)) and words[start + 1].gap.strip() != ",":
        return [day[1], MONTHS[first]], start + 2
    if first in MONTHS and _YEAR.fullmatch(year := third if second == "of" else second):
        return [MONTHS[first], year], start + 2 + (second == "of")
    if (month := third if second == "of" else second) in MONTHS and (day := _DAY.fullmatch(first)):
        return [day[1], MONTHS[month]], start + 2 + (second == "of")
    if second in MONTHS and _YEAR.fullmatch(first) and (day := _DAY.fullmatch(third)):
        return [day[1], MONTHS[second], first], start + 3
    return None


def _range(words: list[Word], start: int) -> Respelt:
    """A dash between numbers is "to", and 1979–80 ends in 1980."""
    first = words[start]
    if not (first.is_number and (last := _run_on(words, start + 1, ("-",)))[:1].isdecimal()):
        return None
    if _YEAR.fullmatch(first.text) and len(last) == 2 and last > first.text[2:]:
        last = first.text[:2] + last
    return [first.text, "to", last], start + 2
