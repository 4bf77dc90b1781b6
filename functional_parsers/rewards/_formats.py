"""Rewards for a completion's format."""

from typing import Any

from attrs import field

from ..core._checks import flag
from ..core._found import unwrapped
from ..core._record import Record, builder, named, record
from ..text._noise import trim
from ..turns._dialects import HEADERS, Dialect, a_dialect
from ..turns._markers import Markers, markers_of
from ..turns._sections import split
from ..turns._steps import AllTurns, all_turns
from ..turns._turn import Turn
from ._columns import Row
from ._grade import Grade, Status
from ._protocol import Grader, Reads

Verdict = tuple[float, str | None]  # a turn's score, and what is wrong with it


class FormGrader(Grader):
    """A reward for how each assistant turn is written. A subclass gives `_of_a_turn`."""

    __slots__ = ()
    _reads = Reads.FORM

    @property
    def _all_turns(self) -> AllTurns:
        return all_turns

    def _turns_of(self, completion: Any, row: Row) -> tuple[Turn, ...]:
        return unwrapped(self._all_turns.read(completion, row)) or ()

    def _of_a_turn(self, turn: Turn) -> Verdict:
        raise NotImplementedError

    def __call__(self, /, completion: Any, answer: Any = None, **row: Any) -> float:
        return self.grade(completion, **row).score

    def grade(self, /, completion: Any, answer: Any = None, **row: Any) -> Grade:
        """The mean over the assistant's turns, with the reason for the first that falls short."""
        turns = None if completion is None else self._turns_of(completion, row)
        if not turns:
            return Grade(0.0, None, "wrong", "there is no assistant message")
        scores, flaws = [], []
        for number, turn in enumerate(turns, 1):
            score, flaw = self._of_a_turn(turn)
            if not flaw and not turn.finished:
                score, flaw = 0.0, turn.reason
            scores.append(score)
            if flaw:
                flaws.append(f"turn {number}: {flaw}" if len(turns) > 1 else flaw)
        status: Status = "wrong" if flaws else "correct"
        return Grade(sum(scores) / len(scores), None, status, next(iter(flaws), None))

    def _needs_no_reference(self, row: Row) -> bool:
        return True


@builder
@record
class ThinkFormat(Record, FormGrader):
    """The share of assistant messages that are one block of reasoning and then a reply.

    A block that the prompt opened or the server split off counts, and a tool call is a reply.
    `prefilled` says that the template opens the block, for a call that has no prompt.

    >>> think_format("<think>a</think>b"), think_format("a</think>b")
    (1.0, 0.0)
    >>> ThinkFormat(prefilled=True)("a</think>b")
    1.0
    """

    prefilled: bool = field(default=False, validator=flag)
    dialect: str | Dialect = field(default="think", validator=a_dialect)

    @property
    def __name__(self) -> str:
        return "think_format"

    @property
    def _all_turns(self) -> AllTurns:
        return AllTurns(self.prefilled, self.dialect)

    def _of_a_turn(self, turn: Turn) -> Verdict:
        flaw = _flaw_of(turn, markers_of(self.dialect))
        return float(flaw is None), flaw


def _flaw_of(turn: Turn, markers: Markers) -> str | None:
    """Why a turn is not one block of reasoning and then a reply, if it isn't."""
    dialect = markers.dialects[0]
    before, *sections = split(turn.written(dialect), markers, None).sections
    if before.words or not sections or not sections[0].block:
        return f"expected `{dialect.opener[0]}` at the start"
    if len(sections) == 1 and turn.finished:  # A tool call has ended the block.
        return None if sections[0].block.closer[0] in HEADERS else _unclosed(sections[0].block)
    if len(sections) == 1 or sections[1].block:
        return _unclosed(sections[0].block)
    if len(sections) > 2:
        return f"the reply holds `{sections[2].marker}`"
    return None if turn.calls or trim(turn.reply) else "nothing follows the reasoning"


def _unclosed(block: Dialect) -> str:
    return f"expected `{block.closer[0]}` after the reasoning"


think_format = named("think_format", ThinkFormat())
