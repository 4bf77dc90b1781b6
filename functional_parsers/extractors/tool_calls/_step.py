"""The step that reads tool calls, and the record that it gives."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from attrs import Attribute, evolve, field

from ...core._checks import flag, non_empty, one_of
from ...core._found import Found, NoAnswer, Span
from ...core._frozen import freeze
from ...core._record import Record, builder, named, record
from ...core._regex import regex
from ...core._step import Extractor, step
from ...text._literals import OverLimit
from ...turns._dialects import HEADERS, TOOL_OUTPUT, Dialect
from ...turns._steps import LastTurn
from ...turns._turn import Turn
from ._bare import bare_calls
from ._faults import faults_of
from ._formats import FORMATS, scan
from ._readers import arguments_of
from ._schemas import decoded, frozen_tools, parameters_of, typed

_FAULTS_NAMED = 10
_BROKEN = NoAnswer("the tool call was cut off, or its arguments are not valid")
# A marker alone in quotes or in code is talked about, and begins no call.
_MENTION = regex(r"""([`"'])(?:<[^<>\s]{1,40}>|\[TOOL_CALLS\])\1""")
NO_CALL = NoAnswer("there is no tool call outside the reasoning")
_a_family = one_of("auto", *dict.fromkeys(row.dialect for row in FORMATS))


def _a_family_or_a_dialect(record: object, option: "Attribute[Any]", value: object) -> None:
    if not isinstance(value, Dialect):
        _a_family(record, option, value)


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
@step(takes="turn")
class ToolCalls(Extractor[tuple[ToolCall, ...]]):
    """The whole tool calls of a text, a message or a completion's last turn; `None` if it has none.

    A message's own calls come first. Otherwise they are read from its text, outside the reasoning.
    With `tools`, a list of JSON schemas, arguments written as bare text get their declared types.
    `dialect` names one family's format, or is a `Dialect` of reasoning. A call that is broken, or
    doesn't fit `tools`, leaves no answer; with `strict=False`, a broken one is left out.

    >>> tool_calls('<tool_call>{"name": "add", "arguments": {"a": 1}}</tool_call>')
    (ToolCall(name='add', arguments={'a': 1}),)
    >>> tool_calls("[dial(code='007')]")[0].arguments
    {'code': '007'}
    """

    dialect: str | Dialect = field(default="auto", validator=_a_family_or_a_dialect)
    tools: Sequence[Any] = field(default=(), converter=frozen_tools)
    strict: bool = field(default=True, validator=flag)
    _last_turn: LastTurn = field(init=False)

    def __attrs_post_init__(self) -> None:
        own = self.dialect if isinstance(self.dialect, Dialect) else ()
        object.__setattr__(self, "_last_turn", LastTurn(dialect=own))

    @property
    def _instruction(self) -> str:
        return f"Call one of {', '.join(parameters_of(self.tools))}." if self.tools else ""

    def read(self, completion: Any) -> Found[tuple[ToolCall, ...]] | NoAnswer:
        found = self._as_written(completion)
        if isinstance(found, NoAnswer) or not self.tools:
            return found
        calls = [ToolCall(c.name, decoded(c.name, c.arguments, self.tools)) for c in found.value]
        faults = (fault for c in calls for fault in faults_of(c.name, c.arguments, self.tools))
        if self.strict and (reason := "; ".join(islice(faults, _FAULTS_NAMED))):
            return NoAnswer(reason, found.span)
        return evolve(found, value=tuple(calls))

    def _as_written(self, completion: Any) -> Found[tuple[ToolCall, ...]] | NoAnswer:
        turn = self._last_turn(completion)
        if turn is None:
            return NoAnswer("there is no assistant message")
        if turn.calls:
            whole = tuple(_whole(turn.calls))
            return self._given(whole, len(turn.calls) - len(whole), None, "the message's own calls")
        block = turn._reading.closed
        text = turn.written() if block and block.closer[0] in HEADERS else turn.reply
        if not text and turn.reason:
            return NoAnswer(turn.reason)
        if self.strict and _follows_a_stray_closer(turn):
            return NoAnswer("the text closes a tool's output that was never opened")
        outcome = self._in_either_spelling(text)
        at = turn.place_of(text)
        if outcome.span is None or at is None:
            return evolve(outcome, span=None)
        return evolve(outcome, span=(at + outcome.span[0], at + outcome.span[1]))

    def _in_either_spelling(self, text: str) -> Found[tuple[ToolCall, ...]] | NoAnswer:
        try:
            outcome = self._in_text(text)
            if "\\_" not in text:
                return outcome
            # Markdown escapes it so. That reading counts if it has more calls.
            again = self._in_text(text.replace("\\_", "_"))
            calls = len(outcome.value) if isinstance(outcome, Found) else 0
            is_better = isinstance(again, Found) and len(again.value) > calls
            return evolve(again, span=None) if is_better else outcome
        except OverLimit as limit:
            return NoAnswer(str(limit))

    def _in_text(self, text: str) -> Found[tuple[ToolCall, ...]] | NoAnswer:
        found, broken = scan(text, self.dialect)
        broken = [one for one in broken if not _MENTION.match(text, max(one.start - 1, 0))]
        if (bare := self._bare(text)) and len(bare.value) > len(found):
            return bare
        if not found:
            return _BROKEN if broken else NO_CALL
        calls = tuple(ToolCall(name, typed(name, given, self.tools)) for (name, given), *_ in found)
        # Other JSON and other lists begin as a call with no marker does.
        lost = sum(b.dialect == found[0].dialect or text[b.start] not in "[{" for b in broken)
        span = found[0].start, found[-1].end
        return self._given(calls, lost, span, f"the {found[0].dialect} format")

    def _bare(self, text: str) -> Found[tuple[ToolCall, ...]] | None:
        if not isinstance(self.dialect, Dialect) and self.dialect not in ("auto", "python"):
            return None
        calls = bare_calls(text)
        return Found(tuple(ToolCall(*call) for call in calls), rule="a reply that is only calls")

    def _given(
        self, calls: tuple[ToolCall, ...], lost: int, span: Span | None, rule: str
    ) -> Found[tuple[ToolCall, ...]] | NoAnswer:
        if not calls or (lost and self.strict):
            return _BROKEN
        return Found(calls, span, f"{rule}; broken calls left out: {lost}" if lost else rule)


def _follows_a_stray_closer(turn: Turn) -> bool:
    before = turn.text[: turn._reading.start]
    is_closed = any(closer in before for closer in TOOL_OUTPUT.closer if "assistant" not in closer)
    return is_closed and not any(opener in before for opener in TOOL_OUTPUT.opener)


def _whole(own: tuple[tuple[Any, Any], ...]) -> Iterator[ToolCall]:
    for name, given in own:
        if name and isinstance(name, str) and (arguments := arguments_of(given)) is not None:
            yield ToolCall(name, arguments)


tool_calls = named("tool_calls", ToolCalls())
