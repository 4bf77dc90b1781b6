"""Finding an option's own text in a reply, however it is spaced, styled or rounded."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Generic, TypeVar

from ..core._regex import regex
from ..text._lexicon import rows
from ..text._numerals import CARDINALS
from ..text._reply import Reply
from ..text._wrappers import plain
from ._kind import Mention

T = TypeVar("T")

_TOKEN = regex(
    r"""
      \d{1,3}(?:,\d{3})+(?!\d)(?:\.\d+)? | \d+(?:\.\d+)?
    | \\[a-z]+ | [a-zà-öø-ÿа-я]+(?:'[a-z]+)?
    | (?<![\w)])-(?=[\d\\√]) | (?<=[\d)}])[ ]?-(?=[ ]?[\d\\√]) | [^\W\d_] | [+*/×=<>≤≥√π^:%&~∨⊃≡·]
    """,
    re.VERBOSE,
)
_SAME_AS = {"\\sqrt": "√", "sqrt": "√", "\\pi": "π", "pi": "π", "\\times": "×", "percent": "%"}
_SAME_AS |= {"\\dfrac": "\\frac", " -": "-"}
_SAME_AS |= {word: str(n) for word, n in CARDINALS.items() if word.isascii() and n in range(11)}
_ENDING = regex(r"(?:'s|(?<=...)(?:e?s|e|ed)|(?<=.....)ing)\Z")  # "rises" and "rise" are one word
_IGNORED = frozenset(rows("left out of an option"))
_JOINS_TERMS = frozenset([*"+-*/×√π^", "\\frac"])


@lru_cache(4096)
def _spelling(token: str) -> str:
    if token[0].isdigit():
        token = token.replace(",", "")
        return token.rstrip("0").rstrip(".") if "." in token else token
    return _SAME_AS.get(token) or (_ENDING.sub("", token) if len(token) > 3 else token)


def _tokens(lower: str, start: int, end: int) -> list[tuple[str, int, int]]:
    matches = _TOKEN.finditer(lower, start, end)
    return [(_spelling(m[0]), *m.span()) for m in matches if m[0] not in _IGNORED]


class Forms(Generic[T]):
    """Rows of tokens, each with its meaning."""

    def __init__(self, meanings: Mapping[tuple[str, ...], T]) -> None:
        self.meanings = meanings
        self._lengths: dict[str, list[int]] = {}
        for first, length in sorted({(form[0], len(form)) for form in meanings}, reverse=True):
            self._lengths.setdefault(first, []).append(length)

    def may_be_in(self, text: str) -> bool:
        """Whether a text holds the first token of any row, as it is spelt there."""
        return any(map(text.__contains__, self._lengths))

    def among(
        self, words: tuple[str, ...], fits: Callable[[int, int], bool] = lambda first, after: True
    ) -> Iterator[tuple[int, int, T]]:
        """Where each row stands among some words, the longest that `fits` winning.

        >>> list(Forms({("acid",): 1, ("weak", "acid"): 2}).among(("a", "weak", "acid")))
        [(1, 3, 2)]
        """
        free = 0
        for first, word in enumerate(words):
            for length in self._lengths.get(word, ()) if first >= free else ():
                form, after = words[first : first + length], first + length
                if len(form) == length and form in self.meanings and fits(first, after):
                    yield first, (free := after), self.meanings[form]
                    break


class OptionTexts:
    """The options' texts, as rows of tokens indexed by the first."""

    def __init__(self, labels: str, texts: Sequence[str]) -> None:
        labelled: dict[tuple[str, ...], str] = {}
        texts_tokens = [
            [token for token, _, _ in _tokens(plain(t).lower(), 0, len(t))] for t in texts
        ]
        for label, row in zip(labels, texts_tokens, strict=False):
            if len(row) == 1 and len(row[0]) == 1 and "a" <= row[0] <= "z":
                continue  # A lone letter is read as a label.
            for form in (row, *self._shorter_forms(row, texts_tokens)):
                if form:
                    labelled.setdefault(tuple(form), label)
        self._forms = Forms(labelled)

    @staticmethod
    def _shorter_forms(row: list[str], rows: list[list[str]]) -> list[list[str]]:
        """An option without its article, or a measure without its unit, if no other is the same."""
        if len(row) > 1 and row[0] == "a" and row[1].isalpha() and row[1:] not in rows:
            return [row[1:]]
        amount = row
        while len(amount) > 1 and (amount[-1] == "%" or amount[-1].isalpha()) and amount[-1] != "π":
            amount = amount[:-1]
        is_measure = 0 < len(row) - len(amount) <= 2 and amount[-1][0].isdigit()
        return [amount] if is_measure and sum(r[: len(amount)] == amount for r in rows) == 1 else []

    def mentions(self, reply: Reply, start: int, end: int) -> list[Mention]:
        """The options that a stretch spells out, the longest winning over one that it contains.

        >>> OptionTexts("AB", ["acid", "weak acid"]).mentions(Reply("Weak acids."), 0, 11)
        [Mention(value='B', start=0, end=10, traits=('a text',))]
        """
        if not self._forms.meanings:
            return []
        tokens = _tokens(reply.lower, start, end)
        words = tuple(token for token, _, _ in tokens)
        return [
            Mention(label, tokens[first][1], tokens[after - 1][2], (_shape(words[first]),))
            for first, after, label in self._forms.among(
                words, lambda *at: not _is_term(words, *at)
            )
        ]


def _shape(first_word: str) -> str:
    return "a number" if first_word[0].isdigit() else "a text"


def _is_term(words: tuple[str, ...], first: int, after: int) -> bool:
    """Whether a number is only part of a formula, as 40 is of 40√3."""
    if words[first].isalpha() and words[after - 1].isalpha():
        return False
    return not _JOINS_TERMS.isdisjoint(words[max(first - 1, 0) : first] + words[after : after + 1])
