"""One of every built-in step, for the tests of the laws."""

import re
from decimal import Decimal
from fractions import Fraction
from functools import partial
from typing import Literal

import attrs
import toolz.curried

import functional_parsers as fp


@attrs.frozen
class Point:
    x: int


def ask(prompt):
    return "Verdict: no"


# What `load` must be told. Stored pickles name these too, so they can't move.
NAMES = {"Point": Point, "ask": ask}

TEXT_STEPS = [
    fp.strip_think,
    fp.StripThink(required=True, prefilled=True, keep_unfinished=True),
    fp.StripThink(dialect="think"),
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
    fp.StripThink(leading=True),
    fp.StripThink(dialect="kimi_k3"),
    fp.Tag("answer", ignore_case=True, attributes=True),
    fp.Number(min_confidence=0.9),
    fp.Choice("ABCD", min_confidence=0.5),
    fp.Verdict(min_confidence=0.5),
    fp.JudgeScore(pair=True),
    fp.items,
    fp.Items("|", pick="all"),
    fp.grid,
    fp.Grid(header=False, compact=True),
    fp.pipe(fp.literal),
    fp.Field("answer"),
    fp.Field("final answer", pick="all"),
    fp.Label(["red", "dark red", 1]),
    fp.Label({"yes": ["A", "correct"], "no": "B"}, min_confidence=0.5),
    fp.preference,
    fp.multi_select,
    fp.MultiSelect(["red", "dark red", "1.5 m"]),
    fp.expression,
    fp.CodeBlock(defines=True),
    fp.Pattern(r"(?P<a>x)", groups=True),
    fp.Expression(min_confidence=0.5),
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
    fp.SplitThink(leading=True),
    fp.last_turn,
    fp.AllTurns(prefilled=True, dialect=fp.Dialect("<a>", "</a>")),
    fp.Reward(fp.boxed, keep_unfinished=True).pipeline,
    fp.pipe(
        fp.reply_text,
        fp.or_else(fp.StripThink(required=True, keep_unfinished=True), ""),
        fp.extract(fp.extract_hash_answer),
    ),
    fp.pipe(fp.reply_text, fp.StripThink(keep_unfinished=True), fp.extract(fp.Parser().extract_fn)),
    fp.ToolCalls("gemma"),
    fp.ToolCalls(fp.Dialect("<a>", "</a>"), strict=True),
    fp.pipe(fp.unless_cut_off, fp.all_replies, toolz.last),
    fp.pipe(fp.boxed, fp.attempt(int, (ValueError, KeyError)), fp.ensure(bool, reason="it is 0")),
    fp.pipe(
        toolz.juxt(toolz.compose_left(fp.strip_think, fp.boxed), toolz.curried.get([0], default=""))
    ),
    fp.pipe(toolz.excepts(ValueError, int)),
]
STEPS = TEXT_STEPS + COMPLETION_STEPS
RECORDS = [
    *STEPS,
    fp.Reward(fp.boxed, fp.MathMatch(), read=fp.reply_text, name="maths"),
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
    fp.last_turn("<think>a</think>b"),
    fp.Dialect("<a>", "</a>"),
    fp.Score(1.0, {"a": 1.0}, {"b": "ValueError: x"}),
    fp.Into(Point),
    fp.Reward(fp.choice, fp.token_f1, alternatives=False, scores={"wrong": -1}, from_row="options"),
    fp.Grade(0.5, None, "wrong", decided_by="judge"),
    fp.MathMatch(rounded=True, simplified=True),
    fp.PhraseMatch(within=True),
    fp.SetMatch(fp.phrase_match, ordered=True, partial=True),
    fp.Route("data_source", {"a": fp.boxed, "b": fp.think_format}, default=fp.number, name="all"),
    fp.Judged(fp.boxed, ask),
    fp.Judged(fp.boxed, ask, when="wrong", prompt="{response}?", concurrency=2),
    fp.hosts.for_lm_eval(fp.number, answer_field="gold"),
    fp.ThinkStream(leading=True).feed("<think>a")[0],
    fp.weighted(accuracy=(fp.boxed, 1), format=(fp.think_format, 0.2)),
    fp.gated(fp.weighted(a=(fp.boxed, 2)), by=fp.think_format, otherwise=-1.0),
    fp.any_match(fp.math_match, fp.phrase_match),
    fp.Format(
        "<a>{a}</a>\n{b}", a=Literal["x", 1] | None, b=fp.Format.of(Point).many(1), pick="all"
    ),
    (fp.Format("A: {a}", a=list[int]) | fp.Format("B: {b}", b=fp.verbatim)).optional().reward(True),
    fp.Format("[{x}]", ignore_case=True).into(Point) | fp.Format("[pass]"),
    fp.Reward(fp.Format("<a>{a}</a>", a=int).field("a"), keep_unfinished=True),
    fp.ToolCalls(strict=False),
    fp.FieldMatch(partial=True, city=fp.phrase_match),
    fp.Grade(1.0, "1", "correct", parts={"a": fp.Grade(1.0, "1", "correct")}),
    fp.pipe(
        fp.reply_text,
        fp.fields(
            why=fp.pipe(fp.Tag("thinking")), answer=fp.pipe(fp.last_turn, fp.strip_think, fp.boxed)
        ),
    ),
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
