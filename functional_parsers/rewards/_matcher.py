"""What matchers share: a list of accepted references, and a way to say that they can't decide."""

import math
from collections.abc import Callable, Mapping, Set
from decimal import Decimal
from fractions import Fraction
from functools import partial
from numbers import Rational, Real
from typing import Any

from attrs import frozen
from toolz import curry

from ..core._record import Record
from ..extractors.tool_calls._step import ToolCall
from ..messages._select import is_list


class Undecided(Exception):
    """Raise this in a matcher that can't decide. The grade is then `"failed"`, with your reason.

    >>> from functional_parsers import Reward, boxed
    >>> def same_length(answer, reference):
    ...     if not isinstance(reference, str):
    ...         raise Undecided("the reference is not text")
    ...     return len(answer) == len(reference)
    >>> Reward(boxed, same_length).grade(r"\\boxed{4}", 7).reason
    'the reference is not text'
    """

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


class Matcher(Record):
    """`(answer, reference) -> bool`, or a float. A subclass compares with one reference."""

    __slots__ = ()
    _takes_whole_reference = False  # A list is then one reference, and not several.

    def _matches(self, answer: Any, reference: Any) -> Any:
        """Whether they match, or how well. Raises `Undecided`."""
        raise NotImplementedError

    def __call__(self, answer: Any, reference: Any) -> Any:
        try:
            return answer is not None and scorer_of(self).best(answer, reference)
        except Undecided:
            return False


@frozen
class Scorer:
    """Any matcher, as a `Reward` uses it: over each accepted reference, and able to fail."""

    matches: Callable[[Any, Any], Any]
    alternatives: bool
    is_ours: bool

    def best(self, answer: Any, reference: Any) -> bool | float:
        """The best score over the accepted references. Raises `Undecided`."""
        if type(reference) is str:
            return _scored(self.matches(answer, reference))
        results, doubt = [], "there is no reference"
        accepted = self._accepted(answer, reference)
        for one in accepted:
            try:
                results.append(_scored(self.matches(answer, one)))
            except Undecided as undecided:
                doubt = str(undecided)  # The exception would keep its callers' frames alive.
            if results and results[-1] is True:
                break
        if not results or (len(results) < len(accepted) and max(results) < 1):
            raise Undecided(doubt)
        return max(results)

    def _accepted(self, answer: Any, reference: Any) -> list[Any]:
        if self.is_ours and is_target(reference) and not _could_be_target(answer):
            reference = reference["target"]
        accepted = [reference]
        if is_list(reference) and (self.alternatives or not isinstance(reference, Set)):
            # A list is also what an answer that is itself a list should equal.
            as_a_whole = not self.alternatives or isinstance(answer, list | tuple)
            listed = list(reference)
            # Were each of the expected calls a reference, half of them would be paid in full.
            one_by_one = self.alternatives and not (self.is_ours and _lists_calls(answer, listed))
            accepted = listed * one_by_one + [listed] * as_a_whole
        return [one for one in accepted if not is_missing(one)]


def are_calls(answer: Any) -> bool:
    """Whether an answer is what `tool_calls` gives."""
    is_filled = isinstance(answer, list | tuple) and bool(answer)
    return is_filled and all(isinstance(call, ToolCall) for call in answer)


def _lists_calls(answer: Any, reference: list[Any]) -> bool:
    """Whether a reference's items are single calls, and not whole lists of calls or their JSON."""
    is_whole = (is_list(one) or str(one).lstrip().startswith("[") for one in reference)
    return are_calls(answer) and not all(is_whole)


def is_target(reference: Any) -> bool:
    """Whether this is how verl's question-answering data holds its references."""
    return isinstance(reference, Mapping) and list(reference) == ["target"]


def _could_be_target(answer: Any) -> bool:
    return isinstance(answer, Mapping) or (isinstance(answer, str) and '"target"' in answer)


def _scored(result: Any) -> bool | float:
    """A float is a score, NumPy's too. Anything else counts by its truth."""
    if type(result) is bool or isinstance(result, Rational) or not isinstance(result, Real):
        return bool(result)
    if not math.isfinite(result):
        raise Undecided(f"the matcher gave {result}, which is not a score")
    return float(result)


def scorer_of(matcher: Callable[[Any, Any], Any], alternatives: bool = True) -> Scorer:
    """The `Scorer` of one of our matchers, bare or wrapped, or of the user's function."""
    while isinstance(matcher, partial | curry) and not (matcher.args or matcher.keywords):
        matcher = matcher.func
    if isinstance(matcher, Matcher):
        return Scorer(matcher._matches, alternatives and not matcher._takes_whole_reference, True)
    return Scorer(matcher, alternatives, False)


def deciding(matcher: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    """Any matcher as a function of one reference, which raises `Undecided` rather than hide it."""
    return scorer_of(matcher).matches


def is_missing(value: object) -> bool:
    """Whether a cell is empty. pandas has NaN there."""
    return value is None or (isinstance(value, float) and value != value)


def as_text(value: Any) -> str:
    """An answer or a reference as text, with numbers written out in full.

    >>> as_text(1e-7), as_text(Fraction(1, 3)), as_text((1, "a"))
    ('0.0000001', '1/3', '1, a')
    """
    if isinstance(value, str):
        return value
    if isinstance(value, float | Decimal):
        return f"{Decimal(str(value)):f}"
    if isinstance(value, int | Fraction) and not isinstance(value, bool):
        # Decimal has no limit on the digits that it prints, and int has.
        above, below = (f"{Decimal(part):f}" for part in (value.numerator, value.denominator))
        return above if below == "1" else f"{above}/{below}"
    if isinstance(value, list | tuple) and not any(isinstance(v, list | Mapping) for v in value):
        return ", ".join(map(as_text, value))
    return str(value)
