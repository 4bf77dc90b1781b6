"""Rewards for a completion's format."""

from importlib import import_module
from typing import Any

from attrs import field

from ..core._checks import flag
from ..core._record import Record, builder, named, record
from ..text._noise import trim
from ..turns._calls import own_calls
from ..turns._dialects import Dialect, a_dialect
from ..turns._markers import flaw_of_reasoning, markers_of
from ..turns._select import items_of_turns
from ..turns._text import SplitOff, text_of_turn
from ._columns import Row
from ._grade import Grade
from ._protocol import Grader

Verdict = tuple[float, str | None]  # a turn's score, and what is wrong with it


class FormGrader(Grader):
    """A reward for how each assistant turn is written. A subclass gives `_of_a_turn`."""

    __slots__ = ()
    _extracts = False
    _reads_only_the_completion = True

    def _of_a_turn(self, turn: str, calls_a_tool: bool) -> Verdict:
        raise NotImplementedError

    def __call__(self, /, completion: Any, answer: Any = None, **row: Any) -> float:
        return self.grade(completion).score

    def grade(self, /, completion: Any, answer: Any = None, **row: Any) -> Grade:
        """The mean over the assistant's turns, with the reason for the first that falls short."""
        turns = items_of_turns(completion)
        verdicts = [self._of_a_turn(text_of_turn(t), any(map(own_calls, t))) for t in turns]
        flaws = [f"turn {n}: " * bool(turns[1:]) + v[1] for n, v in enumerate(verdicts, 1) if v[1]]
        if not verdicts:
            return Grade(0.0, None, "wrong", "there is no assistant message")
        score = sum(score for score, _ in verdicts) / len(verdicts)
        return Grade(score, None, "wrong" if flaws else "correct", next(iter(flaws), None))

    def _needs_no_reference(self, row: Row) -> bool:
        return True


@builder
@record
class ThinkFormat(Record, FormGrader):
    """The share of assistant messages that are one block of reasoning and then a reply.

    `prefilled` is for a chat template that opens the block in the prompt. Reasoning that the server
    split out counts as the block, and a tool call as a reply.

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

    def _of_a_turn(self, turn: str, calls_a_tool: bool) -> Verdict:
        markers = markers_of(self.dialect)
        if isinstance(turn, SplitOff) and turn.reasoning and not markers.any.search(turn):
            flaw = None if calls_a_tool or trim(turn) else "nothing follows the reasoning"
        else:
            flaw = flaw_of_reasoning(turn + "a call" * calls_a_tool, markers, self.prefilled)
        return float(flaw is None), flaw


think_format = named("think_format", ThinkFormat())


def __getattr__(name: str) -> Any:
    """Stored pickles look for `TagFormat` here."""
    if name != "TagFormat":
        raise AttributeError(name)
    return import_module("..formats._tags", __package__).TagFormat
