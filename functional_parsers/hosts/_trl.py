"""TRL's `GRPOTrainer`."""

from collections.abc import Callable, Sequence
from typing import Any

from attrs import field, frozen

from ..core._checks import non_empty
from ..core._record import builder
from ._adapter import Adapter, AnyReward


@frozen(eq=False, repr=False)
class TrlReward(Adapter):
    answer_field: str = field(default="answer", validator=non_empty)

    def _maker(self) -> Callable[..., Any]:
        return for_trl

    def __call__(self, completions: Sequence[Any], **columns: Any) -> list[float | None]:
        if self._needs_reference and self.answer_field not in columns:
            raise ValueError(
                f"The dataset has no column {self.answer_field!r}; TRL passed {sorted(columns)}. "
                "Name the column of references: for_trl(reward, answer_field=…)."
            )
        references = columns.get(self.answer_field, [None] * len(completions))
        grades = (self._grade(*pair) for pair in zip(completions, references, strict=True))
        return [None if grade.status == "failed" else grade.score for grade in grades]


@builder
def for_trl(reward: AnyReward, answer_field: str = "answer") -> TrlReward:
    """One of `GRPOTrainer`'s `reward_funcs`. A failed grade is `None`, which TRL leaves out.

    >>> from functional_parsers import Reward, number, number_match
    >>> reward = for_trl(Reward(number, number_match))
    >>> reward(completions=["It is 4.", "It is 5.", "It is 6."], answer=["4", "4", "?"])
    [1.0, 0.0, None]
    """
    return TrlReward(reward, answer_field)
