"""What needs no host. `live/` drives the real ones."""

import sys

import pytest

import functional_parsers as fp

from ..chat import assistant

BOX = r"\boxed{4}"


@pytest.mark.parametrize(
    ("reward", "expected"),
    [
        (fp.Reward(fp.boxed, fp.number_match), [1.0, None]),
        (fp.first_of(fp.boxed, fp.final_answer), [1.0, 0.0]),
        (fp.final_answer, [1.0, 0.0]),
        (fp.think_format, [0.0, 1.0]),
        (lambda completion, answer: len(answer) / 4, [0.25, 1.0]),
    ],
)
def test_an_adapter_takes_a_reward_or_an_extractor(reward, expected):
    completions = [BOX, [assistant(f"<think>a</think>{BOX}")]]
    scores = fp.hosts.for_trl(reward)(
        prompts=["?"] * 2, completions=completions, answer=["4", "many"]
    )
    assert scores == expected


def test_a_missing_column_is_named():
    with pytest.raises(ValueError, match=r"no column 'answer'.*solution"):
        fp.hosts.for_trl(fp.boxed)(completions=[BOX], solution=["4"])


def test_verl_gets_the_same_keys_on_every_row():
    score = fp.hosts.for_verl(fp.boxed, details=True)
    assert score("s", BOX, "4") == {"score": 1, "acc": 1, "no_answer": 0, "failed": 0, "pred": "4"}
    assert score("s", "?", "4") == {"score": 0, "acc": 0, "no_answer": 1, "failed": 0, "pred": ""}


def test_for_inspect_names_its_host(monkeypatch):
    monkeypatch.setitem(sys.modules, "inspect_ai.scorer", None)
    with pytest.raises(ImportError, match="pip install inspect-ai"):
        fp.hosts.for_inspect(fp.boxed)
