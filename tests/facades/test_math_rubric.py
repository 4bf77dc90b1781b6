import asyncio
import pickle

import pytest

import functional_parsers as fp


@pytest.mark.parametrize(
    ("completion", "answer", "expected"),
    [
        (r"<think>\boxed{1}</think>\boxed{\frac42}", "2", 1),
        (r"\boxed{\sum_{k=1}^{3} k}", 6, 1),
        ("2", "2", 0),
        (r"\boxed{0.0000001}", "0.0000002", 0),
        (r"\boxed{2}", "", 0),
        (r"\boxed{" + " " * 60 + "2}", "2", 0),
    ],
)
def test_math_rubric(completion, answer, expected):
    rubric = pickle.loads(pickle.dumps(fp.MathRubric(max_verify_chars=50)))
    state = {"prompt": "?", "completion": completion, "answer": answer}
    asyncio.run(rubric.score_rollout(state))
    assert state["metrics"] == {"correct_answer": expected}
    assert rubric.score(completion, answer) == fp.Score(expected, state["metrics"])


def test_its_own_function_comes_after_yours():
    rubric = fp.MathRubric([fp.think_format], [0.5], fp.Parser())
    assert rubric._get_reward_func_names() == ["think_format", "correct_answer"]
    assert rubric.score("1/2", "0.5").reward == 1
