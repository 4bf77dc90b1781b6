"""Calls are held to their tools."""

import json

import pytest

import functional_parsers as fp

PLACE = {"type": "object", "properties": {"x": {"type": "number"}}, "required": ["x"]}
SCHEMA = {
    "type": "object",
    "$defs": {"Place": PLACE},
    "properties": {
        "n": {"type": "integer"},
        "way": {"enum": ["up", 1]},
        "to": {"anyOf": [{"$ref": "#/$defs/Place"}, {"type": "null"}]},
        "tags": {"type": "array", "items": {"type": "string"}},
        "note": {"type": "string"},
    },
    "required": ["n"],
    "additionalProperties": False,
}
TOOLS = [{"type": "function", "function": {"name": "go", "parameters": SCHEMA}}]


def as_text_and_as_a_message(name, arguments):
    call = {"function": {"name": name, "arguments": json.dumps(arguments)}}
    text = json.dumps({"name": name, "arguments": arguments})
    return f"<tool_call>{text}</tool_call>", [{"role": "assistant", "tool_calls": [call]}]


@pytest.mark.parametrize(
    ("given", "read"),
    [
        ({"n": 7.0, "way": "up", "to": None}, None),
        ({"n": 7, "to": {"x": 1}, "tags": ["a"], "note": "{}"}, None),
        ({"n": 7, "to": '{"x": 1}', "tags": '["a"]'}, {"n": 7, "to": {"x": 1}, "tags": ["a"]}),
    ],
)
def test_a_call_that_fits_is_read(given, read):
    for completion in as_text_and_as_a_message("go", given):
        assert fp.ToolCalls(tools=TOOLS)(completion) == (fp.ToolCall("go", read or given),)


@pytest.mark.parametrize(
    ("name", "given", "faults"),
    [
        ("ring", {"n": 7}, ['no tool "ring"; the tools are go']),
        ("go", {"way": True}, ["n is missing", 'way should be one of "up", 1, but is true']),
        ("go", {"n": True}, ["n should be a whole number, but is true"]),
        ("go", {"n": "7"}, ['but is "7"']),
        ("go", {"n": 7.5, "m": 1}, ["but is 7.5", 'no argument "m"']),
        ("go", {"n": 7, "to": {}}, ["to.x is missing, or else to should be null"]),
        ("go", {"n": 7, "to": '{"x": "a"}'}, ["to.x should be a number"]),
        ("go", {"n": 7, "tags": ["a", 2]}, ["tags[1] should be text, but is 2"]),
    ],
)
def test_a_call_that_does_not_fit_is_no_answer_and_the_model_is_told_why(name, given, faults):
    for completion in as_text_and_as_a_message(name, given):
        said = fp.feedback(fp.ToolCalls(tools=TOOLS), completion)
        assert all(fault in said for fault in faults), said
        assert fp.ToolCalls(tools=TOOLS, strict=False)(completion)[0].name == name


@pytest.mark.parametrize(
    ("schema", "given", "read"),
    [
        ({"prefixItems": [{"type": "string"}], "items": {"type": "integer"}}, ["x", 1], ["x", 1]),
        ({"type": "array", "enum": ["x", "y"]}, ["x"], ["x"]),
        ({"type": "int or str"}, "x", "x"),
        ({"type": ["any", "null"]}, 1, 1),
        ({"type": "string", "default": None}, None, None),
        ({"properties": {"b": {"type": "object"}}}, {"b": "{}"}, {"b": {}}),
        ({"items": {"type": "object"}}, ["{}"], [{}]),
    ],
)
def test_only_what_a_schema_surely_says_is_enforced(schema, given, read):
    step = fp.ToolCalls(tools=[{"name": "go", "parameters": {"properties": {"a": schema}}}])
    for completion in as_text_and_as_a_message("go", {"a": given}):
        assert step(completion) == (fp.ToolCall("go", {"a": read}),)
