"""Matching the items of two lists, one to one."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from typing import TypeVar

from .._budget import Budget

T = TypeVar("T", bound=Hashable)


def in_order(given: Sequence[T], expected: Sequence[T], same: Callable[[T, T], bool]) -> bool:
    return len(given) == len(expected) and all(map(same, given, expected))


def pair_up(
    given: Sequence[T], expected: Sequence[T], same: Callable[[T, T], bool], budget: Budget
) -> bool:
    """Whether each item has a partner of its own, in any order. So repeats count.

    >>> [pair_up(items, [1, 2, 2], int.__eq__, Budget()) for items in ([2, 1, 2], [1, 1, 2])]
    [True, False]
    """
    if len(given) != len(expected):
        return False
    ours, theirs = Counter(given), Counter(expected)
    free = list((theirs - ours).elements())
    for item in (ours - theirs).elements():
        for at, other in enumerate(free):
            budget.spend()
            if same(item, other):
                del free[at]
                break
        else:
            return False
    return True
