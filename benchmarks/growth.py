"""How time and memory grow on hostile text: python -m benchmarks.growth [--size BYTES]

Each step reads a flood of each marker at one size and at ten times that size. The table has each
step's worst flood. Ten times the text should cost at most 15 times as much.
"""

import argparse
import gc
import time
import tracemalloc
from collections.abc import Callable
from typing import Any

import functional_parsers as fp
from functional_parsers.rewards.math._match import quick_verdict

from .timing import duration, print_table

Step = Callable[[str], Any]
EVERYWHERE = [" ", "a", "\n", "<", "{", "\\", "答"]
PROSE = [
    *("1", "1,", "1 ", "1.", "1, ", "*", "**", "_a", "(", "$", "- ", "\\text{", "\\boxed{1}", "<<"),
    *("the answer is ", "the answer is 1. ", "answer ", "answer:\n", "(A)", "A. x\n", "A ", "yes "),
    *("so ", "So 1. ", "oops 1. ", "B is correct ", "one ", "red ", "答案是", "####", "#### 1\n"),
    *("<answer>", "```\n", "1 = ", "I cannot tell. ", "A. x\nB. y\n", "|1|\n"),
]
THINK = [
    "<think>",
    "</think>",
    "<|channel|>",
    "<|end|>",
    "<thin",
    "[THINK]",
    "Here is my response:",
]
TAGS = ["<answer>", "</answer>", "<answer>a</answer>", "<answer> "]
BOXES = ["\\boxed{", "\\boxed ", "\\boxed{1}", "\\fbox{", "box", "}", "\\boxed \\a{"]
JSON = ["[", '{"a":', '"', "'", "{}", "[1] ", '{"a":1,}', '{"a"<', "[1,", '{"', "{ ", "{a", "[[]"]
FENCES = ["`", "```\n", "```a\n", "~", "````\n```\n", "- ", "> ", "- a\n", " ```\n"]
CALLS = [
    *JSON,
    *("<tool_call>", "<tool_call>{", '<tool_call>{"', "<tool_call>a<arg_key>", "[f(a=", "[f(a='"),
    *("<function=f><parameter=a>", "[TOOL_CALLS]", '{"name":', "to=", "[f()]", "<think>", "[a"),
]


def stream(text: str) -> object:
    fold = fp.ThinkStream(dialect="auto")
    for start in range(0, len(text), 16):
        fold, _ = fold.feed(text[start : start + 16])
    return fold.result()


STEPS: dict[str, tuple[Step, list[str]]] = {
    "reply_text": (fp.reply_text, []),
    "strip_think": (fp.strip_think, THINK),
    "StripThink(dialect='auto')": (fp.StripThink(dialect="auto"), THINK),
    "boxed": (fp.boxed, BOXES),
    "Boxed(pick='all')": (fp.Boxed(pick="all"), BOXES),
    "Tag": (fp.Tag("answer", pick="all"), TAGS),
    "After": (fp.After("####", pick="all"), ["####", "#### a", "#### a\n"]),
    "final_answer": (fp.final_answer, PROSE),
    "number": (fp.number, PROSE),
    "choice": (fp.choice, PROSE),
    "Choice(texts)": (fp.Choice(["red", "dark red", "1 m", "yes"]), PROSE),
    "verdict": (fp.verdict, PROSE),
    "split_think": (fp.SplitThink(dialect="auto"), [*THINK, "a<think>"]),
    "ThinkStream": (stream, THINK),
    "json_value": (fp.json_value, JSON),
    "JsonValue(repair=True)": (fp.JsonValue(pick="all", repair=True), JSON),
    "code_block": (fp.CodeBlock(pick="all"), FENCES),
    "tool_calls": (fp.tool_calls, CALLS),
    "judge_score": (fp.judge_score, [*PROSE, "score: ", "[[1]]", "1/10 "]),
    "think_format": (fp.ThinkFormat(dialect="auto"), THINK),
    "TagFormat": (fp.TagFormat(["plan", "answer"]), TAGS),
    "exact_match": (lambda text: fp.ExactMatch(True, True, True)(text, "1"), ["-", "1"]),
    "number_match": (lambda text: fp.number_match(text, "1"), ["1", "1,"]),
    "math_match, first two tiers": (
        lambda text: quick_verdict(f"x{text}", "1"),
        ["1", "1,", "\\text{"],
    ),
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
    step, units = STEPS[name]
    step("The answer is 1.")
    times, memories = [], []
    for unit in [*EVERYWHERE, *units]:
        small, large = (unit * (n // len(unit)) for n in (size, 10 * size))
        times.append((*time_growth(step, small, large), unit))
        if with_memory:
            memories.append(peak_bytes(step, large) / peak_bytes(step, small))
    ratio, _, unit = max(times)
    _, slowest, slowest_unit = max(times, key=lambda measure: measure[1])
    memory = f"{max(memories):.1f}" if memories else "-"
    return [
        f"`{name}`",
        f"{ratio:.1f} on {unit!r}",
        memory,
        f"{duration(slowest)} on {slowest_unit!r}",
    ]


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("steps", nargs="*", help="names from the table; all by default")
    arguments.add_argument("--size", type=int, default=100_000)
    arguments.add_argument("--no-memory", action="store_true", help="tracing memory is slow")
    given = arguments.parse_args()
    print_table(
        ["Step", "Worst time ratio", "Worst memory ratio", "Slowest at the larger size"],
        (row(name, given.size, not given.no_memory) for name in given.steps or STEPS),
    )


if __name__ == "__main__":
    main()
