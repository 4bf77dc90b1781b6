"""What matchers share: a list of accepted references, and one way to score them."""

from collections.abc import Callable, Mapping, Set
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
from ._solutions import result_of
from ._undecided import Undecided
from ._users import users_score
from .math._budget import Budget


class Matcher(Record):
    """`(answer, reference) -> bool`, or a float. A subclass compares with one reference."""

    __slots__ = ()
    _takes_whole_reference = False  # A list is then one reference, and not several.
    _reads_solutions = False  # A worked solution then counts as its result.
    _compares_data = False  # and not only texts or numbers

    @property
    def _parts(self) -> tuple[Callable[..., Any], ...]:
        """The matchers inside it."""
        return ()

    def _for_question(self, question: str) -> "Matcher":
        """This matcher for the answers to one question."""
        return self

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

    matches: Callable[[Any, Any], bool | float]
    alternatives: bool | None  # With `None`, a list is one reference if the answer is a list.
    is_ours: bool

    def best(self, answer: Any, reference: Any) -> bool | float:
        """The best score over the accepted references. Raises `Undecided`."""
        with Budget():
            if type(reference) is str:
                return self.matches(answer, reference)
            return self._best_of_several(answer, reference)

    def _best_of_several(self, answer: Any, reference: Any) -> bool | float:
        results, doubt = [], "there is no reference"
        kind: type[Undecided] = Undecided
        accepted = self._accepted(answer, reference)
        for one in accepted:
            try:
                results.append(self.matches(answer, one))
            except Undecided as undecided:
                # The exception itself would keep its callers' frames alive.
                kind, doubt = type(undecided), str(undecided)
            if results and results[-1] is True:
                break
        if not results or (len(results) < len(accepted) and max(results) < 1):
            raise kind(doubt)
        return max(results)

    def _accepted(self, answer: Any, reference: Any) -> list[Any]:
        if self.is_ours and is_target(reference) and not _could_be_target(answer):
            reference = reference["target"]
        if not is_list(reference) or (self.alternatives is False and isinstance(reference, Set)):
            return [] if is_missing(reference) else [reference]
        listed, is_a_list = list(reference), isinstance(answer, list | tuple)
        if self.is_ours and self.alternatives is not False and are_calls(answer):
            # Were each of the expected calls a reference, half of them would be paid in full.
            are_several = not _lists_calls(listed)
        elif self.alternatives is None:
            are_several = not is_a_list
        else:
            are_several = self.alternatives
        if not are_several:
            return [listed]
        # A list is also what an answer that is itself a list should equal.
        return [one for one in listed if not is_missing(one)] + ([listed] if is_a_list else [])


def _lists_calls(reference: list[Any]) -> bool:
    """Whether a reference's items are single calls, and not whole lists of calls or their JSON."""
    is_whole = (is_list(one) or str(one).lstrip().startswith("[") for one in reference)
    return not all(is_whole)


def _could_be_target(answer: Any) -> bool:
    return isinstance(answer, Mapping) or (isinstance(answer, str) and '"target"' in answer)


def check_matcher(matcher: object, whose: str) -> None:
    """Raise unless this can be called as a matcher."""
    if not callable(matcher) or isinstance(matcher, type):
        raise TypeError(
            f"{whose} must be a function of an answer and a reference, such as "
            f"math_match or NumberMatch(…), but got {describe(matcher)}."
        )


def bare(matcher: Callable[..., Any]) -> Callable[..., Any]:
    """A matcher without a wrapper that adds nothing to it."""
    while isinstance(matcher, partial | curry) and not (matcher.args or matcher.keywords):
        matcher = matcher.func
    return matcher


def minds_the_question(matcher: Callable[..., Any]) -> bool:
    """Whether a matcher has a use for the row's question."""
    kind = type(bare(matcher))
    return issubclass(kind, Matcher) and kind._for_question is not Matcher._for_question


def users_matchers(matcher: Callable[..., Any]) -> list[Callable[..., Any]]:
    """The user's own functions that a matcher is, or is made of."""
    matcher = bare(matcher)
    if not isinstance(matcher, Matcher):
        return [matcher]
    return [own for part in matcher._parts for own in users_matchers(part)]


def scorer_of(
    matcher: Callable[[Any, Any], Any], alternatives: bool | None = None, solutions: bool = False
) -> Scorer:
    """The `Scorer` of any matcher. With `solutions`, a reference may be a worked solution."""
    matcher = bare(matcher)
    if not isinstance(matcher, Matcher):
        return Scorer(partial(users_score, matcher), alternatives, False)
    matches = matcher._matches
    if solutions and matcher._reads_solutions:
        matches = partial(_against_the_result, matches)
    return Scorer(matches, False if matcher._takes_whole_reference else alternatives, True)


def _against_the_result(matches: Callable[[Any, Any], Any], answer: Any, reference: Any) -> Any:
    is_verbatim = isinstance(answer, str) and answer == reference
    if isinstance(reference, str) and not is_verbatim:
        reference = result_of(reference)
    return matches(answer, reference)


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
