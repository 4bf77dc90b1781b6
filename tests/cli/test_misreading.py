"""A file is read as its writer meant it, or there is a warning that names the cause."""

import json

import pytest

from ..chat import assistant
from .shell import jsonl, run, saved, summary_of

REPLY = "Four and four are added together here, so the answer is 8."
ASKED = "Which number is 8, if it is written out at some length as this is?"
RESULTS = {
    "name": "sums",
    "results": [
        {
            "question": f"What is {n} + 0?",
            "expected_answer": str(n),
            "score": 0.5,
            "completions": [
                {"full_response": f"#### {x}", "score": int(x == n)} for x in (n, 0, 0)
            ],
        }
        for n in (1, 2)
    ],
}
KEYED = {key: {"response": f"#### {key}", "answer": "1"} for key in "123"}


def scored(text, *args):
    result = run("score", "-", "--json", *args, stdin=text.encode())
    return result.status, json.loads(result.out), result.err


@pytest.mark.parametrize(
    ("text", "paths", "counts"),
    [
        (json.dumps(RESULTS, indent=2), ["results.*.completions.*.full_response"], (6, 2, 2)),
        (json.dumps(RESULTS), ["completions.*.full_response"], (6, 2, 2)),
        (
            json.dumps(RESULTS),
            ["results.*.completions.*.full_response", "results.*.expected_answer"],
            (6, 2, 2),
        ),
        (jsonl([RESULTS] * 2), ["results.*.completions.*.full_response"], (12, 4, 2)),
        (json.dumps(RESULTS["results"]), ["*.completions.*.full_response"], (6, 2, 2)),
        (json.dumps(KEYED), ["*.response", "*.answer"], (3, 1, None)),
        (json.dumps({"a": {"by_id": KEYED}}), ["a.by_id.*.response"], (3, 1, None)),
        (jsonl([{"out": ["#### 1", "#### 2"], "key": [2, 2]}] * 2), ["out.*", "key.*"], (4, 2, 2)),
        (
            jsonl([{"out": "#### 2", "keys": [{"n": 1}, {"n": 2}]}] * 2),
            ["out", "keys.*.n"],
            (2, 2, None),
        ),
        (
            jsonl([{"answer": 1, "a": {"t": "#### 1"}, "b": {"t": "#### 2"}}] * 2),
            ["*.t"],
            (4, 2, 2),
        ),
    ],
    ids=range(10),
)
def test_a_wildcard_stands_for_every_item(text, paths, counts):
    flags = zip(["--completion-field", "--answer-field"], paths, strict=False)
    status, summary, said = scored(text, *(word for flag in flags for word in flag))
    assert (status, said) == (0, "")
    assert (summary["rows"], summary["correct"], summary.get("questions")) == counts


def test_a_nested_sample_has_the_fields_of_every_level(tmp_path):
    args = "--completion-field", "completions.*.full_response", "-o", tmp_path / "out.json"
    assert list(scored(json.dumps(RESULTS), *args, "--by", "name")[1]["by"]) == ["sums"]
    second = json.loads((tmp_path / "out.json").read_text())[1]
    expected = {"full_response": "#### 0", "score": 0, "outer_score": 0.5, "sample": 2}
    assert second.items() >= (expected | {"question": "What is 1 + 0?"}).items()
    assert "completions" not in second


@pytest.mark.parametrize(
    ("row", "better"),
    [
        ({"code": [REPLY], "pred": ["8"], "gt_cot": REPLY * 2, "question": ASKED}, "code"),
        ({"prediction": "B", "model_outputs": REPLY}, "model_outputs"),
        ({"response": "8", "raw_response": REPLY}, "raw_response"),
        ({"text": ASKED, "llm_reply": "8"}, "llm_reply"),
        ({"messages": [{"role": "user", "content": ASKED}], "result": REPLY}, "result"),
        ({"completion": "", "meta": {"generated": REPLY}}, "meta.generated"),
        ({"completions": [{"short": "8", "full": REPLY}]}, "completions.*.full"),
        ({"output": {"words": REPLY}}, "output.words"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_likelier_completion_is_named_and_the_run_fails(row, better):
    text = jsonl([row | {"answer": "8"}] * 3)
    status, _, said = scored(text)
    assert status == 1
    assert f"--completion-field {better!r}" in said
    assert scored(text, "--completion-field", better)[::2] == (0, "")


@pytest.mark.parametrize(
    "row",
    [
        {"prediction": "8", "question": ASKED, "context": REPLY, "solution": REPLY},
        {"response": "8", "reasoning": REPLY, "response_time": "2025-01-02 03:04:05 on day 8"},
        {"completion": "8", "judge_response": REPLY, "notes": REPLY},
        {"messages": [assistant(REPLY)], "last_reply": REPLY},
        {"completion": [assistant("", tool_calls=[{"function": {"name": "f"}}])]},
        {"completion": [assistant("", reasoning_content="Hmm")]},
        {"completion": REPLY, "target": "8.", "gold": "4 + 4\n#### 8"},
    ],
    ids=range(7),
)
def test_a_sound_file_gets_no_warning(row):
    assert scored(jsonl([row | {"answer": "8"}] * 3))[::2] == (0, "")


def test_a_field_that_was_named_is_not_doubted():
    assert scored(jsonl([{"pred": "8", "code": REPLY}]), "--completion-field", "pred")[::2] == (
        0,
        "",
    )


def test_an_answer_that_may_be_the_model_s_own_is_pointed_out():
    _, _, said = scored(jsonl([{"completion": REPLY, "answer": "8", "ground_truth": "9"}]))
    assert "--answer-field 'ground_truth'" in said


def test_groups_that_look_alike_are_pointed_out():
    rows = [{"completion": REPLY, "answer": 8, "model": name} for name in ("base", "Base ")]
    assert "'base' and 'Base ' were counted as two" in scored(jsonl(rows), "--by", "model")[2]


@pytest.mark.parametrize(
    ("lines", "rows", "warning"),
    [
        (["#### 8;8", "Total;8"], 2, "line 3 looks like a row of totals, but was scored"),
        (["#### 8;8", "Subtotal;8", "#### 8;8"], 3, "line 3 looks like a row of totals"),
        (["(text);-", "#### 8;8"], 2, "line 2 looks like a row of units, but was scored"),
        (["#### 2.125;2,125"], 1, "line 2: the reference '2,125' was read as it is written, but"),
        (["#### 1260;1.260"], 1, "points between its thousands"),
        (["#### -7;(7)"], 1, "a negative number"),
        (["#### 2/3;2-Mar"], 1, "became a date"),
        (["#### 8;#N/A"], 1, "a missing value"),
        (["#### 123456789012;1.23457E+11"], 1, "was rounded"),
        (["a" * 32_767 + ";8"], 1, "Excel's 32,767 characters"),
        (["[{'role': 'user'} {'role': 'assistant'}];8"], 1, "looks like messages"),
        (["(B);B", "#### 2.5;2.5", "Total is 8;8"], 3, None),
    ],
    ids=range(12),
)
def test_what_a_spreadsheet_adds_or_alters_gets_a_warning(lines, rows, warning):
    _, summary, said = scored("\n".join(["completion;answer", *lines, ""]))
    assert summary["rows"] == rows
    assert warning in said if warning else not said


@pytest.mark.parametrize(
    ("names", "correct", "reading"),
    [(["completion", "answer"], 0, "as a table"), (["responses", "answer"], 2, "as one question")],
)
def test_an_object_of_equal_lists_says_how_it_was_read(names, correct, reading):
    lists = dict(zip(names, [["#### 1", "#### 2"], ["2", "1"]], strict=True))
    _, summary, said = scored(json.dumps(lists))
    assert summary["correct"] == correct
    assert reading in said


def test_an_empty_id_is_no_question():
    assert "pass_at" not in scored("id,completion,answer\n,#### 5,5\n,#### 6,5\n")[1]


def lm_eval_samples(**doc):
    """A task whose `doc_to_choice` is ["no", "yes"], and a model that always says "yes"."""
    same = {"doc": doc, "resps": [["yes"]], "filtered_resps": ["yes"], "filter": "none"}
    return [{"doc_id": n, "target": str(n), "exact_match": float(n), **same} for n in (0, 1)]


@pytest.mark.parametrize(
    ("doc", "configured", "counts"),
    [
        ({}, ["no", " yes"], (1, 1, 0)),
        ({"labels": ["no", "yes"]}, "{{labels}}", (1, 1, 0)),
        ({"choices": ["no", "yes"]}, None, (1, 1, 0)),
        ({"choices": ["red", "blue"]}, None, (0, 0, 2)),
        ({}, "def doc_to_choice(doc): ...", (0, 0, 2)),
        ({}, None, (0, 0, 2)),
    ],
)
def test_an_lm_eval_index_is_looked_up_or_left_ungraded(tmp_path, doc, configured, counts):
    date = "2025-01-02T03-04-05.678"
    if configured:
        results = {"configs": {"my_task": {"doc_to_choice": configured}}}
        (tmp_path / f"results_{date}.json").write_text(json.dumps(results))
    path = saved(tmp_path, lm_eval_samples(**doc), f"samples_my_task_{date}.jsonl")
    result = run("score", path, "--json", "-e", 'Pattern("(.+)")')
    assert tuple(json.loads(result.out)[key] for key in ("correct", "wrong", "ungraded")) == counts
    assert ("target is an index" in result.err) == bool(counts[2])


@pytest.mark.parametrize(
    ("more", "rows"),
    [
        ({"resps": [[["-0.8", "False"]], [["-0.9", "False"]]]}, 0),
        ({"arguments": {"gen_args_0": {"arg_0": "Text."}}}, 0),
        ({"metrics": ["word_perplexity"]}, 0),
        ({"arguments": {"gen_args_0": {"arg_0": "1 - 13.5?", "arg_1": {"until": ["\n"]}}}}, 1),
    ],
)
def test_an_lm_eval_log_likelihood_is_no_completion(tmp_path, more, rows):
    path = saved(tmp_path, [{"doc_id": 0, "target": "-12.5", "resps": [["-12.5"]]} | more])
    assert summary_of(path, "-e", "number", "-m", "number", status=1 - rows)["correct"] == rows
