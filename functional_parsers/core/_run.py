"""Running a step once, with a note of what each step inside it did."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from ._found import NOT_VALID, NoAnswer, unwrapped
from ._kinds import AnyStep, Combinator, is_a_chain, kind_of
from ._record import Record, short_name

NO_INPUT = NoAnswer("the input was None")


class Run(NamedTuple):
    """What a step was `given`, the `outcome` of its logic, and the `value` that a call gives."""

    step: AnyStep
    given: Any
    outcome: Any
    value: Any
    inner: Sequence[Run] = ()


Runner = Callable[[AnyStep, Any], Run]


def run(step: AnyStep, value: Any, runner: Runner | None = None) -> Run:
    """One call of a step. `runner` runs the steps inside it, and is this function by default.

    >>> from functional_parsers import pipe
    >>> [part.value for part in run(pipe(str.strip, len), " ab ").inner]
    ['ab', 2]
    """
    kind = kind_of(step)
    if kind is None:
        return Run(step, value, None, step(value))
    if isinstance(kind, Combinator):
        return _run_parts(step, kind, value, kind._runner or runner or run)
    if value is None:
        return Run(step, None, NO_INPUT, None)
    given = kind._input(value)
    outcome = kind.read(given)
    return Run(step, given, outcome, unwrapped(outcome))


def _run_parts(step: AnyStep, kind: Combinator, value: Any, runner: Runner) -> Run:
    inner: list[Run] = []

    def apply(part: AnyStep, given: Any) -> Any:
        inner.append(runner(part, given))
        return inner[-1].value

    # Our records let None pass through, and toolz's objects call their functions on it.
    outcome = NO_INPUT if value is None and isinstance(kind, Record) else kind.run(value, apply)
    return Run(step, value, outcome, unwrapped(outcome), inner)


def gave_up(ran: Run) -> list[Run]:
    """The innermost runs that found no answer: one, or one for each alternative."""
    failed = [part for part in ran.inner if part.value is None]
    if _own_reason(ran) or not failed:
        return [ran]
    return [
        one for part in (failed[:1] if is_a_chain(ran.step) else failed) for one in gave_up(part)
    ]


def _own_reason(ran: Run) -> str:
    return ran.outcome.reason if isinstance(ran.outcome, NoAnswer) else ""


def for_the_model(ran: Run) -> str:
    """Why one step found no answer, in words that name no code."""
    return (ran.outcome.feedback or ran.outcome.reason) if _own_reason(ran) else NOT_VALID


def failure(ran: Run) -> tuple[AnyStep, str]:
    """The step that gave up, in a run that found no answer, and its reason."""
    if reason := _own_reason(ran):
        return ran.step, reason
    failed = [part for part in ran.inner if part.value is None]
    if not failed:
        return ran.step, f"{short_name(ran.step)} returned None"
    if len(failed) == 1 or is_a_chain(ran.step):
        return failure(failed[0])
    reasons = "; ".join(f"{short_name(part.step)}: {failure(part)[1]}" for part in failed)
    return ran.step, f"every alternative failed ({reasons})"
