"""A rubric that grades a boxed answer by its value."""

from functools import partial
from typing import Any

from ..matchers._answers import as_text
from ..matchers._matcher import scorer_of
from ..matchers._undecided import Undecided
from ..matchers.math._match import math_match
from ..rewards._question import question_of
from ..rewards._waiting import in_thread
from ..turns._steps import last_turn
from ..turns._strip import strip_think
from ._quirks import extract_boxed_answer
from ._reward_funcs import RewardFunc
from ._rubric import Rubric
from ._think_parsers import MaybeThinkParser


class MathRubric(Rubric):
    """A `Rubric` with one more reward function, `correct_answer`, which uses `math_match`.

    `max_workers` and `timeout_seconds` are only stored, since a check has a budget of steps.

    >>> MathRubric().score(r"<think>Half.</think> \\boxed{\\frac12}", "0.5").metrics
    {'correct_answer': 1.0}
    """

    HARD_TIMEOUT_SECONDS: float = 120.0
    MAX_VERIFY_CHARS: int = 50_000

    def __init__(
        self,
        funcs: list[RewardFunc] | None = None,
        weights: list[float] | None = None,
        parser: Any = None,
        max_workers: int = 8,
        timeout_seconds: float = 5,
        max_verify_chars: int = MAX_VERIFY_CHARS,
    ) -> None:
        parser = parser or MaybeThinkParser(partial(extract_boxed_answer, strict=True))
        super().__init__(list(funcs or ()), list(weights or ()), parser)
        self.max_workers = max_workers
        self.timeout_seconds = timeout_seconds
        self.max_verify_chars = max_verify_chars
        self.add_reward_func(self.correct_answer)

    async def correct_answer(
        self, parser: Any, completion: Any, answer: Any, **kwargs: Any
    ) -> float:
        """1.0 if the parser's answer has the reference's value, and the reasoning has ended."""
        turn = last_turn(completion, prompt=kwargs.get("prompt"))
        if turn and strip_think(turn.written()) is None:
            return 0.0
        ran_on = turn and turn._reading.ran_on
        found = parser.parse_answer(turn.written() if turn and ran_on else completion)
        text = "" if found is None else as_text(found)
        if len(text) > self.max_verify_chars:
            self.logger.warning(
                "An answer of over %d characters scores 0.0.", self.max_verify_chars
            )
            return 0.0
        if not text:
            return 0.0
        match = math_match._for_question(question_of(kwargs))
        try:
            return float(await in_thread(scorer_of(match).best, text, answer))
        except Undecided as undecided:
            self.logger.warning("An answer scores 0.0 because %s.", undecided)
            return 0.0
