"""What the user is told to put right, with each option named as they would write it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_spelling: ContextVar[Callable[[str], str]] = ContextVar("spelling", default=str)


class Mistake(Exception):
    """Something that the user can put right. The message names the cause and the fix."""


def option(name: str) -> str:
    """An option's name, for a message.

    >>> with options_spelled(str.upper):
    ...     option("by")
    'BY'
    """
    return _spelling.get()(name)


@contextmanager
def options_spelled(spelling: Callable[[str], str]) -> Iterator[None]:
    """For a caller whose users don't write options as Python's keywords."""
    token = _spelling.set(spelling)
    try:
        yield
    finally:
        _spelling.reset(token)
