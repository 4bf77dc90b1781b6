"""Strategies that put a text in messages, cut it, or are made to hurt."""

from collections.abc import Callable
from copy import deepcopy
from itertools import pairwise
from types import SimpleNamespace
from typing import Any

from ..core._checks import describe
from ._hypothesis import st
from ._replies import Planted, replies

Texts = str | Planted | st.SearchStrategy[Any]

MARKERS = [
    *("\\boxed{", "<answer>", "</answer>", "<think>", "</think>", "####", "```", "```python\n"),
    *("The answer is ", "Answer: ", '{"a": ', "(A)", "<tool_call>", "\\frac{"),
]
CHARACTERS = [*' \n1a{}[]()<>"\\,.-*$`']
_ODD = [
    "\r\n",
    "\t",
    "\0",
    "\x1b[2J",
    "\u202e",
    "\ud800",
    "²",
    "１",
    "−",
    "🙂",
    "İ",
    "1e999",
    "1/0",
]
_THOUGHT = "It could be \\boxed{0}."


def _assistant(content: Any, **more: Any) -> dict[str, Any]:
    return {"role": "assistant", "content": content, **more}


def _parts(text: str, kind: str = "text") -> list[dict[str, str]]:
    return [{"type": kind, "text": text}]


_USER = {"role": "user", "content": "What is it?"}
_SHAPES: list[Callable[[str], Any]] = [
    lambda text: [_assistant(text)],
    lambda text: text,
    _assistant,
    lambda text: [
        _USER,
        _assistant(_THOUGHT),
        _USER,
        _assistant(text),
        {"role": "tool", "content": "0"},
    ],
    lambda text: [SimpleNamespace(role="assistant", content=text)],
    lambda text: [
        _assistant([*_parts(text), {"type": "image_url", "image_url": {"url": "a.png"}}])
    ],
    lambda text: [_assistant(text, reasoning_content=_THOUGHT)],
    # OpenAI's chat completions and Responses
    lambda text: {"choices": [{"index": 0, "message": _assistant(text, refusal=None)}]},
    lambda text: {
        "output": [
            {"type": "reasoning", "summary": _parts(_THOUGHT, "summary_text")},
            _assistant(_parts(_THOUGHT, "output_text"), type="message", phase="commentary"),
            _assistant(_parts(text, "output_text"), type="message", phase="final_answer"),
        ]
    },
    # Anthropic, Gemini, LangChain, inspect-ai, verifiers, ShareGPT
    lambda text: _assistant([{"type": "thinking", "thinking": _THOUGHT}, *_parts(text)]),
    lambda text: {
        "candidates": [
            {
                "content": {
                    "role": "model",
                    "parts": [{"text": _THOUGHT, "thought": True}, {"text": text}],
                }
            }
        ]
    },
    lambda text: [{"type": "human", "content": "?"}, {"type": "ai", "content": text}],
    lambda text: [_assistant([{"type": "reasoning", "reasoning": _THOUGHT}, *_parts(text)])],
    lambda text: {"message": _assistant(text, finish_reason="stop")},
    lambda text: [{"from": "human", "value": "?"}, {"from": "gpt", "value": text}],
]


def _texts(given: Texts) -> st.SearchStrategy[str]:
    if not isinstance(given, str | Planted | st.SearchStrategy):
        raise TypeError(
            f"Expected a text, a reply or a strategy for either, but got {describe(given)}."
        )
    drawn = given if isinstance(given, st.SearchStrategy) else st.just(given)
    return drawn.map(lambda one: one.text if isinstance(one, Planted) else one)


def conversations(text: Texts | None = None) -> st.SearchStrategy[Any]:
    """Completions whose reply is `text`, in every message shape that `reply_text` reads.

    Here and below, `text` is a string, a drawn reply, or a strategy for either.

    >>> from hypothesis import find
    >>> find(conversations("42"), lambda completion: True)
    [{'role': 'assistant', 'content': '42'}]
    """
    texts = _texts(replies("boxed") if text is None else text)
    # Each example gets its own dicts, since the function under test may change them.
    return st.builds(lambda shape, one: deepcopy(shape(one)), st.sampled_from(_SHAPES), texts)


@st.composite
def truncated(draw: st.DrawFn, text: Texts) -> str:
    """A text cut off before its end, as a token limit would cut it.

    >>> from hypothesis import find
    >>> find(truncated("<think>hm"), lambda text: text.endswith(">"))
    '<think>'
    """
    whole = draw(_texts(text))
    return whole[: draw(st.integers(0, max(len(whole) - 1, 0)))]


@st.composite
def chunks(draw: st.DrawFn, text: Texts) -> list[str]:
    """A text cut into a stream's chunks, some perhaps empty.

    >>> from hypothesis import find
    >>> "".join(find(chunks("</think>"), lambda pieces: len(pieces) == 3))
    '</think>'
    """
    whole = draw(_texts(text))
    cuts = st.lists(st.integers(0, len(whole))) | st.just(range(1, len(whole)))
    return [whole[start:end] for start, end in pairwise([0, *sorted(draw(cuts)), len(whole)])]


def hostile_text() -> st.SearchStrategy[str]:
    """Markers out of order and in long runs, odd characters, and huge numbers.

    >>> from hypothesis import find
    >>> "\\\\boxed{" in find(hostile_text(), lambda text: "\\\\boxed{" in text)
    True
    """
    pieces = st.sampled_from([*CHARACTERS, *MARKERS, *_ODD]) | st.text(max_size=3)
    runs = st.builds(str.__mul__, pieces, st.sampled_from([1, 1, 1, 2, 12, 60]))
    return st.lists(runs, max_size=8).map("".join)
