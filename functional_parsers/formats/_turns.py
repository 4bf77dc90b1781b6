"""The text in which a format is looked for: a turn with its reasoning, or its reply alone."""

from collections.abc import Mapping
from typing import Any

from attrs import evolve, frozen

from ..core._found import NoAnswer
from ..core._regex import any_of, regex
from ..text._noise import opening, trimmed
from ..turns._dialects import DIALECTS, TOOL_OUTPUT, Dialect
from ..turns._endings import stretches
from ..turns._known import known_of
from ..turns._reader import TurnReader
from ..turns._sections import split
from ..turns._steps import LastTurn
from ..turns._turn import Turn
from ._parts import Marker, Whole, all_parts, edge
from ._reading import Match, Scanner
from ._states import Stop

_OF_A_TOOL = regex(
    any_of(m for m in TOOL_OUTPUT.opener + TOOL_OUTPUT.closer if "assistant" not in m)
)
_STRAY = NoAnswer("a marker of reasoning stands outside a block at the start")
Placed = tuple[str, int | None]  # a text, and how far its places are from the turn's, if known


@frozen
class Turns:
    """`dialect` is the one whose markers the template holds, and `opener` its own first marker."""

    dialect: Dialect | None
    opener: str
    prefilled: bool
    reader: TurnReader

    @classmethod
    def of(cls, format: Whole, prefilled: bool) -> "Turns":
        markers = [part.text for part in all_parts(format) if isinstance(part, Marker)]
        written = "".join(markers)
        named = [d for d in DIALECTS.values() if any(m in written for m in d.opener + d.closer)]
        dialect = named[-1] if named else None
        opener = "".join(part.text for part in edge(format, 0)[:1] if isinstance(part, Marker))
        is_opened = bool(prefilled and dialect and opener.startswith(dialect.opener))
        reader = LastTurn(is_opened, dialect or ())._reader
        plain = tuple(marker for marker in markers if _ends_a_turn(marker))
        return cls(dialect, opener, prefilled, evolve(reader, plain=plain))

    def last(self, completion: Any) -> Turn | None:
        if not isinstance(completion, Turn):
            return self.reader.last(completion, known_of(completion, {}, self.reader.markers))
        if any(marker in completion.text for marker in self.reader.plain):
            return self.again(completion)
        return completion

    def again(self, turn: Turn) -> Turn | None:
        """A turn that another reader made, as this format has it read."""
        return self.reader.last(turn._reading.completion, turn._reading.known)

    def all(self, completion: Any, row: Mapping[str, Any]) -> tuple[Turn, ...]:
        if isinstance(completion, Turn):
            return (self.last(completion) or completion,)
        return self.reader.all(completion, known_of(completion, row, self.reader.markers))

    def text(self, turn: Turn) -> Placed | NoAnswer:
        """The text in which to look for the format."""
        if self.dialect and not self._has_other_reasoning(turn):
            text = turn.written(self.dialect)
            shift = turn._reading.end - len(text) if turn.text else None
        elif turn.reason and not turn.reply:
            return NoAnswer(turn.reason)
        else:
            text, shift = turn.reply, turn._reading.reply_at
        end = trimmed(self.reader._masked(text))[1]
        return self._opened(text if text[end:].isspace() else text[:end], shift, turn)

    def whole_text(self, turn: Turn) -> Placed | NoAnswer:
        """The text that has to be the format and nothing else."""
        if flaw := self._ran_on(turn):
            return flaw
        if isinstance(read := self.text(turn), NoAnswer):
            return read
        takes_off_reasoning = not self.dialect or self._has_other_reasoning(turn)
        if takes_off_reasoning and turn._reading.closed and not self.prefilled:
            leading = split(turn.written(), self.reader.markers, None, leading=True)
            if leading.reply != turn.reply:
                return _STRAY
        text, shift = read
        start = trimmed(text)[0]
        return text[start:], None if shift is None else shift + start

    def _has_other_reasoning(self, turn: Turn) -> bool:
        """Whether the turn has a block in another dialect than the template's."""
        sections = split(turn.written(self.dialect or DIALECTS["think"]), self.reader.markers, None)
        return any(one.block not in (None, self.dialect) for one in sections.sections)

    def _ran_on(self, turn: Turn) -> NoAnswer | None:
        reading, text = turn._reading, self.reader._masked(turn.text)
        if reading.known.turns > 1:
            if stretches(text, reading.known.turns)[-1].start > reading.start:
                return None  # The host wrote what follows.
        elif _OF_A_TOOL.search(text, reading.reply_at or 0) or self._follows_an_output(turn):
            return NoAnswer("the turn holds what only a tool may write")
        return NoAnswer("the text goes on after the turn's end") if reading.ran_on else None

    def _follows_an_output(self, turn: Turn) -> bool:
        return bool(_OF_A_TOOL.search(turn.text, 0, turn._reading.start))

    def _opened(self, text: str, shift: int | None, turn: Turn) -> Placed:
        """The text with the format's first marker put back, if the prompt wrote that."""
        is_begun = self.prefilled or turn._reading.known.begun.endswith(self.opener)
        start = opening(text)
        if not (self.opener and is_begun) or text.startswith(self.opener, start):
            return text, shift
        return self.opener + text[start:], None if shift is None else shift + start - len(
            self.opener
        )

    def reasons_on(self, match: Match, scanner: Scanner) -> bool:
        """Whether a block that is never closed opens right after a match, or on a later line."""
        if not (dialect := self.dialect):
            return False
        opened = scanner.text.rfind(dialect.opener[0], match.end)
        is_open = opened >= 0 and scanner.text.find(dialect.closer[0], opened) < 0
        return is_open and (opened <= match.end + 1 or scanner.starts_line(opened))

    def is_in_reasoning(self, match: Match, scanner: Scanner) -> bool:
        """Whether a match stands inside a block, where it is an example or a draft."""
        if not (dialect := self.dialect):
            return False
        opener, closer = Stop(dialect.opener[0]), Stop(dialect.closer[0])
        if scanner.first(closer, match.end) < scanner.first(opener, match.end):
            return True
        if scanner.first(closer, match.start) <= len(scanner.text):
            return False
        last_closed = (scanner.places(closer) or [0])[-1]
        return scanner.first(opener, last_closed) < match.end


def _ends_a_turn(marker: str) -> bool:
    """Whether a marker, after an answer, would be taken for the end of the turn."""
    text = f"\\boxed{{1}}\n{marker} a"
    turn = LastTurn()(text)
    return bool(turn and (turn._reading.start, turn._reading.end) != (0, len(text)))
