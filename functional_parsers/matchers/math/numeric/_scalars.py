"""Whether two expressions have the same value."""

import decimal
import math
from collections.abc import Callable, Iterable
from contextlib import suppress
from fractions import Fraction
from functools import partial
from itertools import permutations
from typing import TypeVar

from ..._undecided import Undecided
from .._budget import budget
from .._values import (
    BINDERS,
    COMMUTATIVE,
    Node,
    apply,
    in_one_order,
    is_undone,
    substituted,
    symbol,
    symbols,
    variables,
    walk,
)
from ._arithmetic import Arithmetic, Number
from ._balls import Ball, Imprecise, TooLarge, Undefined
from ._conventions import conventions, leeway, printed_float
from ._evaluate import OPERATIONS, Point, evaluate
from ._points import Evidence, Sampler, constants_in, has_pieces, turns, whole_variables

T = TypeVar("T")

# The precisions to try, in digits, while a result is in doubt.
DIGITS = (50, 300, 2000)
LONG_DIGITS, ROUNDED_DIGITS = 6, 3
_ENOUGH_POINTS = 3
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
    """One comparison of an answer with a reference: its options and its budget."""

    def __init__(
        self,
        seed: bytes = b"",
        rounded: bool = False,
        allows: Callable[[Node, Node], bool] | None = None,
    ) -> None:
        """`allows` says whether an answer with the right value may be written as it is."""
        self.seed, self.rounded, self.allows = seed, rounded, allows
        self.budget = budget()

    def matches(self, answer: Node, reference: Node) -> bool:
        """Whether an expression would be marked right, as a whole answer or a whole item of one."""
        if not any(self._rounds_to(*pair) for pair in conventions(answer, reference)):
            return False
        return answer == reference or not self.allows or self.allows(answer, reference)

    def _rounds_to(self, answer: Node, reference: Node) -> bool:
        if self.are_equal(answer, reference):
            return True
        # A rounding may not hide a whole number, unless it is the reference's and was asked for.
        allowed = [leeway(side, LONG_DIGITS) for side in (answer, reference)]
        allowed = [gap for gap in allowed if gap < _HALF]
        if self.rounded:
            allowed.append(leeway(reference, ROUNDED_DIGITS, or_marked=True))
        widest = max(allowed, default=Fraction(0))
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
        """Whether two expressions are exactly equal. Formulas are so only on evidence."""
        if answer == reference:
            return True
        if answer.op == reference.op == "number":
            self.budget.spend()
            return decimal.Decimal(answer.text) == decimal.Decimal(reference.text)
        nodes = [*walk(answer), *walk(reference)]
        self.budget.spend(len(nodes))
        if answer.op == reference.op and in_one_order(answer) == in_one_order(reference):
            return True
        if any(node.op in BINDERS and is_undone(node) for node in nodes):
            return self._agree_but_for_undone_parts(answer, reference)
        if any(node.op == "infty" for node in nodes):
            return False
        try:
            return self._agree(answer, reference)
        except TooLarge:
            if self._are_alike(answer, reference):
                return True
            raise Undecided("a value is too large or too fine to work out") from None

    def _agree_but_for_undone_parts(self, answer: Node, reference: Node) -> bool:
        """Each such part stands as a variable, and the answer may have only the reference's."""
        parts: list[Node] = []

        def masked(tree: Node) -> Node:
            if tree.op not in BINDERS or not is_undone(tree):
                return tree._replace(args=tuple(map(masked, tree.args)))
            for at, part in enumerate(parts):
                if self._are_alike(tree, part):
                    return symbol(f"part {at}")
            parts.append(tree)
            return symbol(f"part {len(parts) - 1}")

        if not is_undone(reference):
            return False
        expected, known = masked(reference), len(parts)
        given = masked(answer)
        return len(parts) == known and self.are_equal(given, expected)

    def _are_alike(self, answer: Node, reference: Node) -> bool:
        """Whether they do the same to equal parts, which shows equality without a value."""
        if answer.op != reference.op or len(answer.args) != len(reference.args):
            return False
        if answer.op in BINDERS:
            self.budget.spend(size := sum(1 for _ in walk(reference)))
            dummy = symbol(f"dummy {size}")  # One that is nested in it has another size.
            return all(map(self.are_equal, _parts_of(answer, dummy), _parts_of(reference, dummy)))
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
        names, own = variables(reference), variables(answer)
        if not names and not own:
            outcome = self.work_out(partial(_at, {}, answer, reference))
            return outcome == "agree" or (
                outcome == "neither" and self._are_alike(answer, reference)
            )
        ours, theirs, whole = turns(answer), turns(reference), whole_variables(answer, reference)
        sampler = Sampler(self.seed, sorted(names | own), whole)
        if not (ours or theirs or whole):
            outcomes = (self._outcome(point, answer, reference) for point in sampler.smooth())
            return all(outcome == "agree" for outcome in outcomes)
        if not own <= names:  # It could hide what it does behind a variable of its own.
            return False
        evidence, in_pieces = Evidence(theirs), has_pieces(ours)

        def none_differs(points: Iterable[Point]) -> bool:
            for point in points:
                try:
                    outcome = self._outcome(point, answer, reference)
                except TooLarge:
                    # An answer could be too large on purpose, just where it differs.
                    if has_pieces(ours + theirs) and self._is_in_reach(reference, point):
                        raise
                    outcome = "too large"
                if outcome == "differ":
                    return False
                evidence.add(outcome, point)
            return True

        if not none_differs(sampler.rough()):
            return False
        landmarks = self._landmarks(theirs)
        for _ in range(_ENOUGH_POINTS):  # The reference may have values only between two of them.
            if not none_differs(sampler.around(landmarks)):
                return False
            if evidence.count("agree") >= _ENOUGH_POINTS:
                break
        # Only the reference's points are evidence. Those of the answer can only count against it.
        agreements = evidence.count("agree")
        more = self._landmarks(ours) - landmarks
        if more and not none_differs(sampler.around(more | landmarks)):
            return False
        if evidence.has_a_gap(in_pieces):
            return False
        if agreements < _ENOUGH_POINTS and evidence.count("too large"):
            raise TooLarge
        return agreements >= _ENOUGH_POINTS or self._are_alike(answer, reference)

    def _outcome(self, point: Point, answer: Node, reference: Node) -> str:
        """That among the real numbers. A side with no value there may agree as a complex one."""
        at_the_point = partial(_at, point, answer, reference)
        is_real = "i" not in symbols(answer) | symbols(reference)
        outcome = self.work_out(at_the_point, is_real)
        if outcome in ("no answer", "no reference") and self.work_out(at_the_point) == "agree":
            return outcome.replace("no", "complex")
        return outcome

    def _is_in_reach(self, tree: Node, point: Point) -> bool:
        with suppress(TooLarge):
            return self.work_out(partial(_at, point, tree, tree)) == "agree"
        return False

    def _landmarks(self, turning: list[Node]) -> set[Fraction]:
        found = set()
        for constant in {part: None for node in turning for part in constants_in(node)}:
            with suppress(Undefined, TooLarge, OverflowError):
                value = self.work_out(partial(evaluate, constant, {}))
                if 1 / _FARTHEST < (size := abs(float(value.real))) < _FARTHEST:
                    found.add(Fraction(size if isinstance(value, Ball) else value))
        return found


def _at(point: Point, answer: Node, reference: Node, do: Arithmetic) -> str:
    def value_of(tree: Node) -> Number | None:
        with suppress(Undefined):
            return evaluate(tree, point, do)
        return None

    given, expected = value_of(answer), value_of(reference)
    if given is None:
        return "neither" if expected is None else "no answer"
    if expected is None:
        return "no reference"
    return "agree" if do.are_equal(given, expected) else "differ"


def _parts_of(binder: Node, dummy: Node) -> tuple[Node, ...]:
    """Its bounds and its body. Without bounds, the variable is free and keeps its name."""
    variable, body, *bounds = binder.args
    return (*bounds, substituted(body, variable.text, dummy)) if bounds else binder.args
