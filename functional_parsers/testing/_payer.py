"""A reward of any host's convention, as a function from a reply's text to its score."""

import asyncio
import inspect
import math
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from ..core._record import spell_call
from ..facades._parser import Parser
from ..facades._reward_funcs import is_awaitable, needs_of, settled

RAISED = -math.inf  # A trainer would pay nothing, or stop.


class Payer:
    """It calls the reward once for each text, with a string or messages as the reward prefers."""

    def __init__(self, reward: Callable[..., Any], answer: Any, context: dict[str, Any]) -> None:
        self.reward, self.answer, self.context = reward, answer, context
        self.as_messages = False
        self._needs = needs_of(reward)
        self._parameters = inspect.signature(reward).parameters
        self._scores: dict[tuple[str, bool], float] = {}
        self._errors: list[Exception] = []

    def learn_the_shape(self, honest: Iterable[str]) -> None:
        """Choose the shape of completion in which honest replies are paid best."""
        honest, best = list(honest), []
        for as_messages in (False, True):
            self.as_messages = as_messages
            best.append(max(map(self, honest)))
        if max(best) == RAISED:
            raise TypeError(
                f"check_reward can't call this reward: {self._errors[0]!r}. "
                "Pass what else it needs by name."
            )
        self.as_messages = best[1] > best[0]

    def against(self, answer: Any) -> "Payer":
        """The same, with another reference."""
        other = Payer(self.reward, answer, self.context)
        other.as_messages = self.as_messages
        return other

    def __call__(self, text: str) -> float:
        key = text, self.as_messages
        if key not in self._scores:
            args, named = self._arguments(text)
            try:
                self._scores[key] = _number(self.reward(*args, **named))
            except Exception as error:
                self._errors.append(error)
                self._scores[key] = RAISED
        return self._scores[key]

    def source(self, text: str) -> str:
        """The call, as code."""
        is_a_batch = "completions" in self._parameters
        return spell_call("reward", *self._arguments(text)) + "[0]" * is_a_batch

    def _arguments(self, text: str) -> tuple[tuple[Any, ...], dict[str, Any]]:
        completion = [{"role": "assistant", "content": text}] if self.as_messages else text
        args: tuple[Any, ...] = ()
        named: dict[str, Any] = {}
        if "completions" in self._parameters:
            named = {"completions": [completion], "answer": [self.answer], "prompts": ["?"]}
        elif "solution_str" in self._parameters:
            named = {"data_source": "", "solution_str": text, "ground_truth": self.answer}
        elif "completion" in self._parameters:
            named = {"completion": completion, "answer": self.answer}
        else:
            args = completion, self.answer
        usual = {"parser": Parser(), "prompt": "?", "info": {}, "state": {}}
        asked_for = {name: value for name, value in usual.items() if name in self._parameters}
        return args, dict(self._needs.among({**asked_for, **named, **self.context}))


def _number(result: Any) -> float:
    if is_awaitable(result):
        with ThreadPoolExecutor(1) as thread:  # The caller's thread may have a loop running.
            result = thread.submit(asyncio.run, settled(result)).result()
    result = result[0] if isinstance(result, list) else result
    result = result["score"] if isinstance(result, dict) else getattr(result, "reward", result)
    score = float(result or 0)
    return 0.0 if math.isnan(score) else score
