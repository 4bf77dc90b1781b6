"""How each family of models writes a tool call, and the readers that the formats share."""

import re
from contextlib import suppress
from typing import Any, NamedTuple

from ...core._regex import regex
from .._json_text import decode, decode_whole, extent
from ._call import Call, Calls, Reader
from ._gemma import gemma_arguments
from ._python_style import as_json
from ._tagged import M3, nested_elements, tagged


class Format(NamedTuple):
    dialect: str
    opener: str  # Its group, if it has one, is the function's name.
    read: Reader
    closer: str = ""


_ARGUMENT_KEYS = ("arguments", "parameters", "args", "input")
_OTHER_KEYS = {"name", "tool_name", "type", "id", "tool_call_id"}
_BETWEEN_CALLS = regex(r"[\s,;]*")


def arguments_of(given: Any) -> dict[str, Any] | None:
    """Arguments that may be JSON text or absent, as a dict."""
    if isinstance(given, str):
        try:
            given = decode_whole(given) if given.strip() else None
        except ValueError:
            return None
    return {} if given is None else dict(given) if hasattr(given, "keys") else None


def _json_at(text: str, start: int) -> tuple[Any, int]:
    end, whole, _ = extent(text, start)
    with suppress(ValueError):
        return decode(text[start:end]) if whole else None, end
    return None, end


def _calls_of(value: Any) -> list[Call]:
    calls = [_call_of(item) for item in (value if isinstance(value, list) else [value])]
    return list(filter(None, calls)) if all(calls) else []


def _call_of(item: Any) -> Call | None:
    name = isinstance(item, dict) and item.get("name", item.get("tool_name"))
    if not name or not isinstance(name, str):
        return None
    given = [item[key] for key in _ARGUMENT_KEYS if item.get(key) not in (None, "", {})]
    # Arguments that stand anywhere else, or in two places, would be dropped unread.
    if len(given) > 1 or (not given and item.keys() - _OTHER_KEYS - {*_ARGUMENT_KEYS}):
        return None
    arguments = arguments_of(given[0] if given else None)
    return None if arguments is None else (name, arguments)


def _json_calls(text: str, opening: re.Match[str]) -> Calls:
    """`{"name": …, "arguments": …}`, or a list of those."""
    value, end = _json_at(text, opening.end())
    return _calls_of(value), end


def _unmarked_json(text: str, opening: re.Match[str]) -> Calls:
    """The same with no marker, so only what can be nothing but a call."""
    value, end = _json_at(text, opening.end())
    others = value.keys() - {"name", "type", "id"} if isinstance(value, dict) else None
    return _calls_of(value) if others in ({"arguments"}, {"parameters"}, {"args"}) else [], end


def _json_arguments(text: str, opening: re.Match[str]) -> Calls:
    """A name in the opener, and then its arguments."""
    value, end = _json_at(text, opening.end())
    return [(opening[1], value)] if isinstance(value, dict) else [], end


def _python_calls(text: str, opening: re.Match[str]) -> Calls:
    return _python_at(text, opening.end())


def _python_at(text: str, start: int) -> Calls:
    written, end = as_json(text, start)
    with suppress(ValueError):
        return _calls_of(decode_whole(written)) if written else [], end
    return [], end


def _python_lines(text: str, opening: re.Match[str]) -> Calls:
    """Calls written as Python, one after another, up to a tag."""
    calls, position = list[Call](), opening.end()
    while not text.startswith("<", position):
        more, end = _python_at(text, position)
        if not more:
            return [], end
        between = _BETWEEN_CALLS.match(text, end)
        assert between
        calls += more
        position = between.end()
    return calls, position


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
    Format("hermes", f"<tool_call>{_JSON}", _json_calls, "</tool_call>"),
    Format("qwen", rf"<tool_call>\s*<function={_NAME}>", _QWEN, r"(?:</function>\s*)?</tool_call>"),
    Format("llama", f"<function={_NAME}>{_OBJECT}", _json_arguments, "</function>"),
    Format("qwen", f"<function={_NAME}>", _QWEN, "</function>"),
    Format("glm", rf"<tool_call>\s*{_NAME}(?=\s*<)", _GLM, "</tool_call>"),
    Format("mistral", rf"\[TOOL_CALLS\]{_JSON}", _json_calls),
    Format(
        "mistral",
        rf"\[TOOL_CALLS\]\s*{_NAME}(?:\[CALL_ID\]\w{{1,64}})?(?:\[ARGS\])?{_OBJECT}",
        _json_arguments,
    ),
    Format("llama", rf"<\|python_tag\|>{_JSON}(?!\[\w)", _json_calls),
    Format("llama", r'(?=\{\s*"(?:name|type)"\s*:)', _unmarked_json),
    Format("python", rf"<\|python_tag\|>\s*(?={_PYTHON_CALL})", _python_calls),
    Format("python", rf"(?=\[\s*{_PYTHON_CALL}){_NOT_IN_CODE}", _python_calls),
    Format(
        "deepseek",
        rf"{_DEEPSEEK_OPENS}function<｜tool▁sep｜>{_NAME}\s*```json{_OBJECT}",
        _json_arguments,
        rf"```\s*{_DEEPSEEK_ENDS}",
    ),
    Format(
        "deepseek",
        f"{_DEEPSEEK_OPENS}{_NAME}<｜tool▁sep｜>{_OBJECT}",
        _json_arguments,
        _DEEPSEEK_ENDS,
    ),
    Format(
        "deepseek",
        f'<｜DSML｜ ?invoke name="{_NAME}">{_OBJECT}',
        _json_arguments,
        "</｜DSML｜ ?invoke>",
    ),
    Format("deepseek", f'<｜DSML｜ ?invoke name="{_NAME}">', _DSML, "</｜DSML｜ ?invoke>"),
    Format(
        "kimi",
        rf"<\|tool_call_begin\|>\s*(?:functions\.)?{_NAME}:\d+\s*<\|tool_call_argument_begin\|>{_OBJECT}",
        _json_arguments,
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
    Format("cohere", rf"<\|START_ACTION\|>{_JSON}", _json_calls, r"<\|END_ACTION\|>"),
    Format("olmo", rf"<function_calls>\s*(?={_PYTHON_CALL})", _python_lines, "</function_calls>"),
    Format("minimax", f"""(?<={M3})<invoke name=["']?{_NAME}["']?>""", nested_elements),
    Format("minimax", f'<invoke name="{_NAME}">', _MINIMAX, "</invoke>"),
    # <|call|> is a stop token, which servers leave out.
    Format(
        "harmony",
        rf"(?:<\|channel\|>\w{{1,16}} ?(?:<\|constrain\|>json ?)?)?"
        rf"to={_NOT_A_TOOL}(?:functions\.)?{_NAME}(?![\w.-])"
        rf"(?:[ \w]|<\|(?:channel|constrain)\|>){{0,40}}<\|message\|>{_OBJECT}",
        _json_arguments,
    ),
]
