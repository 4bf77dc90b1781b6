"""Running a step while noting what each of its parts did."""

from __future__ import annotations

from typing import Any, NamedTuple

from ._checks import check_step
from ._combinators import Each, Ensure, Extract, Fields, FirstOf, OrElse, several
from ._frozen import thaw
from ._pipeline import AnyStep, Pipeline
from ._record import short_name, spell
from ._step import NOWHERE, Reader, no_answer
from ._trace import Trace


class _Place(NamedTuple):
    """Where a value came from. `text` is the reply's text: the first string that was seen."""

    text: str | None = None
    span: tuple[int, int] | None = None
    is_exact: bool = False  # The value is that very stretch of the text.


def explain(step: AnyStep, completion: Any) -> Trace:
    """Run a step and say where its answer was, or why there is none.

    >>> from functional_parsers import boxed, pipe, strip_think
    >>> explain(pipe(strip_think, boxed), "<think>6*7</think> It is 42.")
    No answer: there is no \\boxed{…}
    pipe          -> None
      strip_think -> 'It is 42.'  (after the reasoning)
      boxed       -> None  (there is no \\boxed{…})

    See also: `Trace`.
    """
    check_step(step, "The first argument of explain")
    return _trace(step, completion, _whole(completion))[0]


def reason_for_none(pipeline: Pipeline[Any, Any], completion: Any) -> str:
    """The `reason` of a pipeline that gives no answer, without the cost of the whole trace."""
    value = completion
    for step, call in zip(pipeline.steps, pipeline._calls, strict=True):
        if value is None or (result := call(value)) is None:
            if value is not None and isinstance(step, Reader):
                return step._inspect(value)[3]
            return _trace(step, value, _Place())[0].reason or ""
        value = result
    return "the input was None"


def _whole(value: Any) -> _Place:
    return _Place(value, (0, len(value)), is_exact=True) if isinstance(value, str) else _Place()


def _trace(step: AnyStep, value: Any, place: _Place) -> tuple[Trace, _Place]:
    if value is None:
        return _failure(step, place, "the input was None")
    if isinstance(step, Pipeline):
        return _in_turn(step, value, place)
    if isinstance(step, FirstOf):
        return _first_of(step, value, place)
    if isinstance(step, OrElse):
        inner, reached = _trace(step.step, value, place)
        if inner.value is not None or step.default is None:
            return _passed_on(step, inner, (inner,)), reached
        rule = f"the default, because {inner.reason}"
        return Trace(step, thaw(step.default), place.text, rule=rule, steps=(inner,)), _Place(
            place.text
        )
    if isinstance(step, Fields):
        parts = tuple(_trace(inner, value, place)[0] for inner in step.steps.values())
        return _gathered(
            step, dict(zip(step.steps, [p.value for p in parts], strict=True)), parts, place
        )
    if isinstance(step, Each):
        parts = tuple(_trace(step.step, item, _Place(place.text))[0] for item in several(value))
        return _gathered(step, tuple(part.value for part in parts), parts, place)
    if isinstance(step, Extract):
        inner, reached = _trace(step.function, value, place)
        return _passed_on(step, inner, inner.steps), reached
    return _single(step, value, place)


def _failure(
    step: AnyStep, place: _Place, reason: str, parts: tuple[Trace, ...] = ()
) -> tuple[Trace, _Place]:
    return Trace(step, None, place.text, reason=reason, failed_step=step, steps=parts), place


def _passed_on(step: AnyStep, last: Trace, parts: tuple[Trace, ...]) -> Trace:
    """The trace of a step whose outcome is that of its last part."""
    rules = (part.rule for part in reversed((*parts, last)) if part.rule)
    rule = None if last.value is None else next(rules, None)
    return Trace(step, last.value, last.text, last.span, rule, last.reason, last.failed_step, parts)


def _gathered(
    step: AnyStep, value: Any, parts: tuple[Trace, ...], place: _Place
) -> tuple[Trace, _Place]:
    return Trace(step, value, place.text, steps=parts), _Place(place.text)


def _in_turn(pipeline: Pipeline[Any, Any], value: Any, place: _Place) -> tuple[Trace, _Place]:
    parts: list[Trace] = []
    last = Trace(pipeline, value, place.text, place.span)
    for step in pipeline.steps:
        last, place = _trace(step, last.value, place)
        parts.append(last)
        if last.value is None:
            break
    return _passed_on(pipeline, last, tuple(parts)), place


def _first_of(choice: FirstOf[Any, Any], value: Any, place: _Place) -> tuple[Trace, _Place]:
    parts: list[Trace] = []
    for step in choice.steps:
        attempt, reached = _trace(step, value, place)
        parts.append(attempt)
        if attempt.value is not None:
            return _passed_on(choice, attempt, tuple(parts)), reached
    reasons = "; ".join(f"{short_name(part.step)}: {part.reason}" for part in parts)
    return _failure(
        choice, _Place(parts[0].text), f"every alternative failed ({reasons})", tuple(parts)
    )


def _single(step: AnyStep, value: Any, place: _Place) -> tuple[Trace, _Place]:
    # `functools.wraps` copies `_inspect` to a user's wrapper, whose own code must still run.
    inspect = None if hasattr(step, "__wrapped__") else getattr(step, "_inspect", None)
    if inspect:
        result, start, end, note = inspect(value)
    elif (result := step(value)) is not None:
        start, end, note = *_sole_place(result, value), ""
    elif isinstance(step, Ensure):
        result, start, end, note = no_answer(f"the value does not pass {spell(step.predicate)}")
    else:
        result, start, end, note = no_answer(f"{short_name(step)} returned None")
    if result is None:
        return _failure(step, place, note)
    reached = _moved(place, value, result, start, end)
    # A number that was made from the whole reply has no span worth marking.
    is_telling = reached.is_exact or start != NOWHERE or reached.span != _whole(reached.text).span
    return Trace(
        step, result, reached.text, reached.span if is_telling else None, note or None
    ), reached


def _sole_place(result: Any, value: Any) -> tuple[int, int]:
    """Where a user's function found its result, if there is only one place that it could have."""
    if isinstance(result, str) and isinstance(value, str):
        start = value.find(result)
        if start >= 0 and start == value.rfind(result):
            return start, start + len(result)
    return NOWHERE, NOWHERE


def _moved(place: _Place, value: Any, result: Any, start: int, end: int) -> _Place:
    if place.text is None:
        return _whole(result)
    if start == NOWHERE or not place.is_exact or not place.span:
        return _Place(place.text, place.span, place.is_exact and result is value)
    offset = place.span[0]
    is_exact = isinstance(result, str) and result == value[start:end]
    return _Place(place.text, (offset + start, offset + end), is_exact)
