"""What every kind of reward can do. Hosts, runs and other rewards ask nothing else of one."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from ._columns import Row
from ._grade import Grade
from ._waiting import in_thread

AnyReward = Any  # a grader, a rubric, a reward function or an extractor


class Grader:
    """A subclass gives `__name__` and `grade`, and overrides whichever defaults don't fit it."""

    __slots__ = ()
    _extracts = True  # whether its grades hold the answer that was read

    @property
    def __name__(self) -> str:
        raise NotImplementedError

    def grade(self, /, completion: Any, answer: Any, **row: Any) -> Grade:
        """The score, with the answer that was read and what became of it."""
        raise NotImplementedError

    def __call__(self, /, completion: Any, answer: Any, **row: Any) -> float:
        return self.grade(completion, answer, **row).score

    async def _agrade(self, completion: Any, answer: Any, row: Row) -> Grade:
        """`grade`, without stalling the event loop for a maths check or a judge.

        A subclass that has something to await defines `agrade`, with the arguments of `grade`.
        """
        if agrade := getattr(self, "agrade", None):
            grade: Grade = await agrade(completion, answer, **row)
            return grade
        return await in_thread(partial(self.grade, completion, answer, **row))

    def _grade_batch(self, rows: Sequence[Row]) -> list[Grade]:
        """The grade of each row, a dict of `grade`'s arguments."""
        return [self.grade(**row) for row in rows]

    def _for_row(self, row: Row) -> "Grader":
        """The grader that this row is handed to."""
        return self

    def _rules(self, row: Row | None = None) -> Any:
        """The `Reward` that reads this row's answer, or with no row, that of every row."""
        return None

    def _with_lead(self, change: Callable[["Grader"], "Grader"]) -> "Grader | None":
        """This with a change to the part that gives its status, or `None` if it has no parts."""
        return None

    @property
    def _part_names(self) -> tuple[str, ...]:
        """Every key that `scores_of_parts` can have for its grades."""
        return ()

    def _needs_no_reference(self, row: Row) -> bool:
        """Whether the completion and this row are surely all that it grades by."""
        return False

    @property
    def _reads_only_the_completion(self) -> bool:
        """Whether it is about how the reply is written, as a reward for the format is."""
        return False

    @property
    def _asks_a_judge(self) -> bool:
        """Whether some row may go to a model, so that rows are best graded in batches."""
        return False
