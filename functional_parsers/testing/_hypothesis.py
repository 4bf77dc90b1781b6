"""hypothesis, or an error that names the extra; and a seeded search for the smallest example."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from random import Random
from typing import TypeVar

from ..core._checks import missing_extra

try:
    import hypothesis
    import hypothesis.strategies as st
except ImportError as error:
    raise missing_extra("testing", "hypothesis", "functional_parsers.testing") from error

__all__ = ["hypothesis", "smallest", "st"]

T = TypeVar("T")
R = TypeVar("R")
_MAX_SHRINKS = 300


def smallest(
    first: Iterable[T],
    strategy: st.SearchStrategy[T],
    judge: Callable[[T], R | None],
    examples: int,
    seed: int,
) -> R | None:
    """What `judge` says of the smallest example that it objects to.

    Those in `first` are small already, and are tried whatever the seed.
    """
    for example in first:
        if objection := judge(example):
            return objection
    if strategy.is_empty:
        return None
    found: list[tuple[int, int, R]] = []
    shrinks = 0

    def is_objectionable(example: T) -> bool:
        nonlocal shrinks
        shrinks += bool(found)
        objection = judge(example) if shrinks < _MAX_SHRINKS else None
        if objection:
            found.append((len(repr(example)), len(found), objection))
        return bool(objection)

    settings = hypothesis.settings(
        max_examples=examples,
        database=None,
        deadline=None,
        derandomize=False,
        phases=[hypothesis.Phase.generate, hypothesis.Phase.shrink],
        suppress_health_check=list(hypothesis.HealthCheck),
        verbosity=hypothesis.Verbosity.quiet,
    )
    # Flaky is what a function with a memory looks like, and what stopping the shrinks looks like.
    with suppress(hypothesis.errors.NoSuchExample, hypothesis.errors.Flaky):
        hypothesis.find(strategy, is_objectionable, settings=settings, random=Random(seed))
    return min(found)[2] if found else None
