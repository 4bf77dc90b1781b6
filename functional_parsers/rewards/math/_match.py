"""Matching by mathematical value."""

import os
from collections.abc import Callable
from functools import cache
from typing import Any

from attrs import field, frozen

from ...core._checks import at_least, missing_extra
from ...core._record import builder, named
from .._matcher import Matcher, Undecided, as_text
from ._tokens import tokens_of


def require_math_verify(needed_by: str) -> None:
    """Raise unless the third tier can run. It imports nothing: only the workers do."""
    from importlib.util import find_spec

    try:
        installed = find_spec("math_verify") is not None
    except (ImportError, ValueError):
        installed = False
    if not installed:
        raise missing_extra("math", "math-verify", needed_by)
    if not hasattr(os, "fork"):
        raise OSError(f"{needed_by} runs math-verify in forked workers. On Windows, use WSL.")


def quick_verdict(answer: Any, reference: Any) -> bool | None:
    """What the first two tiers say, or `None` if they aren't sure."""
    given, expected = as_text(answer), as_text(reference)
    if given == expected and given.strip():
        return True
    answer_tokens, reference_tokens = tokens_of(given), tokens_of(expected)
    if not reference_tokens:
        raise Undecided("the reference is empty")
    if answer_tokens == reference_tokens or not answer_tokens:
        return bool(answer_tokens)
    return _evaluator()(answer_tokens, reference_tokens)


@cache
def _evaluator() -> Callable[[list[str], list[str]], bool | None]:
    """Imported on first use, which keeps it out of the package's import time."""
    from ._compare import verdict_of

    return verdict_of


@builder
@frozen(eq=False, repr=False)
class MathMatch(Matcher):
    r"""Whether an answer has the reference's mathematical value.

    It tries equal text, then a small evaluator, and only then math-verify (the `math` extra), in a
    worker process. A check that passes `timeout` seconds or `memory_mb` is not a match, and a
    `Reward` grades it `"failed"`.

    >>> math_match(r"2\sqrt{2}", r"\sqrt{8}"), math_match("x = 5", 5), math_match("(1,2)", "(2,1)")
    (True, True, False)
    >>> math_match("0.333333", "1/3"), math_match("0.333", "1/3"), math_match(r"50\%", 0.5)
    (True, False, True)
    """

    timeout: float = field(default=5, validator=at_least(0.001))
    memory_mb: int = field(default=1024, validator=at_least(1, whole=True))

    def _matches(self, answer: Any, reference: Any) -> bool:
        verdict = quick_verdict(answer, reference)
        if verdict is not None:
            return verdict
        require_math_verify("math_match, for an answer beyond its own evaluator,")
        from ._pool import POOL

        given, expected = (_without_delimiters(as_text(side)) for side in (answer, reference))
        return POOL.check(given, expected, float(self.timeout), self.memory_mb << 20)


def _without_delimiters(text: str) -> str:
    text = text.strip()
    for opener, closer in (("$$", "$$"), ("$", "$"), ("\\(", "\\)"), ("\\[", "\\]")):
        inside = text[len(opener) : -len(closer)]
        if text.startswith(opener) and text.endswith(closer) and closer not in inside:
            return inside
    return text


math_match = named("math_match", MathMatch())
