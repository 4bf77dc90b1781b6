"""An inspect-ai eval of its mock model, with our scorer."""

import tempfile

import inspect_ai
from inspect_ai.dataset import Sample
from inspect_ai.log import EvalLog
from inspect_ai.model import ModelOutput, ModelUsage, get_model

import functional_parsers as fp

REPLIES = [r"\boxed{\frac12}", r"\boxed{2}", "No idea.", r"\boxed{1}"]
TARGETS = ["0.5", ["3", "-3"], "4", " "]


def evaluate(folder: str, **options: object) -> EvalLog:
    outputs = [ModelOutput.from_content("mockllm", reply) for reply in REPLIES]
    for output in outputs:
        output.usage = ModelUsage()  # Otherwise the mock model downloads a tokenizer to count.
    task = inspect_ai.Task(
        dataset=[Sample("What is it?", target=target) for target in TARGETS],
        scorer=fp.hosts.for_inspect(fp.Reward(fp.boxed, fp.math_match)),
    )
    model = get_model("mockllm/model", custom_outputs=outputs)
    return inspect_ai.eval(task, model, log_dir=folder, max_samples=1, display="none", **options)[0]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        print(evaluate(folder).results.scores[0].metrics["accuracy"].value)
