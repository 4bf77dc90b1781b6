"""Calls written as Python, `[add(a=1)]`, read by rewriting them as JSON. Nothing is evaluated."""

import json
import re
from typing import Any

from ...core._regex import regex
from .._json_text import decode_whole

_BODY = r"[^{0}\\\n]*(?:\\.[^{0}\\\n]*)*"
_DOUBLE, _SINGLE = _BODY.format('"'), _BODY.format("'")
_TOKEN = regex(
    rf"""\s*(?:
        (?P<string>"{_DOUBLE}"|'{_SINGLE}')
      | (?P<name>[^\W\d][\w.-]*) \s* (?P<role>[(=])?
      | (?P<number>[-+]?[\d.][\d.]*(?:[eE][-+]?\d+)?)
      | (?P<mark>[\[\]{{}}(),:])
    )""",
    re.VERBOSE | re.DOTALL,
)
_OPEN_STRING = regex(r"""\s*["']""")
_ESCAPE = regex(
    r"\\(x[\da-fA-F]{2}|u[\da-fA-F]{4}|U00(?:0[\da-fA-F]|10)[\da-fA-F]{4}|.)", re.DOTALL
)
_ESCAPES = dict(zip("\\'\"abfnrtv0", "\\'\"\a\b\f\n\r\t\v\0", strict=True)) | {"\n": ""}
_CONSTANTS = {"True": "true", "False": "false", "None": "null"}
_CONSTANTS |= {constant: constant for constant in _CONSTANTS.values()}
_PAIRS = {
    "[": ("[", "]", "]"),
    "(": ("[", ")", "]"),
    "{": ("{", "}", "}"),
}  # as JSON, closer, as JSON


def as_json(text: str, start: int) -> tuple[str | None, int]:
    """The call or list of calls at `start` as JSON text, or `None`; and where the reading stopped.

    >>> as_json("[add(a=(1, None),)]", 0)
    ('[{"name":"add","arguments":{"a":[ 1,null]}}]', 19)
    """
    written: list[str] = []
    awaited: list[tuple[str, str]] = []
    position = start
    while token := _TOKEN.match(text, position):
        position, mark = token.end(), token["mark"]
        if token["role"] == "(":
            if len(awaited) > 1 or (awaited and awaited[0][0] != "]"):
                break  # An argument is a literal, never another call.
            written.append(f'{{"name":{json.dumps(token["name"])},"arguments":{{')
            awaited.append((")", "}}"))
        elif mark in _PAIRS:
            written.append(_PAIRS[mark][0])
            awaited.append(_PAIRS[mark][1:])
        elif awaited and mark == awaited[-1][0]:
            if written[-1] == ",":
                written.pop()
            written.append(awaited.pop()[1])
            if not awaited:
                return "".join(written), position
        elif awaited and (piece := _literal(token)):
            written.append(piece)
        else:
            break
    else:
        if _OPEN_STRING.match(text, position):  # What is inside it is no call either.
            position = len(text)
    return None, max(position, start + 1)


def decode_literal(text: str) -> Any:
    """JSON, or the Python literal that chat templates and pandas write in its place."""
    try:
        return decode_whole(text)
    except ValueError:
        written, end = as_json(text, 0) if text.startswith(("[", "{")) else (None, 0)
        return decode_whole(written if written and end == len(text) else "")


def _literal(token: re.Match[str]) -> str | None:
    if token["string"]:
        return json.dumps(_ESCAPE.sub(_unescaped, token["string"][1:-1]))
    if token["role"]:
        return f"{json.dumps(token['name'])}:"
    if number := token["number"]:
        number = number.lstrip("+") + "0" * number.endswith(".")
        # The space keeps "1 2" from becoming 12.
        return " " + ("0" + number if number[0] == "." else number.replace("-.", "-0."))
    return _CONSTANTS.get(token["name"]) if token["name"] else token["mark"]


def _unescaped(escape: re.Match[str]) -> str:
    code = escape[1]
    return chr(int(code[1:], 16)) if len(code) > 1 else _ESCAPES.get(code, escape[0])
