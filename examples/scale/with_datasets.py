"""Grade a Hugging Face dataset. The fingerprint is the same in every run, so its cache is hit."""

import os

# The libraries read these when they are imported, and otherwise report their use.
os.environ.update(HF_HUB_OFFLINE="1", HF_HUB_DISABLE_TELEMETRY="1")

from datasets import Dataset

import functional_parsers as fp

ROWS = {"completion": [r"\boxed{\frac12}", r"\boxed{3}"] * 100, "answer": ["0.5", "4"] * 100}


def graded(row: dict[str, str], reward: fp.Reward) -> dict[str, float]:
    return {"score": reward(**row)}


if __name__ == "__main__":
    reward = fp.Reward(fp.first_of(fp.boxed, fp.final_answer), fp.math_match)
    scored = Dataset.from_dict(ROWS).map(graded, fn_kwargs={"reward": reward}, num_proc=2)
    print(sum(scored["score"]), "of", len(scored), "with fingerprint", scored._fingerprint)
