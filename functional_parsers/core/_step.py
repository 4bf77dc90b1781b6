"""How a step says where its answer was and why, without slowing a plain call.

A step's logic lives in `_read`, which gives a plain tuple. Calling the step takes the first item;
`explain` takes them all.
"""

from collections.abc import Callable, Mapping
from typing import Any, Generic, TypeVar

from ._checks import describe
from ._record import Record, short_name

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])

# (value, start, end, note). The note names the rule that fired, or says why the value is None.
Reading = tuple[T | None, int, int, str]
NOWHERE = -1


def no_answer(reason: str) -> Reading[Any]:
    """The reading of a step that found nothing."""
    return None, NOWHERE, NOWHERE, reason


def reads_with(read: Callable[[Any], Reading[Any]]) -> Callable[[F], F]:
    """Tell `explain` how to get the whole reading of a step that is a plain function."""

    def mark(function: F) -> F:
        function.__dict__["_inspect"] = read
        return function

    return mark


def when_none(reason: str) -> Callable[[F], F]:
    """Give a plain function the reason that `explain` shows when it returns `None`."""

    def mark(function: F) -> F:
        def read(value: Any) -> Reading[Any]:
            result = function(value)
            return no_answer(reason) if result is None else (result, NOWHERE, NOWHERE, "")

        return reads_with(read)(function)

    return mark


class Reader(Record, Generic[T]):
    """A step that can report a span and a reason."""

    __slots__ = ()

    def _read(self, value: Any, /) -> Reading[T]:
        raise NotImplementedError

    def _inspect(self, value: Any) -> Reading[T]:
        return self._read(value)

    def __call__(self, value: Any, /) -> T | None:
        return None if value is None else self._read(value)[0]


class TextReader(Reader[T]):
    """A `Reader` of strings."""

    __slots__ = ()

    def _inspect(self, value: Any) -> Reading[T]:
        if not isinstance(value, str):
            raise not_text(self, value)
        return self._read(value)

    def __call__(self, text: str | None, /) -> T | None:
        if isinstance(text, str):
            return self._read(text)[0]
        if text is None:
            return None
        raise not_text(self, text)


def not_text(step: object, value: object) -> TypeError:
    """The error for a text step that was given something else."""
    name = short_name(step)
    read_first = f"Put reply_text before it: pipe(reply_text, {name})."
    if isinstance(value, bytes | bytearray):
        came, fix = "bytes", "Decode them first: data.decode()."
    elif isinstance(value, list | tuple) and value and isinstance(value[0], str):
        came, fix = "several texts", f"Map it over them: each({name})."
    elif isinstance(value, list | tuple):
        came, fix = "a list of messages", read_first
    elif isinstance(value, Mapping) or hasattr(value, "__dict__"):
        came, fix = describe(value), read_first
    else:
        came, fix = describe(value), f"Convert it first: pipe(str, {name})."
    return TypeError(f"{name} reads text, but got {came}. {fix}")
