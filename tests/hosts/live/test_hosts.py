"""The examples, in the real hosts."""

import doctest
import math
from types import SimpleNamespace

import pytest

import functional_parsers as fp
from examples.hosts import with_inspect, with_lm_eval, with_trl, with_verifiers

from ...cli.shell import summary_of
from ...test_examples import EXAMPLES, run


@pytest.mark.parametrize("prompt", ["2 + 2?", [{"role": "user", "content": "2 + 2?"}]])
def test_trl_trains_on_our_rewards(prompt, tmp_path):
    logged = with_trl.train(prompt, str(tmp_path))
    assert 0 < logged["rewards/number_number_match/mean"] < 1
    assert logged["rewards/think_format/mean"] == 0
    written = summary_of(*tmp_path.glob("completions/*.parquet"), "--extract", "number")
    assert 0 < written["accuracy"] < 1 and written["graded"] == written["rows"] == 256


def test_verl_loads_and_calls_our_score():
    # Its trainer needs a GPU. This is the code with which that loads and calls a reward.
    import numpy as np
    import torch
    from omegaconf import OmegaConf
    from verl import DataProto
    from verl.trainer.ppo.reward import get_custom_reward_fn
    from verl.workers.reward_manager import NaiveRewardManager

    source = {"path": str(EXAMPLES / "hosts/with_verl.py"), "name": "compute_score"}
    score = get_custom_reward_fn(OmegaConf.create({"reward": {"custom_reward_function": source}}))
    texts = [r"\boxed{\frac12}", "No idea."]
    tokenizer = SimpleNamespace(decode=lambda ids, **_: texts[ids[0]])
    ids = torch.tensor([[0], [1]])
    batch = DataProto.from_dict(
        {"prompts": ids, "responses": ids, "attention_mask": torch.ones(2, 2, dtype=torch.long)},
        {"data_source": ["maths"] * 2, "reward_model": np.array([{"ground_truth": "0.5"}] * 2)},
    )
    result = NaiveRewardManager(tokenizer, 0, score)(batch, return_dict=True)
    assert result["reward_tensor"].tolist() == [[1.0], [0.0]]
    assert result["reward_extra_info"]["no_answer"] == [0.0, 1.0]


def test_inspect_scores_with_our_scorer(tmp_path):
    log = with_inspect.evaluate(str(tmp_path))
    *values, failed = (sample.scores["boxed_math_match"].value for sample in log.samples)
    assert values == ["C", "I", "N"]
    assert math.isnan(failed)
    assert log.results.scores[0].metrics["accuracy"].value == pytest.approx(1 / 3)


def test_lm_eval_filters_with_our_extractor():
    results = with_lm_eval.evaluate()
    assert [s["filtered_resps"] for s in results["samples"]["sums"]] == [["1200"], ["[invalid]"]]
    assert results["results"]["sums"]["exact_match,number"] == 0.5


def test_verifiers_scores_a_trace_with_our_rewards():
    trace = with_verifiers.scored(r"\boxed{\frac12}")
    assert set(trace.rewards) == {"boxed_math_match", "think_format"}
    assert (trace.reward, with_verifiers.scored("No idea.").reward) == (1.25, 0.25)


def test_the_datasets_fingerprint_is_the_same_in_every_process(monkeypatch):
    printed = set()
    for seed in "12":
        monkeypatch.setenv("PYTHONHASHSEED", seed)
        printed.add(run("scale/with_datasets.py").stdout)
    (line,) = printed
    assert line.startswith("100.0 of 200")


def test_ray_data_grades_in_its_workers():
    assert "100.0 of 200" in run("scale/with_ray.py").stdout


def test_the_command_line_reads_what_verl_wrote(tmp_path):
    from verl.trainer.ppo.ray_trainer import RayPPOTrainer

    replies = ["#### 4", "#### 5"]
    RayPPOTrainer._write_generations(["?"] * 2, replies, ["4"] * 2, [1, 0], {}, str(tmp_path), 1)
    assert summary_of(tmp_path / "1.jsonl")["pass_at"] == {"1": 0.5, "2": 1}


@pytest.mark.parametrize("log_format", ["eval", "json"])
def test_the_command_line_reads_what_inspect_wrote(tmp_path, log_format):
    log = with_inspect.evaluate(str(tmp_path), log_format=log_format)
    summary = summary_of(log.location, "--extract", "boxed", "--match", "math")
    assert [summary[status] for status in ("correct", "wrong", "no_answer", "ungraded")] == [1] * 4


def test_the_command_line_reads_what_lm_eval_wrote(tmp_path):
    from lm_eval.loggers import EvaluationTracker

    results, tracker = with_lm_eval.evaluate(), EvaluationTracker(output_path=str(tmp_path))
    tracker.general_config_tracker.log_experiment_args("canned", "", None, None, False)
    samples = results.pop("samples")
    tracker.save_results_aggregated(results, samples)
    tracker.save_results_samples("sums", samples["sums"])
    summary = summary_of(*tmp_path.rglob("samples_*.jsonl"), "--extract", "number")
    assert (summary["correct"], summary["no_answer"]) == (1, 1)


def test_the_command_line_reads_what_verifiers_wrote(tmp_path):
    from verifiers.v1.episode import Episode
    from verifiers.v1.utils.trace_store import write_episode

    for trace in map(with_verifiers.scored, [r"\boxed{0.5}", r"\boxed{2}"]):
        write_episode(tmp_path, Episode[with_verifiers.Problem](task=trace.task, traces=[trace]))
    assert summary_of(tmp_path / "traces.jsonl")["pass_at"] == {"1": 0.5, "2": 1}


def test_the_one_docstring_that_needs_its_host():
    session = fp.hosts.for_inspect.__doc__.replace("+SKIP", "+ELLIPSIS")
    test = doctest.DocTestParser().get_doctest(session, vars(fp.hosts).copy(), "", None, 0)
    assert doctest.DocTestRunner().run(test) == (0, 2)
