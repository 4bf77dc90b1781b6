"""The real trainers show a reward the rendered prompt, the special tokens and a cut."""

import asyncio

import numpy as np
import pytest
import torch
from datasets import Dataset
from omegaconf import OmegaConf
from tokenizers import Tokenizer, models, pre_tokenizers
from transformers import PreTrainedTokenizerFast

import functional_parsers as fp
from examples.hosts import with_trl, with_verl

from ...chat import user

WORDS = ["<pad>", "<eos>", "[THINK]", "[/THINK]", "<think>", "</think>", "?", r"\boxed{4}"]
TURNS = [
    ("?", r"\boxed{4} <eos>", 1),
    ("?", r"\boxed{4} ?", 0),
    ("?", r"[THINK] \boxed{4} [/THINK] ? <eos>", 0),
    ("?", r"[THINK] ? [/THINK] \boxed{4} <eos>", 1),
    ("? <think>", r"\boxed{4} <eos>", 0),
    ("? <think>", r"? </think> \boxed{4} <eos>", 1),
]


def tokenizer_of(words):
    split = Tokenizer(models.WordLevel({word: at for at, word in enumerate(words)}, unk_token="?"))
    split.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    split.add_special_tokens(words[:4])
    return PreTrainedTokenizerFast(tokenizer_object=split, eos_token="<eos>", pad_token="<pad>")


@pytest.mark.parametrize("has_lengths", [False, True])
def test_verl_loads_our_manager_as_the_example_says(has_lengths):
    from verl import DataProto
    from verl.trainer.ppo.reward import load_reward_manager

    config = OmegaConf.from_dotlist(with_verl.__doc__.split()[-4:])
    config.reward.custom_reward_function.update(path=with_verl.__file__, name="compute_score")
    tokenizer = tokenizer_of(WORDS)
    prompts, responses, scores = map(list, zip(*TURNS, strict=True))
    side = "right" if has_lengths else "left"
    asked = tokenizer(prompts, padding=True, padding_side=side, return_tensors="pt")
    said = tokenizer(responses, padding=True, padding_side="right", return_tensors="pt")
    mask = torch.cat([asked.attention_mask, said.attention_mask], dim=1)
    fields = {
        "data_source": ["maths"] * len(TURNS),
        "reward_model": np.array([{"ground_truth": "4"}] * len(TURNS)),
        "raw_prompt": np.array([[user("?")]] * len(TURNS)),
        "__num_turns__": np.array([2] * len(TURNS)),
    }
    if has_lengths:
        fields["prompt_len"] = asked.attention_mask.sum(1).numpy()
        fields["response_len"] = said.attention_mask.sum(1).numpy()
    tensors = {"prompts": asked.input_ids, "responses": said.input_ids, "attention_mask": mask}
    batch = DataProto.from_dict(tensors, fields)
    manager = load_reward_manager(
        config, tokenizer, reward_router_address=None, reward_model_tokenizer=None
    )
    results = [asyncio.run(manager.run_single(batch[at : at + 1])) for at in range(len(TURNS))]
    assert [result["reward_score"] for result in results] == scores
    assert [result["reward_extra_info"]["acc"] for result in results] == scores
    assert type(manager).assemble_rm_scores(batch, scores).sum(1).tolist() == scores


@pytest.mark.parametrize("thinks", [True, False])
def test_trl_shows_its_template_and_its_cuts_with_no_option(thinks, tmp_path):
    from trl import GRPOConfig, GRPOTrainer

    model, tokenizer = with_trl.tiny_model()
    tokenizer.chat_template = "? {% if add_generation_prompt and thinks %}<think>{% endif %}"
    reward = fp.Reward(fp.number, fp.number_match)
    settings = GRPOConfig(
        str(tmp_path),
        max_steps=1,
        max_completion_length=2,
        per_device_train_batch_size=128,
        chat_template_kwargs={"thinks": thinks},
        logging_steps=1,
        log_completions=True,
        use_cpu=True,
        bf16=False,
        report_to="none",
    )
    rows = Dataset.from_list([{"prompt": [user("?")], "answer": ["4", "3"]}] * 16)
    trainer = GRPOTrainer(model, fp.hosts.for_trl(reward), settings, rows, None, tokenizer)
    trainer.train()
    logged = trainer.state.log_history[0]
    assert (logged["rewards/number_number_match/mean"] == 0) is thinks
    again = list(fp.runs.grades(list(tmp_path.glob("completions/*.parquet")), reward))
    cuts = [row["number_number_match/is_truncated"] for row in again]
    assert 0 < sum(cuts) / len(cuts) == logged["completions/clipped_ratio"]
    if not thinks:
        assert [row["score"] for row in again] == [row[reward.__name__] for row in again]
