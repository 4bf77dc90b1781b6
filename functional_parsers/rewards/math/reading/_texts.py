"""Answers that look like arithmetic and are not: dates, times, orderings and other text."""

from itertools import groupby, pairwise

from ....core._regex import regex
from .._tree import Node
from .._values import Clock, Text
from ._phrases import Unit, as_maths

_CLOCK = regex(
    r"(\d\d?)(?= )(?: : ([0-5]\d)(?: : ([0-5]\d))?)?(?: (?i:([ap]) ?(?:\. )?m(?: \.)?))?"
)
_DATE = regex(r"\d{4} ([-/]) \d\d? \1 \d\d?|\d\d? ([-/]) \d\d? \2 \d\d(?:\d\d)?")
# A reference is worked out, so its 3-5 is a range or a score, and not a difference.
_HYPHENATED = regex(r"\d+(?: - \d+)+|[A-Z](?: - [A-Z]){2,}")
_ARTICLE = regex(r"\A(?:an?|[Tt]he|An) (?=[a-z]{3})")
OPTION_LETTERS = frozenset("ABCDEFGHIJ")
_LONGEST = 40


def clock_or_code(tokens: list[str], is_reference: bool) -> Clock | Text | None:
    """The time of day, the date or the hyphenated code that all the tokens spell.

    >>> clock_or_code(["4", ":", "30", "pm"], False)
    Clock(parts=(4, 30, 0), half='pm')
    """
    if not 1 < len(tokens) <= _LONGEST or not tokens[0].isalnum() or len(tokens[0]) > _LONGEST:
        return None
    written = " ".join(token for token in tokens if token not in ("{", "}"))
    if (clock := _CLOCK.fullmatch(written)) and int(clock[1]) <= (12 if clock[4] else 24):
        half = f"{clock[4].lower()}m" if clock[4] else ""
        return Clock(tuple(int(part or 0) for part in clock.groups()[:3]), half)
    if _DATE.fullmatch(written):
        return Text(tuple(part.lstrip("0") for part in written.split()[::2]))
    return Text(tuple(written.split())) if is_reference and _HYPHENATED.fullmatch(written) else None


def same_clocks(one: Clock, other: Clock) -> bool:
    """Like a unit, a.m. or p.m. on one side may be left aside."""
    if one.parts == other.parts and not (one.half and other.half):
        return True
    return _on_24_hours(one) == _on_24_hours(other)


def _on_24_hours(clock: Clock) -> tuple[int, ...]:
    hour, *rest = clock.parts
    return (hour % 12 + 12 * (clock.half == "pm") if clock.half else hour, *rest)


def words(written: str) -> Text:
    """Letter case and spaces don't count, except in two letters such as `Aa` or `Co`."""
    letters = _ARTICLE.sub("", written).replace(" ", "")
    return Text((letters.casefold() if len(letters) > 2 or letters.lower() == "no" else letters,))


def text_of(tokens: list[str]) -> Text:
    r"""All the tokens as text.

    >>> text_of(["\\angle", "A", "^", "{", "2", "}"]).spelling
    ('\\angle', 'A', '^', '2')
    """
    read = as_maths(tokens)  # Without the "and" of 2 hours and 30 minutes.
    tokens = [t for last, t in pairwise(["", *read]) if t != "and" or not isinstance(last, Unit)]
    bare = {at + 1 for at in range(len(tokens) - 2) if tokens[at : at + 3 : 2] == ["{", "}"]}
    kept = [t for at, t in enumerate(tokens) if bare.isdisjoint((at - 1, at + 1)) or t not in "{}"]
    spelling: list[str] = []
    for is_letters, run in groupby((t for t in kept if t != "\\quad"), str.isalpha):
        parts = tuple(run)
        spelling += words("".join(parts)).spelling if is_letters else parts
    return Text(tuple(spelling))


def letters_of(product: Node) -> Text | None:
    """What a product of plain symbols spells, in the order written."""
    factors = product.args if product.op == "*" else ()
    if factors and all(factor.op == "symbol" and len(factor.text) == 1 for factor in factors):
        return words("".join(factor.text for factor in factors))
    return None
