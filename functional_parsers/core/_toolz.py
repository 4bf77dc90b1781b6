"""toolz's objects as combinators, and how each prints."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from attrs import frozen
from toolz import compose_left, curry, excepts, juxt
from toolz.functoolz import Compose, return_none

from ._found import NOT_VALID, Found, NoAnswer
from ._kinds import AnyStep, Apply, Combinator, Reader, adapted, kind_of
from ._record import Call, call_of


@frozen
class _Composed(Combinator):
    step: Any
    _is_a_chain = True

    def run(self, value: Any, apply: Apply) -> Any:
        for part in self._parts:  # Unlike `pipe`, a composition goes on after a None.
            value = apply(part, value)
        return value

    @property
    def _parts(self) -> tuple[AnyStep, ...]:
        return self.step.first, *self.step.funcs

    def _rebuilt(self, parts: Sequence[AnyStep]) -> Any:
        return compose_left(*parts)


@frozen
class _Juxtaposed(Combinator):
    step: Any

    def run(self, value: Any, apply: Apply) -> Any:
        return tuple([apply(part, value) for part in self._parts])

    @property
    def _parts(self) -> tuple[AnyStep, ...]:
        return tuple(self.step.funcs)

    def _rebuilt(self, parts: Sequence[AnyStep]) -> Any:
        return juxt(parts)


@frozen
class _Excepting(Combinator):
    step: Any

    def run(self, value: Any, apply: Apply) -> Any:
        try:
            return apply(self.step.func, value)
        except self.step.exc as error:
            message, instead = str(error) or type(error).__name__, self.step.handler(error)
            if instead is None:
                return NoAnswer(message, feedback=NOT_VALID)
            return Found(instead, rule=f"the handler's result, after: {message}")

    @property
    def _parts(self) -> tuple[AnyStep, ...]:
        return (self.step.func,)

    def _rebuilt(self, parts: Sequence[AnyStep]) -> Any:
        return excepts(self.step.exc, parts[0], self.step.handler)


def _curried(step: Any) -> Reader | Combinator | None:
    """With no arguments it is the step inside. With some, we can't know what it does with them."""
    return None if step.args or step.keywords else kind_of(step.func)


def _excepts_call(step: Any) -> Call:
    handler = () if step.handler is return_none else (step.handler,)
    return "excepts", (step.exc, step.func, *handler), {}


adapted.register(Compose, _Composed)
adapted.register(juxt, _Juxtaposed)
adapted.register(excepts, _Excepting)
adapted.register(curry, _curried)
adapted.register(partial, _curried)

call_of.register(Compose, lambda step: ("compose_left", (step.first, *step.funcs), {}))
call_of.register(juxt, lambda step: ("juxt", step.funcs, {}))
call_of.register(excepts, _excepts_call)
call_of.register(curry, lambda step: ("curry", (step.func, *step.args), step.keywords or {}))
call_of.register(partial, lambda step: ("partial", (step.func, *step.args), step.keywords))
