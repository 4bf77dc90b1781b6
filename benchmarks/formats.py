"""`Format` beside the lazy regex that one would write in its place, on well-formed 8 kB replies."""

import re
from collections.abc import Iterator
from functools import partial

import functional_parsers as fp

from .timing import Measure, best_times

WORKING = "So we add the two numbers, and see that x < 3 holds.\n" * 150
CODE = "    total = sum(row.price for row in rows if row.paid)\n" * 73
CASES = {
    "reasoning and an answer": (
        fp.Format("<think>{thought}</think>\n<answer>{answer}</answer>", answer=int),
        r"<think>(.*?)</think>\s*<answer>(.*?)</answer>",
        {"thought": WORKING.strip(), "answer": 42},
    ),
    "a ReAct turn": (
        fp.Format("Thought: {thought}\nAction: {tool}[{input}]"),
        r"Thought:(.*?)\nAction:(.*?)\[(.*?)\]",
        {"thought": WORKING.strip(), "tool": "Search", "input": "Oslo"},
    ),
    "an edit": (
        fp.Format(
            "<<<<<<< SEARCH\n{old}\n=======\n{new}\n>>>>>>> REPLACE",
            old=fp.verbatim,
            new=fp.verbatim,
        ),
        r"<<<<<<< SEARCH\n(.*?)\n=======\n(.*?)\n>>>>>>> REPLACE",
        {"old": CODE, "new": CODE},
    ),
}


def by_regex(pattern: re.Pattern[str], text: str) -> list[str]:
    return [group.strip() for group in pattern.findall(text)[-1]]


def measures() -> Iterator[Measure]:
    for name, (format, pattern, value) in CASES.items():
        text, regex = format.write(value), partial(by_regex, re.compile(pattern, re.DOTALL))
        times = best_times(partial(format, text), partial(regex, text))
        yield f"`Format` on {name}", "a lazy regex", *times, "1"
