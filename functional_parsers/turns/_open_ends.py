"""What closes something that a text seems to leave open: a removed stop string, or a tool call."""

from ..core._regex import regex
from ..text._json import decode_whole
from ._dialects import Dialect

_BRACKETS = {")": "(", "]": "[", "}": "{", ">": "<"}
_CLOSING_TAG = regex(r"([<\[]\|?)/([^<>\[\]]{1,64})[>\]]")

# What stands around the calls of the families that reason in `<think>`.
_CALL_EDGES = (
    ("<tool_call>", "</tool_call>"),
    ("<|tool_calls_section_begin|>", "<|tool_calls_section_end|>"),
    ("<minimax:tool_call>", "</minimax:tool_call>"),
    ("<｜DSML｜function_calls>", "</｜DSML｜function_calls>"),
    ("<｜DSML｜tool_calls>", "</｜DSML｜tool_calls>"),
)
# A name and its arguments, or a family's own tags around them.
_IN_TAGS = regex(
    r"(?s)[\w.-]{1,128}\s*(?:<(?:arg_key|tool_sep).*>)?"
    r"|<(?:function|invoke|｜DSML｜|\|tool_call_begin).*>"
)
# In a dialect of channels, a message that is addressed to a tool is a call.
_MESSAGE_STARTS = ("<|start|>", "<|end|>", "<|eom|>", "<|message_model|>")
_TO_A_TOOL = regex(
    r"(?:(?!<\|message\|>)[^\n]){0,80}?"
    r"(?:to=(?!(?:self|user|assistant|developer|all)\b)\w|<\|content_invoke_tool_json\|>)"
)


def with_stop(text: str, stop: str, block: Dialect | None) -> str:
    """The text with the stop string put back, if that closes something, such as the open `block`.

    >>> with_stop("<a>1", "</a>", None), with_stop("<a>1</a>", "</a>", None)
    ('<a>1</a>', '<a>1</a>')
    """
    closer = stop.strip()
    if block and closer in block.closer:
        closes = True
    elif tag := _CLOSING_TAG.match(closer):
        closes = text.rfind(tag[1] + tag[2]) > text.rfind(tag[0])
    elif closer[:3] in ("```", "~~~"):
        closes = text.count(closer[:3]) % 2 == 1
    elif opener := _BRACKETS.get(closer[:1]):
        closes = text.count(opener) > text.count(closer[0])
    else:
        closes = False
    return text + stop if closes else text


def closing_calls_at(reasoning: str) -> int | None:
    """Where the whole tool calls begin that end a block, as vLLM and SGLang let them.

    >>> closing_calls_at('Look. <tool_call>{"name": "look"}</tool_call>')
    6
    """
    start = None
    for opener, closer in _CALL_EDGES:
        end = len(reasoning.rstrip())
        while reasoning.endswith(closer, 0, end):
            at = reasoning.rfind(opener, 0, end)
            if at < 0 or not _is_whole(reasoning[at + len(opener) : end - len(closer)].strip()):
                break
            start = end = at
            while end and reasoning[end - 1].isspace():
                end -= 1
    return start


def _is_whole(call: str) -> bool:
    if not call.startswith(("{", "[")):
        return bool(call and _IN_TAGS.fullmatch(call))
    try:
        return bool(decode_whole(call))
    except ValueError:
        return False


def ends_in_a_message_to_a_tool(text: str) -> bool:
    """Whether the last message of a text in channels is a call, which no reply needs to follow."""
    body = text.rstrip().removesuffix("<|end|>").removesuffix("<|eom|>")
    start = max(body.rfind(token) for token in _MESSAGE_STARTS)
    return any(_TO_A_TOOL.match(body, max(at, start, 0)) for at in (0, body.rfind("<|channel|>")))
