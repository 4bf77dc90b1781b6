"""What a call holds, beside the completion's text, that tells how to read it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from toolz import frequencies

from ..core._regex import regex
from ..text._noise import ASSISTANT_HEADER
from ._cut_off import ending_of
from ._dialects import HEADERS, Dialect
from ._markers import Markers, markers_of
from ._roles import role_of
from ._sections import split, unopened
from ._select import is_list
from ._text import join_text_parts, reply_text
from ._turn import Known

# The column in which a host says which block the template opens, where that had to be inferred.
INFERRED = "inferred_opener"
RENDERED = "rendered_prompt"  # the column for it, where `prompt` holds the messages
FIRST_ROWS, MOST = 200, 0.501  # how many of a model's replies to look at, and the share to ask
_PROMPT_END = 400  # The assistant's header and what the template adds to it are within this.
_ANY_HEADER = rf"{ASSISTANT_HEADER}|<\|start\|>assistant|\[/INST\]|(?m:^assistant\n)"
_HEADER = regex(_ANY_HEADER)
_HEADER_ENDS = regex(rf"(?:{_ANY_HEADER}|\nAssistant:)\s*\Z")
_NOTHING = Known()


def known_of(completion: Any, row: Mapping[str, Any], markers: Markers) -> Known:
    """What a completion's envelope and its row say of it."""
    if not row and type(completion) is str:
        return _NOTHING
    prompt = row.get(RENDERED) or row.get("prompt")
    opened = opened_by(prompt, markers)
    inferred = None if opened else markers.openers.get(row.get(INFERRED) or "")
    cut_off, stop = ending_of(completion, row)
    turns, begun = _assistant_turns(row), _end_of(prompt)
    return Known(opened or inferred, bool(inferred), cut_off, stop, turns, begun)


def _end_of(prompt: Any) -> str:
    if is_list(prompt) and (last := [*prompt][-1:]) and role_of(last[0]) == "assistant":
        prompt = join_text_parts(last[0])
    return prompt[-_PROMPT_END:].rstrip() if isinstance(prompt, str) else ""


def _assistant_turns(row: Mapping[str, Any]) -> int:
    """verl's `num_turns` counts the prompt, the assistant's turns, and the answers to them."""
    count = row.get("num_turns")
    return max(int(count) // 2, 1) if hasattr(count, "__index__") else 0  # type: ignore[arg-type]


def opened_by(prompt: Any, markers: Markers) -> Dialect | None:
    r"""The block of reasoning that a prompt leaves open.

    >>> opened_by("<|im_start|>assistant\n<think>\n", markers_of("auto"))
    Dialect('<think>', '</think>')
    """
    if isinstance(prompt, str):
        begun = _after_the_header(prompt)
    elif is_list(prompt) and (last := [*prompt][-1:]) and role_of(last[0]) == "assistant":
        begun = join_text_parts(last[0])
    else:
        return None
    if begun is not None:
        return split(begun, markers, None).sections[-1].block
    # Any other opener may be one that the prompt only speaks of.
    mark = next(reversed(markers.search.all_in(prompt)), None)
    if not mark or mark[0] not in markers.openers:
        return None
    is_at_the_end = len(prompt.rstrip()) <= mark.end()
    follows_a_header = _HEADER_ENDS.search(prompt, max(mark.start() - 80, 0), mark.start())
    return markers.openers[mark[0]] if is_at_the_end or follows_a_header else None


def _after_the_header(prompt: str) -> str | None:
    """What a rendered prompt has already written of the assistant's turn."""
    start = max(len(prompt) - _PROMPT_END, 0)
    headers = list(_HEADER.finditer(prompt, start))
    return prompt[headers[-1].end() :] if headers else None


def is_rendered(prompt: Any) -> bool:
    """Whether a prompt has been through its chat template."""
    return isinstance(prompt, str) and _after_the_header(prompt) is not None


def inferred_opener(
    completions: Sequence[Any], prompt: Any = None, *, share: float = 0.25
) -> str | None:
    """The opener that the template wrote, if two or more replies, and a `share` of all, show it.

    They show it by closing a block that they never opened. A rendered prompt speaks for itself.

    >>> inferred_opener(["a</think>4", "b</think>5", "cut off"]), inferred_opener(["a</think>4"])
    ('<think>', None)
    """
    markers = markers_of("auto")
    if is_rendered(prompt):
        return None
    counts = frequencies(_unopened(completions, markers))
    opener = max(counts, key=counts.get, default=None)
    if opener is None or counts[opener] < max(2, share * len(completions)):
        return None
    return str(opener)


def _unopened(completions: Iterable[Any], markers: Markers) -> Iterable[str]:
    for completion in completions:
        try:
            dialect = unopened(reply_text(completion) or "", markers)
        except TypeError:  # A user's own reward may take a shape that we don't know.
            continue
        # The header of a channel closes nothing, and needs no opener.
        if dialect and dialect.closer[0] not in HEADERS:
            yield dialect.opener[0]
