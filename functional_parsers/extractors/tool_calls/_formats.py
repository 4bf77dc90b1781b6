"""How each family of models writes a tool call, and the readers that the formats share."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from ...core._regex import regex
from .._json_text import decode, decode_whole, extent
from ._python_style import as_json


class Untyped(str):
    """An argument that its format writes as bare text, whatever its type."""

    __slots__ = ()


Call = tuple[str, dict[str, Any]]
# The calls after an opening match, and where to go on from. A reader that fails goes on from as
# far as it looked, so that no text is read twice.
Calls = tuple[list[Call], int]


class Format(NamedTuple):
    dialect: str
    opener: str  # Its group, if it has one, is the function's name.
    read: Callable[[str, re.Match[str]], Calls]
    closer: str = ""


_CALL_KEYS = {"name", "arguments", "parameters", "type", "id"}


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
    calls = []
    for item in value if isinstance(value, list) else [value]:
        if not isinstance(item, dict) or not isinstance(name := item.get("name"), str):
            return []
        arguments = arguments_of(item.get("arguments", item.get("parameters")))
        if arguments is None or not name:
            return []
        calls.append((name, arguments))
    return calls


def _json_calls(text: str, opening: re.Match[str]) -> Calls:
    """`{"name": …, "arguments": …}`, or a list of those."""
    value, end = _json_at(text, opening.end())
    return _calls_of(value), end


def _unmarked_json(text: str, opening: re.Match[str]) -> Calls:
    """The same with no marker, so only what can be nothing but a call."""
    value, end = _json_at(text, opening.end())
    if not isinstance(value, dict) or not value.keys() <= _CALL_KEYS:
        return [], end
    return _calls_of(value) if value.keys() & {"arguments", "parameters"} else [], end


def _json_arguments(text: str, opening: re.Match[str]) -> Calls:
    """A name in the opener, and then its arguments."""
    value, end = _json_at(text, opening.end())
    return [(opening[1], value)] if isinstance(value, dict) else [], end


def _python_calls(text: str, opening: re.Match[str]) -> Calls:
    written, end = as_json(text, opening.end())
    with suppress(ValueError):
        return _calls_of(decode_whole(written)) if written else [], end
    return [], end


def _tagged(
    key: str, closer: str, last: str, own_lines: bool = False
) -> Callable[[str, re.Match[str]], Calls]:
    """A reader of arguments in tags. A closer counts only where another key or the end follows."""
    opens, ends = regex(rf"\s*{key}"), regex(rf"{closer}(?=\s*(?:{key}|{last}))")

    def read(text: str, opening: re.Match[str]) -> Calls:
        arguments, position = {}, opening.end()
        while argument := opens.match(text, position):
            if not (end := ends.search(text, argument.end())):
                return [], len(text)
            value, position = text[argument.end() : end.start()], end.end()
            if own_lines:
                line_end = "\r\n" if value.startswith("\r\n") else "\n"
                value = value.removeprefix(line_end).removesuffix(line_end)
            arguments[argument[1]] = _as_marked(value, argument.groupdict().get("is_string"))
        return [(opening[1], arguments)], position

    return read


def _as_marked(value: str, is_string: str | None) -> Any:
    if is_string == "false":
        with suppress(ValueError):
            return decode_whole(value)
    return value if is_string else Untyped(value)


_NAME = r"([\w.-]{1,128})"
_KEY = r"([^<>\n]{1,256})"
_OBJECT, _JSON = r"\s*(?=\{)", r"\s*(?=[{\[])"
_PYTHON_CALL = r"[^\W\d][\w.-]{0,128}\(\s*(?:\w+\s*=|\))"
_QWEN = _tagged(f"<parameter={_KEY}>", "</parameter>", "</function>", own_lines=True)
_GLM = _tagged(rf"<arg_key>{_KEY}</arg_key>\s*<arg_value>", "</arg_value>", "</tool_call>")
_DSML = _tagged(
    r'<｜DSML｜ ?parameter name="([^"<]{1,256})" string="(?P<is_string>true|false)">',
    "</｜DSML｜ ?parameter>",
    "</｜DSML｜ ?invoke>",
)
_MINIMAX = _tagged('<parameter name="([^"<]{1,256})">', "</parameter>", "</invoke>", own_lines=True)
_DEEPSEEK_OPENS, _DEEPSEEK_ENDS = "<｜tool▁call▁begin｜>", "<｜tool▁call▁end｜>"

# Where two openers match at one place, the earlier row wins.
FORMATS = [
    Format("hermes", f"<tool_call>{_JSON}", _json_calls, "</tool_call>"),
    Format("qwen", rf"<tool_call>\s*<function={_NAME}>", _QWEN, r"</function>\s*</tool_call>"),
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
    Format("python", rf"(?=\[\s*{_PYTHON_CALL})(?<![\w\])])(?<!= )", _python_calls),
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
    Format("minimax", f'<invoke name="{_NAME}">', _MINIMAX, "</invoke>"),
    # <|call|> is a stop token, which servers leave out.
    Format(
        "harmony",
        rf"to=(?:functions\.)?{_NAME}(?![\w.-])"
        rf"(?:[ \w]|<\|(?:channel|constrain)\|>){{0,40}}<\|message\|>{_OBJECT}",
        _json_arguments,
    ),
]
