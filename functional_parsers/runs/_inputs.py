"""What a user hands over as a run: paths, or rows."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from toolz import partition_all

from ._mistake import Mistake
from .files._open import Source
from .files._spool import Spool

_ROWS_AT_A_TIME = 256


class Input(NamedTuple):
    rows: Any  # a path as text, or an iterable of rows
    name: str | None = None

    def source(self) -> Source:
        source = Source(self.rows) if isinstance(self.rows, str) else Source.of(self.rows)
        source.name = self.name or source.name
        return source


def inputs_of(given: Any, name: str = "the input") -> list[Input]:
    """A path, several paths, or rows, which get the `name`."""
    paths = [given] if isinstance(given, str | os.PathLike) else given
    if isinstance(given, Iterator):  # Path.glob gives one, and so may a generator of rows.
        first = list(islice(given, 1))
        given = paths = [*first, *given] if _are_paths(first) else chain(first, given)
    if not _are_paths(paths):
        return [Input(given, name)]
    for path in paths:
        if os.path.isdir(path):
            raise Mistake(f"{path} is a folder. Name its files.")
        if path != "-" and not os.path.exists(path):
            raise Mistake(f"There is no file {path}.")
    return [Input(os.fspath(path)) for path in paths]


def _are_paths(given: Any) -> bool:
    return (
        isinstance(given, list | tuple)
        and bool(given)
        and all(isinstance(one, str | os.PathLike) for one in given)
    )


def repeatable(given: Input, stack: ExitStack) -> Input:
    """An input that can be read again. A pipe or a generator is copied to disk for that."""
    if isinstance(given.rows, Iterator):
        spool: Spool[tuple[Any, ...]] = stack.enter_context(closing(Spool()))
        for rows in partition_all(_ROWS_AT_A_TIME, given.rows):
            spool.add(rows)
        return Input(_Rereadable(spool), given.name)
    if not isinstance(given.rows, str) or (given.rows != "-" and os.path.isfile(given.rows)):
        return given
    copy = Path(stack.enter_context(tempfile.TemporaryDirectory())) / "rows"
    pipe = sys.stdin.buffer if given.rows == "-" else stack.enter_context(open(given.rows, "rb"))
    with copy.open("wb") as file:
        shutil.copyfileobj(pipe, file)
    return Input(str(copy), given.source().name)


class _Rereadable:
    def __init__(self, batches: Iterable[Iterable[Any]]) -> None:
        self._batches = batches

    def __iter__(self) -> Iterator[Any]:
        return chain.from_iterable(self._batches)
