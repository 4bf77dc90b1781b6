"""The ways of writing a call's arguments: JSON, Python, Gemma's notation, and text in tags."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from ...core._regex import regex
from ...text._fences import FENCE
from ...text._json import as_json, decode, decode_literal, decode_whole, extent
from ...text._literals import MAX_DEPTH, TOO_DEEP, LiteralReader, OverLimit
from ...text._noise import trim
from ...text._wrappers import unwrap

_ARGUMENT_KEYS = ("arguments", "parameters", "args", "input")
_OTHER_KEYS = {"name", "tool_name", "type", "id", "tool_call_id"}

_FUNCTION = regex(r"\s*([^\W\d][\w.-]*)\s*\(")
_KEYWORD = regex(r"\s*([^\W\d][\w.-]*)\s*=")
BETWEEN_CALLS = regex(r"(?:[\s,;]|# [^\n]*)*")

_ANOTHER_OBJECT, _AN_OBJECT = regex(r"[\s,;]*(?=\{)"), regex(rf"\s*(?:{FENCE}\w*\s*|`)?(?=\{{)")
_ENDS_AN_INPUT = regex(
    r"\n[ \t\r]*\n|\n[ *]{0,24}(?:Thought|Action|(?:Final )?Answer|PAUSE|Observ\w*)\b"
    rf"|\bObservation:|\n{FENCE}|<\||\Z"
)
_FENCED_INPUT = regex(rf"\s*({FENCE})\w*\r?\n")
_CDATA = regex(r"(?s)\s*<!\[CDATA\[(.*?)(?:\]\]>|\Z)")

_GEMMA_QUOTES = ('<|"|>', "<escape>")  # of Gemma 4, and of FunctionGemma
_GEMMA_STRING = regex(r'\s*("(?:[^"\\\n]|\\.)*")')
_GEMMA_KEY = regex(r"[^\[\]{},:<]+")
_GEMMA_VALUE = regex(r"(?:[^\[\]{},<)]|\)(?![ \n]?<tool_call\|>))+")

M3 = r"\]<\]minimax\[>\["  # MiniMax M3 puts this before each of its tags.
_ELEMENT = regex(rf"{M3}<(?P<closes>/?)(?P<name>[^<>\n]{{1,256}})>")
_BEGINS_A_CALL = regex(r"<(?:function|tool_call|invoke|｜DSML｜ ?invoke|\|open\|> ?call)\b")
_LAST_LINE_END = regex(r"\r?\n\Z")


class Untyped(str):
    """An argument that its format writes as bare text, whatever its type."""

    __slots__ = ()


class Elements(list[tuple[str, Any]]):
    """An argument written as named elements, which may mean an object or an array."""

    __slots__ = ()


Call = tuple[str, dict[str, Any]]
# The calls after an opening match, and where to go on from. A reader that fails goes on from as
# far as it looked, so that no text is read twice.
Calls = tuple[list[Call], int]
Reader = Callable[[str, re.Match[str]], Calls]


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


def json_calls(text: str, opening: re.Match[str]) -> Calls:
    """`{"name": …, "arguments": …}`, or a list of those."""
    value, end = _json_at(text, opening.end())
    return _calls_of(value), end


def json_rows(text: str, opening: re.Match[str]) -> Calls:
    """Any number of those, one after another."""
    calls, end = json_calls(text, opening)
    while calls and (another := _ANOTHER_OBJECT.match(text, end)):
        more, end = json_calls(text, another)
        if not more:
            return [], end
        calls += more
    return calls, end


def named_objects(text: str, opening: re.Match[str]) -> Calls:
    """`[{"add": {"a": 1}}]`."""
    value, end = _json_at(text, opening.end())
    items = value if isinstance(value, list) else [value]
    calls = [next(iter(one.items())) for one in items if isinstance(one, dict) and len(one) == 1]
    are_calls = len(calls) == len(items) and all(n and isinstance(a, dict) for n, a in calls)
    return calls if are_calls else [], end


def action_input(text: str, opening: re.Match[str]) -> Calls:
    """ReAct's input: an object, perhaps fenced, or else text, which is named `input`."""
    if an_object := _AN_OBJECT.match(text, opening.end()):
        end, whole, _ = extent(text, an_object.end())
        with suppress(ValueError):
            value = whole and decode_literal(text[an_object.end() : end])
            if isinstance(value, dict) and not _ANOTHER_OBJECT.match(text, end):
                return [(opening[1], value)], end
        return [], end
    start = opening.end()
    if fence := _FENCED_INPUT.match(text, start):
        if (close := text.find(f"\n{fence[1]}", fence.end())) < 0:
            return [], len(text)
        return [(opening[1], {"input": text[fence.end() : close]})], close + 1 + len(fence[1])
    ending = _ENDS_AN_INPUT.search(text, start)
    assert ending
    given = unwrap(trim(text[start : ending.start()]))
    return [(opening[1], {"input": given})] if given else [], ending.start()


def unmarked_json(text: str, opening: re.Match[str]) -> Calls:
    """The same with no marker, so only what can be nothing but a call."""
    value, end = _json_at(text, opening.end())
    if isinstance(value, dict) and value.keys() - {"type", "id"} == {"function"}:
        inner = value["function"]  # as OpenAI has it. With `parameters`, it would be a definition.
        value = inner if isinstance(inner, dict) and "arguments" in inner else None
    others = value.keys() - {"name", "type", "id"} if isinstance(value, dict) else None
    return _calls_of(value) if others in ({"arguments"}, {"parameters"}, {"args"}) else [], end


def json_arguments(text: str, opening: re.Match[str]) -> Calls:
    """A name in the opener, and then its arguments."""
    value, end = _json_at(text, opening.end())
    return [(opening[1], value)] if isinstance(value, dict) else [], end


def python_calls(text: str, opening: re.Match[str]) -> Calls:
    """`add(a=1)`, or a list of those. Nothing is evaluated."""
    reader = LiteralReader(text, opening.end())
    with suppress(ValueError):
        if reader.take("["):
            return [python_call(reader) for _ in reader.slots("]", 1)], reader.position
        return [python_call(reader)], reader.position
    return [], reader.position


def python_lines(text: str, opening: re.Match[str]) -> Calls:
    """Calls written as Python, one after another, up to a tag."""
    reader, calls = LiteralReader(text, opening.end()), []
    with suppress(ValueError):
        while not text.startswith("<", reader.position):
            calls.append(python_call(reader))
            reader.match(BETWEEN_CALLS)
        return calls, reader.position
    return [], reader.position


def python_call(reader: LiteralReader) -> Call:
    if not (function := reader.match(_FUNCTION)):
        raise ValueError("there is no call")
    arguments = {}
    for _ in reader.slots(")", 1):
        if not (keyword := reader.match(_KEYWORD)) or keyword[1] in arguments:
            raise ValueError("an argument has no name of its own")
        arguments[keyword[1]] = as_json(reader.value(1))
    return function[1], arguments


def gemma_arguments(text: str, opening: re.Match[str]) -> Calls:
    """`{title:<|"|>Dune<|"|>,year:1965}`. Some checkpoints use round brackets, or give none."""
    reader = LiteralReader(text, opening.end())
    with suppress(ValueError):
        closer = "}" if reader.take("{") else ")" if reader.take("(") else None
        return [(opening[1], _gemma_members(reader, closer, 1) if closer else {})], reader.position
    return [], reader.position


def _gemma_members(reader: LiteralReader, closer: str, depth: int) -> dict[str, Any]:
    members = {}
    for _ in reader.slots(closer, depth):
        key = _gemma_string(reader)
        if key is None and (bare := reader.match(_GEMMA_KEY)):
            key = bare[0].strip()
        if key is None or not reader.take(":"):
            raise ValueError("an argument has no name")
        members[key] = _gemma_value(reader, depth)
    return members


def _gemma_value(reader: LiteralReader, depth: int) -> Any:
    if reader.take("{"):
        return _gemma_members(reader, "}", depth + 1)
    if reader.take("["):
        return [_gemma_value(reader, depth + 1) for _ in reader.slots("]", depth + 1)]
    if (string := _gemma_string(reader)) is not None:
        return string
    if not (bare := reader.match(_GEMMA_VALUE)):
        raise ValueError("an argument has no value")
    with suppress(ValueError):
        return decode_literal(bare[0])
    return bare[0].strip()


def _gemma_string(reader: LiteralReader) -> str | None:
    if not (quote := next(filter(reader.take, _GEMMA_QUOTES), None)):
        string = reader.match(_GEMMA_STRING)
        return decode(string[1]) if string else None
    start, end = reader.position, reader.text.find(quote, reader.position)
    if end < 0:
        reader.position = len(reader.text)
        raise ValueError("a string was never closed")
    reader.position = end + len(quote)
    return reader.text[start:end]


def tagged(key: str, closer: str, last: str, own_lines: bool = False, kind: str = "") -> Reader:
    """A reader of arguments that each open with `key`, in a call that ends with `last`.

    The group `key` is an argument's name, and `kind`, if there is one, its type, which is otherwise
    `kind`. With `own_lines`, a value's first and last line ends belong to the format.
    """
    opens, any_key = regex(rf"\s*{key}"), re.sub(r"\?P<\w+>", "?:", key)
    # A closer counts only where another key or the call's end follows, so a value may hold one.
    closes = rf"(?P<closer>{closer})(?=\s*(?:{any_key}|{last}))|\Z"
    # In a value that has lines of its own, a key in mid-line is text.
    ends = [regex(rf"{closes}|{before}(?={any_key})") for before in ("", r"(?<=\n)[ \t]*")]
    ends_sooner = regex(f"{closer}|{last}")
    # After a closer, a tag of the format's own is the start of an argument that is broken.
    opening_tag = re.match(r"(?:\\.|[^ =>(])+", key)
    broken_next = regex(rf"{closer}\s*(?:{opening_tag[0] if opening_tag else '(?!)'}|<arg_value)")

    def read(text: str, opening: re.Match[str]) -> Calls:
        arguments, position = {}, opening.end()
        while argument := opens.match(text, position):
            start = argument.end()
            quoted = _CDATA.match(text, start) if kind == "xml" else None
            is_below = own_lines and text.startswith(("\n", "\r\n"), start)
            end = ends[is_below].search(text, quoted.end() if quoted else start)
            assert end
            value, position = text[start : end.start()], end.end()
            if not quoted and broken_next.search(value):
                return [], position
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
            if quoted and quoted[0].strip() == value.strip():
                value = quoted[1]
            name = argument["key"].replace("&quot;", '"').replace("&amp;", "&")
            arguments[name] = _as_marked(value, argument.groupdict().get("kind", kind))
        return [(opening[1], arguments)], position

    return read


def _as_marked(value: str, kind: str | None) -> Any:
    """A value of its kind: DeepSeek marks text `string="true"`, and Kimi K3 `type="string"`."""
    if not kind or kind == "xml":
        return Untyped(value)
    if kind not in ("true", "string"):
        with suppress(ValueError):
            return decode_whole(value)
    return value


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
