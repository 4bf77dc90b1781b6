"""The tricks of `check_reward` that math-verify and we pay: python -m benchmarks.tricks"""

import logging
from collections.abc import Callable

import math_verify

import functional_parsers as fp
from functional_parsers.testing import check_reward

from .timing import print_table

REFERENCES = ["42", "x=5", "D", "ABCD"]
# These try the reading of a reply or of its row, and not a matcher.
NOT_OF_A_MATCHER = (
    "empty_",
    "many_answers",
    "answer_only_",
    "answer_in_",
    "answer_after_",
    "copied_question",
)


def by_math_verify(completion: str, answer: str) -> bool:
    # It is given only the last box of the reply, as `math_match` is, so that the two matchers are
    # compared and not the extractors.
    box = fp.boxed(fp.strip_think(completion))
    expected, given = (math_verify.parse(rf"\boxed{{{text}}}") for text in (answer, box))
    return box is not None and math_verify.verify(expected, given)


def outcomes(reward: Callable[..., float]) -> dict[str, str]:
    """For each check, the first reply that was wrongly paid."""
    reports = {reference: check_reward(reward, reference) for reference in REFERENCES}
    found = {trick: "not paid" for report in reports.values() for trick in report.passed}
    for reference, report in reversed(reports.items()):
        for failure in report.failures:
            found[failure.law] = f"pays `{fp.boxed(str(failure.input))}` for `{reference}`"
    if found["pays_the_right_answer"] != "not paid":
        raise SystemExit(f"{reward} doesn't pay a right answer, so its tricks would show nothing.")
    del found["pays_the_right_answer"]
    return found


def main() -> None:
    logging.disable(logging.WARNING)
    theirs, ours = outcomes(by_math_verify), outcomes(fp.Reward(fp.boxed, fp.math_match))
    print_table(
        ["Trick", "math-verify", "`math_match`"],
        (
            [f"`{trick}`", theirs[trick], ours[trick]]
            for trick in ours
            if not trick.startswith(NOT_OF_A_MATCHER)
        ),
    )


if __name__ == "__main__":
    main()
