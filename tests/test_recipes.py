import json
import runpy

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
    assert {path.stem for path in (EXAMPLES / "recipes").glob("*.py")} == RECIPES.keys()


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
