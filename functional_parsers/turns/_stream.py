"""The split of reasoning from reply, while the tokens arrive."""

from attrs import field

from ..core._checks import describe
from ..core._record import Arguments, Record, builder, record
from ._dialects import Dialect
from ._fold import Chain, Delta, State, advance, beginning, joined
from ._split import SplitThink, ThinkSplit, split_of


@builder
@record(init=False)
class ThinkStream(Record):
    """`SplitThink` as an immutable fold over a stream of chunks.

    A delta is `(kind, text)`. `"reasoning"` and `"reply"` add to that side, and `"reset"` withdraws
    the reply so far. Text that could be the start of a marker is held back until the next chunk, or
    until `close`. `fed` is text that the stream has already read.

    >>> stream, deltas = ThinkStream().feed("<think>6*7</thi")
    >>> deltas
    (('reasoning', '6*7'),)
    >>> stream, deltas = stream.feed("nk> 42")
    >>> deltas, stream.close(), stream.result().reply
    ((('reply', '42'),), (), '42')
    """

    _options: SplitThink = field()
    _state: State = field()
    _fed: Chain = field()

    def __init__(
        self,
        required: bool = False,
        prefilled: bool = False,
        dialect: str | Dialect = "think",
        fed: str = "",
        leading: bool = False,
    ) -> None:
        options = SplitThink(required, prefilled, dialect, leading)
        state, _ = advance(beginning(dialect, prefilled, leading), fed, is_last=False)
        self._fill(options, state, (None, fed))

    def feed(self, chunk: str | None) -> tuple["ThinkStream", tuple[Delta, ...]]:
        """The stream after one more chunk, and its deltas. SDKs send `None` for an empty chunk."""
        if chunk is None:
            return self, ()
        if not isinstance(chunk, str):
            raise TypeError(
                f"feed takes a chunk's text, but got {describe(chunk)}. "
                "Pass its content, such as chunk.choices[0].delta.content."
            )
        state, deltas = advance(self._state, chunk, is_last=False)
        stream = object.__new__(ThinkStream)
        stream._fill(self._options, state, (self._fed, chunk))
        return stream, tuple(deltas)

    def close(self) -> tuple[Delta, ...]:
        """The last deltas, once the text has ended: what was held back, and was no marker."""
        return tuple(advance(self._state, "", is_last=True)[1])

    def result(self) -> ThinkSplit | None:
        """What `SplitThink` gives for the text so far."""
        return split_of(advance(self._state, "", is_last=True)[0], self._options.required)

    def _fill(self, options: SplitThink, state: State, fed: Chain) -> None:
        object.__setattr__(self, "_options", options)
        object.__setattr__(self, "_state", state)
        object.__setattr__(self, "_fed", fed)

    def _arguments(self) -> Arguments:
        _, options = self._options._arguments()
        return (), {**options, "fed": fed} if (fed := joined(self._fed)) else options
