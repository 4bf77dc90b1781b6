"""An even draw from a stream of unknown length."""

import heapq
from collections.abc import Callable
from random import Random
from typing import Generic, TypeVar

T = TypeVar("T")


class Reservoir(Generic[T]):
    """Each item draws a lot, and those with the highest lots are kept.

    >>> reservoir = Reservoir(3)
    >>> for number in range(100):
    ...     reservoir.offer(lambda: number)
    >>> len(reservoir.in_order()), reservoir.in_order() == sorted(reservoir.by_lot())
    (3, True)
    """

    def __init__(self, size: int) -> None:
        self._size, self._offered, self._random = size, 0, Random(0)
        self._kept: list[tuple[float, int, T]] = []

    def offer(self, make: Callable[[], T]) -> None:
        """Offer an item, which is made only if it is kept."""
        self._offered += 1
        lot = self._random.random()
        if len(self._kept) < self._size:
            heapq.heappush(self._kept, (lot, self._offered, make()))
        elif self._kept and lot > self._kept[0][0]:
            heapq.heapreplace(self._kept, (lot, self._offered, make()))

    def in_order(self) -> list[T]:
        """The items, in the order in which they came."""
        return [item for *_, item in sorted(self._kept, key=lambda kept: kept[1])]

    def by_lot(self) -> list[T]:
        """The items, in an order in which any first few are an even draw too."""
        return [item for *_, item in sorted(self._kept, reverse=True)]
