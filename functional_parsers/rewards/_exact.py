"""Matching by equal text."""

import unicodedata
from collections.abc import Mapping
from numbers import Number
from typing import Any

from attrs import field, frozen

from ..core._checks import flag
from ..core._record import builder, named
from ..core._regex import regex
from ..extractors._json_text import decode_whole
from ..extractors.prose._verdict import verdict
from ._matcher import Matcher, Undecided, as_text
from ._number import value_of

_PLAIN_NUMBER = regex(r"\s*[-+]?[\d,]*\.?\d+(?:/\d+|[eE][-+]?\d+)?\s*")
# A sign, point or slash before a digit is part of a number: -5 is not 5, and 1.5 is not 15.
_MAY_BE_PUNCTUATION = regex(r"(?![-./]\d)[\W_]")


def _without_punctuation(text: str) -> str:
    return _MAY_BE_PUNCTUATION.sub(
        lambda mark: "" if unicodedata.category(mark[0]).startswith("P") else mark[0], text
    )


@builder
@frozen(eq=False, repr=False)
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

    def _matches(self, answer: Any, reference: Any) -> bool:
        if isinstance(answer, str) and isinstance(reference, str):
            if not (self.ignore_case or self.ignore_spaces or self.ignore_punctuation):
                return answer == reference
            return answer == reference or self._plain(answer) == self._plain(reference) != ""
        if isinstance(reference, str):
            return _equal(answer, _read_as(answer, reference))
        return _equal(_read_as(reference, answer) if isinstance(answer, str) else answer, reference)

    def _plain(self, text: str) -> str:
        if self.ignore_punctuation:
            text = _without_punctuation(text).strip()
        if self.ignore_spaces:
            text = "".join(text.split())
        return text.casefold() if self.ignore_case else text


def _read_as(model: Any, text: str) -> Any:
    """Text as the kind of value that `model` is, if it spells one."""
    if isinstance(model, bool):
        return verdict(text) if text.strip().isalpha() else {"0": False, "1": True}.get(text)
    if isinstance(model, Number):
        return value_of(text) if _PLAIN_NUMBER.fullmatch(text[:9000]) else None
    if isinstance(model, Mapping | list | tuple):
        try:
            return decode_whole(text)
        except ValueError:
            return None
    return model if as_text(model) == text else None


def _equal(answer: Any, reference: Any) -> bool:
    if isinstance(answer, Number) and isinstance(reference, Number):
        if (expected := value_of(reference)) is None:
            raise Undecided(f"the reference {reference!r} is not a finite number")
        return value_of(answer) == expected
    if isinstance(answer, tuple) and isinstance(reference, list):
        answer = list(answer)
    return answer is not None and bool(answer == reference)


exact_match = named("exact_match", ExactMatch())
