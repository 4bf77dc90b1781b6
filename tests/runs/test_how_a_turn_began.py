"""What a file knows of how a turn began and ended reaches the reward."""

import json

import pytest
from click.testing import CliRunner

import functional_parsers as fp
from functional_parsers import runs
from functional_parsers.cli._commands import commands

from ..cli.shell import saved, summary_of

BOXED = fp.Reward(fp.boxed)
OPENED = "<|im_start|>assistant\n<think>\n"
CLOSES, DRAFT = r"a</think>\boxed{4}", r"so \boxed{4}, or"


def rows(texts, **more):
    return [{"completion": text, "answer": "4", **more} for text in texts]


def printed(tmp_path, given, command, *options):
    path = tmp_path / "in.jsonl"
    path.write_text("".join(json.dumps(row) + "\n" for row in given))
    return CliRunner().invoke(commands, [command, str(path), "-e", "boxed", *options]).output


@pytest.mark.parametrize("reward", [BOXED, fp.Rubric([BOXED])])
@pytest.mark.parametrize(
    ("more", "correct"),
    [
        ({"prompt": OPENED}, 0),
        ({"input": "user\n2 + 2?\nassistant\n<think>\n"}, 0),
        ({"prompt": "2 + 2?", "rendered_prompt": OPENED}, 0),
        ({"finish_reason": "length"}, 0),
        ({"Finish Reason": "length"}, 0),
        ({"extra_info": {"truncated": True}}, 0),
        ({"prompt": "Write <think> first. 2 + 2?", "finish_reason": "stop"}, 1),
    ],
)
def test_a_row_says_how_its_turn_began_and_ended(reward, more, correct):
    assert runs.score(rows([DRAFT], **more), reward).correct == correct


def test_lm_evals_samples_hold_the_prompt():
    row = {"doc_id": 0, "resps": [[DRAFT]], "target": "4"}
    assert runs.score([row], BOXED).correct == 1
    assert runs.score([row | {"arguments": {"gen_args_0": {"arg_0": OPENED}}}], BOXED).correct == 0


def test_a_rows_stop_string_is_put_back():
    stopped = rows(["<answer>4"], finish_reason="stop", stop_reason="</answer>")
    assert runs.score(stopped + rows(["<answer>4"]), fp.Tag("answer")).correct == 1


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_models_first_rows_speak_for_all_of_its_rows(jobs):
    thinks = rows([DRAFT] * 99 + [CLOSES] * 101 + [DRAFT] * 200, model="thinks")
    plain = rows([CLOSES] * 100 + [DRAFT] * 300, model="plain")
    mixed = [row for pair in zip(thinks, plain, strict=True) for row in pair]
    summary = runs.score(mixed, BOXED, by="model", jobs=jobs)
    assert {model: one.correct for model, one in summary.by.items()} == {
        "thinks": 101,
        "plain": 400,
    }
    assert "inferred that the prompts of thinks end in <think>" in repr(summary)


def test_a_rendered_prompt_outranks_the_replies():
    summary = runs.score(rows([CLOSES, CLOSES, DRAFT], input="user\n?\nassistant\n"), BOXED)
    assert summary.correct == 3 and "inferred" not in repr(summary)


def test_every_command_reads_the_turn_alike(tmp_path):
    given = rows([CLOSES, CLOSES, DRAFT])
    assert runs.audit(given, BOXED).signs["cut_off"].count == 1
    assert runs.diff(given, rows([DRAFT] * 3), BOXED).a.correct == 2
    assert "inferred" in printed(tmp_path, given, "explain", "--row", "3")


def test_an_eval_may_keep_what_was_cut_off(tmp_path):
    given = rows([DRAFT], finish_reason="length")
    for options, correct in (([], 0), (["--keep-unfinished"], 1)):
        assert summary_of(saved(tmp_path, given), "-e", "boxed", *options)["correct"] == correct


def test_a_row_with_no_model_does_not_pool_the_models_after_it():
    closed, plain = r"Hm.</think>\boxed{1}", r"\boxed{1}"
    rows = [{"completion": closed, "answer": "1"}] * 5
    rows += [{"completion": closed, "answer": "1", "model": "thinks"}] * 20
    rows += [{"completion": plain, "answer": "1", "model": "plain"}] * 3
    summary = fp.runs.score(rows, fp.boxed)
    assert summary.accuracy == 1
    assert "rows with no model" in repr(summary)
