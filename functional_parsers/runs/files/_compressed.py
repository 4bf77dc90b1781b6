"""A compressed stream as a plain one."""

import io
import re
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from typing import IO, Any

from ._rows import from_the_extra

_CHUNK = 1 << 16
# zstd unpacks all that it is given at once, and a byte can stand for 32 kB.
_ZSTD_CHUNK = 1 << 11
_ZSTD_WINDOW = 1 << 31  # what `zstd --long` may ask for


class Damaged(Exception):
    """The stream breaks off here."""


def _standard_chunks(module: str, file: IO[bytes]) -> Iterator[bytes]:
    library = import_module(module)
    try:
        with library.open(file) as stream:
            yield from iter(partial(stream.read1, _CHUNK), b"")
    except (EOFError, OSError, zlib.error, getattr(library, "LZMAError", EOFError)) as error:
        raise Damaged(error) from None


def zstd_chunks(file: IO[bytes]) -> Iterator[bytes]:
    """Frame after frame. The library's own reader takes a cut-off file for a whole one."""
    zstandard = from_the_extra("zstandard", "Reading zstd")
    decompressor, frame = zstandard.ZstdDecompressor(max_window_size=_ZSTD_WINDOW), None
    try:
        for data in iter(partial(file.read, _ZSTD_CHUNK), b""):
            while data:
                frame = frame or decompressor.decompressobj()
                yield frame.decompress(data)
                data, frame = (frame.unused_data, None) if frame.eof else (b"", frame)
    except zstandard.ZstdError as error:
        raise Damaged(error) from None
    if frame:
        raise Damaged("it ends in the middle of a frame")


# Each kind's first bytes. A zstd file may open with a frame that is to be skipped.
_KINDS: dict[str, tuple[bytes, Callable[[IO[bytes]], Iterator[bytes]]]] = {
    "gzip": (rb"\x1f\x8b", partial(_standard_chunks, "gzip")),
    "bzip2": (rb"BZh[1-9](?:1AY&SY|\x17rE8P\x90)", partial(_standard_chunks, "bz2")),
    "xz": (rb"\xfd7zXZ\x00", partial(_standard_chunks, "lzma")),
    "zstd": (rb"\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18", zstd_chunks),
}


class _Unpacked(io.RawIOBase):
    def __init__(self, kind: str, chunks: Iterator[bytes]) -> None:
        self._kind, self._chunks, self._left = kind, filter(None, chunks), memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            left = self._left or memoryview(next(self._chunks, b""))
        except Damaged as error:
            raise Damaged(f"the {self._kind} data is damaged or cut off ({error})") from None
        size = min(len(buffer), len(left))
        buffer[:size], self._left = left[:size], left[size:]
        return size


def as_file(kind: str, chunks: Iterator[bytes]) -> IO[bytes]:
    return io.BufferedReader(_Unpacked(kind, chunks), _CHUNK)


def unpacked(file: Any) -> Any:
    """The bytes that a buffered file stands for. Reading them may raise `Damaged`."""
    for kind, (start, chunks) in _KINDS.items():
        if re.match(start, file.peek(16)):
            return as_file(kind, chunks(file))
    return file
