"""Both the reasoning and the reply."""

from typing import Any

from attrs import field

from ..core._checks import flag
from ..core._found import Found, NoAnswer
from ..core._record import Record, builder, named, record
from ..core._step import Extractor, step
from ._dialects import Dialect, a_dialect, erased
from ._markers import markers_of
from ._sections import Split, prefilled_block, split
from ._steps import LastTurn
from ._strip import NO_CLOSER
from ._turn import Turn


@builder
@record
class ThinkSplit(Record):
    """A completion's `reasoning` and `reply`. The reply is `""` unless the reasoning `finished`.

    >>> split_think("<think>6*7 is")
    ThinkSplit(reasoning='6*7 is', reply='', finished=False)
    """

    reasoning: str
    reply: str
    finished: bool


@builder
@step(takes="turn")
class SplitThink(Extractor[ThinkSplit]):
    """The reasoning and the reply of a text, a message or a whole completion.

    The options are those of `StripThink`. Anything but a text is read as `last_turn` reads it.

    >>> split_think("<think>6*7</think> 42")
    ThinkSplit(reasoning='6*7', reply='42', finished=True)
    >>> split_think({"role": "assistant", "content": "42", "reasoning_content": "6*7"}).reasoning
    '6*7'

    See also: `ThinkStream`.
    """

    required: bool = field(default=False, validator=flag)
    prefilled: bool = field(default=False, validator=flag)
    dialect: str | Dialect = field(default="auto", validator=a_dialect)
    leading: bool = field(default=False, validator=flag)

    _needs_markers = True

    def read(self, completion: Any) -> Found[ThinkSplit] | NoAnswer:
        if isinstance(completion, str):
            parts = self._sections(completion)
            if not parts.closed and (cause := erased(completion, self.dialect)):
                return cause
            found = ThinkSplit(parts.reasoning, parts.reply, not parts.is_open)
            text, is_closed = completion, bool(parts.closed)
        else:
            turn = LastTurn(self.prefilled, self.dialect, self.leading)(completion)
            if turn is None:
                return NoAnswer("there is no assistant message")
            found = ThinkSplit(turn.reasoning, turn.reply, not turn._reading.is_reasoning)
            text = turn.text if isinstance(completion, Turn) else ""
            is_closed = bool(turn._reading.closed)
        if self.required and not is_closed:
            return NO_CLOSER
        at = text.rfind(found.reply) if found.reply else -1
        rule = "the reasoning is finished" if found.finished else "the reasoning was never finished"
        return Found(found, (at, at + len(found.reply)) if at >= 0 else None, rule)

    def _sections(self, text: str) -> Split:
        markers = markers_of(self.dialect)
        opened = prefilled_block(text, markers) if self.prefilled else None
        return split(text, markers, opened, self.leading)


split_think = named("split_think", SplitThink())
