"""toolz's objects as steps: how each prints, what is inside it, and what it did."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from attrs import evolve, frozen
from toolz import compose_left, curry, excepts, juxt
from toolz.functoolz import Compose, return_none

from ._combinators import caught
from ._parts import AnyStep, Described, Function, described, gathered, traced
from ._pipeline import pipe
from ._record import Call, call_of
from ._trace import Trace


@frozen
class _Composed(Described):
    step: Any
    _flow = "in turn"

    @property
    def _parts(self) -> tuple[AnyStep, ...]:
        return self.step.first, *self.step.funcs

    def _rebuilt(self, parts: Sequence[AnyStep]) -> Any:
        return compose_left(*parts)

    def _trace(self, given: Trace) -> Trace:
        trace = evolve(traced(pipe(*self._parts), given), step=self.step)
        # Unlike `pipe`, a composition goes on after a None, and may make something of it.
        value = self.step(given.value) if trace.value is None else None
        return trace if value is None else gathered(self.step, given, value, trace.steps)


@frozen
class _Juxtaposed(Described):
    step: Any
    _flow = "all of"

    @property
    def _parts(self) -> tuple[AnyStep, ...]:
        return tuple(self.step.funcs)

    def _rebuilt(self, parts: Sequence[AnyStep]) -> Any:
        return juxt(parts)

    def _trace(self, given: Trace) -> Trace:
        parts = [traced(part, given) for part in self._parts]
        return gathered(self.step, given, tuple(part.value for part in parts), parts)


@frozen
class _Excepting(Described):
    step: Any

    @property
    def _parts(self) -> tuple[AnyStep, ...]:
        return (self.step.func,)

    def _rebuilt(self, parts: Sequence[AnyStep]) -> Any:
        return excepts(self.step.exc, parts[0], self.step.handler)

    def _trace(self, given: Trace) -> Trace:
        try:
            inner = traced(self.step.func, given)
        except self.step.exc as error:
            return caught(self.step, given, error, self.step.handler(error))
        return evolve(inner, step=self.step, steps=(inner,))


def _curried(step: Any) -> Described:
    """With no arguments it is the step inside. With some, we can't know what it does with them."""
    return Function(step) if step.args or step.keywords else described(step.func)


def _excepts_call(step: Any) -> Call:
    handler = () if step.handler is return_none else (step.handler,)
    return "excepts", (step.exc, step.func, *handler), {}


described.register(Compose, _Composed)
described.register(juxt, _Juxtaposed)
described.register(excepts, _Excepting)
described.register(curry, _curried)
described.register(partial, _curried)

call_of.register(Compose, lambda step: ("compose_left", (step.first, *step.funcs), {}))
call_of.register(juxt, lambda step: ("juxt", step.funcs, {}))
call_of.register(excepts, _excepts_call)
call_of.register(curry, lambda step: ("curry", (step.func, *step.args), step.keywords or {}))
call_of.register(partial, lambda step: ("partial", (step.func, *step.args), step.keywords))
