"""An extractor and a matcher, as a reward function."""

import math
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import lru_cache, partial
from itertools import dropwhile
from numbers import Real
from typing import Any

from attrs import Attribute, evolve, field
from attrs.validators import optional

from ..core._checks import a_step, describe, flag, non_empty
from ..core._found import Found, NoAnswer
from ..core._frozen import freeze
from ..core._pipeline import AnyStep, Pipeline, pipe
from ..core._record import Record, builder, record, short_name
from ..matchers._exact import exact_match
from ..matchers._matcher import Scorer, check_matcher, scorer_of
from ..matchers._undecided import Undecided
from ..turns._text import reply_text
from ._columns import Row
from ._grade import STATUSES, Grade, Status
from ._options import Labelling, labelling_of
from ._protocol import Grader
from ._reading import reading
from ._rows import check_option, row_value, with_option

_MISFITS = (LookupError, TypeError, ValueError, AttributeError)
_ROWS_REMEMBERED = 256  # The samples of one question come together, and share its options.


def _a_matcher(record: object, option: "Attribute[Any]", matcher: object) -> None:
    check_matcher(matcher, "Reward's matcher")


def _scores_by_status(record: object, option: "Attribute[Any]", scores: object) -> None:
    if not isinstance(scores, Mapping):
        raise TypeError(
            f"Reward's scores must be a dict such as {{'wrong': -1}}, but got {describe(scores)}."
        )
    for status, score in scores.items():
        if status not in STATUSES or not isinstance(score, Real) or not math.isfinite(score):
            raise ValueError(
                f"Reward's scores must give a finite number for any of {', '.join(STATUSES)}; "
                f"got {status!r}: {score!r}."
            )


@builder
@record
class Reward(Record, Grader):
    """1.0 if the answer that `extractor` finds matches the reference, else 0.0.

    Each branch of the extractor gets the reply without its reasoning, unless it asks for more or
    you pass `read`, your own step from the completion to the extractor's input. A matcher that
    returns a float gives partial credit. A list is several accepted references, unless
    `alternatives=False`. `scores` says what a status pays, and `from_row` names an option of the
    extractor that each row supplies. `name` is the `__name__` that trainers log.

    >>> from functional_parsers import boxed, choice, math_match
    >>> reward = Reward(boxed, math_match)
    >>> reward(completion=r"\\boxed{\\frac{1}{2}}", answer="0.5"), reward.__name__
    (1.0, 'boxed_math_match')
    >>> reward.grade(r"<think>\\boxed{0.5}", "0.5").status
    'no_answer'
    >>> Reward(choice, from_row="options")("It is Oslo.", "Oslo", options=["Rome", "Oslo"])
    1.0

    See also: `Grade`, `hosts`.
    """

    extractor: AnyStep = field(validator=a_step)
    matcher: Callable[[Any, Any], Any] = field(default=exact_match, validator=_a_matcher)
    read: AnyStep | None = field(default=None, validator=optional(a_step))
    name: str | None = field(default=None, validator=optional(non_empty))
    alternatives: bool = field(default=True, validator=flag)
    scores: Mapping[str, float] | None = field(
        default=None, converter=freeze, validator=optional(_scores_by_status)
    )
    from_row: str | None = field(default=None, validator=optional(non_empty))
    _pipeline: Pipeline[Any, Any] = field(init=False)
    _from_text: Pipeline[Any, Any] = field(init=False)
    _scorer: Scorer = field(init=False)
    _labelling: Labelling | None = field(init=False)
    _with_value: Callable[[Any], "Reward"] = field(init=False)
    _positional = 2

    def __attrs_post_init__(self) -> None:
        if self.from_row:
            check_option(self.extractor, self.from_row)
        scorer = scorer_of(self.matcher, self.alternatives)
        pipeline = reading(self.extractor, self.read)
        derived = {
            "_pipeline": pipeline,
            # A string passes through `reply_text` unchanged, and most completions are strings.
            "_from_text": pipe(*dropwhile(reply_text.steps.__contains__, pipeline.steps)),
            "_scorer": scorer,
            "_labelling": labelling_of(self.extractor),
            "_with_value": self.from_row and lru_cache(_ROWS_REMEMBERED)(self._filled),
        }
        for name, value in derived.items():
            object.__setattr__(self, name, value)

    @property
    def pipeline(self) -> Pipeline[Any, Any]:
        """The pipeline from a completion to its answer."""
        return self._pipeline

    @property
    def __name__(self) -> str:
        words = map(_word_for, (*pipe(self.extractor).steps[-1:], self.matcher))
        return self.name or re.sub(r"(?<=[a-z])(?=[A-Z])|\.", "_", "_".join(words)).lower()

    def __call__(self, /, completion: Any, answer: Any, **row: Any) -> float:
        if self.from_row:
            return self.grade(completion, answer, **row).score
        # This spares the search for a reason that nobody would read.
        return self._compared(self._pipeline(completion), answer).score

    def grade(self, /, completion: Any, answer: Any, **row: Any) -> Grade:
        """The score, with the answer that was read and what became of it."""
        try:
            reward = self.for_row(**row) if self.from_row else self
        except Undecided as undecided:
            return self._graded("failed", reason=str(undecided))
        pipeline = reward._from_text if type(completion) is str else reward._pipeline
        return reward._compared(pipeline._or_reason(completion), answer)

    def _compared(self, found: Any, reference: Any) -> Grade:
        if found is None or type(found) is NoAnswer:
            return self._graded("no_answer", reason=getattr(found, "reason", None))
        if type(found) is Found:
            raise TypeError(
                "Reward's extractor gave a Found, and not an answer. Put @step above the function "
                "that gave it."
            )
        try:
            score = self._score_of(found, reference)
        except Undecided as undecided:
            return self._graded("failed", found, reason=str(undecided))
        return self._graded("correct" if score >= 1 else "wrong", found, score)

    def _score_of(self, found: Any, reference: Any) -> float:
        best = partial(self._scorer.best, found)
        if not self._labelling:
            return best(reference)
        if self._scorer.is_ours:
            return best(self._labelling.labelled(reference, found))
        # A user's matcher may be made for labels, or for the references as they are written.
        try:
            labelled = self._labelling.labelled(reference, found)
            score = best(labelled)
        except (Undecided, *_MISFITS):
            return best(reference)
        with suppress(Undecided, *_MISFITS):
            return score if score > 0 or labelled == reference else max(score, best(reference))
        return score

    def for_row(self, /, **row: Any) -> "Reward":
        """This reward with the row's value in place of the option that `from_row` names.

        It raises `Undecided` if the extractor refuses that value.
        """
        return self._with_value(row_value(row, self.from_row)) if self.from_row else self

    def _rules(self, row: Row | None = None) -> "Reward":
        return self

    def _filled(self, value: Any) -> "Reward":
        try:
            extractor = with_option(self.extractor, str(self.from_row), value)
        except (TypeError, ValueError) as error:
            raise Undecided(f"this row's {self.from_row} can't be used: {error}") from None
        return evolve(self, extractor=extractor, from_row=None)

    def _graded(
        self, status: Status, found: Any = None, score: float = 0.0, reason: str | None = None
    ) -> Grade:
        paid = self.scores.get(status, score) if self.scores else score
        return Grade(float(paid), found, status, reason)


def _word_for(step: Any) -> str:
    # A curried function prints as `curry(…)`, and has its function's name.
    word = short_name(step).partition("(")[0].removeprefix("toolz.")
    if not isinstance(step, Record) and "." not in word:
        word = getattr(step, "__name__", word)
    return word.strip("<>")
