"""The file that `--output` writes."""

import json
import os
import stat

import pytest

from ..chat import assistant
from .shell import run, saved, summary_of

ROW = {"completion": "#### 5", "answer": "5"}


def trace(reply):
    return {"nodes": [{"message": assistant(reply), "sampled": True}]}


def openai_batch(replies):
    choices = [{"index": n, "message": assistant(reply)} for n, reply in enumerate(replies)]
    return {"custom_id": "1", "response": {"body": {"choices": choices}}}


ROWS_OF = {
    "a list": lambda replies: {"responses": replies, "drafts": replies, "answer": "1"},
    "a saved list": lambda replies: {"responses": json.dumps(replies), "answer": "1"},
    "OpenAI": openai_batch,
    "lm-eval": lambda r: {"doc_id": 0, "target": "1", "resps": [r], "filtered_resps": [r]},
    "verifiers": lambda r: {"task": {"data": {"answer": "1"}}, "traces": list(map(trace, r))},
}


@pytest.mark.parametrize("layout", ROWS_OF)
def test_each_sample_is_written_without_the_others_and_reads_back(tmp_path, layout):
    replies = [f"Try {n}.\n#### {n}" for n in range(4)]
    out = tmp_path / "out.jsonl"
    first = summary_of(saved(tmp_path, [ROWS_OF[layout](replies)]), "-o", out)
    for n, line in enumerate(out.read_text().splitlines()):
        assert [other for other in range(4) if f"Try {other}." in line] == [n]
        assert json.loads(line)["sample"] == n + 1
    again = summary_of(out)
    assert (again["rows"], again["correct"]) == (4, first["correct"])


def test_a_question_s_own_lists_stay_whole(tmp_path):
    whole = {"answer": ["5", "five"], "options": ["a", "b"], "chat": [assistant("Hi")] * 2}
    row = {"responses": ["#### 5", "#### 6"], "score": [1, 0], **whole}
    run("score", saved(tmp_path, [row]), "-o", tmp_path / "out.json")
    second = json.loads((tmp_path / "out.json").read_text())[1]
    assert second.items() >= (whole | {"responses": ["#### 6"], "score": [0]}).items()


@pytest.mark.skipif(os.name != "posix", reason="Modes and links are POSIX's.")
@pytest.mark.parametrize("mode", [0o600, 0o664])
@pytest.mark.parametrize(("flag", "suffix"), [("--output", "jsonl"), ("--report", "html")])
def test_a_replaced_file_keeps_its_permissions_and_its_links(tmp_path, flag, suffix, mode):
    earlier, link = tmp_path / f"earlier.{suffix}", tmp_path / f"latest.{suffix}"
    earlier.touch()
    earlier.chmod(mode)
    link.symlink_to(earlier)
    assert run("score", saved(tmp_path, [ROW]), flag, link).status == 0
    assert link.is_symlink() and earlier.read_text()
    assert stat.S_IMODE(earlier.stat().st_mode) == mode


def test_json_has_no_nan(tmp_path):
    path = saved(tmp_path, [ROW | {"x": [float("nan"), float("inf"), "NaN"]}])
    run("score", path, "-o", tmp_path / "out.json")
    assert json.loads((tmp_path / "out.json").read_text())[0]["x"] == [None, "Infinity", "NaN"]


@pytest.mark.parametrize("name", ["out.jsonl", "out.csv", "out.parquet"])
@pytest.mark.parametrize(
    "odd",
    ['"\\ud800": 1', '"x": [{}]', *('"x": ' + "[" * n + "]" * n for n in (30, 120, 600))],
    ids=["key", "empty", "nested", "deep", "deeper"],
)
def test_any_row_that_was_read_can_be_written(tmp_path, name, odd):
    (tmp_path / "in.jsonl").write_text(f"{json.dumps(ROW)[:-1]}, {odd}}}\n{json.dumps(ROW)}\n")
    assert summary_of(tmp_path / "in.jsonl", "-o", tmp_path / name)["correct"] == 2
    assert summary_of(tmp_path / name)["correct"] == 2
