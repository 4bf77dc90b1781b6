"""Score completions with a pipeline, and with a facade in a rubric.

    python examples/quickstart.py [FILE]

FILE is JSON Lines, with `completion` and `answer` in each row.
"""

import argparse
import json
import sys
from pathlib import Path
from typing import Any

import functional_parsers as fp

SAMPLE = [
    {"completion": r"<think>Six sevens.</think> That makes \boxed{42}.", "answer": "42"},
    {"completion": "<think>Half of 18.</think> <answer>9</answer>", "answer": "9"},
    {"completion": [{"role": "assistant", "content": "12 - 5 = 7\n#### 7"}], "answer": 7},
    {"completion": r"<think>3 squared is 6.</think> \boxed{6}", "answer": "9"},
    {"completion": r"<think>It may be \boxed{11}, but let me", "answer": "11"},
]

stated = fp.first_of(fp.boxed, fp.Tag("answer"), fp.After("####"))
answer_of = fp.pipe(fp.reply_text, fp.strip_think, stated)


def correct(parser: fp.Parser, completion: Any, answer: Any) -> float:
    return float(parser.parse_answer(completion) == str(answer))


parser = fp.MaybeThinkParser(extract_fn=stated)
rubric = fp.Rubric([correct, fp.ThinkParser().get_format_reward_func()], [1.0, 0.2], parser)


def read_rows(path: Path) -> list[dict[str, Any]]:
    try:
        data = path.read_bytes()
        text = data.decode(json.detect_encoding(data))
    except (OSError, UnicodeError) as error:
        sys.exit(f"Can't read {path}: {error}")
    rows = []
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        try:
            row = json.loads(line)
            if not isinstance(row, dict) or not row.keys() >= {"completion", "answer"}:
                raise ValueError("a row needs the fields completion and answer")
            fp.reply_text(row["completion"])
        except (ValueError, TypeError) as error:
            sys.exit(f"{path}, line {number}: {error}")
        rows.append(row)
    return rows or sys.exit(f"{path} has no rows.")


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("file", nargs="?", type=Path)
    path = arguments.parse_args().file
    rows = read_rows(path) if path else SAMPLE

    answers = [answer_of(row["completion"]) for row in rows]
    right = sum(found == str(row["answer"]) for found, row in zip(answers, rows, strict=True))
    unanswered = [number for number, found in enumerate(answers, 1) if found is None]
    print(answer_of)
    print(f"  accuracy: {right / len(rows):.1%} ({right} of {len(rows)})")
    print(f"  rows with no answer: {len(unanswered)}, starting with {unanswered[:10]}")

    scores = [rubric.score(row["completion"], row["answer"]) for row in rows]
    well_formed = sum(score.metrics["format_reward_func"] for score in scores)
    print("Rubric with a MaybeThinkParser, which also pays for unfinished reasoning")
    print(f"  mean reward: {sum(score.reward for score in scores) / len(rows):.3f}")
    print(f"  format score: {well_formed / len(rows):.3f}")


if __name__ == "__main__":
    main()
