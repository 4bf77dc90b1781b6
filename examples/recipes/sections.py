"""Named sections into a dataclass, with credit for each field that is right."""

from dataclasses import dataclass
from typing import Literal

import functional_parsers as fp


@dataclass(frozen=True)
class Triage:
    severity: Literal["low", "high"]
    line: list[int]
    owner: str | None = None


reply = fp.Format.of(Triage, "## {name}\n{value}")
reward = fp.Reward(reply, fp.FieldMatch(partial=True, line=fp.set_match, owner=fp.phrase_match))

if __name__ == "__main__":
    text = reply.write(Triage("high", [14, 3], "storage"))
    print(text, reward(text, {"severity": "low", "line": [3, 14], "owner": "Storage"}), sep="\n")
