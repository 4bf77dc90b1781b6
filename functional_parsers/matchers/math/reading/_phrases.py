"""The words among an answer's tokens: as the maths that they stand for, or else as text."""

from fractions import Fraction
from itertools import accumulate, groupby, pairwise

from ....core._regex import regex
from ....text._lexicon import rows, terms
from ....text._numerals import CARDINALS, Exact, spelt
from ..._answers import as_text
from .._values import Clock, Node, Rough, Text
from ._tokens import Loose, Word, is_number
from ._units import CURRENCIES, is_never_a_product, may_be_a_product, unit_at
from ._words import DOMAINS, PHRASES, SCALES


class Unit(str):
    """A unit or a noun after a number, in the one spelling that `unit_at` gives it."""

    __slots__ = ()


_LONGEST_PHRASE = max(map(len, PHRASES))
_FIRST_WORDS = frozenset(phrase[0] for phrase in PHRASES)
_ENDS_AN_AMOUNT = frozenset(["}", ")", "\\pi", "%", "°", "!", *SCALES])
_ENDS_AN_ITEM = frozenset(["", *",;)]}=<>&", "\\}", "\\\\", "\\quad", "\\approx", "and", "or"])
_OPENS_A_UNIT = frozenset([*CURRENCIES, "°", "¢", "\\min", "\\sec", "\\mu", "\\Omega", "Å"])
_ONLY_SIGNS = frozenset([*"+-*/_=,){}[]", "\\frac", "\\sqrt"])  # These begin no unit or phrase.
_BOUNDS = ("\\le", "\\ge", ":")
_LEADS_TO_AN_AMOUNT = {*_ENDS_AN_ITEM, *_BOUNDS, "(", "is"} - {*")]}"}
_ORDINAL_ENDINGS = {"1": "st", "2": "nd", "3": "rd"}
_FILLERS, _BEFORE_A_DOMAIN = terms("adds nothing"), terms("before a domain")
_RANKED, _MINUS = terms("ranked"), tuple(rows("minus"))
_MAX_NUMBER_TOKENS, _MAX_AMOUNT_TOKENS = 60, 10
# A numeral, a power of ten, or the one times the other.
_AMOUNT = regex(
    r"(?<!\S)(?:(?P<power>(?:[\d.]+ \* )?(?:10 \^|[\d.]+ e\^) "
    r"(?:[{(] )?(?:[-+] )?\d+(?: [})])?)|[\d.]+)\Z"
)


def as_maths(tokens: list[str], short_units: bool = True) -> list[str]:
    r"""The tokens with each phrase, number word and unit as one token.

    Unless `short_units`, unmarked letters such as the `m` of `2 m` are left as variables.

    >>> from ._tokens import tokens_of
    >>> as_maths(tokens_of("twenty-one inches, for all real x"))
    ['21', 'in', ',', '\\forall', '\\R', 'x']
    """
    read, at = _only_a_number(tokens) or ([], 0)
    while at < len(tokens):
        token = tokens[at]
        if token in _ONLY_SIGNS:
            read.append(token)
            at += 1
        elif read and (unit := _unit_after(read, tokens, at, short_units)):
            read += [Unit(unit[0])] if unit[0] else []
            at = unit[1]
        elif read and is_number(read[-1]) and (end := _ordinal_ending(read[-1], tokens, at)):
            at = end
        elif isinstance(token, Word):
            at = _read_words(tokens, at, read)
        else:
            is_rough = "\\approx" in read[-2:] and is_number(token) and _lead(read) == "\\approx"
            read.append(Rough(token) if is_rough else token)
            at += 1
        if len(read) > 1 and read[-1] in DOMAINS:
            _lead_into_domain(read)
    return read


def _unit_after(
    read: list[str], tokens: list[str], at: int, short_units: bool
) -> tuple[str, int] | None:
    token, last = tokens[at], read[-1]
    if token[0].isdigit():
        return None
    is_after_a_variable = len(last) == 1 and last.islower() and not isinstance(last, Word)
    is_after_an_amount = is_number(last) or last in _ENDS_AN_AMOUNT
    if not (is_after_an_amount or (is_after_a_variable and isinstance(token, Word))):
        return None
    if token == "(":
        may_open_one = any(isinstance(following, Word) for following in tokens[at + 1 : at + 2])
    elif may_be_a_product(token):
        is_a_speed = tokens[at + 1 : at + 3] == ["/", "s"]
        amount = _AMOUNT.search(" ".join(read[-_MAX_AMOUNT_TOKENS:]))
        is_alone = amount and _lead(read, len(amount[0].split())) in _LEADS_TO_AN_AMOUNT
        is_measured = amount and (amount["power"] or ("." in last and len(token) > 1))
        is_apart = isinstance(token, Loose) or is_measured
        may_open_one = short_units and bool(
            (is_apart and (is_alone or is_a_speed)) or is_never_a_product(token)
        )
    else:
        may_open_one = isinstance(token, Word | Loose) or token in _OPENS_A_UNIT
    if not may_open_one:
        return None
    unit = unit_at(tokens, at)
    following = tokens[unit[1]] if unit and unit[1] < len(tokens) else ""
    if unit and (following in _ENDS_AN_ITEM or is_number(following) or following in _BOUNDS):
        return unit
    return None


def _lead(read: list[str], length: int = 0) -> str:
    """What stands before the last `length` tokens and their sign: the = of `x = -2`."""
    before = read[max(len(read) - length - 2, 0) : len(read) - length]
    if before and before[-1] in ("-", *CURRENCIES):
        before.pop()
    return before[-1] if before else ""


def _ordinal_ending(numeral: str, tokens: list[str], at: int) -> int:
    """Where the "th" of 12th or 12^{th} ends, or 0. 2st is a product."""
    ending = "th" if numeral[-2:-1] == "1" else _ORDINAL_ENDINGS.get(numeral[-1], "th")
    if tokens[at] == ending and not isinstance(tokens[at], Loose):
        end = at + 1
    elif tokens[at : at + 4] == ["^", "{", ending, "}"]:
        end = at + 4
    else:
        return 0
    following = "".join(tokens[end : end + 1])
    if following.lower() in _RANKED:
        return end + 1
    return end if following in _ENDS_AN_ITEM else 0


def _read_words(tokens: list[str], at: int, read: list[str]) -> int:
    """Add what the words at `at` mean to `read`, and say where they end."""
    word = tokens[at].lower()
    if word in _FIRST_WORDS:
        words = tuple(token.lower() for token in tokens[at : at + _LONGEST_PHRASE])
        for length in range(len(words), 0, -1):
            if meaning := PHRASES.get(words[:length]):
                read.append(meaning)
                return at + length
    if number := _count_at(tokens, at):
        read += number[0]
        return number[1]
    if word in _MINUS and not read:
        read.append("-")
    elif word in SCALES or word in ("and", "or", "is", "are"):
        read.append(Word(word))
    elif word not in _FILLERS and (word != "all" or read):
        read.append(tokens[at])
    return at + 1


def _only_a_number(tokens: list[str]) -> tuple[list[str], int] | None:
    """A number in words that is the whole answer. Only so may it be "third" or "half a million"."""
    if not 0 < len(tokens) <= _MAX_NUMBER_TOKENS or not isinstance(tokens[-1], Word):
        return None
    text = "".join(_as_prose(tokens))
    start = next((len(minus) for minus in _MINUS if text.startswith(minus)), 0)
    number = spelt(text, start + text.startswith(" ", start))
    is_a_bare_scale = text in SCALES and (CARDINALS.get(text, 0) >= 100 or text.endswith("s"))
    if not number or number.end < len(text) or is_a_bare_scale:
        return None
    return ["-"] * bool(start) + _in_digits(number.value), len(tokens)


def _count_at(tokens: list[str], at: int) -> tuple[list[str], int] | None:
    """The number in words that begins with a count at `at`, in digits, and where it ends."""
    first = tokens[at].lower()
    if first in SCALES or CARDINALS.get(first if first.isascii() else first[0], 100) >= 100:
        return None
    pieces = _as_prose(tokens[at : at + _MAX_NUMBER_TOKENS])
    if not (number := spelt("".join(pieces))):
        return None
    ends = list(accumulate(map(len, pieces)))
    if number.is_ordinal or number.end not in ends:
        # Without spaces, what is counted is in the same token.
        unit = unit_at([first[number.end :]], 0)
        return unit and ([*_in_digits(number.value), Unit(unit[0])], at + 1)
    return _in_digits(number.value), at + ends.index(number.end) + 1


def _as_prose(tokens: list[str]) -> list[str]:
    """Each token with the space that prose has before it. The hyphen of "two-thirds" has none."""
    return [
        token.lower() if last in ("", "-") or token in ("-", ",") else f" {token.lower()}"
        for last, token in pairwise(["", *tokens])
    ]


def _in_digits(value: Exact) -> list[str]:
    if isinstance(value, Fraction):
        return ["\\frac", "{", str(value.numerator), "}", "{", str(value.denominator), "}"]
    return [as_text(value)]


def _lead_into_domain(read: list[str]) -> None:
    """Before a set of numbers, "all" adds nothing, and "is" is membership."""
    while len(read) > 1 and isinstance(read[-2], Word) and read[-2].lower() in _BEFORE_A_DOMAIN:
        del read[-2]
    if len(read) > 1 and read[-2] in ("is", "are"):
        read[-2] = "\\in"


_CLOCK = regex(
    r"(\d\d?)(?= )(?: : ([0-5]\d)(?: : ([0-5]\d))?)?(?: (?i:([ap]) ?(?:\. )?m(?: \.)?))?"
)
_DATE = regex(r"\d{4} ([-/]) \d\d? \1 \d\d?|\d\d? ([-/]) \d\d? \2 \d\d(?:\d\d)?")
_MONTH, _DAY, _YEAR = "(?:[1-9]|1[0-2])", r"(?:[12]?\d|3[01])", r"(?:1[5-9]|20)\d\d"
_SURELY_A_DATE = regex(
    rf"{_YEAR} . {_MONTH} . {_DAY}|{_DAY} . {_DAY} . {_YEAR}|(?:\d+ . ){{0,2}}0\d.*"
)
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


def may_be_arithmetic(tokens: list[str]) -> bool:
    """Whether what has the shape of a date may be a calculation too, as 50-10-12 may."""
    written = " ".join(tokens)
    return bool(_DATE.fullmatch(written)) and not _SURELY_A_DATE.fullmatch(written)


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
