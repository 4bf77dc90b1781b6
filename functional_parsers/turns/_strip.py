"""The reply without its reasoning."""

from typing import Any

from attrs import field

from ..core._checks import flag
from ..core._found import Found, NoAnswer
from ..core._record import builder, named
from ..core._step import Extractor, not_text, step
from ._dialects import Dialect, a_dialect, erased
from ._markers import Markers, markers_of
from ._sections import UNFINISHED, prefilled_block, split
from ._turn import Turn

NO_CLOSER = NoAnswer("the marker that closes the reasoning is required, and it is absent")


@builder
@step(takes="turn", gives="reply")
class StripThink(Extractor[str]):
    """The text after its reasoning, in any dialect, or all of it if it has none; stripped.

    Reasoning that is still open at the end gives `None`, unless `keep_unfinished`. `prefilled`
    says that the prompt opened it. `required` gives `None` when there is no closing marker.
    `dialect` keeps to one dialect, by its name or as a `Dialect`. With `leading`, only a block that
    opens the text is reasoning. A marker in quotes or in code is text.

    >>> strip_think("<think>6*7</think> It is 42."), strip_think("<think>6*7 is")
    ('It is 42.', None)
    >>> strip_think("[THINK]6*7[/THINK] End it with `</think>`.")
    'End it with `</think>`.'

    See also: `last_turn`, `SplitThink`, `ThinkStream`.
    """

    required: bool = field(default=False, validator=flag)
    prefilled: bool = field(default=False, validator=flag)
    dialect: str | Dialect = field(default="auto", validator=a_dialect)
    keep_unfinished: bool = field(default=False, validator=flag)
    leading: bool = field(default=False, validator=flag)
    _markers: Markers = field(init=False)

    def __attrs_post_init__(self) -> None:
        object.__setattr__(self, "_markers", markers_of(self.dialect))

    @property
    def _needs_markers(self) -> bool:
        return self.required or self.prefilled

    def _input(self, value: Any) -> str | Turn:
        if not isinstance(value, (str, Turn)):
            raise not_text(self, value)
        return value

    def read(self, text: str | Turn) -> Found[str] | NoAnswer:
        if isinstance(text, Turn):
            return self._of_a_turn(text)
        opened = prefilled_block(text, self._markers) if self.prefilled else None
        parts = split(text, self._markers, opened, self.leading)
        if not parts.closed:
            if not self.keep_unfinished and (cause := erased(text, self.dialect)):
                return cause
            if self.required:
                return NO_CLOSER
        reply, start = parts.reply, parts.sections[-1].start
        if parts.is_open:
            if not self.keep_unfinished:
                return NoAnswer(UNFINISHED)
            closers = (one for one in reversed(parts.sections) if one.marker and not one.block)
            start = next((one.start for one in closers), 0)
            reply = text[start:].strip()
        return _found(reply, text.find(reply, start), bool(parts.closed))

    def _of_a_turn(self, turn: Turn) -> Found[str] | NoAnswer:
        """The reply of a turn, in which only a dialect of the user's own can be left."""
        reading = turn._reading
        if not turn.finished and not turn.reply:
            if self.keep_unfinished and reading.is_reasoning:
                return Found(turn.written().strip(), rule="the unfinished reasoning")
            return NoAnswer(turn.reason or UNFINISHED)
        is_left = isinstance(self.dialect, Dialect) and self.dialect != reading.closed
        reply = self.read(turn.reply) if is_left or not reading.closed else Found(turn.reply)
        if isinstance(reply, NoAnswer):
            return reply
        at = turn.text.find(reply.value, reading.reply_at or 0)
        return _found(reply.value, at, bool(reading.closed))


def _found(reply: str, at: int, had_reasoning: bool) -> Found[str]:
    span = (at, at + len(reply)) if at >= 0 else None
    return Found(reply, span, "after the reasoning" if had_reasoning else "no reasoning")


strip_think = named("strip_think", StripThink())
