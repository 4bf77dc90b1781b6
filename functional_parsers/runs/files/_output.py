"""Writing rows: whole or not at all, and never over an input."""

import gzip
import json
import os
import secrets
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import IO, Any

from toolz import unique

from .._mistake import Mistake, option
from ._rows import Row
from ._spool import Spool
from ._writers import WRITERS

_DEEPEST = 50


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
    """A file that takes the path's place, and its permissions, only once all of it is written."""
    path = Path(os.path.realpath(path))  # A link keeps pointing to the result.
    draft = path.with_name(f".{path.name[:100]}.{secrets.token_hex(4)}.part")
    earlier = path.stat() if path.exists() else None
    # What replaces a private file must not be open to others even while it is written.
    opener = partial(os.open, mode=0o600 if earlier else 0o666)
    try:
        with open(draft, "xb", opener=opener) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if earlier:
            _take_permissions(draft, earlier)
        os.replace(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def _take_permissions(path: Path, of: os.stat_result) -> None:
    if hasattr(os, "chown"):
        for owner in (-1, of.st_uid):  # Anyone may keep the group, and only root the owner.
            with suppress(OSError):
                os.chown(path, owner, of.st_gid)
    with suppress(OSError):  # Some network and removable drives have no modes.
        os.chmod(path, stat.S_IMODE(of.st_mode))


def _storable(value: Any, depth: int = _DEEPEST) -> Any:
    """A value in which what is nested too deeply to pickle has become its JSON text."""
    if isinstance(value, dict | list) and not depth:
        return json.dumps(value, default=str)
    if isinstance(value, dict):
        return {key: _storable(item, depth - 1) for key, item in value.items()}
    return [_storable(item, depth - 1) for item in value] if isinstance(value, list) else value


class Output:
    """Rows that wait on disk until the last is known, since a table needs all its columns first."""

    def __init__(self, path: Path) -> None:
        suffixes = [suffix.lower() for suffix in path.suffixes]
        self._path, self._zipped = path, suffixes[-1:] == [".gz"]
        suffix = "".join(suffixes[: len(suffixes) - self._zipped][-1:]) or ".jsonl"
        if suffix not in WRITERS:
            raise Mistake(
                f"{option('output')} must end in one of {', '.join(WRITERS)}, or in that and .gz."
            )
        self._write = WRITERS[suffix]
        self._columns: dict[str, None] = {}
        self._waiting: Spool[list[Row]] = Spool(path.parent)

    def add(self, rows: list[Row]) -> None:
        for keys in unique(map(tuple, rows)):
            self._columns |= dict.fromkeys(keys)
        try:
            self._waiting.add(rows)
        except RecursionError:
            self._waiting.add(_storable(rows))

    def finish(self) -> None:
        with closing(self._waiting), written_whole(self._path) as file:
            if not self._zipped:
                self._write(file, self._waiting, list(self._columns))
                return
            with gzip.GzipFile("", "wb", fileobj=file, mtime=0) as zipped:
                self._write(zipped, self._waiting, list(self._columns))
