"""A pair of texts, decided in this process."""

from .._matcher import Undecided
from ._values import Node, Text
from .comparing._comparer import Comparer
from .numeric._scalars import Trial
from .reading._answer import readings
from .reading._phrases import text_of
from .reading._tokens import tokens_of

MAX_LENGTH = 50_000
Questions = list[tuple[Node, Node]]
_NEEDS_MORE = frozenset(r"+ - * / ^ _ = \frac \sqrt".split())


def decide(
    answer: str, reference: str, rounded: bool = False, simplified: bool = False
) -> bool | Questions:
    r"""Whether they are equal, or the pairs of expressions on which that depends.

    >>> decide(r"2\sqrt2", r"\sqrt{8}"), len(decide(r"\int_0^1 dx", "1"))
    (True, 1)
    """
    if max(len(answer), len(reference)) > MAX_LENGTH:
        raise Undecided(f"the answer or the reference has over {MAX_LENGTH:,} characters")
    ours, theirs = tokens_of(answer), tokens_of(reference)
    if not theirs:
        raise Undecided("the reference is empty")
    if ours == theirs or not ours:
        return bool(ours)
    trial = Trial(f"{answer}\n{reference}".encode(errors="replace"), rounded, simplified)
    same = Comparer(trial).same
    givens = readings(answer, ours, trial, is_reference=False)
    expecteds = readings(reference, theirs, trial, is_reference=True)
    given, expected = next(givens), next(expecteds)
    # One side at a time may take another reading. With both, 480,384 would be 384,480.
    if (
        same(given, expected)
        or any(same(other, expected) for other in givens)
        or any(same(given, other) for other in expecteds)
    ):
        return trial.questions or True
    if isinstance(expected, Text) and _is_broken(theirs):
        raise Undecided("the reference can't be read as maths")
    return isinstance(given, Text) != isinstance(expected, Text) and text_of(ours) == text_of(
        theirs
    )


def _is_broken(tokens: list[str]) -> bool:
    is_cut_short = tokens[-1] in _NEEDS_MORE and not tokens[0].isalpha()
    return is_cut_short or tokens.count("{") != tokens.count("}")
