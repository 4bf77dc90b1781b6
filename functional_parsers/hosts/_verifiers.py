"""The tasks of `verifiers` 0.4."""

from collections.abc import Callable
from typing import Any

from attrs import field

from ..core._checks import a_number, non_empty
from ..core._record import builder, record
from ..rewards._columns import columns_of
from ..rewards._composed import part_names, scores_of_parts
from ..rewards._protocol import AnyReward, Reads
from ._adapter import Adapter, reference_in


@record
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
        data = trace.task.data
        fields = {**vars(data), **(getattr(data, "model_extra", None) or {})}
        if hasattr(data, self.answer_field):  # It may be a property.
            fields[self.answer_field] = getattr(data, self.answer_field)
        answer = reference_in(fields, self.answer_field, self._grader, "for_verifiers")
        row = columns_of(fields)
        # `root_reply` is what an agent handed in. It is bare text, without the reasoning.
        is_written = trace.root_reply is None or self._grader._for_row(row)._reads is Reads.FORM
        completion = trace.assistant_messages if is_written else trace.root_reply
        if getattr(trace, "is_truncated", False):
            row["is_truncated"] = True
        grade = await self._grader.agrade(completion, answer, **row)
        for name, score in scores_of_parts(grade, part_names(self._grader)).items():
            trace.record_metric(f"{self.__name__}/{name}", score)
        return grade.score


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
