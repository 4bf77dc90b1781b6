"""`Parser`, the parent of the other parsers."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from ..core._combinators import extract
from ..core._found import unwrapped
from ..core._pipeline import AnyStep, Pipeline, pipe
from ..turns._roles import get
from ..turns._select import NotMessages, messages_from
from ..turns._text import content_text, reply_text
from ._quirks import lenient_messages, lenient_texts, unchanged

if TYPE_CHECKING:
    import logging

_HOOKS = ("get_assistant_messages", "_content_to_text")
_SETTINGS = ("extract_fn", "answer_field")


class HasLogger:
    """The `logger` attribute of every facade."""

    @cached_property
    def logger(self) -> logging.Logger:
        """A logger named for the class, made on first use: `logging` is slow to import."""
        import logging

        return logging.getLogger(f"functional_parsers.{type(self).__name__}")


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

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_running"}

    def __setattr__(self, name: str, value: Any) -> None:
        super().__setattr__(name, value)
        vars(self).pop("_running", None)

    @property
    def pipeline(self) -> Pipeline[Any, Any]:
        """The frozen record that `parse_answer` runs. It follows `extract_fn`, unless assigned."""
        return self.__dict__["pipeline"] if "pipeline" in self.__dict__ else self._assemble()

    @pipeline.setter
    def pipeline(self, own: Any) -> None:
        self.__dict__["pipeline"] = own

    def parse_answer(self, completion: Any) -> Any:
        """The answer in a completion, or `None` if it has no assistant message."""
        if self._reads_its_own_way or self.parse != self._parse_as_the_pipeline_does:
            return self._through_the_hooks(completion)
        try:
            return self._running(completion)
        except NotMessages:
            return None

    def parse(self, text: str) -> Any:
        """The answer in a text: the steps of `pipeline` that follow `reply_text`."""
        for step in self._before_extracting:
            text = step(text)
        return unwrapped(self.extract_fn(text))

    _parse_as_the_pipeline_does = parse

    @cached_property
    def _running(self) -> AnyStep:
        """The pipeline's call, which is kept until an attribute is assigned."""
        if any(isinstance(getattr(type(self), name, None), property) for name in _SETTINGS):
            return self._through_the_hooks  # A computed setting changes without being assigned.
        pipeline = self.pipeline
        # 0.3.1 has no such attribute, so a subclass may use the name for something else.
        if not isinstance(pipeline, Pipeline) or pipeline is getattr(self, "extract_fn", None):
            pipeline = self._assemble()
        return pipeline.__call__

    def _assemble(self) -> Pipeline[Any, Any]:
        return pipe(reply_text, *self._before_extracting, extract(self.extract_fn))

    def _through_the_hooks(self, completion: Any) -> Any:
        try:
            if self._reads_its_own_way:
                text = next(reversed(self._assistant_texts(completion)), None)
            else:
                text = reply_text(completion)
        except NotMessages:
            return None
        return None if text is None else self.parse(text)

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
