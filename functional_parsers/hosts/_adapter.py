"""What the adapters share."""

from collections.abc import Mapping
from typing import Any

from attrs import field

from ..core._record import Record, record
from ..rewards._graders import AnyReward, FunctionGrader, Grader, Row, as_grader, as_reward
from ..rewards._reward import Grade
from ..rewards._route import routed

# A dataset may have columns of these names, which `grade` takes for itself.
_TAKEN = ("self", "completion", "answer")


def columns_of(fields: Mapping[Any, Any]) -> dict[str, Any]:
    """A host's row, as keyword arguments for `grade`."""
    return {name: fields[name] for name in fields if isinstance(name, str) and name not in _TAKEN}


def is_unscored(grade: Grade) -> bool:
    """Whether a host should leave the row out: it failed, and `scores` gives that no price."""
    return grade.status == "failed" and grade.score == 0


def is_function(grader: Grader, row: Row) -> bool:
    """Whether the row's reward is a plain function, which gives no answer and may need none."""
    return isinstance(routed(grader, row), FunctionGrader)


def scores_the_format(grader: Grader, row: Row) -> bool:
    """Whether the row's reward is about what the model wrote, and not about what it handed in."""
    chosen = routed(grader, row)
    return isinstance(chosen, FunctionGrader) and chosen.reads_only_the_completion


def reference_in(fields: Row, name: str, grader: Grader, adapter: str) -> Any:
    """A row's reference. Only a plain function may do without one."""
    if name not in fields and not is_function(grader, fields):
        raise ValueError(
            f"The dataset has no column {name!r}; its rows have {sorted(fields)}. "
            f"Name the column of references: {adapter}(reward, answer_field=…)."
        )
    return fields.get(name)


@record
class Adapter(Record):
    """A reward, named as hosts log it."""

    reward: AnyReward = field(converter=as_reward)
    _grader: Grader = field(init=False)
    _positional = 1

    def __attrs_post_init__(self) -> None:
        object.__setattr__(self, "_grader", as_grader(self.reward))

    @property
    def __name__(self) -> str:
        return self._grader.__name__
