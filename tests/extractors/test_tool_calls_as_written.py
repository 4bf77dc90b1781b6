"""Calls with no marker, calls beside broken ones, and the rarer families."""

import pytest

import functional_parsers as fp

F, G = fp.ToolCall("get_time", {"zone": "UTC"}), fp.ToolCall("g", {})
JSON = '{"name": "get_time", "arguments": {"zone": "UTC"}}'
ATEM = '<atem:invoke name="get_time"><atem:parameter name="zone">UTC</atem:parameter></atem:invoke>'


@pytest.mark.parametrize(
    ("text", "calls"),
    [
        ("get_time(zone='UTC')", [F]),
        ("<think>g()</think>get_time(zone='UTC'), g()", [F, G]),
        ("```python\nget_time(zone='UTC')\ng()\n```", [F, G]),
        ("`get_time(zone='UTC')`", [F]),
        ("[get_time(zone='UTC')], g()", [F, G]),
        ("""["get_time(zone='UTC')", "g()"]""", [F, G]),
        ("[get\\_time(zone='UTC')]", [F]),
        (JSON.replace("_", "\\_"), [F]),
        ('get_time\n{"zone": "UTC"}\ng\n{}', [F, G]),
        ("Use get_time(zone='UTC') for that.", []),
        ("get_time(zone='UTC') would do it.", []),
        ("get_time(zone='UTC'), g(", []),
        ("get_time('UTC')", []),
        ('["red", "blue"]', []),
        ("Thought: a\nAction: get_time\nAction Input: {'zone': 'UTC'}", [F]),
        ("Action: g\nAction Input: {}\nObservation: 3\nAction: h\nAction Input: {}", [G]),
        (
            'Action: find\nAction Input: "tall trees"',
            [fp.ToolCall("find", {"input": "tall trees"})],
        ),
        ('Action: get_time\nAction Input: {"zone": ', []),
        (f'<tool_call>\n{JSON}\n{{"name": "g"}}\n</tool_call>', [F, G]),
        (f"<tool_response><tool_call>{JSON}</tool_call></tool_response>", []),
        (f"<tool_call> [{JSON}]", [F]),
        (f"<|tool_call|>[{JSON}]", [F]),
        (f"<tool_calls>[{JSON}]</tool_calls>", [F]),
        ('<|tools_prefix|>[{"get_time": {"zone": "UTC"}}, {"g": {}}]<|tools_suffix|>', [F, G]),
        ("<start_function_call>call:get_time{zone:<escape>UTC<escape>}<end_function_call>", [F]),
        (f"to=self<|message|>{ATEM}<|eom|>", []),
        (
            "to=self<|message|>Hm.<|eom|><|start|>assistant to=get_time<|message|>"
            f"<atem:function_calls>\n{ATEM}\n{ATEM}</atem:function_calls><|eom|>",
            [F, F],
        ),
        (
            '<steptml:invoke name="get_time">\n<steptml:parameter name="zone">UTC'
            "</steptml:parameter>\n</steptml:invoke>",
            [F],
        ),
        *(
            (
                f"<tool_call{s}>get_time<tool_sep{s}>\n<arg_key{s}>zone</arg_key{s}>\n"
                f"<arg_value{s}>UTC</arg_value{s}>\n</tool_call{s}>",
                [F],
            )
            for s in ("", ":6124c78e")
        ),
        ('<function name="get_time"><param name="zone">UTC</param></function>', [F]),
        (
            '<function name="g"><param name="a"><![CDATA[</param></function>]]></param></function>',
            [fp.ToolCall("g", {"a": "</param></function>"})],
        ),
        (f"<|content_thinking|>Hm.<|end_message|><|content_invoke_tool_json|>{JSON}", [F]),
        (
            "<function=g>\n<parameter=a>\nSay <parameter=b>c</parameter> now\n</parameter>"
            "</function>",
            [fp.ToolCall("g", {"a": "Say <parameter=b>c</parameter> now"})],
        ),
    ],
)
def test_the_calls_of_a_reply(text, calls):
    assert list(fp.tool_calls(text) or ()) == calls


@pytest.mark.parametrize(
    "completion",
    [
        f'<tool_call>{{"name": "f", "arguments": {{a}}}}</tool_call><tool_call>{JSON}</tool_call>',
        {
            "role": "assistant",
            "tool_calls": [{"name": "f", "args": "{"}, {"name": "get_time", "args": F.arguments}],
        },
    ],
)
def test_a_broken_call_beside_a_whole_one_leaves_a_trace(completion):
    lenient = fp.ToolCalls(strict=False)
    assert lenient(completion) == (F,)
    assert "broken calls left out: 1" in str(fp.explain(lenient, completion))
    assert fp.tool_calls(completion) is None


def test_a_call_in_the_reasoning_of_the_users_own_dialect_is_a_draft():
    own, draft = fp.Dialect("(hm", "mh)"), f"(hm <tool_call>{JSON}</tool_call> mh) 7"
    assert fp.ToolCalls(own)(draft) is None and fp.ToolCalls(own)("(hm a mh) g()") == (G,)
    either = fp.first_of(fp.tool_calls, fp.StripThink(dialect=own))
    assert fp.Reward(either).grade(draft, "7").answer == "7"


def test_a_custom_call_of_verifiers_keeps_its_text():
    call = {"id": "1", "type": "custom", "name": "sh", "arguments": "ls -l"}
    found = fp.tool_calls({"role": "assistant", "tool_calls": [call]})
    assert found == (fp.ToolCall("sh", {"input": "ls -l"}),)


@pytest.mark.parametrize(
    "text",
    [
        "<tool_call>f<arg_key>a</arg_key><arg_value>1</arg_value><arg_key>b</arg_key>2</arg_value></tool_call>",
        "<tool_call>f<arg_key>a</arg_key><arg_value>1</arg_value><arg_value>2</arg_value></tool_call>",
        "<function=f><parameter=a>1</parameter><parameter b>2</parameter></function>",
        '<invoke name="f"><parameter name="a">1</parameter><parameter b>2</parameter></invoke>',
    ],
)
def test_a_broken_argument_does_not_merge_into_the_one_before(text):
    assert fp.tool_calls(text) is None


@pytest.mark.parametrize(
    ("lead", "is_read"),
    [
        ("I use the `<tool_call>` tag.", True),
        ('I write "<tool_call>", not `[TOOL_CALLS]`.', True),
        ("`<tool_call>{broken`", False),
        ("<tool_call>", False),
    ],
)
def test_a_marker_that_is_only_mentioned_is_no_broken_call(lead, is_read):
    text = f'{lead}\n<tool_call>{{"name": "f", "arguments": {{}}}}</tool_call>'
    assert fp.tool_calls(text) == ((fp.ToolCall("f", {}),) if is_read else None)
