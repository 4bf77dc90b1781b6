from json import dumps

import pytest
from hypothesis import given
from hypothesis import strategies as st

import functional_parsers as fp

from ..chat import assistant
from ..values import json_values, prose

TYPES = {str: "string", int: "integer", float: "number", bool: "boolean", list: "array"}
TYPES |= {dict: "object", type(None): "null"}


def each(form, arguments):
    return "".join(
        form.format(
            key, value if isinstance(value, str) else dumps(value), dumps(type(value) is str)
        )
        for key, value in arguments.items()
    )


def keywords(arguments):
    return ", ".join(f"{key}={value!r}" for key, value in arguments.items())


def call(name, arguments, key="arguments"):
    return dumps({"name": name, key: arguments})


QWEN, GLM = (
    "<parameter={}>\n{}\n</parameter>\n",
    "<arg_key>{}</arg_key>\n<arg_value>{}</arg_value>\n",
)
DSML = '<｜DSML｜parameter name="{0}" string="{2}">{1}</｜DSML｜parameter>\n'
MINIMAX = '<parameter name="{}">\n{}\n</parameter>'
BEGIN, SEP, END = "<｜tool▁call▁begin｜>", "<｜tool▁sep｜>", "<｜tool▁call▁end｜>"
KIMI = "<|tool_call_begin|>functions.{}:0<|tool_call_argument_begin|>{}<|tool_call_end|>"
WRITERS = [
    ("hermes", lambda n, a: f"<tool_call>\n{call(n, a)}\n</tool_call>"),
    ("hermes", lambda n, a: f"<tool_call>{call(n, dumps(a))}</tool_call>"),
    ("qwen", lambda n, a: f"<tool_call>\n<function={n}>\n{each(QWEN, a)}</function>\n</tool_call>"),
    ("glm", lambda n, a: f"<tool_call>{n}\n{each(GLM, a)}</tool_call>"),
    ("mistral", lambda n, a: f"[TOOL_CALLS] [{call(n, a)}]"),
    ("mistral", lambda n, a: f"[TOOL_CALLS]{n}[ARGS]{dumps(a)}"),
    ("llama", lambda n, a: f"<|python_tag|>{call(n, a, 'parameters')}"),
    ("llama", lambda n, a: call(n, a, "parameters")),
    ("llama", lambda n, a: f"<function={n}>{dumps(a)}</function>"),
    ("python", lambda n, a: f"[{n}({keywords(a)})]"),
    ("deepseek", lambda n, a: f"{BEGIN}function{SEP}{n}\n```json\n{dumps(a)}\n```{END}"),
    ("deepseek", lambda n, a: f"{BEGIN}{n}{SEP}{dumps(a)}{END}"),
    ("deepseek", lambda n, a: f'<｜DSML｜invoke name="{n}">\n{each(DSML, a)}</｜DSML｜invoke>'),
    ("kimi", lambda n, a: KIMI.format(n, dumps(a))),
    ("minimax", lambda n, a: f'<invoke name="{n}">{each(MINIMAX, a)}</invoke>'),
    (
        "harmony",
        lambda n, a: (
            f"<|channel|>commentary to=functions.{n} <|constrain|>json<|message|>{dumps(a)}"
        ),
    ),
    (
        "harmony",
        lambda n, a: (
            f"<|start|>assistant to=functions.{n}<|channel|>commentary json<|message|>{dumps(a)}"
        ),
    ),
]
arguments = st.dictionaries(st.sampled_from(["a", "name", "b_2"]), json_values)


@pytest.mark.parametrize(("dialect", "write"), WRITERS)
@given(arguments, prose, st.booleans())
def test_any_call_amid_any_prose_is_read_back(dialect, write, arguments, words, auto):
    properties = {key: {"type": TYPES[type(value)]} for key, value in arguments.items()}
    tools = [
        {"type": "function", "function": {"name": "f", "parameters": {"properties": properties}}}
    ]
    text = f"{words} {write('f', arguments)}\n{write('get.it', {})} {words}"
    expected = (fp.ToolCall("f", arguments), fp.ToolCall("get.it", {}))
    assert fp.ToolCalls("auto" if auto else dialect, tools)(text) == expected


@pytest.mark.parametrize(("dialect", "write"), WRITERS)
def test_a_cut_off_call_is_not_a_call(dialect, write):
    text = write("f", {"a": {"name": "g", "arguments": {}}, "b": "[g(x=1)]"})
    assert {fp.tool_calls(text[:size]) for size in range(len(text))} == {None}


@pytest.mark.parametrize(
    ("schema", "text", "expected"),
    [
        (None, "007", "007"),
        ({"type": "string"}, "007", "007"),
        ({"type": "integer"}, "007", 7),
        ({"type": "integer"}, "many", "many"),
        ({"type": "boolean"}, "True", True),
        ({"type": ["string", "null"]}, "null", None),
        ({"anyOf": [{"type": "number"}, {"type": "null"}]}, "1.5", 1.5),
        ({"enum": [1, 2]}, "2", 2),
        ({"$ref": "#/$defs/Box"}, "{'a': None}", {"a": None}),
    ],
)
def test_bare_text_gets_its_declared_type(schema, text, expected):
    declared = {"properties": {"a": schema}, "$defs": {"Box": {"type": "object"}}}
    step = fp.ToolCalls(tools=[{"name": "f", "input_schema": declared}])
    found = step(f"<function=f><parameter=a>{text}</parameter></function>")[0].arguments["a"]
    assert found == expected
    assert isinstance(found, dict) or type(found) is type(expected)


GOOD = "<tool_call>" + call("f", {}) + "</tool_call>"


@pytest.mark.parametrize(
    ("completion", "count"),
    [
        (f"<think>{GOOD}</think>{GOOD}", 1),
        (f"{GOOD}</think>Done.", 0),
        (f"<think>{GOOD}", 0),
        (f'<tool_call>{{"name": "g", </tool_call>{GOOD}{GOOD[:-20]}', 1),
        ([assistant(GOOD)], 1),
        (assistant(GOOD, tool_calls=[{"function": {"name": "g", "arguments": '{"a": '}}]), 0),
        ('{"name": "Ann", "age": 3}', 0),
        ("[f(a=__import__('os').getcwd())]", 0),
        ("[f(a=1 + 1)]", 0),
        ("[f(a=1 2)]", 0),
        ("<tool_call>" + '{"a":' * 300, 0),
    ],
    ids=lambda value: ascii(value)[:40],
)
def test_only_whole_calls_outside_the_reasoning_count(completion, count):
    assert fp.tool_calls(completion) == ((fp.ToolCall("f", {}),) * count or None)


def test_arguments_are_frozen_and_still_serialise():
    (found,) = fp.tool_calls("[f(a=[1])]")
    assert dumps(found.arguments) == '{"a": [1]}'
    with pytest.raises(TypeError, match="frozen"):
        found.arguments["a"].append(2)
