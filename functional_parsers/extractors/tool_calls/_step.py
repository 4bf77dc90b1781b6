"""The step that reads tool calls, and the record that it gives."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from attrs import field

from ...core._checks import non_empty, one_of
from ...core._found import Found, NoAnswer
from ...core._frozen import freeze
from ...core._record import Record, builder, named, record
from ...core._step import Extractor, step
from ...messages._calls import last_call_is_cut_off, name_and_arguments, own_calls
from ...messages._select import last_turn
from ...messages._text import reply_text
from ...text._json import decode_whole
from ...text._literals import OverLimit
from ._formats import FORMATS, scan
from ._readers import arguments_of
from ._schemas import frozen_tools, typed

_BROKEN = NoAnswer("the tool call was cut off, or its arguments are not valid")


@builder
@record
class ToolCall(Record):
    """A tool's `name` and its `arguments`, a dict that can't be changed.

    >>> ToolCall("add", {"a": 1}).arguments["a"]
    1
    """

    name: str = field(validator=non_empty)
    arguments: Mapping[str, Any] = field(converter=freeze)


@builder
@step(takes="completion")
class ToolCalls(Extractor[tuple[ToolCall, ...]]):
    """The whole tool calls of a text, a message or a completion's last turn; `None` if it has none.

    A message's own calls come first. Otherwise they are read from its text, outside the reasoning.
    With `tools`, a list of JSON schemas, arguments written as bare text get their declared types.

    >>> tool_calls('<tool_call>{"name": "add", "arguments": {"a": 1}}</tool_call>')
    (ToolCall(name='add', arguments={'a': 1}),)
    >>> tool_calls("[dial(code='007')]")[0].arguments
    {'code': '007'}
    """

    dialect: str = field(
        default="auto", validator=one_of("auto", *dict.fromkeys(row.dialect for row in FORMATS))
    )
    tools: tuple[Mapping[str, Any], ...] = field(default=(), converter=frozen_tools)

    def read(self, completion: Any) -> Found[tuple[ToolCall, ...]] | NoAnswer:
        text = reply_text(completion)
        if not isinstance(completion, str):
            own = [call for item in last_turn(completion) for call in own_calls(item)]
            if own:
                whole = tuple(_whole(own[:-1] if last_call_is_cut_off(completion) else own))
                return Found(whole, rule="the message's own calls") if whole else _BROKEN
        try:
            found, begun = scan(text or "", self.dialect)
        except OverLimit as limit:
            return NoAnswer(str(limit))
        if not found:
            return _BROKEN if begun else NoAnswer("there is no tool call outside the reasoning")
        calls = tuple(ToolCall(name, typed(name, given, self.tools)) for (name, given), *_ in found)
        return Found(calls, (found[0].start, found[-1].end), f"the {found[0].dialect} format")


def _whole(own: list[Any]) -> Iterator[ToolCall]:
    for call in own:
        if isinstance(call, str):  # `verifiers` saves each call as JSON text.
            with suppress(ValueError):
                call = decode_whole(call)
        name, given = name_and_arguments(call)
        if name and isinstance(name, str) and (arguments := arguments_of(given)) is not None:
            yield ToolCall(name, arguments)


tool_calls = named("tool_calls", ToolCalls())
