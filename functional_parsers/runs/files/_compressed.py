"""Compressed streams, and zip archives such as inspect-ai's `.eval` logs."""

import io
import json
import re
import struct
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from typing import IO, Any

from .._mistake import Mistake
from ._rows import MAX_ROW, TOO_DEEP, TOO_LONG, Broken, Expansion, Row, Rows, as_row, from_the_extra

_CHUNK = 1 << 16
# zstd unpacks all that it is given at once, and a byte can stand for 32 kB.
_ZSTD_CHUNK = 1 << 11
_ZSTD_WINDOW = 1 << 31  # what `zstd --long` may ask for

_ZSTANDARD = 93
_LOCAL_HEADER = struct.Struct("<26xHH")
# A sample is one member, or a folder in which its events and messages are kept apart in chunks.
_SAMPLE = re.compile(r"samples/(?:.*_epoch_\d+(?:/sample)?|[^/]*)\.json")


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


class _Chunks(io.RawIOBase):
    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks, self._left = filter(None, chunks), memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        left = self._left or memoryview(next(self._chunks, b""))
        size = min(len(buffer), len(left))
        buffer[:size], self._left = left[:size], left[size:]
        return size


def _as_file(kind: str, chunks: Iterator[bytes], limit: Expansion) -> Any:
    def checked() -> Iterator[bytes]:
        try:
            for chunk in chunks:
                limit.add(len(chunk), chunk.count(b"\n") or chunk.count(b"\r"))
                yield chunk
        except Damaged as error:
            raise Damaged(f"the {kind} data is damaged or cut off ({error})") from None

    return io.BufferedReader(_Chunks(checked()), _CHUNK)


def compression_of(file: Any) -> str | None:
    return next((kind for kind, (start, _) in _KINDS.items() if re.match(start, file.peek())), None)


def unpacked(file: Any, limit: Expansion) -> Any:
    """The bytes that a buffered file stands for. Reading them may raise `Damaged`."""
    kind = compression_of(file)
    return _as_file(kind, _KINDS[kind][1](file), limit) if kind else file


def read_ahead(file: Any) -> tuple[bytes, Any]:
    """All that a file has, and a file that gives it again and breaks off where that one did."""
    whole, damage = io.BytesIO(), None
    try:
        whole.writelines(iter(partial(file.read1, _CHUNK), b""))
    except Damaged as error:
        damage = error

    def again() -> Iterator[bytes]:
        yield whole.getvalue()
        if damage:
            raise damage

    return whole.getvalue(), io.BufferedReader(_Chunks(again()), _CHUNK)


# zipfile says with a RuntimeError that a member is encrypted, or packed in a way that it lacks.
_DAMAGE = (Damaged, EOFError, OSError, RuntimeError, zipfile.BadZipFile, zlib.error)


def opened_archive(file: IO[bytes], name: str) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(file)
    except (*_DAMAGE, ValueError) as error:
        raise Mistake(f"{name} is a damaged or unfinished archive: {error}.") from None


def only_member(archive: zipfile.ZipFile) -> str | None:
    """The one file in an archive that is not a log, apart from what macOS adds."""
    names = [n for n in archive.namelist() if not n.endswith("/") and not n.startswith("__MACOSX/")]
    is_a_log = any(name.startswith(("samples/", "_journal/", "header.json")) for name in names)
    return names[0] if len(names) == 1 and not is_a_log else None


def streamed(archive: zipfile.ZipFile, name: str, limit: Expansion) -> Any:
    def chunks() -> Iterator[bytes]:
        try:
            with archive.open(name) as member:
                yield from iter(partial(member.read, io.DEFAULT_BUFFER_SIZE), b"")
        except _DAMAGE as error:
            raise Damaged(error) from None

    return _as_file("zip", chunks(), limit)


def eval_rows(archive: zipfile.ZipFile, file: IO[bytes], name: str) -> Rows:
    # A sample that was run again is in the archive twice, and the later one counts.
    members = {item.filename: item for item in archive.infolist()}
    samples = sorted(filter(_SAMPLE.fullmatch, members), key=_in_numeric_order)
    if not samples:
        is_workbook = "xl/workbook.xml" in members or "content.xml" in members
        raise Mistake(
            f"{name} is a workbook. Save its sheet as CSV."
            if is_workbook
            else f"{name} is a zip archive with no inspect-ai samples. If it holds other files of "
            "completions, unpack it and name them."
        )
    packed = sum(item.compress_size for item in members.values())
    limit = Expansion(name, lambda: packed)

    def sample(path: str) -> Row | Broken:
        limit.add(min(members[path].file_size, MAX_ROW))
        row = as_row(_decoded(archive, file, members[path]))
        apart = members.get(path.removesuffix("sample.json") + "metadata.json")
        if apart and isinstance(row, dict):
            metadata = _decoded(archive, file, apart)
            return metadata if isinstance(metadata, Broken) else row | {"metadata": metadata}
        return row

    return (("row", number, sample(path)) for number, path in enumerate(samples, 1))


def _in_numeric_order(path: str) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), path)


def _decoded(archive: zipfile.ZipFile, file: IO[bytes], item: zipfile.ZipInfo) -> Any:
    if item.file_size > MAX_ROW:
        return Broken(TOO_LONG)
    try:
        return json.loads(_member(archive, file, item))
    except RecursionError:
        return Broken(TOO_DEEP)
    except (*_DAMAGE, ValueError, struct.error) as error:
        return Broken(f"{item.filename} is damaged ({error})")


def _member(archive: zipfile.ZipFile, file: IO[bytes], item: zipfile.ZipInfo) -> bytes:
    if item.compress_type != _ZSTANDARD:
        with archive.open(item) as member:
            return member.read(item.file_size + 1)
    # Before Python 3.14, zipfile can find such a member but not decompress it.
    file.seek(item.header_offset)
    file.seek(sum(_LOCAL_HEADER.unpack(file.read(_LOCAL_HEADER.size))), 1)
    data = bytearray()
    for chunk in zstd_chunks(io.BytesIO(file.read(item.compress_size))):
        data += chunk
        if len(data) > item.file_size:
            raise Damaged("it is longer than the archive says")
    return bytes(data)
