"""Zip archives: inspect-ai's `.eval` logs, and a file that was zipped by itself."""

import io
import json
import re
import struct
import zipfile
import zlib
from collections.abc import Iterator
from functools import partial
from typing import IO, Any

from .._mistake import Mistake
from ._compressed import Damaged, as_file, zstd_chunks
from ._rows import MAX_ROW, TOO_DEEP, TOO_LONG, Broken, Row, Rows, as_row

_ZSTANDARD = 93
_LOCAL_HEADER = struct.Struct("<26xHH")
# A sample is one member, or a folder in which its events and messages are kept apart in chunks.
_SAMPLE = re.compile(r"samples/(?:.*_epoch_\d+(?:/sample)?|[^/]*)\.json")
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


def streamed(archive: zipfile.ZipFile, name: str) -> IO[bytes]:
    def chunks() -> Iterator[bytes]:
        try:
            with archive.open(name) as member:
                yield from iter(partial(member.read, io.DEFAULT_BUFFER_SIZE), b"")
        except _DAMAGE as error:
            raise Damaged(error) from None

    return as_file("zip", chunks())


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

    def sample(path: str) -> Row | Broken:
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
