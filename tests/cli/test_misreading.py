"""A file is read as its writer meant it, or what is unclear is refused with the cause."""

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
    said = "".join(line for line in result.err.splitlines(True) if not line.startswith("Chosen"))
    return result.status, result.out and json.loads(result.out), said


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
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_field_that_may_not_be_the_reply_is_refused_with_the_other(row, better):
    text = jsonl([row | {"answer": "8"}] * 3)
    status, _, said = scored(text)
    assert status == 2
    assert f"or {better!r}. Choose one with --completion-field" in said
    assert scored(text, "--completion-field", better)[::2] == (0, "")


@pytest.mark.parametrize(
    "row",
    [
        {"messages": [{"role": "user", "content": ASKED}], "result": REPLY},
        {"completion": "", "meta": {"generated": REPLY}},
        {"completions": [{"short": "8", "full": REPLY}]},
        {"output": {"words": REPLY}},
    ],
    ids=range(4),
)
def test_a_field_with_no_reply_fails_the_run(row):
    status, _, said = scored(jsonl([row | {"answer": "8"}] * 3))
    assert status and "--completion-field" in said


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


def test_an_answer_that_may_be_the_model_s_own_is_not_the_reference():
    rows = [{"completion": REPLY, "answer": "8", "ground_truth": truth} for truth in "889"]
    assert scored(jsonl(rows))[1]["correct"] == 2
    rows = [
        {"completion": REPLY, "answer": "8", "target": "9" if n == 400 else 8} for n in range(500)
    ]
    status, _, said = scored(jsonl(rows))
    assert status == 2 and "'answer' ('8') or 'target' ('9')" in said


def in_a_table(*lines):
    return scored("\n".join(["completion;answer", *lines, ""]))


@pytest.mark.parametrize(
    ("line", "status", "cause"),
    [
        ("Total;8", "unreadable", "a row of totals"),
        ("Subtotal;8", "unreadable", "a row of totals"),
        ("(text);-", "unreadable", "a row of units"),
        ("a" * 32_767 + ";8", "unreadable", "32,767 characters"),
        ("[{'role': 'user'} {'role': 'assistant'}];8", "unreadable", "looks like messages"),
        ("#### -7;(7)", "ungraded", "negative number"),
        ("#### 2/3;2-Mar", "ungraded", "made a date"),
        ("#### 8;#N/A", "ungraded", "a missing value"),
        ("#### 8;#DIV/0!", "ungraded", "a missing value"),
        ("#### 8;NaN", "ungraded", "a missing value"),
        ("#### 123456789012;1.23457E+11", "ungraded", "rounded"),
    ],
    ids=range(11),
)
def test_what_a_spreadsheet_adds_or_damages_is_not_graded(line, status, cause):
    _, summary, said = in_a_table(line, "#### 8;8")
    assert (summary["graded"], summary["accuracy"], summary[status]) == (1, 1, 1)
    assert cause in said and "line 2" in said


@pytest.mark.parametrize(
    "lines",
    [
        ["#### 2.125;2,125", "#### 2.5;2,5", "#### 1260;1.260"],
        ["#### 2125;2,125", "#### 1000;1,000"],
        ["#### 7;7E+00", "#### 1260;1.26E+03"],
        ["#### 1.260;1.260", "#### 2.5;2.5", "Total is 8;8"],
    ],
)
def test_a_column_says_what_its_commas_and_points_are(lines):
    assert in_a_table(*lines)[1]["correct"] == len(lines)


def test_a_point_that_could_be_either_is_refused():
    status, _, said = in_a_table("#### 1260;1.260")
    assert status == 2 and "line 2" in said and "between thousands" in said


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
