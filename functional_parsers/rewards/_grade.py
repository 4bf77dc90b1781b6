"""What a reward says of one completion."""

from collections.abc import Mapping
from typing import Any, Literal, get_args

from attrs import field

from ..core._checks import one_of
from ..core._frozen import FrozenDict, freeze
from ..core._record import Record, builder, record

Status = Literal["correct", "wrong", "no_answer", "failed"]
STATUSES = get_args(Status)


def _frozen_parts(parts: Mapping[str, "Grade"]) -> Mapping[str, "Grade"]:
    return parts if type(parts) is FrozenDict else FrozenDict(parts)


@builder
@record
class Grade(Record):
    """A `score`, the `answer` that was read, a `status`, and perhaps a `reason` for that.

    `status` is `"correct"`, `"wrong"`, `"no_answer"`, or `"failed"` if the grader couldn't decide.
    `decided_by` is `"rules"`, or `"judge"` where `Judged` asked a model. `parts` has the grade
    of each part of a reward that is made of others. `caused_by_reply` says that a failure
    is the reply's doing, and not that of a bad reference or a judge's outage.

    >>> from functional_parsers import Reward, boxed, number_match
    >>> Reward(boxed, number_match).grade(r"\\boxed{4}", "a few")
    Grade(score=0.0, answer='4', status='failed', reason="the reference 'a few' is not a number")
    """

    score: float
    answer: Any = field(converter=freeze)
    status: Status = field(validator=one_of(*STATUSES))
    reason: str | None = None
    decided_by: Literal["rules", "judge"] = "rules"
    parts: Mapping[str, "Grade"] = field(default=FrozenDict(), converter=_frozen_parts)
    caused_by_reply: bool = False
    _details: Mapping[str, Any] = field(init=False, default=FrozenDict())  # a function's own keys
