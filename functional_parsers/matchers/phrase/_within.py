"""Whether a longer reply gives a reference, in full or as people shorten and reorder it."""

from collections.abc import Iterator
from itertools import compress, takewhile
from operator import not_

from ...core._regex import regex
from ...text._lexicon import terms
from ._mentions import LINKS, ROMAN, Words, counts, gives, mentions
from ._words import Word, words_of

_ASIDE = regex(r"(?<=\s)\([^()]*\)")
_OPENINGS, _TELLING, _KINDS = terms("opening"), terms("telling"), terms("kind")


def is_given_in(reference: str, words: Words) -> bool:
    """Whether the words of a reply give the reference, with or without its asides in brackets."""
    for text in dict.fromkeys([reference, _ASIDE.sub("", reference)]):
        if (phrase := words_of(text)) and any(rule(phrase, words) for rule in _RULES):
            return True
    return False


def _without_its_opening(phrase: Words, words: Words) -> bool:
    """A preposition or a title may go: "1757" gives "in 1757"."""
    return len(phrase) > 1 and phrase[0].text in _OPENINGS and gives(phrase[1:], words)


def _without_its_unit(phrase: Words, words: Words) -> bool:
    """A number gives a quantity, unless it has another unit: "12" gives "12 episodes"."""
    if not phrase[0].is_number or any(w.has_a_capital or not _can_go(w) for w in phrase[1:]):
        return False
    return any(
        counts(words, start, end) and not _qualifies(words, end, end)
        for start, end in mentions(phrase[:1], words)
    )


def _by_a_shorter_name(phrase: Words, words: Words) -> bool:
    """Given names may be initials, or one may go: "B. R. Ambedkar", "Wilhelm Röntgen".

    A last name counts only where it is the whole reply.
    """
    names = [word for word in phrase if word.text not in (*_OPENINGS, "jr", "sr")]
    if not all(w.has_a_capital and _can_go(w) and _is_run_on(w) for w in names):
        return False
    if len(names) < 3:
        is_a_person = len(names) == 2 and names[1].text not in _KINDS
        return is_a_person and [word.text for word in words] == [names[1].text]
    initials = [name._replace(text=name.text[0]) for name in names[:-1]]
    forms = [[names[0]], [names[0], *initials[1:]], initials, names[1:-1]]
    return any(
        counts(words, start, end) and not _follows_a_name(words, start)
        for given_names in forms
        for start, end in mentions([*given_names, names[-1]], words)
    )


def _follows_a_name(words: Words, start: int) -> bool:
    before, gap = words[start - 1], words[start].gap
    is_beside = start > 0 and (gap == " " or (len(before.text) == 1 and gap.strip() == "."))
    return is_beside and before.has_a_capital and before.text not in _OPENINGS | LINKS


def _without_its_description(phrase: Words, words: Words) -> bool:
    """A name may stand alone: "Rudyard Kipling" gives "English author Rudyard Kipling"."""
    name = list(takewhile(lambda word: word.has_a_capital, reversed(phrase)))[::-1]
    description = phrase[: len(phrase) - len(name)]
    if not name or not description or description[-1].text in LINKS:
        return False
    is_plain = all(_can_go(word) and word.text not in ("and", "or") for word in description)
    return is_plain and len(description[-1].text) > 3 and gives(name, words)  # Not "van" or "de".


def _without_its_setting(phrase: Words, words: Words) -> bool:
    """A place may go, unless the reply names another: "Oslo" gives "Oslo, Norway"."""
    settings = [place for place in range(1, len(phrase)) if _opens_a_setting(phrase, place)]
    if len(settings) != 1 or not phrase[0].has_a_capital:
        return False
    head, setting = phrase[: settings[0]], phrase[settings[0] :]
    if any(word.text == "and" or _is_a_numeral(word) for word in setting):
        return False
    spans = list(mentions(head, words))
    is_elsewhere = any(_opens_a_setting(words, end) for _, end in spans)
    return not is_elsewhere and any(counts(words, *span) for span in spans)


def _opens_a_setting(words: Words, place: int) -> bool:
    here = words[place : place + 3]
    if here and here[0].text in ("in", "by"):
        return not here[0].has_a_capital and any(word.has_a_capital for word in here[1:])
    return bool(here) and "," in here[0].gap and here[0].has_a_capital


def _by_its_terms(phrase: Words, words: Words) -> bool:
    """Its terms may stand in any order, and some of a description's plain words may be missing."""
    parts = list(_terms(phrase))
    if len(parts) < 2:
        return False
    found = [gives(term, words) for term in parts]
    given = [word for term in compress(parts, found) for word in term]
    missing = [word for term in compress(parts, map(not_, found)) for word in term]
    return not missing or (
        _is_enough(given, missing, phrase)
        and not any(_is_replaced(word, phrase, words) for word in missing)
    )


def _is_enough(given: Words, missing: Words, phrase: Words) -> bool:
    """Half of the words must be there, and every name, number and item of a list."""
    if any(word.text == "and" or "(" in word.gap for word in phrase):
        return False
    if all(word.text.removesuffix("s") in _KINDS for word in given):
        return False
    is_a_name = [word.has_a_capital and word is not phrase[0] for word in (*given, *missing)]
    if any(is_a_name[len(given) :]) or not all(map(_can_go, missing)):
        return False
    if any(is_a_name) and not missing[0].has_a_capital:
        return True  # The rest only describes the name: "the Cornett family".
    is_a_list = not all(map(_is_run_on, phrase))
    return not is_a_list and len(given) >= len(missing)


def _is_replaced(word: Word, phrase: Words, words: Words) -> bool:
    """Whether the reply has another word in this one's place: "acute" for "chronic"."""
    place = next(place for place, other in enumerate(phrase) if other is word)
    before, after = phrase[max(place - 2, 0) : place], phrase[place + 1 : place + 3]
    if after:
        return any(_qualifies(words, start - 1, start) for start, _ in mentions(after, words))
    return any(_qualifies(words, end, end) for _, end in mentions(before, words))


def _qualifies(words: Words, place: int, gap_at: int) -> bool:
    is_beside = 0 <= place < len(words) and words[gap_at].gap in ("", " ", "-")
    return is_beside and words[place].text not in LINKS


def _terms(phrase: Words) -> Iterator[list[Word]]:
    """The words that carry meaning. A name stays whole, and a number with the words beside it."""
    term: list[Word] = []
    for word in phrase:
        if term and (word.text in LINKS or not _belong_together(term[-1], word)):
            yield term
            term = []
        if word.text not in LINKS:
            term.append(word)
    if term:
        yield term


def _belong_together(one: Word, following: Word) -> bool:
    if following.is_number and not one.is_number:
        return True
    return _is_run_on(following) and (
        (one.has_a_capital and following.has_a_capital)
        or any(not _can_go(word) or len(word.text) == 1 for word in (one, following))
    )


def _is_run_on(word: Word) -> bool:
    return not any(mark in word.gap for mark in ",;(")


def _is_a_numeral(word: Word) -> bool:
    return word.is_number or word.text in ROMAN


def _can_go(word: Word) -> bool:
    return word.text.isalpha() and word.text not in _TELLING and not _is_a_numeral(word)


_RULES = (
    gives,
    _without_its_opening,
    _without_its_unit,
    _by_a_shorter_name,
    _without_its_description,
    _without_its_setting,
    _by_its_terms,
)
