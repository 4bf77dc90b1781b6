"""The one plain number that a text gives, with its unit."""

import re
from fractions import Fraction
from typing import NamedTuple

from ...core._explain import explain
from ...core._regex import regex
from ...prose._number import number
from ...text._lexicon import phrase, terms, word
from ...text._noise import trim, visible
from ...text._sentences import sentences
from ...text._wrappers import FRAMES, plain
from .._undecided import Undecided
from ._budget import Budget, budget
from ._values import (
    Clock,
    Either,
    Named,
    Node,
    Option,
    Quantity,
    Relation,
    Value,
    symbol,
    variables,
)
from .comparing._relations import labelled_value
from .numeric._conventions import plain_value
from .reading._answer import reading_of
from .reading._words import CHANGES_A_NUMBER

_REACH = 200
_MAX_UNIT_WORDS = 4
_FRAME_OR_QUOTE = regex(rf'\\(?:{FRAMES})|["~]')
# These end the maths around a number, although a sentence goes on.
_STOP = regex(r";(?=\s|\Z)|#{2,}|(?<![\d)])!(?=\s)|[.?!。]\s*\Z")
_FUNCTION = r"(?:sqrt|ln|log|exp|sin|cos|tan|abs|pi|mod)\b"
_WORD = regex(
    rf"(?<![\\A-Za-z])(?!{_FUNCTION})(?:[^\W\d_]{{2,}}|[aAI](?= [a-z]{{2}}))|[\u4e00-\u9fff]"
)
_EDGE_OF_MATHS = regex(
    r""":(?!\d) | [,，：][ ]?(?=[^\W\d_]) | (?<=[^\W\d_])[,，] | [ ]\((?=[^-\d]) | \|[ ]
      | [-–—/][ ]?(?=[A-Za-z]{3})""",
    re.VERBOSE,
)
# In a sentence, though not alone, these letters after a number are a unit.
_SHORT_UNIT = regex(r"\A(?=[gmsLVWN]\b)")
_DOUBTS_BEFORE = regex(
    rf"""(?:{phrase("negates", "denied before", "bound before")}|\b{phrase("alternatively")}"""
    rf"""|{word("or")})(?: +{phrase("after a denial")}){{0,4}}\W*\Z""",
    re.IGNORECASE,
)
_DOUBTS_AFTER = regex(
    rf"""\W*(?:[^\W\d]+\W+){{0,2}}?"""
    rf"""(?:{word("or")}|{phrase("bound after", "is wrong")}|is not|isn't)(?![a-z])""",
    re.IGNORECASE,
)
_SECOND_QUANTITY = regex(r" ?(?!(?:in|on|at|by|of|for|per|from) )[a-z]+,? (?:and )?\d+ ?[a-z]")
_LETTERS, _LONE_WORD = regex("[a-z]+"), regex(r"[ {]*([^\W\d_]+)[ }.]*")
_DIGIT, _SPACES = regex(r"\d"), regex(" {2,}")
_LETTER = regex(r" ?[A-Za-z](?:_\w)? ?")
_WORDS_THEN_A_NAME = regex(r"(?:[A-Za-z]{2,20} ){1,5}\$?([A-Za-z]) ?=")
_HARMLESS = terms("part of a count")


class Amount(NamedTuple):
    value: Fraction
    unit: str = ""
    name: Node | None = None


def amount_in(text: str) -> Amount | None:
    r"""A text's number, if that is all of its value: not one that is bounded, hedged or worked on.

    >>> amount_in("- 5 km"), amount_in("It is at most 5."), amount_in(r"\ln 5")
    (Amount(value=Fraction(-5, 1), unit='km', name=None), None, None)
    """
    text = visible(trim(text))
    whole = _read(text) if len(text) <= 4 * _REACH or not _WORD.search(text) else None
    if amount := whole and _amount_of(whole):
        named = _WORDS_THEN_A_NAME.match(text)
        return amount._replace(name=symbol(named[1])) if named else amount
    trace = explain(number, text)
    if trace.value is None or trace.span is None:
        return None
    start, end = trace.span
    offset = max(start - _REACH, 0)
    # A dollar sign may be the unit, so it is kept from `plain`, to which it is a wrapper.
    near = plain(text[offset : end + _REACH].replace("$", "¤")).replace("¤", "$")
    first, last = start - offset, end - offset
    spans = list(sentences(near))
    opens = max((at for at, _ in spans if at <= first), default=0)
    closes = min((at for _, at in spans if at >= last), default=len(near))
    is_prose = bool(_WORD.search(near[:first]))
    if near.startswith("!", last) and not is_prose:
        return None
    before = _STOP.split(f"{near[opens:first]}0")[-1][:-1]
    after = _STOP.split(f"0{_SHORT_UNIT.sub(' ' * is_prose, near[last:closes])}")[0][1:]
    before, after = (_SPACES.sub(" ", _FRAME_OR_QUOTE.sub("", side)) for side in (before, after))
    return _in_a_sentence(before, near[first:last], after, Fraction(trace.value), is_prose)


def _read(text: str) -> Value | None:
    with Budget():
        try:
            return reading_of(text, False)[0]
        except Undecided:
            budget().spend(0)  # It raises if the fault is not this text's alone.
            return None


def _amount_of(value: Value | None) -> Amount | None:
    match value:
        case Named(name, held) if name.op != "words":
            amount = _amount_of(held)
            return amount and amount._replace(name=name)
        case Named(_, held) | Option(_, held):
            return _amount_of(held)
        case Clock((hour, 0, 0), "am" | "pm" as half):
            return Amount(Fraction(hour), half)
        case Relation():
            return _amount_of(labelled_value(value, is_reference=False))
        case Either(forms):
            return next(filter(None, map(_amount_of, reversed(forms))), None)
        case Quantity(held, unit):
            amount = _amount_of(held)
            return amount and Amount(amount.value, f"{amount.unit} {unit}".strip())
        case Node("neg", (held,)):
            amount = _amount_of(held)
            return amount and amount._replace(value=-amount.value)
        case Node("percent" | "degree" as op, (held,)):
            size = plain_value(held)
            return None if size is None else Amount(size, "%" if op == "percent" else "°")
        case Node():
            size = plain_value(value)
            return None if size is None else Amount(size)
    return None


def _in_a_sentence(
    before: str, written: str, after: str, value: Fraction, is_prose: bool
) -> Amount | None:
    """The number that prose gives, read again with all the maths that touches it."""
    edges = (_WORD, _EDGE_OF_MATHS)
    lead = max((found.end() for edge in edges for found in edge.finditer(before)), default=0)
    tail = min([len(after), *(found.start() for edge in edges if (found := edge.search(after)))])
    if _DOUBTS_BEFORE.search(before[:lead]) or _DOUBTS_AFTER.match(after[tail:]):
        return None
    if _SECOND_QUANTITY.match(after, tail) or (not is_prose and _says_more(after[tail:])):
        return None
    # A comma inside the brackets of a formula parts its arguments, and ends no clause.
    if not is_prose and sum(map(before[:lead].count, "([{")) > sum(map(before[:lead].count, ")]}")):
        return None
    left = before[lead:]
    if "=" in left and is_prose and _is_working(left.split("=")[-2], value):
        *_, link, rest = left.split("=")
        left = f"{link}={rest}" if _LETTER.fullmatch(link) else rest
    ends = [found.end() for found in _WORD.finditer(after)][:_MAX_UNIT_WORDS]
    for end in [len(after), *reversed(ends), tail]:
        amount = _amount_of(_read(_balanced(left + written + after[:end])))
        # `number` saw where its words end, and a piece of "three quarters in her purse" can't.
        if amount and not (written.isalpha() and abs(amount.value) != abs(value)):
            # A lone word that we don't know is a unit all the same: 5 BC is not 5 AD.
            unknown = not (is_prose or amount.unit) and _LONE_WORD.fullmatch(after[end:])
            return amount._replace(unit=unknown[1].lower()) if unknown else amount
    # Words for a number, in a language that only `number` knows.
    is_alone = not (left + after[:tail]).strip(" \"'$(){}[],")
    return Amount(value) if is_alone and not written.isdigit() else None


def _is_working(link: str, value: Fraction) -> bool:
    """Whether what a sentence has before "= 18" works it out, and is no rival and no equation."""
    read = _read(_balanced(link))
    if amount := _amount_of(read):
        return amount.value == value or link.lstrip().startswith(("+", "- "))
    summands = read.args if isinstance(read, Node) and read.op == "+" else ()
    return len({bool(variables(term)) for term in summands}) < 2


def _says_more(words: str) -> bool:
    """Whether what follows a number that opens its sentence is more than a description of it."""
    said = set(_LETTERS.findall(words.lower())) - _HARMLESS
    return bool(_DIGIT.search(words)) or not CHANGES_A_NUMBER.isdisjoint(said)


def _balanced(stretch: str) -> str:
    """A stretch of a sentence, without the quotes and brackets whose partners are outside it."""
    stretch = stretch.strip(" \t',").removeprefix("=").rstrip("* ")
    for opener, closer in ("()", "{}", "[]"):
        extra = stretch.count(opener) - stretch.count(closer)
        if extra:
            lone = opener if extra > 0 else closer
            stretch = stretch[:-1] if stretch.endswith(lone) else stretch.removeprefix(lone)
    return stretch
