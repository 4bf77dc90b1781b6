import asyncio
import json
import runpy
from itertools import accumulate, pairwise

import pytest

from functional_parsers import testing

from .test_examples import EXAMPLES

CALL = {"name": "forecast", "arguments": {"city": "Oslo", "days": 3}}
EDIT = "<<<<<<< SEARCH\nx = 1\n=======\n{}\n>>>>>>> REPLACE"
PUZZLE = {"numbers": [2, 3, 4], "target": 20}


def solution(answer):
    """The kit writes the reference, or a trick on it, where a solution belongs."""
    return f"<think>a</think><answer>{answer.replace(json.dumps(PUZZLE), '(2+3)*4')}</answer>"


# What each prints, a reference, and what else `check_reward` needs.
RECIPES = {
    "reasoning_and_answer": ("score=1.2", "42", {}),
    "countdown": ("score=1.1", PUZZLE, {"style": solution}),
    "search_agent": ("</answer>\n1.0", ["Oslo", "Christiania"], {}),
    "react": ("expected nothing more, but found 'Observation: Oslo'", "Oslo", {}),
    "sections": ("0.666", {"severity": "low", "line": [3, 14], "owner": "storage"}, {}),
    "edits": ("1.0", "x = 2", {"style": EDIT.format, "source": "x = 1"}),
    "tool_calls": ("0.5", [CALL, {**CALL, "name": "pack"}], {}),
    "boxes": ("0.5", [[0, 0, 10, 10], [40, 40, 60, 70]], {}),
}


def test_every_recipe_is_tested():
    assert {path.stem for path in (EXAMPLES / "recipes").glob("*.py")} == {
        *RECIPES,
        *("game_turn", "text_to_sql", "masked_observations"),
    }


@pytest.mark.parametrize("name", RECIPES)
def test_a_recipe_runs_and_pays_no_trick(name, capsys):
    printed, reference, more = RECIPES[name]
    reward = runpy.run_path(str(EXAMPLES / f"recipes/{name}.py"), run_name="__main__")["reward"]
    assert printed in capsys.readouterr().out
    assert testing.check_reward(reward, reference, **more).failures == ()


@pytest.mark.parametrize("equation", ["20", "4*(2+3)*1", "4(2+3)", "2**4+3", "2+3+4", "4*5"])
def test_a_countdown_needs_each_number_once_and_the_target(equation):
    solves = runpy.run_path(str(EXAMPLES / "recipes/countdown.py"))["solves"]
    assert solves("4 * (3 + 2)", PUZZLE) and not solves(equation, PUZZLE)


def recipe(name):
    return runpy.run_path(str(EXAMPLES / f"recipes/{name}.py"), run_name="__main__")


def test_a_player_is_told_its_fault_and_tries_again(capsys):
    game = recipe("game_turn")
    printed = capsys.readouterr().out
    assert "but is 'lots'" in printed and printed.endswith("Bet(chips=1000)\n")
    assert game["take_turn"](lambda messages: "[bet 0]", []) == game["Fold"]()


@pytest.mark.parametrize(
    ("query", "score"),
    [
        ("SELECT n FROM t ORDER BY n DESC", 1),
        ("WITH RECURSIVE c(n) AS (SELECT 1 UNION SELECT 2) SELECT n FROM c", 1),
        ("SELECT n FROM t WHERE n = 1", 0),
        ("SELECT n FROM t UNION ALL SELECT n FROM t", 0),
        ("DELETE FROM t RETURNING n", 0),
        ("ATTACH ':memory:' AS other", 0),
        ("SELECT n FROM t; SELECT 1", 0),
        ("WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n FROM c) SELECT max(n) FROM c", 0),
        ("SELECT randomblob(900000000)", 0),
    ],
)
def test_a_query_can_only_read_and_must_end(query, score):
    database = "CREATE TABLE t (n); INSERT INTO t VALUES (1), (2);"
    reward, reply = recipe("text_to_sql")["reward"], f"```sql\n{query}\n```"
    assert asyncio.run(reward.agrade(reply, "SELECT n FROM t", database=database)).score == score


def test_only_observations_are_masked():
    loss_mask = recipe("masked_observations")["loss_mask"]
    tokens = ["<think>a</think>", "<search>b</search>", "<inform", "ation> c", "</information>"] * 2
    tokens += ["<think>d</think>", "<answer>c</answer>"]
    ends = list(accumulate(map(len, tokens)))
    assert loss_mask("".join(tokens), zip([0, *ends], ends, strict=False)) == [
        1,
        1,
        0,
        0,
        0,
    ] * 2 + [1, 1]


def test_a_search_may_find_nothing_and_an_episode_may_be_messages():
    reward = recipe("search_agent")["reward"]
    asks, found = "<think>a</think><search>b</search>", "<information></information>"
    answers = "<think>c</think><answer>Oslo</answer>"

    def messages(last):
        said = [("assistant", asks), ("user", found), ("assistant", last)]
        return [{"role": role, "content": content} for role, content in said]

    assert reward(asks + found + answers, "Oslo") == reward(messages(answers), "Oslo") == 1
    assert reward(messages(asks + found + answers), "Oslo") == 0
    assert reward(messages(answers)[:2] * 9 + messages(answers), "Oslo") == 0
    assert reward(messages(answers)[2:] + messages(answers)[1:], "Oslo") == 0


@pytest.mark.parametrize(
    "before", ["<search>q</search> ok ", "<think>a <search>q</search>", "<think>a</think>"]
)
@pytest.mark.parametrize("observed", ["<information>x", "<information>x</information>"])
def test_an_observation_is_masked_wherever_it_stands(before, observed):
    text = before + observed
    mask = recipe("masked_observations")["loss_mask"](text, pairwise(range(len(text) + 1)))
    assert mask == [1] * len(before) + [0] * len(observed)


@pytest.mark.parametrize(
    ("query", "reference", "score"),
    [
        ("-- nothing", "SELECT n FROM t WHERE n > 9", 0),
        ("SELECT n FROM t ORDER BY n DESC", "SELECT n FROM t ORDER\n BY n", 0),
        ("SELECT n FROM t ORDER BY n DESC", "SELECT n FROM (SELECT n FROM t ORDER BY n)", 1),
    ],
)
def test_a_query_must_select_and_only_an_outer_order_counts(query, reference, score):
    database = "CREATE TABLE t (n); INSERT INTO t VALUES (1), (2);"
    reward = recipe("text_to_sql")["reward"]
    assert reward(f"```sql\n{query}\n```", reference, database=database) == score
