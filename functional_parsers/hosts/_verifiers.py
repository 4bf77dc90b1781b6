"""The tasks of `verifiers` 0.4."""

from collections.abc import Callable
from typing import Any

from attrs import field, frozen

from ..core._checks import a_number, non_empty
from ..core._record import builder
from ._adapter import Adapter, AnyReward


@frozen(eq=False, repr=False)
class VerifiersReward(Adapter):
    """The host takes any callable with an attribute `reward` for one, as its own decorator does."""

    answer_field: str = field(default="answer", validator=non_empty)
    weight: float = field(default=1.0, validator=a_number)

    def _maker(self) -> Callable[..., Any]:
        return for_verifiers

    @property
    def _vf_weight(self) -> float:
        return self.weight

    async def __call__(self, trace: Any) -> float:
        import asyncio

        if self._needs_reference and not hasattr(trace.task.data, self.answer_field):
            raise ValueError(
                f"The task's data has no field {self.answer_field!r}. "
                "Name the field of references: for_verifiers(reward, answer_field=…)."
            )
        reference = getattr(trace.task.data, self.answer_field, None)
        completion = trace.assistant_messages if trace.root_reply is None else trace.root_reply
        # In a thread, so that a slow maths check doesn't stall the other rollouts.
        return (await asyncio.to_thread(self._grade, completion, reference)).score


@builder
def for_verifiers(
    reward: AnyReward, answer_field: str = "answer", weight: float = 1.0
) -> VerifiersReward:
    """A reward of a `Task`: assign it in the class's body, where a `@vf.reward` method would be.

    >>> from functional_parsers import think_format
    >>> class Task:  # a subclass of verifiers.v1.Task
    ...     well_formed = for_verifiers(think_format, weight=0.2)
    >>> Task.well_formed.__name__
    'think_format'
    """
    return VerifiersReward(reward, answer_field, weight)
