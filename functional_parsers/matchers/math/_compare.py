"""A pair of texts, read and compared."""

from itertools import product, starmap

from .._undecided import Undecided
from ._budget import Budget, budget
from ._values import Text
from .comparing._comparer import Comparer
from .numeric._scalars import Trial
from .reading._answer import reading_of
from .reading._chemistry import is_same_substance
from .reading._phrases import text_of
from .reading._tokens import tokens_of

MAX_LENGTH = 50_000
_STEPS_FOR_A_PAIR = 5
_NEEDS_MORE = frozenset(r"+ - * / ^ _ = \frac \sqrt".split())


def decide(answer: str, reference: str, rounded: bool = False, simplified: bool = False) -> bool:
    r"""Whether they are equal.

    >>> decide(r"2\sqrt2", r"\sqrt{8}"), decide(r"\int_0^1 dx", "1")
    (True, False)
    """
    if max(len(answer), len(reference)) > MAX_LENGTH:
        raise Undecided(f"the answer or the reference has over {MAX_LENGTH:,} characters")
    with Budget():
        return _decided(answer, reference, rounded, simplified)


def _decided(answer: str, reference: str, rounded: bool, simplified: bool) -> bool:
    trial = Trial(f"{answer}\n{reference}".encode(errors="replace"), rounded, simplified)
    once = trial.budget.once
    ours, theirs = once(tokens_of, answer), once(tokens_of, reference)
    if not theirs:
        raise Undecided("the reference is empty")
    if ours == theirs or not ours or is_same_substance(answer, reference):
        return bool(ours)
    trial.budget.spend(_STEPS_FOR_A_PAIR)
    givens, expecteds = once(reading_of, answer, False), once(reading_of, reference, True)
    if any(starmap(Comparer(trial).same, product(givens.values, expecteds.values))):
        return not (givens.questions or expecteds.questions or trial.questions)
    given, expected = givens.values[0], expecteds.values[0]
    if isinstance(expected, Text) and _is_broken(theirs):
        raise Undecided("the reference can't be read as maths")
    is_one_text = isinstance(given, Text) != isinstance(expected, Text)
    return is_one_text and once(_as_text, answer) == once(_as_text, reference)


def _as_text(text: str) -> Text:
    return text_of(budget().once(tokens_of, text))


def _is_broken(tokens: list[str]) -> bool:
    is_cut_short = tokens[-1] in _NEEDS_MORE and not tokens[0].isalpha()
    return is_cut_short or tokens.count("{") != tokens.count("}")
