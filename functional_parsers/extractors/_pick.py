"""What extractors that can find several answers share."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar, overload

from attrs import field

from ..core._checks import one_of
from ..core._step import Reading, TextReader, no_answer

T = TypeVar("T")
Pick = Literal["last", "first", "only", "all"]

if TYPE_CHECKING:
    import typing_extensions

    P = typing_extensions.TypeVar("P", bound=Pick, default=Literal["last"], covariant=True)
else:
    P = TypeVar("P")

_DIFFERENT = no_answer('there are different answers, and pick is "only"')


def pick_option() -> Any:
    """The `pick` field of an extractor."""
    return field(default="last", validator=one_of("last", "first", "only", "all"))


class Extractor(TextReader[Any], Generic[T, P]):
    """A text step with a `pick`. A subclass finds the answers; this chooses among them."""

    __slots__ = ()

    if TYPE_CHECKING:

        @property
        def pick(self) -> P: ...

        @overload
        def __call__(
            self: "Extractor[T, Literal['last', 'first', 'only']]", text: str | None, /
        ) -> T | None: ...
        @overload
        def __call__(
            self: "Extractor[T, Literal['all']]", text: str | None, /
        ) -> tuple[T, ...] | None: ...
        @overload
        def __call__(self, text: str | None, /) -> Any: ...
        def __call__(self, text: str | None, /) -> Any: ...

    def _answers(self, text: str) -> Iterable[Reading[T]]:
        """Every answer, the last one first, so that the usual `pick` can stop early."""
        raise NotImplementedError

    def _why_none(self, text: str) -> str:
        """Why there are no answers. Only `explain` asks."""
        raise NotImplementedError

    def _same(self, one: Any, other: Any) -> bool:
        return bool(one == other)

    def _read(self, text: str) -> Reading[Any]:
        if self.pick == "last":
            for answer in self._answers(text):
                return answer
            return _NOTHING
        answers = list(self._answers(text))
        if not answers:
            return _NOTHING
        last, first = answers[0], answers[-1]
        if self.pick == "first":
            return first
        if self.pick == "only":
            return last if all(self._same(answer[0], last[0]) for answer in answers) else _DIFFERENT
        values = tuple([answer[0] for answer in reversed(answers)])
        return values, first[1], last[2], f"all {len(answers)} answers"

    def _inspect(self, value: Any) -> Reading[Any]:
        reading = super()._inspect(value)
        return no_answer(self._why_none(value)) if reading is _NOTHING else reading


_NOTHING = no_answer("nothing was found")


def stripped(text: str, start: int, end: int, rule: str) -> Reading[str]:
    """The reading of `text[start:end]` without the white space around it.

    >>> stripped("[ a ]", 1, 4, "brackets")
    ('a', 2, 3, 'brackets')
    """
    value = text[start:end]
    if value.strip() is value:
        return value, start, end, rule
    value = value.lstrip()
    start = end - len(value)
    value = value.rstrip()
    return value, start, start + len(value), rule
