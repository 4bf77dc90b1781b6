"""What matchers share: a list of accepted references, and one way to score them."""

import math
from collections.abc import Callable, Mapping, Set
from contextlib import suppress
from decimal import Decimal
from functools import partial
from numbers import Real
from typing import Any

from attrs import frozen
from toolz import curry

from ..core._checks import describe
from ..core._record import Record
from ..turns._select import is_list
from ._answers import are_calls, is_missing, is_target
from ._undecided import Undecided
from .math._budget import Budget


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
        with Budget():
            if type(reference) is str:
                return _scored(self.matches(answer, reference))
            return self._best_of_several(answer, reference)

    def _best_of_several(self, answer: Any, reference: Any) -> bool | float:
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
            accepted = [*listed] if one_by_one else []
            if as_a_whole:
                accepted.append(listed)
        return [one for one in accepted if not is_missing(one)]


def _lists_calls(answer: Any, reference: list[Any]) -> bool:
    """Whether a reference's items are single calls, and not whole lists of calls or their JSON."""
    is_whole = (is_list(one) or str(one).lstrip().startswith("[") for one in reference)
    return are_calls(answer) and not all(is_whole)


def _could_be_target(answer: Any) -> bool:
    return isinstance(answer, Mapping) or (isinstance(answer, str) and '"target"' in answer)


def _scored(result: Any) -> bool | float:
    """A number is a score, and so is a dict's. Python's whole numbers from 0 up count by truth."""
    if type(result) is bool:
        return result
    if isinstance(result, Mapping) and "score" in result:
        result = result["score"]
    elif not isinstance(result, Real | Decimal) or (isinstance(result, int) and result >= 0):
        return bool(result)
    with suppress(OverflowError):
        if hasattr(result, "__float__") and math.isfinite(result):
            return float(result)
    raise Undecided(f"the matcher gave {describe(result)}, which is not a score")


def check_matcher(matcher: object, whose: str) -> None:
    """Raise unless this can be called as a matcher."""
    if not callable(matcher) or isinstance(matcher, type):
        raise TypeError(
            f"{whose} must be a function of an answer and a reference, such as "
            f"math_match or NumberMatch(…), but got {describe(matcher)}."
        )


def scorer_of(matcher: Callable[[Any, Any], Any], alternatives: bool = True) -> Scorer:
    """The `Scorer` of one of our matchers, bare or wrapped, or of the user's function."""
    while isinstance(matcher, partial | curry) and not (matcher.args or matcher.keywords):
        matcher = matcher.func
    if isinstance(matcher, Matcher):
        return Scorer(matcher._matches, alternatives and not matcher._takes_whole_reference, True)
    return Scorer(matcher, alternatives, False)


def part_scorer(matcher: Callable[[Any, Any], Any]) -> Callable[[Any, Any], float]:
    """A matcher for one item or field, from 0 to 1. A list there is one value, such as a row."""
    best = scorer_of(matcher, alternatives=False).best

    def score(given: Any, expected: Any) -> float:
        if given is None or expected is None:
            return given is expected
        try:
            return min(max(best(given, expected), 0), 1)
        except Undecided:
            if isinstance(expected, Mapping) and isinstance(given, Real | Decimal | str | list):
                return 0  # The answer is at fault, so this is no failed grade.
            raise

    return score
