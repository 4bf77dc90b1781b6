"""A file's rows, whatever its format, compression and encoding. All are told by content."""

import codecs
import gzip
import io
import json
import os
import shutil
import sys
import tempfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any

from .._mistake import Mistake
from . import _binary, _json_rows, _tables
from ._rows import MAX_ROW, Broken, Rows

_DAMAGE = (EOFError, zlib.error, gzip.BadGzipFile)
_FALLBACK = "functional_parsers.windows_1252"
_fallback_uses: list[None] = []


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    """What Excel on Windows means by bytes that are not UTF-8."""
    assert isinstance(error, UnicodeDecodeError)
    _fallback_uses[:] = [None]
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error(_FALLBACK, _as_windows_1252)


class Source:
    """One input: a path, or "-" for standard input."""

    def __init__(self, path: str) -> None:
        self.path = path
        # The demo's path would only show where the package is installed.
        is_bundled = Path(path).parent == Path(__file__).parent.parent
        self.name = "standard input" if path == "-" else Path(path).name if is_bundled else path
        self.bytes_read: Callable[[], int] = int
        self.layout = ""  # how its rows were read
        self.notes: list[str] = []

    def rows(self, completion_field: str | None) -> Rows:
        _fallback_uses.clear()
        with ExitStack() as stack:
            yield from self._rows_of(self._opened(stack), stack, completion_field)
        if _fallback_uses:
            self.notes.append(f"{self.name} is not all UTF-8; the rest was read as Windows-1252.")

    def _opened(self, stack: ExitStack) -> Any:
        try:
            file = (
                sys.stdin.buffer if self.path == "-" else stack.enter_context(open(self.path, "rb"))
            )
        except OSError as error:
            raise Mistake(f"Can't read {self.name}: {error.strerror}.") from None
        if file.seekable():
            size = os.fstat(file.fileno()).st_size
            self.bytes_read = lambda: size if file.closed else file.tell()
        return file

    def _rows_of(self, file: Any, stack: ExitStack, completion_field: str | None) -> Rows:
        try:
            if file.peek(2).startswith(b"\x1f\x8b"):
                file = stack.enter_context(gzip.GzipFile(fileobj=file))
            start = file.peek(4)[:4]
            if start in _binary.READERS:
                return _binary.READERS[start](_seekable(file, stack), self.name)
        except _DAMAGE as error:
            raise Mistake(f"{self.name} is a damaged gzip file: {error}.") from None
        encoding = json.detect_encoding(start)
        errors = _FALLBACK if "8" in encoding else "replace"
        text = io.TextIOWrapper(file, encoding, errors, newline="")
        stack.callback(text.detach)
        return self._text_rows(text, completion_field)

    def _text_rows(self, text: IO[str], completion_field: str | None) -> Rows:
        damage: list[tuple[str, int, Broken]] = []
        lines = _lines(text, damage)
        first = list(islice(lines, _json_rows.LINES_TO_SNIFF))
        if any(line and "\0" in line[:4] for line in first[:1]):
            raise Mistake(
                f"{self.name} is not JSON Lines, JSON, CSV, TSV, Parquet or an .eval log."
            )
        if read := _json_rows.reader_for(first):
            return chain(read(chain(first, lines)), damage)
        return chain(_tables.rows(first, lines, self.name, completion_field), damage)


def _lines(text: IO[str], damage: list[tuple[str, int, Broken]]) -> Iterator[str | None]:
    """Each line, or `None` for one that is too long. Where a gzip breaks off goes in `damage`."""
    number, surely_short = 0, MAX_ROW // 4
    try:
        for line in iter(partial(text.readline, MAX_ROW + 1), ""):
            number += 1
            if len(line) <= surely_short or len(line.encode(errors="replace")) <= MAX_ROW:
                yield line
                continue
            if number == 1 and line.startswith("["):  # a whole array, not one row
                yield line if line[-1] in "\r\n" else line + text.readline()
                continue
            while line and line[-1] not in "\r\n":
                line = text.readline(MAX_ROW)
            yield None
    except _DAMAGE as error:
        damage.append(("line", number + 1, Broken(f"the gzip is damaged or cut off ({error})")))


def _seekable(file: Any, stack: ExitStack) -> IO[bytes]:
    if file.seekable() and not isinstance(file, gzip.GzipFile):
        return file  # type: ignore[no-any-return]
    copy = stack.enter_context(tempfile.TemporaryFile())
    shutil.copyfileobj(file, copy)
    return copy
