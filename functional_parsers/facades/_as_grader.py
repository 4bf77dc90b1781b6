"""A `Rubric` where a `Reward` goes."""

from collections.abc import Mapping
from typing import Any

from attrs import frozen

from ..rewards._columns import Row
from ..rewards._composed import Sum
from ..rewards._functions import Signature, grade_from
from ..rewards._grade import Grade
from ..rewards._protocol import Grader
from ..rewards._reward import Reward
from ..rewards._waiting import called, waited
from ._reward_funcs import RewardFunc, name_of


@frozen(eq=False)
class RubricGrader(Sum):
    """It follows the rubric, which may gain functions later."""

    theirs: Any

    @property
    def __name__(self) -> str:
        return "rubric"

    @property
    def _terms(self) -> Mapping[str, tuple[Grader, float]]:  # type: ignore[override]
        terms = self.theirs._named_terms()
        if not terms:
            raise ValueError("This Rubric has no reward function. Give it one: Rubric([reward]).")
        return {name: (_Term(owner, func), weight) for name, (owner, func, weight) in terms.items()}


@frozen(eq=False)
class _Term(Grader):
    """One function, called as its rubric calls it. If it raises, its grade is `"failed"`."""

    rubric: Any
    func: RewardFunc

    @property
    def __name__(self) -> str:
        return name_of(self.func)

    @property
    def _own(self) -> Grader | None:
        return self.func if isinstance(self.func, Grader) else None

    @property
    def _extracts(self) -> bool:  # type: ignore[override]
        return bool(self._own and self._own._extracts)

    @property
    def _asks_a_judge(self) -> bool:
        return bool(self._own and self._own._asks_a_judge)

    @property
    def _part_names(self) -> tuple[str, ...]:
        return self._own._part_names if self._own else ()

    def _rules(self, row: Row | None = None) -> Reward | None:
        return self._own._rules(row) if self._own else None

    def _needs_no_reference(self, row: Row) -> bool:
        if self._own:
            return self._own._needs_no_reference(row)
        return "answer" not in Signature.of(self.func).named

    def grade(self, /, completion: Any, answer: Any, **row: Any) -> Grade:
        try:
            return grade_from(waited(self._call(completion, answer, row)), self.__name__)
        except Exception as error:
            return Grade(0.0, None, "failed", self.rubric._report(self.func, error))

    async def agrade(self, /, completion: Any, answer: Any, **row: Any) -> Grade:
        try:
            return grade_from(await called(self._call, completion, answer, row), self.__name__)
        except Exception as error:
            return Grade(0.0, None, "failed", self.rubric._report(self.func, error))

    def _call(self, completion: Any, answer: Any, row: Row) -> Any:
        # A dataset's column is no reason to take the rubric's own parser or state away.
        taken = {"state", *self.rubric.class_objects}
        context = {name: row[name] for name in row if name not in taken}
        offered = self.rubric._needs(self.func).among(
            self.rubric._offered(completion, answer, context)
        )
        return (self._own.grade if self._own else self.func)(**offered)
