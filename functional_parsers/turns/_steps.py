"""The steps from a completion of any shape to its turns."""

from collections.abc import Mapping
from typing import Any

from attrs import Attribute, field

from ..core._checks import flag
from ..core._found import Found, NoAnswer, unwrapped
from ..core._record import builder, named
from ..core._run import NO_INPUT
from ..core._step import Extractor, step
from ._dialects import a_dialect
from ._known import known_of
from ._markers import markers_of
from ._reader import TurnReader
from ._select import NO_REPLY
from ._turn import Turn

_NO_ROW: Mapping[str, Any] = {}


def _several(dialect: Any) -> tuple[Any, ...]:
    given = dialect if isinstance(dialect, list | tuple) else [dialect]
    return tuple(one for one in given if one != "auto")


def _dialects(record: object, option: "Attribute[Any]", dialects: tuple[Any, ...]) -> None:
    for dialect in dialects:
        a_dialect(record, option, dialect)


@builder
@step(takes="completion", gives="completion")
class LastTurn(Extractor[Turn]):
    """The assistant's last `Turn` in a completion of any shape; `None` if it has none.

    Pass what else you know by name: the rendered `prompt`, or a row's `finish_reason`. `prefilled`
    says that the template opens the reasoning, for a call that has no prompt. Every dialect is
    read, and `dialect` adds your own. With `leading`, only a block that opens the text is one.

    >>> last_turn("6*7</think> It is 42.")
    Turn(reasoning='6*7', reply='It is 42.', finished=True)
    >>> last_turn("6*7 is", prompt="What is 6*7? <think>").finished
    False

    See also: `all_turns`.
    """

    prefilled: bool = field(default=False, validator=flag)
    dialect: Any = field(default=(), converter=_several, validator=_dialects)
    leading: bool = field(default=False, validator=flag)
    _reader: TurnReader = field(init=False)

    def __attrs_post_init__(self) -> None:
        markers = markers_of("auto", *self.dialect)
        own = markers_of(*self.dialect) if self.dialect else markers
        reader = TurnReader(markers, own if self.prefilled else None, self.leading)
        object.__setattr__(self, "_reader", reader)

    def __call__(self, completion: Any, /, **row: Any) -> Turn | None:
        turn: Turn | None = unwrapped(self.read(completion, row))
        return turn

    def read(self, completion: Any, row: Mapping[str, Any] = _NO_ROW) -> Found[Turn] | NoAnswer:
        if completion is None:
            return NO_INPUT
        if isinstance(completion, Turn):
            return Found(completion)
        turn = self._reader.last(completion, known_of(completion, row, self._reader.markers))
        return Found(turn) if turn else NO_REPLY


last_turn = named("last_turn", LastTurn())


@builder
@step(takes="completion", gives="texts")
class AllTurns(LastTurn):
    """Every `Turn` of the assistant's, as a tuple; `None` if it has none. See `LastTurn`.

    >>> game = [("assistant", "<think>Hm.</think>e4"), ("user", "e5"), ("assistant", "Nf3")]
    >>> [turn.reply for turn in all_turns([{"role": r, "content": text} for r, text in game])]
    ['e4', 'Nf3']
    """

    def __call__(self, completion: Any, /, **row: Any) -> tuple[Turn, ...] | None:  # type: ignore[override]
        turns: tuple[Turn, ...] | None = unwrapped(self.read(completion, row))
        return turns

    def read(self, completion: Any, row: Mapping[str, Any] = _NO_ROW) -> Any:
        if isinstance(completion, Turn):
            return Found((completion,))
        turns = self._reader.all(completion, known_of(completion, row, self._reader.markers))
        return Found(turns) if turns else NO_REPLY


all_turns = named("all_turns", AllTurns())
