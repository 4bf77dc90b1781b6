"""The one plain number that a text gives, with its unit."""

from fractions import Fraction
from typing import NamedTuple

from ...core._explain import explain
from ...core._regex import regex
from ...extractors.prose._number import number
from .._matcher import Undecided
from ._tree import Node
from ._values import Either, Named, Option, Quantity, Relation, Text, Value
from .comparing._equations import labelled_value
from .numeric._decimals import plain_value
from .numeric._scalars import Trial
from .reading._reading import readings
from .reading._tokens import tokens_of
from .reading._words import CHANGES_A_NUMBER

_REACH = 200
_MAX_UNIT_WORDS = 4
_MARKUP = regex(r"<<[^<>]{0,80}>>|</?[a-z_]{1,20}>|\*\*|\\(?:text[a-z]{0,6}|boxed|fbox|mbox)|`")
_SENTENCE_END = regex(r"[.!?;](?=\s|\Z)|[\n。]|#{2,}")
_FUNCTION = r"(?:sqrt|ln|log|exp|sin|cos|tan|abs|pi|mod)\b"
_WORD = regex(rf"(?<![\\A-Za-z])(?!{_FUNCTION})(?:[^\W\d_]{{2,}}|[aAI](?= [a-z]{{2}}))|[一-鿿]")
_CLAUSE_END = regex(
    r":(?!\d)|[,，：] ?(?=[^\W\d_])|(?<=[^\W\d_])[,，]| [-–—] (?=[A-Za-z]{2})| \((?=[^-\d])"
)
_DOUBTS_BEFORE = regex(
    r"""(?ix) (?: \b(?: not | never | than | least | most | up\ to | over | under | above | below
                      | between | or | nor | either | maybe | perhaps | possibly | except | twice
                      | (?:half|root|square|cube|log|multiples?|factorial)\ of | plus | minus )
                | n't )
        (?:\ (?:be|equal|to|about|exactly))* \W* \Z"""
)
_DOUBTS_AFTER = regex(
    r"""(?ix) \W* (?: [^\W\d]+ \W+ ){0,2}?
        (?: or | at\ (?:least|most) | and\ (?:up|above|below|over) | squared | cubed | factorial
          | is\ (?:not|wrong|incorrect) | isn't | (?:to|plus|minus|times|over)\ \W?\d )(?![a-z])"""
)
_SECOND_QUANTITY = regex(r" ?[a-z]+,? (?:and )?\d")
_LETTERS = regex("[a-z]+")
_DIGIT = regex(r"\d")
# After a number, these are as often part of what it counts: 5 fewer apples, 5 left over.
_HARMLESS = frozenset("fewer less over up than t".split())


class Amount(NamedTuple):
    value: Fraction
    unit: str = ""


def amount_in(text: str) -> Amount | None:
    r"""A text's number, if that is all of its value: not one that is bounded, hedged or worked on.

    >>> amount_in("- 5 km"), amount_in("It is at most 5."), amount_in(r"\ln 5")
    (Amount(value=Fraction(-5, 1), unit='km'), None, None)
    """
    whole = _read(text) if len(text) <= 4 * _REACH or not _WORD.search(text) else None
    if amount := whole and _amount_of(whole):
        return amount
    trace = explain(number, text)
    if trace.value is None or trace.span is None:
        return None
    start, end = trace.span
    before = _SENTENCE_END.split(_MARKUP.sub("", text[max(start - _REACH, 0) : start]) + "x")[-1][
        :-1
    ]
    after = _MARKUP.sub("", text[end : end + _REACH])
    return _in_a_sentence(before, text[start:end], after, Fraction(trace.value))


def _read(text: str) -> Value | None:
    try:
        tokens = tokens_of(text)
        return next(readings(text, tokens, Trial(), is_reference=False)) if tokens else None
    except Undecided:
        return None


def _amount_of(value: Value | None) -> Amount | None:
    match value:
        case Named(_, held) | Option(_, held):
            return _amount_of(held)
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


def _in_a_sentence(before: str, written: str, after: str, value: Fraction) -> Amount | None:
    """The number that prose gives, read again with all the maths that touches it."""
    is_factorial = after.startswith("!") and not _WORD.search(before)
    after = _SENTENCE_END.split(after, maxsplit=1)[0]
    lead = max((m.end() for p in (_WORD, _CLAUSE_END) for m in p.finditer(before)), default=0)
    tail = min(
        (m.start() for p in (_WORD, _CLAUSE_END) if (m := p.search(after))), default=len(after)
    )
    if is_factorial or _DOUBTS_BEFORE.search(before[:lead]) or _DOUBTS_AFTER.match(after[tail:]):
        return None
    if _SECOND_QUANTITY.match(after, tail) or (not lead and _says_more(after[tail:])):
        return None
    left = before[lead:]
    if "=" in left and isinstance(_read(_balanced(left + written)), Text):  # 3 eggs * 6 = 18
        left = left.rpartition("=")[2]
    ends = [word.end() for word in _WORD.finditer(after)][:_MAX_UNIT_WORDS]
    for end in [len(after), *reversed(ends), tail]:
        if amount := _amount_of(_read(_balanced(left + written + after[:end]))):
            return amount
    # Words for a number, in a language that only `number` knows.
    is_alone = not (left + after[:tail]).strip(" \"'$(){}[],")
    return Amount(value) if is_alone and not written.isdigit() else None


def _says_more(words: str) -> bool:
    """Whether what follows a number that opens its sentence is more than a description of it."""
    said = set(_LETTERS.findall(words.lower())) - _HARMLESS
    return bool(_DIGIT.search(words)) or not CHANGES_A_NUMBER.isdisjoint(said)


def _balanced(stretch: str) -> str:
    """A stretch of a sentence, without the quotes and brackets whose partners are outside it."""
    stretch = stretch.strip(" \t\"'“”,").removeprefix("=")
    for opener, closer in ("()", "{}", "[]"):
        stretch = (
            stretch.replace(f"\\{opener}", "").replace(f"\\{closer}", "")
            if opener != "{"
            else stretch
        )
        extra = stretch.count(opener) - stretch.count(closer)
        if extra > 0:
            stretch = (
                stretch.removesuffix(opener)
                if stretch.endswith(opener)
                else stretch.removeprefix(opener)
            )
        elif extra < 0:
            stretch = (
                stretch.removeprefix(closer)
                if stretch.startswith(closer)
                else stretch.removesuffix(closer)
            )
    return stretch
