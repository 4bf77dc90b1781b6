"""Where a reference's words stand among a reply's."""

from collections.abc import Iterator, Sequence

from ...core._regex import regex
from ._words import Word

_IRREGULAR_PLURALS = [
    pair.split("/")
    for pair in """man/men woman/women child/children foot/feet tooth/teeth goose/geese mouse/mice
    louse/lice ox/oxen person/people leaf/leaves wolf/wolves knife/knives wife/wives calf/calves
    half/halves shelf/shelves thief/thieves loaf/loaves elf/elves dwarf/dwarves life/lives
    fungus/fungi cactus/cacti nucleus/nuclei radius/radii stimulus/stimuli alga/algae larva/larvae
    vertebra/vertebrae bacterium/bacteria mitochondrion/mitochondria phenomenon/phenomena
    criterion/criteria index/indices matrix/matrices vertex/vertices axis/axes""".split()
]
_OTHER_NUMBER = {a: b for pair in _IRREGULAR_PLURALS for a, b in (pair, pair[::-1])}
_ONES = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"]
ROMAN = {"x" * (n // 10) + _ONES[n % 10]: str(n) for n in range(1, 40)}
_SPARE_ZEROS = regex(r"(-?\d+)(?:\.0+|(\.\d*[1-9])0+)")
_MOST_PIECES = 8


def mentions(phrase: Sequence[Word], words: Sequence[Word]) -> Iterator[tuple[int, int]]:
    """The start and end of each stretch of `words` that is the phrase."""
    first = phrase[0].text
    initials = (first[0], _OTHER_NUMBER.get(first, first)[0])
    for start, word in enumerate(words):
        if word.text.startswith(initials) and (end := end_of(phrase, words, start)):
            yield start, end


def end_of(phrase: Sequence[Word], words: Sequence[Word], start: int) -> int | None:
    """Where the phrase ends, if it stands at `start`."""
    at, place = 0, start
    while at < len(phrase):
        if place == len(words):
            return None
        if _same_word(phrase[at], words[place], follows_a_name=at > 0):
            at, place = at + 1, place + 1
        elif pieces := _pieces_of(phrase[at].text, words, place):
            at, place = at + 1, place + pieces
        elif pieces := _pieces_of(words[place].text, phrase, at):
            at, place = at + pieces, place + 1
        else:
            return None
    return place


def _same_word(one: Word, other: Word, follows_a_name: bool) -> bool:
    a, b = one.text, other.text
    if a == b:
        return True
    if not (one.is_number or other.is_number):
        return _is_plural(a, b) or _is_plural(b, a) or _OTHER_NUMBER.get(a) == b
    if follows_a_name:  # Henry VIII is Henry the Eighth, and Python 3.10 is not Python 3.1.
        return ROMAN.get(a) == b.removesuffix("th") or ROMAN.get(b) == a.removesuffix("th")
    return _by_value(a) == _by_value(b)


def _by_value(number: str) -> str:
    spare = _SPARE_ZEROS.fullmatch(number) if len(number) < 40 else None
    return spare[1] + (spare[2] or "") if spare else number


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
