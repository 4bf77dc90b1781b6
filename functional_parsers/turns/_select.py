"""Finding the assistant's messages in a completion of any shape."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from ..core._checks import describe
from ..core._found import NoAnswer
from ..core._record import loadable
from ..core._step import step
from ._items import as_messages
from ._roles import get, has, is_commentary, role_of
from ._turn import Turn

# The fields in which a response keeps what the model wrote, and whether each holds a list of
# alternatives, of which the first is read.
_ENVELOPES = (
    ("choices", True),  # OpenAI chat and text completions, inspect-ai
    ("candidates", True),  # Gemini
    ("generations", True),  # LangChain
    ("outputs", True),  # vLLM
    ("output", False),  # OpenAI Responses, Bedrock
    ("message", False),  # a choice, verifiers, Ollama
    ("messages", False),
    ("conversations", False),  # ShareGPT
)
_MAX_ENVELOPES = 6
_OUTPUT_ITEMS = ("reasoning", "thought", "function_call", "custom_tool_call")
_RESULT_ITEMS = ("function_call_output", "custom_tool_call_output", "function_result")
_ABSENT = object()
NO_REPLY = NoAnswer("there is no assistant message with a reply")


class NotMessages(TypeError):
    """A list or dict that holds no messages, where `verifiers` 0.3.1 gives `None`."""


def is_list(value: object) -> bool:
    """Whether this is a list, or what pandas, Arrow and protobuf give in place of one."""
    if isinstance(value, (list, tuple)):
        return True
    if value is None or isinstance(value, (str, int, float, dict)):
        return False
    return (
        isinstance(value, Iterable)
        and not isinstance(value, (bytes, bytearray, memoryview, Mapping))
        and not hasattr(value, "model_dump")  # A pydantic model iterates over its fields.
    )


def ends_in_a_bare_message(completion: Any) -> bool:
    """Whether this is the commonest list: its last message is the assistant's, and is only text."""
    last = completion[-1] if type(completion) is list and completion else None
    if type(last) is not dict or len(last) != 2:
        return False
    return last.get("role") == "assistant" and type(last.get("content")) is str


def messages_of(completion: Any) -> Sequence[Any]:
    """The messages or output items of a completion; a string counts as one from the assistant."""
    return _unpacked(completion)[1]


def envelopes_of(completion: Any) -> list[Any]:
    """What a completion's messages are wrapped in, such as a response and its first choice."""
    return _unpacked(completion)[0]


def _unpacked(completion: Any) -> tuple[list[Any], Sequence[Any]]:
    inner = completion.reply if isinstance(completion, Turn) else completion
    envelopes: list[Any] = []
    for _ in range(_MAX_ENVELOPES):
        if isinstance(inner, list | tuple):
            is_steps = inner and get(inner[-1], "type") == "model_output"
            return envelopes, _merged(inner) if is_steps else as_messages(inner)
        if inner is None:
            return envelopes, ()
        if isinstance(inner, str):
            return envelopes, [{"role": "assistant", "content": inner}]
        if role_of(inner) is not None:
            return envelopes, as_messages([inner])
        outer, inner = inner, _contents(inner)
        if inner is _ABSENT:
            if is_list(outer):
                return envelopes, as_messages(list(outer))
            if envelopes or _is_output_item(outer):
                return envelopes, [outer]
            break
        envelopes.append(outer)
    raise _not_a_completion(completion)


def _contents(envelope: Any) -> Any:
    if has(envelope, "status") and (steps := _steps(envelope)) is not None:
        return _merged(steps)
    present = False
    for name, alternatives in _ENVELOPES:
        inner = get(envelope, name, _ABSENT)
        present = present or inner is not _ABSENT
        if inner is _ABSENT or inner is None:
            continue
        while alternatives and is_list(inner):
            inner = next(iter(inner), None)
        return inner
    if role_of(content := get(envelope, "content")) is not None:  # a Gemini candidate
        return content
    if isinstance(text := get(envelope, "text"), str) and _is_plain_generation(envelope):
        return text
    if has(envelope, "done") and has(envelope, "response"):  # Ollama's `generate`
        thinking = get(envelope, "thinking")
        return {"role": "assistant", "content": get(envelope, "response"), "thinking": thinking}
    if has(envelope, "stop_type") and isinstance(content, str):  # llama.cpp's own API
        return content
    # Gemini leaves the candidates out when it blocks a prompt.
    blocked = get(envelope, "prompt_feedback") or get(envelope, "promptFeedback")
    return None if present or blocked else _ABSENT


def _is_plain_generation(item: Any) -> bool:
    return (
        get(item, "index") is not None  # OpenAI's text completions, vLLM
        or get(item, "type") in ("Generation", "GenerationChunk")  # LangChain
        or has(item, "generation_info")
        or has(item, "meta_info")  # SGLang
    )


def _steps(interaction: Any) -> list[Any] | None:
    """The steps of one of Gemini's interactions. The older kind has the parts of only one."""
    if has(interaction, "steps"):
        return list(get(interaction, "steps") or ())
    parts = get(interaction, "outputs")
    are_parts = is_list(parts) and all(get(part, "type") for part in parts)
    return [{"type": "model_output", "content": parts}] if are_parts else None


def _merged(steps: Iterable[Any]) -> list[Any]:
    """Gemini's steps, with each reply as one: it may be cut into several, around its thoughts."""
    merged: list[Any] = []
    reply: list[Any] | None = None
    for item in steps:
        kind = get(item, "type")
        if kind != "model_output":
            merged.append(item)
            reply = reply if kind == "thought" else None
            continue
        if reply is None:
            reply = []
            merged.append({"type": kind, "content": reply})
        content = get(item, "content")
        reply += content if is_list(content) else [content]
    return merged


def _is_output_item(item: Any) -> bool:
    return get(item, "type") in _OUTPUT_ITEMS


def _not_a_completion(value: object) -> TypeError:
    if isinstance(value, bytes | bytearray):
        fix = "Decode it first: data.decode()."
    elif isinstance(value, Mapping):
        fix = 'Pass the field that holds the completion, such as row["completion"].'
    else:
        fix = "Pass the model's text or its messages."
    return (NotMessages if isinstance(value, Mapping) else TypeError)(
        "A completion is a string, a message, a list of messages or an SDK's response, "
        f"but got {describe(value)}. {fix}"
    )


@loadable
@step(takes="completion", gives="message")
def select_last_assistant(completion: Any) -> Any:
    """The last assistant message, or `None`. A string passes through.

    >>> turns = [{"role": "assistant", "content": "7"}, {"role": "tool", "content": "ok"}]
    >>> select_last_assistant(turns)
    {'role': 'assistant', 'content': '7'}

    See also: `reply_text`.
    """
    if type(completion) is list and completion:
        last = completion[-1]
        is_assistant = type(last) is dict and last.get("role") == "assistant"
        if is_assistant and "phase" not in last and "channel" not in last:
            return last
    elif isinstance(completion, (str, Turn)):
        return completion
    messages = messages_of(completion)
    has_no_reply = False
    for message in reversed(messages):
        role = role_of(message)
        if role == "assistant":
            if not is_commentary(message):
                return message
            has_no_reply = True
        elif role is None and _is_output_item(message):
            has_no_reply = True
        elif has_no_reply and role == "user":
            return NO_REPLY  # An earlier turn's reply is not this turn's.
    if messages and isinstance(messages[-1], str | list | int | float):
        raise NotMessages(
            f"A completion's list holds messages, but this one holds {describe(messages[-1])}. "
            "For a batch of completions, map the step over it: each(step). "
            'For the chunks of a stream, join them: "".join(chunks).'
        )
    return NO_REPLY


def messages_from(role: str, completion: Any) -> list[Any]:
    """Every message of one role."""
    return [
        message
        for message in messages_of(completion)
        if (type(message) is dict and message.get("role") == role) or role_of(message) == role
    ]


def last_items(completion: Any) -> list[Any]:
    """The last assistant message, with the Responses items that were written beside it."""
    return next(_turns_backwards(completion), [])


def items_of_turns(completion: Any) -> list[list[Any]]:
    """The same for each of the assistant's turns."""
    return [*_turns_backwards(completion)][::-1]


def _turns_backwards(completion: Any) -> Iterator[list[Any]]:
    items: list[Any] = []
    has_message = False
    for item in reversed(messages_of(completion)):
        role = role_of(item)
        is_a_reply = role == "assistant" and not is_commentary(item)
        is_anothers = role != "assistant" and (role or get(item, "type") in _RESULT_ITEMS)
        if items and (is_anothers or (is_a_reply and has_message)):
            yield items[::-1]
            items, has_message = [], False
        if is_a_reply or (role is None and _is_output_item(item)):
            items.append(item)
            has_message = has_message or is_a_reply
    if items:
        yield items[::-1]
