"""`Parser`, the parent of the other parsers."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from inspect import unwrap
from typing import Any

from ..core._combinators import extract
from ..core._found import NoAnswer, unwrapped
from ..core._pipeline import AnyStep, Pipeline, pipe
from ..messages._roles import get
from ..messages._select import NotMessages, messages_from
from ..messages._text import content_text, reply_text
from ._logger import HasLogger
from ._quirks import lenient_messages, lenient_texts, unchanged

_HOOKS = ("get_assistant_messages", "_content_to_text")
# The logic of `reply_text`'s steps. Called through `@step`, they would be slower than 0.3.1.
_TO_TEXT = tuple(unwrap(step) for step in reply_text.steps)


class Parser(HasLogger):
    """Applies `extract_fn` to the text of the last assistant message.

    >>> parser = Parser(str.upper)
    >>> parser.parse_answer([{"role": "assistant", "content": "four"}])
    'FOUR'
    >>> parser.pipeline
    pipe(select_last_assistant, join_text_parts, extract(str.upper))
    """

    # The steps between the reply's text and `extract_fn`.
    _before_extracting: tuple[AnyStep, ...] = ()
    # Whether a subclass has its own way to find messages or their text, which must be called.
    _reads_its_own_way = False

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        cls._reads_its_own_way = any(getattr(cls, h) is not getattr(Parser, h) for h in _HOOKS)

    def __init__(self, extract_fn: Callable[[str], Any] = unchanged) -> None:
        self.extract_fn = extract_fn

    @property
    def pipeline(self) -> Pipeline[Any, Any]:
        """The frozen record that gives what `parse_answer` gives, with today's `extract_fn`."""
        return self.__dict__["pipeline"] if "pipeline" in self.__dict__ else self._assemble()

    @pipeline.setter
    def pipeline(self, own: Any) -> None:
        # 0.3.1 has no such attribute, so a subclass may already use the name.
        self.__dict__["pipeline"] = own

    def _assemble(self) -> Pipeline[Any, Any]:
        return pipe(reply_text, *self._before_extracting, extract(self.extract_fn))

    def parse(self, text: str) -> Any:
        """The answer in a text: the steps of `pipeline` that follow `reply_text`."""
        for step in self._before_extracting:
            text = step(text)
        return unwrapped(self.extract_fn(text))

    def parse_answer(self, completion: Any) -> Any:
        """The answer in a completion, or `None` if it has no assistant message."""
        try:
            for step in (self._last_text,) if self._reads_its_own_way else _TO_TEXT:
                completion = step(completion)
                if type(completion) is NoAnswer:
                    return None
        except NotMessages:
            return None
        return self.parse(completion)

    def get_assistant_messages(self, completion: Any) -> list[Any]:
        """The messages whose role is "assistant"."""
        return _messages_from("assistant", completion)

    def get_system_messages(self, completion: Any) -> list[Any]:
        """The messages whose role is "system"."""
        return _messages_from("system", completion)

    def get_user_messages(self, completion: Any) -> list[Any]:
        """The messages whose role is "user"."""
        return _messages_from("user", completion)

    def get_tool_messages(self, completion: Any) -> list[Any]:
        """The messages whose role is "tool"."""
        return _messages_from("tool", completion)

    def get_format_reward_func(self) -> Callable[..., float]:
        """A reward function for the format that this parser expects. Here it is always 1.0."""
        # Unlike a closure, a partial pickles; unlike a method, it can be renamed.
        reward: Any = partial(_format_reward, self)
        reward.__name__ = "format_reward_func"
        return reward  # type: ignore[no-any-return]

    def _score_format(self, completion: Any) -> float:
        return 1.0

    def _assistant_texts(self, completion: Any) -> list[str]:
        if isinstance(completion, str):
            return [completion]
        if self._reads_its_own_way:
            messages = self.get_assistant_messages(completion)
            return [self._content_to_text(get(message, "content") or "") for message in messages]
        return lenient_texts(completion)

    def _last_text(self, completion: Any) -> str | NoAnswer:
        texts = self._assistant_texts(completion)
        return texts[-1] if texts else NoAnswer("there is no assistant message")

    # Subclasses written for 0.3.1 call these two.
    def _message_field(self, message: Any, field: str, default: Any = None) -> Any:
        return get(message, field, default)

    def _content_to_text(self, content: Any) -> str:
        return content_text(content)


def _messages_from(role: str, completion: Any) -> list[Any]:
    if type(completion) is not list:
        completion = () if isinstance(completion, str) else lenient_messages(completion)
    return messages_from(role, completion)


def _format_reward(_parser: Parser, /, completion: Any, **kwargs: Any) -> float:
    """Stored pickles name this function, so it can't move."""
    return _parser._score_format(completion)
