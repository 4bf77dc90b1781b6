"""A sample to its outcome. All the grading is the reward's own."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from ..core._checks import describe
from ..core._kinds import all_steps
from ..core._record import short_name
from ..extractors._grid import Grid
from ..extractors._items import Items
from ..extractors._json import JsonValue
from ..extractors._literal import literal
from ..extractors.tool_calls._step import ToolCalls
from ..matchers._exact import exact_match
from ..matchers._matcher import Matcher
from ..matchers._number import NumberMatch
from ..prose.labels._multi_select import MultiSelect
from ..rewards._columns import Row, columns_of
from ..rewards._composed import scores_of_parts
from ..rewards._functions import as_grader, is_a_rubric
from ..rewards._grade import Grade
from ..rewards._judged import asks_a_judge
from ..rewards._protocol import Grader, Reads
from ..rewards._reward import Reward
from ..turns._steps import last_turn
from ..turns._turn import Turn
from ._references import Lists, option_texts
from .files._output import as_json
from .files._rows import Broken
from .files._sample import Sample

STATUSES = ("correct", "wrong", "no_answer", "failed", "ungraded")
CHOSEN = "Chosen from the rows"
_OF_LISTS = (JsonValue, Items, Grid, MultiSelect)
_NO_TURN = Turn("", "", True)

Case = tuple[Any, Any, dict[str, Any]]  # a completion, its reference, and its row's other fields


class Outcome(NamedTuple):
    status: str
    answer: Any  # as JSON can hold it
    reason: str | None
    has_reference: bool
    score: float
    parts: tuple[tuple[str, float], ...] = ()  # the score of each, if the reward has any
    reasons: tuple[tuple[str, str], ...] = ()  # of the parts that give one


class SampleGrader:
    """Any reward, or a bare extractor, at work on samples."""

    def __init__(self, reward: Any) -> None:
        if isinstance(reward, Matcher | type) or not (callable(reward) or is_a_rubric(reward)):
            raise TypeError(
                "Expected a reward, such as Reward(boxed, math_match), or an extractor, but got "
                f"{describe(reward)}."
            )
        self.reward: Grader = as_grader(reward)
        self.rules: Reward | None = self.reward._rules()
        self.plain = self.rules if self.rules is self.reward else None  # with no judge around it
        self.extractor = self.rules.extractor if self.rules else None
        self.matcher = self.rules.matcher if self.rules else exact_match
        steps = list(all_steps(self.rules.pipeline)) if self.rules else []
        self.lists_are_whole = bool(
            self.rules and self.rules._comparison.scorer.alternatives is False
        )
        self.lists: Lists = "numbers" if isinstance(self.matcher, NumberMatch) else "alternatives"
        if self.lists_are_whole or any(isinstance(step, ToolCalls) for step in steps):
            self.lists = "whole"
        elif self.reward._reads is not Reads.ANSWER or (
            self.rules and self.rules._comparison.is_for_a_user
        ):
            self.lists = "unknown"
        self.gives_lists = any(
            isinstance(step, (Items, Grid, ToolCalls)) or step is literal for step in steps
        )
        self.reads_lists = (
            self.lists_are_whole
            or not steps
            or any(isinstance(s, _OF_LISTS) or s is literal for s in steps)
        )
        self.choice = ""  # how to ask for this reward, if it was chosen from the rows

    def __reduce__(self) -> tuple[Any, ...]:
        return SampleGrader, (self.reward,)

    def __call__(self, cases: list[Case]) -> list[Outcome]:
        sound = (case for case in cases if type(case[1]) is not Broken)
        grade_of = self._judged(sound) if asks_a_judge(self.reward) else self.reward.grade
        return [self._outcome(grade_of, case) for case in cases]

    def _outcome(self, grade_of: Callable[..., Grade], case: Case) -> Outcome:
        completion, reference, row = case
        if type(reference) is Broken:
            return Outcome("ungraded", None, reference.reason, False, 0.0)
        known = reference is not None or self.reward._needs_no_reference(row)
        try:
            grade = grade_of(completion, reference, **row)
            answer = as_json(grade.answer)
        # A user's own step, on a reply that it didn't foresee. Its exit must not pass for ours.
        except (Exception, SystemExit) as error:
            return Outcome("failed", None, f"{type(error).__name__}: {error}", known, 0.0)
        if known or grade.status == "no_answer":
            if not grade.parts:
                return Outcome(grade.status, answer, grade.reason, known, grade.score)
            parts, reasons = tuple(scores_of_parts(grade).items()), tuple(_reasons(grade))
            reason = grade.reason or next((f"{name}: {why}" for name, why in reasons), None)
            return Outcome(grade.status, answer, reason, known, grade.score, parts, reasons)
        return Outcome("ungraded", answer, None, False, 0.0)

    def _judged(self, cases: Iterable[Case]) -> Callable[..., Grade]:
        """Each grade in turn, from a judge that was asked about many rows at once."""
        rows = [
            {**row, "completion": completion, "answer": answer} for completion, answer, row in cases
        ]
        try:
            grades = iter(self.reward._grade_batch(rows))
        except (Exception, SystemExit):  # One row at a time shows which of them it was.
            return self.reward.grade
        return lambda *case, **row: next(grades)

    def cases(self, samples: list[Sample]) -> list[Case]:
        """What grading needs of each sample, which is all that is sent to another process."""
        is_alone = self.plain and not self.plain._minds_the_row
        return [
            (
                sample.completion,
                sample.reference,
                sample.told if is_alone else self._fields(sample),
            )
            for sample in samples
        ]

    def _fields(self, sample: Sample) -> dict[str, Any]:
        options = option_texts(sample.options)
        own = columns_of(sample.row)
        return own | sample.told | {"options": options or own.get("options")}

    def rules_for(self, sample: Sample | None) -> Reward:
        """The `Reward` that reads this sample's answer, with its row's options."""
        row = self._fields(sample) if sample else None
        rules: Reward | None = self.reward._rules(row)
        if rules is None:
            raise TypeError(f"{self.reward.__name__} has no extractor.")
        return rules if row is None else rules.for_row(**row)

    def heading(self) -> tuple[str, ...]:
        chosen = [f"{CHOSEN}: {self.choice}"] if self.choice else []
        return *chosen, str(self)

    def __str__(self) -> str:
        if not self.plain:
            return f"Graded with {self.reward.__name__}"
        extractor, matcher = short_name(self.plain.extractor), short_name(self.matcher)
        return f"Extracted with {extractor}, and graded with {matcher}"


def turn_read_by(rules: Reward | None, completion: Any, row: Row) -> Turn:
    """The turn as a reward reads it, or as `last_turn` does if the reward has a way of its own."""
    try:
        turn = rules._given(completion, row) if rules else None
        return turn if isinstance(turn, Turn) else last_turn(completion, **row) or _NO_TURN
    except TypeError:  # It is no completion, as its failed grade says.
        return _NO_TURN


def _reasons(grade: Grade, outer: str = "") -> Iterator[tuple[str, str]]:
    """Each part's reason, such as a broken format, by the part's name in `scores_of_parts`."""
    for name, part in grade.parts.items():
        if part.reason:
            yield outer + name, part.reason
        yield from _reasons(part, f"{outer}{name}/")
