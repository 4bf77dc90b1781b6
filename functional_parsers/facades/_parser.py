"""`Parser`, the parent of the other parsers."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from ..core._combinators import extract
from ..core._found import unwrapped
from ..core._pipeline import Pipeline, pipe
from ..turns._reasoning import content_of
from ..turns._roles import get, is_commentary
from ..turns._select import NotMessages, messages_from
from ..turns._text import join_text_parts, reply_text, sdks_separator
from ._quirks import unchanged

if TYPE_CHECKING:
    import logging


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

    def __init__(self, extract_fn: Callable[[str], Any] = unchanged) -> None:
        self.extract_fn = extract_fn

    def parse_answer(self, completion: Any) -> Any:
        """The answer in a completion, or `None` if it has no assistant message."""
        if "pipeline" in self.__dict__ and self._has_its_own_pipeline():
            return self.pipeline(completion)
        return self._answer_of(completion)

    def _answer_of(self, completion: Any) -> Any:
        text = next(self._texts_backwards(completion), None)
        return None if text is None else self.parse(text)

    def parse(self, text: str) -> Any:
        """The answer in a text."""
        return unwrapped(self.extract_fn(text))

    @property
    def pipeline(self) -> Pipeline[Any, Any]:
        """`parse_answer` as a record of steps. If you assign a `Pipeline`, it runs that instead."""
        return self.__dict__["pipeline"] if "pipeline" in self.__dict__ else self._as_pipeline()

    @pipeline.setter
    def pipeline(self, own: Any) -> None:
        self.__dict__["pipeline"] = own

    def _as_pipeline(self) -> Pipeline[Any, Any]:
        return pipe(reply_text, extract(self.extract_fn))

    def _has_its_own_pipeline(self) -> bool:
        # `verifiers` has no such attribute, so a subclass may keep something else under this name.
        own = self.pipeline
        return isinstance(own, Pipeline) and own is not getattr(self, "extract_fn", None)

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

    def _texts_backwards(self, completion: Any) -> Iterator[str]:
        """The text of each assistant message, the last one first. A string is one."""
        if isinstance(completion, str):
            yield completion
            return
        for message in reversed(self.get_assistant_messages(completion)):
            has_only_role_and_content = type(message) is dict and len(message) == 2
            if has_only_role_and_content and "content" in message:
                yield self._content_to_text(message["content"] or "")
            elif is_commentary(message):
                continue
            elif sdks_separator(message) is None:
                yield self._content_to_text(content_of(message) or "")
            else:
                yield join_text_parts(message) or ""

    # Subclasses written for 0.3.1 call these two.
    def _message_field(self, message: Any, field: str, default: Any = None) -> Any:
        return get(message, field, default)

    def _content_to_text(self, content: Any) -> str:
        if type(content) is str:
            return content
        return join_text_parts({"role": "assistant", "content": content}) or ""


def _messages_from(role: str, completion: Any) -> list[Any]:
    try:
        return [] if isinstance(completion, str) else messages_from(role, completion)
    except NotMessages:
        return []


def _format_reward(_parser: Parser, /, completion: Any, **kwargs: Any) -> float:
    return _parser._score_format(completion)
