"""Where a reference's words stand among a reply's, and whether the reply gives them there."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache

from ...core._regex import regex
from ...text._lexicon import CLASS_OF, terms
from ...text._lexicon import phrase as any_phrase
from ...text._reply import Reply
from ...text._voice import clause_before
from ._words import Word

_IRREGULAR_PLURALS = [pair.split("/") for pair in terms("irregular plural")]
_OTHER_NUMBER = {a: b for pair in _IRREGULAR_PLURALS for a, b in (pair, pair[::-1])}
_ONES = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"]
ROMAN = {"x" * (n // 10) + _ONES[n % 10]: str(n) for n in range(1, 40)}
_DECIMAL = regex(r"-?[0-9]{1,20}\.[0-9]{1,20}")
# Lone letters, numbers and commands with an operator or a bracket, unless they are a name: B-52.
_FORMULA = regex(r"(?:[^A-Za-z\\]|\\[a-z]+|[A-Za-z](?![A-Za-z])){2,99}")
_OPERATES = regex(r"[a-z][-!()]|[-()][a-z]|[A-Za-z][/*]|[/*][A-Za-z]|\d\*\d|[\\^]|\d,-?\d+[)\]]")
_NAME = regex(r"[a-z]-\d+|\d*\([a-z]\)?")
_MOST_PIECES = 8


def mentions(phrase: Sequence[Word], words: Sequence[Word]) -> Iterator[tuple[int, int]]:
    """The start and end of each stretch of `words` that is the phrase."""
    first = phrase[0].text
    initials = (first[0], _OTHER_NUMBER.get(first, first)[0], phrase[0].written[0])
    for start, word in enumerate(words):
        if (word.text.startswith(initials) or word.is_number) and (
            end := end_of(phrase, words, start)
        ):
            yield start, end


def end_of(phrase: Sequence[Word], words: Sequence[Word], start: int) -> int | None:
    """Where the phrase ends, if it stands at `start`."""
    at, place = 0, start
    while at < len(phrase):
        if place == len(words):
            return None
        if _same_word(phrase[at], words[place], follows_a_name=at > 0):
            at, place = at + 1, place + 1
        elif pieces := _pieces_of(_as_letters(phrase[at]), words, place):
            at, place = at + 1, place + pieces
        elif pieces := _pieces_of(words[place].text, phrase, at):
            at, place = at + pieces, place + 1
        else:
            return None
    sides = phrase, words[start:place]
    written = (side[0].source[side[0].span[0] : side[-1].span[1]] for side in sides)
    return place if same_operators(*written) else None


def same_operators(*sides: str) -> bool:
    """In a formula a dash or a bracket is no punctuation: x-y is neither x/y nor xy."""
    texts = ["".join(side.split()).strip(".\"'") for side in sides]
    formulas = (
        _FORMULA.fullmatch(t) and _OPERATES.search(t) and not _NAME.fullmatch(t) for t in texts
    )
    return not any(formulas) or len({text.casefold() for text in texts}) == 1


def _as_letters(word: Word) -> str:
    """Without spaces, a numeral inside a reply may have been left as its characters."""
    return word.written if word.is_number else word.text


def _same_word(one: Word, other: Word, follows_a_name: bool) -> bool:
    a, b = one.text, other.text
    if a == b or (one.written.isalpha() and one.written == other.written):
        return True
    if not (one.is_number or other.is_number):
        return _is_plural(a, b) or _is_plural(b, a) or _OTHER_NUMBER.get(a) == b
    if follows_a_name:  # Henry VIII is Henry the Eighth, and Python 3.10 is not Python 3.1.
        return ROMAN.get(a) == b.removesuffix("th") or ROMAN.get(b) == a.removesuffix("th")
    return _by_value(a) == _by_value(b)


def _by_value(number: str) -> str:
    """A decimal as its fraction in lowest terms. Any other fraction may be a date or a score."""
    return str(Fraction(number)) if _DECIMAL.fullmatch(number) else number


def _is_plural(many: str, one: str) -> bool:
    """Whether one word is the other's regular plural.

    >>> _is_plural("cities", "city"), _is_plural("boxes", "box"), _is_plural("james", "jam")
    (True, True, False)
    """
    if len(one) < 3 or not many.endswith("s"):
        return False
    if one.endswith(("s", "x", "z", "sh")):
        return many == one + "es"
    if one.endswith(("o", "ch")):
        return many in (one + "s", one + "es")
    return many == one + "s" or (one.endswith("y") and many == one[:-1] + "ies")


def _pieces_of(whole: str, words: Sequence[Word], start: int) -> int:
    """How many words spell one word with punctuation in it, as "U.S.A." and "ice-cream" do."""
    spelt = ""
    for count, word in enumerate(words[start : start + _MOST_PIECES], 1):
        is_initial = len(word.text) == 1 and len(spelt) == count - 1
        if word.is_number or (spelt and not is_initial and word.gap not in ("-", ".", "/")):
            break
        spelt += word.text
        if count > 1 and (spelt == whole or _is_plural(spelt, whole) or _is_plural(whole, spelt)):
            return count
        if not whole.startswith(spelt):
            break
    return 0


Words = Sequence[Word]


def _phrases(listed: str) -> frozenset[tuple[str, ...]]:
    return frozenset(tuple(phrase.split()) for phrase in listed.split(","))


LINKS = terms("link")
# A negation that is further off is more often of something else: "It wasn't built until 1999".
_DENIED = regex(
    rf"""{any_phrase("negates", "denied before", "denies a phrase")}"""
    rf"""(?: +{any_phrase("after a denial")}){{0,2}}[-\s*_"'{{]*\Z"""
    rf"""|{any_phrase("negates")} {any_phrase("opines")}(?: +\S+){{0,4}} *\Z"""
)
_DISOWNED = regex(
    rf"""[ "'*)}}]{{0,8}}(?:{any_phrase("is wrong")}|is not it\b|isn'?t (?:the )?answer)"""
)
_BOUNDS_BEFORE = _phrases(
    "<, >, ≤, ≥, ±, ^, than, at least, at most, up to, under, below, before, after"
)
_BOUNDS_AFTER = _phrases("^, !, ‰, and half")
_NO, _OF = _phrases("no"), _phrases("of")
_OF_ANOTHER_PLACE, _NAMINGS, _DOUBTS = terms("another place"), terms("naming"), terms("guessing")
_NEARBY = 8  # words
_OR = frozenset(word for word, name in CLASS_OF.items() if name == "or" and len(word) > 1)
_reply_of = lru_cache(maxsize=1)(Reply)


def gives(phrase: Words, words: Words) -> bool:
    """Whether some mention of the phrase counts."""
    return any(counts(words, *span) for span in mentions(phrase, words))


def counts(words: Words, start: int, end: int) -> bool:
    """Whether the words from `start` to `end` are given as they stand."""
    return not (
        (start > 0 and _ends_a_longer_name(words, start))
        or (end < len(words) and _begins_a_longer_name(words, end))
        or _is_a_pronoun(words, start, end)
        or _is_a_bound(words, start, end)
        or _is_denied(words, start, end)
        or _is_a_guess(words, start, end)
    )


def _follows(words: Words, start: int, phrases: frozenset[tuple[str, ...]]) -> bool:
    before = tuple(word.text for word in words[max(start - 2, 0) : start])
    is_run_on = not words[start].gap.strip(" -*_\"'“")
    return is_run_on and (before in phrases or before[-1:] in phrases)


def _precedes(words: Words, end: int, phrases: frozenset[tuple[str, ...]]) -> bool:
    after = tuple(word.text for word in words[end : end + 3])
    return any(after[:size] in phrases for size in (1, 2, 3))


def _ends_a_longer_name(words: Words, start: int) -> bool:
    """As "2" does "U2", and "Virginia" does "West Virginia"."""
    first, before = words[start], words[start - 1]
    if first.is_number:
        is_a_code = before.text.isascii() and before.text.isalpha() and before.text not in LINKS
        return first.gap in ("", "-") and is_a_code
    return first.gap == " " and before.has_a_capital and before.text in _OF_ANOTHER_PLACE


def _begins_a_longer_name(words: Words, end: int) -> bool:
    """As "Rocky" does "Rocky II", "2" does "2½", and "vitamin B" does "vitamin B12"."""
    last, after = words[end - 1], words[end]
    if after.gap == " " and last.is_number:
        return "/" in after.text
    if after.gap == " ":
        is_the_end = end + 1 == len(words)
        is_a_sequel = is_the_end and last.has_a_capital and after.text in list("23456789")
        return is_a_sequel or (after.text in ROMAN and after.text not in ("i", "v", "x", "xi"))
    # After a longer word, digits are the mark of a footnote.
    is_short = len(last.text) < 3 or last.is_number
    is_a_code = after.is_number or len(after.text) == 1
    return not after.gap and is_short and is_a_code and (last.text + after.text).isascii()


def _is_a_pronoun(words: Words, start: int, end: int) -> bool:
    """As "one" is in "one of them" and "no one"."""
    is_one = end == start + 1 and words[start].text == "1"
    return is_one and (_follows(words, start, _NO) or _precedes(words, end, _OF))


def _is_a_bound(words: Words, start: int, end: int) -> bool:
    """As 5 is in "more than 5" and in "5 to 10"."""
    if words[start].is_number and _follows(words, start, _BOUNDS_BEFORE):
        return True
    if words[end - 1].is_number and _precedes(words, end, _BOUNDS_AFTER):
        return True
    if end - start > 1:
        return False
    sides = (words[max(start - 2, 0) : end], words[start : end + 2])
    return any(
        len(side) == 3 and side[0].is_number and side[1].text == "to" and side[2].is_number
        for side in sides
    )


def _is_denied(words: Words, start: int, end: int) -> bool:
    reply = _reply_of(words[start].source)
    is_disowned = _DISOWNED.match(reply.lower, words[end - 1].span[1])
    return bool(is_disowned or _DENIED.search(clause_before(reply, words[start].span[0])))


def _is_a_guess(words: Words, start: int, end: int) -> bool:
    """One side of an "or", unless that parts two words for one thing: "called a quant or pole"."""
    before = [word.text for word in words[max(start - _NEARBY, 0) : start]]
    is_plain = not words[start].has_a_capital and not words[start].is_number
    is_explained = is_plain and len(before) == _NEARBY
    if (is_explained or _NAMINGS.intersection(before)) and not _DOUBTS.intersection(before):
        return False
    if _OR.intersection(before[-1:]) or before[-2:] in (["or", "maybe"], ["or", "perhaps"]):
        return True
    # The "or" may close a list: "Paris, Rome or Oslo".
    since_a_comma = _NEARBY
    for word in words[end : end + _NEARBY]:
        if word.text in _OR:
            return "." not in word.gap
        since_a_comma = 1 if word.gap.strip() == "," else since_a_comma + 1
        if since_a_comma > 2:
            break
    return False
