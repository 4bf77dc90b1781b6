"""What a trainer's tokenizer and its logs add to a completion's text."""

import json
from types import SimpleNamespace

import pytest

import functional_parsers as fp

from ..chat import assistant, user

PIECES = ["<|im_end|>", r"\boxed{4}", " or", "</think>", " "]


class Tokenizer:
    def decode(self, ids, skip_special_tokens):
        return "".join(PIECES[at] for at in ids if at or not skip_special_tokens)

    def apply_chat_template(self, messages, thinks=True, **options):
        return "<|im_start|>assistant\n" + ("<think>\n" if thinks else "")


class Trainer:
    processing_class, max_completion_length = Tokenizer(), 3

    def __init__(self, thinks=False, **generation_kwargs):
        self.chat_template_kwargs = {"thinks": thinks}
        self.args = SimpleNamespace(generation_kwargs=generation_kwargs)

    def log_metric(self, name, value):
        raise AssertionError("A reward with no parts logs no metric.")


def called(adapter, ids, **more):
    completion = [assistant(Tokenizer().decode(ids, True))]
    batch = {"prompts": [[user("?")]], "completion_ids": [ids], "answer": ["4"]}
    return adapter([completion], **batch | more)[0]


@pytest.mark.parametrize(("ids", "score"), [([3, 1, 0], 1), ([1, 0], 0), ([3, 1, 4], 0), ([], 0)])
def test_a_tokenizer_shows_an_opened_block_and_a_cut(ids, score):
    assert called(fp.hosts.for_trl(fp.boxed, tokenizer=Tokenizer()), ids) == score


@pytest.mark.parametrize(
    ("trainer", "ids", "score"),
    [
        (Trainer(), [1, 0], 1),
        (Trainer(thinks=True), [1, 0], 0),
        (Trainer(), [1, 2], 0),
        (Trainer(stop=["}"]), [1], 1),
        (Trainer(stop=["!"]), [1, 2, 2], 0),
    ],
)
@pytest.mark.parametrize("tokenizer", [None, Tokenizer()])
def test_the_trainers_own_settings_are_used(trainer, ids, score, tokenizer):
    adapter = fp.hosts.for_trl(fp.boxed, tokenizer=tokenizer)
    assert called(adapter, ids, log_metric=trainer.log_metric) == score


def test_a_function_still_gets_the_messages_as_its_prompt():
    adapter = fp.hosts.for_trl(
        lambda completion, answer, prompt: prompt == [user("?")], tokenizer=Tokenizer()
    )
    assert called(adapter, [1, 0]) == 1


@pytest.mark.parametrize(
    ("answer", "ids", "score"),
    [(["4", "four"], [3, 1, 0], 1), ("[4, 5]", [3, 1, 0], 0), (4, [3, 1, 0], 1), ("4", [3, 1], 0)],
)
def test_trls_log_scores_as_it_did_in_training(answer, ids, score, tmp_path):
    row = {"completion": Tokenizer().decode(ids, True)}

    def log_extra(name, values):
        (row[name],) = values

    adapter = fp.hosts.for_trl(fp.boxed, tokenizer=Tokenizer())
    assert called(adapter, ids, answer=[answer], log_extra=log_extra) == score
    (path := tmp_path / "log.jsonl").write_text(json.dumps(row))
    assert fp.runs.score(path, fp.Reward(fp.boxed)).mean_score == score


def test_lightevals_reasonings_go_with_their_texts(tmp_path):
    response = {"text": ["4", "4", "4"], "reasonings": ["Hm.", None]}
    row = {"doc": {"query": "?", "choices": ["4"], "gold_index": 0}, "model_response": response}
    (path := tmp_path / "details.jsonl").write_text(json.dumps(row))
    assert [one["score"] for one in fp.runs.grades(path, fp.think_format)] == [1, 0, 0]
