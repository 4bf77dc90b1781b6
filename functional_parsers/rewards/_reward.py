"""An extractor and a matcher, as a reward function."""

import math
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import lru_cache, partial
from numbers import Real
from typing import Any

from attrs import Attribute, evolve, field
from attrs.validators import optional

from ..core._checks import a_step, describe, flag, non_empty
from ..core._explain import explain
from ..core._found import Found, NoAnswer
from ..core._frozen import freeze
from ..core._pipeline import AnyStep, Pipeline, pipe
from ..core._record import Record, builder, record, short_name
from ..core._run import failure, run
from ..core._trace import Trace
from ..matchers._exact import exact_match
from ..matchers._matcher import Scorer, check_matcher, scorer_of
from ..matchers._undecided import Undecided
from ..turns._steps import last_turn
from ._columns import Row
from ._grade import STATUSES, Grade, Status
from ._on_turn import OnTurn, on_turn
from ._options import Labelling, labelling_of
from ._protocol import Grader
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

    It reads the last turn, with what the row says of it, and each step gets the reply unless it
    asks for more. An unfinished turn has no answer, unless `keep_unfinished`. To read the turn
    yourself, pass `read`, a step from the completion to the extractor's input. A matcher that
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
    keep_unfinished: bool = field(default=False, validator=flag)
    _answer_of: AnyStep = field(init=False)
    _scorer: Scorer = field(init=False)
    _labelling: Labelling | None = field(init=False)
    _with_value: Callable[[Any], "Reward"] = field(init=False)
    _positional = 2

    def __attrs_post_init__(self) -> None:
        if self.from_row:
            check_option(self.extractor, self.from_row)
        derived = {
            "_answer_of": (
                pipe(self.read, self.extractor)
                if self.read
                else on_turn(self.extractor, self.keep_unfinished)
            ),
            "_scorer": scorer_of(self.matcher, self.alternatives),
            "_labelling": labelling_of(self.extractor),
            "_with_value": self.from_row and lru_cache(_ROWS_REMEMBERED)(self._filled),
        }
        for name, value in derived.items():
            object.__setattr__(self, name, value)

    @property
    def pipeline(self) -> Pipeline[Any, Any]:
        """The pipeline from a completion to its answer."""
        return pipe(self._answer_of)

    @property
    def __name__(self) -> str:
        words = map(_word_for, (*pipe(self.extractor).steps[-1:], self.matcher))
        return self.name or re.sub(r"(?<=[a-z])(?=[A-Z])|\.", "_", "_".join(words)).lower()

    def grade(self, /, completion: Any, answer: Any, **row: Any) -> Grade:
        """The score, with the answer that was read and what became of it."""
        try:
            reward = self.for_row(**row) if self.from_row else self
        except Undecided as undecided:
            return self._graded("failed", reason=str(undecided))
        given = reward._given(completion, row)
        if isinstance(given, NoAnswer):
            return self._graded("no_answer", reason=given.reason)
        ran = run(reward._answer_of, given)
        if ran.value is None:
            return self._graded("no_answer", reason=failure(ran)[1])
        return reward._compared(ran.value, answer)

    def explain(self, /, completion: Any, **row: Any) -> Trace:
        """How this reward reads a completion, with what its row says of it."""
        reward = self.for_row(**row)
        given = reward._given(completion, row)
        if isinstance(given, NoAnswer):
            return Trace(reward.pipeline, None, reason=given.reason, failed_step=reward.pipeline)
        return explain(reward._answer_of, given)

    def _given(self, completion: Any, row: Row) -> Any:
        """What `pipeline` is given: the turn, the completion for `read`, or a `NoAnswer`."""
        if isinstance(self._answer_of, OnTurn):
            found = self._answer_of.last_turn.read(completion, row)
            return found.value if isinstance(found, Found) else found
        if self.keep_unfinished:
            return completion
        # The text is for `read` to judge, but it can't know what the prompt or the server says.
        with suppress(TypeError):  # It may take a shape of the user's own.
            turn = last_turn(completion, **row)
            if turn and not turn.finished:
                known = turn._reading.known
                if known.cut_off or known.opened:
                    return NoAnswer(turn.reason or "")
        return completion

    def _compared(self, found: Any, reference: Any) -> Grade:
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

    def _price(self, status: Status, by_the_reply: bool) -> float:
        scores = self.scores or {}
        return float(scores.get(status, min(0, scores.get("wrong", 0)) if by_the_reply else 0))


def _word_for(step: Any) -> str:
    # A curried function prints as `curry(…)`, and has its function's name.
    word = short_name(step).partition("(")[0].removeprefix("toolz.")
    if not isinstance(step, Record) and "." not in word:
        word = getattr(step, "__name__", word)
    return word.strip("<>")
