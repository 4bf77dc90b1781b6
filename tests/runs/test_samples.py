"""Rows that are in memory, and what is looked up in them."""

import dataclasses
import subprocess
import sys

import numpy
import pandas
import pyarrow
import pydantic
import pytest

from functional_parsers import runs
from functional_parsers.runs.files._sample import id_of, prompt_of

from ..chat import assistant

ROWS = [
    {"id": "a", "completion": [assistant("1")], "answer": 1.0},
    {"id": "b", "completion": [assistant("2")], "answer": None},
]
FIELDS = {"id": str, "completion": list, "answer": float | None}
Record = dataclasses.make_dataclass("Record", FIELDS.items())
Model = pydantic.create_model("Model", **{name: (kind, ...) for name, kind in FIELDS.items()})
HELD = {
    "a list": lambda: ROWS,
    "a generator": lambda: iter(ROWS),
    "columns": lambda: {name: [row[name] for row in ROWS] for name in FIELDS},
    "pandas": lambda: pandas.DataFrame(ROWS).set_index("id"),
    "pandas, with arrays": lambda: pyarrow.Table.from_pylist(ROWS).to_pandas().convert_dtypes(),
    "NumPy's scalars": lambda: [r | {"answer": numpy.float32(r["answer"] or "nan")} for r in ROWS],
    "Arrow": lambda: pyarrow.Table.from_pylist(ROWS),
    "dataclasses": lambda: [Record(**row) for row in ROWS],
    "pydantic": lambda: [Model(**row) for row in ROWS],
}


@pytest.mark.parametrize("kind", HELD)
def test_every_holder_gives_the_same_rows(kind):
    graded = list(runs.grades(HELD[kind]()))
    assert [(row["id"], row["completion"]) for row in graded] == [
        (row["id"], row["completion"]) for row in ROWS
    ]
    assert [(row["parsed_answer"], row["status"]) for row in graded] == [
        (1, "correct"),
        (2, "ungraded"),
    ]


@pytest.mark.parametrize(
    ("held", "cause"),
    [
        (ROWS[0], "Put a single row in a list"),
        (7, "a path or an iterable of rows"),
        ({"train": pyarrow.Table.from_pylist(ROWS)}, "has the splits train"),
        (pandas.DataFrame([[1, 2]], columns=["answer"] * 2), "two columns named 'answer'"),
    ],
)
def test_what_holds_no_rows_is_refused(held, cause):
    with pytest.raises(ValueError, match=cause):
        runs.score(held)


def test_a_broken_row_does_not_shift_the_positions_after_it():
    last = {"responses": ["a", "b"], "answer": "b"}
    with pytest.warns(UserWarning, match="row 2 is unreadable"):
        result = runs.diff([last, 7, last], [last, {"responses": ["c"], "answer": "c"}, last])
    assert (result.questions, result.only_b, result.difference) == (2, 1, 0)


def test_each_sample_has_its_own_logged_reward():
    row = {"responses": ["1", "2", "2"], "answer": "2", "reward": [0, 0, 1]}
    (example,) = runs.audit([row], logged="reward").signs["disagrees_with_logged"].examples
    assert example.where.endswith("row 1, sample 2")


def episode(**trace):
    nodes = [{"message": assistant("1"), "sampled": True}]
    return {"task": {}, "traces": [{"nodes": nodes}, {"nodes": nodes, **trace}]}


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ({"completion": "1", "Finish Reason": "length"}, [True]),
        ({"completion": "1", "finish_reason": "stop", "truncated": "False"}, [False]),
        ({"completion": "1", "is_truncated": "True"}, [True]),
        ({"responses": ["1", "2"], "finish_reasons": ["stop", "length"]}, [False, True]),
        ({"outputs": [{"index": 0, "text": "1", "finish_reason": "length"}]}, [True]),
        (episode(calls=[{"finish_reason": "length"}]), [False, True]),
        (episode(stop_condition="max_output_tokens"), [False, True]),
    ],
)
def test_the_token_limit_is_told_for_each_sample(row, expected):
    examples = runs.audit([row]).signs["cut_off"].examples
    assert [example.sample.index for example in examples] == [
        index for index, is_cut_off in enumerate(expected) if is_cut_off
    ]


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ({"completion": "1", "question_id": 7, "Problem": "Why?"}, ("7", "Why?")),
        ({"messages": [{"role": "user", "content": "Why?"}, assistant("1")]}, (None, "Why?")),
        ({"completion": "1", "prompt": '[{"role": "user", "content": "Why?"}]'}, (None, "Why?")),
        ({"doc_id": 0, "resps": [["1"]], "doc": {"question": "Why?"}}, ("0", "Why?")),
        ({"completion": "1", "id": ""}, (None, None)),
    ],
)
def test_a_question_s_id_and_prompt_are_found(row, expected):
    (example,) = runs.audit([row | {"truncated": True}]).signs["cut_off"].examples
    sample = example.sample
    assert (id_of(sample), prompt_of(sample)) == expected


def test_text_files_need_no_extra(tmp_path):
    (tmp_path / "rows.jsonl").write_text('{"completion": "#### 1", "answer": "1"}\n' * 2)
    script = (
        "import sys; sys.modules.update(dict.fromkeys(['msgspec', 'pyarrow', 'zstandard']))\n"
        "from functional_parsers import runs; print(runs.score(sys.argv[1]).correct)"
    )
    assert (
        subprocess.check_output([sys.executable, "-c", script, tmp_path / "rows.jsonl"]).strip()
        == b"2"
    )
