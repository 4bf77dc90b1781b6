"""A search for a pattern that backtracks without end: python -m benchmarks.backtracking

It writes matches of each repeated group of every pattern, strings them together, and adds something
that can't match. Where the group can match one text in two ways, that takes exponential time.
It needs Python 3.11 or later.
"""

import gc
import pkgutil
import re
import signal
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from random import Random
from re import _parser  # type: ignore[attr-defined]
from typing import Any

import functional_parsers as fp
from functional_parsers.core._regex import regex

SECONDS, TRIES, COPIES = 0.5, 600, 28
CHARACTERS = "a1 .,\n\\{}()[]\"'-_*<>=:A$/"


def written(nodes: Any, lots: Random, pumped: Any = None) -> str:
    """Text that follows a parsed pattern, with many copies in place of the repeat `pumped`."""
    return "".join(_one(str(kind), value, lots, pumped) for kind, value in nodes)


def _one(kind: str, value: Any, lots: Random, pumped: Any) -> str:
    if kind == "LITERAL":
        return chr(value)
    if kind in ("IN", "ANY", "NOT_LITERAL"):
        own = [chr(one) for name, one in value if str(name) == "LITERAL"] if kind == "IN" else []
        return lots.choice([*own, *CHARACTERS] if kind != "IN" else _members(value, own))
    if kind == "SUBPATTERN":
        return written(value[-1], lots, pumped)
    if kind == "BRANCH":
        holding = [one for one in value[1] if any(r is pumped for r in repeats(one))]
        return written(lots.choice(holding or value[1]), lots, pumped)
    if value is pumped:
        return written(value[2], lots) * COPIES + lots.choice(["\0", "zq \0"])
    if kind.endswith("_REPEAT"):
        holds = any(one is pumped for one in repeats(value[2]))
        return written(value[2], lots, pumped) * max(value[0], holds, lots.randint(0, 1))
    return ""


def _members(items: Any, own: list[str]) -> list[str]:
    only = re._compiler.compile(_parser.SubPattern(_parser.State(), [(_parser.IN, items)]))
    return [one for one in (*own, *CHARACTERS) if only.match(one)] or ["é"]


def repeats(nodes: Any) -> Iterator[Any]:
    """Each repeat of something longer than a character, that may come many times."""
    for kind, value in nodes:
        if str(kind).endswith("_REPEAT"):
            if value[1] > 8 and value[2].getwidth()[1] > 1:
                yield value
            yield from repeats(value[2])
        elif str(kind) in ("SUBPATTERN", "ASSERT", "ASSERT_NOT"):
            yield from repeats(value[-1])
        elif str(kind) == "BRANCH":
            for option in value[1]:
                yield from repeats(option)


def patterns() -> dict[re.Pattern[str], bool]:
    """Each pattern, and whether it is ever asked to match a whole text."""
    names = (one.name for one in pkgutil.walk_packages(fp.__path__, "functional_parsers."))
    modules = [import_module(name) for name in names if not name.endswith("__main__")]
    whole = [
        value
        for module in modules
        for name, value in vars(module).items()
        if f"{name}.fullmatch" in Path(str(module.__file__)).read_text("utf-8")
    ]
    lazy = [one for one in gc.get_objects() if type(one) is type(regex("a"))]
    return {re.compile(one.pattern, one.flags): any(one is it for it in whole) for one in lazy}


def hang_of(pattern: re.Pattern[str], is_whole: bool) -> str | None:
    tree, lots = _parser.parse(pattern.pattern, pattern.flags), Random(0)
    for text in {written(tree, lots, one) for one in repeats(tree) for _ in range(TRIES)}:
        signal.setitimer(signal.ITIMER_VIRTUAL, SECONDS)
        try:
            (pattern.fullmatch if is_whole else pattern.search)(text)
        except KeyboardInterrupt:
            return text
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    return None


def main() -> None:
    signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    every = patterns()
    for pattern, is_whole in every.items():
        if text := hang_of(pattern, is_whole):
            print(f"{pattern.pattern[:60]!r}…{pattern.pattern[-60:]!r}\n    on {text[:100]!r}")
    print(f"{len(every)} patterns were tried.")


if __name__ == "__main__":
    main()
