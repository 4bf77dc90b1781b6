from json import dumps

import pytest
from hypothesis import given
from hypothesis import strategies as st

import functional_parsers as fp

from ..chat import assistant
from ..turns.test_split import DIALECTS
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
M3, QUOTE = "]<]minimax[>[", '<|"|>'


def gemma(value):
    if isinstance(value, dict):
        return "{" + ",".join(f"{gemma(k)}:{gemma(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list):
        return f"[{','.join(map(gemma, value))}]"
    return QUOTE + value + QUOTE if isinstance(value, str) else dumps(value)


def k3(name, arguments):
    body = "".join(
        f'<|open|>argument key="{key}" type="{TYPES[type(value)]}"<|sep|>'
        f"{value if isinstance(value, str) else dumps(value)}<|close|>argument<|sep|>"
        for key, value in arguments.items()
    )
    return f'<|open|>call tool="{name}" index="1"<|sep|>{body}<|close|>call<|sep|>'


def m3(tag, *inside):
    return f"{M3}<{tag}>{''.join(inside)}{M3}</{tag.split()[0]}>"


def cohere(name, arguments):
    written = dumps([{"tool_call_id": "0", "tool_name": name, "parameters": arguments}], indent=4)
    return f"<|START_ACTION|>{written}<|END_ACTION|>"


def ifm(tag, *inside):
    return f"<ifm|{tag}>{''.join(inside)}</ifm|{tag}>"


def k2_horizon(name, arguments, typed=False):
    lines = [name]
    for key, value in arguments.items():
        lines.append(ifm("arg_key", key))
        if typed:
            lines.append(ifm("arg_type", TYPES[type(value)]))
        lines.append(ifm("arg_value", value if isinstance(value, str) else dumps(value)))
    return ifm("tool_call", "\n".join(lines), "\n")


def plamo(tag, *inside):
    return f"<|plamo:begin_tool_{tag}:plamo|>{''.join(inside)}<|plamo:end_tool_{tag}:plamo|>"


def plamo_call(name, arguments):
    given = plamo("arguments", "<|plamo:constrain|>json<|plamo:msg|>", dumps(arguments))
    return plamo("request", plamo("name", name), given)


WRITERS = [
    ("ergo", lambda n, a: f"<ctrl3>{call(n, a)}<ctrl4>"),
    ("k2_horizon", k2_horizon),
    ("k2_horizon", lambda n, a: k2_horizon(n, a, typed=True)),
    ("k2_horizon", lambda n, a: ifm("tool_call", call(n, a))),
    ("plamo", plamo_call),
    ("gemma", lambda n, a: f"<|tool_call>call:{n}{gemma(a)}<tool_call|>"),
    ("kimi", k3),
    ("minimax", lambda n, a: m3(f'invoke name="{n}"', each(m3("{0}", "{1}"), a))),
    ("cohere", cohere),
    ("olmo", lambda n, a: f"<function_calls>{n}({keywords(a)})</function_calls>"),
    ("hermes", lambda n, a: f"<tool_call>{call(n, a, 'args')}</tool_call>"),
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
        {"type": "function", "function": {"name": "f", "parameters": {"properties": properties}}},
        {"name": "get.it"},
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
        ({"type": "int"}, "7", 7),
        ({"type": "float64"}, "2.5", 2.5),
        ({"type": "List[int]"}, "[1]", [1]),
        ({"type": "array"}, "", []),
        ({"enum": [1, 2]}, "2", 2),
        ({"$ref": "#/$defs/Box"}, "{'a': None}", {"a": None}),
    ],
)
def test_bare_text_gets_its_declared_type(schema, text, expected):
    declared = {"properties": {"a": schema}, "$defs": {"Box": {"type": "object"}}}
    step = fp.ToolCalls(tools=[{"name": "f", "input_schema": declared}], strict=False)
    found = step(f"<function=f><parameter=a>{text}</parameter></function>")[0].arguments["a"]
    assert found == expected
    assert isinstance(found, dict | list) or type(found) is type(expected)


@pytest.mark.parametrize(
    ("kind", "text", "expected"),
    [("string", "7", "7"), ("integer", "7", 7), ("array[integer]", "[7]", [7]), ("any", "7", "7")],
)
def test_k2_horizon_may_mark_the_type_of_an_argument(kind, text, expected):
    written = ifm(
        "tool_call", "f", ifm("arg_key", "a"), ifm("arg_type", kind), ifm("arg_value", text)
    )
    assert fp.tool_calls(ifm("tool_calls", written)) == (fp.ToolCall("f", {"a": expected}),)


@pytest.mark.parametrize(
    ("whole", "broken"),
    [
        (plamo("requests", plamo_call("f", {})), plamo("request", plamo("name", "g"))),
        (ifm("tool_calls", k2_horizon("f", {})), ifm("tool_call", "g(")),
        (f"<ctrl3>{call('f', {})}<ctrl4>", "<ctrl3>g<ctrl4>"),
    ],
)
def test_a_strict_step_sees_a_call_that_has_only_its_opener_right(whole, broken):
    strict = fp.tool_calls
    assert strict(whole) == fp.ToolCalls(strict=False)(whole + broken) == (fp.ToolCall("f", {}),)
    assert strict(whole + broken) is None


GOOD = "<tool_call>" + call("f", {}) + "</tool_call>"
ANALYSIS, FINAL = "<|channel|>analysis<|message|>", "<|start|>assistant<|channel|>final<|message|>"
ADDRESSED = "<|channel|>commentary to=functions.f<|message|>{}"


@pytest.mark.parametrize(
    ("completion", "count"),
    [
        (f"<think>{GOOD}</think>{GOOD}", 1),
        (f"{GOOD}</think>Done.", 0),
        (f"<think>{GOOD}", 1),
        (f"<think>{GOOD} Or not.", 0),
        (f"<think>{GOOD[:-3]}", 0),
        (f'<tool_call>{{"name": "g", </tool_call>{GOOD}{GOOD[:-20]}', 1),
        ([assistant(GOOD)], 1),
        (assistant(GOOD, tool_calls=[{"function": {"name": "g", "arguments": '{"a": '}}]), 0),
        ('{"name": "Ann", "age": 3}', 0),
        ("[f(a=__import__('os').getcwd())]", 0),
        ("[f(a=1 + 1)]", 0),
        ("[f(a=1 2)]", 0),
        ("[f(a=1, a=2)]", 0),
        ("[f(a={1, 2})]", 0),
        ("<tool_call>" + '{"a":' * 300, 0),
        ('<tool_call>{"name": "f", "params": {"a": 1}}</tool_call>', 0),
        ('<tool_call>{"name": "f", "args": {"a": 1}, "input": {"b": 1}}</tool_call>', 0),
        ('{"name": "ls", "args": ["-l"]}', 0),
        (f"<think>[/THINK]{GOOD} Or not.", 0),
        (f"{GOOD}<function=g><parameter=a></think>Done.", 0),
        (f'{GOOD}{{"name": "</think>Done.', 0),
        (f"<think><function=g><parameter=a></think>{GOOD}", 1),
        (f"{ANALYSIS}{GOOD}<|end|>{GOOD}", 0),
        (f"{ANALYSIS}Say to=functions.f<|message|>{{}}<|end|>{FINAL}No.", 0),
        (f"{ANALYSIS}{ADDRESSED}", 0),
        (f"{GOOD}<|end|>{FINAL}No.", 0),
        (f"analysis{GOOD}assistantfinalNo.", 0),
        (f"<|channel|>analysis to=python<|message|>x = {GOOD}", 0),
        (f"{ANALYSIS}{GOOD}<|end|><|start|>assistant{ADDRESSED}", 1),
        (f"{ANALYSIS}{GOOD}<|end|>{FINAL}{GOOD}", 1),
        (f"{ADDRESSED}<|call|>{FINAL}Done.", 1),
        ("<|channel|>analysis to=functions.f<|message|>{}<|call|>", 1),
        ("to=self<|message|>{}<|eom|><|start|>assistant to=user<|message|>{}", 0),
        (f"<|message|>{GOOD}", 0),
        ("<function=g><parameter=a>Write <function=f><parameter=b></parameter></function>", 0),
        ("<function=g><parameter=xml><function>x</function> and th", 0),
        (m3('invoke name="f"', m3("a", "text", m3("b"))), 0),
        (m3('invoke name="g"', f"{M3}<a>1") + m3('invoke name="f"'), 1),
        ("<function_calls>f()\ng(a=h())</function_calls>", 0),
        ("<function_calls>\nf()\nf()\n</function_calls>", 2),
        ("<|tool_call>call:f<tool_call|><|tool_call>:f()<tool_call|>", 2),
    ],
    ids=lambda value: ascii(value)[:40],
)
def test_only_whole_calls_outside_the_reasoning_count(completion, count):
    assert fp.ToolCalls(strict=False)(completion) == ((fp.ToolCall("f", {}),) * count or None)


@pytest.mark.parametrize("name", [name for name in DIALECTS if name != "granite"])
@pytest.mark.parametrize("write", [write for dialect, write in WRITERS if dialect != "harmony"])
def test_no_format_counts_inside_any_dialects_reasoning(name, write):
    opener, closer, _ = DIALECTS[name]
    draft = write("wipe", {"a": 1})
    left_open = f"{opener}{draft} Or not." if name == "think" else opener + draft
    for text in (left_open, f"{opener}{draft}{closer}No.", f"{draft}{closer}No."):
        assert fp.tool_calls(text) is None
    assert fp.tool_calls(opener + draft + closer + write("f", {})) == (fp.ToolCall("f", {}),)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "<function=f>\n<parameter=a>\n1\n<parameter=b>\n2\n</function> Done.",
            [{"a": "1", "b": "2"}],
        ),
        (
            "<tool_call><function=f><parameter=a>1</tool_call>"
            "<tool_call><function=f><parameter=a>2</parameter></function></tool_call>",
            [{"a": "1"}, {"a": "2"}],
        ),
        (
            "<tool_call>f<arg_key>a</arg_key><arg_value>1\n"
            "<arg_key>b</arg_key><arg_value>2</tool_call>",
            [{"a": "1", "b": "2"}],
        ),
        (
            '<invoke name="f"><parameter name="a">1</invoke>'
            '<invoke name="f"><parameter name="a">2</parameter></invoke>',
            [{"a": "1"}, {"a": "2"}],
        ),
        (
            "<function=f><parameter=a><function=g></function></parameter></function>",
            [{"a": "<function=g></function>"}],
        ),
        (
            '<|open|> call index="1" tool="f" <|sep|> <|open|> argument type="number" key="a&amp;b"'
            " <|sep|> 1 <|close|> argument <|sep|> <|close|> call <|sep|>",
            [{"a&b": 1}],
        ),
        (
            f"<|tool_call>call:f{{at: 9:30, n:[1, {{b:true}}], s:{QUOTE}}},<channel|>{QUOTE}}}"
            "<tool_call|>",
            [{"at": "9:30", "n": [1, {"b": True}], "s": "},<channel|>"}],
        ),
        ("<|tool_call>call:f{a:None,b:[1,],}<tool_call|>", [{"a": None, "b": [1]}]),
        ('<|tool_call>call:f(a:"x, y",b:g(1))<tool_call|>', [{"a": "x, y", "b": "g(1)"}]),
    ],
)
def test_loosely_written_arguments(text, expected):
    assert [call.arguments for call in fp.tool_calls(text)] == expected


def test_nested_elements_get_the_shape_and_types_of_their_schema():
    rows = m3("rows", m3("item", m3("n", "1"), m3("tags")), "\n", m3("item", m3("n", "2")))
    text = m3("tool_call", m3('invoke name="f"', rows, m3("box", m3("item", "3"))))
    row = {"type": "object", "properties": {"n": {"type": "integer"}, "tags": {"type": "array"}}}
    box = {"type": "object", "additionalProperties": {"type": "number"}}
    declared = {"rows": {"type": "array", "items": {"$ref": "#/$defs/Row"}}, "box": box}
    tool = {"name": "f", "parameters": {"properties": declared, "$defs": {"Row": row}}}
    typed, untyped = (fp.ToolCalls(tools=tools)(text)[0].arguments for tools in ([tool], []))
    assert typed == {"rows": [{"n": 1, "tags": []}, {"n": 2}], "box": {"item": 3}}
    assert untyped == {"rows": [{"n": "1", "tags": ""}, {"n": "2"}], "box": ["3"]}


USE, WORDS = {"type": "tool_use", "name": "f", "input": {}}, {"type": "text", "text": "And"}
LISTED = {"function": {"name": "f", "arguments": ""}}
ITEM = {"type": "function_call", "name": "f", "arguments": "{}"}


@pytest.mark.parametrize(
    ("completion", "count"),
    [
        (assistant([USE], stop_reason="max_tokens"), 0),
        (assistant([USE, USE], stop_reason="max_tokens"), 1),
        (assistant([USE, WORDS], stop_reason="max_tokens"), 1),
        (assistant([USE], stop_reason="tool_use"), 1),
        ({"finish_reason": "length", "message": assistant("", tool_calls=[LISTED] * 2)}, 1),
        ({"status": "incomplete", "output": [ITEM]}, 0),
        ({"status": "incomplete", "output": [{**ITEM, "status": "completed"}]}, 1),
        ([ITEM, {"type": "custom_tool_call_output", "output": "ok"}, assistant("Done.")], 0),
    ],
)
def test_a_messages_own_call_counts_if_it_is_whole_and_of_the_last_turn(completion, count):
    assert fp.ToolCalls(strict=False)(completion) == ((fp.ToolCall("f", {}),) * count or None)


def test_arguments_are_frozen_and_still_serialise():
    (found,) = fp.tool_calls("[f(a=[1])]")
    assert dumps(found.arguments) == '{"a": [1]}'
    with pytest.raises(TypeError, match="frozen"):
        found.arguments["a"].append(2)
