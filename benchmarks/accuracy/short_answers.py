"""Short answers: how often each matcher gives the verdict of EVOUNA's human annotators."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any
from zlib import crc32

from functional_parsers import PhraseMatch, exact_match, phrase_match, token_f1
from functional_parsers.matchers._f1 import squad_words

from ..timing import print_table, read_rows

Rows = list[dict[str, Any]]


def contains(reply: str, accepted: list[str]) -> bool:
    plain = " ".join(squad_words(reply))
    return any(" ".join(squad_words(reference)) in plain for reference in accepted)


MATCHERS: dict[str, Callable[[str, list[str]], Any]] = {
    "**`PhraseMatch(within=True)`**": PhraseMatch(within=True),
    "the normalised reference is in the reply": contains,
    "`token_f1` of 0.5 or more": lambda reply, accepted: token_f1(reply, accepted) >= 0.5,
    "`phrase_match`": phrase_match,
    "`exact_match`": exact_match,
}


def is_held_back(row: dict[str, Any]) -> bool:
    """About a sixth of the questions. Their replies were not read while the rules were written."""
    return crc32(row["question"].encode()) % 12 == 0


def agreement(name: str, rows: Rows) -> Iterator[list[str]]:
    for matcher, matches in MATCHERS.items():
        pairs = [(bool(matches(r["completion"], r["answer"])), r["correct"]) for r in rows]
        agrees, too_kind = sum(a == b for a, b in pairs), pairs.count((True, False))
        shares = (f"{count / len(rows):.1%}" for count in (agrees, too_kind))
        yield [f"{name} ({len(rows):,})", matcher, *shares]


def report(folder: Path) -> None:
    rows = read_rows(folder, "short_answers")
    print_table(
        ["Rows", "Matcher", "Agrees with the annotators", "Accepts a wrong reply"],
        [*agreement("held back", list(filter(is_held_back, rows))), *agreement("all", rows)],
    )
