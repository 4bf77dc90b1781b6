"""Matchers that are made of others: one for each field, or the best of several."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

import attrs

from ..core._checks import flag
from ..core._frozen import FrozenDict
from ..core._record import builder, record
from ..core._rendering import shortened
from ..extractors.tool_calls._step import ToolCall
from ..text._json import decode_whole
from ..turns._select import is_list
from ._answers import are_calls
from ._exact import call_data, exact_match
from ._matcher import Matcher, bare, check_matcher, part_scorer, scorer_of
from ._set import SetMatch
from ._undecided import Undecided

AnyMatcher = Callable[[Any, Any], Any]


@builder
@record(init=False)
class FieldMatch(Matcher):
    """Whether two dicts or records agree in every field, each by its own matcher or `exact_match`.

    With `partial`, it is the fields' scores over the number of names that either side has. Tool
    calls must name the same tool, and their arguments are the fields; give a matcher for
    `arguments` to have `name` and `arguments` as the two fields instead.

    >>> from functional_parsers import phrase_match
    >>> trip = {"city": "Oslo", "days": 3}
    >>> FieldMatch(city=phrase_match)({"city": "oslo.", "days": 3}, trip)
    True
    >>> FieldMatch(partial=True)({"city": "Oslo", "days": 2}, trip)
    0.5

    See also: `SetMatch`.
    """

    partial: bool = attrs.field(default=False, validator=flag)
    matchers: Mapping[str, AnyMatcher] = attrs.field(default=FrozenDict())

    def __init__(self, /, partial: bool = False, **matchers: AnyMatcher) -> None:
        for name, matcher in matchers.items():
            check_matcher(matcher, f"FieldMatch's {name}")
        self.__attrs_init__(partial, FrozenDict(sorted(matchers.items())))

    _compares_data = True

    @property
    def _parts(self) -> tuple[AnyMatcher, ...]:
        return tuple(self.matchers.values())

    def _matches(self, answer: Any, reference: Any) -> bool | float:
        reference = _decoded(reference)
        if are_calls(answer) or (answer == () and reference == []):
            calls = list(reference) if is_list(reference) else [reference]
            return SetMatch(self, ordered=True, partial=self.partial)._matches(answer, calls)
        if isinstance(answer, ToolCall):
            return self._of_calls(answer, *call_data(reference))
        if (expected := _fields(reference)) is None:
            raise Undecided(f"the reference {shortened(repr(reference))} has no fields")
        given = _fields(_decoded(answer))
        return self._total([0] if given is None else self._scores(given, expected))

    def _of_calls(self, call: ToolCall, name: str, arguments: Mapping[str, Any]) -> bool | float:
        if "arguments" in self.matchers and "arguments" not in arguments:
            given = {"name": call.name, "arguments": call.arguments}
            return self._total(self._scores(given, {"name": name, "arguments": arguments}))
        return self._total(self._scores(call.arguments, arguments) if call.name == name else [0])

    def _scores(self, given: Mapping[Any, Any], expected: Mapping[Any, Any]) -> list[float]:
        shared = [name for name in expected if name in given]
        scorers = {name: part_scorer(self.matchers.get(name, _exactly)) for name in shared}
        lacking = len(given) + len(expected) - 2 * len(shared)
        return [scorers[name](given[name], expected[name]) for name in shared] + [0] * lacking

    def _total(self, scores: list[float]) -> bool | float:
        if not self.partial:
            return all(score >= 1 for score in scores)
        return sum(scores) / len(scores) if scores else 1.0


def _exactly(given: Any, expected: Any) -> bool:
    """As within any other data, `True` is not 1."""
    is_mixed = {type(given), type(expected)} in ({bool, int}, {bool, float})
    return not is_mixed and bool(exact_match._matches(given, expected))


def _decoded(value: Any) -> Any:
    """A dataset often keeps a dict as its JSON text."""
    with suppress(ValueError):
        return decode_whole(value) if isinstance(value, str) else value
    return value


def _fields(value: Any) -> Mapping[Any, Any] | None:
    from ..extractors._fitting import fields_of  # It imports much that nothing else needs.

    return value if isinstance(value, Mapping) else fields_of(value)


@record
class AnyMatch(Matcher):
    matchers: tuple[AnyMatcher, ...]

    def _maker(self) -> Callable[..., Any]:
        return any_match

    @property
    def _takes_whole_reference(self) -> bool:  # type: ignore[override]
        return any(scorer_of(matcher).alternatives is False for matcher in self.matchers)

    @property
    def _compares_data(self) -> bool:  # type: ignore[override]
        return any(getattr(matcher, "_compares_data", False) for matcher in self.matchers)

    @property
    def _parts(self) -> tuple[AnyMatcher, ...]:
        return self.matchers

    def _for_question(self, question: str) -> Matcher:
        parts = (bare(part) for part in self.matchers)
        return AnyMatch(
            tuple(m._for_question(question) if isinstance(m, Matcher) else m for m in parts)
        )

    def _matches(self, answer: Any, reference: Any) -> bool | float:
        results, doubts, kind = [], [], Undecided
        for matcher in self.matchers:
            try:
                scorer = scorer_of(matcher, alternatives=False, solutions=True)
                results.append(scorer.best(answer, reference))
            except Undecided as undecided:
                doubts.append(str(undecided))
                kind = type(undecided) if kind is Undecided else kind
            if results and results[-1] is True:
                break
        if not results:
            raise kind("; ".join(dict.fromkeys(doubts)))
        return max(results)


@builder
def any_match(*matchers: AnyMatcher) -> AnyMatch:
    r"""The best of several matchers' results, for data that mixes kinds of answer.

    It can't decide only if none of them can.

    >>> from functional_parsers import math_match, phrase_match
    >>> either = any_match(math_match, phrase_match)
    >>> either(r"\frac12", "0.5"), either("the Niles", "Nile"), either("x/y", "x-y")
    (True, True, False)
    """
    if not matchers:
        raise ValueError("any_match needs at least one matcher, as in any_match(math_match).")
    for number, matcher in enumerate(matchers, 1):
        check_matcher(matcher, f"Argument {number} of any_match")
    flat = (m.matchers if isinstance(m, AnyMatch) else (m,) for m in matchers)
    return AnyMatch(tuple(matcher for some in flat for matcher in some))
