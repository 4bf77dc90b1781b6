import csv
import gzip
import json
import os
import pty
import signal
import subprocess
import sys
from contextlib import suppress
from datetime import date

import pyarrow.parquet
import pytest

from functional_parsers.runs import _votes

from .shell import COMMAND, jsonl, run, saved, summary_of
from .test_files import parquet


def rows_of(*pairs, **more):
    return [{"completion": completion, "answer": answer, **more} for completion, answer in pairs]


def test_the_summary(tmp_path):
    rows = rows_of(("4", 4), ("5", "4.0"), ("Hmm.", 4), model="a")
    rows += rows_of(("4", "many"), ("4", None), ("4 or 5", 4), ("Hmm.", 4), model="b")
    summary = summary_of(saved(tmp_path, rows), "-e", "number", "-m", "number", "--by", "model")
    counts = [
        summary[key] for key in ("rows", "correct", "wrong", "no_answer", "failed", "ungraded")
    ]
    assert counts == [7, 1, 1, 3, 1, 1]
    assert summary["interval"][0] < summary["accuracy"] == 1 / 6 < summary["interval"][1]
    assert [figures["accuracy"] for figures in summary["by"].values()] == [1 / 3, 0]
    commonest = summary["reasons"][0]
    assert (commonest["count"], commonest["example"], commonest["where"][-6:]) == (
        2,
        "Hmm.",
        "line 3",
    )


@pytest.mark.parametrize("in_memory", [2, 1000])
def test_several_samples_of_a_question(tmp_path, monkeypatch, in_memory):
    monkeypatch.setattr(_votes, "_IN_MEMORY", in_memory)
    rows = rows_of(*((reply, 4) for reply in ["4", "4.0", "5", "Hmm."]), prompt="a")
    rows += rows_of(*((reply, 4) for reply in ["4", "5", "5", "6"]), prompt="b")
    summary = summary_of(saved(tmp_path, rows), "-m", "number")
    assert summary["pass_at"] == pytest.approx({"1": 3 / 8, "2": 2 / 3, "4": 1})
    assert (summary["questions"], summary["majority_vote"]) == (2, 0.5)


def test_each_row_has_its_own_options(tmp_path):
    rows = rows_of(("It is a dog.", "B"), ("A dog.", "dog"), ("A dog.", 1), options=["cat", "dog"])
    rows += rows_of(("It is a dog.", "(A)"), options='["dog", "cat"]')
    summary = summary_of(saved(tmp_path, rows), "--extract", "first_of(choice)")
    assert (summary["correct"], summary["failed"]) == (3, 1)
    assert "from 0 or from 1" in summary["reasons"][0]["reason"]


def test_your_own_steps_in_several_jobs_give_the_same_output(tmp_path):
    (tmp_path / "steps.py").write_text("def halved(text):\n    return int(text) // 2\n")
    (tmp_path / "pipeline.txt").write_text("pipe(boxed, halved)\n")
    rows = rows_of(*((rf"\boxed{{{n or 'x'}}}", n // 3) for n in range(2000)))
    args = [
        saved(tmp_path, rows),
        "--with",
        tmp_path / "steps.py",
        "-e",
        tmp_path / "pipeline.txt",
        "--json",
    ]
    alone = run("score", *args, "-o", tmp_path / "1.jsonl")
    together = subprocess.check_output(
        [*COMMAND, "score", *args, "-j", "2", "-o", tmp_path / "2.jsonl"]
    )
    assert together.decode() == alone.out
    assert (tmp_path / "1.jsonl").read_bytes() == (tmp_path / "2.jsonl").read_bytes()
    assert json.loads(alone.out)["reasons"][0]["reason"].startswith("ValueError: invalid literal")


ROWS = rows_of(("1/3", "1/3"), ("2.5", 2), ("=1+1 \ud800", "-4"), status="mine", big=10**30)
ROWS[2]["late"] = {"a": [1]}


@pytest.mark.parametrize("name", ["out.jsonl", "out.jsonl.gz", "out.json"])
def test_the_output_loses_no_field(tmp_path, name):
    summary_of(saved(tmp_path, ROWS), "-e", "number", "-o", tmp_path / name)
    data = (tmp_path / name).read_bytes()
    text = (gzip.decompress(data) if name.endswith("gz") else data).decode()
    written = (
        json.loads(text) if name.endswith("json") else list(map(json.loads, text.splitlines()))
    )
    assert [{key: row[key] for key in own} for row, own in zip(written, ROWS, strict=True)] == ROWS
    added = [(row["parsed_answer"], row["fp_status"]) for row in written]
    assert added == [("1/3", "correct"), (2.5, "wrong"), (None, "no_answer")]


def test_a_table_has_every_column_and_no_formula(tmp_path):
    summary_of(saved(tmp_path, ROWS), "-o", tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(newline="") as file:
        last = list(csv.DictReader(file))[-1]
    assert (last["completion"][:5], last["answer"], last["late"]) == ("'=1+1", "-4", '{"a": [1]}')


def test_parquet_keeps_its_types_and_holds_mixed_answers_as_text(tmp_path):
    rows = rows_of(("1/3", "1"), ("2", "2"), day=date(2030, 1, 2))
    summary_of("-", "-e", "number", "-o", tmp_path / "out.parquet", stdin=parquet(rows))
    written = pyarrow.parquet.read_table(tmp_path / "out.parquet").to_pydict()
    assert (written["day"][0], written["parsed_answer"]) == (date(2030, 1, 2), ["1/3", "2"])


def test_the_output_is_never_the_input_and_never_half_written(tmp_path):
    path = saved(tmp_path, ROWS)
    os.link(path, tmp_path / "alias.jsonl")
    assert "also an input" in run("score", path, "-o", tmp_path / "alias.jsonl").err
    (tmp_path / "out.jsonl").write_text("earlier")
    assert (
        run("score", path, saved(tmp_path, [{"a": 1}], "bad"), "-o", tmp_path / "out.jsonl").status
        == 2
    )
    assert (tmp_path / "out.jsonl").read_text() == "earlier"
    assert len(list(tmp_path.iterdir())) == 4


@pytest.mark.parametrize(("share", "status"), [("0.6", 0), ("0.7", 1), ("60", 2), ("nan", 2)])
def test_fail_under(tmp_path, share, status):
    path = saved(tmp_path, rows_of(("1", 1), ("1", 1), ("1", 2)))
    assert run("score", path, "--fail-under", share).status == status


def test_explain(tmp_path):
    assert run("explain", "The answer is 7.").out.startswith("Answer: '7'")
    assert "never finished" in run("explain", "-e", "boxed", stdin=b"<think>hm").out
    printed = run("explain", saved(tmp_path, ROWS), "--row", 2).out
    assert "line 2: wrong; the reference is 2" in printed
    assert "no row 9" in run("explain", "--file", tmp_path / "rows.jsonl", "--row", 9).err


def test_compare(tmp_path):
    path = saved(
        tmp_path,
        rows_of((r"\boxed{1}", 1), ("It is 2.", 2), (r"\boxed{3} Answer: 4", 3), ("So 5.", 5)),
    )
    args = ["compare", path, "--old", "boxed", "--new", "number"]
    comparison = json.loads(run(*args, "--json", "-o", tmp_path / "out.jsonl").out)
    assert comparison["moves"] == {"no_answer -> correct": 2, "correct -> wrong": 1}
    assert len((tmp_path / "out.jsonl").read_text().splitlines()) == 3
    assert "3 of 4 rows differ; accuracy moves by +25.0 points" in run(*args).out


def test_the_demo_runs():
    assert "Accuracy 62.5%" in run("demo").out


def test_model_text_stays_text_in_the_terminal(tmp_path):
    evil = "\x1b[2J\x9b[/red][link=x]:smile:\u202e"
    path = saved(tmp_path, rows_of((evil, evil), (f"#### {evil}", evil), model=evil))
    for args in (["score", "--by", "model"], ["compare", "--new", "len"], ["explain", "--row", 2]):
        printed = run(*args, path).out
        assert printed.replace("\n", "").isprintable()
        assert "[/red]" in printed


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["missing.jsonl"], "no file missing.jsonl"),
        (["."], "is a folder"),
        (["-", "-e", "boxd"], "Did you mean boxed? Your own steps come from --with"),
        (["-", "-e", "Boxed(pick=2)"], "pick must be one of"),
        (["-", "-e", "math_match"], "not an extractor"),
        (["-", "-e", "Reward(boxed)", "-m", "math"], "Drop --match"),
        (["-", "-m", "fuzzy"], "exact, number, math"),
        (["-", "-o", "out.xlsx"], "must end in"),
        (["-", "-o", "nowhere/out.csv"], "no folder"),
        (["-", "--with", __file__], "could not be run"),
        (["-", "--jobs", "0"], "--jobs"),
    ],
)
def test_a_mistake_gets_a_message(args, cause):
    result = run("score", *args)
    assert result.status == 2
    assert cause in result.err


def test_a_missing_extra_is_named_at_the_start(monkeypatch):
    monkeypatch.setitem(sys.modules, "rich", None)
    assert "functional-parsers[cli]" in run("score", "-").err


@pytest.mark.parametrize("args", [["demo"], ["demo", "--json"]])
def test_a_closed_pipe_is_no_error(args):
    reader, writer = os.pipe()
    os.close(reader)
    result = subprocess.run([*COMMAND, *args], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (result.returncode, result.stderr) == (141, b"")


@pytest.mark.parametrize("jobs", "12")
def test_ctrl_c_leaves_no_traceback_and_no_file(tmp_path, jobs):
    with subprocess.Popen(
        [*COMMAND, "score", "-", "-j", jobs, "-o", tmp_path / "out.jsonl"],
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        process.stdin.write(jsonl(ROWS * 2000).encode())  # more than a pipe holds, so it has begun
        process.stdin.flush()
        os.killpg(process.pid, signal.SIGINT)
        assert (process.communicate()[1], process.returncode) == (b"Interrupted.\n", 130)
    assert not list(tmp_path.iterdir())


def test_a_terminal_gets_a_progress_bar():
    screen, terminal = pty.openpty()
    env = {**os.environ, "TERM": "xterm"}
    printed = subprocess.check_output([*COMMAND, "demo", "--json"], stderr=terminal, env=env)
    os.close(terminal)
    shown = b""
    with suppress(OSError):
        while more := os.read(screen, 4096):
            shown += more
    os.close(screen)
    assert b"16 rows" in shown
    assert json.loads(printed)["rows"] == 16


def test_an_options_text_may_be_one_letter(tmp_path):
    rows = rows_of(("The answer is (B).", "y"), options=["x", "y", "z", "w"])
    assert summary_of(saved(tmp_path, rows), "-e", "choice")["correct"] == 1


def test_a_step_that_exits_cannot_pass_fail_under(tmp_path):
    (tmp_path / "steps.py").write_text("def leave(text):\n    raise SystemExit(0)\n")
    args = ["--with", tmp_path / "steps.py", "-e", "leave", "--fail-under", 0.5]
    assert summary_of(saved(tmp_path, ROWS), *args, status=1)["failed"] == 3


def test_a_value_too_deep_for_another_process_is_graded_in_this_one(tmp_path):
    deep = f'{{"completion": "5", "answer": {"[" * 600}{"]" * 600}}}\n'
    (tmp_path / "rows.jsonl").write_text(jsonl(rows_of(("5", 5))) + deep)
    args = ["score", tmp_path / "rows.jsonl", "--json"]
    together = subprocess.run([*COMMAND, *args, "-j", "2"], capture_output=True, text=True)
    assert (json.loads(together.stdout)["correct"], "Traceback" in together.stderr) == (1, False)


def test_explain_takes_one_of_a_rows_samples(tmp_path):
    path = saved(tmp_path, [{"responses": ["1", "2"], "answer": "2"}])
    assert "sample 2: correct" in run("explain", path, "--row", 1, "--sample", 2).out
    assert "has only 2 samples" in run("explain", path, "--row", 1, "--sample", 3).err


def test_a_whole_reward_shows_its_parts(tmp_path):
    rows = saved(tmp_path, [{"completion": r"\boxed{3}", "answer": "3"}])
    (mine := tmp_path / "mine.py").write_text(
        "import functional_parsers as fp\nrubric = fp.Rubric([fp.think_format], [0.5])"
    )
    both = "weighted(accuracy=(boxed, 1), format=(think_format, 0.5))"
    assert "1.000 (accuracy 1.000, format 0.000)" in run("score", rows, "--reward", both).out
    assert "(think_format 0.000)" in run("score", rows, "--with", mine, "--reward", "rubric").out
