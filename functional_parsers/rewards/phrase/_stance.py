"""Whether a reply gives what it mentions: whole, and neither denied nor one of several guesses."""

from collections.abc import Sequence
from itertools import pairwise

from ._mentions import ROMAN, mentions
from ._words import Word

Words = Sequence[Word]


def _phrases(listed: str) -> frozenset[tuple[str, ...]]:
    return frozenset(tuple(phrase.split()) for phrase in listed.split(","))


LINKS = frozenset(
    "and or of in on at by from for to with between is are was were he she it his her its".split()
)
_DENIALS = _phrases(
    """not, never, neither, nor, non, except, unlike, isnt, wasnt, arent, werent, rather than,
    instead of, other than, anything but, no longer, not be, cannot be, cant be, not in, not on,
    not at, not by, not from, not called"""
)
_DISOWNINGS = _phrases(
    "is wrong, is incorrect, is not correct, is not right, is not answer, is not it, isnt answer"
)
_BOUNDS_BEFORE = _phrases(
    "<, >, ≤, ≥, ±, ^, than, at least, at most, up to, under, below, before, after"
)
_BOUNDS_AFTER = _phrases("^, and half")
_NO, _OF = _phrases("no"), _phrases("of")
_DISBELIEF = _phrases("dont think, not think, dont believe, not believe")
_OF_ANOTHER_PLACE = frozenset("north south east west new".split())
_NAMINGS = frozenset("called known named referred termed".split())
_DOUBTS = frozenset(
    "either maybe perhaps possibly probably could might may think guess sure answer".split()
)
_NEARBY = 8  # words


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
    # The likes of "I don't think it is" are five words long at most.
    clause = [word.text for word in words[max(start - 5, 0) : start]]
    is_doubted = not _DISBELIEF.isdisjoint(pairwise(clause)) and "but" not in clause
    return is_doubted or _follows(words, start, _DENIALS) or _precedes(words, end, _DISOWNINGS)


def _is_a_guess(words: Words, start: int, end: int) -> bool:
    """One side of an "or", unless that parts two words for one thing: "called a quant or pole"."""
    before = [word.text for word in words[max(start - _NEARBY, 0) : start]]
    is_plain = not words[start].has_a_capital and not words[start].is_number
    is_explained = is_plain and len(before) == _NEARBY
    if (is_explained or _NAMINGS.intersection(before)) and not _DOUBTS.intersection(before):
        return False
    if "or" in before[-1:] or before[-2:] in (["or", "maybe"], ["or", "perhaps"]):
        return True
    # The "or" may close a list: "Paris, Rome or Oslo".
    since_a_comma = _NEARBY
    for word in words[end : end + _NEARBY]:
        if word.text == "or":
            return "." not in word.gap
        since_a_comma = 1 if word.gap.strip() == "," else since_a_comma + 1
        if since_a_comma > 2:
            break
    return False
