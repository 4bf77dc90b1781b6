"""What the adapters share."""

from typing import Any

from attrs import field

from ..core._record import Record, record
from ..rewards._columns import Row
from ..rewards._functions import as_grader, as_reward
from ..rewards._grade import Grade
from ..rewards._protocol import AnyReward, Grader


def is_unscored(grade: Grade) -> bool:
    """Whether a host should leave the row out: it failed, and `scores` gives that no price."""
    return grade.status == "failed" and grade.score == 0


def reference_in(fields: Row, name: str, grader: Grader, adapter: str) -> Any:
    """A row's reference. Only a plain function may do without one."""
    if name not in fields and grader._for_row(fields)._extracts:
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
