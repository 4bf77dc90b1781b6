"""A few steps of GRPO on a small real model and a CPU, with a format and a weighted reward.

It needs trl, and the model on disk. TRL writes each step's completions under FOLDER:

    hf download HuggingFaceTB/SmolLM2-135M-Instruct
    python examples/models/grpo.py FOLDER
    functional-parsers audit FOLDER/completions/*.parquet --with examples/models/grpo.py \
        --reward reward --logged weighted_accuracy_format
"""

import os
import sys

import functional_parsers as fp

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
reply = fp.Format("Answer: {answer}", answer=int)
accuracy = fp.Reward(fp.first_of(reply.field("answer"), fp.number), fp.number_match)
reward = fp.weighted(accuracy=(accuracy, 1.0), format=(reply.reward(partial=True), 0.5))


def row(a, b):
    chat = [
        {"role": "user", "content": f"{reply.instruction}\n\nWhat is 1 + 1?"},
        {"role": "assistant", "content": reply.write({"answer": 2})},
        {"role": "user", "content": f"What is {a} + {b}?"},
    ]
    return {"prompt": chat, "answer": str(a + b)}


def train(folder, steps=4):
    os.environ.update(HF_HUB_OFFLINE="1", HF_HUB_DISABLE_TELEMETRY="1")  # before the imports
    from datasets import Dataset
    from trl import GRPOConfig, GRPOTrainer

    settings = GRPOConfig(
        folder,
        max_steps=steps,
        max_completion_length=16,
        num_generations=8,
        per_device_train_batch_size=16,
        logging_steps=1,
        log_completions=True,
        num_completions_to_print=1,
        save_strategy="no",
        use_cpu=True,
        bf16=False,
        report_to="none",
    )
    rows = Dataset.from_list([row(a, b) for a in range(2, 6) for b in range(2, 6)])
    trainer = GRPOTrainer(MODEL, fp.hosts.for_trl(reward), settings, rows)
    trainer.train()
    return trainer.state.log_history


if __name__ == "__main__":
    train(sys.argv[1])
