"""The text of a message."""

from typing import Any

from ..core._checks import describe
from ..core._found import NoAnswer
from ..core._pipeline import Pipeline, pipe
from ..core._record import loadable, named
from ..core._step import step
from ._roles import get, is_commentary, opened, role_of
from ._select import is_list, messages_from, messages_of, select_last_assistant

_CONTENT_FIELDS = ("content", "parts", "value")  # most providers; Gemini; ShareGPT
_TEXT_TYPES = (None, "text", "output_text")
REASONING_TYPES = (
    "thinking",
    "redacted_thinking",
    "reasoning",
    "reasoning_text",
    "reasoning_content",
    "summary_text",
)


def content_of(message: Any) -> Any:
    """A message's string or list of parts, or `None`."""
    message = opened(message)
    for name in _CONTENT_FIELDS:
        if (content := get(message, name)) is not None:
            return content
    return None


def parts_of(message: Any) -> list[Any]:
    """A message's parts; none if its content is a string."""
    content = content_of(message)
    return list(content) if is_list(content) else []


def is_reasoning(part: Any) -> bool:
    """Whether a part holds reasoning that the server split out."""
    return get(part, "type") in REASONING_TYPES or get(part, "thought") is True


def _part_text(part: Any) -> str | None:
    if isinstance(part, str):
        return part
    if is_reasoning(part) or (isinstance(part, dict) and part.get("type") not in _TEXT_TYPES):
        return None
    text = get(part, "text")
    return text if isinstance(text, str) else None


def content_text(content: Any) -> str:
    """The text in a message's content, whatever that is."""
    if isinstance(content, str):
        return content
    if not is_list(content):
        return ""
    return " ".join([text for text in map(_part_text, content) if text is not None]).strip()


@loadable
@step(takes="message", gives="text")
def join_text_parts(message: Any) -> str | None:
    """The text of a message or of its content: text parts joined by a space, others skipped.

    >>> join_text_parts([{"type": "text", "text": "a"}, {"type": "image"}, "b"])
    'a b'
    >>> join_text_parts({"role": "assistant", "content": None})
    ''
    """
    return message_text(message)


def message_text(message: Any) -> str | None:
    """What `join_text_parts` gives, for callers that are no pipeline."""
    if type(message) is str:
        return message
    if type(message) is dict:
        content = message.get("content")
        if type(content) is str:
            return content
    elif message is None or isinstance(message, str):
        return message
    if role_of(message) is not None or content_of(message) is not None:
        return content_text(content_of(message))
    if is_list(message):
        parts = list(message)
        if not any(map(role_of, parts)):
            return content_text(parts)
        raise TypeError(
            "join_text_parts reads one message, but got a list of messages. "
            "Put select_last_assistant before it, or use reply_text, which is both."
        )
    if isinstance(message, dict) or hasattr(message, "content") or hasattr(message, "text"):
        return content_text([message])
    raise TypeError(
        f"join_text_parts reads a message or its content, but got {describe(message)}. "
        "For a whole completion, use reply_text."
    )


reply_text: Pipeline[Any, str] = named("reply_text", pipe(select_last_assistant, join_text_parts))
"""The text of the last assistant message, in a completion of any shape."""


def assistant_texts(completion: Any) -> list[str]:
    """The text of every assistant message; a string counts as one."""
    texts = []
    for message in completion if type(completion) is list else messages_of(completion):
        is_plain = type(message) is dict and message.get("role") == "assistant"
        if is_plain or role_of(message) == "assistant":
            texts.append(message_text(message) or "")
    return texts


@loadable
@step(takes="completion", gives="texts")
def all_replies(completion: Any) -> tuple[str, ...] | NoAnswer:
    """The text of every assistant turn, as a tuple; `None` if there is no such turn.

    >>> turns = [("assistant", "e4"), ("user", "e5"), ("assistant", "Nf3")]
    >>> all_replies([{"role": role, "content": text} for role, text in turns])
    ('e4', 'Nf3')

    See also: `reply_text`, `each`.
    """
    replies = [m for m in messages_from("assistant", completion) if not is_commentary(m)]
    texts = tuple(message_text(reply) or "" for reply in replies)
    return texts or NoAnswer("there is no assistant message with a reply")
