"""What a host knows of how a turn began and ended reaches the reward."""

import asyncio

import pytest

import functional_parsers as fp
from functional_parsers.hosts import for_lm_eval, for_trl, for_verl

BOXED = fp.Reward(fp.boxed)
OPENED = "<|im_start|>assistant\n<think>\n"
CLOSES, DRAFT = r"a</think>\boxed{4}", r"so \boxed{4}, or"


def asked(question):
    return [{"role": "user", "content": question}]


def trl(reward, completions, **columns):
    return for_trl(reward)(completions=completions, answer=["4"] * len(completions), **columns)


@pytest.mark.parametrize("reward", [BOXED, fp.think_format, fp.Rubric([BOXED])])
@pytest.mark.parametrize("prompt", [OPENED, asked("2 + 2?")])
def test_a_draft_in_a_block_that_the_template_opened_is_not_paid(reward, prompt):
    assert trl(reward, [CLOSES, CLOSES, DRAFT], prompts=[prompt] * 3) == [1, 1, 0]


@pytest.mark.parametrize(
    ("closing", "of", "paid"), [(1, 2, 1), (2, 8, 0), (2, 9, 1), (3, 12, 0), (0, 4, 1)]
)
def test_it_takes_two_samples_and_a_quarter(closing, of, paid):
    assert trl(BOXED, [CLOSES] * closing + [DRAFT] * (of - closing))[-1] == paid


def test_one_prompts_samples_say_nothing_of_another():
    prompts = [asked("a"), asked("b")] * 3
    assert trl(BOXED, [CLOSES, DRAFT] * 2 + [DRAFT] * 2, prompts=prompts) == [1, 1, 1, 1, 0, 1]


def test_samples_with_their_own_copy_of_an_image_are_one_group():
    prompts = [asked([{"type": "image", "image": object()}]) for _ in range(3)]
    assert trl(BOXED, [CLOSES, CLOSES, DRAFT], prompts=prompts) == [1, 1, 0]


def test_a_rendered_prompt_outranks_the_batch():
    assert trl(BOXED, [CLOSES, CLOSES, DRAFT], prompts=["<|im_start|>assistant\n"] * 3) == [1] * 3


@pytest.mark.parametrize("completions", [[CLOSES, CLOSES, DRAFT], [7, {"a": 1}, None]])
def test_a_users_function_gets_the_completion_as_it_came(completions):
    seen = []
    trl(lambda completion, answer: seen.append(completion) or 0, completions)
    assert seen == completions


def test_ms_swifts_columns():
    texts = [CLOSES, CLOSES, DRAFT, CLOSES, DRAFT]
    columns = {
        "messages": [
            [*asked(question), {"role": "assistant", "content": text}]
            for question, text in zip("aaaab", texts, strict=True)
        ],
        "prompt_id": list("aaaab"),
        "finish_reason": ["stop", "stop", "stop", "length", "stop"],
        "is_truncated": [False, False, False, True, False],
        "rollout_infos": [{}] * 5,
        "trainer_state": object(),
    }
    assert trl(BOXED, texts, **columns) == [1, 1, 0, 0, 1]
    assert trl(lambda completion, answer, prompt: len(prompt), texts, **columns) == [1] * 5


def test_verls_batch_is_grouped_by_question():
    scores = for_verl(BOXED)(
        data_sources=["maths"] * 4,
        solution_strs=[CLOSES, CLOSES, DRAFT, DRAFT],
        ground_truths=["4"] * 4,
        extra_infos=[{"index": index} for index in (0, 0, 0, 1)],
    )
    assert scores == [1, 1, 0, 1]


def test_lm_eval_shows_it_by_its_replies():
    adapter = for_lm_eval(BOXED)
    assert adapter.apply([[CLOSES], [CLOSES], [DRAFT]]) == [["4"], ["4"], ["[invalid]"]]
    assert adapter.process_results({"answer": "4"}, [[CLOSES, CLOSES, DRAFT, DRAFT]])["acc"] == 0.5


@pytest.mark.parametrize(
    ("texts", "more", "expected"),
    [
        ([CLOSES, CLOSES, DRAFT], {}, [1, 1, 0]),
        ([CLOSES, DRAFT], {"prompt": OPENED}, [1, 0]),
        ([CLOSES], {"is_truncated": True}, [0]),
    ],
)
def test_a_reward_in_a_rubric_reads_the_rollouts_state(texts, more, expected):
    states = [{"prompt": asked("?"), "completion": text, "answer": "4", **more} for text in texts]
    asyncio.run(fp.Rubric([BOXED]).score_group(states))
    assert [state["reward"] for state in states] == expected
