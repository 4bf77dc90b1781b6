"""A pair of texts, read and compared."""

from collections.abc import Callable
from contextvars import Context
from functools import partial
from itertools import product, starmap

from .._undecided import Undecided, UndecidedAnswer
from ._budget import Budget, budget
from ._forms import has_form
from ._question import Question
from ._values import Node, Text, Value, is_undone, number, trees_in
from .comparing._comparer import Comparer
from .numeric._scalars import Trial
from .reading._answer import as_words, reading_of
from .reading._chemistry import is_same_substance
from .reading._tokens import tokens_of

MAX_LENGTH = 50_000
_STEPS_FOR_A_PAIR = 5
_NEEDS_MORE = frozenset(r"+ - * / ^ _ = \frac \sqrt".split())


def decide(
    answer: str, reference: str, rounded: bool = False, simplified: bool = False, question: str = ""
) -> bool:
    r"""Whether they are equal, and the answer has the reference's form where that is asked for.

    >>> decide(r"2\sqrt2", r"\sqrt{8}"), decide(r"\int_0^1 dx", "1")
    (True, False)
    """
    with Budget():
        allows: Callable[[Node, Node], bool] | None = None
        if simplified:
            allows = has_form
        elif question:
            allows = partial(_question_allows, question)
        trial = Trial(f"{answer}\n{reference}".encode(errors="replace"), rounded, allows)
        try:
            return _decided(answer, reference, trial)
        except Undecided as undecided:
            if Context().run(_is_usable, reference):  # A new context has a new budget.
                raise UndecidedAnswer(undecided.reason) from None
            raise


def _question_allows(question: str, answer: Node, reference: Node) -> bool:
    return budget().once(Question, question).allows(answer, reference)


def _is_usable(reference: str) -> bool:
    """Whether a reference, and each expression in it, can be compared with a plain answer."""
    with Budget():
        trial = Trial()
        try:
            _decided("0", reference, trial)
            for tree in trees_in(trial.budget.once(reading_of, reference, True)[0]):
                trial.are_equal(number("0"), tree)
        except Undecided:
            return False
    return True


def _decided(answer: str, reference: str, trial: Trial) -> bool:
    if max(len(answer), len(reference)) > MAX_LENGTH:
        raise Undecided(f"the answer or the reference has over {MAX_LENGTH:,} characters")
    once, shared = trial.budget.once, trial.budget.shared
    ours, theirs = once(tokens_of, answer), shared(tokens_of, reference)
    if not theirs:
        raise Undecided("the reference is empty")
    if ours == theirs or not ours or is_same_substance(answer, reference):
        return bool(ours)
    trial.budget.spend(_STEPS_FOR_A_PAIR)
    givens, expecteds = once(reading_of, answer, False), shared(reading_of, reference, True)
    if any(starmap(Comparer(trial).same, product(givens, expecteds))):
        return True
    given, expected = givens[0], expecteds[0]
    if _is_left_undone(expected):
        raise Undecided("the reference has an integral, a limit or an endless sum to work out")
    if isinstance(expected, Text) and _is_broken(theirs):
        raise Undecided("the reference can't be read as maths")
    is_one_text = isinstance(given, Text) != isinstance(expected, Text)
    return is_one_text and once(as_words, answer) == shared(as_words, reference)


def _is_left_undone(value: Value) -> bool:
    if isinstance(value, Text):
        spelt = set(value.spelling)
        is_endless = "\\infty" in spelt and not spelt.isdisjoint(("\\sum", "\\prod"))
        return is_endless or not spelt.isdisjoint(r"\int \iint \iiint \oint \lim".split())
    return any(map(is_undone, trees_in(value)))


def _is_broken(tokens: list[str]) -> bool:
    is_cut_short = tokens[-1] in _NEEDS_MORE and not tokens[0].isalpha()
    return is_cut_short or tokens.count("{") != tokens.count("}")
