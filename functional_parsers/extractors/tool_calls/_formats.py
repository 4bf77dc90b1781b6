"""How each family of models writes a tool call, and one pass over a text for all of them."""

import re
from functools import cache
from typing import NamedTuple

from ...core._regex import any_of, regex
from ...text._fences import FENCE
from ...think._dialects import DIALECTS, IN_CHANNELS, PLAIN_ENGLISH
from ._readers import (
    M3,
    Call,
    Reader,
    gemma_arguments,
    json_arguments,
    json_calls,
    nested_elements,
    python_calls,
    python_lines,
    tagged,
    unmarked_json,
)


class Format(NamedTuple):
    dialect: str
    opener: str  # Its group, if it has one, is the function's name.
    read: Reader
    closer: str = ""


_NAME = r"([\w.-]{1,128})"
_KEY, _QUOTED_KEY = r"(?P<key>[^<>\n]{1,256})", '"(?P<key>[^"<]{1,256})"'
_OBJECT, _JSON = r"\s*(?=\{)", r"\s*(?=[{\[])"
_PYTHON_CALL = r"[^\W\d][\w.-]{0,128}\(\s*(?:\w+\s*=|\))"
_NOT_IN_CODE = r"(?:(?<![\w\])])(?<!= )|(?<=\[/THINK\]))"
_QWEN = tagged(f"<parameter={_KEY}>", "</parameter>", "</(?:function|tool_call)>", own_lines=True)
_GLM = tagged(rf"<arg_key>{_KEY}</arg_key>\s*<arg_value>", "</arg_value>", "</tool_call>")
_DSML = tagged(
    f'<｜DSML｜ ?parameter name={_QUOTED_KEY} string="(?P<kind>true|false)">',
    "</｜DSML｜ ?parameter>",
    "</｜DSML｜ ?invoke>",
)
_MINIMAX = tagged(f"<parameter name={_QUOTED_KEY}>", "</parameter>", "</invoke>", own_lines=True)
# Kimi K3's attributes may come in any order.
_K3_OPEN, _K3_CLOSE, _K3_SEP = r"<\|open\|> ?", r"<\|close\|> ?", r" ?<\|sep\|>"
_K3_OTHERS = r'(?: \w{1,16}="[^"<]{0,256}"){0,4}'
_K3 = tagged(
    rf'{_K3_OPEN}argument(?={_K3_OTHERS} key={_QUOTED_KEY})(?={_K3_OTHERS} type="(?P<kind>\w+)"|)'
    f"{_K3_OTHERS}{_K3_SEP}",
    f"{_K3_CLOSE}argument{_K3_SEP}",
    f"{_K3_CLOSE}call{_K3_SEP}",
)
# In Harmony and Muse, these are addressed as a tool is.
_NOT_A_TOOL = r"(?!(?:self|user|assistant|developer|commentary|all)(?![\w.-]))"
_DEEPSEEK_OPENS, _DEEPSEEK_ENDS = "<｜tool▁call▁begin｜>", "<｜tool▁call▁end｜>"

# Where two openers match at one place, the earlier row wins.
FORMATS = [
    Format("hermes", f"<tool_call>{_JSON}", json_calls, "</tool_call>"),
    Format("qwen", rf"<tool_call>\s*<function={_NAME}>", _QWEN, r"(?:</function>\s*)?</tool_call>"),
    Format("llama", f"<function={_NAME}>{_OBJECT}", json_arguments, "</function>"),
    Format("qwen", f"<function={_NAME}>", _QWEN, "</function>"),
    Format("glm", rf"<tool_call>\s*{_NAME}(?=\s*<)", _GLM, "</tool_call>"),
    Format("mistral", rf"\[TOOL_CALLS\]{_JSON}", json_calls),
    Format(
        "mistral",
        rf"\[TOOL_CALLS\]\s*{_NAME}(?:\[CALL_ID\]\w{{1,64}})?(?:\[ARGS\])?{_OBJECT}",
        json_arguments,
    ),
    Format("llama", rf"<\|python_tag\|>{_JSON}(?!\[\w)", json_calls),
    Format("llama", r'(?=\{\s*"(?:name|type)"\s*:)', unmarked_json),
    Format("python", rf"<\|python_tag\|>\s*(?={_PYTHON_CALL})", python_calls),
    Format("python", rf"(?=\[\s*{_PYTHON_CALL}){_NOT_IN_CODE}", python_calls),
    Format(
        "deepseek",
        rf"{_DEEPSEEK_OPENS}function<｜tool▁sep｜>{_NAME}\s*{FENCE}json{_OBJECT}",
        json_arguments,
        rf"{FENCE}\s*{_DEEPSEEK_ENDS}",
    ),
    Format(
        "deepseek",
        f"{_DEEPSEEK_OPENS}{_NAME}<｜tool▁sep｜>{_OBJECT}",
        json_arguments,
        _DEEPSEEK_ENDS,
    ),
    Format(
        "deepseek",
        f'<｜DSML｜ ?invoke name="{_NAME}">{_OBJECT}',
        json_arguments,
        "</｜DSML｜ ?invoke>",
    ),
    Format("deepseek", f'<｜DSML｜ ?invoke name="{_NAME}">', _DSML, "</｜DSML｜ ?invoke>"),
    Format(
        "kimi",
        rf"<\|tool_call_begin\|>\s*(?:functions\.)?{_NAME}:\d+\s*<\|tool_call_argument_begin\|>{_OBJECT}",
        json_arguments,
        r"<\|tool_call_end\|>",
    ),
    Format(
        "kimi",
        f'{_K3_OPEN}call(?={_K3_OTHERS} tool="{_NAME}"){_K3_OTHERS}{_K3_SEP}',
        _K3,
        f"{_K3_CLOSE}call{_K3_SEP}",
    ),
    Format(
        "gemma", r"<\|tool_call>\s*(?:call)?:([\w.:-]{1,128})", gemma_arguments, r"<tool_call\|>"
    ),
    Format("cohere", rf"<\|START_ACTION\|>{_JSON}", json_calls, r"<\|END_ACTION\|>"),
    Format("olmo", rf"<function_calls>\s*(?={_PYTHON_CALL})", python_lines, "</function_calls>"),
    Format("minimax", f"""(?<={M3})<invoke name=["']?{_NAME}["']?>""", nested_elements),
    Format("minimax", f'<invoke name="{_NAME}">', _MINIMAX, "</invoke>"),
    # <|call|> is a stop token, which servers leave out.
    Format(
        "harmony",
        rf"(?:<\|channel\|>\w{{1,16}} ?(?:<\|constrain\|>json ?)?)?"
        rf"to={_NOT_A_TOOL}(?:functions\.)?{_NAME}(?![\w.-])"
        rf"(?:[ \w]|<\|(?:channel|constrain)\|>){{0,40}}<\|message\|>{_OBJECT}",
        json_arguments,
    ),
]

_DIALECT_OF = {
    marker: name
    for name, dialect in DIALECTS.items()
    if dialect is not PLAIN_ENGLISH
    for marker in dialect.opener + dialect.closer
}
_MARKER = regex(any_of(_DIALECT_OF))
_MAY_START = regex(r"[<\[{◁]|to=|assistant[af]")
# The start of a message of its own that is addressed to someone, as a call in Harmony is.
_NEXT_ADDRESS = r"(?:<\|end\|>|<\|start\|>assistant)\s*(?=(?:<\|channel\|>\w{1,16} ?)?to=)"


class Placed(NamedTuple):
    call: Call
    start: int
    end: int
    dialect: str


@cache
def _compiled(
    dialect: str,
) -> tuple[re.Pattern[str], list[tuple[Format, re.Pattern[str], re.Pattern[str]]]]:
    rows = [row for row in FORMATS if dialect in ("auto", row.dialect)]
    anything = re.compile("|".join([_MARKER.pattern, *(row.opener for row in rows)]))
    return anything, [
        (row, re.compile(row.opener), re.compile(row.closer and rf"\s*{row.closer}"))
        for row in rows
    ]


@cache
def _end_of_reasoning(name: str) -> re.Pattern[str]:
    """A dialect's own closer, since another's is only text in its reasoning."""
    closer = any_of(DIALECTS[name].closer)
    return re.compile(f"{closer}|{_NEXT_ADDRESS}" if name == "harmony" else closer)


def scan(text: str, dialect: str) -> tuple[list[Placed], bool]:
    """The whole calls outside the reasoning, and whether any other call was begun."""
    anything, rows = _compiled(dialect)
    found: list[Placed] = []
    # How many of them are messages of their own, which a later reply leaves standing.
    addressed = 0
    is_harmony = "<|channel|>" in text
    begun, position, broken_until = False, 0, 0
    while place := _MAY_START.search(text, position):
        start, position = place.span()
        if not anything.match(text, start):
            continue
        # In a call that is broken only markers count. In a whole one, which is read past, none do.
        for row, opener, closer in rows if start >= broken_until else ():
            if opening := opener.match(text, start):
                calls, end = row.read(text, opening)
                if closing := calls and closer.match(text, end):
                    position = closing.end()
                    found += [Placed(call, start, position, row.dialect) for call in calls]
                else:
                    begun, broken_until = True, end
                break
        else:
            marker = _MARKER.match(text, start)
            if not marker or (is_harmony and marker[0] in DIALECTS["harmony"].drop):
                continue
            name, position = _DIALECT_OF[marker[0]], marker.end()
            if marker[0] in DIALECTS[name].opener:
                resumes = _end_of_reasoning(name).search(text, position)
                position = resumes.end() if resumes else len(text)
            elif name in IN_CHANNELS:
                found[addressed:] = [call for call in found[addressed:] if call.dialect == name]
                addressed = len(found)
            else:  # The prompt opened the reasoning, so all before its closer was a draft.
                found, addressed = [], 0
    return found, begun
