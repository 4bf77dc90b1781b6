"""What the model said in one turn."""

from typing import Any, NamedTuple

from attrs import Factory, field

from ..core._kinds import Source, Takes
from ..core._record import Arguments, Record, builder, record
from ..text._noise import opening
from ._dialects import THINK, Dialect

Call = tuple[Any, Any]  # a tool's name, or `None` if the call is broken, and its arguments


class Known(NamedTuple):
    """What the prompt, the server and the host say of a completion, which its text doesn't."""

    opened: Dialect | None = None  # the block that the prompt left open
    is_inferred: bool = False  # from other replies, since the prompt was not to be had
    cut_off: str | None = None  # why the completion was cut off
    stop: str | None = None  # the stop string that the server removed
    turns: int = 0  # how many the assistant had, if the host says
    begun: str = ""  # the end of the prompt, which the text goes on from


class Reading(NamedTuple):
    """How a turn was read from its text. Only our own steps need this."""

    completion: Any = None
    known: Known = Known()
    start: int = 0  # of the turn, in the text
    end: int = 0
    reply_at: int | None = None
    opened: Dialect | None = None  # the block in which the turn began
    closed: Dialect | None = None  # the last block that it closed
    split_off: str | None = None  # the reasoning that a server split off
    is_reasoning: bool = False  # whether the turn ends inside its reasoning
    ran_on: bool = False  # whether the text goes on after the turn's end


def _as_if_split(turn: "Turn") -> Reading:
    """The reading of a turn that was built from its fields."""
    split_off = turn.reasoning or None
    is_reasoning = not (turn.finished or turn.reply)
    closed = THINK if split_off and not is_reasoning else None
    return Reading(
        completion=turn.reply,
        end=len(turn.reply),
        reply_at=0,
        closed=closed,
        split_off=split_off,
        is_reasoning=is_reasoning,
    )


@builder
@record
class Turn(Record, Source):
    """One assistant turn: its `reasoning`, its `reply`, and whether the model `finished` it.

    `calls` has the name and the arguments of each tool call that a server split off. `reason` says
    why a turn is unfinished, and `text` is the text that it was read from. Our steps take a turn in
    place of text or a completion.

    >>> from functional_parsers import boxed, last_turn
    >>> turn = last_turn(r"<think>6*7</think> \\boxed{42}")
    >>> turn.reasoning, turn.finished, boxed(turn)
    ('6*7', True, '42')

    See also: `last_turn`, `all_turns`.
    """

    reasoning: str
    reply: str
    finished: bool
    calls: tuple[Call, ...] = ()
    reason: str | None = None
    text: str = Factory(lambda turn: turn.reply, takes_self=True)
    _reading: Reading = field(default=Factory(_as_if_split, takes_self=True))

    def _arguments(self) -> Arguments:
        """A turn is the same however it came, so the rest is no part of it."""
        said = {"reasoning": self.reasoning, "reply": self.reply, "finished": self.finished}
        return (), said | {"calls": self.calls} if self.calls else said

    def written(self, dialect: Dialect = THINK) -> str:
        """The turn with its reasoning and markers, as if no prompt or server had taken any off.

        Reasoning that was split off is put back in the markers of `dialect`.
        """
        reading = self._reading
        text = self.text[reading.start : reading.end]
        if reading.split_off:
            is_open = reading.is_reasoning and not text.strip()
            return (
                dialect.opener[0]
                + reading.split_off
                + ("" if is_open else dialect.closer[0] + text)
            )
        if reading.opened and not text.startswith(reading.opened.opener, opening(text)):
            return reading.opened.opener[0] + text
        return text

    def part(self, takes: Takes) -> str:
        return self.written() if takes == "text" else self.reply

    def place_of(self, part: str) -> int | None:
        if part is self.text:
            return 0
        at = self._reading.reply_at if part is self.reply else self._reading.start
        return at if at is not None and self.text.startswith(part, at) else None
