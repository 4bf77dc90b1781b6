import ast

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from functional_parsers import Field, JsonValue, explain, grid, json_value, literal, tool_calls

from ..effort import drawn

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize(
    "text",
    [
        *"1,2 (1) (1,) () {} set() -1.5e3 .5 1+2j 0x_f 0b11 1_0 False '' r'\\'' b'\\x00'".split(),
        "{'a': (1, None), 'b': {2, 3},}",
        "[\n  1,\n  [2],\n]",
        "'''a\n'b'''",
        r"'\N{BULLET} \u00e9 \101'",
    ],
)
def test_reads_what_python_does(text):
    assert repr(literal(text)) == repr(ast.literal_eval(text))


@pytest.mark.parametrize(
    "text", [" [1] \n", "`[1]`", "```[1]```", "**[1]**", "```python\n[1]\n```"]
)
def test_code_marks_are_outside_the_span(text):
    trace = explain(literal, text)
    assert (trace.value, text[slice(*trace.span)]) == ([1], "[1]")


def test_an_unknown_escape_keeps_its_backslash_without_a_warning():
    assert literal(r"'\d\\d'") == r"\d\d"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "empty"),
        ("None", "is None"),
        ("__import__('os')", "'__import__' can't stand there"),
        ("f'{1}'", "'f' can't stand there"),
        ("1 + 1", "can't stand there"),
        ("5 # or 6", "'#' can't stand there"),
        ("[1 2]", "'2' can't stand there"),
        ("It is [1]", "'It' can't stand there"),
        ("-" * 100_000 + "1", "'-' can't stand there"),
        ("[1, [2]", "never closed"),
        ("['a]", "never closed"),
        ("{[1]: 2}", "can't be a key"),
        ("{1: 2, 3}", "has no value"),
        ("01", "not a valid number"),
        (r"'\x1'", "not a valid string"),
        ("1e999", "too large"),
        ("9" * 4001, "over 4,000 digits"),
        ("0x" + "f" * 3900, "over 4,000 digits"),
        ("[" * 201 + "]" * 201, "more than 200 levels"),
        (str({n * (2**61 - 1) for n in range(101)}), "the same hash"),
    ],
    ids=lambda value: value[:20],
)
def test_anything_else_is_no_answer(text, reason):
    trace = explain(literal, text)
    assert trace.value is None and reason in trace.reason


leaves = st.booleans() | st.integers() | st.text() | st.binary()
leaves |= st.floats(allow_nan=False, allow_infinity=False)
values = st.recursive(
    leaves | st.sets(leaves, max_size=1),
    lambda inner: st.lists(inner) | st.tuples(inner, st.none()) | st.dictionaries(leaves, inner),
    max_leaves=6,
)


@given(values)
@settings(max_examples=drawn(200))
def test_reads_back_any_repr(value):
    assert repr(literal(repr(value))) == repr(value)


@pytest.mark.parametrize(("written", "value"), [("1_000", 1000), (r"'\101'", "A"), ("(1)", 1)])
def test_a_literal_means_one_thing_to_every_step(written, value):
    assert literal(f"[{written}]") == [value]
    assert JsonValue(repair=True)(f"{{'x': [{written}]}}") == {"x": [value]}
    assert grid(f"[[{written}, 0], [0, 0]]")[0][0] == value
    for call in (f"[f(x=[{written}])]", f"<|tool_call>call:f{{x:[{written}]}}<tool_call|>"):
        assert tool_calls(call)[0].arguments == {"x": [value]}


def test_a_field_has_pythons_escapes_and_keeps_its_latex():
    assert Field("x")(r"{'x': '\101'}") == "A"
    assert Field("x")(r'{"x": "\frac{1}{2}"}') == r"\frac{1}{2}"


@pytest.mark.parametrize("end", ["", "<|im_end|>", "\n</s>"])
@pytest.mark.parametrize(
    "form", ["{}", "~~~python\n{}\n~~~", "````\n{}\n````", "```c++\n{}\n```", "~~~~json\n{}\n~~~~"]
)
@pytest.mark.parametrize(
    ("step", "written"),
    [
        (literal, "[1, 2]"),
        (json_value, "[1]"),
        (JsonValue(repair=True), '{\n  "a": "5" tall\n}'),
        (grid, "5"),
        (grid, "cat dog\nfox hen"),
        (tool_calls, "[f(a=1)]"),
    ],
)
def test_no_fence_or_end_token_changes_a_value(step, written, form, end):
    assert step(form.format(written) + end) == step(written) is not None
