"""The text in which a format is looked for: a turn with its reasoning, or its reply alone."""

from attrs import frozen

from ..core._found import NoAnswer
from ..core._regex import any_of, regex
from ..text._noise import opening, trimmed
from ..turns._dialects import DIALECTS as MARKED
from ..turns._dialects import TOOL_OUTPUT, Dialect
from ._parts import Marker, Whole, all_parts, edge
from ._reading import Match, Scanner
from ._states import Stop

_OF_A_TOOL = regex(
    any_of(m for m in TOOL_OUTPUT.opener + TOOL_OUTPUT.closer if "assistant" not in m)
)


@frozen
class Turns:
    """`dialects` are those whose markers the template holds, and `opener` its own first marker."""

    dialects: tuple[str, ...]
    opener: str
    prefilled: bool
    holds_output: bool  # of a tool

    @classmethod
    def of(cls, format: Whole, prefilled: bool) -> "Turns":
        written = "".join(part.text for part in all_parts(format) if isinstance(part, Marker))
        own = (n for n, its in MARKED.items() if any(m in written for m in its.opener + its.closer))
        first = [part.text for part in edge(format, 0)[:1] if isinstance(part, Marker)]
        return cls(
            tuple(own)[-1:],
            "".join(first),
            prefilled,
            any(m in written for m in TOOL_OUTPUT.opener),
        )

    @property
    def dialect(self) -> Dialect | None:
        return MARKED[self.dialects[0]] if self.dialects else None

    def text(self, turn: str, strictly: bool = False) -> tuple[str, int | None] | NoAnswer:
        """What to read, and how far its places are from the turn's, if that is known.

        Read `strictly`, only a block that opens the turn is reasoning, and the rest is text.
        """
        text, shift = str(turn), 0
        if dialect := self.dialect:
            if isinstance(turn, SplitOff) and turn.reasoning:
                text = dialect.opener[0] + turn.reasoning + dialect.closer[0] + text
            text = self._opened(text)
            shift = len(turn) - len(text)
            # Within the format's own block, the markers of another dialect are only mentioned.
            is_first = text.startswith(dialect.opener, opening(text))
            closed = text.rfind(dialect.closer[0]) if is_first else -1
            kept = closed + len(dialect.closer[0]) if closed >= 0 else 0
        else:
            kept = 0
        rest = text[kept:]
        if strictly and not self.holds_output and _OF_A_TOOL.search(rest):
            return NoAnswer("the turn holds what only a tool may write")
        if not isinstance(turn, Stripped) and may_be_marked(rest):
            but = self.dialects + (TOOL,) * self.holds_output
            reply = StripEveryDialect(but).read(rest)
            if isinstance(reply, NoAnswer):
                return reply
            if reply.value != rest.strip():
                leading = StripEveryDialect(but, leading=True)
                if strictly and (kept or not (self.prefilled or leading(rest) == reply.value)):
                    return NoAnswer("a marker of reasoning stands outside a block at the start")
                at = rest.rfind(reply.value)
                text, shift = text[:kept] + reply.value, None if kept or at < 0 else shift + at  # type: ignore[assignment]
        start, end = trimmed(text)
        text = text if text[end:].isspace() else text[:end]
        if strictly or (self.prefilled and not dialect):
            opened = self._opened(text[start:])
            return opened, None if shift is None else shift + len(text) - len(opened)
        return text, shift

    def _opened(self, text: str) -> str:
        is_lacking = self.prefilled and not text.startswith(self.opener, opening(text))
        return self.opener + text if is_lacking else text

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
