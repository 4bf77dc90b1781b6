"""What a step says of itself: what it takes, the steps inside it, and what it did with a value."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import singledispatch
from typing import Any, Literal

from attrs import evolve, frozen

from ._found import Found, NoAnswer, Span
from ._record import short_name
from ._trace import Trace

AnyStep = Callable[[Any], Any]
# The core only carries these labels. `Reward` reads them, to put the right steps before each step.
Takes = Literal["completion", "message", "text", "reply", "value"]
Gives = Literal["completion", "message", "text", "texts", "reply", "answer"]
# How a step feeds its parts: one after another; all with its input, for one result or for every
# result; or with each item of its input.
Flow = Literal["in turn", "one of", "all of", "each item"]


class Described:
    """A step that describes itself, or the description of one that can't."""

    __slots__ = ()
    _takes: Takes | None = None
    _gives: Gives | None = None
    _flow: Flow = "one of"

    @property
    def _parts(self) -> tuple[AnyStep, ...]:
        return ()

    def _rebuilt(self, parts: Sequence[AnyStep]) -> AnyStep:
        """The same step around other parts."""
        raise NotImplementedError

    def _trace(self, given: Trace) -> Trace:
        """What the step makes of the value that `given` ends in."""
        raise NotImplementedError

    def _why_none(self, value: Any) -> str:
        """The reason in the trace, where that can be had for less."""
        return self._trace(start(value)).reason or ""


@frozen
class Function(Described):
    """A plain function. `read` is its logic, if `@step` has made that known."""

    function: AnyStep
    read: AnyStep | None = None
    _takes: Takes | None = None
    _gives: Gives | None = None

    def _trace(self, given: Trace) -> Trace:
        result = (self.read or self.function)(given.value)
        if not self.read or not isinstance(result, Found | NoAnswer):
            result = Found(result, _sole_place(result, given.value))
        return noted(self.function, given, result)


def _sole_place(result: Any, value: Any) -> Span | None:
    """Where a function found its result, if there is only one place that it could have."""
    if isinstance(result, str) and isinstance(value, str):
        at = value.find(result)
        if at >= 0 and value.find(result, at + 1) < 0:
            return at, at + len(result)
    return None


@singledispatch
def described(step: Any) -> Described:
    """The description of any step. `_toolz` registers those of toolz's objects."""
    if isinstance(step, Described):
        return step
    own = getattr(step, "_description", None)
    # `functools.wraps` copies a description to a user's wrapper, whose own code must still run.
    return own if isinstance(own, Function) and own.function is step else Function(step)


def all_steps(step: AnyStep) -> Iterator[AnyStep]:
    """A step and every step inside it, in the order in which they run."""
    yield step
    for part in described(step)._parts:
        yield from all_steps(part)


def with_parts(step: AnyStep, parts: Iterable[AnyStep]) -> AnyStep:
    """The step around other parts, or the step itself if they are its own."""
    parts, own = tuple(parts), described(step)
    return step if list(map(id, parts)) == list(map(id, own._parts)) else own._rebuilt(parts)


def changed(step: AnyStep, change: Callable[[AnyStep], AnyStep]) -> AnyStep:
    """The step with `change` applied to it and to every step inside it."""
    return change(with_parts(step, (changed(part, change) for part in described(step)._parts)))


def start(value: Any) -> Trace:
    """The trace before any step has run. The first string that is seen is the reply's text."""
    text = value if isinstance(value, str) else None
    return Trace(start, value, text, None if text is None else (0, len(text)))


def traced(step: AnyStep, given: Trace) -> Trace:
    """The trace of any step on the value that `given` ends in."""
    if given.value is None:
        return noted(step, given, NoAnswer("the input was None"))
    return described(step)._trace(given)


def noted(
    step: Any, given: Trace, outcome: Found[Any] | NoAnswer, weighed: Iterable[Found[Any]] = ()
) -> Trace:
    """The trace of one outcome, with its spans moved from the step's input to the reply's text."""
    text, around = given.text, given.span
    is_exact = bool(text is not None and around and text[slice(*around)] == _string(given.value))

    def placed(found: Found[Any]) -> Found[Any]:
        if is_exact and around and found.span:
            return evolve(found, span=(around[0] + found.span[0], around[0] + found.span[1]))
        # A value that was made from the whole reply has no span worth marking.
        is_telling = found.value is given.value or around != (0, len(text or ""))
        return evolve(found, span=around if is_telling else None)

    candidates = tuple(map(placed, weighed))
    if isinstance(outcome, NoAnswer) or outcome.value is None:
        reason = getattr(outcome, "reason", None) or f"{short_name(step)} returned None"
        fault = placed(Found(None, outcome.span)).span if outcome.span and is_exact else None
        return Trace(
            step, None, text, fault, reason=reason, failed_step=step, candidates=candidates
        )
    found = placed(outcome)
    reached = start(found.value) if text is None else Trace(step, found.value, text, found.span)
    return evolve(
        reached,
        step=step,
        rule=found.rule or None,
        confidence=found.confidence,
        candidates=candidates or (found,),
    )


def _string(value: Any) -> str | None:
    # An array's == gives an array.
    return value if isinstance(value, str) else None


def gathered(step: Any, given: Trace, value: Any, parts: Iterable[Trace]) -> Trace:
    """The trace of a value that was put together from several parts."""
    parts = tuple(parts)
    text = next((trace.text for trace in (given, *parts) if trace.text is not None), None)
    weighed = [found for part in parts for found in part.candidates]
    weighed.sort(key=lambda found: found.span or (0, 0))
    return Trace(step, value, text, steps=parts, candidates=tuple(weighed))
