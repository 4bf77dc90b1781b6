"""Values that wait on disk, so that memory doesn't grow with a run."""

import os
import pickle
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Generic, TypeVar

T = TypeVar("T")


class Spool(Generic[T]):
    """A list in a temporary file, which can be read any number of times until it is closed.

    >>> spool = Spool()
    >>> first, second = spool.add("a"), spool.add("b")
    >>> list(spool), spool.at(second)
    (['a', 'b'], 'b')
    >>> spool.close()
    """

    def __init__(self, folder: Path | None = None) -> None:
        self._file = tempfile.TemporaryFile(dir=folder)

    def add(self, value: T) -> int:
        """The place of the value. One that doesn't pickle raises, and leaves nothing behind."""
        place = self._file.seek(0, os.SEEK_END)
        self._file.write(pickle.dumps(value))
        return place

    def at(self, place: int) -> T:
        self._file.seek(place)
        value: T = pickle.load(self._file)
        return value

    def __iter__(self) -> Iterator[T]:
        place, end = 0, self._file.seek(0, os.SEEK_END)
        while place < end:
            value = self.at(place)
            place = self._file.tell()
            yield value

    def close(self) -> None:
        self._file.close()
