"""The words that maths knows, from the languages' tables: scales, phrases, and what is no noun."""

from ....text import _numerals
from ....text._lexicon import CLASS_OF, meanings, terms

# What each word multiplies the digits before it by. "3 quarters" are coins.
SCALES = {
    **{word + s: str(n) for word, n in _numerals.SCALES.items() for s in ("", "s")},
    **{word: f"1/{n}" for word, n in _numerals.PARTS.items()},
}
SCALES = {word: n for word, n in SCALES.items() if not word.startswith("quarter")}

# Words that deny, bound, doubt or work on a number. Beside one, the number is not the answer.
CHANGES_A_NUMBER = terms("changes a number").union(
    (word for word, name in CLASS_OF.items() if name in ("not", "or") and word != "o"),
    _numerals.CARDINALS,
    SCALES,
)
GRAMMAR = terms("grammar")
# Each phrase, as its words, and the token that says the same.
PHRASES = {tuple(phrase.split()): token for phrase, token in meanings("maths").items()}
DOMAINS = frozenset(r"\R \R+ \Z \Z+ \N \N0 \Q \Q+ \C \even \odd".split())
