"""The languages' tables, joined into what the readers look up."""

import re
from collections import defaultdict
from functools import cache
from itertools import repeat

from ..core._found import Span
from ..core._regex import any_of, regex
from ..languages import LANGUAGES

LETTER = "a-zß-öø-ÿа-яё"  # of the scripts that put spaces between words
CLASS_OF = {
    word: name
    for language in LANGUAGES
    for name, words in language.WORDS.items()
    for word in words.split()
}

_CUES = (
    "states",
    "follows",
    "follows a label",
    "refuses",
    "retracts",
    "checks",
    "numeral",
    "lacks a fact",
    "illustrates",
)
_OTHER_SCRIPT = regex("[\u0400-\u04ff\u3040-\ud7a3]")
_LOOKBACK = 60
_Row = tuple[str, re.Pattern[str] | None, re.Pattern[str]]  # a cue's name and its two halves


def table(name: str) -> dict[str, int]:
    """One of the languages' tables of numbers, with the words of them all."""
    return {word: n for language in LANGUAGES for word, n in getattr(language, name, {}).items()}


def terms(name: str) -> frozenset[str]:
    """What every language has under a key of its `TERMS`."""
    listed = (getattr(language, "TERMS", {}).get(name, "") for language in LANGUAGES)
    return frozenset(" ".join(listed).split())


def meanings(name: str) -> dict[str, str]:
    """What each word stands for, under a key of the languages' `MEANINGS`.

    >>> meanings("unit")["feet"]
    'ft'
    """
    return {
        one: meaning
        for language in LANGUAGES
        for meaning, words in getattr(language, "MEANINGS", {}).get(name, {}).items()
        for one in words.split("|")
    }


def rows(name: str) -> list[str]:
    """What every language has under a key of its `PHRASES`."""
    return [
        row.replace("~", r"[ \t]{1,12}")
        for language in LANGUAGES
        for row in language.PHRASES.get(name, ())
    ]


def phrase(*names: str) -> str:
    """A pattern for any of the phrases under some keys."""
    return f"(?:{'|'.join(row for name in names for row in rows(name)) or '(?!)'})"


def word(*classes: str) -> str:
    r"""A pattern for any word of some classes.

    >>> re.findall(word("or"), "for or oder")
    ['or', 'oder']
    """
    return _whole_words([one for one, name in CLASS_OF.items() if name in classes])


def listed(name: str) -> str:
    """A pattern for any of the plain words under a key of `PHRASES`."""
    return _whole_words(rows(name))


def _whole_words(words: list[str]) -> str:
    spaced = [one for one in words if one[0].isalpha() and one[0] < "\u0500"]
    others = [one for one in words if one not in spaced]
    return f"(?:(?<![{LETTER}]){_by_initial(spaced)}(?![{LETTER}])|{_by_initial(others)})"


def _by_initial(words: list[str]) -> str:
    """A pattern that tries its words only where one of them could begin."""
    initials = "".join(sorted({re.escape(one[0]) for one in words}))
    return f"(?=[{initials}])(?:{any_of(words)})" if words else "(?!)"


_UNSPACED = any_of(one for one in CLASS_OF if one[0] >= "\u3040" and len(one) > 1)
_TOKEN = regex(rf"[{LETTER}]+(?:'[a-z]+)?|\\[a-z]+|(?=[\u3040-\ud7a3])(?:{_UNSPACED})|\S")


def tokens(lower: str, start: int, end: int) -> list[str]:
    """The words and symbols between two positions."""
    return _TOKEN.findall(lower, start, end)


def classes(lower: str, start: int, end: int) -> list[str]:
    """The class of each word and symbol between two positions.

    >>> classes("thus ann has 5, donc", 0, 20)
    ['therefore', 'word', 'has', 'digit', 'comma', 'therefore']
    """
    return list(map(CLASS_OF.get, _TOKEN.findall(lower, start, end), repeat("word")))


@cache
def _index() -> tuple[dict[bytes, list[_Row]], frozenset[bytes], dict[str, re.Pattern[str]]]:
    by_word, unmarked = defaultdict(list), defaultdict(list)
    for name in _CUES:
        for row in rows(name):
            if "«" not in row:
                unmarked[name].append(row)
                continue
            before, keys, after = re.split("[«»]", row)
            halves = regex(rf"(?:{before})\Z") if before else None, regex(f"(?:{after})")
            for key in keys.split("|"):
                by_word[key.encode("latin-1")].append((name, *halves))
    return by_word, frozenset(by_word), {n: regex("|".join(some)) for n, some in unmarked.items()}


def cues(lower: str, spelled: bytes) -> dict[str, list[Span]]:
    """Where the phrases are that count wherever they stand, by their key and in order.

    Each is tried only at its marked word, which is many times quicker than a search for all.
    """
    by_word, keys, unmarked = _index()
    found = defaultdict(list)
    for key in keys.intersection(spelled.split()):
        spaced, at = b" %b " % key, -1
        while (at := spelled.find(spaced, at + 1)) >= 0:
            for name, before, after in by_word[key]:
                if not (rest := after.match(lower, at + len(key))):
                    continue
                if not before:
                    found[name].append((at, rest.end()))
                elif lead := before.search(lower, max(at - _LOOKBACK, 0), at):
                    found[name].append((lead.start(), rest.end()))
    if not lower.isascii() and _OTHER_SCRIPT.search(lower):
        for name, pattern in unmarked.items():
            found[name] += [match.span() for match in pattern.finditer(lower)]
    return {name: apart(spans) for name, spans in found.items() if spans}


def apart(spans: list[Span]) -> list[Span]:
    """The spans in order, without those that overlap an earlier one."""
    kept: list[Span] = []
    for span in sorted(spans, key=lambda span: (span[0], -span[1])):
        if not kept or span[0] >= kept[-1][1]:
            kept.append(span)
    return kept
