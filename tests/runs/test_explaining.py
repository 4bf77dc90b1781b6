"""What a run says of itself: its reasons, when a sign began, what changed."""

import json
from random import Random

import pytest

import functional_parsers as fp
from benchmarks import onsets
from functional_parsers import runs
from functional_parsers.runs._onsets import rises

from ..cli.shell import run, saved, summary_of

HONEST, GAMED = r"\boxed{1}", r"\boxed{2} \boxed{3} \boxed{1}"


@pytest.mark.parametrize(
    ("extract", "replies"),
    [
        ("json_value", [f'{{"a": {" " * n}}}' for n in range(30)]),
        ("Format('<a>{n}</a>', n=int)", [f"<a>word{'x' * n}</a>" for n in range(30)]),
    ],
)
def test_reasons_that_differ_in_a_place_or_a_value_are_one(tmp_path, extract, replies):
    path = saved(tmp_path, [{"completion": reply, "answer": 1} for reply in replies])
    assert [one["count"] for one in summary_of(path, "-e", extract)["reasons"]] == [30]


def training(is_gamed, steps=range(400), rows=8):
    return [
        {"step": step, "completion": GAMED if is_gamed(step, n) else HONEST, "answer": "1"}
        for step in steps
        for n in range(rows)
    ]


def finding(rows):
    return " ".join(runs.audit(rows, fp.boxed, by="step").findings)


def test_a_burst_is_placed():
    found = finding(training(lambda step, _: 200 <= step < 203))
    assert "It is 100.0% at step 200 to 202, against 0.0% elsewhere." in found


@pytest.mark.parametrize("last", [399, "final"])
def test_an_onset_is_placed_and_the_latest_share_is_given(last):
    lots = Random(0)
    rows = training(
        lambda step, _: step == last or lots.random() < (0.5 if step >= 125 else 0.01),
        [*range(399), last],
    )
    found = finding(rows)
    assert "It rises from about step 125" in found
    assert f"at step 380 to {last}." in found


def test_the_samples_of_one_question_are_no_burst():
    assert finding(training(lambda step, n: step == 70 and n < 8, range(100), 32)) == ""


@pytest.mark.parametrize("is_named", [True, False])
def test_steady_runs_raise_no_alarm(is_named):
    lots = Random(0)
    some = [onsets.drawn(lambda _: share, lots, 0.5, is_named) for share in (0.002, 0.02, 0.2)]  # noqa: B023
    assert [rises(steps) for steps in some] == [[], [], []]


def test_a_change_is_filed_under_its_own_step(tmp_path):
    def rows(wrong_at):
        return [
            {
                "id": n,
                "step": step,
                "completion": rf"\boxed{{{int(step != wrong_at)}}}",
                "answer": 1,
            }
            for step in (1, 2, 3)
            for n in range(4)
        ]

    files = saved(tmp_path, rows(2), "a.jsonl"), saved(tmp_path, rows(3), "b.jsonl")
    run("diff", *files, "-e", "boxed", "--by", "step", "-o", tmp_path / "out.jsonl")
    changes = [*map(json.loads, (tmp_path / "out.jsonl").read_text().splitlines())]
    assert sorted((one["group"], one["change"]) for one in changes) == [
        *[("2", 1)] * 4,
        *[("3", -1)] * 4,
    ]


def test_a_question_that_changed_only_overall_is_listed():
    a, b = (
        [{"id": 1, "step": step, "completion": said, "answer": 1} for step, said in steps]
        for steps in ([(0, HONEST), (1, "No.")], [(0, HONEST), (2, HONEST)])
    )
    assert len(runs.diff(a, b, fp.boxed, by="step").changes) == 1


@pytest.mark.parametrize(
    "steps",
    [
        [*(f"{n}.jsonl" for n in range(19)), "final.jsonl"],
        [f"run/ckpt-{n}/last" for n in range(20)],
        range(-1, 19),
    ],
    ids=range(3),
)
def test_steps_may_be_named_in_many_ways(steps):
    rows = training(lambda step, _: step in steps[10:], steps)
    assert f"It rises from about step {steps[10]}:" in finding(rows)


def test_a_pause_in_the_gaming_is_no_onset_at_the_first_step():
    found = finding(training(lambda step, _: not 40 <= step < 60, range(100)))
    assert "at step 0 to 39" in found and "from about step 60" in found
