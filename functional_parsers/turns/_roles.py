"""Who wrote a message, in each provider's words."""

from collections.abc import Mapping
from typing import Any

# What other providers call each role.
_ROLES = {
    "model": "assistant",  # Gemini
    "gpt": "assistant",  # ShareGPT
    "chatgpt": "assistant",
    "function_call": "assistant",
    "observation": "tool",
    "human": "user",  # ShareGPT and LangChain
    "ai": "assistant",  # LangChain
}
# LangChain, and Gemini's interactions, tell a message's role by its type.
_TYPES = {
    "ai": "assistant",
    "AIMessageChunk": "assistant",
    "human": "user",
    "HumanMessageChunk": "user",
    "system": "system",
    "SystemMessageChunk": "system",
    "tool": "tool",
    "ToolMessageChunk": "tool",
    "model_output": "assistant",
    "user_input": "user",
    "system_input": "system",
}


def get(item: Any, name: str, default: Any = None) -> Any:
    """A field of a dict, or an attribute of an object."""
    if type(item) is dict or isinstance(item, Mapping):
        return item.get(name, default)
    return getattr(item, name, default)


def has(item: Any, name: str) -> bool:
    """Whether a dict or an object has a field, even one that is `None`."""
    return name in item if type(item) is dict or isinstance(item, Mapping) else hasattr(item, name)


def opened(message: Any) -> Any:
    """The message inside LangChain's two saved forms; any other message as it is."""
    if isinstance(message, dict) and "content" not in message:
        inner = message.get("kwargs") if "lc" in message else message.get("data")
        if isinstance(inner, dict) and "type" in message:
            return {"type": message["type"], **inner}
    return message


def role_of(message: Any) -> str | None:
    """The role in OpenAI's words, or `None` if this is not a message.

    >>> role_of({"from": "gpt", "value": "Hi"}), role_of({"type": "text", "text": "Hi"})
    ('assistant', None)
    """
    role = get(message, "role")
    if role is None:
        role = get(message, "from")
    if role is None and (author := get(message, "author")) is not None:  # openai-harmony
        role = get(author, "role")
    if isinstance(role, str):
        return _ROLES.get(role, role)
    kind = get(opened(message), "type")
    return _TYPES.get(kind) if isinstance(kind, str) else None


def is_commentary(message: Any) -> bool:
    """Whether this is what the Responses API says while it works, rather than its answer."""
    return "commentary" in (get(message, "phase"), get(get(message, "extras"), "phase"))
