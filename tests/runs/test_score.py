import json
import pickle
import subprocess
import sys
import threading
from random import Random

import attrs
import pandas
import pytest

import functional_parsers as fp
from functional_parsers import Reward, runs

from ..cli.shell import run, saved, summary_of

NUMBERS = Reward(fp.number, fp.number_match)
ROWS = [
    {"id": n // 2, "model": "ab"[n % 2], "completion": f"It is {n % 3}.", "answer": "1"}
    for n in range(12)
]


@pytest.mark.parametrize("given", [list, iter, pandas.DataFrame, tuple])
def test_rows_in_memory_score_as_their_file_does(tmp_path, given):
    path = saved(tmp_path, ROWS)
    summary = runs.score(given(ROWS), NUMBERS, by="model")
    assert summary == runs.score(path, NUMBERS, by="model")
    assert summary.as_dict() == summary_of(path, "-e", "number", "-m", "number", "--by", "model")


def test_several_paths_score_by_file_unless_the_rows_have_such_a_field(tmp_path):
    paths = [saved(tmp_path, ROWS[:3], "a.jsonl"), saved(tmp_path, ROWS[3:], "b.jsonl")]
    by = runs.score(tmp_path.glob("*.jsonl"), NUMBERS, by="file").by
    assert {name: group.rows for name, group in by.items()} == {str(paths[0]): 3, str(paths[1]): 9}
    own = saved(tmp_path, [{**row, "file": "x.py"} for row in ROWS])
    assert list(summary_of(own, "--by", "file")["by"]) == ["x.py"]


def test_rows_in_memory_need_no_extra():
    absent = ["click", "jinja2", "msgspec", "pyarrow", "rich", "zstandard", "numpy", "scipy"]
    code = (
        f"import sys; sys.modules.update(dict.fromkeys({absent}));"
        f"from functional_parsers import runs, number; rows = {ROWS};"
        "print(runs.score(rows, number), runs.diff(rows, rows, number), runs.audit(rows, number))"
    )
    assert b"4 of 12" in subprocess.check_output([sys.executable, "-c", code])


@pytest.mark.parametrize("call", [runs.score, runs.audit, lambda *a: runs.diff(a[0], *a)])
def test_a_result_is_a_frozen_value_whose_model_text_stays_text(call):
    evil = "<script>\x1b[2J" + "<b> and again " * 30
    rows = [*ROWS, {"id": "x", "completion": evil, "answer": "1"}]
    result = call(rows, NUMBERS)
    assert result == pickle.loads(pickle.dumps(result)) == call(rows, NUMBERS)
    assert hash(result) == hash(call(rows, NUMBERS))
    assert json.loads(json.dumps(result.as_dict())) == result.as_dict()
    assert repr(result).replace("\n", "").isprintable()
    assert "<script>" not in result._repr_html_()
    assert "<b> and" not in result._repr_html_()
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        result.by = {}


def test_repeated_samples_widen_the_interval_of_each_group_and_of_the_whole():
    once = [{"id": n, "completion": str(n % 2), "answer": "1", "step": 0} for n in range(30)]
    again = [{**row, "step": step} for row in once for step in (0, 1)] * 8
    summary, expected = runs.score(again, by="step"), runs.score(once).interval
    assert summary.by["0"].interval == pytest.approx(expected)
    assert summary.interval == pytest.approx(expected)


def test_the_samples_of_one_row_are_one_question_without_an_id():
    summary = runs.score([{"responses": ["1"] * 64, "answer": "2"}] * 30)
    assert (summary.questions, round(summary.interval[1], 3)) == (30, 0.116)


@pytest.mark.parametrize(
    ("answers", "matcher", "vote"),
    [
        (["5", "10/2", "5.0", "6", "6"], fp.number_match, 1),
        (["5", r"\frac{10}{2}", "5.0", "6", "6"], fp.math_match, 1),
        (["5", "5", "6", "12/2", "6.0"], fp.number_match, 0),
        (["5", "5.0", "6", "12/2", "7"], fp.number_match, 0.5),
        (["5", "5", "6", "06", "+6"], fp.number_match, 0),
        (["5", "5", "60", "61", "59"], fp.NumberMatch(abs_tol=2), 0),
        (["5", "a", "b", "c"], fp.number_match, 0.25),
        (["5", "5", "six", "Six", "SIX"], lambda a, b: a.lower() == b.lower(), 0),
        (["5", "5", *(f"{'x' * 600}{n}" for n in range(3))], fp.exact_match, 1),
    ],
)
def test_answers_vote_together_when_the_matcher_takes_them_for_the_same(answers, matcher, vote):
    rows = [{"id": 1, "completion": answer, "answer": "5"} for answer in answers]
    assert runs.score(rows, Reward(str.strip, matcher)).majority_vote == vote


@pytest.mark.parametrize(
    ("reference", "answer", "status"),
    [
        (" Paris ", "Paris", "correct"),
        (" Paris ", " Paris ", "correct"),
        (" Paris ", "Paris ", "wrong"),
        (r"\boxed{7}", r"\boxed{7}", "correct"),
        ("3 + 4 = 7\n#### 7", "7", "correct"),
        (r"So it is $\boxed{7}$.", "7", "correct"),
        (r"So $x=\boxed{3}$ or $x=\boxed{7}$.", "7", "wrong"),
        (r"$\boxed{7}$, so the answer is $\boxed{7}$.", "7", "correct"),
        ("['a', 'b']", "b", "correct"),
        ("['a', 'b']", "['a', 'b']", "correct"),
        ("#####\n#S.E#\n#####", "#####\n#S.E#\n#####", "correct"),
        ("S.....\n......\n####.E", "S.....\n......\n####.E", "correct"),
        ("#### Title\nText", "Title\nText", "wrong"),
        ("  ", "7", "ungraded"),
    ],
)
def test_a_files_reference_is_tidied(reference, answer, status):
    (row,) = runs.grades([{"completion": answer, "answer": reference}], Reward(str, read=str))
    assert (row["status"], row["answer"]) == (status, reference)


REPLIES = [
    r"\boxed{{{}}}",
    "The answer is {}.",
    "<think>It is {}.",
    r"<think>\boxed{{4}}</think> Answer: {}",
    "<answer> {} </answer>",
    "Either 3 or {}.",
    "{}",
]
VALUES = ["4", "4.0", "8/2", "B", "(B)", "b", "dog", "The Dog", "dog, cat", "Paris", "", "yes"]


@pytest.mark.parametrize("match", ["exact", "number", "phrase", "f1", "set"])
@pytest.mark.parametrize(
    "extract", ["final_answer", "first_of(boxed, Tag('answer'), number)", "choice", "verdict"]
)
def test_the_command_line_and_the_reward_agree_on_every_row(tmp_path, extract, match):
    random = Random(extract + match)

    def a_row():
        reply = random.choice(REPLIES).format(random.choice(VALUES))
        return {
            "completion": random.choice([reply, [{"role": "assistant", "content": reply}]]),
            "answer": random.choice([*filter(None, VALUES), 4, 0.5, True, ["4", "dog"], {"a": 1}]),
            "options": random.choice([None, ["cat", "dog"], ["4", "Paris", "yes"]]),
        }

    rows = [a_row() for _ in range(150)]
    output = tmp_path / "out.jsonl"
    run("score", saved(tmp_path, rows), "-e", extract, "-m", match, "-o", output)
    matcher = getattr(fp, "token_f1" if match == "f1" else f"{match}_match")
    reward = Reward(fp.load(extract), matcher, from_row="options" if extract == "choice" else None)
    written = map(json.loads, output.read_text().splitlines())
    assert [(row["status"], row["score"], row["reason"]) for row in written] == [
        (grade.status, grade.score, grade.reason) for grade in (reward.grade(**row) for row in rows)
    ]


def test_partial_credit_and_penalties_reach_the_mean_score(tmp_path):
    rows = [{"completion": reply, "answer": "red fox"} for reply in ("red fox", "red hen", "owl")]
    summary = summary_of(saved(tmp_path, rows), "-e", "str.strip", "-m", "f1")
    assert (summary["accuracy"], summary["mean_score"]) == (1 / 3, 0.5)
    assert "Mean score 0.500" in run("score", tmp_path / "rows.jsonl", "-e", "str", "-m", "f1").out
    assert runs.score(rows, Reward(str.strip, scores={"wrong": -1})).mean_score == -1 / 3


def test_a_list_saved_as_text_is_one_reference_for_a_set():
    rows = [{"completion": reply, "answer": "['a', 'b']"} for reply in ("b, a", "a")]
    graded = runs.grades(rows, Reward(fp.items, fp.set_match))
    assert [row["status"] for row in graded] == ["correct", "wrong"]


def test_a_route_gets_the_rows_own_fields():
    route = fp.Route("source", {"sums": NUMBERS, "quiz": Reward(fp.choice, from_row="options")})
    rows = [
        {"source": "sums", "completion": "It is 8/2.", "answer": "4"},
        {"source": "quiz", "completion": "It is a dog.", "answer": "B", "choices": ["cat", "dog"]},
    ]
    assert runs.score(rows, route).correct == 2
    assert runs.audit(rows, route).findings == ()


def test_a_reward_function_is_scored_without_a_vote_on_answers_that_it_hides():
    summary = runs.score(ROWS, lambda completion, answer: float(answer in completion))
    assert (summary.correct, summary.pass_at[2], summary.majority_vote) == (4, 2 / 3, None)
    assert "majority" not in repr(summary)


def test_only_a_function_that_takes_no_reference_grades_rows_that_have_none():
    rows = [{"completion": "ab", "size": 2}, {"completion": "ab", "size": 3}]
    assert runs.score(rows, lambda completion, size: float(len(completion) == size)).accuracy == 0.5
    assert runs.score(rows, lambda completion, gold: float(completion == gold)).ungraded == 2


def test_a_judge_is_asked_about_several_rows_at_once():
    both = threading.Barrier(2, timeout=30)

    def ask(prompt):
        both.wait()
        return "Yes" if "four" in prompt else "No"

    rows = [{"completion": reply, "answer": "4"} for reply in (r"\boxed{4}", "four", "five")]
    graded = runs.grades(rows, fp.Judged(Reward(fp.boxed), ask))
    assert [row["status"] for row in graded] == ["correct", "correct", "wrong"]


def test_several_jobs_give_the_same_results():
    assert runs.audit(ROWS * 50, NUMBERS, jobs=2) == runs.audit(ROWS * 50, NUMBERS)


@pytest.mark.parametrize(
    ("rows", "reward", "warning"),
    [
        ([*ROWS, {"answer": 1}], NUMBERS, "row 13 is unreadable"),
    ],
)
def test_what_may_spoil_a_score_is_a_warning(rows, reward, warning):
    with pytest.warns(UserWarning, match=warning):
        assert warning in repr(runs.score(rows, reward))


@pytest.mark.parametrize(
    ("rows", "options", "error", "cause"),
    [
        ("missing.jsonl", {}, ValueError, "no file missing.jsonl"),
        ([], {}, ValueError, "no rows"),
        ([{"a": "b"}], {}, ValueError, "with completion_field"),
        (ROWS, {"by": "step"}, ValueError, r"'step' \(by\)"),
        (ROWS, {"answer": "gold"}, TypeError, "answer_field"),
        (ROWS, {"by": ["model"]}, TypeError, "a field's name"),
        (ROWS, {"jobs": 0}, ValueError, "from 1 up"),
        (ROWS, {"reward": fp.number_match}, TypeError, "such as Reward"),
        (ROWS, {"reward": "boxed"}, TypeError, "such as Reward"),
        (ROWS, {"reward": lambda text: text, "jobs": 2}, ValueError, "must pickle"),
    ],
)
def test_a_mistake_is_named_in_pythons_words(rows, options, error, cause):
    with pytest.raises(error, match=cause):
        runs.score(rows, **options)


def test_a_message_names_pythons_options_and_leaves_a_files_name_alone(tmp_path):
    path = tmp_path / "run --by step.jsonl"
    path.write_text('{"words": "4"}\n')
    with pytest.raises(ValueError, match=r"run --by step\.jsonl .* Name one with completion_field"):
        runs.score(path)
