import asyncio
import pickle
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import functional_parsers as fp
from functional_parsers.matchers.math import _match


@pytest.mark.parametrize(
    ("completion", "answer", "expected"),
    [
        (r"<think>\boxed{1}</think>\boxed{\frac42}", "2", 1),
        (r"\boxed{\sum_{k=1}^{3} k}", 6, 1),
        (r"\boxed{\sqrt{36}}", ["5", "6"], 1),
        (r"\boxed{\int_0^3 2 dx}", "6", 0),
        (r"\boxed{2}", {"a": 2}, 0),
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
    assert list(rubric.score("1", "1").metrics) == ["think_format", "correct_answer"]
    assert rubric.score("1/2", "0.5").reward == 1


def test_slow_checks_hold_up_neither_easy_answers_nor_asyncios_threads(monkeypatch):
    released = threading.Event()
    monkeypatch.setattr(_match, "_decider", lambda: lambda a, *_: a != "3/3" or released.wait(60))
    rubric = fp.MathRubric()

    async def main():
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(1))
        slow = [asyncio.create_task(rubric.ascore(r"\boxed{3/3}", "1")) for _ in range(4)]
        await asyncio.sleep(0)
        easy = await rubric.ascore(r"\boxed{\lfloor 5.5 \rfloor}", "5")
        assert not any(task.done() for task in slow)
        await asyncio.to_thread(released.set)
        return [score.reward for score in (easy, *await asyncio.gather(*slow))]

    assert asyncio.run(main()) == [1] * 5


def test_a_pair_is_read_once(monkeypatch):
    decide, pairs = _match._decider(), []
    monkeypatch.setattr(_match, "_decider", lambda: lambda *a: pairs.append(a[:2]) or decide(*a))
    assert fp.MathRubric(timeout_seconds=60).score(r"\boxed{\sqrt{36}}", 6).reward == 1
    assert pairs == [(r"\sqrt{36}", "6")]
