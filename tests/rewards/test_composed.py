import asyncio
import json
import threading
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

import numpy
import pytest

import functional_parsers as fp
from functional_parsers import Reward, boxed, think_format

RIGHT, BARE, WRONG = r"<think>a</think>\boxed{3}", r"\boxed{3}", r"<think>a</think>\boxed{4}"
SILENT = "<think>a</think>It is three."
TEXTS = [RIGHT, BARE, WRONG]
ACCURACY = Reward(boxed, fp.math_match, name="accuracy")
BOTH = fp.weighted(accuracy=(ACCURACY, 1.0), think_format=(think_format, 0.25))
SUMS = [
    BOTH,
    fp.Rubric([ACCURACY, think_format], [1.0, 0.25]),
    fp.RubricGroup([fp.Rubric([ACCURACY]), fp.Rubric([think_format], [0.25])]),
    fp.Route("task", {"sums": BOTH}),
    fp.Route("task", {"sums": fp.Rubric([ACCURACY, think_format], [1.0, 0.25])}),
]
SCORES = [1.25, 1.0, 0.25]


@pytest.mark.parametrize("reward", SUMS)
def test_trl_gets_the_sum_and_logs_each_part(reward):
    metrics, columns = {}, {}
    scores = fp.hosts.for_trl(reward)(
        TEXTS,
        answer=["3"] * 3,
        task=["sums"] * 3,
        log_metric=metrics.__setitem__,
        log_extra=columns.__setitem__,
    )
    assert scores == SCORES
    assert list(columns.values()) == [[1, 1, 0], [1, 0, 1], ["3"] * 3, ['"3"'] * 3]
    assert [name.split("/")[2] for name in metrics] == ["accuracy", "think_format"]


@pytest.mark.parametrize("reward", SUMS)
def test_verl_and_lm_eval_log_each_part(reward):
    logged = fp.hosts.for_verl(reward, details=True)("maths", WRONG, "3", {"task": "sums"})
    wanted = {"score": 0.25, "acc": 0, "accuracy": 0, "think_format": 1}
    assert logged.items() >= {**wanted, "pred": "4"}.items()
    row = {"answer": "3", "task": "sums"}
    assert fp.hosts.for_lm_eval(reward).process_results(row, [WRONG]).items() >= wanted.items()


@pytest.mark.parametrize("reward", SUMS)
def test_a_run_has_the_mean_of_each_part(reward):
    rows = [{"completion": text, "answer": "3", "task": "sums"} for text in TEXTS]
    summary = fp.runs.score(rows, reward)
    assert (summary.correct, summary.mean_score) == (2, pytest.approx(2.5 / 3))
    assert "(accuracy 0.667, think_format 0.667)" in repr(summary)
    assert next(fp.runs.grades(rows, reward))["score_parts"] == {"accuracy": 1, "think_format": 1}


@pytest.mark.parametrize("reward", SUMS)
def test_a_judge_decides_only_the_part_that_has_the_answer(reward):
    judged = fp.Judged(reward, lambda prompt: "Verdict: yes")
    row = {"completion": SILENT, "answer": "3", "task": "sums"}
    for grade in judged.grade(**row), asyncio.run(judged.agrade(**row)), *judged.grade_batch([row]):
        assert (grade.score, grade.decided_by) == (1.25, "judge")


def test_a_shut_gate_asks_no_judge_and_says_why():
    asked = []
    strict = fp.gated(fp.Judged(ACCURACY, asked.append), by=think_format, otherwise=-1)
    assert fp.hosts.for_trl(strict)([RIGHT, "three", WRONG], answer=["3"] * 3) == [1, -1, 0]
    grade = asyncio.run(strict.agrade(BARE, "3"))
    assert (grade.status, asked) == ("no_answer", []) and "the gate is shut" in grade.reason


def test_a_bonus_for_a_right_answer_keeps_that_answers_status():
    bonus = fp.gated(lambda completion, answer: 0.5, by=ACCURACY)
    grades = [bonus.grade(text, "3") for text in (RIGHT, WRONG)]
    assert [(g.score, g.status, g.answer) for g in grades] == [
        (0.5, "correct", "3"),
        (0, "wrong", "4"),
    ]


def test_verl_gets_the_same_keys_on_every_row():
    nested = fp.Route("data_source", {"a": fp.gated(BOTH, by=think_format), "b": boxed})
    score = fp.hosts.for_verl(nested, details=True)
    rows = [score("a", RIGHT, "3"), score("a", BARE, "3"), score("b", BARE, "3")]
    assert rows[0].keys() == rows[1].keys() == rows[2].keys()
    assert [row["reward/accuracy"] for row in rows] == [1, 0, 0]


def test_a_rubric_is_followed_as_it_changes_and_its_errors_score_nothing():
    rubric = fp.Rubric([ACCURACY])
    score = fp.hosts.for_verl(rubric)
    rubric.add_reward_func(lambda parser, level: level, 0.5)
    assert [score("a", RIGHT, "3", row) for row in ({"level": 2}, {})] == [2, 1]


def test_generated_names_do_not_collide():
    metrics = fp.Rubric([Reward(fp.Tag("a")), Reward(fp.Tag("b"))]).score("<a>1</a>", "1").metrics
    assert metrics == {"tag_exact_match": 1, "tag_exact_match_2": 0}


def test_an_async_rubric_grades_off_its_loop():
    threads = []
    rubric = fp.Rubric([Reward(boxed, lambda a, r: threads.append(threading.current_thread()))])
    asyncio.run(rubric.ascore(BARE, "3"))
    assert threads != [] and threading.current_thread() not in threads


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: fp.weighted(), "at least one part"),
        (lambda: fp.weighted(a=ACCURACY), r"a=\(reward, 0.5\)"),
        (lambda: fp.weighted(a=(ACCURACY, float("nan"))), "finite weight"),
        (lambda: fp.gated(ACCURACY, by=fp.math_match), "is a matcher"),
        (lambda: fp.any_match(), "at least one matcher"),
        (lambda: fp.FieldMatch(city="phrase"), "FieldMatch's city"),
    ],
)
def test_a_mistake_names_its_fix(build, message):
    with pytest.raises((TypeError, ValueError), match=message):
        build()


@pytest.mark.parametrize(
    ("result", "score"),
    [
        (Decimal("0.25"), 0.25),
        (Fraction(1, 4), 0.25),
        (numpy.float32(0.25), 0.25),
        (numpy.int64(0), 0),
        (numpy.True_, 1),
        (-1, -1),
        (7, 7),
        ({"score": 0}, 0),
        ({"score": Decimal("0.5")}, 0.5),
        (None, 0),
        ({"score": None}, 0),
        (Decimal("NaN"), 0),
        (-(10**400), 0),
    ],
)
def test_a_matchers_number_is_its_score(result, score):
    assert Reward(boxed, lambda answer, reference: result)(BARE, "3") == score


@pytest.mark.parametrize(
    ("matcher", "reference"),
    [
        (lambda a, r: a == r, "(B)"),
        (lambda a, r: a == r, "Oslo"),
        (lambda a, r: "AB".index(a) == r, 1),
    ],
)
def test_a_users_matcher_gets_a_choices_label_or_what_names_no_option(matcher, reference):
    reward = Reward(fp.Choice(["Rome", "Oslo"]), matcher)
    assert [reward(f"Answer: {letter}", reference) for letter in "AB"] == [0, 1]


@dataclass
class Trip:
    city: str
    days: int


TRIP = {"city": "Oslo", "days": 3}
CALL = {"type": "function", "function": {"name": "go", "arguments": json.dumps(TRIP)}}
HALF_A_CALL = fp.ToolCall("go", {"city": "Oslo", "days": 2})


@pytest.mark.parametrize(
    ("answer", "reference", "score"),
    [
        (TRIP, json.dumps(TRIP), 1),
        (Trip("oslo", 2), TRIP, 0.5),
        (TRIP, Trip("Oslo", 3), 1),
        ({"city": "Oslo"}, TRIP, 0.5),
        ({**TRIP, "by": "sea", "at": None}, TRIP, 0.5),
        ({"days": [2, 3]}, {"days": 3}, 0),
        ({"days": 3}, {"days": [2, 3]}, 0),
        ({"a": "x"}, {"a": {"b": 1}}, 0),
        ({"a": 1}, {"a": True}, 0),
        ("Oslo", TRIP, 0),
        (HALF_A_CALL, CALL, 0.5),
        ((HALF_A_CALL,), [CALL], 0.5),
        ((HALF_A_CALL,) * 3, CALL, 0.25),
        (fp.ToolCall("stay", TRIP), CALL, 0),
    ],
)
def test_fields_earn_their_share(answer, reference, score):
    def grade(partial):
        matcher = fp.FieldMatch(partial, city=fp.phrase_match)
        return Reward(lambda text: answer, matcher).grade("", reference)

    assert (grade(True).score, grade(False).score) == (score, score == 1)
    assert grade(True).status != "failed"


def test_a_calls_name_may_be_a_field():
    matcher = fp.FieldMatch(partial=True, arguments=fp.FieldMatch(partial=True))
    assert matcher(HALF_A_CALL, CALL) == 0.75


def test_items_are_paired_for_the_best_total():
    matcher = fp.SetMatch(fp.FieldMatch(partial=True), partial=True)
    reference = [{"a": 1, "b": 2}, {"a": 3, "b": 4}]
    assert matcher([{"a": 3, "b": 0}, {"a": 1, "b": 2}], reference) == 0.75


def test_any_match_fails_only_if_no_matcher_can_decide():
    reward = Reward(boxed, fp.any_match(fp.number_match, fp.phrase_match))
    statuses = [reward.grade(BARE, one).status for one in ("3.0", "Nile", ["Nile", "three"], " ")]
    assert statuses == ["correct", "wrong", "correct", "failed"]


def test_one_budget_covers_all_the_items():
    slow = r"\sum_{a=1}^{99} \sum_{b=1}^{99} ab"
    assert Reward(str, fp.math_match).grade(slow, "1").status == "wrong"
    grade = Reward(lambda text: [slow] * 9, fp.SetMatch(fp.math_match)).grade("", [*"123456789"])
    assert grade.status == "failed" and "budget" in grade.reason


@pytest.mark.parametrize(
    "pair",
    r"-x:x n!:n e^x:e^{-x} (1,2):[1,2] \pi-3:\pi/3 \sqrt{2}+1:\sqrt{2+1} x/y:x-y xy:x-y".split(),
)
def test_a_phrase_does_not_pay_what_maths_refuses(pair):
    either = fp.any_match(fp.math_match, fp.phrase_match)
    assert not either(*pair.split(":")) and not either(*pair.split(":")[::-1])


@pytest.mark.parametrize("pair", "R2D2:R2-D2 3D:3-D 401k:401(k) b52:b-52 X-Y:x-y".split())
def test_a_name_is_no_formula(pair):
    assert fp.phrase_match(*pair.split(":"))


def test_a_gate_opens_for_weights_that_add_up_to_one():
    gate = fp.weighted(a=(boxed, 0.7), b=(boxed, 0.2), c=(boxed, 0.1))
    assert fp.gated(ACCURACY, by=gate)(BARE, "3") == 1


def test_numbers_share_the_budget_too():
    items = [f"9999!/9998!={n}" for n in range(20)]
    assert (
        "budget"
        in Reward(lambda _: items, fp.SetMatch(fp.number_match, partial=True))
        .grade("", ["1"])
        .reason
    )
