"""What number some words and signs spell, in any language that has a table."""

import re
from decimal import Decimal
from fractions import Fraction
from math import prod
from typing import NamedTuple

from ..core._regex import any_of, regex
from ._lexicon import LETTER, phrase, rows, table

Exact = int | Decimal | Fraction

DASHES = "–—"  # In prose these are more often punctuation than a sign.
MINUS_SIGNS = f"−‐‑‒﹣－➖{DASHES}"

CARDINALS, ORDINALS, PARTS = table("NUMBERS"), table("ORDINALS"), table("PARTS")
SCALES = {word: n for word, n in CARDINALS.items() if n >= 100 or word in rows("small scale")}

_MAX_WORDS = 60  # of one number
_ENDS = rf"(?:(?<![{LETTER}])|(?![{LETTER}]))"
_GAP = "(?:-| {1,3}|(?<=[\u3040-\ud7a3]))"
_WORD = regex(f"({any_of(CARDINALS | ORDINALS)}){_ENDS}")
_SCALE = regex(any_of(SCALES))
_ONE_OF, _AND = regex(f"{phrase('one of')}?"), regex(phrase("and then"))
_JOINT, _JOINT_OF_A_SCALE = regex(_GAP), regex(f"{phrase('and then')}|, |{_GAP}")
_NO_PART = regex(phrase("not a part"))
_PART = regex(f"(?!{phrase('not a part')})({any_of(PARTS)}){_ENDS}")
_ANY_PART = regex(f"({any_of(PARTS)}){_ENDS}")  # In "one and a quarter hours" it is no coin.
_SCALED = regex(f"{phrase('share of')}?((?:{_GAP}(?:{any_of(SCALES)}){_ENDS}){{1,3}})")
_POINT, _PARTS_OF = regex(phrase("point")), regex(phrase("parts of"))


class Spelt(NamedTuple):
    """A number in words, and where it ends."""

    value: Exact
    end: int
    is_ordinal: bool = False


def spelt(lower: str, start: int = 0) -> Spelt | None:
    """The number in words that begins at a position of a text in lower case, without its sign.

    It ends where the next word could only begin another number, as in "five six".

    >>> texts = "two hundred and five", "half a million", "one twelfth", "twenty-first", "三分之二"
    >>> [str(spelt(text).value) for text in texts]
    ['205', '500000', '1/12', '21', '2/3']
    """
    article = _ONE_OF.match(lower, start)
    at = article.end() if article else start
    whole = _whole(lower, at)
    if (part := _PART.match(lower, at)) and (at > start or not whole):
        return _scaled(lower, Fraction(1, PARTS[part[1]]), part.end())
    if not whole or (at > start and not _SCALE.match(lower, at)):
        return None
    if whole.is_ordinal:
        return whole
    count, end = int(whole.value), whole.end
    return _decimal(lower, count, end) or _fraction(lower, count, end) or whole


def scale_of(words: str) -> int:
    """What some words of scale multiply a number by.

    >>> scale_of(" hundred thousand"), scale_of("")
    (100000, 1)
    """
    return prod(SCALES[word] for word in _SCALE.findall(words)) if words else 1


def _whole(lower: str, at: int) -> Spelt | None:
    """A whole number. A scale multiplies all that is smaller before it."""
    terms: list[int] = []
    found, before, room = None, "", float("inf")
    for _ in range(_MAX_WORDS):
        if not (match := _WORD.match(lower, at)):
            break
        word = match[1]
        value = CARDINALS.get(word, ORDINALS.get(word, 0))
        if terms and word in ORDINALS and _begins_the_noun(lower, *match.span()):
            break
        if word in SCALES or value >= 100:
            if not _scale(terms, value, before, word in ORDINALS):
                break
            room = min(value, 100)
        elif value < room and (value or not terms or not word.isascii()):
            terms.append(value)
            room = 10 if value >= 20 else 100 if terms[1:] and not value else 0
        else:
            break
        # In Chinese, a digit right after a scale counts the next scale down.
        is_elided = not word.isascii() and value < 10 and SCALES.get(before, 0) >= 100
        elided = value * (SCALES[before] // 10 - 1) if is_elided else 0
        found, before = Spelt(sum(terms) + elided, match.end(), word in ORDINALS), word
        joint = (_JOINT_OF_A_SCALE if value >= 100 else _JOINT).match(lower, match.end())
        if not joint or found.is_ordinal or _is_another(lower, joint.start(), joint.end(), value):
            break
        at = joint.end()
    return found


def _begins_the_noun(lower: str, start: int, end: int) -> bool:
    """Whether an ordinal is of what is counted: "twenty third graders", "ten second-hand cars"."""
    is_joined = lower.startswith("-", end) or _NO_PART.match(lower, start)
    return lower[start - 1] == " " and bool(is_joined)


def _scale(terms: list[int], scale: int, before: str, is_ordinal: bool) -> bool:
    """Multiply the terms that a scale reaches, or say that it begins another number."""
    if is_ordinal and terms == [1]:
        return False  # "One hundredth" is a part.
    if terms and SCALES.get(before) == scale:  # "a million million"
        terms[-1] *= scale
        return True
    kept = [term for term in terms if term >= max(scale, 100)]
    reached = terms[len(kept) :]
    term = (sum(reached) or 1) * scale
    if kept and (not reached or term >= kept[-1]):
        return False
    terms[:] = [*kept, term]
    return True


def _is_another(lower: str, end: int, at: int, scale: int) -> bool:
    """Whether what follows "a hundred and" has a scale of its own: "…and two hundred"."""
    following = lower[end:at].strip(" -") and _WORD.match(lower, at)
    again = following and _SCALED.match(lower, following.end())
    return bool(again and scale_of(again[1]) == scale)


def _decimal(lower: str, whole: int, end: int) -> Spelt | None:
    """The single digits after "point"."""
    digits, joint = "", _POINT.match(lower, end)
    while joint and (word := _WORD.match(lower, joint.end())) and len(digits) < _MAX_WORDS:
        if CARDINALS.get(word[1], 10) > 9:
            break
        digits, end = digits + str(CARDINALS[word[1]]), word.end()
        joint = _JOINT.match(lower, end)
    if not digits:
        return None
    value = Decimal(f"{whole}.{digits}")
    return _scaled(lower, Fraction(value), end) if _SCALED.match(lower, end) else Spelt(value, end)


def _fraction(lower: str, count: int, end: int) -> Spelt | None:
    """A count of parts, "two thirds", or a whole number with one, "two and a half"."""
    if (of := _PARTS_OF.match(lower, end)) and (above := _whole(lower, of.end())) and count:
        return Spelt(_exact(Fraction(int(above.value), count)), above.end)
    if parts := _parts(lower, end):
        return _scaled(lower, Fraction(count, parts[0]), parts[1])
    if not (joint := _AND.match(lower, end)):
        return None
    article, above = _ONE_OF.match(lower, joint.end()), _whole(lower, joint.end())
    assert article
    if not (parts := _parts(lower, above.end if above else article.end() - 1, _ANY_PART)):
        return None
    share = Fraction(int(above.value) if above else 1, parts[0])
    # "A million and a half" has half of its scale more, and "two and a half million" is scaled.
    last = _SCALE.findall(lower, max(end - 12, 0), end)[-1:]
    unit = SCALES[last[0]] if last and lower.endswith(last[0], 0, end) else 1
    return _scaled(lower, count + share * (1 if unit == 100 else unit), parts[1])


def _parts(lower: str, end: int, names: re.Pattern[str] = _PART) -> tuple[int, int] | None:
    """The denominator that follows a position, as "fifths" or "twenty-fifths", and its end."""
    if not (joint := _JOINT.match(lower, end)):
        return None
    if part := names.match(lower, joint.end()):
        return PARTS[part[1]], part.end()
    lead = _WORD.match(lower, joint.end())
    if not lead or lead[1] not in CARDINALS or not lower.startswith("-", lead.end()):
        return None
    if not (part := _PART.match(lower, lead.end() + 1)):
        return None
    first, last = CARDINALS[lead[1]], PARTS[part[1]]
    return (first * last if last >= 100 else first + last), part.end()


def _scaled(lower: str, value: Fraction, end: int) -> Spelt:
    scaled = _SCALED.match(lower, end)
    if not scaled:
        return Spelt(_exact(value), end)
    return Spelt(_exact(value * scale_of(scaled[1])), scaled.end())


def _exact(value: Fraction) -> int | Fraction:
    return int(value) if value.denominator == 1 else value
