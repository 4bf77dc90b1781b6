"""From a naive regex to a pipeline that keeps every law. Needs the `testing` extra."""

import re

import functional_parsers as fp
from functional_parsers.testing import assert_extractor, check_extractor, check_reward, differences


def naive(text: str) -> str | None:
    found = re.search(r"\\boxed\{([^}]+)\}", text)
    return found[1] if found else None


if __name__ == "__main__":
    print("The regex:", check_extractor(naive, "boxed"), sep="\n\n")
    print("\nReplacing it with boxed changes this:", differences(naive, fp.boxed, "boxed"))
    print("\nboxed still reads the reasoning:", check_extractor(fp.boxed, "boxed"), sep="\n\n")

    answer_of = fp.pipe(fp.strip_think, fp.boxed)
    assert_extractor(answer_of, "boxed")
    print(f"\n{answer_of} keeps every law. As a reward:", check_reward(fp.Reward(answer_of), "42"))
