import asyncio
import inspect
import pickle
from functools import partial

import pytest

import functional_parsers as fp


def correct(parser, completion, answer):
    return parser.parse_answer(completion) == answer


async def length(completion, **_):
    await asyncio.sleep(0)
    return len(completion)


def broken():
    raise KeyError("oops")


def rank(completions):
    return [sorted(completions).index(completion) for completion in completions]


def state(completion, **more):
    return {"prompt": "?", "completion": completion, "answer": "42", "trajectory": [], **more}


def test_sync_and_async_functions_are_weighed():
    rubric = fp.Rubric([correct, length], [1.0, 0.25])
    expected = fp.Score(1.5, {"correct": 1.0, "length": 2.0})
    assert rubric.score("42", "42") == asyncio.run(rubric.ascore("42", "42")) == expected
    assert pickle.loads(pickle.dumps(rubric)).score("42", "42") == expected


def test_functions_get_what_they_name():
    seen = {}
    rubric = fp.Rubric([lambda bonus, tool, info: bonus + tool + len(info)])
    rubric.add_class_object("tool", 10)
    rubric.add_metric(lambda **offered: seen.update(offered) or 5)
    assert rubric.score("a", "b", bonus=1).reward == 11
    assert {"prompt", "completion", "answer", "state", "info", "parser", "task"} < seen.keys()


def test_a_function_that_raises_scores_zero_and_is_named(caplog):
    score = fp.Rubric([correct, partial(broken)]).score("42", "42")
    assert score == fp.Score(1.0, {"correct": 1.0, "broken": 0.0}, {"broken": "KeyError: 'oops'"})
    assert "broken" in caplog.text


@pytest.mark.parametrize("func", [length, lambda completion: length(completion)])
def test_score_refuses_async_functions_inside_a_loop(func):
    async def main():
        assert fp.Rubric([correct]).score("42", "42").reward == 1.0
        fp.RubricGroup([fp.Rubric([func])]).score("42", "42")

    with pytest.raises(RuntimeError, match="ascore"):
        asyncio.run(main())


def test_a_signature_is_read_once(monkeypatch):
    rubric = fp.Rubric([correct])
    monkeypatch.setattr(inspect, "signature", None)
    assert rubric.score("42", "42").reward == 1.0


def test_score_rollout_writes_into_the_state():
    rubric = fp.Rubric([correct])
    rubric.funcs.append(lambda level: level)
    rubric.weights.append(2.0)
    rollout = state("42", input={"level": 3})
    asyncio.run(rubric.score_rollout(rollout))
    assert (rollout["reward"], rollout["metrics"]) == (7.0, {"correct": 1.0, "<lambda>": 3.0})


def test_score_group_gives_advantages_and_calls_group_rewards():
    step = {"reward": None, "advantage": 9.0}
    states = [state("42", trajectory=[step]), state("1")]
    asyncio.run(fp.Rubric([correct, rank]).score_group(states))
    assert [(s["reward"], s["advantage"]) for s in states] == [(2.0, 1.0), (0.0, -1.0)]
    assert step == {"reward": 2.0, "advantage": 9.0}


def test_a_group_adds_up_its_rubrics():
    group = fp.RubricGroup([fp.Rubric([correct]), fp.Rubric([correct, length], [2, 0])])
    rollout = state("42")
    asyncio.run(group.score_rollout(rollout))
    assert (rollout["reward"], rollout["metrics"]) == (3.0, {"correct": 2.0, "length": 2.0})
    assert group.score("42", "42") == fp.Score(rollout["reward"], rollout["metrics"])
    assert group._get_reward_func_names() == ["correct", "correct", "length"]
    assert group._get_reward_weights() == [1.0, 2, 0]


def test_marked_methods_clean_up_and_tear_down():
    calls = []

    class Tidy(fp.Rubric):
        async def late(self, answer):
            calls.append(answer)

        def soon(self):
            calls.append("soon")

        async def close(self):
            calls.append("close")

        late.cleanup = soon.cleanup = close.teardown = True
        soon.cleanup_priority = 1

    group = fp.RubricGroup([Tidy()])
    asyncio.run(group.cleanup(state("")))
    asyncio.run(group.teardown())
    assert calls == ["soon", "42", "close"]


@pytest.mark.parametrize(
    ("mistake", "error", "cause"),
    [
        (lambda: fp.Rubric([correct], [1, 2]), ValueError, "2 weights for 1 functions"),
        (lambda: fp.Rubric(["correct"]), TypeError, "must be callable"),
        (lambda: fp.RubricGroup([]), ValueError, "at least one"),
        (lambda: fp.Rubric([rank]).score("a"), ValueError, "rank scores a group"),
        (lambda: asyncio.run(fp.Rubric([rank]).score_rollout({})), AssertionError, "score_group"),
    ],
)
def test_mistakes_are_named(mistake, error, cause):
    with pytest.raises(error, match=cause):
        mistake()


def test_the_rollouts_of_a_group_wait_for_a_judge_together():
    async def scored():
        asked, both = [], asyncio.Event()

        async def ask(prompt):
            asked.append(prompt)
            if len(asked) == 2:
                both.set()
            await asyncio.wait_for(both.wait(), 30)
            return "Verdict: yes"

        states = [{"prompt": "?", "completion": c, "answer": "4"} for c in ("Four.", "It is 4.")]
        await fp.Rubric([fp.Judged(fp.boxed, ask)]).score_group(states)
        return [state["reward"] for state in states]

    assert asyncio.run(scored()) == [1, 1]
