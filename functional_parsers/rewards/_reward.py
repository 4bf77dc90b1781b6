"""An extractor and a matcher, as a reward function."""

import re
from collections.abc import Callable
from typing import Any, Literal

from attrs import field, frozen
from attrs.validators import optional

from ..core._checks import a_step, describe, non_empty, one_of
from ..core._combinators import all_steps, inner_steps
from ..core._explain import reason_for_none
from ..core._frozen import freeze
from ..core._pipeline import AnyStep, Pipeline, pipe
from ..core._record import Record, builder, short_name
from ..extractors.tool_calls._step import ToolCalls
from ..messages._text import reply_text
from ..think._split import SplitThink
from ..think._strip import StripThink, strip_think
from ._exact import exact_match
from ._matcher import Matcher, Undecided, matches_any

Status = Literal["correct", "wrong", "no_answer", "failed"]


@builder
@frozen(eq=False, repr=False)
class Grade(Record):
    """A `score`, the `answer` that was read, a `status`, and a `reason` for the last two statuses.

    `status` is `"correct"`, `"wrong"`, `"no_answer"`, or `"failed"` if the grader couldn't decide.

    >>> from functional_parsers import boxed, number_match
    >>> Reward(boxed, number_match).grade(r"\\boxed{4}", "a few")
    Grade(score=0.0, answer='4', status='failed', reason="the reference 'a few' is not a number")
    """

    score: float
    answer: Any = field(converter=freeze)
    status: Status = field(validator=one_of("correct", "wrong", "no_answer", "failed"))
    reason: str | None = None


def reading(extractor: AnyStep, read: AnyStep | None = None) -> Pipeline[Any, Any]:
    """An extractor behind what takes a completion to its input, so that it never sees reasoning.

    >>> from functional_parsers import boxed
    >>> reading(boxed)
    pipe(select_last_assistant, join_text_parts, StripThink(), Boxed())
    """
    if read is not None:
        return pipe(read, extractor)
    steps = [step for step in all_steps(extractor) if not inner_steps(step)]
    # These two need the whole message, and tell reasoning from reply by themselves.
    if isinstance(steps[0], ToolCalls | SplitThink):
        return pipe(extractor)
    if any(isinstance(step, StripThink | SplitThink) for step in steps):
        return pipe(reply_text, extractor)
    return pipe(reply_text, strip_think, extractor)


@builder
@frozen(eq=False, repr=False)
class Reward(Record):
    """1.0 if the answer that `extractor` finds matches the reference, else 0.0.

    `read` takes the completion to the extractor's input. By default it is `reply_text` and then
    `strip_think`, unless the extractor holds a `StripThink` of its own. A reference may be a list
    of accepted answers. `name` is the `__name__` that trainers log.

    >>> from functional_parsers import boxed, math_match
    >>> reward = Reward(boxed, math_match)
    >>> reward(completion=r"\\boxed{\\frac{1}{2}}", answer="0.5"), reward.__name__
    (1.0, 'boxed_math_match')
    >>> reward.grade(r"<think>\\boxed{0.5}", "0.5").status
    'no_answer'

    See also: `Grade`, `hosts`.
    """

    extractor: AnyStep = field(validator=a_step)
    matcher: Callable[[Any, Any], bool] = field(default=exact_match)
    read: AnyStep | None = field(default=None, validator=optional(a_step))
    name: str | None = field(default=None, validator=optional(non_empty))
    _answer_of: Pipeline[Any, Any] = field(init=False)
    _positional = 2

    def __attrs_post_init__(self) -> None:
        if not callable(self.matcher) or isinstance(self.matcher, type):
            raise TypeError(
                "Reward's matcher must be a function of an answer and a reference, such as "
                f"math_match or NumberMatch(…), but got {describe(self.matcher)}."
            )
        object.__setattr__(self, "_answer_of", reading(self.extractor, self.read))

    @property
    def __name__(self) -> str:
        last = pipe(self.extractor).steps[-1:]
        names = (short_name(part).partition("(")[0].strip("<>") for part in (*last, self.matcher))
        return self.name or re.sub(r"(?<=[a-z])(?=[A-Z])|\.", "_", "_".join(names)).lower()

    def __call__(self, completion: Any, answer: Any, **_: Any) -> float:
        found = self._answer_of(completion)
        return float(found is not None and self._judge(found, answer)[0] == "correct")

    def grade(self, completion: Any, answer: Any) -> Grade:
        """The score, with the answer that was read and what became of it."""
        found = self._answer_of(completion)
        if found is None:
            return Grade(0.0, None, "no_answer", reason_for_none(self._answer_of, completion))
        status, reason = self._judge(found, answer)
        return Grade(float(status == "correct"), found, status, reason)

    def _judge(self, found: Any, reference: Any) -> tuple[Status, str | None]:
        matcher = self.matcher
        try:
            matched = matches_any(
                matcher._matches if isinstance(matcher, Matcher) else matcher, found, reference
            )
        except Undecided as undecided:
            return "failed", str(undecided)
        return "correct" if matched else "wrong", None
