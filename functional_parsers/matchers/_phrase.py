"""Matching short answers that name the same thing."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from attrs import field

from ..core._checks import describe, flag
from ..core._record import builder, named, record
from ._answers import as_text
from ._matcher import Matcher
from ._undecided import Undecided
from .phrase._mentions import end_of, same_operators
from .phrase._within import is_given_in
from .phrase._words import words_of

# A reference often comes as dozens of accepted spellings, and each is compared with one reply.
_words_of_reply = lru_cache(maxsize=1)(words_of)


def reference_text(reference: Any) -> str:
    """A reference that is a short answer, as text. Raises `Undecided` for any other."""
    if isinstance(reference, Mapping | list | tuple | set | frozenset | bytes):
        raise Undecided(f"the reference is not text, but {describe(reference)}")
    return as_text(reference)


@builder
@record
class PhraseMatch(Matcher):
    """Whether two short answers name the same thing.

    Case, accents, articles, punctuation, plurals, number words and the order of a date don't
    count. With `within`, the reference may stand inside a longer reply. That is for evals: under
    training, a policy could name many candidates.

    >>> phrase_match("The Beatles.", "Beatles"), phrase_match("4 July 1776", "July 4th, 1776")
    (True, True)
    >>> phrase_match("It is Oslo.", "Oslo"), PhraseMatch(within=True)("It is Oslo.", "Oslo")
    (False, True)

    See also: `token_f1`, `ExactMatch`.
    """

    within: bool = field(default=False, validator=flag)

    def _matches(self, answer: Any, reference: Any) -> bool:
        given, expected = as_text(answer), reference_text(reference)
        if not expected.strip():
            raise Undecided("the reference is empty")
        if given.strip() == expected.strip():
            return True
        words = _words_of_reply(given)
        if self.within:
            return is_given_in(expected, words)
        phrase = words_of(expected)
        is_whole = bool(phrase) and end_of(phrase, words, 0) == len(words)
        return is_whole and same_operators(phrase[0].source, words[0].source)


phrase_match = named("phrase_match", PhraseMatch())
