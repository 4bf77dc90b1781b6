"""A small file can't make a command read without end."""

import bz2
import gzip
import lzma

import pyarrow
import pyarrow.parquet
import pytest
import zstandard

from functional_parsers.runs.files import _rows, _tables

from .shell import jsonl, run, summary_of

ROW = jsonl([{"completion": "#### 1", "answer": 1}]).encode()


@pytest.fixture
def low_limits(monkeypatch):
    monkeypatch.setattr(_rows, "FREE_BYTES", 100_000)
    monkeypatch.setattr(_rows, "BYTES_A_BYTE", 100)
    monkeypatch.setattr(_rows, "FREE_LINES", 1000)


@pytest.mark.parametrize("pack", [gzip.compress, bz2.compress, lzma.compress, zstandard.compress])
@pytest.mark.parametrize("filler", [b"\n", b" "])
def test_a_compressed_file_is_refused_by_name(tmp_path, low_limits, pack, filler):
    (tmp_path / "bomb").write_bytes(pack(ROW + filler * 3_000_000))
    result = run("score", tmp_path / "bomb")
    assert result.status == 2 and "bomb expands to over the limit" in result.err
    (tmp_path / "real").write_bytes(pack(ROW * 100))
    assert summary_of(tmp_path / "real")["correct"] == 100


@pytest.mark.parametrize("cells", [["a" * 3_000_000], ["a"] * 3_000_000], ids=["a cell", "rows"])
def test_a_parquet_file_is_refused_by_name(tmp_path, low_limits, cells):
    table = pyarrow.table({"completion": cells})
    pyarrow.parquet.write_table(table, tmp_path / "bomb", compression="zstd")
    result = run("score", tmp_path / "bomb")
    assert result.status == 2 and "bomb expands to over the limit" in result.err


def test_a_cell_over_the_limit_is_refused_at_its_line(monkeypatch):
    monkeypatch.setattr(_tables, "MAX_ROW", 1000)
    text = 'completion,answer\n#### 1,1\n"' + "a\n" * 1000 + '",1\n#### 1,1\n'
    result = run("score", "-", stdin=text.encode())
    assert result.status == 2 and "line 3: the row is over the limit" in result.err
