"""Writing rows: whole or not at all, and never over an input."""

import gzip
import os
import pickle
import secrets
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from toolz import unique

from .._mistake import Mistake
from ._layouts import Row
from ._writers import WRITERS


def check_target(path: Path, inputs: Iterable[str]) -> None:
    """Raise before any work is done, if the result could not or should not be written here."""
    if not path.parent.is_dir():
        raise Mistake(f"Can't write {path}: there is no folder {path.parent}.")
    if path.exists() and not path.is_file():
        raise Mistake(f"Can't write {path}: it is not a regular file.")
    for given in inputs:
        with suppress(OSError, ValueError):
            if os.path.samestat(
                os.fstat(sys.stdin.fileno()) if given == "-" else os.stat(given), path.stat()
            ):
                raise Mistake(
                    f"{path} is also an input, and would be overwritten. Choose another name."
                )


@contextmanager
def written_whole(path: Path) -> Iterator[IO[bytes]]:
    """A file that takes the path's place only once all of it is written."""
    draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}.part")
    try:
        with open(draft, "xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, path)
    finally:
        draft.unlink(missing_ok=True)


class Output:
    """Rows that wait on disk until the last is known, since a table needs all its columns first."""

    def __init__(self, path: Path) -> None:
        suffixes = [suffix.lower() for suffix in path.suffixes]
        self._path, self._zipped = path, suffixes[-1:] == [".gz"]
        suffix = "".join(suffixes[: len(suffixes) - self._zipped][-1:]) or ".jsonl"
        if suffix not in WRITERS:
            raise Mistake(f"--output must end in one of {', '.join(WRITERS)}, or in that and .gz.")
        self._write = WRITERS[suffix]
        self._columns: dict[str, None] = {}
        self._waiting = tempfile.TemporaryFile(dir=path.parent)

    def add(self, rows: list[Row]) -> None:
        for keys in unique(map(tuple, rows)):
            self._columns |= dict.fromkeys(keys)
        pickle.dump(rows, self._waiting)

    def finish(self) -> None:
        with self._waiting, written_whole(self._path) as file:
            if not self._zipped:
                self._write(file, self._batches, list(self._columns))
                return
            with gzip.GzipFile("", "wb", fileobj=file, mtime=0) as zipped:
                self._write(zipped, self._batches, list(self._columns))

    def _batches(self) -> Iterator[list[Row]]:
        self._waiting.seek(0)
        with suppress(EOFError):
            while True:
                yield pickle.load(self._waiting)
