"""Steps in a row, which are a step themselves. `_pipeline.pyi` has the types of `pipe`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic, TypeVar

from attrs import field

from ._checks import check_step, describe
from ._kinds import AnyStep as AnyStep
from ._kinds import Apply, Combinator
from ._record import Record, builder, record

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
class Pipeline(Record, Combinator, Generic[In, Out]):
    """A frozen row of steps that stops at the first `None`. `pipe` builds one.

    >>> pipe(pipe(str.strip, str.upper), len).steps == (str.strip, str.upper, len)
    True
    """

    steps: tuple[AnyStep, ...] = field(converter=_flatten)
    _is_a_chain = True

    def run(self, value: Any, apply: Apply) -> Any:
        for step in self.steps:
            value = apply(step, value)
            if value is None:
                break
        return value

    def _maker(self) -> Callable[..., Any]:
        return pipe

    @property
    def _parts(self) -> tuple[AnyStep, ...]:
        return self.steps

    def _rebuilt(self, parts: Sequence[AnyStep]) -> AnyStep:
        return Pipeline(parts)
