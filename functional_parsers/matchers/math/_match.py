"""Matching by mathematical value."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import cache
from numbers import Number
from typing import Any

from attrs import field

from ...core._checks import flag
from ...core._record import builder, named, record
from ...core._regex import regex
from ...core._rendering import shortened
from .._answers import as_text
from .._matcher import Matcher
from .._undecided import Undecided

_WHOLE_NUMBER = regex(r"-?[0-9]{1,30}")


def _as_maths_text(value: Any) -> str | None:
    """A number, a text or some of those as text. A dict, say, has no such form."""
    if isinstance(value, str | Number):
        return as_text(value)
    if isinstance(value, list | tuple):
        parts = [_as_maths_text(item) for item in value]
        if None in parts:
            return None
        pairs = zip(value, parts, strict=True)
        return ", ".join(f"({p})" if isinstance(v, list | tuple) else f"{p}" for v, p in pairs)
    return None if isinstance(value, Mapping | bytes) else as_text(value)


@cache
def _decider() -> Callable[[str, str, bool, bool, str], bool]:
    """Imported on first use, which keeps it out of the package's import time."""
    from ._compare import decide

    return decide


@builder
@record
class MathMatch(Matcher):
    r"""Whether an answer has the reference's mathematical value.

    Each side is read whole. An integral, a limit or an endless sum is never worked out. A check
    that passes a limit is not a match, and a `Reward` grades it `"failed"`.

    With `rounded`, an answer equals a decimal reference of three or more significant digits that
    rounds it. With `simplified`, it must also have the reference's form: a number, an expanded
    sum, a product of factors. A `Reward` asks that by itself where the row's question holds an
    expression that equals the reference, so a copy of the question is never paid.

    >>> math_match(r"2\sqrt{2}", r"\sqrt{8}"), math_match("x = 5", 5), math_match("(1,2)", "(2,1)")
    (True, True, False)
    >>> math_match("0.333333", "1/3"), math_match("0.333", "1/3"), math_match(r"50\%", 0.5)
    (True, False, True)
    >>> MathMatch(rounded=True)("2/3", "0.667"), MathMatch(simplified=True)("12 * 34", "408")
    (True, False)
    """

    rounded: bool = field(default=False, validator=flag)
    simplified: bool = field(default=False, validator=flag)
    _reads_solutions = True

    def _for_question(self, question: str) -> Matcher:
        return _ForQuestion(self, question)

    def _matches(self, answer: Any, reference: Any, question: str = "") -> bool:
        given, expected = _as_maths_text(answer), _as_maths_text(reference)
        if expected is None:
            raise Undecided(f"the reference {shortened(repr(reference))} is not maths")
        if given is None:
            return False
        if given == expected and given.strip():
            return True
        if _WHOLE_NUMBER.fullmatch(given) and _WHOLE_NUMBER.fullmatch(expected):
            return int(given) == int(expected)
        return _decider()(given, expected, self.rounded, self.simplified, question)


@record
class _ForQuestion(Matcher):
    matcher: MathMatch
    question: str
    _reads_solutions = True

    def _matches(self, answer: Any, reference: Any) -> bool:
        return self.matcher._matches(answer, reference, self.question)


math_match = named("math_match", MathMatch())
