"""One of every built-in step, for the tests of the laws."""

import re
from decimal import Decimal
from fractions import Fraction
from functools import partial

import functional_parsers as fp

TEXT_STEPS = [
    fp.strip_think,
    fp.StripThink(required=True, prefilled=True, keep_unfinished=True),
    fp.StripThink(dialect="auto"),
    fp.StripThink(dialect=fp.Dialect(["<a>", "<b>"], "</a>", drop="<eos>")),
    fp.boxed,
    fp.Boxed(pick="all"),
    fp.Tag("answer"),
    fp.Tag("answer", pick="only"),
    fp.After("####"),
    fp.After("####", pick="first"),
    fp.After("####", pick="all"),
    fp.number,
    fp.Number(as_type=float, decimal_comma=True, percent_as_fraction=True),
    fp.choice,
    fp.Choice(["red", "dark red", "1.5 m", "yes"]),
    fp.verdict,
    fp.Verdict(yes="safe", no=["unsafe"]),
    fp.pipe(fp.final_answer),
    fp.json_value,
    fp.JsonValue(pick="all", repair=True),
    fp.code_block,
    fp.CodeBlock("py", keep_unfinished=True),
    fp.JudgeScore(1, 5, normalize=True),
    fp.Pattern(re.compile(r"x(\d)", re.IGNORECASE)),
]
COMPLETION_STEPS = [
    fp.reply_text,
    fp.split_think,
    fp.SplitThink(prefilled=True, dialect="auto"),
    fp.tool_calls,
    fp.ToolCalls(
        "qwen", tools=[{"name": "f", "parameters": {"properties": {"a": {"type": "integer"}}}}]
    ),
    fp.pipe(fp.json_value, fp.Key("a", 0)),
    fp.pipe(fp.reply_text, fp.strip_think, fp.first_of(fp.boxed, fp.Tag("answer"))),
    fp.or_else(fp.boxed, {"a": [1, -2.5, float("inf")]}),
    fp.fields(box=fp.boxed, **{"not a name": fp.ensure(str.isdigit), "class": fp.extract(len)}),
    fp.pipe(fp.Boxed(pick="all"), fp.each(str.upper)),
    fp.Parser(partial(fp.extract_boxed_answer, strict=True)).pipeline,
    fp.ThinkParser(fp.extract_hash_answer).pipeline,
    fp.MaybeThinkParser().pipeline,
    fp.XMLParser(["answer"]).pipeline,
]
STEPS = TEXT_STEPS + COMPLETION_STEPS
RECORDS = [
    *STEPS,
    fp.Reward(fp.boxed, fp.MathMatch(timeout=0.5), read=fp.reply_text, name="maths"),
    fp.Reward(fp.final_answer, fp.ExactMatch(ignore_case=True)),
    fp.exact_match,
    fp.NumberMatch(rel_tol=1e-6, decimals=0),
    fp.Grade(1.0, {"a": [Decimal("1.0"), Fraction(1, 3)]}, "correct"),
    fp.ThinkFormat(prefilled=True),
    fp.TagFormat(["a", "b"]),
    fp.hosts.for_trl(fp.boxed, answer_field="solution"),
    fp.hosts.for_verl(fp.think_format, details=True),
    fp.hosts.for_lm_eval(fp.number),
    fp.hosts.for_verifiers(fp.number, weight=0.5),
    fp.ThinkStream(prefilled=True).feed("a</thi")[0],
    fp.ToolCall("f", {"a": [{}]}),
    fp.ThinkSplit("a", "b", True),
    fp.Dialect("<a>", "</a>"),
    fp.Score(1.0, {"a": 1.0}, {"b": "ValueError: x"}),
]

HOSTILE = ["<answer>", "</answer>", "\\boxed{", "\\boxed ", "{", " ", "<think>", "####", "box"]
HOSTILE += [
    "1",
    "1,",
    "1 ",
    "*",
    "**",
    "_a",
    "the answer is ",
    "(A)",
    "A. x\n",
    "yes ",
    "so ",
    "oops 1. ",
]
HOSTILE += [
    "\\text{",
    "$",
    "B is correct ",
    "\n",
    "- ",
    "answer ",
    "one ",
    "答案是",
    "\\boxed{1}",
    "red ",
]
HOSTILE += ["[", '{"a":', '"', "`", "```\n", "<tool_call>", "[f(a=", "<function=f><parameter=a>"]
