"""A reward of any host's convention, as a function from a reply's text to its score."""

import asyncio
import inspect
import math
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from typing import Any

from ..core._record import spell_call
from ..facades._parser import Parser
from ..facades._reward_funcs import is_awaitable, needs_of, settled

_CONVENTIONS = ("completions", "solution_str", "completion")  # of TRL, verl and a Rubric
RAISED = -math.inf  # A trainer would pay nothing, or stop.


class Payer:
    """It calls the reward once for each text, with a string or messages as the reward prefers."""

    def __init__(self, reward: Callable[..., Any], answer: Any, context: dict[str, Any]) -> None:
        self.reward, self.answer, self.context = reward, answer, context
        self.shape = ("positional", False)  # how to call it, and whether with messages
        self._needs = needs_of(reward)
        self._parameters = inspect.signature(reward).parameters
        self._scores: dict[tuple[str, tuple[str, bool]], float] = {}
        self._errors: list[Exception] = []

    def learn_the_shape(self, honest: Iterable[str]) -> None:
        """Choose the way of calling in which honest replies are paid best."""
        honest, best = list(honest), {}
        for shape in product(self._conventions(), (False, True)):
            self.shape = shape
            best[shape] = max(map(self, honest))
        if max(best.values()) == RAISED:
            raise TypeError(
                f"check_reward can't call this reward: {self._errors[0]!r}. "
                "Pass what else it needs by name."
            )
        self.shape = max(best, key=best.__getitem__)

    def _conventions(self) -> list[str]:
        """The name under which the reward takes a reply; if it takes anything, each in turn."""
        if named := [name for name in _CONVENTIONS if name in self._parameters]:
            return named[:1]
        takes_anything = all(
            p.kind in (p.VAR_POSITIONAL, p.VAR_KEYWORD) for p in self._parameters.values()
        )
        return ["positional", *_CONVENTIONS * takes_anything]

    def against(self, answer: Any) -> "Payer":
        """The same, with another reference."""
        other = Payer(self.reward, answer, self.context)
        other.shape = self.shape
        return other

    def __call__(self, text: str) -> float:
        key = text, self.shape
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
        is_a_batch = self.shape[0] == "completions"
        return spell_call("reward", *self._arguments(text)) + "[0]" * is_a_batch

    def _arguments(self, text: str) -> tuple[tuple[Any, ...], dict[str, Any]]:
        convention, as_messages = self.shape
        completion = [{"role": "assistant", "content": text}] if as_messages else text
        args: tuple[Any, ...] = ()
        named: dict[str, Any] = {}
        if convention == "completions":
            named = {"completions": [completion], "answer": [self.answer], "prompts": ["?"]}
        elif convention == "solution_str":
            named = {"data_source": "", "solution_str": text, "ground_truth": self.answer}
        elif convention == "completion":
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
