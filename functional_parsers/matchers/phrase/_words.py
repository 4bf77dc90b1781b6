"""A short answer as words, in one spelling: of case, accents, numbers, ranges and dates."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ...core._found import Span
from ...core._regex import regex
from ...text._lexicon import meanings, rows, terms
from ...text._noise import visible
from ...text._numerals import CARDINALS, MINUS_SIGNS, ORDINALS, PARTS, SCALES, Spelt, spelt
from ...text._wrappers import AS_TEXT, FRAMES, STYLES, unwrap
from .._answers import as_text


class Word(NamedTuple):
    """A word, number or symbol, and the `gap` of spaces and punctuation before it.

    It stands at `span` in `source`, which is the whole text in its one spelling.
    """

    text: str
    gap: str
    has_a_capital: bool
    source: str
    span: Span

    @property
    def written(self) -> str:
        return self.source[slice(*self.span)]

    @property
    def is_number(self) -> bool:
        return self.text.lstrip("-")[:1].isdecimal()


_LATEX_WRAPPER = regex(rf"\\(?:{AS_TEXT}|{STYLES}|{FRAMES})(?= ?\{{)")
_LOST_SPACE = regex(r"\b([a-z]{2,20})(?=[A-Z][a-z])")  # as in "sung byNina Simone"
_RAISED = regex(r"[⁰¹²³⁴-⁹⁻]+")
_BEFORE_A_FRACTION = regex(r"(?=[¼-¾⅐-⅞])")
# In other scripts a mark makes another letter, or is a vowel.
_ACCENTS = regex(r"(?<=[A-Za-zΑ-ω])[\u0300-\u036f]+")
_PLAINER = str.maketrans(
    dict(zip("øØłŁđĐðı⁄", "oOlLdDdi/", strict=True))
    | {"æ": "ae", "Æ": "Ae", "œ": "oe", "Œ": "Oe", "þ": "th", "Þ": "Th"}
    | dict.fromkeys(MINUS_SIGNS.replace("—", ""), "-")
    | dict.fromkeys("‘’ʼʻ", "'")
    | dict.fromkeys("®©", "")
)

_UNSPACED = r"\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"  # Thai, kana and Han: a word a character
_MARKS = r"\u0300-\u036f\u0591-\u05bd\u064b-\u065f\u0900-\u0963\u0970-\u0dff"
_LETTER = rf"(?:[^\W\d_{_UNSPACED}]|[{_MARKS}])"
_TOKEN = regex(
    rf"""
      (?P<sign> (?: (?<![a-z\d)%.-]) [-—] | \A-\s ) (?=[$€£¥(]?\.?\d) )?
      (?: (?P<currency> [$€£¥] ) (?P<late_sign> - )? | \( )?
      (?P<digits> \d{{1,3}} (?:,\d\d){{0,6}} (?:,\d{{3}})+ (?!\d) (?:\.\d+)?
                | \d+ (?:[.:/]\d+)* | (?<![\w.]) \.\d+ )
      (?P<ending> (?: st | nd | rd | th | '?s ) \b )?
    | (?P<letters> {_LETTER}+ (?:'{_LETTER}+)* | [{_UNSPACED}] )
    | (?P<minus> (?: (?<=\b[a-fo]) | (?<=\bab) ) - (?![\w-]) )  # of a grade or a blood group
    | [^\s.,'"`]
    """,
    re.VERBOSE | re.IGNORECASE,
)
_SPELT = meanings("spelling") | {"#": "#"}
_BEFORE_A_LETTER, _AFTER_A_LETTER = terms("before the letter a"), terms("after the letter a")
_UNSPACED_LETTER = regex(f"[{_UNSPACED}]")
_UNSPACED_NUMERAL = regex("|".join(row for row in rows("numeral") if "«" not in row))
_NEXT_WORD = regex(r"[- ]\w{1,20}")
_MAX_NUMBER_LENGTH = 600
_BEFORE_A_FACTORIAL, _PROSE = regex(r"\d[)!]?\Z"), regex(rf"{_LETTER}{{2}}|[{_UNSPACED}]")
_GOES_ON_AS_MATHS = regex(r"!(?:[.,]| ?[/×+=^] ?[\d(])")
_REACH = 40


def plain_words(text: str) -> list[Word]:
    """The words of a text. Articles are left out, unless there is nothing else.

    >>> [word.text for word in plain_words("The Café's 1,200 doors cost -$5 & 3%.")]
    ['cafe', '1200', 'doors', 'cost', '-5', 'dollar', 'and', '3', 'percent']
    """
    words = list(_tokens(_without_accents(text)))
    return list(_without_articles(words)) or words


def _without_accents(text: str) -> str:
    text = unwrap(visible(text), quotes=False)
    text = _LOST_SPACE.sub(r"\1-", _LATEX_WRAPPER.sub("", text)).strip()
    if text.startswith("$") and text.endswith("$"):
        text = text.strip("$")
    if text.isascii():
        return text
    # Left to itself, Unicode's folding would make 10² into 102, and 2½ into 21/2.
    text = _BEFORE_A_FRACTION.sub(" ", _RAISED.sub(r"^\g<0>", text.replace("™", "")))
    # A character at a time, since it sorts a long run of accents in quadratic time.
    text = "".join([unicodedata.normalize("NFKD", character) for character in text])
    return _ACCENTS.sub("", text.translate(_PLAINER))


def _tokens(text: str) -> Iterator[Word]:
    end = at = 0
    last = ""
    while token := _TOKEN.search(text, at):
        start, at = token.span()
        if token["digits"]:
            written = _number(token)
        elif token["letters"] and (number := _in_words(text, token, last)):
            written, at = as_text(number.value) + "th" * number.is_ordinal, start + number.end
        elif letters := (token["letters"] or "").casefold():
            written = _SPELT.get(letters) or letters.removesuffix("'s").replace("'", "")
        elif token["minus"] or token[0] in _SPELT or _is_symbol(token[0]):
            written = _SPELT.get(token[0], token[0])
        elif token[0] == "!" and _is_a_factorial(text, start):
            written = "!"
        else:
            continue
        gap = text[end:start] + "(" * ("(" in token[0])
        word = Word(
            written, gap, token[0][0].isupper() and not written[0].isdecimal(), text, (start, at)
        )
        yield word
        if token["currency"]:
            yield word._replace(text=_SPELT[token["currency"]], gap=" ")
        end, last = at, written


def _in_words(text: str, token: re.Match[str], last: str) -> Spelt | None:
    """The number in words that begins with a token. Its `end` counts from there.

    A part without a count is one only as a whole answer: "a third", and not "a third party".
    """
    first, start = token[0].lower(), token.start()
    if last.lstrip("-")[:1].isdecimal() and (first in SCALES or ORDINALS.get(first) == 2):
        return None  # It belongs to the digits before it, as in "$2 million" and "30 second".
    if first.endswith("s") and (first in SCALES or first in PARTS):
        return None  # "Millions" are no one number.
    is_counted = first in CARDINALS or first in ORDINALS
    if is_counted and _UNSPACED_LETTER.match(first):  # It is a part of many ordinary words, too.
        is_counted = bool(_UNSPACED_NUMERAL.match(text, start))
    if start and last not in _MINUS and not is_counted:
        return None
    rest = text[start : start + _MAX_NUMBER_LENGTH].lower()
    if not (number := spelt(rest)) or number.end < len(first):
        return None
    if not is_counted:
        return None if rest[number.end :].strip(" .。") else number
    # Wherever "three quarters" stands in a reply, it must be what it is as a reference.
    following = _NEXT_WORD.match(rest, number.end)
    return (following and spelt(rest[: following.end()])) or number


def _number(token: re.Match[str]) -> str:
    """Digits with their sign. Every ordinal ends in "th", and a decade in "s"."""
    sign = "-" if token["sign"] or token["late_sign"] else ""
    digits = "0" * token["digits"].startswith(".") + token["digits"].replace(",", "")
    ending = (token["ending"] or "").lower()
    return sign + digits + ("s" if ending.endswith("s") else "th" if ending else "")


def _is_symbol(character: str) -> bool:
    """Symbols are not punctuation: C++ is not C, and <5 is not 5."""
    return unicodedata.category(character)[0] in "SM" or character in "‰‱"


def _is_a_factorial(text: str, at: int) -> bool:
    """After a number, a "!" is one unless it may end a sentence: 5! is 120, and "It is 5!" is 5."""
    if not _BEFORE_A_FACTORIAL.search(text[max(at - 3, 0) : at]):
        return False
    in_a_sentence = _PROSE.search(text[max(at - _REACH, 0) : at])
    return not in_a_sentence or bool(_GOES_ON_AS_MATHS.match(text, at))


def _without_articles(words: list[Word]) -> Iterator[Word]:
    gap, before = "", ""
    for word, after in zip(words, [*words[1:], None], strict=False):
        if word.text == "the" or (after and _is_indefinite_article(before, word, after)):
            gap = word.gap if word.gap.strip() else gap
        else:
            yield word._replace(gap=gap + word.gap) if gap else word
            gap = ""
        before = word.text


def _is_indefinite_article(before: str, word: Word, after: Word) -> bool:
    if word.text not in ("a", "an") or not after.gap[:1].isspace():
        return False
    is_among_letters = len(after.text) == 1 or before in _BEFORE_A_LETTER
    return word.text == "an" or not (is_among_letters or after.text in _AFTER_A_LETTER)


# What stands at a place, respelt, and the place after it.
Respelt = tuple[list[str], int] | None

_AMOUNT = regex(r"(-?\d{1,15})(?:\.(\d{1,15}))?")
_CURRENCIES = [_SPELT[sign] for sign in "$€£¥"]
_MINUS = rows("minus")

_MONTH_NAMES = list(dict.fromkeys(meanings("month").values()))
MONTHS = meanings("month") | {name: name for name in _MONTH_NAMES}
_DAY = regex(r"0?([1-9]|[12]\d|3[01])(?:th)?")
_YEAR = regex(r"\d{4}")
_YEAR_FIRST = regex(r"(\d{4})[-/](0[1-9]|1[0-2])[-/](0[1-9]|[12]\d|3[01])")


def words_of(text: str) -> list[Word]:
    """The words of a text, with numbers in digits and each date as its day, month and year.

    >>> [word.text for word in words_of("Twenty-one by July 4th, 1776, and $1.5 million")]
    ['21', 'by', '4', 'july', '1776', 'and', '1500000', 'dollar']
    """
    words = plain_words(text)
    for respell in (_spoken_year, _scaled, _signed, _date, _range):
        words = _throughout(respell, words)
    return words


def _throughout(respell: Callable[[list[Word], int], Respelt], words: list[Word]) -> list[Word]:
    done, place = [], 0
    while place < len(words):
        if respelt := respell(words, place):
            (first, *rest), gap = respelt[0], words[place].gap
            span = words[place].span[0], words[respelt[1] - 1].span[1]
            word = Word(first, gap, False, words[place].source, span)
            done += [word, *(word._replace(text=text, gap=" ") for text in rest)]
            place = respelt[1]
        else:
            done.append(words[place])
            place += 1
    return done


def _run_on(words: Sequence[Word], place: int, gaps: tuple[str, ...] = ("", "-")) -> str:
    """The word at a place, unless other punctuation than `gaps` parts it from the one before."""
    return words[place].text if place < len(words) and words[place].gap.strip() in gaps else ""


def _spoken_year(words: list[Word], start: int) -> Respelt:
    """Two numbers in words, as in "nineteen eighty-four"."""
    century = words[start].text
    if not (
        "15" <= century <= "20" and _YEAR.fullmatch(year := century + _run_on(words, start + 1))
    ):
        return None
    are_spelt = all(word.written[0].isalpha() for word in words[start : start + 2])
    return ([year], start + 2) if are_spelt and len(century) == 2 else None


def _scaled(words: list[Word], start: int) -> Respelt:
    """Digits and a word of scale: "2.5 million"."""
    if not (amount := _AMOUNT.fullmatch(words[start].text)):
        return None
    currency = [word for word in [_run_on(words, start + 1)] if word in _CURRENCIES]
    place = start + 1 + len(currency)
    if not (scale := SCALES.get(_run_on(words, place))):
        return None
    decimals = amount[2] or ""
    value, rest = divmod(int(amount[1] + decimals) * scale, 10 ** len(decimals))
    return None if rest else ([str(value), *currency], place + 1)


def _signed(words: list[Word], start: int) -> Respelt:
    if words[start].text in _MINUS and _run_on(words, start + 1)[:1].isdecimal():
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
