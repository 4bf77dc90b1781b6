"""Whether two expressions have the same value."""

import decimal
import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import partial
from itertools import permutations
from typing import TypeVar

from ..._matcher import Undecided
from .._budget import budget
from .._values import (
    COMMUTATIVE,
    Node,
    apply,
    in_one_order,
    number,
    rewritten,
    symbols,
    variables,
    walk,
)
from ._arithmetic import Arithmetic
from ._balls import Ball, Imprecise, TooLarge, Undefined
from ._evaluate import (
    LONG_DIGITS,
    OPERATIONS,
    ROUNDED_DIGITS,
    Point,
    evaluate,
    leeway,
    plain_value,
    printed_float,
)
from ._points import COUNTING_LETTERS, PIECEWISE, Sampler, constants_in, turns, whole_variables

T = TypeVar("T")

# The precisions to try, in digits, while a result is in doubt.
DIGITS = (50, 300, 2000)
MAX_QUESTIONS = 16
_TRAPS = [decimal.Overflow, decimal.Underflow, decimal.InvalidOperation, decimal.DivisionByZero]
_CONTEXTS = {
    digits: decimal.Context(digits, decimal.ROUND_HALF_EVEN, -(10**17), 10**17, 1, 0, [], _TRAPS)
    for digits in DIGITS
}
_INFINITE = {Node("infty"): 1, apply("neg", Node("infty")): -1}
_FARTHEST = 1e80
_HALF = Fraction(1, 2)
_MAX_TO_REORDER = 4


def infinity_sign(tree: Node) -> int:
    """1 or -1 for an infinity, and 0 for anything else."""
    return _INFINITE.get(tree, 0) if tree.op in ("infty", "neg") else 0


class Trial:
    """One comparison of an answer with a reference: its options, its budget and its open questions.

    A pair that only a computer algebra system can decide is taken to be equal, and noted in
    `questions`. So "different" is always final, and "equal" is final if there are no questions.
    """

    def __init__(self, seed: bytes = b"", rounded: bool = False, simplified: bool = False) -> None:
        self.seed, self.rounded, self.simplified = seed, rounded, simplified
        self.budget = budget()
        self.questions: list[tuple[Node, Node]] = []

    def matches(self, answer: Node, reference: Node) -> bool:
        """Whether an expression would be marked right, as a whole answer or a whole item of one."""
        is_left_undone = self.simplified and plain_value(answer, in_lowest_terms=True) is None
        if is_left_undone and plain_value(reference, in_lowest_terms=True) is not None:
            return False
        return any(self._rounds_to(*pair) for pair in conventions(answer, reference))

    def _rounds_to(self, answer: Node, reference: Node) -> bool:
        if self.are_equal(answer, reference):
            return True
        # A rounding may not hide a whole number, unless it is the reference's and was asked for.
        allowed = [leeway(side, LONG_DIGITS) for side in (answer, reference)]
        allowed = [gap for gap in allowed if gap < _HALF]
        widest = max([*allowed, leeway(reference, ROUNDED_DIGITS) if self.rounded else Fraction(0)])
        if widest and self.are_within(answer, reference, widest):
            return True
        # A reference may have been worked out in floats, so it may be a few of them off.
        for side, other, floats in ((answer, reference, _HALF), (reference, answer, 4)):
            if (value := printed_float(side)) is not None:
                exact = Node("exact", (), str(Fraction(value)))
                if self.are_within(exact, other, Fraction(math.ulp(value)) * floats):
                    return True
        return False

    def are_within(self, one: Node, other: Node, allowed: Fraction) -> bool:
        def test(do: Arithmetic) -> bool:
            gap = do.subtract(evaluate(one, {}, do), evaluate(other, {}, do))
            return do.compare(OPERATIONS["abs"](do, gap), allowed) <= 0

        if variables(one) or variables(other):
            return False
        try:
            return self.work_out(test)
        except (Undefined, TooLarge):
            return False

    def are_equal(self, answer: Node, reference: Node) -> bool:
        """Whether two expressions are exactly equal, wherever both have a value."""
        if answer == reference:
            return True
        if answer.op == reference.op == "number":
            self.budget.spend()
            return decimal.Decimal(answer.text) == decimal.Decimal(reference.text)
        nodes = [*walk(answer), *walk(reference)]
        self.budget.spend(len(nodes))
        if answer.op == reference.op and in_one_order(answer) == in_one_order(reference):
            return True
        if any(map(_needs_algebra, nodes)):
            return self._ask(answer, reference)
        if any(node.op == "infty" for node in nodes):
            return False
        if any(node.op == "cases" for node in nodes) and not (
            variables(reference) and variables(answer)
        ):
            return False  # Cases for a constant are a list of guesses.
        try:
            return self._agree(answer, reference)
        except TooLarge:
            if self._are_alike(answer, reference):
                return True
            if any(node.op in ("sum", "prod") for node in nodes):
                return self._ask(answer, reference)
            raise Undecided("a value is too large or too fine to work out") from None

    def _ask(self, answer: Node, reference: Node) -> bool:
        if any(node.op in ("cases", "call") for node in [*walk(answer), *walk(reference)]):
            return self._are_alike(answer, reference)
        if len(self.questions) == MAX_QUESTIONS:
            raise Undecided(f"there are over {MAX_QUESTIONS} integrals, sums or limits to compare")
        self.questions.append((answer, reference))
        return True

    def _are_alike(self, answer: Node, reference: Node) -> bool:
        """Whether they do the same to equal parts, which shows equality without a value."""
        if answer.op != reference.op or len(answer.args) != len(reference.args):
            return False
        if answer.op not in OPERATIONS:
            return answer == reference
        commutes = answer.op in COMMUTATIVE and len(answer.args) <= _MAX_TO_REORDER
        for args in permutations(answer.args) if commutes else [answer.args]:
            try:
                if all(map(self.are_equal, args, reference.args)):
                    return True
            except Undecided:
                self.budget.spend()
        return False

    def work_out(self, work: Callable[[Arithmetic], T], is_real: bool = False) -> T:
        """The result of some arithmetic, with as many digits as it takes. Raises `TooLarge`."""
        spread = 0
        for digits in DIGITS:
            if spread > digits // 2:
                continue
            do = Arithmetic(self.budget, digits, is_real)
            try:
                with decimal.localcontext(_CONTEXTS[digits]):
                    return work(do)
            except Imprecise:
                spread = do.spread
            except decimal.DecimalException:
                break
        raise TooLarge

    def _agree(self, answer: Node, reference: Node) -> bool:
        names = symbols(answer) | symbols(reference)
        is_real = "i" not in names and bool(names - {"e"})
        turning = turns([answer, reference])
        # An answer may have a smaller domain, as ln a + ln b has, but not than one in pieces.
        must_be_defined = any(node.op in PIECEWISE for node in turns([reference]))
        must_be_defined |= any(node.op == "cases" for node in turning)
        agreements = too_large = 0
        for point in self._points(answer, reference, turning):
            try:
                outcome = self.work_out(partial(_at, point, answer, reference), is_real)
            except TooLarge:
                too_large += 1
                continue
            is_generic = _is_generic(point)
            if outcome == "differ" or (outcome == "no answer" and must_be_defined and is_generic):
                return False
            agreements += outcome == "agree" and is_generic
        # An answer could be too large on purpose, just where it differs.
        may_hide = turning and _may_be_huge(answer) and not _may_be_huge(reference)
        if too_large > agreements or (too_large and may_hide):
            raise TooLarge
        return bool(agreements) or self._are_alike(answer, reference)

    def _points(self, answer: Node, reference: Node, turning: list[Node]) -> Iterator[Point]:
        names = sorted(variables(answer) | variables(reference))
        if not names:
            yield {}
            return
        # An answer may not escape the turns of |x| or ⌊x⌋ by making x a whole number.
        whole = whole_variables([reference] if turns([reference]) else [answer, reference])
        whole |= whole_variables([answer]) & COUNTING_LETTERS
        sampler = Sampler(self.seed, names, whole)
        yield from sampler.rough(self._landmarks(turning)) if turning or whole else sampler.smooth()

    def _landmarks(self, turning: list[Node]) -> Iterator[Fraction]:
        for constant in {part: None for node in turning for part in constants_in(node)}:
            try:
                value = self.work_out(partial(evaluate, constant, {}))
            except (Undefined, TooLarge):
                continue
            with suppress(OverflowError):
                size = abs(float(value.real))
                if 1 / _FARTHEST < size < _FARTHEST:
                    yield Fraction(size) if isinstance(value, Ball) else Fraction(value)


def _at(point: Point, answer: Node, reference: Node, do: Arithmetic) -> str:
    try:
        expected = evaluate(reference, point, do)
    except Undefined:
        return "no reference"
    try:
        given = evaluate(answer, point, do)
    except Undefined:
        return "no answer"
    return "agree" if do.are_equal(given, expected) else "differ"


def _is_generic(point: Point) -> bool:
    """Whether a point is away from the landmarks, where x/|x| and the like have holes."""
    return all(isinstance(v, Ball) or (isinstance(v, int) and v > 1) for v in point.values())


def _may_be_huge(tree: Node) -> bool:
    growing = ("^", "exp", "factorial", "factorial2", "binom", "sum", "prod", "sinh", "cosh")
    return any(node.op in growing and variables(node.args[-1]) for node in walk(tree))


def _needs_algebra(node: Node) -> bool:
    if node.op in ("sum", "prod"):
        return any(map(infinity_sign, node.args[2:]))
    return node.op in ("integral", "limit")


def conventions(answer: Node, reference: Node) -> Iterator[tuple[Node, Node]]:
    """The pair, then its other readings: 50% as 50, 30° as 30, and log to base 10."""
    yield answer, reference
    if not answer.args and not reference.args:
        return
    ours, theirs = ({node.op for node in walk(tree)} for tree in (answer, reference))
    marks = (ours | theirs) & {"percent", "degree"}
    if len(marks) == 1 and not marks <= ours & theirs:
        yield _unmarked(answer), _unmarked(reference)
    if "log" in ours | theirs:
        yield rewritten(answer, _to_base_ten), rewritten(reference, _to_base_ten)


def _unmarked(tree: Node) -> Node:
    """Without a percent or degree sign on all of it, or the degrees in a sum such as 90° - x."""
    if tree.op == "neg":
        return apply("neg", _unmarked(tree.args[0]))
    if tree.op in ("percent", "degree") and Node("pi") not in walk(tree):
        return tree.args[0]
    return _without_degrees(tree)


def _without_degrees(tree: Node) -> Node:
    if tree.op == "degree":
        return tree if plain_value(tree.args[0]) is None else tree.args[0]
    if tree.op not in ("+", "*", "/", "neg"):
        return tree
    return apply(tree.op, *map(_without_degrees, tree.args))


def _to_base_ten(node: Node) -> Node:
    has_no_base = node.op == "log" and len(node.args) == 1
    return apply("log", *node.args, number("10")) if has_no_base else node
