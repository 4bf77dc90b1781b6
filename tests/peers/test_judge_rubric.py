"""`JudgeRubric` beside the real one of `verifiers` 0.3.1."""

import asyncio
import copy
import inspect
from string import Formatter

import pytest
import verifiers as vf
from verifiers.legacy import types

from functional_parsers import JudgeRubric

from ..chat import assistant, user
from ..hosts.judge_server import REFUSAL, SILENCE, choice, serving

BOTH = (vf.JudgeRubric, JudgeRubric)
PROMPT = "{question}|{answer!r}|```{response}``` {{}}"


def outcome(kind, reply="yes", prompt="?", completion="4", state=None, **options):
    """What two equal calls give or raise, what they send, and what they leave in the state."""

    async def twice(judge):
        calls = [judge(prompt, completion, 4, state) for _ in range(2)]
        return [await call for call in map(settled, calls)]

    async def settled(call):
        try:
            return await call
        except Exception as error:
            return type(error), type(error.__cause__)

    state, options = copy.deepcopy((state, {"judge_prompt": PROMPT, **options}))
    with serving(reply) as server:
        rubric = kind(judge_client=server.client(), **options)
        return asyncio.run(twice(rubric.judge)), server.requests, state


@pytest.mark.parametrize(
    "case",
    [
        *({"reply": reply} for reply in ["", REFUSAL, choice("ye", "length"), 429, 400, 500, []]),
        {"reply": SILENCE},
        *({"state": state} for state in [{}, {"a": 1}, {"judge_response": "text"}]),
        {"state": {"judge_response": {"?|4|```4``` {}": "kept"}}},
        {"state": {"a": 1}, "reply": 429},
        *({"prompt": prompt} for prompt in [None, [user("a"), user("b")], [{"role": "user"}]]),
        {"prompt": [user([{"type": "text", "text": "a"}])]},
        *({"completion": c} for c in [[], [assistant("<think>a</think>{answer} ``` </response>")]]),
        {"parser": vf.XMLParser(["answer"]), "completion": "<answer>4</answer>"},
        {"judge_model": "m", "judge_sampling_args": {"max_tokens": 7, "seed": 1, "top_p": None}},
        {"judge_sampling_args": {"max_tokens": None, "max_completion_tokens": 3}},
        {"judge_sampling_args": {"max_tokens": 2, "max_completion_tokens": 3}},
        {"judge_sampling_args": {"no_such_option": 1}},
        {"judge_prompt": "{unknown}"},
    ],
)
def test_the_same_requests_replies_errors_and_cache(case):
    assert outcome(JudgeRubric, **case) == outcome(vf.JudgeRubric, **case)


def test_the_same_constructor_apart_from_the_words_of_the_prompt():
    def described(kind):
        defaults = {name: p.default for name, p in inspect.signature(kind).parameters.items()}
        parts = Formatter().parse(defaults["judge_prompt"])
        defaults["judge_prompt"] = [name for _, name, _, _ in parts if name]
        return list(defaults.items()), list(inspect.signature(kind.judge).parameters)

    assert described(JudgeRubric) == described(vf.JudgeRubric)


def test_reward_functions_get_the_same_objects_and_the_state_the_same_scores():
    def scored(kind):
        offered = {}

        async def agreed(judge, prompt, completion, answer, state, **more):
            offered.update(more)
            return float(await judge(prompt, completion, answer, state) == "yes")

        state = types.State(prompt=[user("?")], completion=[assistant("4")], answer="4", info={})
        with serving("yes") as server:
            rubric = kind(judge_client=server.client(), judge_prompt=PROMPT)
            rubric.add_reward_func(agreed, 0.5)
            asyncio.run(rubric.score_rollout(state))
        assert all(offered[name] is getattr(rubric, name) for name in offered if "judge_" in name)
        return sorted(offered), [state[key] for key in ("reward", "metrics", "judge_response")]

    assert scored(JudgeRubric) == scored(vf.JudgeRubric)


def test_only_ours_reads_the_question_in_a_message_object():
    prompt = [types.UserMessage(content="Why?")]
    sent = [outcome(kind, prompt=prompt, judge_prompt="{question}")[1][0] for kind in BOTH]
    assert [request["messages"] for request in sent] == [[user("")], [user("Why?")]]
