"""Steps in a row, which are a step themselves. `_pipeline.pyi` has the types of `pipe`."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic, TypeVar

from attrs import evolve, field

from ._checks import check_step, describe
from ._found import NoAnswer
from ._parts import AnyStep as AnyStep
from ._parts import Described, all_steps, described, traced
from ._record import Record, builder, record
from ._trace import Trace

In = TypeVar("In", contravariant=True)
Out = TypeVar("Out", covariant=True)
Step = Callable[[In], Out | None]


@builder
def pipe(*steps: AnyStep) -> Pipeline[Any, Any]:
    """Compose steps from left to right.

    >>> shout = pipe(str.strip, str.upper)
    >>> shout(" hi "), shout(None), shout
    ('HI', None, pipe(str.strip, str.upper))

    See also: `first_of`, `fields`, `explain`.
    """
    return Pipeline(steps)


def _flatten(steps: Iterable[AnyStep]) -> tuple[AnyStep, ...]:
    flat: list[AnyStep] = []
    for number, step in enumerate(steps, 1):
        if number == 1 and not callable(step):
            raise TypeError(
                f"pipe takes steps, but its first argument is {describe(step)}, which is not "
                "callable. Build the pipeline and then call it, as pipe(*steps)(data), or use "
                "toolz.pipe(data, *steps)."
            )
        check_step(step, f"Argument {number} of pipe")
        flat += step.steps if isinstance(step, Pipeline) else [step]
    return tuple(flat)


@builder
@record
class Pipeline(Record, Described, Generic[In, Out]):
    """A frozen row of steps that stops at the first `None`. `pipe` builds one.

    >>> pipe(pipe(str.strip, str.upper), len).steps == (str.strip, str.upper, len)
    True
    """

    steps: tuple[AnyStep, ...] = field(converter=_flatten)
    _flow = "in turn"

    def __call__(self, value: In | None, /) -> Out | None:
        result: Any = value
        for step in self.steps:
            if result is None:
                return None
            result = step(result)
        return result

    def _maker(self) -> Callable[..., Any]:
        return pipe

    @property
    def _parts(self) -> tuple[AnyStep, ...]:
        return self.steps

    def _rebuilt(self, parts: Sequence[AnyStep]) -> AnyStep:
        return Pipeline(parts)

    def _trace(self, given: Trace) -> Trace:
        parts: list[Trace] = []
        for step in self.steps:
            parts.append(given := traced(step, given))
            if given.value is None:
                break
        extracted = [part for part in parts if _extracts(part.step)] or [given]
        trace = evolve(given, step=self, steps=tuple(parts), candidates=extracted[-1].candidates)
        if trace.value is None:
            return trace
        rule = next((part.rule for part in reversed(parts) if part.rule), None)
        sure = [part.confidence for part in parts if part.confidence is not None]
        return evolve(trace, rule=rule, confidence=math.prod(sure) if sure else None)

    def _or_reason(self, value: Any) -> Any:
        """The result, or a `NoAnswer` with the trace's reason, for far less than a trace costs."""
        if value is None:
            return NoAnswer("the input was None")
        for step in self.steps:
            if (result := step(value)) is None:
                return NoAnswer(described(step)._why_none(value))
            value = result
        return value


def _extracts(step: AnyStep) -> bool:
    return any(described(part)._gives == "answer" for part in all_steps(step))
