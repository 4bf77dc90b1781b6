"""The one reader of turns."""

from collections.abc import Sequence
from typing import Any

from attrs import frozen

from ..core._frozen import freeze
from ..text._noise import trim
from ._calls import calls_of
from ._dialects import HEADERS, THINK, Dialect, erased
from ._endings import IN_AN_OUTPUT, Stretch, stretches
from ._markers import Markers
from ._open_ends import closing_calls_at, ends_in_a_message_to_a_tool, with_stop
from ._reasoning import reasoning_of, was_split
from ._roles import role_of
from ._run_on import runs_on_at
from ._sections import BETWEEN_BLOCKS, UNFINISHED, Section, Split, prefilled_block, split
from ._select import ends_in_a_bare_message, items_of_turns, last_items, select_last_assistant
from ._text import join_text_parts
from ._turn import Call, Known, Reading, Turn

_INFERRED = " (other replies show that the template opens it, so that was inferred)"
_IN_AN_OUTPUT = "the text ends in a tool's output, so there is no reply"
_RUN_ON_SHOWS = 200  # within so many characters of a turn's end


@frozen
class TurnReader:
    """It looks for `markers`. If the template opens the reasoning, it is one of the `prefilled`."""

    markers: Markers
    prefilled: Markers | None
    leading: bool
    plain: tuple[str, ...] = ()  # the markers of a format, which end no turn

    def last(self, completion: Any, known: Known) -> Turn | None:
        if isinstance(completion, str):
            return self._of_text(completion, completion, known)[-1]
        if ends_in_a_bare_message(completion) and _stands_alone(completion):
            return self._of_text(completion[-1]["content"], completion, known)[-1]
        if items := last_items(completion):
            return self._of_items(items, completion, known)[-1]
        select_last_assistant(completion)  # It names what is wrong with a list of other things.
        return None

    def all(self, completion: Any, known: Known) -> tuple[Turn, ...]:
        if isinstance(completion, str):
            return tuple(self._of_text(completion, completion, known))
        messages = items_of_turns(completion)
        earlier = known._replace(cut_off=None, stop=None)
        return tuple(
            turn
            for items in messages
            for turn in self._of_items(items, items, known if items is messages[-1] else earlier)
        )

    def _of_items(self, items: Sequence[Any], completion: Any, known: Known) -> list[Turn]:
        """The turns of one message and the output items beside it."""
        text = "".join(join_text_parts(item) or "" for item in items if role_of(item))
        pieces = [piece for item in items for piece in reasoning_of(item)]
        is_split = pieces or any(map(was_split, items))
        split_off = BETWEEN_BLOCKS.join(pieces) if is_split else None
        calls = freeze(calls_of(items, is_cut_off=bool(known.cut_off)))
        return self._of_text(text, completion, known, split_off, calls)

    def _of_text(
        self,
        text: str,
        completion: Any,
        known: Known,
        split_off: str | None = None,
        calls: tuple[Call, ...] = (),
    ) -> list[Turn]:
        """The turns of a text: one, unless it is an episode."""
        opened = self._opened(text, known) if split_off is None else None
        if known.stop:
            block = split(text, self.markers, opened, self.leading).sections[-1].block
            text = with_stop(text, known.stop, block)
        turns: list[Turn] = []
        for stretch in stretches(self._masked(text), known.turns):
            if turns:  # A later turn's own opener is in the text, with its header.
                is_interrupted = turns[-1]._reading.is_reasoning and not stretch.has_header
                opened, split_off = (opened or THINK) if is_interrupted else None, None
            turns.append(self._turn(text, stretch, completion, known, opened, split_off, calls))
        return turns

    def _masked(self, text: str) -> str:
        for marker in self.plain:
            text = text.replace(marker, "_" * len(marker))
        return text

    def _opened(self, text: str, known: Known) -> Dialect | None:
        if known.opened or not self.prefilled:
            return known.opened
        return prefilled_block(text, self.prefilled)

    def _turn(
        self,
        text: str,
        stretch: Stretch,
        completion: Any,
        known: Known,
        opened: Dialect | None,
        split_off: str | None,
        calls: tuple[Call, ...],
    ) -> Turn:
        if stretch is IN_AN_OUTPUT:
            reading = Reading(completion, known, opened=opened, split_off=split_off)
            return Turn("", "", False, (), _IN_AN_OUTPUT, text, reading)
        start, end, is_ended, _ = stretch
        said = text[start:end]
        parts = split(said, self.markers, opened, self.leading)
        if (at := runs_on_at(self._masked(said), parts.sections)) is not None:
            said, end, is_ended = said[:at], start + at, True
            parts = split(said, self.markers, opened, self.leading)
        if parts.is_open:
            parts = _closed_by_a_call(said, parts, bool(calls))
        reasoning, reply, is_reasoning = parts.reasoning, parts.reply, parts.is_open
        if split_off:
            reasoning = BETWEEN_BLOCKS.join(filter(None, [split_off, reasoning]))
            is_reasoning = is_reasoning or not (reply or calls)
        reason: str | None
        if is_reasoning:
            reason = UNFINISHED + _INFERRED if known.is_inferred and opened else UNFINISHED
        elif not parts.closed and split_off is None and (cause := erased(said)):
            reason, reasoning, reply = cause.reason, reply, ""
        else:
            reason = None if is_ended else known.cut_off
        at = parts.sections[-1].start
        if not said.startswith(reply, at):
            at = said.find(reply, at)
        reply_at = start + at if at >= 0 else None
        ran_on = is_ended and bool(trim(text[end : end + _RUN_ON_SHOWS]))
        closed = parts.closed or (None if split_off is None else THINK)
        reading = Reading(
            completion,
            known,
            start,
            end,
            reply_at,
            opened,
            closed,
            split_off,
            is_reasoning,
            ran_on,
        )
        return Turn(reasoning, reply, reason is None, calls, reason, text, reading)


def _stands_alone(messages: list[Any]) -> bool:
    """Whether no output item, such as its reasoning, comes before the last message."""
    return len(messages) == 1 or role_of(messages[-2]) in ("user", "tool", "system")


def _closed_by_a_call(said: str, parts: Split, has_own_calls: bool) -> Split:
    """The sections, with the block that was left open closed if a tool call ends it."""
    *earlier, last = parts.sections
    assert last.block
    if last.block.closer[0] in HEADERS:
        at = len(said) if ends_in_a_message_to_a_tool(said) else None
    elif has_own_calls:
        at = len(said)
    else:
        found = closing_calls_at(said[last.start :]) if last.block is THINK else None
        at = None if found is None else last.start + found
    if at is None:
        return parts
    block = last._replace(words=said[last.start : at].strip(), end=at)
    return Split([*earlier, block, Section(said[at:].strip(), at, len(said), "", None)], last.block)
