"""Matching by equal text."""

import re
import unicodedata
from collections.abc import Mapping
from numbers import Number
from typing import Any

from attrs import field

from ..core._checks import flag
from ..core._record import builder, named, record
from ..core._regex import any_of, regex
from ..core._rendering import shortened
from ..extractors._grid import grid
from ..extractors.tool_calls._step import ToolCall
from ..prose._verdict import verdict
from ..text._json import decode_whole
from ..text._numerals import MINUS_SIGNS, SCALES, Exact, spelt
from ..turns._calls import name_and_arguments
from ..turns._select import is_list
from ._answers import are_calls, as_text
from ._matcher import Matcher
from ._number import value_of
from ._undecided import Undecided

_ONE_MINUS = str.maketrans(dict.fromkeys(MINUS_SIGNS, "-"))
_PLAIN_NUMBER = regex(
    rf"(?:[-+{MINUS_SIGNS}] ?)?[\d,]*\.?\d+(?:/\d+|[eE][-+]?\d+|(?: ?(?:{any_of(SCALES)})){{1,3}})?"
)
_MARK = regex(
    r"""(?P<kept> -(?=[ $€£¥₹(.\\,]{0,4}\d)        # a number's sign: -5, - 5, -$5, -.5, -(5)
                | (?<![^\s(=])-(?=[\\√π∞]|[^\W\d]\b)  # a symbol's: -x, -\pi
                | [./](?=\d)                        # 1.5 is not 15
                | (?<=\d)(?::|,(?!\d{3}(?!\d)))(?=\d) )  # nor is 1:5 or 1,5
      | [\W_]""",
    re.VERBOSE,
)


def _without_punctuation(text: str) -> str:
    def kept(mark: re.Match[str]) -> str:
        return mark[0] if mark["kept"] or unicodedata.category(mark[0])[0] != "P" else ""

    return _MARK.sub(kept, text.translate(_ONE_MINUS))


@builder
@record
class ExactMatch(Matcher):
    """Whether an answer is the reference, or one of a list of them.

    Where one side is text and the other a number, a verdict or JSON, the text is read as that.

    >>> exact_match("Paris", ["paris", "Paris"]), exact_match("42", 42), exact_match("a", "A")
    (True, True, False)
    >>> ExactMatch(ignore_case=True, ignore_punctuation=True)("Paris!", "paris")
    True

    See also: `number_match`, `math_match`.
    """

    ignore_case: bool = field(default=False, validator=flag)
    ignore_spaces: bool = field(default=False, validator=flag)
    ignore_punctuation: bool = field(default=False, validator=flag)

    _reads_solutions = True
    _compares_data = True

    def _matches(self, answer: Any, reference: Any) -> bool:
        if isinstance(answer, str) and isinstance(reference, str):
            if not (self.ignore_case or self.ignore_spaces or self.ignore_punctuation):
                return answer == reference
            return answer == reference or self._plain(answer) == self._plain(reference) != ""
        if isinstance(answer, ToolCall) or are_calls(answer):
            return _same_calls(answer, reference)
        if isinstance(reference, str):
            return _equal(answer, _read_as(answer, reference))
        given = _read_as(reference, answer) if isinstance(answer, str) else answer
        if isinstance(reference, Mapping) and not isinstance(given, Mapping):
            raise Undecided(
                f"the reference {shortened(repr(reference))} is a dict, and the answer is not"
            )
        return _equal(given, reference)

    def _plain(self, text: str) -> str:
        if self.ignore_punctuation:
            text = _without_punctuation(text).strip()
        if self.ignore_spaces:
            text = "".join(text.split())
        return text.casefold() if self.ignore_case else text


def _same_calls(answer: Any, reference: Any) -> bool:
    expected = _read_as((), reference) if isinstance(reference, str) else reference
    sides = (answer, reference if expected is None else expected)
    given, wanted = ([*map(call_data, side if is_list(side) else [side])] for side in sides)
    return same_data(given, wanted)


def call_data(call: Any) -> tuple[str, Mapping[str, Any]]:
    """The name and arguments of a call in any provider's shape, or of its JSON text."""
    name, arguments = name_and_arguments(_read_as((), call) if isinstance(call, str) else call)
    if isinstance(arguments, str):
        arguments = _read_as((), arguments.strip() or "{}")
    elif arguments is None:
        arguments = {}
    if not isinstance(name, str) or not isinstance(arguments, Mapping):
        raise Undecided(f"the reference {shortened(repr(call))} is not a tool call")
    return name, arguments


def _read_as(model: Any, text: str) -> Any:
    """Text as the kind of value that `model` is, if it spells one."""
    if isinstance(model, bool):
        return verdict(text) if text.strip().isalpha() else {"0": False, "1": True}.get(text)
    if isinstance(model, Number):
        return _only_a_number(text.strip())
    if isinstance(model, Mapping | list | tuple):
        try:
            return decode_whole(text)
        except ValueError:
            return None if isinstance(model, Mapping) else grid(text)
    return model if as_text(model) == text else None


def _only_a_number(text: str) -> Exact | None:
    """The value of a text that is a number, in digits or in words, and nothing else."""
    if _PLAIN_NUMBER.fullmatch(text[:9000]):
        return value_of(text)
    in_words = spelt(text.lower())
    return in_words.value if in_words and in_words.end == len(text) else None


def _equal(answer: Any, reference: Any) -> bool:
    if isinstance(answer, Number) and isinstance(reference, Number):
        if (expected := value_of(reference)) is None:
            raise Undecided(f"the reference {reference!r} is not a finite number")
        return value_of(answer) == expected
    return answer is not None and same_data(answer, reference)


def same_data(answer: Any, reference: Any) -> bool:
    """Equality in which, at any depth, a tuple is a list and `True` is not 1."""
    pending = [(answer, reference)]
    while pending:
        one, other = pending.pop()
        if type(one) is type(other) and isinstance(one, (str, int)):
            if one != other:
                return False
        elif is_list(one) and is_list(other):
            if len(one) != len(other):
                return False
            pending += zip(one, other, strict=True)
        elif isinstance(one, Mapping) and isinstance(other, Mapping):
            if one.keys() != other.keys():
                return False
            pending += ((one[key], other[key]) for key in one)
        elif is_list(one) or is_list(other) or one != other or _is_a_bool_and_a_number(one, other):
            return False
    return True


def _is_a_bool_and_a_number(one: Any, other: Any) -> bool:
    are_numbers = isinstance(one, Number) and isinstance(other, Number)
    return are_numbers and isinstance(one, bool) != isinstance(other, bool)


exact_match = named("exact_match", ExactMatch())
