"""How time and memory grow on hostile text: python -m benchmarks.growth [--size BYTES]

Each step reads a flood of each marker at one size and at ten times that size: alone, after a stated
answer, and after each opening of its own format. The table has each step's worst flood. Ten times
the text should cost at most 15 times as much.
"""

import argparse
import gc
import time
import tracemalloc
from collections.abc import Callable
from itertools import chain, product
from typing import Any

import functional_parsers as fp

from .timing import duration, print_table

Step = Callable[[str], Any]
EVERYWHERE = [" ", "a", "\n", "<", "{", "\\", "答", "*", "$", "`", "_", "-", ".", ",", '"', "\t"]
LEADS = ["", "The answer is 5"]
PROSE = [
    *("1", "1,", "1 ", "1.", "1, ", "*", "**", "_a", "(", "$", "- ", "\\text{", "\\boxed{1}", "<<"),
    *("the answer is ", "the answer is 1. ", "answer ", "answer:\n", "(A)", "A. x\n", "A ", "yes "),
    *("so ", "So 1. ", "oops 1. ", "B is correct ", "one ", "red ", "答案是", "####", "#### 1\n"),
    *("<answer>", "```\n", "1 = ", "I cannot tell. ", "A. x\nB. y\n", "|1|\n"),
]
THINK = [
    *("<think>", "</think>", "<|channel|>", "<|end|>", "<thin", "[THINK]", "Here is my response:"),
    *("<|open|>think<|sep|>", "<|close|>think<|sep|>", "<|open|>response<|sep|>", "<|open|> "),
    *("<|inner_prefix|>", "<|inner_suffix|>", "to=self<|message|>", "to=user<|message|>", "to="),
    *("<|message|>", "<|channel|>final json", "<think:", "</think:", "<|content_thinking|>"),
    *("<tool_response>", "</tool_response>", "</tool_response>assistant\n", "thought\n"),
]
ENDINGS = [
    *("<|im_end|>", "<|im_start|>user\n", "<|im_start|>assistant\n", "</s>", "<s>", "[INST]"),
    *("\nuser\n", "a\nassistant\n", "\nQuestion: ", "\\boxed{1}\nQuestion: ", '"</think>" '),
    *("`<|im_end|>` ", "```\n</think>\n", "<tool_response>a</tool_response>b", "<tool_call>{"),
]
TAGS = ["<answer>", "</answer>", "<answer>a</answer>", "<answer> "]
BOXES = ["\\boxed{", "\\boxed ", "\\boxed{1}", "\\fbox{", "box", "}", "\\boxed \\a{"]
JSON = ["[", '{"a":', "'", "{}", "[1] ", '{"a":1,}', '{"a"<', "[1,", '{"', "{ ", "{a", "[[]"]
DAMAGE = [
    *(
        '"{" ',
        "\\{a:",
        '{"a": "b" c',
        '"b": “',
        '"b": `',
        '"b": "c" // ',
        '"b": [',
        '\n "b": "c',
        "}",
    ),
    *(
        '"}',
        '},"b":1',
        "\\ne",
        "$\\nu",
        "\\times",
        "\\text",
        "\\\\",
        "/*",
        "// \n",
        '"c" d", ',
        "{a:",
    ),
    *('{"a": 1 <', "{a: [1, <", "\\begin{", '{"a": 1} "b": '),
]
IN_JSON = ['{"a": "', '{\n "a": "b" c', '{"a": 1, ', '["a", ', '{"a": "\\frac"} ']
FENCES = [
    *("```\n", "```a\n", "~", "````\n```\n", "- ", "> ", "- a\n", " ```\n", "> ```\na\n", "> a\n"),
    *(
        "```py\n```\n",
        '```py\n"""\n```\n',
        '```py\n"""\n```\n"""\n',
        '"""',
        "'",
        "#",
        "<eos>",
        "</a",
    ),
]
IN_FENCES = ["```md\n", "```py\n", '```py\n"""\n```\n', "> ```\n", "```\n```"]
M3 = "]<]minimax[>["
IN_CALLS = [
    *("<function=f><parameter=a>", "<tool_call>f<arg_key>a</arg_key><arg_value>"),
    *("<|tool_call>call:f{a:", f'{M3}<invoke name="f">', "<function_calls>f(a=1)"),
    '<|open|>call tool="f"<|sep|><|open|>argument key="a" type="string"<|sep|>',
    *("<|START_ACTION|>[", "<|channel|>analysis<|message|>", "Action: f\nAction Input: "),
    *('<function name="f"><param name="a">', '<atem:invoke name="f">', "<|tools_prefix|>["),
]
CALLS = [
    *JSON,
    *IN_CALLS,
    *("<tool_call>", "<tool_call>{", '<tool_call>{"', "<tool_call>a<arg_key>", "[f(a=", "[f(a='"),
    *(
        "[TOOL_CALLS]",
        '{"name":',
        "to=",
        "[f()]",
        "<think>",
        "</think>",
        "[a",
        "f()\n",
        ")",
        '<|"|>',
    ),
    *("<parameter=a>", "</parameter>", "<function=f><parameter=a></function>", "<|end|>"),
    *(f"{M3}<a>", f"{M3}<a>{M3}</a>", '<|open|>call a="b"', '<|tool_call>call:f{a:<|"|>'),
    *("to=f<|message|>{}<|channel|>final", "to=self<|message|>", "<|tool_call>call:f"),
    *("f\n{}\n", "'f()', ", "\\_", "<![CDATA[", '{"name": "f", "arguments": {}}', "\nObservation"),
]
LISTS = ["a, ", "- a\n", "1. a\n", "a; ", "[", "(", "[1, ", "'", "a and ", "1 2\n", "|1|\n", "1 "]
LISTS += ["[1]", "[1],\n", "|-|\n", "{1: ", "'a' ", "1", "[\n", "1,000,", " 'a", "(a\n"]
LISTS += ["1. a 2. ", "[[", "|", "|\n", "--+", "'''"]
PAIRWISE = ["[[A>B]]", "[[", "Response A ", "Response 1 is better ", "Output (a) ", "tie ", "A > "]
FIELDS = [
    "score",
    "score:",
    "score: 1\n",
    "score:\n",
    '"score": ',
    '{"score": [',
    "<score>",
    "#",
    "|",
    "score: ```\n",
    'score: {"a":\n',
    "score: [1,\n",
]
WORDS = ["a ", "the ", "one ", "1", "1 ", "may 1 ", "é", "(", "a, "]


def stream(text: str) -> object:
    fold = fp.ThinkStream()
    for start in range(0, len(text), 16):
        fold, _ = fold.feed(text[start : start + 16])
    return fold.result()


Case = tuple[Step, list[str]] | tuple[Step, list[str], list[str]]
# Each step, the markers that it looks for, and perhaps the openings of its format.
STEPS: dict[str, Case] = {
    "reply_text": (fp.reply_text, []),
    "all_replies": (fp.pipe(fp.unless_cut_off, fp.all_replies), []),
    "last_turn": (fp.last_turn, THINK + ENDINGS, ["<think>", "\\boxed{1}\n"]),
    "all_turns": (lambda text: fp.all_turns(text, num_turns=len(text)), THINK + ENDINGS),
    "strip_think": (fp.strip_think, THINK),
    "StripThink(dialect='think')": (fp.StripThink(dialect="think"), THINK),
    "StripThink(leading=True)": (fp.StripThink(leading=True), THINK, ["<think>"]),
    "boxed": (fp.boxed, BOXES),
    "Boxed(pick='all')": (fp.Boxed(pick="all"), BOXES),
    "Tag": (fp.Tag("answer", pick="all"), TAGS),
    "Tag(ignore_case, attributes)": (
        fp.Tag("answer", pick="all", ignore_case=True, attributes=True),
        [*TAGS, "<ANSWER ", " a=b", '<answer a="', " a"],
        ["<answer", "<answer a="],
    ),
    "After": (fp.After("####", pick="all"), ["####", "#### a", "#### a\n"]),
    "final_answer": (fp.final_answer, PROSE),
    "number": (fp.number, PROSE),
    "expression": (fp.expression, [*PROSE, "x = ", "(", "x + ", "1, ", "\\begin{pmatrix}\n"]),
    "choice": (fp.choice, PROSE),
    "Choice(texts)": (fp.Choice(["red", "dark red", "1 m", "yes"]), PROSE),
    "verdict": (fp.verdict, PROSE),
    "multi_select": (fp.multi_select, [*PROSE, "A, ", "A and ", "AB", "AB "], ["The answer is A"]),
    "Label": (fp.Label(["red", "dark red", "not red"]), [*PROSE, "not ", "dark "], ["Label: red"]),
    "preference": (fp.preference, [*PROSE, *PAIRWISE], ["Response A is better"]),
    "Field": (fp.Field("score", pick="all"), FIELDS, ["score:", "score: 5", "**score"]),
    "split_think": (fp.split_think, [*THINK, "a<think>"]),
    "ThinkStream": (stream, THINK),
    "json_value": (fp.json_value, JSON + DAMAGE, IN_JSON),
    "JsonValue(repair=True)": (fp.JsonValue(pick="all", repair=True), JSON + DAMAGE, IN_JSON),
    "code_block": (fp.CodeBlock(pick="all"), FENCES, IN_FENCES),
    "CodeBlock(defines=True)": (
        lambda text: fp.CodeBlock(defines=True)(f"```\n{text}\n```"),
        ["def f", "int ", "a b(", "const a = (", "a\n", "static "],
    ),
    "Reward": (lambda text: fp.Reward(fp.boxed)(text, "1"), THINK),
    "tool_calls": (fp.tool_calls, CALLS, IN_CALLS),
    "items": (fp.items, LISTS, ["[", "- "]),
    "grid": (fp.grid, LISTS, ["[[", "| 1 "]),
    "literal": (fp.literal, LISTS, ["[", "'"]),
    "judge_score": (fp.judge_score, [*PROSE, "score: ", "[[1]]", "1/10 "]),
    "think_format": (fp.ThinkFormat(dialect="auto"), THINK),
    "TagFormat": (fp.TagFormat(["plan", "answer"]), TAGS),
    "exact_match": (lambda text: fp.ExactMatch(True, True, True)(text, "1"), ["-", "1"]),
    "phrase_match": (lambda text: fp.PhraseMatch(within=True)(text, "a cat"), WORDS),
    "token_f1": (lambda text: fp.token_f1(text, "a cat"), WORDS),
    "set_match": (lambda text: fp.SetMatch(partial=True)(text, ["a", "b"]), LISTS),
    "number_match": (lambda text: fp.number_match(text, "1"), ["1", "1,"]),
    "math_match": (lambda text: fp.math_match(f"x{text}", "1"), ["1", "1,", "\\text{"]),
    "ThinkParser": (fp.ThinkParser(fp.extract_boxed_answer).parse_answer, THINK + BOXES),
    "XMLParser": (fp.XMLParser(["answer"]).parse_answer, TAGS),
    "XMLParser's format reward": (fp.XMLParser(["answer"]).get_format_reward_func(), TAGS),
}
# Below these, a ratio measures the clock and the allocator.
LEAST_SECONDS, LEAST_BYTES = 1e-3, 100_000


def seconds(step: Step, text: str) -> float:
    gc.collect()
    start = time.process_time()
    step(text)
    return max(time.process_time() - start, LEAST_SECONDS)


def peak_bytes(step: Step, text: str) -> int:
    gc.collect()  # It also empties the free lists, whose objects would not be traced.
    tracemalloc.start()
    step(text)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return max(peak, LEAST_BYTES)


def time_growth(step: Step, small: str, large: str) -> tuple[float, float]:
    """The ratio and the longer time. A high ratio is measured again, to rule out a busy moment."""
    short, long = seconds(step, small), seconds(step, large)
    for _ in range(3):
        if 13 < long / short < 50:
            short, long = min(short, seconds(step, small)), min(long, seconds(step, large))
    return long / short, long


def row(name: str, size: int, with_memory: bool) -> list[str]:
    step, units, *leads = STEPS[name]
    step("The answer is 1.")
    times, memories = [], []
    for lead, unit in product(chain(LEADS, *leads), dict.fromkeys([*EVERYWHERE, *units])):
        # A last word keeps white space from being stripped before the step has looked at it.
        small, large = (
            lead + unit * (n // len(unit)) + " x" * bool(lead) for n in (size, 10 * size)
        )
        flood = f"{unit!r} after {lead!r}" if lead else repr(unit)
        times.append((*time_growth(step, small, large), flood))
        if with_memory and not lead:
            memories.append(peak_bytes(step, large) / peak_bytes(step, small))
    ratio, _, flood = max(times)
    _, slowest, slowest_flood = max(times, key=lambda measure: measure[1])
    memory = f"{max(memories):.1f}" if memories else "-"
    return [
        f"`{name}`",
        f"{ratio:.1f} on {flood}",
        memory,
        f"{duration(slowest)} on {slowest_flood}",
    ]


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("steps", nargs="*", help="names from the table; all by default")
    arguments.add_argument("--size", type=int, default=10_000)
    arguments.add_argument("--no-memory", action="store_true", help="tracing memory is slow")
    given = arguments.parse_args()
    print_table(
        ["Step", "Worst time ratio", "Worst memory ratio", "Slowest at the larger size"],
        (row(name, given.size, not given.no_memory) for name in given.steps or STEPS),
    )


if __name__ == "__main__":
    main()
