"""How each family of models writes a tool call, and one pass over a text for all of them."""

import re
from functools import cache
from typing import NamedTuple

from ...core._regex import any_of, regex
from ...text._fences import FENCE
from ...turns._dialects import DIALECTS, IN_CHANNELS, Dialect
from ._readers import (
    M3,
    Call,
    Calls,
    Reader,
    action_input,
    gemma_arguments,
    json_arguments,
    json_calls,
    json_rows,
    named_objects,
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
_TO_A_TOOL = rf"to={_NOT_A_TOOL}[\w.-]{{1,128}}<\|message\|>\s*(?:<atem:function_calls>\s*)?"
_MUSE = tagged(
    f"<atem:parameter name={_QUOTED_KEY}>", "</atem:parameter>", "</atem:invoke>", kind="json"
)
_STEP = tagged(
    f"<steptml:parameter name={_QUOTED_KEY}>", "</steptml:parameter>", "</steptml:invoke>"
)
_MINICPM = tagged(
    """<param ?name=["'](?P<key>[^"'<]{1,256})["']>""", "</param>", "</function>", kind="xml"
)
_HY = r"(?::\w{1,32})?>"  # Hunyuan's tags may end in a suffix of the checkpoint's.
_HUNYUAN = tagged(
    rf"<arg_key{_HY}{_KEY}</arg_key{_HY}\s*<arg_value{_HY}",
    f"</arg_value{_HY}",
    f"</tool_call{_HY}",
)
_K2_TYPE = r"<ifm\|arg_type> ?(?:any|(?P<kind>\w{1,16}))[^<]{0,128}</ifm\|arg_type>"
_K2_OPENS, _K2_ENDS = r"<ifm\|tool_call>", r"</ifm\|tool_call>"
_K2 = tagged(
    rf"<ifm\|arg_key>{_KEY}</ifm\|arg_key>\s*(?:{_K2_TYPE}\s*)?<ifm\|arg_value>",
    r"</ifm\|arg_value>",
    _K2_ENDS,
)
_PLAMO = r"<\|plamo:{}:plamo\|>".format
_GEMMA_ENDS = "<end_function_call>"
_ACTION = rf"(?:(?<![^\n*>\t])|(?<=[.\n ] ))Action\**:\**[ \t]*`?(?!None\b){_NAME}`?"
_OBSERVATION = regex(r"\n[ *]{0,24}(?:Observation|OBSERVATION)\b")
_DEEPSEEK_OPENS, _DEEPSEEK_ENDS = "<｜tool▁call▁begin｜>", "<｜tool▁call▁end｜>"


def _broken(text: str, opening: re.Match[str]) -> Calls:
    return [], opening.end()


# Where two openers match at one place, the earlier row wins.
FORMATS = [
    Format("granite", r"<\|?tool_call\|?>\s*(?=\[)", json_rows, "(?:</tool_call>)?"),
    Format("hermes", f"<tool_call>{_JSON}", json_rows, "</tool_call>"),
    Format("hunyuan", f"<tool_calls>{_JSON}", json_calls, "</tool_calls>"),
    Format(
        "hunyuan",
        rf"<tool_call(?=:|>[^<]{{1,200}}<tool_sep){_HY}\s*{_NAME}\s*(?:<tool_sep{_HY}|(?=<))",
        _HUNYUAN,
        f"</tool_call{_HY}",
    ),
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
    Format("llama", r'(?=\{\s*"(?:name|type|arguments|parameters)"\s*:)', unmarked_json),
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
    Format("gemma", r"<start_function_call>call:([\w.:-]{1,128})", gemma_arguments, _GEMMA_ENDS),
    Format("apertus", rf"<\|tools_prefix\|>{_JSON}", named_objects),
    Format("inkling", rf"<\|content_invoke_tool_json\|>{_JSON}", json_calls),
    Format("ergo", f"<ctrl3>{_OBJECT}", json_calls, "<ctrl4>"),
    Format("k2_horizon", f"{_K2_OPENS}{_JSON}", json_calls, _K2_ENDS),
    Format("k2_horizon", rf"{_K2_OPENS}\s*{_NAME}(?=\s*<)", _K2, _K2_ENDS),
    Format(
        "plamo",
        rf"{_PLAMO('begin_tool_request')}\s*{_PLAMO('begin_tool_name')}\s*{_NAME}\s*"
        rf"{_PLAMO('end_tool_name')}\s*{_PLAMO('begin_tool_arguments')}"
        rf"<\|plamo:constrain\|>json<\|plamo:msg\|>{_OBJECT}",
        json_arguments,
        rf"{_PLAMO('end_tool_arguments')}\s*{_PLAMO('end_tool_request')}",
    ),
    Format("step", f'<steptml:invoke name="{_NAME}">', _STEP, "</steptml:invoke>"),
    Format("minicpm", f"""<function ?name=["']{_NAME}["']>""", _MINICPM, "</function>"),
    Format("muse", f'(?:{_TO_A_TOOL})?<atem:invoke name="{_NAME}">', _MUSE, "</atem:invoke>"),
    Format("react", rf"{_ACTION}\s+\**Action Input\**:\**[ \t]*", action_input),
    Format("cohere", rf"<\|START_ACTION\|>{_JSON}", json_calls, r"<\|END_ACTION\|>"),
    Format("olmo", rf"<function_calls>\s*(?={_PYTHON_CALL})", python_lines, "</function_calls>"),
    Format("minimax", f"""(?<={M3})<invoke name=["']?{_NAME}["']?>""", nested_elements),
    Format("minimax", f'<invoke name="{_NAME}">', _MINIMAX, "</invoke>"),
    Format("python", rf"<tool_call>\s*(?={_PYTHON_CALL})", python_lines, "</tool_call>"),
    Format(
        "python", rf"<\|python_start\|>\s*(?={_PYTHON_CALL})", python_lines, r"<\|python_end\|>"
    ),
    # An opener that begins none of the above begins a broken call.
    Format("hermes", r"(?<!\[)<tool_call>|\[TOOL_CALLS\]", _broken),
    Format("ergo", "<ctrl3>", _broken),
    Format("k2_horizon", _K2_OPENS, _broken),
    Format("plamo", _PLAMO("begin_tool_request"), _broken),
    # <|call|> is a stop token, which servers leave out.
    Format(
        "harmony",
        rf"(?:<\|channel\|>\w{{1,16}} ?(?:<\|constrain\|>json ?)?)?"
        rf"to={_NOT_A_TOOL}(?:functions\.)?{_NAME}(?![\w.-])"
        rf"(?:[ \w]|<\|(?:channel|constrain)\|>){{0,40}}<\|message\|>{_OBJECT}",
        json_arguments,
    ),
]

_MAY_START = regex(r"[<\[{]|to=|assistant[af]|Action[:*]")
# The start of a message of its own that is addressed to a tool, which ends any reasoning.
_NEXT_ADDRESS = {
    "harmony": r"|(?:<\|end\|>|<\|start\|>assistant)\s*(?=(?:<\|channel\|>\w{1,16} ?)?to=)",
    "muse": f"|(?={_TO_A_TOOL}<atem:)",
    "inkling": r"|(?=<\|content_invoke_tool_json)",
}


class Placed(NamedTuple):
    call: Call
    start: int
    end: int
    dialect: str


class _Scanner:
    """The formats of a `dialect` option, and the headers of the dialects of channels."""

    def __init__(self, dialect: str | Dialect) -> None:
        is_any = dialect == "auto" or isinstance(dialect, Dialect)
        rows = [row for row in FORMATS if is_any or dialect == row.dialect]
        self.dialects = {name: DIALECTS[name] for name in IN_CHANNELS}
        self.names = {
            m: name for name, its in self.dialects.items() for m in its.opener + its.closer
        }
        self.marker = re.compile(any_of(self.names))
        self.anything = re.compile("|".join([self.marker.pattern, *(row.opener for row in rows)]))
        self.rows = [
            (row, regex(row.opener), regex(row.closer and rf"\s*{row.closer}")) for row in rows
        ]
        # Only a dialect's own closer counts, since another's is only text in its reasoning.
        self.resumes = {
            name: regex(any_of(its.closer) + _NEXT_ADDRESS.get(name, ""))
            for name, its in self.dialects.items()
        }


_scanner = cache(_Scanner)


def scan(text: str, dialect: str | Dialect) -> tuple[list[Placed], list[Placed]]:
    """The whole calls that are not in a channel's draft, and the places where others were begun."""
    scanner = _scanner(dialect)
    found: list[Placed] = []
    broken: list[Placed] = []
    # How many of them are messages of their own, which a later reply leaves standing.
    addressed = 0
    is_harmony, has_acted, position = "<|channel|>" in text, False, 0
    while place := _MAY_START.search(text, position):
        start, position = place.span()
        if not scanner.anything.match(text, start):
            continue
        # In a call that is broken only markers count. In a whole one, which is read past, none do.
        for row, opener, closer in () if broken and start < broken[-1].end else scanner.rows:
            if opening := opener.match(text, start):
                if row.dialect == "react" and not has_acted:  # No tool has answered it yet.
                    invented, has_acted = _OBSERVATION.search(text, opening.end()), True
                    text = text[: invented and invented.start()]
                calls, end = row.read(text, opening)
                if closing := calls and closer.match(text, end):
                    position = closing.end()
                    found += [Placed(call, start, position, row.dialect) for call in calls]
                else:
                    broken.append(Placed(("", {}), start, end, row.dialect))
                break
        else:
            marker = scanner.marker.match(text, start)
            if not marker or (is_harmony and marker[0] in DIALECTS["harmony"].drop):
                continue
            name, position = scanner.names[marker[0]], marker.end()
            if marker[0] in scanner.dialects[name].opener:
                resumes = scanner.resumes[name].search(text, position)
                position = resumes.end() if resumes else len(text)
            else:
                found[addressed:] = [call for call in found[addressed:] if call.dialect == name]
                addressed = len(found)
    return found, broken
