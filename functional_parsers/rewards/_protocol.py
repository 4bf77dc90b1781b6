"""What every kind of reward can do. Hosts, runs and other rewards ask nothing else of one."""

from collections.abc import Sequence
from enum import IntEnum
from functools import partial
from typing import Any

from ._columns import Row
from ._grade import Grade
from ._waiting import in_thread

AnyReward = Any  # a grader, a rubric, a reward function or an extractor


class Reads(IntEnum):
    """The most that a reward looks at. Of several parts, the one that looks at most leads."""

    FORM = 0  # only how the completion is written
    ROW = 1
    REFERENCE = 2
    ANSWER = 3  # It extracts one, which its grades hold.


class Grader:
    """A subclass gives `__name__` and `grade`, and overrides whichever defaults don't fit it."""

    __slots__ = ()

    @property
    def __name__(self) -> str:
        raise NotImplementedError

    def grade(self, /, completion: Any, answer: Any, **row: Any) -> Grade:
        """The score, with the answer that was read and what became of it."""
        raise NotImplementedError

    def __call__(self, /, completion: Any, answer: Any, **row: Any) -> float:
        return self.grade(completion, answer, **row).score

    async def agrade(self, /, completion: Any, answer: Any, **row: Any) -> Grade:
        """`grade`, for use inside an event loop."""
        return await in_thread(partial(self.grade, completion, answer, **row))

    @property
    def _reads(self) -> Reads:
        return Reads.ANSWER

    def _grade_batch(self, rows: Sequence[Row]) -> list[Grade]:
        """The grade of each row, a dict of `grade`'s arguments."""
        return [self.grade(**row) for row in rows]

    def _for_row(self, row: Row) -> "Grader":
        """The grader that this row is handed to."""
        return self

    def _rules(self, row: Row | None = None) -> Any:
        """The `Reward` that reads this row's answer, or with no row, that of every row."""
        return None

    def _needs_no_reference(self, row: Row) -> bool:
        """Whether the completion and this row are surely all that it grades by."""
        return False
