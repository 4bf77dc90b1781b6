"""What may follow a number and leave it as it is: a unit, or the name of what it counts."""

from collections.abc import Sequence
from itertools import takewhile

from ....core._regex import regex
from ....text._lexicon import CLASS_OF, meanings, terms
from ._tokens import Word
from ._words import CHANGES_A_NUMBER, GRAMMAR

_PREFIXES = {"n": "nano", "u": "micro", "m": "milli", "c": "centi", "d": "deci", "k": "kilo"}
_PREFIXES |= {"M": "mega", "G": "giga", "": ""}
# The prefixes that each metric unit takes.
_METRIC = {"m": "numcdk", "g": "umk", "s": "num", "L": "umcd", "N": "k", "J": "kM", "W": "mkMG"}
_METRIC |= {"V": "mk", "A": "m", "Pa": "kMG", "Hz": "kMG", "eV": "kMG", "mol": "m", "cal": "k"}
_OTHERS = {*meanings("unit").values()}.union(
    """ohm unit acre day week month kWh atm psi rpm mmHg ppm AU Wb Bq Gy Sv bar torr amu lux bpm pF
    nF uF uC nC mT mH pc ly kpc Mpc Gpc TeV meV ps fs pm mM uM nM Da kDa bp Myr Gyr""".split()
)
_NAMES = {
    _PREFIXES[prefix] + name: prefix + symbol
    for name, symbol in meanings("metric unit").items()
    for prefix in [*_METRIC[symbol], ""]
} | meanings("unit")
_SYMBOLS = {*_NAMES.values(), *_OTHERS}
CURRENCIES = frozenset(["\\$", "€", "£", "¥", "₹"])
# These are units even with no space before them. "2mg" and "5t" are products.
_NEVER_A_PRODUCT = frozenset("cm mm km kg ml mL ft lb lbs oz mph min sec hr hrs Hz mol rad".split())

_PLURALS = terms("counted")
_POWERS = {"square": "^2", "sq": "^2", "cubic": "^3", "cu": "^3"}
_POWERS_AFTER = {"squared": "^2", "cubed": "^3"}
_LENGTHS, _TYPED_POWER = ("mm", "cm", "dm", "km"), regex("[23]|-1")  # cm3, m/s2, cm-1
_DESCRIBE = terms("describes a unit")
_NO_NOUNS = _DESCRIBE | terms("no noun alone")
_DEGREES = ("°", "degree", "degrees", "deg")
_NOUNS_ALL_THE_SAME = terms("noun all the same")
# Quintillions, millones, twentieths and fiveish.
_NUMERAL_ENDING = regex(r"[il]l[il](?:on|ard)(?:e?s|en|i)?$|(?:ie|een|illion)ths?$|(?<!f)ish$")
_NO_NOUN = regex(
    r"(?<=...)(?:ed|ly|ing|est|ous|ful|less|[ai]ble|ive|wise|mente)$|^(?:un|non|[^aeiouy]*$)"
)
_MAX_TOKENS = 24
_MAX_NOUN_WORDS = 3


def unit_at(tokens: Sequence[str], start: int) -> tuple[str, int] | None:
    r"""The unit or noun that begins at `start`, in one spelling, and where it ends.

    It is "" for words such as "in total", which name nothing.

    >>> from ._tokens import tokens_of
    >>> [unit_at(tokens_of(text), 0) for text in ("square feet", "m/s^{2}", "red apples", "or so")]
    [('ft^2', 2), ('m/s^2', 7), ('red apple', 2), None]
    """
    reader = _UnitReader(tokens[start : start + _MAX_TOKENS])
    is_bracketed = reader.accept("(")
    unit = reader.compound()
    if reader.at == is_bracketed or (is_bracketed and not reader.accept(")")):
        return None
    return unit, start + reader.at


def may_be_a_product(token: str) -> bool:
    """Whether what reads as a unit could as well be variables, as the `m` of `2 m` could."""
    return len(token) < 4 and token.isalpha() and not isinstance(token, Word)


def is_never_a_product(token: str) -> bool:
    return token in _NEVER_A_PRODUCT


def same_units(one: str, other: str) -> bool:
    """Whether two units are one, or one only says more: red apples are apples.

    >>> same_units("red apple", "apple"), same_units("m", "m/s"), same_units("°", "°C")
    (True, False, True)
    """
    (one, _, said), (other, _, also_said) = one.partition(", "), other.partition(", ")
    if said and also_said and said != also_said:
        return False
    short, long = sorted((one, other), key=len)
    if short == long or (short, long) in (("°", "°C"), ("°", "°F"), ("£", "lb")):
        return True
    return long.endswith(f" {short}") and "/" not in long and short not in _SYMBOLS


def _known(word: str) -> str:
    if word in _SYMBOLS:
        return word
    lower = word.lower() if len(word) > 1 else word
    if lower in _NEVER_A_PRODUCT and lower in _SYMBOLS:
        return lower
    names = (word, lower, lower.removesuffix("s")) if len(word) > 3 else (word, lower)
    return next((_NAMES.get(name, name) for name in names if name in _NAMES or name in _OTHERS), "")


def _is_plain(word: str) -> bool:
    """Whether a word could be part of a thing's name."""
    lower = word.lower()
    if lower in _PLURALS:
        return True
    if lower in _DEGREES or lower in ("percent", "per", "pct"):
        return False
    if lower in GRAMMAR or not CHANGES_A_NUMBER.isdisjoint((lower, _singular(lower))):
        return lower in _NOUNS_ALL_THE_SAME
    if _NUMERAL_ENDING.search(lower):
        return False
    return len(word) > 2 and word.isalpha() and word.isascii()


def _is_plural(word: str) -> bool:
    return word in _PLURALS or (word.endswith("s") and not word.endswith(("ss", "us")))


def _is_a_noun(word: str) -> bool:
    """Without a dictionary, its shape is what tells "5 pizza" from "5 excluded"."""
    if may_be_a_product(word) or not word[1:].islower():  # 2 mgh
        return False
    word = word.lower()
    has_another_part = word in _NO_NOUNS or CLASS_OF.get(word, "time") not in ("time", "measure")
    return _is_plain(word) and not has_another_part and not _NO_NOUN.search(word)


def _singular(word: str) -> str:
    if word.endswith("ies"):
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("xes", "ches", "shes", "sses")) else word.removesuffix("s")


class _UnitReader:
    def __init__(self, tokens: Sequence[str]) -> None:
        spelt = {"\\min": "min", "\\sec": "sec", "\\in": "in", "\\Omega": "ohm"}
        self._tokens = [*(spelt.get(token, token) for token in tokens), *[""] * _MAX_TOKENS]
        self.at = 0

    def _peek(self, ahead: int = 0) -> str:
        return self._tokens[self.at + ahead]

    def accept(self, *wanted: str) -> bool:
        is_there = self._peek().lower() in wanted
        self.at += is_there
        return is_there

    def compound(self) -> str:
        unit = self._measure() or self._noun()
        while unit or self._peek() == "per":
            before = self.at
            if self.accept("/", "per", "a", "an"):
                sign, part = "/", self._divisor()
            else:
                self.accept("*")
                sign, part = "*", self._measure()
            if not part or (sign, part) == ("*", "min"):  # 5 cm min is a bound.
                self.at = before
                break
            if sign == "*" and "^-" in part:
                sign, part = "/", part.replace("^-", "^").removesuffix("^1")
            unit += sign + part
        before = self.at
        self._skip_description(of_a_unit=bool(unit))
        description = " ".join(self._tokens[before : self.at]).lower()
        return f"{unit}, {description}" if unit and description else unit

    def _divisor(self) -> str:
        if not self.accept("("):
            return self._measure() or self._noun()
        unit = self.compound()
        return unit.replace("*", "/") if self.accept(")") else ""

    def _measure(self) -> str:
        before = self.at
        if power := _POWERS.get(self._peek().lower(), ""):
            self.at += 1
            self.accept(".")
        if self._peek().lower() in _DEGREES and (scale := _known(self._peek(1)).lstrip("°")) in (
            "C",
            "F",
        ):
            self.at += 2
            return f"°{scale}"
        micro = "u" * self.accept("\\mu")
        if not (unit := _known(micro + self._peek())):
            self.at = before
            return ""
        self.at += 1
        self.accept(".")
        return unit + (power or self._power())

    def _power(self) -> str:
        if power := _POWERS_AFTER.get(self._peek().lower(), ""):
            self.at += 1
            return power
        before = self.at
        is_typed = self._tokens[before - 1] in _LENGTHS or self._tokens[before - 2] == "/"
        if is_typed and _TYPED_POWER.fullmatch("".join(self._tokens[before : before + 3])):
            sign = "-" * self.accept("-")
            self.at += 1
            return f"^{sign}{self._peek(-1)}"
        if self.accept("^"):
            is_braced, sign, digit = self.accept("{"), "-" * self.accept("-"), self._peek()
            if self.accept(*"1234") and (not is_braced or self.accept("}")):
                return f"^{sign}{digit}"
        self.at = before
        return ""

    def _noun(self) -> str:
        """Up to a plural, or else one word that has the shape of a noun."""
        words = [*takewhile(_is_plain, (self._peek(at).lower() for at in range(_MAX_NOUN_WORDS)))]
        while words and not (
            _is_plural(words[-1]) or (len(words) == 1 and _is_a_noun(self._peek()))
        ):
            words.pop()
        self.at += len(words)
        return " ".join([*words[:-1], *map(_singular, words[-1:])])

    def _skip_description(self, of_a_unit: bool) -> None:
        """Past what only describes the unit: years old, cups of flour, ways in total."""
        article = self._peek(1) == "the"
        if (of_a_unit or article) and self._peek() == "of" and _is_plain(self._peek(1 + article)):
            self.at += 2 + article + _is_plain(self._peek(2 + article))
        elif self._peek() == "o" and self._peek(2) == "clock":
            self.at += 3
        elif self._peek() == "in" and self._peek(1).lower() in ("total", "all"):
            self.at += 2
        elif not self.accept(*_DESCRIBE) and of_a_unit and _is_a_noun(self._peek()):
            self.at += 1
