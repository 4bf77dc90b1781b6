"""A message's parts, and the reasoning that a server has already split from its reply."""

from typing import Any

from ._roles import get, opened, role_of
from ._select import is_list

# Most providers; Gemini; ShareGPT; the older of Gemini's interactions.
_CONTENT_FIELDS = ("content", "parts", "value", "outputs")
_REASONING_TYPES = (
    "thinking",
    "thought",
    "redacted_thinking",
    "reasoning",
    "reasoning_text",
    "reasoning_content",
    "summary_text",
)
# Servers often fill several of a message's fields with the same text, so the first one is read.
_MESSAGE_FIELDS = (
    "reasoning_content",
    "reasoning",
    "thinking",
    "thinking_blocks",
    "reasoning_details",
)
_PART_FIELDS = ("thinking", "reasoning", "text", "content", "summary", "reasoningText")
_MAX_NESTING = 3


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
    return get(part, "type") in _REASONING_TYPES or get(part, "thought") is True


def was_split(message: Any) -> bool:
    """Whether a server split the reasoning off, though there may have been none in the block."""
    if any(get(part, "type") == "output_text" for part in parts_of(message)):
        return True  # The Responses API keeps its reasoning in an item beside the message.
    return any(isinstance(get(opened(message), name), str) for name in _MESSAGE_FIELDS)


def reasoning_of(item: Any) -> list[str]:
    """The pieces of reasoning in a message, or in an output item of the Responses API.

    >>> reasoning_of({"role": "assistant", "content": [{"type": "thinking", "thinking": "Hm."}]})
    ['Hm.']
    """
    if role_of(item) is None:
        return _texts(item) if is_reasoning(item) else []
    parts = [get(part, "reasoningContent") or part for part in parts_of(item)]
    found = _texts([part for part in parts if is_reasoning(part) or get(part, "reasoningText")])
    for holder in (opened(item), get(opened(item), "additional_kwargs")):
        for name in _MESSAGE_FIELDS:
            found = found or _texts(get(holder, name))
    return found


def _texts(value: Any, depth: int = 0) -> list[str]:
    if isinstance(value, str):
        return [value.strip()] if value.strip() else []
    if value is None or depth > _MAX_NESTING:
        return []
    if is_list(value):
        return [text for part in value for text in _texts(part, depth + 1)]
    # In a redacted part of inspect-ai's, `reasoning` is ciphertext.
    names = ("summary",) if get(value, "redacted") else _PART_FIELDS
    return next(filter(None, (_texts(get(value, name), depth + 1) for name in names)), [])
