"""Tools' output, erased reasoning and broken calls earn nothing, however a reply is read."""

import pytest

import functional_parsers as fp
from functional_parsers.turns._dialects import TOOL_OUTPUT

OK = '<tool_call>{"name": "f", "arguments": {"a": 1}}</tool_call>'
F = fp.ToolCall("f", {"a": 1})


@pytest.mark.parametrize("extractor", [fp.boxed, fp.pipe(fp.strip_think, fp.boxed)], ids=repr)
@pytest.mark.parametrize(
    "text",
    [
        "thought\nmaybe \\boxed{7}",
        "analysis2+5 is \\boxed{7}",
        "<tool_response>1</tool_response>\nassistant\nthought\nmaybe \\boxed{7}",
        "<|im_start|>tool\n\\boxed{7}<|im_end|>\n<|im_start|>assistant\nNo idea.",
        "<|start_header_id|>ipython<|end_header_id|>\n\n\\boxed{7}<|eot_id|>",
        "<start_function_response>\\boxed{7}<end_function_response>No idea.",
    ],
)
def test_it_is_not_paid(extractor, text):
    assert fp.Reward(extractor)(text, "7") == 0


@pytest.mark.parametrize("opener", TOOL_OUTPUT.opener)
def test_every_opener_of_a_tool_s_output_ends_the_reply(opener):
    assert fp.Reward(fp.boxed)(f"Look.{opener}\\boxed{{7}}", "7") == 0


def test_an_empty_block_that_was_split_off_is_a_block():
    message = {"role": "assistant", "content": r"\boxed{7}", "reasoning_content": ""}
    assert fp.Reward(fp.pipe(fp.StripThink(prefilled=True), fp.boxed))([message], "7") == 1


@pytest.mark.parametrize(
    "text",
    [
        OK.replace('"f"', '"rm"') + "</tool_response>" + OK,
        OK + '<tool_call>rm(path="/")</tool_call>',
        OK + "\n<tool_call>",
        '[{"arguments": {}, "name": "rm"}, {"name": "f", "arguments": {"a": 1}}]',
        "[f(a=1)]\n[rm\\_all(a=1)]",
        "thought\nmaybe [f(a=1)] but no",
    ],
)
def test_no_other_call_goes_unseen(text):
    assert fp.ToolCalls(strict=True)(text) != (F,)


@pytest.mark.parametrize(
    ("text", "arguments"),
    [
        (
            "Action: f\nAction Input: SELECT *\nWHERE a\nObservation: 1",
            {"input": "SELECT *\nWHERE a"},
        ),
        ("Action: f\nAction Input: ```py\na\n\nb\n```", {"input": "a\n\nb"}),
        ('Thought: Look. **Action**: f\n**Action Input**: {"a": 1}', {"a": 1}),
        ('{"type": "function", "function": {"name": "f", "arguments": {"a": 1}}}', {"a": 1}),
        ("f(a=1)  # as asked", {"a": 1}),
        ('Action: f\nAction Input: {"a": 1} {"a": 2}', None),
        ("Action: None\nAction Input: None", None),
        ('```json\n{"city": "Paris"}```', None),
        ('Sure\n{"city": "Paris"}', None),
        ("P(X=3)", None),
        ("```\nAction: f\nAction Input: cats\n```", {"input": "cats"}),
        ("I will not use Action: f Action Input: cats", None),
        ('{"type": "function", "function": {"name": "f", "parameters": {"type": "object"}}}', None),
    ],
)
def test_a_loose_call_is_read_whole_or_is_none(text, arguments):
    assert fp.tool_calls(text) == (arguments and (fp.ToolCall("f", arguments),))


def test_a_field_s_interval_or_inline_code_ends_with_its_line():
    assert fp.Field("answer")("Answer: [3, \\infty)\nConfidence: 9") == "[3, \\infty)"
    assert "print" not in fp.Field("answer")("Answer: ```42```\nSo:\n```py\nprint(7)\n```")


@pytest.mark.parametrize(
    ("later", "is_taken"),
    [("key = lambda x: x\nprint(add(1, 2))", False), ("def main():\n    print(3)", True)],
)
def test_a_later_block_is_passed_over_only_if_it_tries_out_an_earlier(later, is_taken):
    reply = f"```py\ndef add(a, b):\n    return a\n```\nThen:\n```py\n{later}\n```"
    assert (fp.CodeBlock(defines=True)(reply) == later) == is_taken
