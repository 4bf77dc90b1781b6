"""What a provider or a row says of how a completion ended."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from ..core._found import NoAnswer
from ..core._record import loadable
from ..core._step import step
from ._roles import get, opened
from ._select import ends_in_a_bare_message, envelopes_of, last_items
from ._turn import Turn

CUT_OFF = "the completion was cut off at the token limit"
_AT_THE_LIMIT = (
    "length",  # OpenAI chat, vLLM, SGLang, Ollama, Mistral
    "max_tokens",  # Anthropic, Gemini, Bedrock, Cohere, inspect-ai
    "model_length",  # Mistral, inspect-ai
    "model_context_window_exceeded",  # Anthropic, Bedrock
    "context_exceeded",  # LangChain
    "continuation",  # Gemini
    "pause_turn",  # Anthropic
    "limit",  # llama.cpp
)
_INTERRUPTED = (
    "server_timeout",  # Anthropic
    "compaction",
    "content_filter",  # OpenAI chat
    "abort",  # vLLM, SGLang
    "repetition",  # vLLM
    "aborted",  # verl
    "error",  # vLLM, Mistral, OpenRouter
    "cancelled",
)
_UNFINISHED = (*_AT_THE_LIMIT, *_INTERRUPTED)
_IN_ORDER = (
    *("stop", "end_turn", "stop_sequence", "eos", "eos_token", "complete", "completed", "unknown"),
    *("tool_calls", "tool_call", "tool_use", "function_call", "finish_reason_unspecified", ""),
    "word",  # llama.cpp
)
_REASON_FIELDS = (
    *("finish_reason", "finishReason", "stop_reason", "stopReason"),
    *("done_reason", "normalized_finish_reason", "stop_type"),
)
# The fields that say why the model stopped, and the values that mean that it had not finished.
_SIGNS: dict[str, tuple[object, ...]] = {
    **dict.fromkeys(_REASON_FIELDS, _UNFINISHED),
    "is_truncated": (True,),  # verifiers
    # OpenAI Responses and its items, Gemini's interactions
    "status": ("incomplete", "budget_exceeded", "requires_continuation"),
}
# LangChain and SGLang keep those fields in these.
_METADATA = ("response_metadata", "generation_info", "meta_info")
_STOP_STRING_FIELDS = (
    "matched_stop",  # SGLang
    "stop_sequence",  # Anthropic
    "stopping_word",  # llama.cpp
)
_NAMES_A_STOP_STRING = frozenset(
    [*_STOP_STRING_FIELDS, "finish_reason", "additionalModelResponseFields"]
)

# A row's `status` is the dataset's own, so it is not among these.
_FLAG_COLUMNS = ("is_truncated", "truncated")
_YES = ("true", "1", "1.0")
_HOSTS_COLUMNS = ("state", "info", "extra_info", "rollout_infos")  # verifiers, verl, ms-swift
_TELLING_COLUMNS = frozenset([*_REASON_FIELDS, *_FLAG_COLUMNS, *_HOSTS_COLUMNS])
COLUMNS_OF_THE_END = _TELLING_COLUMNS.union(_STOP_STRING_FIELDS)


class Ending(NamedTuple):
    """What cut a completion off, in words, and the stop string that the server matched."""

    cut_off: str | None = None
    stop: str | None = None


def ending_of(completion: Any, row: Mapping[str, Any]) -> Ending:
    """How a completion ended, as its response, its first choice, its last turn or its row says.

    >>> ending_of("<answer>4", {"finish_reason": "stop", "stop_reason": "</answer>"})
    Ending(cut_off=None, stop='</answer>')
    """
    if isinstance(completion, Turn):
        return Ending(None if completion.finished else completion._reading.known.cut_off)
    is_bare = isinstance(completion, str) or ends_in_a_bare_message(completion)
    holders = [] if is_bare else list(_holders(completion))
    cut_off = None
    if any(map(_says_unfinished, holders)):
        cause = mishap(completion)
        cut_off = f"the completion was cut off by {cause!r}" if cause else CUT_OFF
    elif row_is_cut_off(row):
        cut_off = "the row says that the completion was cut off, as by the token limit"
    return Ending(cut_off, next(filter(None, map(_stop_string, [*holders, row])), None))


def is_cut_off(completion: Any) -> bool:
    """Whether a completion itself says that it is incomplete."""
    return ending_of(completion, {}).cut_off is not None


def _says_unfinished(holder: Any) -> bool:
    names = _SIGNS.keys() & holder.keys() if type(holder) is dict else _SIGNS
    if any(_plain(get(holder, name)) in _SIGNS[name] for name in names):
        return True
    details = get(holder, "incomplete_details")
    return bool(details and get(details, "reason"))


def row_is_cut_off(row: Mapping[str, Any]) -> bool:
    """Whether a row's columns, or a host's own inside it, say that its completion is incomplete.

    >>> row_is_cut_off({"finish_reason": "length"}), row_is_cut_off({"status": "incomplete"})
    (True, False)
    """
    if _TELLING_COLUMNS.isdisjoint(row):
        return False
    for columns in (row, *map(row.get, _HOSTS_COLUMNS)):
        if columns is None or not isinstance(columns, dict | Mapping):
            continue
        for name in _TELLING_COLUMNS.intersection(columns):
            if name in _REASON_FIELDS and _plain(columns[name]) in _UNFINISHED:
                return True
            if name in _FLAG_COLUMNS and str(columns[name]).lower() in _YES:
                return True
    return False


def _stop_string(holder: Any) -> str | None:
    if type(holder) is dict and _NAMES_A_STOP_STRING.isdisjoint(holder):
        return None
    finish, beside = get(holder, "finish_reason"), get(holder, "stop_reason")
    said = [
        *(get(holder, name) for name in _STOP_STRING_FIELDS),
        get(finish, "matched"),  # SGLang's own API
        get(get(holder, "additionalModelResponseFields"), "stop_sequence"),  # Bedrock
    ]
    if _plain(finish) == "stop" and _plain(beside) not in _IN_ORDER:  # vLLM
        said.append(beside)
    # A number is a token's id.
    return next((one for one in said if isinstance(one, str) and one), None)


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
    """The completion, or `None` if its provider says that it was cut off, as by the token limit.

    A bare string, or a message without its response, may not say; then it passes.

    >>> choice = {"message": {"role": "assistant", "content": "It is 12"}}
    >>> unless_cut_off({"choices": [{**choice, "finish_reason": "length"}]}) is None
    True
    >>> unless_cut_off("It is 12")
    'It is 12'

    See also: `last_turn`.
    """
    reason = ending_of(completion, {}).cut_off
    return NoAnswer(reason) if reason else completion
