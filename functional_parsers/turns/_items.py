"""What a list may hold in place of a message: a choice, one of Harmony's channels, or a chunk."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from ._roles import get, has, opened, role_of

_ENDING_FIELDS = ("finish_reason", "stop_reason", "matched_stop")  # of a choice
_NOT_TOOLS = (None, "all", "assistant", "user")
_LANGCHAIN_CHUNKS = ("AIMessageChunk", "ChatGenerationChunk", "GenerationChunk", "Generation")
_ANTHROPIC_EVENTS = (
    *("message_start", "message_delta", "message_stop"),
    *("content_block_start", "content_block_delta", "content_block_stop"),
)
# A field that a chunk has and a message lacks, and how its SDK joins such chunks.
_CHUNK_FIELDS = {
    "choices": (
        "Use OpenAI's chat.completions.stream(…) and get_final_completion(); "
        "for text completions, join each choices[0].text."
    ),
    "candidates": 'Gemini\'s are joined by "".join(chunk.text or "" for chunk in chunks).',
    "event_type": "Fetch Gemini's whole interaction: client.interactions.get(id).",
    "done": "Call Ollama with stream=False, or join each message.content or response.",
    "stop": "Call llama.cpp with stream=false, or join each content.",
    "contentBlockDelta": "Call Bedrock's converse, or join the text of each delta.",
}


def as_messages(items: Sequence[Any]) -> Sequence[Any]:
    """The items of a list, each as a message or as an output item of the Responses API.

    >>> as_messages([{"role": "assistant", "content": "Hm.", "channel": "analysis"}])
    [{'type': 'reasoning', 'content': 'Hm.'}]
    """
    for item in items:
        if type(item) is not dict or "role" not in item or "channel" in item:
            _refuse_pieces(items)
            return [_as_message(item) for item in items]
    return items


def _as_message(item: Any) -> Any:
    if _is_choice(item):
        message = get(item, "message")
        fields = dict(message) if hasattr(message, "__iter__") else vars(message)
        return fields | {name: get(item, name) for name in _ENDING_FIELDS if has(item, name)}
    if get(item, "channel") not in ("analysis", "commentary") or role_of(item) != "assistant":
        return item
    content, recipient = get(item, "content"), get(item, "recipient")
    if recipient in _NOT_TOOLS:
        return {"type": "reasoning", "content": content}
    if isinstance(content, list):
        content = "".join(get(part, "text") or "" for part in content)
    name = recipient.removeprefix("functions.")
    return {"type": "function_call", "name": name, "arguments": content}


def _is_choice(item: Any) -> bool:
    return has(item, "finish_reason") and role_of(get(item, "message")) is not None


def _refuse_pieces(items: Sequence[Any]) -> None:
    """Raise for the pieces of one reply, or for its alternatives: neither is a conversation."""
    for item in items:
        if role_of(item) is None and (fix := _way_to_join(item)):
            raise _chunks(fix)
    for first, second in pairwise(items):
        # One of these alone may be the sum of a stream.
        if all(get(opened(one), "type") in _LANGCHAIN_CHUNKS for one in (first, second)):
            raise _chunks("LangChain's are added up: functools.reduce(operator.add, chunks).")
        if _is_choice(first) and _is_choice(second) and get(second, "index"):
            raise TypeError(
                "A completion is one reply, but this list holds several choices of a response. "
                "Pass one of them, or map the step over them: each(step)."
            )


def _way_to_join(item: Any) -> str | None:
    kind = get(item, "type")
    if kind in _ANTHROPIC_EVENTS:
        return "Use Anthropic's messages.stream(…) and get_final_message()."
    if isinstance(kind, str) and kind.startswith("response."):
        return "Use OpenAI's responses.stream(…) and get_final_response()."
    if kind is not None:  # an output item, which may have any field
        return None
    return next((fix for name, fix in _CHUNK_FIELDS.items() if has(item, name)), None)


def _chunks(fix: str) -> TypeError:
    return TypeError(
        f"A completion's list holds messages, but this one holds the chunks of a stream. {fix} "
        "If they are whole responses, map the step over them: each(step)."
    )
