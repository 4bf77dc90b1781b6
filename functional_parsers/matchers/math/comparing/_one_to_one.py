"""Matching the items of two lists, one to one."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from typing import TypeVar

from ..._pairing import all_pair_up
from .._budget import Budget

T = TypeVar("T", bound=Hashable)


def in_order(given: Sequence[T], expected: Sequence[T], same: Callable[[T, T], bool]) -> bool:
    return len(given) == len(expected) and all(map(same, given, expected))


def pair_up(
    given: Sequence[T], expected: Sequence[T], same: Callable[[T, T], bool], budget: Budget
) -> bool:
    """Whether each item has a partner of its own, in any order. So repeats count."""

    def are_partners(one: T, other: T) -> bool:
        budget.spend()
        return one == other or same(one, other)

    # Items that are written alike come first, in one order, and so find each other at once.
    ours, theirs = Counter(given), Counter(expected)
    alike = list((ours & theirs).elements())
    return all_pair_up(
        [*alike, *(ours - theirs).elements()], [*alike, *(theirs - ours).elements()], are_partners
    )
