"""verl's `compute_score`."""

from collections.abc import Callable
from typing import Any

from attrs import field, frozen

from ..core._checks import flag
from ..core._record import builder
from ..rewards._matcher import as_text
from ._adapter import Adapter, AnyReward


@frozen(eq=False, repr=False)
class VerlScore(Adapter):
    details: bool = field(default=False, validator=flag)

    def _maker(self) -> Callable[..., Any]:
        return for_verl

    def __call__(
        self,
        data_source: Any,
        solution_str: str,
        ground_truth: Any,
        extra_info: Any = None,
        **_: Any,
    ) -> Any:
        grade = self._grade(solution_str, ground_truth)
        if not self.details:
            return grade.score
        # verl averages each key that holds numbers, and needs the same keys on every row.
        return {
            "score": grade.score,
            "acc": float(grade.status == "correct"),
            "no_answer": float(grade.status == "no_answer"),
            "failed": float(grade.status == "failed"),
            "pred": "" if grade.answer is None else as_text(grade.answer),
        }


@builder
def for_verl(reward: AnyReward, details: bool = False) -> VerlScore:
    """A `compute_score` for verl. With `details`, it also logs the answer and the status.

    >>> from functional_parsers import boxed
    >>> for_verl(boxed)(data_source="maths", solution_str=r"\\boxed{4}", ground_truth="4")
    1.0
    """
    return VerlScore(reward, details)
