"""A reward that asks a model where its rules can't decide."""

import warnings
from collections.abc import Callable, Iterable, Sequence
from contextvars import copy_context
from functools import partial
from typing import Any, get_args

from attrs import Attribute, evolve, field, frozen
from toolz import dissoc, unique

from ..core._checks import a_step, at_least, describe
from ..core._kinds import AnyStep
from ..core._pipeline import Pipeline, pipe
from ..core._record import Record, builder, record
from ..matchers._answers import as_text
from ..matchers._undecided import Undecided, UndecidedAnswer
from ..prose._judge_score import JudgeScore
from ..prose._verdict import verdict as yes_or_no
from ..turns._cut_off import mishap
from ._columns import Row
from ._composed import Change, Composed, graders_inside, part_names
from ._functions import as_grader, as_reward, as_stored
from ._grade import Grade, Status
from ._protocol import AnyReward, Grader, Reads
from ._reward import Reward
from ._waiting import called, waited
from .judge._errors import error_summary
from .judge._hedges import is_a_hedge
from .judge._prompt import DEFAULT_PROMPT, a_template, check_columns, filled
from .judge._reply import reply_of
from .judge._ruling import score_of

CONCURRENCY = 16
_WHOLE_REPLY = Reward(pipe())
_ARGUMENTS = ("completion", "answer")


def _statuses(when: Any) -> tuple[Status, ...]:
    given = tuple(when) if isinstance(when, list | tuple | set | frozenset) else (when,)
    if not given or not all(status in get_args(Status) for status in given):
        raise ValueError(
            f"Judged's when must be one or more of {', '.join(get_args(Status))}; got {when!r}."
        )
    return tuple(status for status in get_args(Status) if status in given)


def _a_function(record: object, option: "Attribute[Any]", ask: object) -> None:
    if not callable(ask):
        raise TypeError(
            "Judged's ask must be your function from a prompt to the judge's reply, "
            f"but got {describe(ask)}."
        )


def _from_0_to_1(record: object, option: "Attribute[Any]", read_verdict: AnyStep) -> None:
    # Otherwise 1 out of 10 would pay in full.
    for step in pipe(read_verdict).steps[-1:]:
        if isinstance(step, JudgeScore) and not step.normalize:
            raise ValueError(
                "Judged's verdict must be from 0 to 1: give JudgeScore normalize=True."
            )


@frozen
class _Case:
    """One row: the grade that the rules gave, and what the judge is asked, if anything."""

    grade: Grade
    prompt: str | None = None
    reply: str = ""
    rules: Reward = _WHOLE_REPLY

    def failed(self, reason: str, caused_by_reply: bool = False) -> Grade:
        score = self.rules._price("failed", caused_by_reply)
        return Grade(score, self.grade.answer, "failed", reason, "judge", {}, caused_by_reply)

    def scored(self, score: float) -> Grade:
        if score == 0 and self.grade.status == "wrong":  # It keeps the matcher's partial credit.
            return evolve(self.grade, decided_by="judge")
        status: Status = "correct" if score == 1 else "wrong"
        paid = (self.rules.scores or {}).get(status, score)
        return Grade(float(paid), self.grade.answer, status, None, "judge")


@builder
@record
class Judged(Record, Composed):
    """A reward that asks a judge about the rows on which its rules end in a status of `when`.

    `ask` is your function from a prompt to the judge's text or its SDK's response, sync or async.
    If it raises, or gives no clear verdict of the judge's own, the grade is `"failed"`. `prompt`
    has `{response}`, and may have `{question}`, `{answer}` and the row's columns; each becomes a
    quotation. `verdict` reads the judge's text as `True`, `False` or a score from 0 to 1.
    `concurrency` is how many questions `grade_batch` asks at a time.

    >>> from functional_parsers import Reward, boxed
    >>> judged = Judged(Reward(boxed), ask=lambda prompt: "Verdict: yes")
    >>> judged.grade(r"\\boxed{5}", "4")
    Grade(score=0.0, answer='5', status='wrong')
    >>> judged.grade("It comes to four.", "4", prompt="What is 2 + 2?")
    Grade(score=1.0, answer=None, status='correct', decided_by='judge')

    See also: `Reward`, `JudgeRubric`.
    """

    reward: AnyReward = field(converter=as_stored)
    ask: Callable[[str], Any] = field(validator=_a_function)
    when: tuple[Status, ...] = field(default=("no_answer", "failed"), converter=_statuses)
    prompt: str = field(default=DEFAULT_PROMPT, validator=a_template)
    verdict: AnyStep = field(default=yes_or_no, validator=[a_step, _from_0_to_1])
    concurrency: int = field(default=CONCURRENCY, validator=at_least(1, whole=True))
    _grader: Grader = field(init=False)
    _whole: Grader | None = field(init=False)
    _failures: list[str] = field(init=False, factory=list)
    _positional = 2

    def __attrs_post_init__(self) -> None:
        object.__setattr__(self, "_grader", as_grader(self.reward))
        # Of a reward with parts, the judge decides the one that has the answer. The rest stand.
        whole = None
        if isinstance(self._grader, Composed) and part_names(self._grader):
            whole = self._grader._with_lead(lambda lead: evolve(self, reward=lead))
        object.__setattr__(self, "_whole", whole)

    @property
    def __name__(self) -> str:
        return f"judged_{self._grader.__name__}"

    @property
    def pipeline(self) -> Pipeline[Any, Any]:
        """The pipeline of the `Reward` inside."""
        return as_reward(self.reward).pipeline  # type: ignore[no-any-return]

    def grade(self, /, completion: Any, answer: Any, **row: Any) -> Grade:
        """The grade of the rules, or of the judge. It blocks until the judge has replied."""
        if self._whole:
            return self._whole.grade(completion, answer, **row)
        case = self._case(self._grader.grade(completion, answer, **row), completion, answer, row)
        return case.grade if case.prompt is None else self._ruled(case, self._asked(case.prompt))

    async def agrade(self, /, completion: Any, answer: Any, **row: Any) -> Grade:
        """`grade`, for use inside an event loop."""
        if self._whole:
            return await self._whole.agrade(completion, answer, **row)
        grade = await self._grader.agrade(completion, answer, **row)
        case = self._case(grade, completion, answer, row)
        if case.prompt is None:
            return grade
        try:
            judgement = await called(self.ask, case.prompt)
        except Exception as error:
            judgement = error
        return self._ruled(case, judgement)

    def grade_batch(self, rows: Iterable[Row]) -> list[Grade]:
        """The grade of each row, a dict of `grade`'s arguments. Equal prompts are asked once."""
        from concurrent.futures import ThreadPoolExecutor

        rows = list(map(dict, rows))
        if self._whole:
            return self._whole._grade_batch(rows)
        cases = [
            self._case(grade, row["completion"], row["answer"], dissoc(row, *_ARGUMENTS))
            for row, grade in zip(rows, self._grader._grade_batch(rows), strict=True)
        ]
        prompts = list(unique(case.prompt for case in cases if case.prompt is not None))
        calls = [partial(copy_context().run, self._asked, prompt) for prompt in prompts]
        with ThreadPoolExecutor(self.concurrency) as pool:
            judgements = dict(zip(prompts, pool.map(lambda call: call(), calls), strict=True))
        return [
            case.grade if case.prompt is None else self._ruled(case, judgements[case.prompt])
            for case in cases
        ]

    def _grade_batch(self, rows: Sequence[Row]) -> list[Grade]:
        return self.grade_batch(rows)

    @property
    def _inside(self) -> Sequence[tuple[None, Grader]]:
        return [(None, self._grader)]

    def _with_lead(self, change: Change) -> Grader:
        return self._whole._with_lead(change) if isinstance(self._whole, Composed) else change(self)

    @property
    def _reads(self) -> Reads:
        return Reads.ANSWER

    def _needs_no_reference(self, row: Row) -> bool:
        return False

    def _case(self, grade: Grade, completion: Any, answer: Any, row: Row) -> _Case:
        # On every row, so that the mistake shows at once and not when the rules first give up.
        if self.prompt is not DEFAULT_PROMPT:
            check_columns(self.prompt, row)
        if grade.status not in self.when:
            return _Case(grade)
        rules = self._rules(row) or _WHOLE_REPLY
        reply = reply_of(rules, completion, row)
        if reply == "" and grade.answer is not None:  # A message of tool calls has no text.
            reply = as_text(grade.answer)
        if not reply or is_a_hedge(grade, reply, answer):
            return _Case(grade)
        try:
            prompt = filled(self.prompt, rules, reply, answer, row)
        except Undecided:
            return _Case(grade)
        return _Case(grade, prompt, reply, rules)

    def _asked(self, prompt: str) -> Any:
        try:
            return waited(self.ask(prompt))
        except Exception as error:
            return error

    def _ruled(self, case: _Case, judgement: Any) -> Grade:
        if isinstance(judgement, Exception):
            reason = f"the judge raised {error_summary(judgement)}"
            self._warn_once(reason)
            return case.failed(reason)
        try:
            return case.scored(score_of(self.verdict, judgement, case.reply))
        except Undecided as undecided:
            if judgement is not None and mishap(judgement):
                self._warn_once(str(undecided))
            return case.failed(str(undecided), isinstance(undecided, UndecidedAnswer))

    def _warn_once(self, reason: str) -> None:
        if not self._failures:
            self._failures.append(reason)
            advice = "Each row on which it does is graded as failed. This is said only once."
            warnings.warn(f"In {self.__name__}, {reason.rstrip('.')}. {advice}", RuntimeWarning, 4)


def asks_a_judge(grader: Grader) -> bool:
    """Whether some row may go to a model, so that rows are best graded in batches."""
    if isinstance(grader, Judged):
        return True
    return any(asks_a_judge(inner) for _, inner in graders_inside(grader))
