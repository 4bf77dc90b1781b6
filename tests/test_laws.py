"""The laws that every built-in step keeps."""

import copy
import os
import pickle
import subprocess
import sys
from pathlib import Path

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import functional_parsers as fp
from functional_parsers.testing import hostile_text

from .chat import assistant
from .steps import HOSTILE, NAMES, RECORDS, STEPS, TEXT_STEPS

texts = hostile_text() | st.lists(st.sampled_from([*HOSTILE, "}", "\\"])).map("".join)


@pytest.mark.parametrize("step", STEPS, ids=repr)
def test_none_passes_through(step):
    assert step(None) is None


@given(texts)
def test_any_string_gives_a_result_that_explain_agrees_with(text):
    for step in STEPS:
        trace = fp.explain(step, text)
        assert step(text) == trace.value
        assert (trace.value is None) == bool(trace.reason)
        assert not trace.span or 0 <= trace.span[0] <= trace.span[1] <= len(text)


# A step, what follows the flood, its answer, and the floods that leave something open around it.
AFTER_A_FLOOD = [
    (fp.strip_think, "</think>7", "7", []),
    (fp.boxed, r"\boxed{7}", "7", []),
    (fp.Tag("answer"), "<answer>7</answer>", "7", []),
    (fp.Tag("answer", ignore_case=True, attributes=True), "<ANSWER n=1>7</answer>", "7", []),
    (fp.After("####"), "#### 7", "7", []),
    (fp.Pattern(r"x(\d)"), "x7", "7", []),
    (fp.number, "The answer is 7.", 7, ["<think>"]),
    (fp.expression, "The answer is 7x + 1.", "7x + 1", ["<think>"]),
    (fp.choice, "The answer is (C).", "C", ["<think>"]),
    (fp.verdict, "Verdict: no", False, ["<think>"]),
    (fp.final_answer, "The answer is Oslo.", "Oslo", ["<think>"]),
    (fp.judge_score, "Score: 7/10", 7, ["<think>"]),
    (fp.multi_select, "The answer is A and C.", ("A", "C"), ["<think>"]),
    (fp.preference, "Verdict: [[B>A]]", "B", ["<think>"]),
    (fp.Field("tone"), "Tone: 4", "4", ["<think>", '{"a":']),
    (fp.items, "Answer:\n- a\n- b", ("a", "b"), ["{", "[", "[f(a=", '{"a":', "<answer>"]),
    (fp.grid, "Output:\n7 8\n8 7", ((7, 8), (8, 7)), ["<answer>"]),
    (fp.json_value, '```json\n{"b": 7}\n```', {"b": 7}, ["[", '{"a":']),
    (fp.code_block, "~~~\n7\n~~~", "7", ["`"]),
    (
        fp.ToolCalls(strict=False),
        '<tool_call>{"name": "g"}</tool_call>',
        (fp.ToolCall("g", {}),),
        [],  # A whole call ends a block that was left open.
    ),
]


@pytest.mark.parametrize("unit", HOSTILE)
def test_a_flood_of_markers_is_read_to_the_end(unit):
    # test_growth.py counts the work. This checks that the answer is still found.
    flood = unit * (3_000 // len(unit))
    for step, ending, answer, left_open in AFTER_A_FLOOD:
        assert step(f"{flood}\n\n{ending}") == (None if unit in left_open else answer), step


@pytest.mark.parametrize("step", TEXT_STEPS, ids=repr)
@pytest.mark.parametrize(
    ("value", "message"),
    [
        ([assistant("a")], r"a list of messages\. Put reply_text before it"),
        (b"a", "bytes. Decode them"),
        (["a"], r"each\("),
    ],
)
def test_a_text_step_names_the_fix_for_other_input(step, value, message):
    with pytest.raises(TypeError, match=message):
        step(value)


@pytest.mark.parametrize("record", RECORDS, ids=repr)
def test_a_record_is_a_value(record):
    copies = [copy.copy(record), copy.deepcopy(record), pickle.loads(pickle.dumps(record))]
    for other in [*copies, fp.load(repr(record), NAMES)]:
        assert other == record
        assert hash(other) == hash(record)
    assert [other for other in RECORDS if other == record] == [record]
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        setattr(record, attrs.fields(type(record))[0].name, None)


def test_repr_is_the_same_in_every_process():
    program = "from tests.steps import RECORDS; print(ascii(RECORDS))"
    for seed in "12":
        printed = subprocess.check_output(
            [sys.executable, "-c", program],
            cwd=Path(__file__).parent.parent,
            env={**os.environ, "PYTHONHASHSEED": seed},
            text=True,
        )
        assert printed.strip() == ascii(RECORDS)


@pytest.mark.parametrize(
    ("record", "text"),
    [
        (fp.Boxed(pick="last"), "Boxed()"),
        (fp.Tag(name="a", pick="all"), "Tag('a', pick='all')"),
        (fp.reply_text, "pipe(select_last_assistant, join_text_parts)"),
        (fp.or_else(fp.extract(assistant), 0), "or_else(extract(assistant), 0)"),
    ],
)
def test_repr_is_the_call_without_defaults(record, text):
    assert repr(record) == text
