"""The split of reasoning from reply, while the tokens arrive."""

from typing import Any, Literal, NamedTuple

from attrs import field

from ..core._checks import describe
from ..core._record import Arguments, Record, builder, record
from ._arguments import Verbatim
from ._dialects import Dialect
from ._markers import markers_of
from ._sections import markers_for
from ._split import SplitThink, ThinkSplit

Kind = Literal["reasoning", "reply", "reset"]
Delta = tuple[Kind, str]
Chain = tuple[Any, str] | None  # A list that grows without being copied: (the rest, the last piece)

# At a marker the whole text is scanned again. To stay linear, the stream waits for more text once
# it has scanned `_RESCANS` characters for each one that it was fed.
_RESCANS = 64
_MARKER_COST = 100  # A marker takes as long to scan as so many characters.
_MAX_HELD = 256


class _State(NamedTuple):
    fed: Chain = None
    size: int = 0
    told: int = 0  # how much of the text the deltas account for
    side: Kind | None = None  # which side plain text adds to, if that is known without a scan
    held: str = ""  # what follows the told text, while the side is known
    scanned: int = 0


@builder
@record(init=False)
class ThinkStream(Record):
    """`SplitThink` as an immutable fold over a stream of chunks.

    A delta is `(kind, text)`. `"reasoning"` and `"reply"` add to that side, and `"reset"` withdraws
    the reply so far. What could be the start of a marker, or a marker that a quotation may yet
    close around, is held back until that is known, or until `close`.
    `fed` is text that the stream has already read.

    >>> stream, deltas = ThinkStream().feed("<think>6*7</thi")
    >>> deltas
    (('reasoning', '6*7'),)
    >>> stream, deltas = stream.feed("nk> 42")
    >>> deltas, stream.close(), stream.result().reply
    ((('reply', '42'),), (), '42')
    """

    _options: SplitThink = field()
    _state: _State = field()

    def __init__(
        self,
        required: bool = False,
        prefilled: bool = False,
        dialect: str | Dialect = "auto",
        fed: str = "",
        leading: bool = False,
    ) -> None:
        options = SplitThink(required, prefilled, dialect, leading)
        self.__attrs_init__(options, _advance(options, _State(), fed)[0])

    def feed(self, chunk: str | None) -> tuple["ThinkStream", tuple[Delta, ...]]:
        """The stream after one more chunk, and its deltas. SDKs send `None` for an empty chunk."""
        if chunk is None:
            return self, ()
        if not isinstance(chunk, str):
            raise TypeError(
                f"feed takes a chunk's text, but got {describe(chunk)}. "
                "Pass its content, such as chunk.choices[0].delta.content."
            )
        state, deltas = _advance(self._options, self._state, chunk)
        stream = object.__new__(ThinkStream)
        stream.__attrs_init__(self._options, state)
        return stream, deltas

    def close(self) -> tuple[Delta, ...]:
        """The last deltas, once the text has ended: what was held back, and was no marker."""
        text = _joined(self._state.fed)
        return _deltas(self._options, text[: self._state.told], text)

    def result(self) -> ThinkSplit | None:
        """What `SplitThink` gives for the text so far."""
        return self._options(_joined(self._state.fed))

    def _arguments(self) -> Arguments:
        _, options = self._options._arguments()
        return (), {**options, "fed": fed} if (fed := _joined(self._state.fed)) else options


def _advance(options: SplitThink, state: _State, chunk: str) -> tuple[_State, tuple[Delta, ...]]:
    markers = markers_of(options.dialect)
    fed, size, pending = (state.fed, chunk), state.size + len(chunk), state.held + chunk
    if (
        state.side
        and len(state.held) < _MAX_HELD
        and not markers.with_granite.search.all_in(pending)
    ):
        words = pending[: markers.unsure_from(pending)].rstrip()
        after = _State(
            fed, size, state.told + len(words), state.side, pending[len(words) :], state.scanned
        )
        return after, ((state.side, words),) if words else ()
    if state.scanned > _RESCANS * size:
        return _State(fed, size, state.told, scanned=state.scanned), ()
    text = _joined(fed)
    sure, unsure = text[: markers.unsure_from(text)], Verbatim(text).unsure_from()
    unsure = Verbatim(text[:unsure]).unsure_from()  # A quotation may have begun before a fence.
    marks = markers_for(text, markers).search.all_in(text)
    doubts = [mark.start() for mark in marks if mark.end() > len(sure) or mark.start() > unsure]
    told = max(len(sure[: min(doubts, default=size)].rstrip()), state.told)
    last = options._sections(text[:told]).sections[-1]
    side: Kind | None = None
    if last.words and not doubts and (not marks or marks[-1].end() < told):
        side = "reasoning" if last.block else "reply"
    scanned = state.scanned + size + _MARKER_COST * len(marks)
    after = _State(fed, size, told, side, text[told:] if side else "", scanned)
    return after, _deltas(options, text[: state.told], text[:told])


def _deltas(options: SplitThink, told: str, text: str) -> tuple[Delta, ...]:
    """What a text adds to each side, beyond its beginning that was already told."""
    before, after = options._sections(told), options._sections(text)
    goes_on = len(before.sections) == len(after.sections) and after.reply.startswith(before.reply)
    deltas: list[Delta] = [("reset", "")] if before.reply and not goes_on else []
    if reasoning := after.reasoning[len(before.reasoning) :]:
        deltas.append(("reasoning", reasoning))
    if reply := after.reply[len(before.reply) :] if goes_on else after.reply:
        deltas.append(("reply", reply))
    return tuple(deltas)


def _joined(chain: Chain) -> str:
    pieces = []
    while chain:
        chain, piece = chain
        pieces.append(piece)
    return "".join(reversed(pieces))
