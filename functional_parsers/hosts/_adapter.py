"""What the adapters share."""

from collections.abc import Callable
from typing import Any

from attrs import field, frozen

from ..core._checks import describe
from ..core._pipeline import Pipeline
from ..core._record import STEPS, Record, short_name
from ..core._step import Reader
from ..rewards._formats import TagFormat, ThinkFormat
from ..rewards._reward import Grade, Reward

AnyReward = Callable[..., Any]


def as_reward(given: AnyReward) -> AnyReward:
    """A reward as it is, and an extractor as the reward for an exact match."""
    if not callable(given):
        raise TypeError(f"A host adapter takes a Reward or a pipeline, but got {describe(given)}.")
    if isinstance(given, Reward | ThinkFormat | TagFormat):
        return given
    is_step = isinstance(given, Pipeline | Reader) or given in STEPS.values()
    is_combinator = isinstance(given, Record) and not isinstance(given._maker(), type)
    return Reward(given) if is_step or is_combinator else given


@frozen(eq=False, repr=False)
class Adapter(Record):
    """A reward, named as hosts log it."""

    reward: AnyReward = field(converter=as_reward)
    _positional = 1

    @property
    def __name__(self) -> str:
        return getattr(self.reward, "__name__", None) or short_name(self.reward)

    @property
    def _needs_reference(self) -> bool:
        return isinstance(self.reward, Reward)

    def _grade(self, completion: Any, reference: Any) -> Grade:
        if isinstance(self.reward, Reward):
            return self.reward.grade(completion, reference)
        score = float(self.reward(completion=completion, answer=reference))
        return Grade(score, None, "correct" if score >= 1 else "wrong")
