"""Whether the provider says that a completion ran into the token limit."""

from collections.abc import Iterator
from typing import Any

from ..core._found import NoAnswer
from ..core._record import loadable
from ..core._step import step
from ._roles import get, opened
from ._select import envelopes_of, last_items

_AT_THE_LIMIT = (
    "length",  # OpenAI chat, vLLM, SGLang, Ollama, Mistral
    "max_tokens",  # Anthropic, Gemini, Bedrock, Cohere, inspect-ai
    "model_length",  # Mistral, inspect-ai
    "model_context_window_exceeded",  # Anthropic, Bedrock
    "context_exceeded",  # LangChain
    "continuation",  # Gemini
    "pause_turn",  # Anthropic
)
_IN_ORDER = (
    *("stop", "end_turn", "stop_sequence", "eos", "eos_token", "complete", "completed", "unknown"),
    *("tool_calls", "tool_call", "tool_use", "function_call", "finish_reason_unspecified", ""),
)
# The fields that say why the model stopped, and the values that mean the limit.
_SIGNS: dict[str, tuple[object, ...]] = {
    "finish_reason": _AT_THE_LIMIT,
    "finishReason": _AT_THE_LIMIT,
    "stop_reason": _AT_THE_LIMIT,
    "stopReason": _AT_THE_LIMIT,
    "done_reason": _AT_THE_LIMIT,
    "normalized_finish_reason": _AT_THE_LIMIT,
    "is_truncated": (True,),  # verifiers
    # OpenAI Responses and its items, Gemini's interactions
    "status": ("incomplete", "budget_exceeded", "requires_continuation"),
}
# LangChain and SGLang keep those fields in these.
_METADATA = ("response_metadata", "generation_info", "meta_info")


class _CutText(str):
    __slots__ = ()


class _CutMessages(list[Any]):
    __slots__ = ()


def as_cut_off(completion: Any) -> Any:
    """An equal completion that `is_cut_off`, for a host or a file that says so beside it."""
    if isinstance(completion, dict):
        return completion | {"is_truncated": True}
    if isinstance(completion, str):
        return _CutText(completion)
    return _CutMessages(completion) if isinstance(completion, list | tuple) else completion


def is_cut_off(completion: Any) -> bool:
    """Whether the response, its first choice or its last turn has a sign of the token limit.

    >>> is_cut_off({"role": "assistant", "content": "12", "stop_reason": "max_tokens"})
    True
    """
    if isinstance(completion, str | _CutMessages):
        return isinstance(completion, _CutText | _CutMessages)
    for holder in _holders(completion):
        # The Responses API is also "incomplete" when a filter stops it, and then it says so.
        if reason := get(get(holder, "incomplete_details"), "reason"):
            return reason in ("max_output_tokens", "max_tokens")
        if any(_plain(get(holder, name)) in values for name, values in _SIGNS.items()):
            return True
    return False


def mishap(completion: Any) -> str | None:
    """What stopped the model, if that was neither its own choice nor the token limit.

    >>> mishap({"choices": [{"message": {"role": "assistant"}, "finish_reason": "content_filter"}]})
    'content_filter'
    """
    for holder in () if isinstance(completion, str) else _holders(completion):
        # Only the first counts: beside `finish_reason`, vLLM's `stop_reason` is the stop string.
        signs = [
            get(get(holder, "incomplete_details"), "reason"),
            *(get(holder, n) for n in _SIGNS),
        ]
        sign = next((one for one in map(_plain, signs) if isinstance(one, str)), "")
        if sign not in (*_IN_ORDER, *_AT_THE_LIMIT, *_SIGNS["status"], "max_output_tokens"):
            return sign
    return None


def _holders(completion: Any) -> Iterator[Any]:
    for holder in map(opened, [*envelopes_of(completion), *last_items(completion)]):
        yield holder
        yield from (found for name in _METADATA if (found := get(holder, name)) is not None)


def _plain(sign: Any) -> object:
    """A field's value in lower case. Gemini's is an enum, and SGLang's is `{"type": "length"}`."""
    sign = sign.get("type") if isinstance(sign, dict) else getattr(sign, "name", sign)
    return sign.lower() if isinstance(sign, str) else sign is True


@loadable
@step(takes="completion", gives="completion")
def unless_cut_off(completion: Any) -> Any:
    """The completion, or `None` if its provider says that it hit the token limit.

    A bare string, or a message without its response, may not say; then it passes.

    >>> choice = {"message": {"role": "assistant", "content": "It is 12"}}
    >>> unless_cut_off({"choices": [{**choice, "finish_reason": "length"}]}) is None
    True
    >>> unless_cut_off("It is 12")
    'It is 12'

    See also: `reply_text`.
    """
    if is_cut_off(completion):
        return NoAnswer("the completion was cut off at the token limit")
    return completion
