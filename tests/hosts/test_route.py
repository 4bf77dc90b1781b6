"""`Route`."""

import asyncio
import pickle
from functools import partial

import pytest

import functional_parsers as fp

QUIZ = fp.Reward(fp.choice, from_row="options", scores={"wrong": -1})
ROUTE = fp.Route("task", {"sums": fp.boxed, "quiz": QUIZ, 3: fp.think_format})


@pytest.mark.parametrize(
    ("completion", "answer", "row", "score"),
    [
        (r"\boxed{4}", "4", {"task": "sums"}, 1),
        (r"\boxed{4}", "4", {"info": {"task": "sums"}}, 1),
        ("It is blue.", "B", {"task": "quiz", "options": ["red", "blue"]}, 1),
        ("It is blue.", "B", {"task": "quiz", "options": ["blue", "red"]}, -1),
        ("<think>a</think>b", None, {"task": 3}, 1),
    ],
)
def test_the_rows_field_chooses_the_reward(completion, answer, row, score):
    assert ROUTE(completion, answer, **row) == score
    assert asyncio.run(ROUTE.agrade(completion, answer, **row)).score == score
    assert fp.Rubric([ROUTE]).score(completion, answer, **row).reward == score


@pytest.mark.parametrize("value", ["Sums", None, ["sums"]])
def test_an_unknown_value_is_an_error_unless_there_is_a_default(value):
    with pytest.raises(ValueError, match="It knows 'sums', 'quiz', 3"):
        ROUTE("4", "4", task=value)
    assert fp.Route("task", ROUTE.rewards, default=str.strip)("4", "4", task=value) == 1


def test_a_missing_field_is_an_error_even_with_a_default():
    with pytest.raises(TypeError, match=r"'task'.*\['source'\]"):
        fp.Route("task", ROUTE.rewards, default=fp.boxed)("4", "4", source="sums")


def test_routes_nest():
    assert fp.Route("set", {"a": ROUTE}).for_row(set="a", task="quiz") is QUIZ


def test_it_is_a_value():
    rewards = {**ROUTE.rewards, "half": partial(fp.think_format)}
    route = fp.Route("task", rewards, fp.number, name="all")
    rewards.clear()
    assert {route} == {fp.load(repr(route)), pickle.loads(pickle.dumps(route))}
    assert (route.__name__, ROUTE.__name__, len(route.rewards)) == ("all", "route_by_task", 4)


@pytest.mark.parametrize("rewards", [{}, [fp.boxed], {"a": "boxed"}])
def test_what_is_not_a_dict_of_rewards_is_refused(rewards):
    with pytest.raises((TypeError, ValueError), match="but got"):
        fp.Route("task", rewards)
