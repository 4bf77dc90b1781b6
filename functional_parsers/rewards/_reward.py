"""An extractor and a matcher, as a reward function."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from inspect import iscoroutinefunction
from numbers import Number, Real
from typing import Any

from attrs import Attribute, evolve, field
from attrs.validators import optional

from ..core._checks import a_step, describe, flag, non_empty
from ..core._explain import explain
from ..core._found import Found, NoAnswer
from ..core._frozen import freeze
from ..core._kinds import all_steps
from ..core._pipeline import AnyStep, Pipeline, pipe
from ..core._record import Record, builder, record, short_name
from ..core._run import failure, run
from ..core._trace import Trace
from ..extractors.tool_calls._step import ToolCalls
from ..matchers._exact import exact_match
from ..matchers._matcher import check_matcher
from ..matchers._undecided import Undecided, UndecidedAnswer
from ..turns._steps import last_turn
from ._calls import expecting, tools_like
from ._columns import Row
from ._comparison import Comparison
from ._grade import STATUSES, Grade, Status
from ._on_turn import OnTurn, on_turn
from ._protocol import Grader
from ._rows import check_option, options_of, row_value, takes_options, with_option
from ._waiting import in_thread, running_loop, waited, waited_on

CONCURRENT_MATCHES = 16  # of an async matcher, in one batch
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
    yourself, pass `read`, a step from the completion to the extractor's input. `alternatives` says
    whether a list holds several accepted references, where we can't tell. `scores` says what a
    status pays, and `from_row` names an option of the extractor that each row supplies; a row's
    `options` need no naming. `name` is the `__name__` that trainers log.

    >>> from functional_parsers import boxed, choice, math_match
    >>> reward = Reward(boxed, math_match)
    >>> reward(completion=r"\\boxed{\\frac{1}{2}}", answer="0.5"), reward.__name__
    (1.0, 'boxed_math_match')
    >>> reward.grade(r"<think>\\boxed{0.5}", "0.5").status
    'no_answer'
    >>> Reward(choice)("It is Oslo.", "Oslo", options=["Rome", "Oslo"])
    1.0

    See also: `Grade`, `hosts`.
    """

    extractor: AnyStep = field(validator=a_step)
    matcher: Callable[..., Any] = field(default=exact_match, validator=_a_matcher)
    read: AnyStep | None = field(default=None, validator=optional(a_step))
    name: str | None = field(default=None, validator=optional(non_empty))
    alternatives: bool | None = field(default=None, validator=optional(flag))
    scores: Mapping[str, float] | None = field(
        default=None, converter=freeze, validator=optional(_scores_by_status)
    )
    from_row: str | None = field(default=None, validator=optional(non_empty))
    keep_unfinished: bool = field(default=False, validator=flag)
    _answer_of: AnyStep = field(init=False)
    _comparison: Comparison = field(init=False)
    _with_value: Callable[[Any], "Reward"] | None = field(init=False)
    _with_tools: Callable[[Any], "Reward"] | None = field(init=False)
    _was_a_bare_function: bool = field(init=False, default=False)
    _positional = 2

    def __attrs_post_init__(self) -> None:
        if self.from_row:
            check_option(self.extractor, self.from_row)
        steps, remembered = list(all_steps(self.extractor)), lru_cache(_ROWS_REMEMBERED)
        comparison = Comparison.of(self.extractor, self.matcher, self.alternatives)
        takes_a_value = self.from_row or any(map(takes_options, steps))
        reads_calls = not comparison.is_for_a_user and ToolCalls in map(type, steps)
        derived = {
            "_answer_of": (
                pipe(self.read, self.extractor)
                if self.read
                else on_turn(self.extractor, self.keep_unfinished)
            ),
            "_comparison": comparison,
            "_with_value": remembered(self._filled) if takes_a_value else None,
            "_with_tools": remembered(self._expecting) if reads_calls else None,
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
        return self._grade(completion, answer, row, waited)

    async def agrade(self, /, completion: Any, answer: Any, **row: Any) -> Grade:
        """`grade`, for use inside an event loop, on which an async matcher is awaited."""
        wait = partial(waited_on, running_loop())
        return await in_thread(self._grade, completion, answer, row, wait)

    def _grade_batch(self, rows: Sequence[Row]) -> list[Grade]:
        if not any(map(iscoroutinefunction, self._comparison.users)):
            return Grader._grade_batch(self, rows)
        from concurrent.futures import ThreadPoolExecutor

        with ThreadPoolExecutor(CONCURRENT_MATCHES) as pool:
            return list(pool.map(lambda row: self.grade(**row), rows))

    def _grade(self, completion: Any, reference: Any, row: Row, wait: AnyStep) -> Grade:
        try:
            reward = self.for_row(**row) if self._with_value else self
        except Undecided as undecided:
            return self._unscored("failed", str(undecided), by_the_reply=False)
        if reward._with_tools and (tools := tools_like(reference)) is not None:
            reward = reward._with_tools(tools)
        given = reward._given(completion, row)
        if isinstance(given, NoAnswer):
            return self._unscored("no_answer", given.reason, by_the_reply=True)
        ran = run(reward._answer_of, given)
        if ran.value is None:
            return self._unscored("no_answer", failure(ran)[1], by_the_reply=True)
        if self._was_a_bare_function and isinstance(ran.value, Number):
            raise _is_it_a_score(self.extractor, ran.value)
        try:
            score, reason = reward._comparison.score(ran, reference, row, wait)
        except Undecided as undecided:
            by_the_reply = isinstance(undecided, UndecidedAnswer)
            return self._unscored("failed", str(undecided), by_the_reply, ran.value)
        status: Status = "correct" if score >= 1 else "wrong"
        paid = self.scores.get(status, score) if self.scores else score
        return Grade(float(paid), ran.value, status, reason)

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

    @property
    def _minds_the_row(self) -> bool:
        """Whether it reads any column but those that say how the turn began and ended."""
        comparison = self._comparison
        return bool(self._with_value or comparison.users or comparison.minds_the_question)

    def for_row(self, /, **row: Any) -> "Reward":
        """This reward with the row's options, or with its value for the one that `from_row` names.

        It raises `Undecided` if the extractor refuses that value.
        """
        if not self._with_value:
            return self
        if self.from_row:
            return self._with_value(row_value(row, self.from_row))
        options = options_of(row)
        return self._with_value(options) if options else self

    def _rules(self, row: Row | None = None) -> "Reward":
        return self

    def _filled(self, value: Any) -> "Reward":
        try:
            extractor = with_option(self.extractor, self.from_row, value)
        except (TypeError, ValueError) as error:
            raise Undecided(
                f"this row's {self.from_row or 'options'} can't be used: {error}"
            ) from None
        return evolve(self, extractor=extractor, from_row=None)

    def _expecting(self, tools: tuple[Any, ...]) -> "Reward":
        return evolve(self, extractor=expecting(self.extractor, tools))

    def _unscored(
        self, status: Status, reason: str, by_the_reply: bool, found: Any = None
    ) -> Grade:
        price = self._price(status, by_the_reply)
        return Grade(
            price, found, status, reason, caused_by_reply=by_the_reply and status == "failed"
        )

    def _price(self, status: Status, by_the_reply: bool) -> float:
        """What a status pays. Giving up, or making the grade fail, is never safer than erring."""
        scores = self.scores or {}
        return float(scores.get(status, min(0, scores.get("wrong", 0)) if by_the_reply else 0))


def _is_it_a_score(function: AnyStep, result: Any) -> TypeError:
    name = short_name(function)
    return TypeError(
        f"{name} takes one argument and gave {describe(result)}, which could be an answer or a "
        f"score. If it is an answer, write Reward({name}). If it is a score, give the function a "
        "reward's arguments: (completion, **row)."
    )


def _word_for(step: Any) -> str:
    # A curried function prints as `curry(…)`, and has its function's name.
    word = short_name(step).partition("(")[0].removeprefix("toolz.")
    if not isinstance(step, Record) and "." not in word:
        word = getattr(step, "__name__", word)
    return word.strip("<>")
