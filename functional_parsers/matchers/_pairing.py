"""Pairing the items of two lists, one to one, for the best total of the pairs' scores."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import chain
from math import inf
from typing import TypeVar

T = TypeVar("T")
Score = Callable[[T, T], float]  # from 0 to 1, and a bool will do


def best_total(given: Sequence[T], expected: Sequence[T], score: Score[T]) -> float:
    """The most that the pairs can score together. Taking each item's best partner can miss it.

    >>> best_total([2, 1], [2, 3], lambda a, b: 1 - abs(a - b) / 4 if abs(a - b) < 2 else 0)
    1.5
    """
    if len(given) > len(expected):
        return best_total(expected, given, lambda one, other: score(other, one))
    return len(given) - sum(_losses(given, expected, score))


def all_pair_up(given: Sequence[T], expected: Sequence[T], score: Score[T]) -> bool:
    """Whether each item has a partner of its own that scores 1. So repeats count.

    >>> [all_pair_up(items, [1, 2, 2], int.__eq__) for items in ([2, 1, 2], [1, 1, 2])]
    [True, False]
    """
    return len(given) == len(expected) and not any(_losses(given, expected, score))


def best_total_in_order(given: Sequence[T], expected: Sequence[T], score: Score[T]) -> float:
    """The most that pairs which keep both orders can score: a longest common subsequence.

    >>> best_total_in_order("abcd", "badc", str.__eq__)
    2
    """
    best: list[float] = [0] * (len(expected) + 1)
    for one in given:
        before, best = best, [0]
        for place, other in enumerate(expected):
            best.append(max(before[place] + score(one, other), before[place + 1], best[-1]))
    return best[-1]


def _losses(rows: Sequence[T], columns: Sequence[T], score: Score[T]) -> Iterator[float]:
    """For each row in turn, by how much less than 1 it raises the best total.

    This is the Hungarian method: a row gets a column by the cheapest chain of moves that ends in a
    free one. A pair is scored only when it is needed, so lists in the same order cost one score
    for each item. There must be no more rows than columns.
    """
    loss = cache(lambda row, column: 1 - score(rows[row], columns[column]))
    free = dict.fromkeys(range(len(columns)))
    row_of: dict[int, int] = {}
    # With these taken off, no loss is negative, and that of each chosen pair is 0.
    row_price: list[float] = [0] * len(rows)
    column_price: list[float] = [0] * len(columns)
    for start in range(len(rows)):
        reachable: dict[int, float] = {}
        passed: dict[int, float] = {}
        came_from: dict[int, int] = {}
        row, column, spent = start, -1, 0.0
        while column not in free:
            for other in chain(free, (taken for taken in row_of if taken not in passed)):
                cost = spent + loss(row, other) - row_price[row] - column_price[other]
                if cost < reachable.get(other, inf):
                    reachable[other], came_from[other] = cost, column
                if cost <= spent and other in free:
                    break
            column = min(reachable, key=lambda one: (reachable[one], one not in free))
            spent = reachable.pop(column)
            if column not in free:
                passed[column], row = spent, row_of[column]
        row_price[start] = spent
        for other, cost in passed.items():
            row_price[row_of[other]] += spent - cost
            column_price[other] -= spent - cost
        del free[column]
        while column >= 0:
            row_of[column] = row_of.get(came_from[column], start)
            column = came_from[column]
        yield spent
