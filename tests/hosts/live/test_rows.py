"""Each real host hands its row to the reward, and takes any score back."""

import asyncio
import math
from types import SimpleNamespace

import inspect_ai
import lm_eval
import numpy as np
import openai
import pytest
import torch
import verifiers.v1 as vf
from datasets import Dataset
from inspect_ai.agent import AgentSubmit, react
from inspect_ai.dataset import Sample
from inspect_ai.model import ContentReasoning, ContentText, ModelOutput, ModelUsage, get_model
from inspect_ai.solver import basic_agent, generate
from omegaconf import OmegaConf
from verifiers.v1.graph import MessageNode
from verifiers.v1.trace import AgentInfo, TraceTask

import functional_parsers as fp
from examples.hosts import with_lm_eval, with_trl

from ...chat import user
from ...test_examples import EXAMPLES
from ..judge_server import serving

OPTIONS = ["Rome", "Oslo"]
QUIZ = fp.Reward(fp.choice, from_row="options", scores={"wrong": -1})


def test_trl_routes_by_a_column_and_takes_each_rows_options(tmp_path):
    quiz = fp.Reward(fp.choice, from_row="options", scores={"wrong": -1, "no_answer": -1})
    reward = fp.hosts.for_trl(fp.Route("kind", {"quiz": quiz}))
    logged = with_trl.train("?", str(tmp_path), [reward], kind="quiz", options=["3", "4"])
    assert -1 < logged["rewards/route_by_kind/mean"] < 0


def test_trl_asks_a_judge_once_for_equal_completions(tmp_path):
    with serving("Verdict: yes") as server:
        reward = fp.hosts.for_trl(fp.Judged(fp.boxed, server.ask(openai.AsyncOpenAI)))
        logged = with_trl.train([user("2 + 2?")], str(tmp_path), [reward])
    assert 0 < logged["rewards/judged_boxed_exact_match/mean"] <= 1
    assert 2 <= len(server.prompts) <= 2 * 3  # Two steps of 128 completions, from three words.
    assert all("<question>\n2 + 2?\n" in prompt for prompt in server.prompts)


VERL_ROWS = [
    ("maths", r"\boxed{2}", "0.5", {}, -0.5),
    ("quiz", "It is Oslo.", "B", {"options": np.array(OPTIONS)}, 1),
    ("quiz", "Hm.", "B", {"options": OPTIONS}, -1),
    ("search", "<answer>Oslo</answer>", {"target": np.array(["Rome", "old Oslo town"])}, {}, 0.5),
]


@pytest.fixture
def verl():
    from verl import DataProto
    from verl.trainer.ppo.reward import get_custom_reward_fn

    source = {"path": str(EXAMPLES / "hosts/with_verl_mixed.py"), "name": "compute_score"}
    config = OmegaConf.create({"reward": {"custom_reward_function": source}})
    sources, texts, answers, extras, scores = map(list, zip(*VERL_ROWS, strict=True))
    ids = torch.arange(4).reshape(4, 1)
    batch = DataProto.from_dict(
        {"prompts": ids, "responses": ids, "attention_mask": torch.ones(4, 2, dtype=torch.long)},
        {
            "data_source": sources,
            "reward_model": np.array([{"ground_truth": answer} for answer in answers]),
            "extra_info": np.array([dict(extra) for extra in extras]),
        },
    )
    tokenizer = SimpleNamespace(decode=lambda ids, **_: texts[ids[0]])
    return config, tokenizer, get_custom_reward_fn(config), batch, scores


@pytest.mark.parametrize("name", ["NaiveRewardManager", "BatchRewardManager"])
def test_verls_managers_route_and_take_partial_and_negative_scores(verl, name):
    from verl.workers import reward_manager

    _, tokenizer, score, batch, scores = verl
    result = getattr(reward_manager, name)(tokenizer, 0, score)(batch, return_dict=True)
    assert result["reward_tensor"].flatten().tolist() == scores
    assert result["reward_extra_info"]["no_answer"] == [0, 0, 1, 0]


def test_verls_reward_loop_does_too(verl):
    from verl.experimental.reward_loop.reward_manager.naive import NaiveRewardManager

    config, tokenizer, score, batch, scores = verl

    async def scored():
        manager = NaiveRewardManager(config, tokenizer, score)
        return [(await manager.run_single(batch[i : i + 1]))["reward_score"] for i in range(4)]

    assert asyncio.run(scored()) == scores


def inspected(folder, rewards, samples, outputs, solver=None):
    for output in outputs:
        output.usage = ModelUsage()
    scorers = list(map(fp.hosts.for_inspect, rewards))
    task = inspect_ai.Task(samples, solver=solver or generate(), scorer=scorers, message_limit=6)
    model = get_model("mockllm/model", custom_outputs=outputs)
    (log,) = inspect_ai.eval(task, model, log_dir=str(folder), max_samples=1, display="none")
    assert log.status == "success", log.error
    return log


def values_of(log):
    return [score.value for sample in log.samples for score in sample.scores.values()]


def said(content):
    return ModelOutput.from_content("mockllm", content)


def test_inspect_hands_on_metadata_and_choices_and_counts_any_score(tmp_path):
    reward = fp.Route("kind", {"quiz": QUIZ, "half": fp.Reward(fp.boxed, lambda *_: 0.5)})
    samples = [
        Sample("?", OPTIONS, "B", metadata={"kind": "quiz"}),
        Sample("?", None, "Rome", metadata={"kind": "quiz", "options": OPTIONS}),
        Sample("?", None, "4", metadata={"kind": "half", "answer": "?"}),
    ]
    log = inspected(tmp_path, [reward], samples, [*map(said, ["Oslo", "Oslo", r"\boxed{4}"])])
    assert values_of(log) == ["C", -1, 0.5]
    assert log.results.scores[0].metrics["accuracy"].value == pytest.approx(0.5 / 3)


@pytest.mark.parametrize(
    "agent",
    [
        basic_agent,
        react,
        lambda: react(submit=AgentSubmit(answer_only=True, keep_in_messages=True)),
    ],
)
def test_an_inspect_agent_is_graded_on_what_it_submitted(tmp_path, agent):
    output = ModelOutput.for_tool_call("mockllm", "submit", {"answer": r"\boxed{4}"})
    output.message.content = [ContentReasoning(reasoning="Hm."), ContentText(text=r"\boxed{5}?")]
    log = inspected(
        tmp_path, [fp.boxed, fp.think_format], [Sample("?", None, "4")], [output], agent()
    )
    assert values_of(log) == ["C", 1]


def test_inspect_still_gives_a_messages_own_tool_calls(tmp_path):
    output = ModelOutput.for_tool_call("mockllm", "add", {})
    name = fp.pipe(fp.tool_calls, lambda calls: calls[0].name)
    log = inspected(tmp_path, [name], [Sample("?", None, "add")], [output], generate("none"))
    assert values_of(log) == ["C"]


def test_inspect_asks_a_judge_and_leaves_its_failures_unscored(tmp_path):
    with serving(lambda prompt: "yes" if "Four" in prompt else 429) as server:
        reward = fp.Judged(fp.boxed, server.ask(openai.AsyncOpenAI))
        samples = [Sample("2 + 2?", None, "4") for _ in range(2)]
        log = inspected(tmp_path, [reward], samples, [said("Four."), said("Five.")])
    paid, failed = values_of(log)
    assert (paid, math.isnan(failed), "2 + 2?" in server.prompts[0]) == ("C", True, True)
    assert log.samples[0].scores[reward.__name__].metadata["decided_by"] == "judge"


@pytest.mark.parametrize("is_filter", [True, False])
def test_lm_eval_hands_on_each_document(is_filter):
    rows = {**with_lm_eval.QUESTIONS, "answer": ["B", "A"], "options": [["1", "1200"], ["7", "8"]]}
    adapter = fp.hosts.for_lm_eval(
        fp.Reward(fp.choice, from_row="options", scores={"no_answer": -2})
    )
    task = {**with_lm_eval.TASK, "custom_dataset": lambda **_: {"test": Dataset.from_dict(rows)}}
    if is_filter:
        task["filter_list"] = [
            {"name": "none", "filter": [{"function": adapter}, {"function": "take_first"}]}
        ]
    else:
        del task["filter_list"]
        metric = {"metric": "score", "aggregation": "mean", "higher_is_better": True}
        task |= {"process_results": adapter.process_results, "metric_list": [metric]}
    results = lm_eval.simple_evaluate(with_lm_eval.Canned(), tasks=[task], bootstrap_iters=0)
    metric, expected = ("exact_match,none", 0.5) if is_filter else ("score,none", -0.5)
    assert results["results"]["sums"][metric] == expected


def test_lm_eval_hands_on_every_repeat_behind_take_first_k():
    adapter = fp.hosts.for_lm_eval(fp.number)
    counts = []
    task = {
        **with_lm_eval.TASK,
        "repeats": 3,
        "filter_list": [{"name": "all", "filter": [{"function": "take_first_k", "k": 3}]}],
        "process_results": lambda doc, results: (
            counts.append(len(results[0])) or adapter.process_results(doc, results)
        ),
        "metric_list": [{"metric": "score", "aggregation": "mean", "higher_is_better": True}],
    }
    lm_eval.simple_evaluate(with_lm_eval.Canned(), tasks=[task], bootstrap_iters=0)
    assert set(counts) == {3}


class Question(vf.TaskData):
    answer: str = "B"
    kind: str = "quiz"
    options: list[str] = OPTIONS


def verified(reward, messages, **trace_fields):
    class Quiz(vf.Task[Question]):
        ours = fp.hosts.for_verifiers(reward)

    task = Quiz(Question(idx=0, prompt="Norway's capital?"))
    trace = vf.Trace(
        task=TraceTask(type="Quiz", data=task.data, key=task.key),
        agent=AgentInfo(config=vf.AgentConfig()),
        nodes=[MessageNode(message=vf.AssistantMessage(**m), sampled=True) for m in messages],
        **trace_fields,
    )
    asyncio.run(task.score(trace))
    return trace.reward


@pytest.mark.parametrize(("reply", "score"), [("Oslo", 1), ("Rome", -1)])
def test_verifiers_hands_on_the_tasks_data(reply, score):
    assert verified(fp.Route("kind", {"quiz": QUIZ}), [{"content": reply}]) == score


@pytest.mark.parametrize(("reasoning", "score"), [("Hm.", 1), (None, 0)])
def test_the_root_reply_is_the_answer_and_the_messages_have_the_format(reasoning, score):
    messages = [{"content": text, "reasoning_content": reasoning} for text in ("Oslo", "Rome")]
    assert verified(QUIZ, messages, root_reply="Oslo") == 1
    assert verified(fp.think_format, messages, root_reply="Oslo") == score


def test_verifiers_asks_a_judge_with_the_question_and_its_options():
    with serving("Verdict: yes") as server:
        reward = fp.Judged(QUIZ, server.ask(openai.AsyncOpenAI))
        assert verified(reward, [{"content": "Old Kristiania."}]) == 1
    assert "Norway's capital?\n(A) Rome\n(B) Oslo" in server.prompts[0]


def test_a_trace_that_verifiers_calls_truncated_is_cut_off():
    reward = fp.Reward(fp.pipe(fp.unless_cut_off, fp.reply_text, fp.choice))
    for root_reply in (None, "B"):
        whole, cut = (
            verified(
                reward,
                [{"content": "B"}],
                root_reply=root_reply,
                stop_condition=stop,
            )
            for stop in (None, "max_output_tokens")
        )
        assert (whole, cut) == (1, 0)
