"""An input's rows, whatever its format, compression and encoding. All are told by content."""

import io
import json
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from itertools import chain, islice
from typing import Any

from toolz import peekn

from .._mistake import Mistake, option
from ._compressed import (
    Damaged,
    compression_of,
    eval_rows,
    only_member,
    opened_archive,
    read_ahead,
    streamed,
    unpacked,
)
from ._frames import parquet_rows, rows_in
from ._json import LINES_TO_SNIFF, document_rows, json_form, json_lines
from ._rows import Expansion, Rows
from ._tables import table_rows
from ._text import Text, checked_encoding, encoding_of_a_table, is_a_piece, lines_of

_BUFFER, _OPENING = 1 << 18, 1 << 15  # in bytes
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
        self.has_a_reply = False  # in any of its rows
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

    def _rows_of(self, file: Any, stack: ExitStack, field: str | None) -> Rows:
        if compression_of(file) or file.peek(4).startswith((b"PAR1", b"PK\x03\x04")):
            file = _seekable(file, stack)
        limit = Expansion(self.name, file.tell)
        file = unpacked(file, limit)
        if file.peek(4).startswith(b"PK\x03\x04"):
            file = _seekable(file, stack)
            archive = opened_archive(file, self.name)
            if not (member := only_member(archive)):
                return eval_rows(archive, file, self.name)
            file = unpacked(streamed(archive, member, limit), limit)
        start = file.peek(512)
        if start.startswith(b"PAR1"):
            self.has_cells = True
            return parquet_rows(_seekable(file, stack), self.name)
        for first_bytes, what in _NOT_READ.items():
            if re.match(first_bytes, start):
                raise Mistake(f"{self.name} is {what}.")
        encoding = checked_encoding(self.encoding) if self.encoding else json.detect_encoding(start)
        opening = start[:_OPENING].decode(encoding, "ignore")
        if "\0" in opening[:4]:
            raise Mistake(
                f"{self.name} is not JSON Lines, JSON, CSV, TSV, Parquet or an .eval log."
            )
        if json_form([*islice(io.StringIO(opening, newline=""), LINES_TO_SNIFF)]):
            return self._json_rows(self._text(file, encoding, stack), field)
        return self._table_rows(file, stack, field)

    def _text(self, file: Any, encoding: str, stack: ExitStack) -> Text:
        # Looking for one kind of line end is quicker, and JSON Lines nearly always has that one.
        start = file.peek(512)
        is_json_lines = start[:1] == b"{" and b"}\n" in start and b"\r" not in start
        stream = io.TextIOWrapper(file, encoding, newline="\n" if is_json_lines else "")
        stack.callback(stream.detach)
        return Text(stream, self.name)

    def _json_rows(self, text: Text, field: str | None) -> Rows:
        opening, pieces = peekn(1, text.pieces())
        if any(is_a_piece(one) and _ARRAY_OF_ROWS.match(one) for one in opening):  # on one line
            return chain(document_rows(pieces, field, self.notes, self.name), text.damage())
        first = list(islice(lines_of(pieces), LINES_TO_SNIFF))
        if json_form(first) == "document" and None not in first:
            whole = chain(filter(None, first), pieces)
            return chain(document_rows(whole, field, self.notes, self.name), text.damage())
        return chain(json_lines(chain(first, lines_of(pieces))), text.damage())

    def _table_rows(self, file: Any, stack: ExitStack, field: str | None) -> Rows:
        self.has_cells = True
        if self.encoding:
            encoding = checked_encoding(self.encoding)
        else:
            whole, file = read_ahead(file)
            encoding = encoding_of_a_table(whole, self.name)
            if not encoding.lower().startswith(("utf", "ascii")):
                self.notes.append(
                    f"{self.name} is not Unicode, and was read as {encoding}. If that guess is "
                    f"wrong, name its encoding with {option('encoding')}."
                )
        text = self._text(file, encoding, stack)
        lines = lines_of(text.pieces())
        first = list(islice(lines, LINES_TO_SNIFF))
        return chain(table_rows(first, lines, self, field), text.damage())


def _seekable(file: Any, stack: ExitStack) -> Any:
    if file.seekable():
        return file
    copy = stack.enter_context(tempfile.TemporaryFile())
    shutil.copyfileobj(file, copy)
    copy.seek(0)
    return copy
