import json
from random import Random

import pandas
import pytest
from scipy import stats

from functional_parsers import runs

from ..cli.shell import jsonl, run, saved

REPLIES = {"+": "The answer is {}.", "-": "The answer is -1.", "?": ""}


def rows_of(marks, name="id", **more):
    """A word for each question, and in it a mark for each sample."""
    return [
        {name: f"q{n}", "completion": REPLIES[mark].format(n), "answer": str(n), **more}
        for n, word in enumerate(marks.split())
        for mark in word
    ]


@pytest.mark.parametrize(("questions", "samples"), [(300, 1), (40, 8)])
def test_the_figures_are_those_of_scipys_paired_test_in_any_order(questions, samples):
    random = Random(0)
    hardness = [random.random() for _ in range(questions)]
    a, b = (
        ["".join("+-"[random.random() < h - gain] for _ in range(samples)) for h in hardness]
        for gain in (0, 0.08)
    )
    expected = stats.ttest_rel(*([word.count("+") / samples for word in side] for side in (b, a)))
    shuffled = random.sample(rows_of(" ".join(b)), questions * samples)
    result = runs.diff(rows_of(" ".join(a)), shuffled)
    assert result.questions == questions
    assert result.p_value == pytest.approx(expected.pvalue)
    assert result.interval == pytest.approx(tuple(expected.confidence_interval()))
    assert result.difference == pytest.approx(result.b.accuracy - result.a.accuracy)


def test_questions_are_won_lost_or_in_only_one_run():
    result = runs.diff(rows_of("+ - ? ? + + -")[1:], rows_of("+ + + + ? +"))
    assert (result.won, result.lost, result.only_a, result.only_b) == (3, 1, 1, 1)
    assert (result.questions, result.accuracy_a, result.accuracy_b) == (5, 0.4, 0.8)
    assert (result.difference, result.from_no_answer) == (0.4, 0.2)


@pytest.mark.parametrize(
    ("a", "b", "verdict"),
    [
        ("- " * 6, "+ " * 6, "B is better than A."),
        ("+ " * 6, "- " * 6, "B is worse than A."),
        ("- " * 5, "+ " * 5, "The difference could be chance."),
        ("-------- " * 3, "++++++++ " * 3, "The difference could be chance."),
        ("+ -", "+ ?", "No question changed."),
    ],
)
def test_the_verdict(a, b, verdict):
    assert runs.diff(rows_of(a), rows_of(b)).verdict == verdict


def test_each_question_counts_once_and_the_largest_change_comes_first():
    result = runs.diff(rows_of("++-- +++++++- +-"), rows_of("+++- ? ++--"))
    assert result.difference == pytest.approx((1 / 4 - 7 / 8) / 3)
    shown = [(c.question, c.a[0][1].status, c.b[0][1].status) for c in result.changes]
    assert shown == [("q1", "correct", "no_answer"), ("q0", "wrong", "correct")]


@pytest.mark.parametrize(
    ("change_a", "change_b", "pairing"),
    [
        (lambda row: {"prompt": row["id"]}, lambda row: {"prompt": f"Think. {row['id']}"}, "id"),
        (lambda row: {"id": None}, lambda row: {"id": None}, "position"),
        (lambda row: {}, lambda row: {"id": None}, "position"),
        (lambda row: {"id": int(row["answer"])}, lambda row: {"id": row["answer"]}, "question"),
        (lambda row: {}, lambda row: {"answer": f"Work.\n#### {row['answer']}"}, "question"),
        (
            lambda row: {"prompt": row["id"], "example_id": row["answer"]},
            lambda row: {"prompt": row["id"], "id": None},
            "prompt",
        ),
    ],
)
def test_rows_pair_by_what_the_runs_share(change_a, change_b, pairing):
    a = [row | change_a(row) for row in rows_of("+ - - +")]
    b = [row | change_b(row) for row in rows_of("+ + - +")]
    result = runs.diff(iter(a), pandas.DataFrame(b))
    assert (result.questions, result.won, result.changes[0].reference) == (4, 1, "1")
    assert result.heading[-1].endswith(f"paired by {pairing}")


def test_a_broken_line_does_not_shift_the_positions_after_it(tmp_path):
    a, b = rows_of("+ - - +", "note"), rows_of("+ + + -", "note")
    (tmp_path / "b").write_text(f"{jsonl(b[:1])}{{broken\n\n{jsonl(b[2:])}")
    result = run("diff", saved(tmp_path, a), tmp_path / "b", "--json")
    figures = json.loads(result.out)
    assert [figures[key] for key in ("questions", "won", "lost", "only_a")] == [3, 1, 1, 1]
    assert result.status == 1


@pytest.mark.parametrize(
    ("a", "b", "cause"),
    [
        (rows_of("+ + +", "note"), rows_of("+ + +", "note")[::-1], "not in the same order"),
        (rows_of("+ + +")[:1], rows_of("+ + +")[1:], "share no question"),
        (rows_of("+ +"), rows_of("+ +", answer="other"), "share no question"),
        (rows_of("+"), rows_of("+", answer=None), "against a reference"),
    ],
)
def test_runs_that_cannot_be_paired_are_refused(a, b, cause):
    with pytest.raises(ValueError, match=cause):
        runs.diff(a, b)


def test_groups_have_their_own_difference_and_leave_the_whole_as_it_is():
    a, b = (
        [row | {"topic": int(row["answer"]) % 2} for row in rows_of(marks)]
        for marks in ("- + - +", "+ - + +")
    )
    result = runs.diff(a, b, by="topic")
    assert {topic: group.difference for topic, group in result.by.items()} == {"0": 1, "1": -0.5}
    assert result.interval == runs.diff(a, b).interval


def test_the_command_reads_a_pipe_and_writes_every_changed_question(tmp_path):
    a, b = saved(tmp_path, rows_of("- - +- +")), jsonl(rows_of("+ - ++ -")).encode()
    output = tmp_path / "changed.jsonl"
    result = run("diff", a, "-", "-o", output, "--limit", 1, "--fail-under", 0.9, stdin=b)
    written = [json.loads(line) for line in output.read_text().splitlines()]
    assert {row["question"]: row["change"] for row in written} == {"q0": 1, "q2": 0.5, "q3": -1}
    assert "B: standard input" in result.out
    assert "Difference +12.5 points" in result.out
    assert "2 more questions changed" in result.out
    assert result.status == 1


def test_each_side_of_a_change_has_its_own_step_and_steps_are_sorted():
    a = [*rows_of("- + +", step=100), *rows_of("+ + +", step=20)[1:]]
    b = [*rows_of("+ + +", step=300)[:1], *rows_of("+ + +", step=100)[1:], *a[3:]]
    result = runs.diff(a, b, by="step")
    (change,) = result.as_dict()["changes"]
    assert (change["a"]["group"], change["b"]["group"]) == ("100", "300")
    assert result.changes[0].group is None
    assert list(result.by) == ["20", "100"]
    assert "step 300" in repr(result)
