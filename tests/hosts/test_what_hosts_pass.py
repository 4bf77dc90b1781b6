"""What trainers and providers say beside a completion's text."""

import json
from types import SimpleNamespace

import openai
import pytest

import functional_parsers as fp

from ..chat import assistant
from .judge_server import choice, serving

WHOLE = fp.Reward(fp.pipe(fp.unless_cut_off, fp.reply_text, fp.number), fp.number_match)


def test_trl_is_read_with_its_special_tokens_given_a_tokenizer():
    pieces = ["[THINK]", r"\boxed{7}", "[/THINK]", "No idea.", "</s>"]
    tokenizer = SimpleNamespace(decode=lambda ids, **_: "".join(pieces[n] for n in ids))
    erased = r"\boxed{7}No idea."
    batch = {"completions": [erased, [assistant(erased)]], "completion_ids": [range(5)] * 2}
    assert fp.hosts.for_trl(fp.boxed, tokenizer=tokenizer)(**batch, answer=["7"] * 2) == [0, 0]


def test_a_routed_functions_own_keys_reach_verl():
    def theirs(completion, answer):
        return {"score": 0.5, "acc": True, "tests": 3}

    route = fp.Route("data_source", {"code": theirs, "maths": fp.boxed})
    logged = fp.hosts.for_verl(route, details=True)("code", "x", "1")
    assert (logged["score"], logged["acc"], logged["tests"]) == (0.5, True, 3)
    assert fp.hosts.for_verl(route, details=["tests"])("maths", "x", "1").keys() == logged.keys()


@pytest.mark.parametrize(
    "response",
    [
        {"role": "assistant", "content": "7", "stop_reason": "pause_turn"},
        {
            "candidates": [
                {"content": {"role": "model", "parts": []}, "finishReason": "CONTINUATION"}
            ]
        },
    ],
)
def test_a_turn_that_is_to_be_continued_is_cut_off(response):
    assert fp.unless_cut_off(response) is None


@pytest.mark.parametrize(
    ("between", "text"),
    [
        ({"type": "server_tool_use", "name": "web_search"}, "7\n\n12"),
        ({"type": "thinking", "thinking": "No."}, "7\n\n12"),
        ({"type": "text", "text": "3", "phase": "commentary"}, "7\n\n12"),
        ({"type": "text", "text": ""}, "712"),
    ],
)
def test_text_is_not_glued_across_a_block_of_another_kind(between, text):
    parts = [{"type": "text", "text": "7"}, between, {"type": "text", "text": "12"}]
    assert fp.reply_text({"type": "ai", "content": parts}) == text


@pytest.mark.filterwarnings("ignore:.*is unreadable")
def test_a_files_rollout_may_be_truncated_or_errored(tmp_path):
    def trace(**more):
        nodes = [{"sampled": True, "message": assistant("7")}]
        return {"task": {"data": {"answer": "7"}}, "nodes": nodes, "ok": True, **more}

    old = {"completion": "7", "answer": "7", "is_truncated": False, "error": None}
    for rows in (
        [old, old | {"is_truncated": True}, old | {"error": {"error": "Timeout"}}],
        [trace(), trace(stop_condition="max_turns"), trace(ok=False, errors=[{"message": "a"}])],
    ):
        (path := tmp_path / "rows.jsonl").write_text("\n".join(map(json.dumps, rows)))
        summary = fp.runs.score(path, WHOLE).as_dict()
        assert [summary[key] for key in ("correct", "no_answer", "unreadable")] == [1, 1, 1]


def test_a_judge_rubric_scores_again_over_a_connection_that_was_kept():
    async def agreed(judge, prompt, completion, answer):
        return float(await judge(prompt, completion, answer) == "yes")

    with serving("yes") as server:
        rubric = fp.JudgeRubric(judge_client=openai.AsyncOpenAI(base_url=server.url, api_key="-"))
        rubric.add_reward_func(agreed)
        assert [rubric.score("4", "4").reward for _ in range(4)] == [1] * 4
        server.reply = choice("yes", "content_filter")
        assert "content_filter" in rubric.score("4", "4").errors["agreed"]


@pytest.mark.parametrize("ending", ["content_filter", "error", "abort"])
def test_a_judges_reply_that_ended_badly_is_no_verdict(ending):
    judged = fp.Judged(fp.boxed, lambda prompt: {"choices": [choice("Verdict: yes", ending)]})
    grade = judged.grade("Four.", "4")
    assert grade.status == "failed" and ending in grade.reason


def test_a_judge_that_fails_is_warned_of_once():
    with serving(401) as server, pytest.warns(RuntimeWarning, match="401") as caught:
        judged = fp.Judged(fp.boxed, server.ask(openai.OpenAI))
        assert [judged("Four.", "4") for _ in range(3)] == [0] * 3
    assert sum("judge raised" in str(one.message) for one in caught) == 1
