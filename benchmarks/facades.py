"""The facades beside `verifiers` 0.3.1."""

import logging
from collections.abc import Iterator
from typing import Any

import verifiers as vf

import functional_parsers as fp

from .timing import SENTENCE, Measure, assistant, best_times, fresh_times, over


def rubric_work(module: Any, completion: Any) -> Any:
    def correct(parser: Any, completion: Any, answer: str) -> float:
        return float(parser.parse_answer(completion) == answer)

    def short(completion: Any, **_: Any) -> float:
        return float(len(completion) < 5)

    parser = module.ThinkParser(module.extract_boxed_answer)
    rubric = module.Rubric([correct, short, parser.get_format_reward_func()], parser=parser)

    def score() -> float:
        state = {"prompt": "?", "completion": completion, "answer": "42"}
        # None of these suspends, so an event loop would only add its own time to both sides.
        for _ in rubric.score_rollout(state).__await__():
            raise AssertionError
        return state["reward"]

    return score


def measures(tagged: list[Any]) -> Iterator[Measure]:
    logging.disable(logging.WARNING)
    short = assistant("The answer is 42.")
    chat = [{"role": "user", "content": "Go on."}, *short] * 20
    long = assistant(f"<think>{SENTENCE * 490}</think>So it is \\boxed{{42}}.")
    fields = ["reasoning", "answer"]
    written = {
        size: [assistant(f"<reasoning>{SENTENCE * n}</reasoning>\n<answer>42</answer>")] * 100
        for size, n in [("0.1 kB", 1), ("2 kB", 32)]
    }
    works = [
        (
            "`Parser.parse_answer`, one short message",
            lambda m: m.Parser().parse_answer,
            [short] * 100,
            "0.25",
        ),
        ("the same, 40 messages", lambda m: m.Parser().parse_answer, [chat] * 100, "3"),
        (
            "`ThinkParser` with a box, 30 kB",
            lambda m: m.ThinkParser(m.extract_boxed_answer).parse_answer,
            [long] * 100,
            "5",
        ),
    ]
    aims = {"0.1 kB": "1", "2 kB": "5"}
    for size, inputs in [*written.items(), *([("`tagged.jsonl`", tagged)] if tagged else [])]:
        works += [
            (
                f"`XMLParser.parse_answer`, {size}",
                lambda m: m.XMLParser(fields).parse_answer,
                inputs,
                aims.get(size, "-"),
            ),
            (
                f"its format reward, {size}",
                lambda m: m.XMLParser(fields).get_format_reward_func(),
                inputs,
                aims.get(size, "-"),
            ),
        ]
    for name, make, inputs, target in works:
        ours, theirs = over(make(fp), inputs), over(make(vf), inputs)
        assert ours() == theirs(), name
        ours_time, their_time = (time / len(inputs) for time in best_times(ours, theirs))
        yield name, "`verifiers`", ours_time, their_time, target

    rollout = assistant(r"<think>Six sevens.</think>So it is \boxed{42}.")
    ours, theirs = rubric_work(fp, rollout), rubric_work(vf, rollout)
    assert ours() == theirs() == 3
    yield "`Rubric.score_rollout`, three rewards", "`verifiers`", *best_times(ours, theirs), "3"

    first_parse = "import {} as m; m.Parser().parse_answer('42')"
    times = fresh_times(first_parse.format("functional_parsers"), first_parse.format("verifiers"))
    yield "import and first parse", "`verifiers`", *times, "30"
    steps = "m.pipe(m.reply_text, m.strip_think, m.{})(r'So it is \\boxed{{42}}.')"
    for extractor, aim in [("boxed", "0.5"), ("number", "-")]:
        ours = f"import functional_parsers as m; {steps.format(extractor)}"
        times = fresh_times(ours, "import attrs, toolz", rounds=15)
        yield f"import and first `{extractor}`", "`import attrs, toolz`", *times, aim
