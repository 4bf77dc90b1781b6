"""Coverage-guided fuzzing of our scanners: python -m benchmarks.fuzz TARGET [libFuzzer options]

It needs `pip install atheris`. For example: python -m benchmarks.fuzz json -max_total_time=60
"""

import json
import sys
import tempfile
import time
import warnings
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import atheris

with atheris.instrument_imports(include=["functional_parsers"]):
    import functional_parsers as fp
    from functional_parsers.matchers.math import _compare  # noqa: F401  (or it is not instrumented)

TOOLS = [{"name": "f", "parameters": {"properties": {"a": {"type": ["array", "number"]}}}}]


def reads(*steps: Any) -> Callable[[str], None]:
    """No step raises, and `explain` agrees with it, stays inside the text and prints."""

    def check(text: str) -> None:
        for step in steps:
            value, trace = step(text), fp.explain(step, text)
            assert trace.value == value, (step, value, trace.value)
            assert (value is None) == bool(trace.reason), step
            assert not trace.span or 0 <= trace.span[0] <= trace.span[1] <= len(text), step
        assert str(trace).replace("\n", "").isprintable()

    return check


def reads_json(text: str) -> None:
    reads(fp.json_value, fp.JsonValue("all"), fp.JsonValue("only", repair=True))(text)
    if span := fp.explain(fp.json_value, text).span:
        assert json.loads(text[slice(*span)]) == fp.json_value(text)
    with suppress(ValueError):
        # Repair leaves sound JSON as it is, and never completes a part of it.
        if text[:1] == "{" and (value := json.loads(text)) == fp.json_value(text):
            assert "\\" in text or fp.JsonValue(repair=True)(text) == value
            assert fp.JsonValue(repair=True)(text.rstrip()[:-1]) is None


def splits(text: str) -> None:
    for options in ({}, {"leading": True}, {"leading": True, "prefilled": True}):
        split = fp.SplitThink(**options)(text)
        stream = fp.ThinkStream(**options)
        for start in range(0, len(text), 3):
            stream, _ = stream.feed(text[start : start + 3])
        assert stream.result() == split
        reply = fp.StripThink(**options)(text)
        assert reply == (split.reply if split.finished else None)


def reads_calls(text: str) -> None:
    reads(fp.tool_calls, fp.ToolCalls(tools=TOOLS))(text)
    draft = f"<think>{text}\nOr perhaps not"  # A call that ended the text would close the block.
    assert fp.last_turn(draft).finished or fp.tool_calls(draft) is None


def matches(text: str) -> None:
    answer, _, reference = text.partition("~")
    for matcher in (fp.PhraseMatch(within=True), fp.token_f1, fp.SetMatch(partial=True)):
        with suppress(fp.Undecided):
            assert 0 <= matcher(answer, reference) <= 1


def loads(text: str) -> None:
    with warnings.catch_warnings(), suppress(TypeError, ValueError):
        warnings.simplefilter("ignore")
        step = fp.load(text)
        assert fp.load(repr(step)) == step if hasattr(step, "_maker") else step


def compares(text: str) -> None:
    answer, _, reference = text.partition("~")
    fp.math_match(answer, reference)


# Each target's check, and the pieces that the fuzzer starts from.
TARGETS: dict[str, tuple[Callable[[str], None], str]] = {
    "boxes": (reads(fp.boxed, fp.Boxed("all")), r"\boxed{1}§\fbox §\boxed \frac{1}{2}§\{§}"),
    "tags": (
        reads(
            fp.Tag("a"), fp.Tag("a", "only"), fp.Tag("a", "all", True, True), fp.After("##", "all")
        ),
        '<a>§</a>§##§<A b="c" d=1>§</A>',
    ),
    "collections": (
        reads(fp.items, fp.Items(pick="all"), fp.grid, fp.Grid(pick="all"), fp.literal),
        "- a\n§1. §, and §;§[[1, 2], [3, 4]]§| 1 | 2 |\n§|---|\n§1 2\n§{'a': (1e3, None)}"
        "§b'\\x41'§```\n",
    ),
    "short_answers": (matches, "the cats~a cat§twenty-one§May 1, 1990§é§, §['a', 'b']§(§1.5"),
    "numbers": (
        reads(fp.number, fp.Number(float, True, True), fp.Number(str), fp.judge_score),
        reads(fp.expression),
        r"The answer is §1,234.5§\frac{1}{2}§2 1/3§e-3§ x 10^{3}§⁻²§½§ million§twenty-one"
        r"§ and a half"
        "§ point five§ thirds§ or §. So §**§\\boxed{§####§Wait, no§I cannot tell§答案是十二个§%§ = "
        "§Score: ",
    ),
    "prose": (
        reads(fp.final_answer, fp.choice, fp.Choice(["yes", "red cat", "1.5 m"]), fp.verdict),
        "Answer: §(A) §\nB. §is correct§ or §not §yes§[[NO]]§red cat§**§$§```\n§<answer>§</answer>"
        "§\\boxed{§Oops§故选§\nQuestion: §</s>§. So §I cannot tell§\\text{",
    ),
    "judgements": (
        reads(fp.multi_select, fp.Label(["red", "dark red"]), fp.preference, fp.Field("score")),
        "Answer: §A, C§both A and C§AC§ or §not §dark red§[[A>B]]§[[A=B]]§Response 2 is better"
        '§Output (a)§**Score:** 5\n§{"score": 1}§<score>§</score>§. So §```\n',
    ),
    "json": (
        reads_json,
        '{"a": [1, -2.5e3, true]}§```json\n§```§[1]§\'a\'§\\"§{a: 1,}§NaN§"{"§\\frac{§\\times'
        '§$\\nu$§\\ud83d\\ude00§{\n  "a": "b" c,\n  "d": `e`\n}§"""§“a”§// §\\begin{§\\\\',
    ),
    "fences": (
        reads(fp.CodeBlock("py", "all", True), fp.code_block),
        "```py\n§\n```§~~~§- §1. §> §\r\n§\t§\"\"\"§'''§#§<end_code>",
    ),
    "tool_calls": (
        reads_calls,
        '<tool_call>§</tool_call>§{"name": "f", "arguments": {"a": 1}}§[TOOL_CALLS]f[ARGS]{}'
        "§<think>"
        "§<function=f><parameter=a>[1]</parameter></function>§[f(a='\\x41', b=(.5, None))]§</think>"
        "§<tool_call>f<arg_key>a</arg_key><arg_value>1</arg_value></tool_call>§<|python_tag|>"
        '§<|tool_call>call:f{a:[1,{b:<|"|>c<|"|>}]}<tool_call|>'
        "§<function_calls>f(a=1)\n§</function_calls>"
        '§<|open|>call tool="f"<|sep|><|open|>argument key="a" type="array"<|sep|>[1]'
        "§<|close|>argument<|sep|><|close|>call<|sep|>"
        '§]<]minimax[>[<invoke name="f">§]<]minimax[>[<a>1]<]minimax[>[</a>§]<]minimax[>[</invoke>'
        '§<|START_ACTION|>[{"tool_name": "f", "parameters": {}}]<|END_ACTION|>§<parameter=b>'
        "§<|channel|>analysis<|message|>§<|end|>§<|channel|>commentary to=f<|message|>{}",
    ),
    "think": (
        splits,
        "<think>§</think>§[THINK]§<|channel|>final§<|channel>thought§<|end|>§Here is my response:"
        "§ json§<|message|>§to=self§to=user<|message|>§<|eom|>§<|inner_prefix|>§<|inner_suffix|>"
        "§<|open|>think<|sep|>§<|close|>think<|sep|>§<|open|>response<|sep|>"
        "§Here is my thought process:",
    ),
    "load": (
        loads,
        "pipe(boxed, Tag('a', pick='all'))§or_else(§fields(a=§{'a': [1.5, -1]}§Decimal('1')"
        "§partial(len)"
        "§Choice(['a'])§Key(0)§Dialect('a', 'b')§Fraction(1, 2)§Number(as_type=float)"
        "§ToolCalls(tools=[",
    ),
    "maths": (
        compares,
        r"1~2§\frac{§\sqrt[3]{§^{§x=§(1,2]§\cup§\pm§\ln §\sin(§\log_2§\infty§\%§\text{cm}§1e-3"
        r"§\le§\binom{§!§|§0.333333",
    ),
}


def main() -> None:
    if sys.argv[1:2] not in [[name] for name in TARGETS]:
        sys.exit(f"{__doc__}\nTargets: {', '.join(TARGETS)}")
    check, pieces = TARGETS[sys.argv[1]]
    corpus = Path(tempfile.mkdtemp(prefix="fuzz-"))
    with (corpus / "dictionary").open("w") as dictionary:
        for number, piece in enumerate(pieces.split("§")):
            (corpus / str(number)).write_text(piece, "utf-8")
            print('"', *(f"\\x{byte:02x}" for byte in piece.encode()), '"', sep="", file=dictionary)

    def run(data: bytes) -> None:
        start = time.process_time()
        check(data.decode(errors="ignore"))
        assert time.process_time() - start < 3, "too slow"

    options = [f"-dict={corpus}/dictionary", f"-artifact_prefix={corpus}/", "-max_len=200"]
    atheris.Setup([sys.argv[0], *options, *sys.argv[2:], str(corpus)], run)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
