"""Both the reasoning and the reply."""

from typing import Any

from attrs import field

from ..core._checks import flag
from ..core._found import Found, NoAnswer
from ..core._record import Record, builder, named, record
from ..core._step import Extractor, step
from ._calls import own_calls
from ._dialects import Dialect, a_dialect, erased
from ._fold import BETWEEN_BLOCKS, State, advance, beginning, joined
from ._reasoning import reasoning_of
from ._select import last_items
from ._strip import NO_CLOSER
from ._text import reply_text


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


def split_of(state: State, required: bool) -> ThinkSplit | None:
    """The split that a fold has reached at the end of its text."""
    if required and not state.closed:
        return None
    return ThinkSplit(joined(state.reasoning), joined(state.reply), not state.inside)


@builder
@step(takes="completion")
class SplitThink(Extractor[ThinkSplit]):
    """The reasoning and the reply of a text, a message or a whole completion.

    The options are those of `StripThink`. Reasoning that the server split out is found too.

    >>> split_think("<think>6*7</think> 42")
    ThinkSplit(reasoning='6*7', reply='42', finished=True)
    >>> split_think({"role": "assistant", "content": "42", "reasoning_content": "6*7"}).reasoning
    '6*7'

    See also: `ThinkStream`.
    """

    required: bool = field(default=False, validator=flag)
    prefilled: bool = field(default=False, validator=flag)
    dialect: str | Dialect = field(default="think", validator=a_dialect)
    leading: bool = field(default=False, validator=flag)

    def read(self, completion: Any) -> Found[ThinkSplit] | NoAnswer:
        text = reply_text(completion)
        turn = [] if isinstance(completion, str) else last_items(completion)
        apart = [piece for item in turn for piece in reasoning_of(item)]
        if text is None and not apart:
            return NoAnswer("there is no assistant message")
        start = beginning(self.dialect, self.prefilled and not apart, self.leading)
        state, _ = advance(start, text or "", is_last=True)
        if not (state.closed or apart) and (cause := erased(text or "", self.dialect)):
            return cause
        split = split_of(state, self.required and not apart)
        if split is None:
            return NO_CLOSER
        if apart:
            went_on = bool(split.reply) or any(map(own_calls, turn))
            reasoning = BETWEEN_BLOCKS.join(filter(None, [*apart, split.reasoning]))
            split = ThinkSplit(reasoning, split.reply, split.finished and went_on)
        at = completion.rfind(split.reply) if isinstance(completion, str) and split.reply else -1
        rule = "the reasoning is finished" if split.finished else "the reasoning was never finished"
        return Found(split, (at, at + len(split.reply)) if at >= 0 else None, rule)


split_think = named("split_think", SplitThink())
