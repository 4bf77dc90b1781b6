"""Two steps of GRPO on a tiny model with random weights, offline and on a CPU."""

import os
import tempfile
from typing import Any

# The libraries read these when they are imported, and otherwise report their use.
os.environ.update(HF_HUB_OFFLINE="1", HF_HUB_DISABLE_TELEMETRY="1")

from datasets import Dataset
from tokenizers import Tokenizer, models, pre_tokenizers
from transformers import GPT2Config, GPT2LMHeadModel, PreTrainedTokenizerFast, set_seed
from trl import GRPOConfig, GRPOTrainer

import functional_parsers as fp

REWARDS = [
    fp.hosts.for_trl(fp.Reward(fp.number, fp.number_match)),
    fp.hosts.for_trl(fp.think_format),
]


def tiny_model() -> tuple[GPT2LMHeadModel, PreTrainedTokenizerFast]:
    vocabulary = {word: index for index, word in enumerate(["<eos>", "?", "3", "4"])}
    words = Tokenizer(models.WordLevel(vocabulary, unk_token="?"))
    words.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer = PreTrainedTokenizerFast(
        tokenizer_object=words, eos_token="<eos>", pad_token="<eos>"
    )
    tokenizer.chat_template = "{% for message in messages %}{{ message.content }} {% endfor %}"
    config = GPT2Config(vocab_size=4, n_embd=8, n_layer=1, n_head=1, bos_token_id=0, eos_token_id=0)
    return GPT2LMHeadModel(config), tokenizer


def train(
    prompt: object, folder: str, rewards: list[Any] = REWARDS, **columns: object
) -> dict[str, float]:
    set_seed(0)
    model, tokenizer = tiny_model()
    trainer = GRPOTrainer(
        model,
        reward_funcs=rewards,
        processing_class=tokenizer,
        train_dataset=Dataset.from_list([{"prompt": prompt, "answer": "4", **columns}] * 16),
        args=GRPOConfig(
            folder,
            max_steps=2,
            max_completion_length=2,
            num_generations=8,
            per_device_train_batch_size=128,
            logging_steps=1,
            log_completions=True,
            use_cpu=True,
            bf16=False,
            report_to="none",
        ),
    )
    trainer.train()
    return {key: value for key, value in trainer.state.log_history[0].items() if "rewards/" in key}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        print(train([{"role": "user", "content": "2 + 2?"}], folder))
