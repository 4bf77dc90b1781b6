"""What a user's matcher is given and may give, and what a reference counts as."""

import ast
import asyncio
import json
import pickle
import re

import pytest

import functional_parsers as fp

BOX = r"\boxed{7}"
CALL = "<tool_call><function=f><parameter=a>1</parameter></function></tool_call>"
GRID = [[1, 2], [3, 4]]


async def same(answer, reference):
    await asyncio.sleep(0)
    return answer == reference


@pytest.mark.parametrize(
    ("result", "score", "reason"),
    [
        ((False, "why"), 0, "why"),
        ((0.5, None), 0.5, None),
        ({"score": 1, "reason": "why"}, 1, "why"),
        (fp.Grade(0.0, None, "wrong", "why"), 0, "why"),
        (re.match("a", "a"), 1, None),
    ],
)
@pytest.mark.parametrize("inside", [lambda matcher: matcher, fp.any_match])
def test_a_result_may_have_a_reason(result, score, reason, inside):
    grade = fp.Reward(fp.boxed, inside(lambda answer, reference: result)).grade(BOX, "42")
    assert (grade.score, grade.reason) == (score, reason)


@pytest.mark.parametrize("result", [{"correct": False}, "no", [False], (False, 0), object()])
def test_a_result_that_is_no_score_raises(result):
    with pytest.raises(TypeError, match="bool or a number"):
        fp.Reward(fp.boxed, lambda answer, reference: result)(BOX, "42")


@pytest.mark.parametrize("matcher", [same, fp.any_match(same), fp.SetMatch(same)])
def test_an_async_matcher_is_awaited(matcher):
    reward = fp.Reward(fp.boxed, matcher)
    assert [reward(BOX, "42"), reward(BOX, "7")] == [0, 1]
    assert fp.hosts.for_trl(reward)([BOX, BOX], answer=["42", "7"]) == [0, 1]
    assert fp.Rubric([reward]).score(BOX, "42").reward == 0


def test_agrade_awaits_a_matcher_on_the_callers_loop():
    async def graded():
        loop = asyncio.get_running_loop()

        async def is_ours(answer, reference):
            return asyncio.get_running_loop() is loop

        return await fp.weighted(a=(fp.Reward(fp.boxed, is_ours), 1)).agrade(BOX, "7")

    assert asyncio.run(graded()).score == 1


def test_a_matcher_gets_the_columns_that_it_names():
    reward = fp.Reward(fp.boxed, lambda answer, reference, *, db, tries=1: (db == "shop", db))
    assert reward(BOX, "7", db="shop", other=1) == reward(BOX, "7", info={"db": "shop"}) == 1
    with pytest.raises(TypeError, match="column 'db'"):
        reward(BOX, "7")


def test_a_list_of_tests_is_not_paid_for_one():
    def passes(code, tests):
        return all(test in code for test in tests)

    with pytest.raises(TypeError, match="alternatives"):
        fp.Reward(fp.boxed, passes)(BOX, ["7", "8"])
    assert fp.Reward(fp.boxed, passes, alternatives=False)(BOX, ["7", "8"]) == 0


def test_a_score_is_not_taken_for_an_answer():
    with pytest.raises(TypeError, match=r"Reward\(<lambda>\).*completion"):
        fp.weighted(format=(lambda text: "boxed" in text, 0.2))("Hm.", "0")


@pytest.mark.parametrize(
    ("reward", "completion", "reference", "score"),
    [
        (fp.Reward(fp.json_value), "[1, 2]", GRID, 0),
        (fp.Reward(fp.json_value), '{"a": 1}', [{"a": 1}, {"a": 2}], 0),
        (fp.Reward(fp.literal), "1", [1, 2], 0),
        (fp.Reward(fp.grid), "1 2\n3 4", GRID, 1),
        (fp.Reward(fp.pipe(fp.json_value, fp.Key("a"))), '{"a": 1}', [1, 2], 0),
        (
            fp.Reward(fp.pipe(fp.json_value, fp.Key("a")), fp.phrase_match),
            '{"a": "x"}',
            ["x", "y"],
            1,
        ),
        (fp.Reward(fp.boxed), BOX, "3 + 4\n#### 7", 1),
        (fp.Reward(fp.number, fp.number_match), "It is 7.", rf"So {BOX}.", 1),
        (fp.Reward(fp.boxed, fp.any_match(fp.math_match)), BOX, rf"So {BOX} or \boxed{{8}}.", 0),
        (fp.Reward(str), "a #### b", "a #### b", 1),
        (fp.Reward(fp.boxed, lambda answer, reference: "####" in reference), BOX, "a\n#### 7", 1),
        (fp.Reward(fp.Label(["positive", "negative"])), "positive", "Positive", 1),
        (fp.Reward(fp.Label(["positive", "negative"])), "positive", "Negative", 0),
        (fp.Reward(fp.number, fp.number_match), "The answer is 30 minutes.", "30 hours", 0),
        (fp.Reward(fp.number, fp.math_match), "It took 30 minutes in all.", r"30\text{ hours}", 0),
        (fp.Reward(fp.number, fp.number_match), "The answer is 30 minutes.", "30 min", 1),
        (fp.Reward(fp.number, fp.number_match), "There are 12 in total.", "12 feet", 1),
        (fp.Reward(fp.number, fp.number_match), "It is 30.", "30 hours", 1),
        (fp.Reward(fp.tool_calls), CALL, [{"name": "f", "arguments": {"a": 1}}], 1),
        (fp.Reward(fp.tool_calls), CALL, {"name": "f", "arguments": {"a": "1"}}, 1),
        (fp.Reward(fp.tool_calls), '[f(a="1")]', [{"name": "f", "arguments": {"a": 1}}], 0),
        (fp.Reward(fp.tool_calls, fp.set_match), "No tool is needed.", [], 1),
        (fp.Reward(fp.tool_calls, fp.FieldMatch()), "No tool is needed.", "[]", 1),
        (fp.Reward(fp.tool_calls, fp.set_match), CALL, [], 0),
        (fp.Reward(fp.tool_calls, fp.set_match), "<tool_call>{oops", [], 0),
        (fp.Reward(fp.tool_calls, fp.set_match), "<think>No tool", [], 0),
        (fp.Reward(fp.tool_calls, fp.set_match), "", [], 0),
    ],
)
def test_what_a_reference_counts_as(reward, completion, reference, score):
    assert reward(completion, reference) == score


@pytest.mark.parametrize(
    "row", [{"options": ["Rome", "Oslo"]}, {"info": {"choices": ["Rome", "Oslo"]}}]
)
def test_the_rows_options_need_no_naming(row):
    assert fp.Reward(fp.choice)("It is Oslo.", "B", **row) == 1
    assert fp.Reward(fp.Choice(["Oslo", "Rome"]))("It is Oslo.", "A", **row) == 1


@pytest.mark.parametrize(
    ("reference", "score"),
    [
        (["5 m"], 0),
        (["5 m", "7 kg"], 0),
        ({"target": "5 m"}, 0),
        ("2 + 3 = 5\n#### 5 m", 0),
        (["5 m", "5 kg"], 1),
        (["5 m", 5], 1),
        ("2 m + 3 m\n#### 5", 1),
    ],
)
def test_another_unit_is_wrong_in_any_shape_of_reference(reference, score):
    assert fp.Reward(fp.number, fp.number_match)("It is 5 kg.", reference) == score


@pytest.mark.parametrize("decode", [json.loads, ast.literal_eval])
def test_a_list_is_one_reference_after_pythons_own_decoders(decode):
    reward = fp.Reward(fp.pipe(fp.boxed, decode))
    assert [reward(text, [1, 2]) for text in (r"\boxed{1}", r"\boxed{[1, 2]}")] == [0, 1]


@pytest.mark.parametrize(
    ("matcher", "answer"),
    [
        (lambda a, r: 1 - abs(float(a) - float(r)), "nan"),
        (lambda a, r: 1 - abs(float(a) - float(r)), "1e999"),
        (lambda a, r: fp.Reward(str.strip, fp.math_match).grade(a, r), "9^{9^{9^{9}}}"),
    ],
)
def test_making_a_users_matcher_fail_is_no_safer_than_a_wrong_answer(matcher, answer):
    grade = fp.Reward(fp.boxed, matcher, scores={"wrong": -1}).grade(rf"\boxed{{{answer}}}", "2")
    assert (grade.status, grade.score) == ("failed", -1)


def test_a_bare_function_that_gives_a_number_is_still_refused_after_pickling():
    reward = pickle.loads(pickle.dumps(fp.weighted(length=(len, 1))))
    with pytest.raises(TypeError, match="an answer or a score"):
        reward("abc", "3")
