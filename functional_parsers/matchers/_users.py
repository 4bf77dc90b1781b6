"""A user's own matcher: what it is given, and what its result means."""

import math
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from contextvars import ContextVar
from functools import lru_cache
from inspect import Parameter, signature
from typing import Any

from attrs import Factory, frozen

from ..core._checks import describe
from ..core._record import short_name
from ._undecided import Undecided, UndecidedAnswer


@frozen
class Grading:
    """What a `Reward` lends to the matchers of a user's, however deep they are in its own."""

    row: Mapping[str, Any]
    wait: Callable[[Any], Any]  # for an awaitable's result
    reasons: list[tuple[float, str]] = Factory(list)  # each beside the score that it explains

    def reason_for(self, score: float) -> str | None:
        own = [reason for given, reason in self.reasons if given == score]
        return "; ".join(dict.fromkeys(own or [reason for _, reason in self.reasons])) or None


GRADING: ContextVar[Grading | None] = ContextVar("grading", default=None)


def users_score(matcher: Callable[..., Any], answer: Any, reference: Any) -> bool | float:
    """What a user's matcher gives, as a score.

    >>> users_score(lambda answer, reference: (answer == reference, "why"), "a", "b")
    False
    """
    grading = GRADING.get()
    result = matcher(answer, reference, **_columns_for(matcher, grading.row if grading else {}))
    if grading and hasattr(result, "__await__"):
        result = grading.wait(result)
    outcome, reason = _with_reason(result)
    score = _as_score(outcome)
    if score is None:
        raise TypeError(
            f"A matcher gives a bool or a number, with or without why, but {short_name(matcher)} "
            f'gave {describe(result)}. Return True, 0.5, (False, "why") or {{"score": 1}}.'
        )
    if not math.isfinite(score):
        # A reply of "nan" or "1e999" brings this about in any matcher that does arithmetic.
        raise UndecidedAnswer(f"the matcher gave {describe(outcome)}, which is not a score")
    if grading and reason:
        grading.reasons.append((score, str(reason)))
    return score


def _with_reason(result: Any) -> tuple[Any, Any]:
    if type(result) is tuple and len(result) == 2 and isinstance(result[1], str | None):
        return _with_reason(result[0])[0], result[1]
    if isinstance(result, Mapping) and "score" in result:
        return result["score"], result.get("reason")
    if hasattr(result, "score") and hasattr(result, "status"):  # a `Grade`
        if result.status == "failed":
            kind = UndecidedAnswer if getattr(result, "caused_by_reply", False) else Undecided
            raise kind(result.reason or "the matcher's own grade failed")
        return result.score, result.reason
    return result, None


def _as_score(outcome: Any) -> bool | float | None:
    if outcome is None or isinstance(outcome, bool | re.Match):
        return bool(outcome)
    try:
        return float(outcome) if hasattr(outcome, "__float__") else None
    except OverflowError:
        return math.inf


def _columns_for(matcher: Callable[..., Any], row: Mapping[str, Any]) -> dict[str, Any]:
    named = _columns_named(matcher if matcher.__hash__ else type(matcher).__call__)  # type: ignore[truthy-function]
    for column in named:
        if column.default is column.empty and column.name not in row:
            raise TypeError(
                f"{short_name(matcher)} takes the column {column.name!r}, but the row has only "
                f"{sorted(row)}. Pass it, as in reward(completion, answer, {column.name}=…)."
            )
    return {column.name: row[column.name] for column in named if column.name in row}


@lru_cache(256)
def _columns_named(matcher: Callable[..., Any]) -> list[Parameter]:
    """Its parameters after the answer and the reference, less those that a partial has bound."""
    parameters: list[Parameter] = []
    with suppress(TypeError, ValueError):  # Some built-in functions have no signature.
        parameters = [p for p in signature(matcher).parameters.values() if p.name != "self"]
    bound = getattr(matcher, "keywords", None) or ()
    by_place = [p for p in parameters if p.kind is not p.KEYWORD_ONLY][:2]
    by_name = (Parameter.POSITIONAL_OR_KEYWORD, Parameter.KEYWORD_ONLY)
    return [
        p for p in parameters if p.kind in by_name and p not in by_place and p.name not in bound
    ]
