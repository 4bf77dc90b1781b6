"""A short answer as words, apart from case, accents, articles and punctuation."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from ...core._regex import regex


class Word(NamedTuple):
    """A word, number or symbol, and the `gap` of spaces and punctuation before it."""

    text: str
    gap: str
    has_a_capital: bool = False

    @property
    def is_number(self) -> bool:
        return self.text.lstrip("-")[:1].isdecimal()


_LATEX_WRAPPER = regex(r"\\(?:text(?:bf|it|rm)?|math(?:rm|bf)|emph)(?=\{)")
_LOST_SPACE = regex(r"\b([a-z]{2,20})(?=[A-Z][a-z])")  # as in "sung byNina Simone"
_RAISED = regex(r"[⁰¹²³⁴-⁹⁻]+")
_BEFORE_A_FRACTION = regex(r"(?=[¼-¾⅐-⅞])")
# In other scripts a mark makes another letter, or is a vowel.
_ACCENTS = regex(r"(?<=[A-Za-zΑ-ω])[\u0300-\u036f]+")
_PLAINER = str.maketrans(
    dict(zip("øØłŁđĐðı⁄", "oOlLdDdi/", strict=True))
    | {"æ": "ae", "Æ": "Ae", "œ": "oe", "Œ": "Oe", "þ": "th", "Þ": "Th"}
    | dict.fromkeys("‐‑‒–−", "-")
    | dict.fromkeys("‘’ʼʻ", "'")
    | dict.fromkeys("\u00ad\u200b\ufeff®©", "")
)

_UNSPACED = r"\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"  # Thai, kana and Han: a word a character
_MARKS = r"\u0300-\u036f\u0591-\u05bd\u064b-\u065f\u0900-\u0963\u0970-\u0dff"
_LETTER = rf"(?:[^\W\d_{_UNSPACED}]|[{_MARKS}])"
_TOKEN = regex(
    rf"""
      (?P<sign> (?: (?<![a-z\d)%.-]) [-—] | \A-\s ) (?=[$€£¥(]?\.?\d) )?
      (?: (?P<currency> [$€£¥] ) (?P<late_sign> - )? | \( )?
      (?P<digits> \d{{1,3}} (?:,\d{{3}})+ (?!\d) (?:\.\d+)? | \d+ (?:[.:/]\d+)* | (?<![\w.]) \.\d+ )
      (?P<ending> (?: st | nd | rd | th | '?s ) \b )?
    | (?P<letters> {_LETTER}+ (?:'{_LETTER}+)* | [{_UNSPACED}] )
    | (?P<minus> (?: (?<=\b[a-fo]) | (?<=\bab) ) - (?![\w-]) )  # of a grade or a blood group
    | [^\s.,'"`]
    """,
    re.VERBOSE | re.IGNORECASE,
)
_SPELT = {"&": "and", "%": "percent", "$": "dollar", "€": "euro", "£": "pound", "¥": "yen"}
_SPELT |= {"°": "degree", "#": "#"}
_ONE_SPELLING = {
    "junior": "jr",
    "jnr": "jr",
    "senior": "sr",
    "snr": "sr",
    "saint": "st",
    "mount": "mt",
}
_ONE_SPELLING |= {"doctor": "dr", "versus": "vs", "yrs": "years", "hrs": "hours"}

# Beside these, "a" is a letter: vitamin A is not any vitamin, and A minor is not any minor.
_BEFORE_A_LETTER = frozenset(
    """vitamin hepatitis influenza type class group plan grade series serie category option
    model section appendix schedule letter""".split()
)
_AFTER_A_LETTER = frozenset("major minor flat sharp positive negative and or".split())


def plain_words(text: str) -> list[Word]:
    """The words of a text. Articles are left out, unless there is nothing else.

    >>> [word.text for word in plain_words("The Café's 1,200 doors cost -$5 & 3%.")]
    ['cafe', '1200', 'doors', 'cost', '-5', 'dollar', 'and', '3', 'percent']
    """
    words = list(_tokens(_without_accents(text)))
    return list(_without_articles(words)) or words


def _without_accents(text: str) -> str:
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
    end = 0
    for token in _TOKEN.finditer(text):
        if token["digits"]:
            written = _number(token)
        elif letters := (token["letters"] or "").casefold():
            written = _ONE_SPELLING.get(letters) or letters.removesuffix("'s").replace("'", "")
        elif token["minus"] or token[0] in _SPELT or _is_symbol(token[0]):
            written = _SPELT.get(token[0], token[0])
        else:
            continue
        gap = text[end : token.start()] + "(" * ("(" in token[0])
        yield Word(written, gap, token[0][0].isupper())
        if token["currency"]:
            yield Word(_SPELT[token["currency"]], " ")
        end = token.end()


def _number(token: re.Match[str]) -> str:
    """Digits with their sign. Every ordinal ends in "th", and a decade in "s"."""
    sign = "-" if token["sign"] or token["late_sign"] else ""
    digits = "0" * token["digits"].startswith(".") + token["digits"].replace(",", "")
    ending = (token["ending"] or "").lower()
    return sign + digits + ("s" if ending.endswith("s") else "th" if ending else "")


def _is_symbol(character: str) -> bool:
    """Symbols are not punctuation: C++ is not C, and <5 is not 5."""
    return unicodedata.category(character)[0] in "SM"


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
