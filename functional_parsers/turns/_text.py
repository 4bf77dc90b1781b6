"""The text of a message."""

from itertools import chain
from typing import Any

from ..core._checks import describe
from ..core._found import NoAnswer
from ..core._pipeline import Pipeline, pipe
from ..core._record import loadable, named
from ..core._step import step
from ._reasoning import content_of, is_reasoning
from ._roles import get, has, is_commentary, opened, role_of
from ._select import (
    NO_REPLY,
    is_list,
    messages_from,
    select_last_assistant,
)
from ._turn import Turn

_TEXT_TYPES = (None, "text", "output_text")
_TOOL_FIELDS = (  # of the parts that have no type
    *("function_call", "executable_code", "code_execution_result", "tool_call", "toolUse"),
    *("functionCall", "executableCode", "codeExecutionResult", "toolCall"),
)
_INSPECT_SOURCES = ("input", "generate", "operator")


def _part_text(part: Any) -> str | None:
    if isinstance(part, str):
        return part
    if is_reasoning(part) or (isinstance(part, dict) and part.get("type") not in _TEXT_TYPES):
        return None
    if cited := get(part, "citationsContent"):  # Bedrock
        return "".join(get(piece, "text") or "" for piece in get(cited, "content") or ())
    text = get(part, "text")
    return text if isinstance(text, str) else None


def content_text(content: Any, between: str = " ") -> str:
    """The text in a message's content, whatever that is."""
    if isinstance(content, str):
        return content
    if not is_list(content):
        return ""
    texts: list[str] = []
    for part in content:
        if (text := None if is_commentary(part) else _part_text(part)) is not None:
            texts.append(text)
        elif texts and not between and _interrupts(part) and not texts[-1].endswith("\n"):
            texts.append("\n\n")
    return between.join(texts).strip()


def _interrupts(part: Any) -> bool:
    """Whether the text after a part is a new one. Gemini may cut a word around a thought."""
    kind = get(part, "type")
    return kind != "thought" if kind else any(get(part, name) for name in _TOOL_FIELDS)


def sdks_separator(message: Any) -> str | None:
    """What the SDK that made a message puts between its parts; `None` for a plain message."""
    if get(message, "source") in _INSPECT_SOURCES:
        return "\n"
    # The messages of Anthropic, OpenAI Responses, LangChain and Gemini's interactions have a type.
    if get(opened(message), "type") or has(message, "parts"):
        return ""
    return None


def _between(message: Any, parts: list[Any]) -> str:
    separators = chain([sdks_separator(message)], map(_between_parts_like, parts))
    return next((one for one in separators if one is not None), " ")


def _between_parts_like(part: Any) -> str | None:
    """The separator of a provider's part that was put in a plain message."""
    if has(part, "internal"):  # inspect-ai
        return "\n"
    is_typeless = isinstance(part, dict) and "type" not in part  # Gemini, Bedrock
    is_own = has(part, "citations") or has(part, "thought") or get(part, "type") == "output_text"
    return "" if is_typeless or is_own else None


@loadable
@step(takes="message", gives="text")
def join_text_parts(message: Any) -> str:
    """The text of a message or of its content. Parts that are not text are skipped.

    Parts are joined as their provider's SDK joins them, and those of a plain message by a space.

    >>> join_text_parts([{"type": "text", "text": "a"}, {"type": "image"}, "b"])
    'a b'
    >>> join_text_parts({"role": "model", "parts": [{"text": "12"}, {"text": "34"}]})
    '1234'
    """
    if type(message) is dict:
        content = message.get("content")
        if type(content) is str and len(message) <= 2 and "role" in message:
            return content
    elif isinstance(message, str):
        return message
    elif isinstance(message, Turn):
        return message.reply
    if role_of(message) is not None or content_of(message) is not None:
        content = content_of(message)
        parts = list(content) if is_list(content) else []
        return content_text(parts, _between(message, parts)) if parts else content_text(content)
    if is_list(message):
        parts = list(message)
        if not any(map(role_of, parts)):
            return content_text(parts, _between(None, parts))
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
    texts = tuple(join_text_parts(reply) or "" for reply in replies)
    return texts or NO_REPLY
