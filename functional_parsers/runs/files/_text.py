"""Bytes to lines of text."""

import codecs
import io
from collections.abc import Iterator
from functools import partial
from typing import IO

from .._mistake import Mistake, option
from ._compressed import Damaged
from ._rows import MAX_ROW, Broken, Rows, from_the_extra

_PIECE = 1 << 20  # characters
_CUT_SHORT = ("unexpected end of data", "truncated data", "incomplete multibyte sequence")


def checked_encoding(given: str) -> str:
    try:
        b"a".decode(given, "ignore")  # "hex" is a codec, but not of text
    except (LookupError, UnicodeError) as error:
        raise Mistake(f"{option('encoding')} {given!r} is not an encoding: {error}.") from None
    return "utf-8-sig" if codecs.lookup(given).name == "utf-8" else given


def encoding_of_a_table(whole: bytes, name: str) -> str:
    chardet = from_the_extra("chardet", f"Reading the table {name} without {option('encoding')}")
    era = chardet.EncodingEra.MODERN_WEB
    return chardet.detect(whole, encoding_era=era, max_bytes=len(whole))["encoding"] or "utf-8"


class Text:
    """A stream of text, which knows the line at which it broke off."""

    def __init__(self, stream: IO[str], name: str) -> None:
        self._stream, self._name = stream, name
        self._line = 1
        self._damage: list[Broken] = []

    def pieces(self) -> Iterator[str]:
        """Each line, or a long one in several pieces."""
        try:
            for piece in iter(partial(self._stream.readline, _PIECE), ""):
                self._line += piece[-1] in "\r\n"
                yield piece
        except Damaged as error:
            self._damage.append(Broken(str(error)))
        except UnicodeError as error:
            self._undecoded(error)

    def _undecoded(self, error: UnicodeError) -> None:
        if isinstance(error, UnicodeDecodeError):
            self._line += error.object[: error.start].count(b"\n")
            if error.reason in _CUT_SHORT:
                self._damage.append(Broken("it ends in the middle of a character"))
                return
        assert isinstance(self._stream, io.TextIOWrapper)
        raise Mistake(
            f"{self._name}, line {self._line} has bytes that are not {self._stream.encoding}. "
            f"Name the file's encoding with {option('encoding')}."
        ) from None

    def damage(self) -> Rows:
        """An unreadable row if the stream broke off, once all before that has been read."""
        for broken in self._damage:
            yield "line", self._line, broken


def is_a_piece(line: str) -> bool:
    return len(line) == _PIECE and line[-1] not in "\r\n"


def lines_of(pieces: Iterator[str]) -> Iterator[str | None]:
    """Each whole line, or `None` for one that is too long."""
    for piece in pieces:
        if len(piece) < _PIECE:
            yield piece
            continue
        kept, size = [piece], len(piece.encode(errors="replace"))
        while is_a_piece(piece):
            piece = next(pieces, "")
            size += len(piece.encode(errors="replace"))
            if size <= MAX_ROW:
                kept.append(piece)
        yield "".join(kept) if size <= MAX_ROW else None
