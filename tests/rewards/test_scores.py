"""Partial credit, what each status pays, lists of references, and options from each row."""

import pickle
from fractions import Fraction
from functools import partial

import numpy as np
import pytest
from toolz import curry

import functional_parsers as fp


@pytest.mark.parametrize(
    ("result", "score", "status"),
    [
        (0.01, 0.01, "wrong"),
        (-1.0, -1.0, "wrong"),
        (1.0, 1.0, "correct"),
        (2.5, 2.5, "correct"),
        (np.float32(0.5), 0.5, "wrong"),
        (np.bool_(True), 1.0, "correct"),
        (2, 2.0, "correct"),
        (Fraction(0), 0.0, "wrong"),
        (None, 0.0, "wrong"),
        (float("nan"), 0.0, "failed"),
    ],
)
@pytest.mark.parametrize("reference", ["a", ["a", "b"]])
def test_a_number_is_the_score(result, score, status, reference):
    grade = fp.Reward(str, lambda *_: result, alternatives=True).grade("a", reference)
    assert (grade.score, type(grade.score), grade.status) == (score, float, status)


def test_the_best_of_several_references_counts():
    assert (
        fp.Reward(str, lambda _, reference: reference, alternatives=True)("a", [-0.5, 0.25, 0.1])
        == 0.25
    )


def undecided(answer, reference):
    raise fp.Undecided("no idea")


@pytest.mark.parametrize("matcher", [partial(fp.number_match), curry(fp.number_match), undecided])
def test_any_matcher_can_fail(matcher):
    assert fp.Reward(fp.boxed, matcher).grade(r"\boxed{4}", "a few").status == "failed"


@pytest.mark.parametrize(
    ("completion", "reference", "score"),
    [(r"\boxed{4}", "4", 2), (r"\boxed{3}", "4", -1), ("4", "4", -0.5), (r"\boxed{4}", None, 0)],
)
def test_scores_says_what_each_status_pays(completion, reference, score):
    reward = fp.Reward(fp.boxed, scores={"correct": 2, "wrong": -1, "no_answer": -0.5})
    assert reward(completion, reference) == score


def test_a_status_that_scores_leaves_out_keeps_its_partial_credit():
    assert fp.Reward(str, lambda *_: 0.5, scores={"no_answer": -1})("a", "b") == 0.5


@pytest.mark.parametrize(
    ("alternatives", "text", "score"),
    [(True, "[1,2]", 1), (False, "[1,2]", 0), (False, "[[1,2],[3,4]]", 1)],
)
def test_a_list_is_one_reference_without_alternatives(alternatives, text, score):
    assert fp.Reward(fp.json_value, alternatives=alternatives)(text, [[1, 2], [3, 4]]) == score


def test_verls_targets_are_read_unless_the_matcher_is_the_users():
    reference = {"target": np.array(["Oslo", "Christiania"], dtype=object)}
    assert fp.Reward(fp.boxed)(r"\boxed{Oslo}", reference) == 1
    assert fp.Reward(fp.boxed)(r"\boxed{Rome}", reference) == 0
    assert fp.Reward(fp.boxed, lambda a, given: a in given["target"])(r"\boxed{Oslo}", reference)
    assert fp.Reward(fp.json_value)('{"target": 1}', {"target": 1}) == 1


CITIES = ["Rome", "Oslo", "Bern"]
LANGUAGES = ["Java", "C", "Go"]


@pytest.mark.parametrize(
    ("reply", "reference", "options", "status"),
    [
        *(
            ("It is Oslo.", one, CITIES, "correct")
            for one in ["B", "(B)", "b.", "Oslo", ["A", "B"]]
        ),
        ("Answer: B", "Rome", np.array(CITIES), "wrong"),
        ("It is Oslo.", "B", {"text": CITIES, "label": ["A", "B", "C"]}, "correct"),
        ("It is Oslo.", "B", {"B": "Oslo", "A": "Rome", "C": None}, "correct"),
        ("Answer: B", "B", None, "correct"),
        ("Answer: B", "y", ["x", "y"], "correct"),
        ("Answer: B", "B", ["A", "B"], "correct"),
        ("Answer: B", "1", ["1", "1"], "correct"),
        ("Answer: B", "(B)", LANGUAGES, "correct"),
        ("Answer: C", "C", LANGUAGES, "failed"),
        ("Answer: B", 1, [0, 1], "failed"),
        ("Answer: B", "Paris", CITIES, "failed"),
        ("Answer: B", "E", CITIES, "failed"),
        ("Answer: B", None, CITIES, "failed"),
        ("Answer: B", "B", list(range(30)), "failed"),
    ],
)
def test_a_choice_takes_each_rows_options(reply, reference, options, status):
    reward = fp.Reward(fp.pipe(fp.strip_think, fp.choice), from_row="options")
    assert reward.grade(reply, reference, options=options, prompt="?").status == status


@pytest.mark.parametrize("matcher", [fp.set_match, fp.exact_match])
@pytest.mark.parametrize(
    ("reference", "status"),
    [
        *((one, "correct") for one in ["AC", "C, A", '["A", "C"]', "Rome, Bern", {"C", "A"}]),
        *((one, "correct") for one in [["Bern", "Rome"], ["(A)", "(C)"]]),
        *((one, "wrong") for one in ["A", "Rome", ["A"], "ABC"]),
        *((one, "failed") for one in ["Paris", [0, 2], None, []]),
    ],
)
def test_a_selections_reference_is_read_as_labels(matcher, reference, status):
    reward = fp.Reward(fp.multi_select, matcher, from_row="options")
    assert reward.grade("Answer: A, C", reference, options=CITIES).status == status


def test_an_option_that_is_a_letter_is_named_in_the_reason():
    reason = fp.Reward(fp.Choice(LANGUAGES)).grade("Answer: B", "C").reason
    assert "both a label and the text of option B" in reason


@pytest.mark.parametrize(
    ("reward", "reply", "reference", "status"),
    [
        (fp.Reward(fp.choice), "Answer: B", "(B)", "correct"),
        (fp.Reward(fp.pipe(fp.choice, str.lower)), "Answer: B", "b", "correct"),
        (fp.Reward(fp.first_of(fp.choice, fp.number)), "Answer: 5", "5", "correct"),
        (fp.Reward(fp.first_of(fp.choice, fp.number)), "Answer: B", "5", "wrong"),
        (fp.Reward(fp.choice, lambda a, index: a == "AB"[index]), "Answer: B", 1, "correct"),
    ],
)
def test_only_a_labels_reference_is_read_as_a_label(reward, reply, reference, status):
    assert reward.grade(reply, reference).status == status


def test_any_option_can_come_from_the_row_and_the_reward_stays_a_value():
    reward = fp.Reward(fp.Tag("answer"), from_row="name")
    assert reward("<city>Oslo</city>", "Oslo", name="city") == 1
    assert reward.for_row(name="city") == fp.Reward(fp.Tag("city"))
    assert pickle.loads(pickle.dumps(reward)) == reward == fp.load(repr(reward))


def test_a_rubric_passes_the_row_in_info():
    rubric = fp.Rubric([fp.Reward(fp.choice, from_row="options")])
    assert rubric.score("It is Oslo.", "B", info={"options": CITIES}).reward == 1


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda: fp.Reward(fp.boxed, from_row="options"), "none called 'options'"),
        (lambda: fp.Reward(fp.choice, from_row="options")("B", "B", choices=[]), "options=…"),
        (lambda: fp.Reward(fp.boxed, scores={"incorrect": -1}), "any of correct, wrong"),
        (lambda: fp.Reward(fp.boxed, scores={"wrong": "-1"}), "finite number"),
        (lambda: fp.Reward(fp.pipe(fp.Found, fp.boxed))("a", "a"), "Put @step above"),
        (lambda: fp.Reward(fp.boxed, scores=[1]), "must be a dict"),
    ],
)
def test_a_mistake_is_named(mistake, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        mistake()
