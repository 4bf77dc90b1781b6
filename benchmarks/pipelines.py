"""What composing costs, and what the length of the reasoning costs."""

from collections.abc import Iterator
from typing import Any

import functional_parsers as fp

from .timing import SENTENCE, Measure, assistant, best_times, over


def measures() -> Iterator[Measure]:
    select, join, strip, boxed = (
        fp.select_last_assistant,
        fp.join_text_parts,
        fp.strip_think,
        fp.boxed,
    )

    def by_hand(completion: Any) -> str | None:
        return boxed(strip(join(select(completion))))

    inputs = [assistant(r"<think>Six sevens.</think>So it is \boxed{42}.")] * 100
    times = best_times(over(fp.pipe(select, join, strip, boxed), inputs), over(by_hand, inputs))
    yield "a pipeline of four steps", "the same steps by hand", *(t / 100 for t in times), "0.77"

    for step, reply in [(fp.boxed, r"\boxed{42}"), (fp.Tag("answer"), "<answer>42</answer>")]:
        answer_of = fp.pipe(fp.strip_think, step)
        long, short = ([f"<think>{SENTENCE * n}</think>{reply}"] * 100 for n in (1600, 16))
        times = best_times(over(answer_of, long), over(answer_of, short))
        work = f"`{type(step).__name__}` after 100 kB of reasoning"
        yield work, "the same after 1 kB", *(t / 100 for t in times), "0.5"
