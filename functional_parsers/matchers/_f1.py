"""The overlap of two answers' words, as SQuAD measures it."""

from collections import Counter
from string import punctuation
from typing import Any

from ..core._record import named, record
from ..core._regex import regex
from ._answers import as_text
from ._matcher import Matcher
from ._phrase import reference_text

_WITHOUT_PUNCTUATION = str.maketrans("", "", punctuation)
_ARTICLE = regex(r"\b(?:an?|the)\b")


def squad_words(text: str) -> list[str]:
    """The words that SQuAD compares: in lower case, without articles or ASCII punctuation.

    >>> squad_words("The U.S. Navy")
    ['us', 'navy']
    """
    return _ARTICLE.sub(" ", text.lower().translate(_WITHOUT_PUNCTUATION)).split()


def f1(shared: float, given: int, expected: int) -> float:
    """The harmonic mean of precision and recall. Two empty answers agree."""
    return 2 * shared / (given + expected) if given or expected else 1.0


@record
class TokenF1(Matcher):
    """SQuAD's F1 of two answers' words, from 0.0 to 1.0; of several references, the best.

    It is the published measure, so it ignores signs and word order, and pays for a shared word.

    >>> token_f1("the red fox", "red hen"), token_f1("Red fox!", ["hen", "a red fox"])
    (0.5, 1.0)

    See also: `phrase_match`, `SetMatch`.
    """

    def _matches(self, answer: Any, reference: Any) -> float:
        texts = as_text(answer), reference_text(reference)
        given, expected = map(squad_words, texts)
        if not expected:  # The reference "A" is all article, and would match any other such text.
            given, expected = (text.lower().strip(". ").split() for text in texts)
        shared = Counter(given) & Counter(expected)
        return f1(shared.total(), len(given), len(expected))

    def __repr__(self) -> str:
        return "token_f1"


token_f1 = named("token_f1", TokenF1())
