"""What the user is told to put right, with each option named as they would write it."""

import shlex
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


def recipe(extract: str = "", match: str = "exact") -> str:
    """An extractor and a matcher, for a message: as flags, or as Python.

    >>> recipe("boxed", "math"), recipe("choice"), recipe(match="number")
    ('Reward(boxed, math_match)', 'choice', 'number_match')
    """
    if option("match") != "match":
        flags = {"extract": shlex.quote(extract) if extract else "", "match": match}
        return " ".join(f"{option(k)} {v}" for k, v in flags.items() if v not in ("", "exact"))
    if not extract:
        return f"{match}_match"
    return extract if match == "exact" else f"Reward({extract}, {match}_match)"


@contextmanager
def options_spelled(spelling: Callable[[str], str]) -> Iterator[None]:
    """For a caller whose users don't write options as Python's keywords."""
    token = _spelling.set(spelling)
    try:
        yield
    finally:
        _spelling.reset(token)
