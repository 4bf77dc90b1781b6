"""What we write, and what pandas and spreadsheets write, scores as the rows themselves do."""

import csv
import json
import signal
import subprocess
import time
from random import Random

import pandas
import pytest

import functional_parsers as fp

from ..chat import assistant
from ..effort import drawn
from .shell import COMMAND, jsonl, run, saved, summary_of

ANSWERS = ["3", "-5", r"-\frac{1}{2}", "=1+1", "'-x", "@é", "[1, 2]", '["a", "b"]', "Oslo"]
FIGURES = ["rows", "graded", "correct", "wrong", "no_answer", "pass_at", "unreadable"]


def figures(*args, **options):
    summary = summary_of(*args, **options)
    return [summary.get(name) for name in FIGURES]


def some_row(lots):
    answer = lots.choice(ANSWERS)

    def reply():
        given = lots.choice([answer, answer, "7"])
        return lots.choice(
            [rf"\boxed{{{given}}}", f"- so\r\n#### {given}", given, "", '["Hmm, no idea at all"]']
        )

    completion = lots.choice(
        [reply(), [assistant(reply())], [reply()], [reply(), reply(), reply()]]
    )
    return {
        "completion": completion,
        "answer": lots.choice([answer, [answer, "8"], [7, 8], 7, None]),
    }


@pytest.mark.parametrize("suffix", ["jsonl", "json", "csv", "tsv", "parquet", "csv.gz"])
@pytest.mark.parametrize("seed", range(drawn(15)))
def test_our_output_scores_as_its_input_did(tmp_path, suffix, seed):
    lots = Random(seed)
    path = saved(
        tmp_path,
        [{"completion": "#### 1", "answer": 1}, *(some_row(lots) for _ in range(seed * 5))],
    )
    once, twice = tmp_path / f"once.{suffix}", tmp_path / f"twice.{suffix}"
    assert figures(path, "-o", once) == figures(once, "-o", twice) == figures(twice)
    first, last = (
        [row["parsed_answer" if one is path else "fp_parsed_answer"] for row in fp.runs.grades(one)]
        for one in (path, once)
    )
    assert first == last


THREE = json.dumps(["The answer is 3.", "The answer is 4.", "The answer is 3."])
EARLIER = {
    "0.1.0": [
        ["completion", "answer", "parsed_answer", "status", "reason"],
        *([THREE, "3", answer, "", ""] for answer in "343"),
        ["The answer is -x", "'-x", "'-x", "correct", ""],
    ],
    "0.2.0": [
        ["completion", "answer", "parsed_answer", "status", "reason", "score", "sample"],
        *([f'["{answer}"]', "3", answer, "", "", "", n] for n, answer in enumerate("343", 1)),
        ["The answer is -x", "'-x", "'-x", "correct", "", "1.0", ""],
    ],
}


@pytest.mark.parametrize("release", EARLIER)
def test_a_table_of_an_earlier_release_scores_as_its_input_did(tmp_path, release):
    with open(tmp_path / "out.csv", "w", newline="") as file:
        csv.writer(file, quoting=csv.QUOTE_ALL).writerows(EARLIER[release])
    assert figures(tmp_path / "out.csv")[:3] == [4, 4, 3]


def test_the_repeated_lists_of_the_first_release_count_once(tmp_path):
    row = {"completion": json.loads(THREE), "answer": "3"}
    row |= {"parsed_answer": "3", "status": "correct", "reason": None}
    assert figures(saved(tmp_path, [row] * 6))[:3] == [6, 6, 4]


@pytest.mark.parametrize("through_parquet", [False, True])
@pytest.mark.parametrize(
    "replies", [["5", "6"], ["It is\n" + "very " * 30 + "#### 5", "So it's 6"]]
)
def test_samples_and_references_that_pandas_put_in_a_cell(tmp_path, replies, through_parquet):
    frame = pandas.DataFrame({"completion": [replies], "answer": [["4", "5"]]})
    if through_parquet:  # The lists come back as arrays, which print with no commas.
        frame.to_parquet(tmp_path / "rows")
        frame = pandas.read_parquet(tmp_path / "rows")
    frame.to_csv(tmp_path / "rows.csv")
    assert figures(tmp_path / "rows.csv", "-e", "number")[:3] == [2, 2, 1]


def test_a_reply_that_is_a_list_stays_one_reply(tmp_path):
    pandas.DataFrame({"completion": ["['a', 'b']", "#### a"], "answer": "a"}).to_csv(tmp_path / "1")
    assert figures(tmp_path / "1")[:3] == [2, 2, 1]
    assert "read as one reply" in run("score", tmp_path / "1").err
    pandas.DataFrame({"completion": ["['a', 'b']"], "answer": "b, a"}).to_csv(tmp_path / "2")
    assert figures(tmp_path / "2", "-e", "items", "-m", "set")[:3] == [1, 1, 1]


def test_whole_numbers_that_pandas_made_floats_still_match(tmp_path):
    pandas.DataFrame({"completion": ["#### 5"] * 2, "answer": [5, None]}).to_csv(tmp_path / "rows")
    assert figures(tmp_path / "rows")[:3] == [2, 1, 1]


@pytest.mark.parametrize(
    ("encoding", "reply", "answer"),
    [
        ("cp1252", "Après le café, il a répondu très vite. #### déjà", "déjà"),
        ("gbk", "我们先看一下这个问题，中国的首都是哪个城市。#### 北京", "北京"),
        ("shift_jis", "この問題について考えてみましょう。#### 東京", "東京"),
    ],
)
def test_an_encoding_is_guessed_aloud_or_named(tmp_path, encoding, reply, answer):
    path = tmp_path / "rows.csv"
    path.write_text(f'completion,answer\n"{reply}",{answer}\n', encoding)
    with pytest.warns(match="is not Unicode, and was read as"):
        assert [row["parsed_answer"] for row in fp.runs.grades(path)] == [answer]
    assert [row["answer"] for row in fp.runs.grades(path, encoding=encoding)] == [answer]
    assert not run("score", path, "--encoding", encoding).err
    assert answer in run("explain", "--encoding", encoding, stdin=reply.encode(encoding)).out
    assert "'hex' is not an encoding" in run("score", path, "--encoding", "hex").err


def test_other_bytes_far_into_a_file_stay_apart_and_are_pointed_out(tmp_path):
    text = "completion,answer\n" + f"{'x' * 1000} #### 1,1\n" * 600 + "#### é,é\n#### é,è\n"
    (tmp_path / "rows").write_text(text, "cp1252")
    result = run("score", tmp_path / "rows", "--json", "-e", "final_answer", "-m", "exact")
    assert json.loads(result.out)["correct"] == 601 and "--encoding" in result.err


def test_the_limit_of_csv_is_left_as_it_was(tmp_path):
    (tmp_path / "rows").write_text(f"completion,answer\n{'x' * 200_000},1\n")
    before = csv.field_size_limit()
    assert fp.runs.score(tmp_path / "rows").rows == 1 and csv.field_size_limit() == before


def test_lighteval_s_details(tmp_path):
    def detail(choices, gold, texts):
        doc = {"query": f"Q{choices}", "choices": choices, "gold_index": gold, "id": "0"}
        return {
            "doc": doc,
            "metric": {"em": 0},
            "model_response": {"text": texts, "logprobs": [0.5]},
        }

    rows = [
        detail(["A", "B"], [1], ["The answer is B", "The answer is A"]),
        detail([" 3 + 4 = 7\n#### 7"], [0], ["#### 7"]),
        detail(["Oslo", "Christiania"], [0, 1], ["The answer is Christiania."]),
        detail(["yes", "no"], [0], []),
    ]
    pandas.DataFrame(rows).to_parquet(path := tmp_path / "details.parquet")
    given = figures(path, "-o", tmp_path / "out.csv", status=1)
    assert (given[:3], given[-1]) == ([4, 4, 3], 1)
    assert figures(tmp_path / "out.csv")[:3] == [4, 4, 3]


def test_a_hangup_leaves_no_part_of_an_output(tmp_path):
    (tmp_path / "slow.py").write_text("import os, time\nos.fsync = lambda file: time.sleep(60)\n")
    (tmp_path / "rows").write_text(jsonl([{"completion": "1", "answer": 1}]))
    arguments = ["score", tmp_path / "rows", "--with", tmp_path / "slow.py", "-o", tmp_path / "out"]
    with subprocess.Popen(
        [*COMMAND, *arguments],
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),
    ) as command:
        while not [*tmp_path.glob(".*.part")] and command.poll() is None:
            time.sleep(0.02)
        command.send_signal(signal.SIGHUP)
        command.communicate()
    assert command.returncode == 130 and not [*tmp_path.glob(".*.part"), *tmp_path.glob("out")]


@pytest.mark.parametrize("suffix", ["csv", "parquet"])
@pytest.mark.parametrize(
    ("rows", "extract"),
    [
        (
            [{"completion": "#### 1", "answer": "1"}, {"response": "#### 2", "target": "2"}],
            "number",
        ),
        ([{"completion": f'{{"{key}": 1}}', "answer": {key: 1}} for key in "ab"], "json_value"),
        ([{"completion": "#### 5", "answer": answer} for answer in (5.0, "5")], "final_answer"),
        ([{"completion": ["#### 1"] * 2, "answer": 1, "sample": n} for n in (7, 8)], "number"),
    ],
    ids=["other names", "objects", "floats", "a field called sample"],
)
def test_rows_of_unlike_shapes_keep_their_scores(tmp_path, suffix, rows, extract):
    output = tmp_path / f"out.{suffix}"
    before = summary_of(saved(tmp_path, rows), "-e", extract, "-o", output)
    after = summary_of(output, "-e", extract)
    assert (before["accuracy"], before.get("questions")) == (1, after.get("questions"))
    assert after["correct"] == before["correct"]


@pytest.mark.parametrize("samples", [["#### 1", None, "#### 2"], ("#### 1", "#### 2")])
def test_a_cell_of_samples_may_be_a_tuple_or_hold_a_failure(tmp_path, samples):
    pandas.DataFrame([{"completion": samples, "answer": 1}]).to_csv(tmp_path / "rows.csv")
    assert figures(tmp_path / "rows.csv")[:3] == [len(samples), len(samples), 1]


def test_a_byte_that_does_not_decode_names_its_line_and_the_flag(tmp_path):
    row = '{"completion": "It’s “Köln”.\\n#### Köln", "answer": "Köln"}\n'.encode()
    (tmp_path / "rows").write_bytes(row * 3 + b'{"completion": "It\xe2\x80\n' + row * 3)
    result = run("score", tmp_path / "rows")
    assert result.status == 2 and "line 4" in result.err and "--encoding" in result.err


def test_an_encoding_is_guessed_where_it_first_shows(tmp_path):
    lines = "completion,answer\n" + f"{'So ' * 400}#### 1,1\n" * 300 + "#### “Paris”,Paris\n" * 20
    (tmp_path / "rows").write_text(lines, "cp1252")
    assert figures(tmp_path / "rows", "-e", "final_answer")[2] >= 20
    assert run("score", tmp_path / "rows", "--encoding", "utf-16").status == 2


@pytest.mark.parametrize(
    "row",
    [
        {"completion": ["#### 4", "#### 4"], "parsed_answer": ["4", "4"]},
        {"doc": "A text.", "model_response": ["#### 4", "#### 4"]},
    ],
)
def test_a_field_s_name_alone_does_not_make_a_layout(tmp_path, row):
    assert figures(saved(tmp_path, [row | {"answer": 4}] * 2))[:3] == [4, 4, 4]
