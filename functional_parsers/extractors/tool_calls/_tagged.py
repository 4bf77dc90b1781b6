"""Arguments written as text between tags."""

import re
from contextlib import suppress
from typing import Any

from ...core._regex import regex
from .._json_text import OverLimit, decode_whole
from .._limits import MAX_DEPTH, TOO_DEEP
from ._call import Calls, Elements, Reader, Untyped

M3 = r"\]<\]minimax\[>\["  # MiniMax M3 puts this before each of its tags.
_ELEMENT = regex(rf"{M3}<(?P<closes>/?)(?P<name>[^<>\n]{{1,256}})>")
_BEGINS_A_CALL = regex(r"<(?:function|tool_call|invoke|｜DSML｜ ?invoke|\|open\|> ?call)\b")
_LAST_LINE_END = regex(r"\r?\n\Z")


def tagged(key: str, closer: str, last: str, own_lines: bool = False) -> Reader:
    """A reader of arguments that each open with `key`, in a call that ends with `last`.

    The group `key` is an argument's name, and `kind`, if there is one, its type. With `own_lines`,
    a value's first and last line ends belong to the format.
    """
    opens, any_key = regex(rf"\s*{key}"), re.sub(r"\?P<\w+>", "?:", key)
    # A closer counts only where another key or the call's end follows, so a value may hold one.
    ends = regex(rf"(?P<closer>{closer})(?=\s*(?:{any_key}|{last}))|(?={any_key})|\Z")
    ends_sooner = regex(f"{closer}|{last}")

    def read(text: str, opening: re.Match[str]) -> Calls:
        arguments, position = {}, opening.end()
        while argument := opens.match(text, position):
            start, end = argument.end(), ends.search(text, argument.end())
            assert end
            value, position = text[start : end.start()], end.end()
            if not end["closer"]:
                sooner = ends_sooner.search(value)
                value = value[: sooner.start()] if sooner else value
                # Whether a call inside an unclosed value is a call or a quotation can't be told.
                if _BEGINS_A_CALL.search(value):
                    return [], position
                position = start + len(value)
            if own_lines:
                line_end = "\r\n" if value.startswith("\r\n") else "\n"
                value = value.removeprefix(line_end).removesuffix(line_end)
            elif not end["closer"]:
                value = _LAST_LINE_END.sub("", value)
            name = argument["key"].replace("&quot;", '"').replace("&amp;", "&")
            arguments[name] = _as_marked(value, argument.groupdict().get("kind"))
        return [(opening[1], arguments)], position

    return read


def _as_marked(value: str, kind: str | None) -> Any:
    """A value of its kind: DeepSeek marks text `string="true"`, and Kimi K3 `type="string"`."""
    if kind not in (None, "true", "string"):
        with suppress(ValueError):
            return decode_whole(value)
    return value if kind else Untyped(value)


def nested_elements(text: str, opening: re.Match[str]) -> Calls:
    """MiniMax M3's arguments: an element holds either text or more elements."""
    still_open, position = [("invoke", Elements())], opening.end()
    while tag := _ELEMENT.search(text, position):
        between, (name, inside) = text[position : tag.start()], still_open[-1]
        is_text = tag["closes"] and not inside and len(still_open) > 1
        if (between.strip() and not is_text) or (tag["closes"] and tag["name"] != name):
            return [], tag.start()
        position = tag.end()
        if not tag["closes"]:
            if tag["name"].startswith("invoke name="):
                return [], tag.start()
            still_open.append((tag["name"], Elements()))
            if len(still_open) > MAX_DEPTH:
                raise OverLimit(TOO_DEEP)
        elif len(still_open) == 1:
            return [(opening[1], grouped(inside))], position
        else:
            still_open.pop()
            still_open[-1][1].append((name, inside or Untyped(between)))
    return [], len(text)


def grouped(elements: Elements) -> dict[str, Any]:
    """Elements by their names. Those of a name that is repeated are the items of one array.

    >>> grouped(Elements([("a", "1"), ("b", "2"), ("a", "3")]))
    {'a': [('item', '1'), ('item', '3')], 'b': '2'}
    """
    named: dict[str, Elements] = {}
    for name, value in elements:
        named.setdefault(name, Elements()).append(("item", value))
    return {name: items if len(items) > 1 else items[0][1] for name, items in named.items()}
