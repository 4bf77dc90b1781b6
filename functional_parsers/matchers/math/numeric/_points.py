"""Where to compare two formulas, and what the outcomes there show.

Two smooth formulas that agree at random points agree everywhere. Others, such as `|x|` and `x`,
agree in places, so they are tried at both signs, at many sizes, at a run of whole numbers, and
around each constant at which they may turn.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from decimal import Decimal
from fractions import Fraction
from itertools import cycle, product
from random import Random

from .._values import Node, symbols, variables, walk
from ._arithmetic import Number
from ._balls import Ball
from ._evaluate import Point

_STEPPED = frozenset("floor ceil mod".split())
_PIECEWISE = _STEPPED | frozenset("abs sgn min max cases".split())
# These have a domain or a branch, so a rule such as sqrt(x²) = x may hold for only some values.
_BRANCHED = frozenset("^ root ln log arcsin arccos arctan arccot arcsec arccsc".split())
_OF_INTEGERS = frozenset("factorial factorial2 binom gcd lcm congruent".split())
_PERIODIC = frozenset("sin cos tan cot sec csc".split())
_TURNING = _PIECEWISE | _BRANCHED | _OF_INTEGERS | {"sum", "prod"}
_COUNTING_LETTERS = frozenset("nmkpqNM")
_SMALL = 8  # Below this, a right formula in a whole number may have no value: (n - 3)!/(n - 4)!.
_ROUGH_POINTS = 16
_MAX_LANDMARKS = 12


def turns(tree: Node) -> list[Node]:
    """The parts at which an expression may change its rule as its variables change."""
    return [node for node in walk(tree) if node.op in _TURNING and _may_turn(node)]


def _may_turn(node: Node) -> bool:
    if node.op != "^":
        return bool(variables(node))
    base, exponent = node.args
    exponent = exponent.args[0] if exponent.op == "neg" else exponent
    return not exponent.text.isdigit() and bool(variables(base))


def has_pieces(turning: Iterable[Node]) -> bool:
    """Whether some of these parts can give one formula here and another there."""
    return any(node.op in _PIECEWISE or node.op in _BRANCHED for node in turning)


def whole_variables(answer: Node, reference: Node) -> set[str]:
    """Those that the reference takes for integers, and those that an answer may, as `n!` does.

    It may where the values at the integers tell all. They don't for `⌊x⌋` or `sin πx`, on either
    side.
    """
    whole, real = _integers_in(reference), set[str]()
    for node in walk(reference):
        if node.op in _PERIODIC and Node("pi") in walk(node):
            whole |= variables(node) & set("nmk")
        if node.op in _PERIODIC or node.op in _PIECEWISE:
            real |= variables(node)
    for node in walk(answer):
        if node.op in _PERIODIC or (node.op in ("^", "exp") and "i" in symbols(node.args[-1])):
            real |= variables(node)
        elif _tells_whole_numbers_apart(node):
            real |= variables(node) - _COUNTING_LETTERS
    return whole | (_integers_in(answer) - real)


def _tells_whole_numbers_apart(node: Node) -> bool:
    if node.op == "^":
        return not variables(node.args[0]) and any(n.op == "neg" for n in walk(node.args[0]))
    return node.op in _STEPPED or node.op in ("gcd", "lcm", "cases")


def _integers_in(tree: Node) -> set[str]:
    r"""Those that can only be integers, as in `n!` and `(-1)^n`, or that count, as in `⌊n/2⌋`."""
    names: set[str] = set()
    for node in walk(tree):
        if node.op in _OF_INTEGERS or node.text == "\\in":
            names |= variables(node)
        elif node.op in ("sum", "prod"):
            names = names.union(*map(variables, node.args[2:]))
        elif node.op == "^" and node.args[0].op == "neg" and not variables(node.args[0]):
            names |= variables(node.args[1])
        elif node.op == "^" and any(part.op == "neg" for part in walk(node.args[0])):
            names |= variables(node.args[1]) & _COUNTING_LETTERS  # The base may be negative.
        elif node.op in _STEPPED or node.op == "cases":
            names |= variables(node) & _COUNTING_LETTERS
    return names


def constants_in(tree: Node) -> Iterator[Node]:
    """The largest parts that have no variable."""
    if tree.op not in ("otherwise", "domain") and not variables(tree):
        yield tree
    else:
        for arg in tree.args:
            yield from constants_in(arg)


class Sampler:
    """Points drawn from a seed. The seed is the pair's text, so no answer can be aimed at them."""

    def __init__(self, seed: bytes, names: list[str], whole: set[str]) -> None:
        self._random, self._names, self._whole = Random(seed), names, whole

    def smooth(self) -> Iterator[Point]:
        return (self._between(1, 3) for _ in range(2))

    def rough(self) -> Iterator[Point]:
        yield from self.smooth()
        # A count goes through a run of small values, which has every small remainder.
        counts = sorted(self._whole.intersection(self._names))
        for count, name in zip([*range(14), -1, -9, -12], cycle(counts)):
            others = {other: int(60 ** self._random.random()) for other in counts}
            yield {**self._between(0.2, 4), **others, name: count}
        patterns = list(product((1, -1), repeat=min(len(self._names), 3)))
        for turn in range(_ROUGH_POINTS):
            low, high = (0.05, 1) if turn % 2 else (1, 4) if turn % 8 < 6 else (4, 40)
            others_signs = self._random.choices((1, -1), k=len(self._names))
            yield self._between(low, high, [*patterns[turn // 2 % len(patterns)], *others_signs])
        yield from (self._between(0.05, high) for high in (0.5, 1, 2, 4, 8, 16))

    def around(self, landmarks: Iterable[Fraction]) -> Iterator[Point]:
        """At each landmark and its negative, between each two of those, and far beyond them all."""
        sizes = sorted({abs(landmark) for landmark in landmarks} - {0})
        if len(sizes) > _MAX_LANDMARKS:
            sizes = sorted([sizes[-1], *self._random.sample(sizes[:-1], _MAX_LANDMARKS)])
        far = (1 + max(sizes, default=Fraction(1))) ** 2 / min([Fraction(1), *sizes]) * 3
        for size in [Fraction(0), *sizes]:
            for place in {size, -size}:
                name = self._random.choice(self._names)
                yield {
                    **self._between(0.2, 4),
                    name: round(place) if name in self._whole else place,
                }
        for low, high in zip([Fraction(0), *sizes, far / 2], [*sizes, far / 2, far], strict=True):
            for sign in (1, -1):
                moved = {name: self._inside(name, sign * low, sign * high) for name in self._names}
                yield moved
                alone = self._names if high == far else [self._random.choice(self._names)]
                if len(moved) > 1:
                    yield from ({**self._between(0.2, 4), name: moved[name]} for name in alone)

    def _between(self, low: float, high: float, signs: Iterable[int] = cycle([1])) -> Point:
        sizes = [self._random.uniform(low, high) for _ in self._names]
        return {
            name: _SMALL + round(4 * size) if name in self._whole else _real(sign * size)
            for name, size, sign in zip(self._names, sizes, signs, strict=False)
        }

    def _inside(self, name: str, low: Fraction, high: Fraction) -> Number:
        place = low + (high - low) * Fraction(self._random.uniform(0.3, 0.7))
        return round(place) if name in self._whole else _real(float(place))


def _real(value: float) -> Ball:
    return Ball(Decimal(repr(value)))


class Evidence:
    """The outcomes at some points, none of which was a difference.

    A point is "positive", "signed", or an "edge": a landmark or a small count, where a right answer
    may have a hole, as x/|x| has.
    """

    def __init__(self, reference_turns: Iterable[Node] = ()) -> None:
        self._seen: Counter[tuple[str, str]] = Counter()
        # A count below zero means something only to a reference such as |n|.
        self._has_signs = has_pieces(node for node in reference_turns if node.op not in _STEPPED)

    def add(self, outcome: str, point: Point) -> None:
        if not any(map(self._is_an_edge, point.values())):
            is_positive = all(value.real > 0 for value in point.values())
            self._seen[outcome, "positive" if is_positive else "signed"] += 1

    def _is_an_edge(self, value: Number) -> bool:
        if isinstance(value, int):
            return (abs(value) if self._has_signs else value) < _SMALL
        return isinstance(value, Fraction)

    def count(self, *outcomes: str) -> int:
        return sum(n for (outcome, _), n in self._seen.items() if outcome in outcomes)

    def has_a_gap(self, answer_has_pieces: bool) -> bool:
        """Whether only one side has a value where that matters.

        A reference with a value everywhere needs an answer with one. Any other is held to where its
        variables are positive, so that ln a + ln b is ln ab. An answer in pieces may not go beyond
        it there, or √|1 - x²| would be both √(1 - x²) and √(x² - 1).
        """
        if not self.count("no reference", "neither", "complex reference"):
            return bool(self.count("no answer", "complex answer"))
        kinds = ["positive"] if self._seen["agree", "positive"] else ["positive", "signed"]
        gaps = ["no answer", "no reference"] if answer_has_pieces else ["no answer"]
        return any(self._seen[pair] for pair in product(gaps, kinds))
