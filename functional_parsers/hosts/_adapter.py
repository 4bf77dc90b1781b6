"""What the adapters share."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any

from attrs import field
from toolz import groupby

from ..core._record import Record, record
from ..rewards._columns import Row
from ..rewards._functions import as_grader, as_stored
from ..rewards._grade import Grade
from ..rewards._protocol import AnyReward, Grader, Reads
from ..turns._known import INFERRED, RENDERED, inferred_opener


def is_unscored(grade: Grade) -> bool:
    """Whether a host should leave the row out: it failed, through no fault of the reply."""
    return grade.status == "failed" and grade.score == 0 and not grade.caused_by_reply


def reference_in(fields: Row, name: str, grader: Grader, adapter: str) -> Any:
    """A row's reference. Only a plain function may do without one."""
    if name not in fields and grader._for_row(fields)._reads is Reads.ANSWER:
        raise ValueError(
            f"The dataset has no column {name!r}; its rows have {sorted(fields)}. "
            f"Name the column of references: {adapter}(reward, answer_field=…)."
        )
    return fields.get(name)


def with_inferred(rows: Sequence[Row], prompt_of: Callable[[Row], Hashable]) -> list[Row]:
    """A batch's rows. Where one prompt's samples show that it opens the reasoning, they say so."""
    told = list(rows)
    for places in groupby(lambda at: prompt_of(rows[at]), range(len(rows))).values():
        completions = [rows[at]["completion"] for at in places]
        first = rows[places[0]]
        if opener := inferred_opener(completions, first.get(RENDERED) or first.get("prompt")):
            for at in places:
                told[at] = {**rows[at], INFERRED: opener}
    return told


@record
class Adapter(Record):
    """A reward, named as hosts log it."""

    reward: AnyReward = field(converter=as_stored)
    _grader: Grader = field(init=False)
    _positional = 1

    def __attrs_post_init__(self) -> None:
        object.__setattr__(self, "_grader", as_grader(self.reward))

    @property
    def __name__(self) -> str:
        return self._grader.__name__
