"""An lm-eval task with our filter, run on a model that gives canned replies."""

import os
from typing import Any

# The libraries read these when they are imported, and otherwise report their use.
os.environ.update(HF_HUB_OFFLINE="1", HF_HUB_DISABLE_TELEMETRY="1")

import lm_eval
from datasets import Dataset
from lm_eval.models.dummy import DummyLM

import functional_parsers as fp

REPLIES = {"600 * 2?": "The answer is $1,200. That took 1 step.", "3 + 4?": "It is 7 or 8."}
QUESTIONS = {"question": list(REPLIES), "answer": ["1200", "7"]}

# In a task's YAML, write `function: !function module.name`.
FILTERS = [{"function": fp.hosts.for_lm_eval(fp.number)}, {"function": "take_first"}]
TASK = {
    "task": "sums",
    "custom_dataset": lambda **_: {"test": Dataset.from_dict(QUESTIONS)},
    "test_split": "test",
    "output_type": "generate_until",
    "doc_to_text": "question",
    "doc_to_target": "answer",
    "filter_list": [{"name": "number", "filter": FILTERS}],
    "metric_list": [{"metric": "exact_match"}],
}


class Canned(DummyLM):
    def generate_until(self, requests: list[Any], disable_tqdm: bool = False) -> list[str]:
        return [REPLIES[request.args[0]] for request in requests]


def evaluate() -> dict[str, Any]:
    return lm_eval.simple_evaluate(Canned(), tasks=[TASK], bootstrap_iters=0)


if __name__ == "__main__":
    print(evaluate()["results"]["sums"])
