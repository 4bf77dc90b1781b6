"""A sample to its outcome. All the grading is the reward's own."""

from collections.abc import Callable
from typing import Any, NamedTuple

from ..core._checks import describe
from ..core._parts import AnyStep, all_steps
from ..core._record import Record, short_name
from ..extractors._json import JsonValue
from ..rewards._exact import ExactMatch, exact_match
from ..rewards._graders import FunctionGrader, as_grader, is_reward
from ..rewards._judged import Judged
from ..rewards._matcher import Matcher, scorer_of
from ..rewards._options import labelling_of
from ..rewards._reward import Reward
from ..rewards.math._match import MathMatch, require_math_verify
from ..think._split import SplitThink, ThinkSplit
from ..think._strip import StripThink
from ._references import Lists, Tidied, option_texts
from .files._sample import Sample
from .files._values import as_json

STATUSES = ("correct", "wrong", "no_answer", "failed", "ungraded")
_ARGUMENTS_OF_GRADE = ("self", "completion", "answer")
_NO_FIELDS: dict[str, Any] = {}
_new_tuple = tuple.__new__  # A named tuple's own constructor would add a tenth to a simple run.

Case = tuple[Any, Any, dict[str, Any]]  # a completion, its reference, and its row's other fields


class Outcome(NamedTuple):
    status: str
    answer: Any  # as JSON can hold it
    reason: str | None
    has_reference: bool
    score: float


def takes_options(extractor: AnyStep) -> bool:
    """Whether a step chooses among options, and was given none of its own.

    >>> from functional_parsers import Choice, choice
    >>> takes_options(choice), takes_options(Choice("ABC"))
    (True, False)
    """
    records: list[Any] = [step for step in all_steps(extractor) if isinstance(step, Record)]
    return any(
        option.name == "options" and record.options == option.default
        for record in records
        for option in record.__attrs_attrs__
    )


def reward_of(extractor: AnyStep, matcher: Callable[[Any, Any], Any] = exact_match) -> Reward:
    """The reward for a file's rows, each of which may bring its own options."""
    return Reward(extractor, matcher, from_row="options" if takes_options(extractor) else None)


class Grader:
    """Any reward, or a bare extractor, at work on samples."""

    def __init__(self, reward: Any) -> None:
        if isinstance(reward, Matcher | type) or not callable(reward):
            raise TypeError(
                "Expected a reward, such as Reward(boxed, math_match), or an extractor, but got "
                f"{describe(reward)}."
            )
        self.reward: Any = as_grader(reward) if is_reward(reward) else reward_of(reward)
        self._is_plain = isinstance(self.reward, Reward)
        # A `Judged` holds the rules that it tries first. A `Route` has no one set of rules.
        rules = self.reward.reward if isinstance(self.reward, Judged) else self.reward
        self.rules: Reward | None = rules if isinstance(rules, Reward) else None
        self.matcher = self.rules.matcher if self.rules else exact_match
        self.lists_are_whole = bool(
            self.rules and not scorer_of(self.matcher, self.rules.alternatives).alternatives
        )
        self.lists: Lists = "whole" if self.lists_are_whole else "alternatives"
        if isinstance(self.reward, FunctionGrader):
            self.lists = "unknown"
        # To an exact match, the spaces around a reference may be part of the answer.
        self.is_literal = (
            isinstance(self.reward, Reward)
            and isinstance(self.matcher, ExactMatch)
            and not (self.lists_are_whole or labelling_of(self.reward.extractor))
        )
        steps = list(all_steps(self.rules.pipeline)) if self.rules else []
        self._split = _splitter(steps)
        _check_extras(steps, self.matcher)

    def __reduce__(self) -> tuple[Any, ...]:
        return Grader, (self.reward,)

    def __call__(self, cases: list[Case]) -> list[Outcome]:
        grade_of = self._judged(cases) if isinstance(self.reward, Judged) else self.reward.grade
        outcomes = []
        for completion, reference, row in cases:
            known = reference is not None or self._needs_no_reference(row)
            try:
                grade = (
                    grade_of(completion, reference, **row)
                    if row
                    else grade_of(completion, reference)
                )
                answer = grade.answer if type(grade.answer) is str else as_json(grade.answer)
                if known or grade.status == "no_answer":
                    outcome = grade.status, answer, grade.reason, known, grade.score
                else:
                    outcome = "ungraded", answer, None, False, 0.0
            # A user's own step, on a reply that it didn't foresee. Its exit must not pass for ours.
            except (Exception, SystemExit) as error:
                outcome = "failed", None, f"{type(error).__name__}: {error}", known, 0.0
            outcomes.append(_new_tuple(Outcome, outcome))
        return outcomes

    def _needs_no_reference(self, row: dict[str, Any]) -> bool:
        """A function may grade by the completion's form, or by tests in another column."""
        if not isinstance(self.reward, FunctionGrader):
            return False
        named = [
            p for p in self.reward.parameters if p.kind not in (p.VAR_KEYWORD, p.VAR_POSITIONAL)
        ]
        others = {p.name for p in named} - {"completion", "solution_str"}
        return len(others) < len(named) and all(row.get(name) is not None for name in others)

    def _judged(self, cases: list[Case]) -> Any:
        """Each grade in turn, from a judge that was asked about many rows at once."""
        rows = [
            {**row, "completion": completion, "answer": answer} for completion, answer, row in cases
        ]
        try:
            grades = iter(self.reward.grade_batch(rows))
        except Exception:  # One row at a time shows which of them it was.
            return self.reward.grade
        return lambda *case, **row: next(grades)

    def cases(self, samples: list[Sample]) -> list[Case]:
        """What grading needs of each sample, which is all that is sent to another process."""
        is_alone = self._is_plain and not self.reward.from_row
        return [
            (
                sample.completion,
                [str(one), one.written] if type(one := sample.reference) is Tidied else one,
                _NO_FIELDS if is_alone else self._fields(sample),
            )
            for sample in samples
        ]

    def _fields(self, sample: Sample) -> dict[str, Any]:
        options = option_texts(sample.options)
        if self._is_plain and self.reward.from_row == "options":
            return {"options": options}
        own = {name: sample.row[name] for name in sample.row if name not in _ARGUMENTS_OF_GRADE}
        return own | {"options": options or own.get("options")}

    def pipeline_for(self, sample: Sample) -> AnyStep:
        """The pipeline from this sample's completion to its answer, with its row's options."""
        return self.reward.for_row(**self._fields(sample)).pipeline  # type: ignore[no-any-return]

    def split(self, completion: Any) -> ThinkSplit | None:
        """The reasoning and the reply, as the reward's own pipeline tells them apart."""
        try:
            return self._split(completion)
        except TypeError:  # It is no completion, as its failed grade says.
            return None

    def __str__(self) -> str:
        if not self._is_plain:
            return f"Graded with {self.reward.__name__}"
        extractor, matcher = short_name(self.reward.extractor), short_name(self.matcher)
        return f"Extracted with {extractor}, and graded with {matcher}"


def _splitter(steps: list[AnyStep]) -> SplitThink:
    own = next((step for step in steps if isinstance(step, StripThink | SplitThink)), SplitThink())
    return SplitThink(prefilled=own.prefilled, dialect=own.dialect, leading=own.leading)


def _check_extras(steps: list[AnyStep], matcher: Any) -> None:
    """A missing extra must show at the start, and not in mid-run."""
    if isinstance(matcher, MathMatch):
        require_math_verify("Grading maths")
    for step in steps:
        if isinstance(step, JsonValue):
            step("")
