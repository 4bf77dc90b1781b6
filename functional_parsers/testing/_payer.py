"""A reward of any host's convention, as a function from a reply's text to its score."""

import math
from collections.abc import Callable, Iterable
from itertools import product
from typing import Any

from ..core._record import spell_call
from ..facades._parser import Parser
from ..rewards._functions import Arguments, Signature, grade_from
from ..rewards._waiting import waited

# How TRL, verl and a Rubric call a reward, by their name for the reply.
_CONVENTIONS = {
    "completions": Signature.of(lambda completions, answer, prompts: None),
    "solution_str": Signature.of(lambda data_source, solution_str, ground_truth: None),
    "completion": Signature.of(lambda completion, answer: None),
}
_HOSTS_COLUMNS: dict[str, dict[str, Any]] = {
    "completions": {"prompts": ["?"]},
    "solution_str": {"data_source": ""},
}
RAISED = -math.inf  # A trainer would pay nothing, or stop.


class Payer:
    """It calls the reward once for each text, with a string or messages as the reward prefers."""

    def __init__(self, reward: Callable[..., Any], answer: Any, context: dict[str, Any]) -> None:
        self.reward, self.answer, self.context = reward, answer, context
        self.shape = ("positional", False)  # how to call it, and whether with messages
        self._takes = Signature.of(reward)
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
        if named := [name for name in _CONVENTIONS if name in self._takes.named]:
            return named[:1]
        return ["positional"] if self._takes.named else ["positional", *_CONVENTIONS]

    def against(self, answer: Any) -> "Payer":
        """The same, with another reference."""
        other = Payer(self.reward, answer, self.context)
        other.shape = self.shape
        return other

    def __call__(self, text: str) -> float:
        key = text, self.shape
        if key not in self._scores:
            try:
                self._scores[key] = self._score(text)
            except Exception as error:
                self._errors.append(error)
                self._scores[key] = RAISED
        return self._scores[key]

    def source(self, text: str) -> str:
        """The call, as code."""
        call = spell_call("reward", *self._arguments(text))
        return f"{call}[0]" if self.shape[0] == "completions" else call

    def _score(self, text: str) -> float:
        args, named = self._arguments(text)
        result = waited(self.reward(*args, **named))
        return grade_from(result[0] if isinstance(result, list) else result, "The reward").score

    def _arguments(self, text: str) -> Arguments:
        convention, as_messages = self.shape
        is_text = not as_messages or convention == "solution_str"
        completion: Any = text if is_text else [{"role": "assistant", "content": text}]
        usual = {"parser": Parser(), "prompt": "?", "info": {}, "state": {}}
        row = {name: usual[name] for name in usual if name in self._takes.named}
        context = self._takes.accepted(self.context)
        if convention == "positional":
            return (completion, self.answer), row | context
        answer = self.answer
        if convention == "completions":
            completion, answer = [completion], [answer]
        takes = self._takes if self._takes.named else _CONVENTIONS[convention]
        row |= _HOSTS_COLUMNS.get(convention, {}) | context
        args, named = takes.arguments(completion, answer, row, "The reward")
        return args, named | context
