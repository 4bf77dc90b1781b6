"""The rows of Parquet, and of inspect-ai's `.eval` logs."""

import json
import re
import struct
import zipfile
from collections.abc import Callable
from typing import IO

import zstandard

from .._mistake import Mistake
from ._rows import MAX_ROW, TOO_LONG, Broken, Rows

_BATCH_ROWS = 512
_ZSTANDARD = 93
_LOCAL_HEADER = struct.Struct("<26xHH")


def _parquet_rows(file: IO[bytes], name: str) -> Rows:
    import pyarrow
    import pyarrow.parquet

    # Arrow's own allocator keeps what it frees, and so would grow with the file.
    pyarrow.set_memory_pool(pyarrow.system_memory_pool())
    number = 0
    try:
        table = pyarrow.parquet.ParquetFile(file, buffer_size=1 << 20, pre_buffer=False)
        for batch in table.iter_batches(_BATCH_ROWS, use_threads=False):
            is_large = batch.nbytes > MAX_ROW
            for index, row in enumerate(batch.to_pylist()):
                is_too_long = is_large and batch.slice(index, 1).nbytes > MAX_ROW
                number += 1
                yield "row", number, Broken(TOO_LONG) if is_too_long else row
    except (pyarrow.ArrowException, OSError) as error:
        if not number:
            raise Mistake(f"{name} is a damaged or unfinished Parquet file: {error}") from None
        yield "row", number + 1, Broken(f"the file is damaged from here on ({error})")


def _eval_rows(file: IO[bytes], name: str) -> Rows:
    try:
        archive = zipfile.ZipFile(file)
    except zipfile.BadZipFile as error:
        raise Mistake(f"{name} is a damaged or unfinished archive: {error}.") from None
    # A sample that was run again is in the archive twice, and the later one counts.
    samples = {
        item.filename: item for item in archive.infolist() if item.filename.startswith("samples/")
    }
    if not samples:
        raise Mistake(
            f"{name} is a zip archive with no inspect-ai samples. Save a workbook as CSV."
        )
    in_order = sorted(
        samples, key=lambda path: re.sub(r"\d+", lambda digits: digits[0].zfill(12), path)
    )
    for number, item in enumerate(map(samples.__getitem__, in_order), 1):
        try:
            row = (
                Broken(TOO_LONG)
                if item.file_size > MAX_ROW
                else json.loads(_member(archive, file, item))
            )
        except (ValueError, zipfile.BadZipFile, zstandard.ZstdError) as error:
            row = Broken(f"{item.filename} is damaged ({error})")
        yield "row", number, row


def _member(archive: zipfile.ZipFile, file: IO[bytes], item: zipfile.ZipInfo) -> bytes:
    if item.compress_type != _ZSTANDARD:
        return archive.read(item)
    # Before Python 3.14, zipfile can find such a member but not decompress it.
    file.seek(item.header_offset)
    file.seek(sum(_LOCAL_HEADER.unpack(file.read(_LOCAL_HEADER.size))), 1)
    frames = zstandard.ZstdDecompressor().stream_reader(
        file.read(item.compress_size), read_across_frames=True
    )
    return frames.read(item.file_size)


READERS: dict[bytes, Callable[[IO[bytes], str], Rows]] = {
    b"PAR1": _parquet_rows,
    b"PK\x03\x04": _eval_rows,
}
