"""Running an extractor on a turn, so that no step sees reasoning that it didn't ask for."""

from collections.abc import Callable, Sequence
from typing import Any

from attrs import evolve, field

from ..core._found import NoAnswer
from ..core._kinds import AnyStep, Apply, Combinator, Reader, kind_of
from ..core._record import Record, builder, record
from ..core._run import Run, run
from ..turns._cut_off import unless_cut_off
from ..turns._select import select_last_assistant
from ..turns._steps import AllTurns, LastTurn
from ..turns._text import all_replies, join_text_parts
from ..turns._turn import Turn
from ._declared import RAW, check_reachable, declared_reading, mends_the_text


@record
class OnTurn(Record, Combinator):
    step: AnyStep
    keep_unfinished: bool = False
    last_turn: LastTurn = field(init=False)
    _mends: bool = field(init=False)
    _positional = 1
    _is_a_chain = True

    def __attrs_post_init__(self) -> None:
        check_reachable(self.step)
        object.__setattr__(self, "last_turn", declared_reading(self.step))
        object.__setattr__(self, "_mends", mends_the_text(self.step))

    def __call__(self, completion: Any, /) -> Any:
        return run(self, completion).value

    def run(self, value: Any, apply: Apply) -> Any:
        turn = value if isinstance(value, Turn) else apply(self.last_turn, value)
        if turn is None:
            return None
        # A user's step may yet close the reasoning, and the turn is checked again after it.
        may_be_mended = self._mends and turn._reading.is_reasoning
        if not (turn.finished or self.keep_unfinished or may_be_mended):
            return NoAnswer(turn.reason or "the turn was not finished")
        return _replies(apply(self.step, turn))

    def _runner(self, step: AnyStep, value: Any) -> Run:
        """One step, given its part. The turn goes down the pipeline until some step reads it."""
        kind = kind_of(step)
        if isinstance(kind, Combinator):
            ran = run(step, value, self._runner)
            return ran if _holds_turns(ran.value) else ran._replace(value=_replies(ran.value))
        if not isinstance(value, Turn):
            return run(step, _replies(value))
        if kind is None:
            return run(step, value.reply)
        if (selected := self._selection(step, value)) is not None:
            return Run(step, given=value, outcome=None, value=selected)
        ran = run(step, value if step is unless_cut_off else _part_for(kind, value))
        if kind._gives == "answer" or ran.value is None or ran.value is value:
            return ran
        return self._read_again(ran, kind, value)

    def _selection(self, step: AnyStep, turn: Turn) -> Turn | tuple[Turn, ...] | None:
        """The turns in place of what a step would select from messages, if it is such a step."""
        if step is all_replies or isinstance(step, AllTurns):
            return self.last_turn._reader.all(turn._reading.completion, turn._reading.known)
        if step is select_last_assistant or step is join_text_parts or isinstance(step, LastTurn):
            return turn
        return None

    def _read_again(self, ran: Run, kind: Reader, turn: Turn) -> Run:
        """The run of a step whose result is still the model's words, with those read again."""
        if kind._gives not in RAW:
            return (
                ran._replace(value=_with_only(ran.value, turn)) if type(ran.value) is str else ran
            )
        reader, known = self.last_turn._reader, turn._reading.known
        if kind._gives == "texts":
            return ran._replace(value=tuple(reader.last(text, known) for text in ran.value))
        again = reader.last(ran.value, known)
        if again and not (again.finished or self.keep_unfinished):
            return ran._replace(outcome=NoAnswer(again.reason or ""), value=None)
        return ran._replace(value=again)

    def _maker(self) -> Callable[..., Any]:
        return on_turn

    @property
    def _parts(self) -> tuple[AnyStep, ...]:
        return (self.step,)

    def _rebuilt(self, parts: Sequence[AnyStep]) -> AnyStep:
        return evolve(self, step=parts[0])


@builder
def on_turn(step: AnyStep, keep_unfinished: bool = False) -> OnTurn:
    """The step on a completion's last turn, as a `Reward` runs it.

    >>> on_turn(str.upper)("<think>a</think>b"), on_turn(str.upper)("<think>a")
    ('B', None)
    """
    return OnTurn(step, keep_unfinished)


def _part_for(reader: Reader, turn: Turn) -> Any:
    match reader._takes:
        case "completion":
            return turn._reading.completion
        case "message":
            return select_last_assistant(turn._reading.completion)
        case "value":
            return turn.reply
    return turn  # A step of text takes its own part.


def _with_only(reply: str, turn: Turn) -> Turn:
    """The turn with this reply, and with no reasoning left for a later step to ask for."""
    at = turn.text.find(reply, turn._reading.reply_at or 0)
    text, at = (turn.text, at) if at >= 0 else (reply, 0)
    reading = turn._reading._replace(
        start=at, end=at + len(reply), reply_at=at, opened=None, split_off=None, is_reasoning=False
    )
    return Turn("", reply, turn.finished, turn.calls, turn.reason, text, reading)


def _are_turns(value: Any) -> bool:
    return type(value) is tuple and bool(value) and all(isinstance(one, Turn) for one in value)


def _holds_turns(value: Any) -> bool:
    return isinstance(value, Turn) or _are_turns(value)


def _replies(value: Any) -> Any:
    """The value, with its reply in place of each turn that a combinator has gathered in it."""
    if isinstance(value, Turn):
        return value.reply
    if type(value) is tuple and any(map(_holds_turns, value)):
        return tuple(map(_replies, value))
    if type(value) is dict and any(map(_holds_turns, value.values())):
        return {name: _replies(one) for name, one in value.items()}
    return value
