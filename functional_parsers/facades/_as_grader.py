"""A `Rubric` where a `Reward` goes."""

from collections.abc import Mapping, Sequence
from typing import Any

from attrs import evolve, frozen

from ..rewards._columns import Row
from ..rewards._composed import Change, Composed, Sum
from ..rewards._functions import Signature, grade_from
from ..rewards._grade import Grade
from ..rewards._protocol import Grader, Reads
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
        return {name: (_term(owner, func), weight) for name, (owner, func, weight) in terms.items()}


def _term(rubric: Any, func: RewardFunc) -> Grader:
    return _GraderTerm(rubric, func) if isinstance(func, Grader) else _Term(rubric, func)


@frozen(eq=False)
class _Term(Grader):
    """One function, called as its rubric calls it. If it raises, its grade is `"failed"`."""

    rubric: Any
    func: RewardFunc

    @property
    def __name__(self) -> str:
        return name_of(self.func)

    @property
    def _reads(self) -> Reads:
        named = Signature.of(self.func).named.keys()
        if "answer" in named:
            return Reads.REFERENCE
        return Reads.FORM if named <= {"completion", "parser"} else Reads.ROW

    def _needs_no_reference(self, row: Row) -> bool:
        return self._reads < Reads.REFERENCE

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
        return (self.func.grade if isinstance(self.func, Grader) else self.func)(**offered)


@frozen(eq=False)
class _GraderTerm(Composed, _Term):
    """One of our own rewards, as a rubric's function."""

    func: Grader

    @property
    def _inside(self) -> Sequence[tuple[None, Grader]]:
        return [(None, self.func)]

    def _with_lead(self, change: Change) -> Grader:
        return evolve(self, func=change(self.func))
