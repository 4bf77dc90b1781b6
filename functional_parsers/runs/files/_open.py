"""An input's rows, whatever its format, compression and encoding. All are told by content."""

import io
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from itertools import chain, islice
from typing import IO, Any

from .._mistake import Mistake, option
from ._compressed import Damaged, eval_rows, only_member, opened_archive, streamed, unpacked
from ._encoding import encoding_of
from ._frames import parquet_rows, rows_in
from ._json import LINES_TO_SNIFF, document_rows, json_form, json_lines
from ._rows import MAX_ROW, Broken, Rows
from ._tables import table_rows

_BUFFER = 1 << 18  # in bytes
_OPENING, _PIECE = 1 << 20, 1 << 15  # in characters
_ARRAY_OF_ROWS = re.compile(r'\s*\[\s*(?:\[|\{(?!\s*"(?:role|from)"))')
# Files that are sometimes taken for ours: their first bytes, and what to do instead.
_NOT_READ = {
    rb"\xd0\xcf\x11\xe0": "an Excel workbook. Save its sheet as CSV",
    rb"ARROW1|\xff\xff\xff\xff": "an Arrow file. Save it as Parquet, or score it from Python",
    rb"\x80[\x02-\x05]": "a pickle, which could run code. Save its rows as JSON Lines",
    rb"SQLite format 3": "an SQLite database. Export its rows as CSV",
    rb"(?s).{257}ustar[\0 ]": "a tar archive. Unpack it, and name its files",
    rb"7z\xbc\xaf|Rar!\x1a|\x04\x22\x4d\x18": "compressed with 7-Zip, RAR or LZ4. Unpack it first",
    rb"version https://git-lfs": "only a Git LFS pointer. Fetch the file with git lfs pull",
}
_UNDECODED = re.compile(r"[\udc80-\udcff]")

Damage = list[tuple[str, int, Broken]]


class Source:
    """One input: a path, "-" for standard input, or with `of`, rows that are in memory."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.name = "standard input" if path == "-" else path
        self.bytes_read: Callable[[], int] = int
        self.encoding: str | None = None  # if the user named one
        self.layout = ""  # how its rows were read
        self.delimiter = ""  # of a table
        self.has_cells = False  # whether a list in it may have been saved as text
        self.notes: list[str] = []
        self.inferred: dict[str | None, str] = {}  # the opener that each model's template writes
        self.is_misread = False  # whether a note says that the score is probably meaningless
        self._held: Callable[[], Rows] | None = None

    @classmethod
    def of(cls, rows: Any, name: str = "the rows") -> "Source":
        """Any iterable of rows, a data frame, an Arrow table, or a dict of columns."""
        source = cls("")
        source.name, source._held = name, partial(rows_in, rows, name)
        return source

    def rows(self, completion_field: str | None) -> Rows:
        if self._held:
            yield from self._held()
            return
        with ExitStack() as stack:
            try:
                yield from self._rows_of(self._opened(stack), stack, completion_field)
            except Damaged as error:
                raise Mistake(f"Can't read {self.name}: {error}.") from None
            except MemoryError:
                raise Mistake(
                    f"{self.name} does not fit in memory. Save it as JSON Lines, which is streamed."
                ) from None

    def _opened(self, stack: ExitStack) -> Any:
        try:
            file = (
                sys.stdin.buffer
                if self.path == "-"
                else stack.enter_context(open(self.path, "rb", _BUFFER))
            )
        except OSError as error:
            raise Mistake(f"Can't read {self.name}: {error.strerror}.") from None
        if file.seekable():
            size = os.fstat(file.fileno()).st_size
            self.bytes_read = lambda: size if file.closed else file.tell()
        return file

    def _rows_of(
        self, file: Any, stack: ExitStack, field: str | None, is_outer: bool = True
    ) -> Rows:
        file = unpacked(file)
        start = file.peek(512)
        if start.startswith(b"PAR1"):
            self.has_cells = True
            return parquet_rows(_seekable(file, stack), self.name)
        if start.startswith(b"PK\x03\x04"):
            file = _seekable(file, stack)
            archive = opened_archive(file, self.name)
            if is_outer and (member := only_member(archive)):
                return self._rows_of(streamed(archive, member), stack, field, False)
            return eval_rows(archive, file, self.name)
        for first_bytes, what in _NOT_READ.items():
            if re.match(first_bytes, start):
                raise Mistake(f"{self.name} is {what}.")
        telling = start if self.encoding else _telling(file, start)
        encoding = encoding_of(telling, self.encoding, self.name, self.notes)
        errors = "replace" if re.search("(?i)utf.?(16|32)", encoding) else "surrogateescape"
        # Looking for one kind of line end is quicker, and JSON Lines nearly always has that one.
        is_json_lines = start[:1] == b"{" and b"}\n" in start and b"\r" not in start
        text = io.TextIOWrapper(file, encoding, errors, newline="\n" if is_json_lines else "")
        stack.callback(text.detach)
        return self._text_rows(text, field)

    def _text_rows(self, text: IO[str], field: str | None) -> Rows:
        damage: Damage = []
        opening = text.readline(_OPENING)
        if "\0" in opening[:4]:
            raise Mistake(
                f"{self.name} is not JSON Lines, JSON, CSV, TSV, Parquet or an .eval log."
            )
        if len(opening) == _OPENING and _ARRAY_OF_ROWS.match(opening):  # all on one line
            return chain(self._document(opening, text, field, damage), damage)
        lines = map(self._checked, _lines(opening, text, damage))
        first = list(islice(lines, LINES_TO_SNIFF))
        form = json_form(first)
        if form == "document" and None not in first:
            return chain(self._document("".join(filter(None, first)), text, field, damage), damage)
        if form:
            return chain(json_lines(chain(first, lines)), damage)
        self.has_cells = True
        return chain(table_rows(first, lines, self, field), damage)

    def _document(self, start: str, text: IO[str], field: str | None, damage: Damage) -> Rows:
        notes: list[str] = []
        yield from document_rows(map(self._checked, _chunks(start, text, damage)), field, notes)
        self.notes += [f"{self.name}: {note}" for note in notes]

    def _checked(self, text: Any) -> Any:
        if text and not text.isascii() and _UNDECODED.search(text):
            note = (
                f"{self.name} has bytes that are not in the encoding of its start. They were kept "
                f"undecoded. Name its encoding with {option('encoding')}."
            )
            self.notes += [note] * (note not in self.notes)
        return text


def _telling(file: Any, start: bytes) -> bytes:
    """A file's start, or if that is plain ASCII, the first stretch that is not."""
    if not start.isascii() or b"\0" in start[:4] or not file.seekable():
        return start
    at = file.tell()
    later = next((one for one in iter(partial(file.read, _BUFFER), b"") if not one.isascii()), b"")
    file.seek(at)
    return later or start


def _lines(opening: str, text: IO[str], damage: Damage) -> Iterator[str | None]:
    """Each line, or `None` for one that is too long. Where a stream breaks off goes in `damage`."""
    number, surely_short = 0, MAX_ROW // 4
    try:
        if len(opening) == _OPENING and opening[-1] not in "\r\n":
            opening += text.readline(MAX_ROW)
        for line in chain(filter(None, [opening]), iter(partial(text.readline, MAX_ROW + 1), "")):
            number += 1
            if len(line) <= surely_short or len(line.encode(errors="replace")) <= MAX_ROW:
                yield line
                continue
            while line and line[-1] not in "\r\n":
                line = text.readline(MAX_ROW)
            yield None
    except Damaged as error:
        damage.append(("line", number + 1, Broken(str(error))))


def _chunks(start: str, text: IO[str], damage: Damage) -> Iterator[str]:
    """A document in pieces, which are small because a break in the stream loses its whole piece."""
    line, chunk = 1, start
    try:
        while chunk:
            line += chunk.count("\n")
            yield chunk
            chunk = "" if damage else text.read(_PIECE)
    except Damaged as error:
        damage.append(("line", line, Broken(str(error))))


def _seekable(file: Any, stack: ExitStack) -> IO[bytes]:
    if file.seekable():
        return file  # type: ignore[no-any-return]
    copy = stack.enter_context(tempfile.TemporaryFile())
    shutil.copyfileobj(file, copy)
    return copy
