"""Where to compare two expressions that have variables.

Two smooth expressions that agree at a random point agree everywhere. Others, such as `|x|` and
`x`, agree in places, so they are tried at both signs, at many sizes, at runs of whole numbers, and
around each constant that they hold.
"""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from fractions import Fraction
from itertools import product
from random import Random

from .._values import Node, variables, walk
from ._arithmetic import Number
from ._balls import Ball
from ._evaluate import Point

# These change their rule somewhere, on purpose.
PIECEWISE = frozenset("abs sgn floor ceil min max mod cases".split())
# These have a domain or a branch, so a rule such as sqrt(x²) = x may hold for only some values.
_BRANCHED = frozenset("root ln log arcsin arccos arctan arccot arcsec arccsc".split())
_OF_INTEGERS = frozenset("factorial factorial2 binom gcd lcm congruent".split())
_TURNING = PIECEWISE | _BRANCHED | _OF_INTEGERS
COUNTING_LETTERS = frozenset("nmkpqNM")
_SMOOTH_POINTS = 2
_ROUGH_POINTS = 16
_RUN_OF_INTEGERS = 13
_MAX_LANDMARKS = 12


def turns(trees: Iterable[Node]) -> list[Node]:
    """The parts at which an expression may change its rule as its variables change."""
    return [node for tree in trees for node in walk(tree) if _may_turn(node)]


def _may_turn(node: Node) -> bool:
    if node.op == "^":
        base, exponent = node.args
        exponent = exponent.args[0] if exponent.op == "neg" else exponent
        return not exponent.text.isdigit() and bool(variables(base))
    return node.op in _TURNING and bool(variables(node))


def whole_variables(trees: Iterable[Node]) -> set[str]:
    r"""Those that can only be integers, as in `n!` and `(-1)^n`, or that count, as in `⌊n/2⌋`."""
    names: set[str] = set()
    for node in (node for tree in trees for node in walk(tree)):
        if node.op in _OF_INTEGERS or node.text == "\\in":
            names |= variables(node)
        elif node.op in ("sum", "prod"):
            names = names.union(*map(variables, node.args[2:]))
        elif node.op == "^" and node.args[0].op == "neg" and not variables(node.args[0]):
            names |= variables(node.args[1])
        elif node.op == "^" and any(part.op == "neg" for part in walk(node.args[0])):
            names |= variables(node.args[1]) & COUNTING_LETTERS  # The base may be negative.
        elif node.op in ("floor", "ceil", "mod", "cases"):
            names |= variables(node) & COUNTING_LETTERS
    return names


def constants_in(tree: Node) -> Iterator[Node]:
    """The largest parts that have no variable."""
    if tree.op not in ("otherwise", "domain") and not variables(tree):
        yield tree
    else:
        for arg in tree.args:
            yield from constants_in(arg)


class Sampler:
    """Points drawn from a seed, so that a pair always gets the same ones and no two pairs do."""

    def __init__(self, seed: bytes, names: list[str], whole: set[str]) -> None:
        self._random, self._names, self._whole = Random(seed), names, whole

    def smooth(self) -> Iterator[Point]:
        for _ in range(_SMOOTH_POINTS):
            yield {name: self._near(name, self._random.uniform(1, 3)) for name in self._names}

    def rough(self, landmarks: Iterable[Fraction]) -> Iterator[Point]:
        uniform, choice = self._random.uniform, self._random.choice
        yield from self.smooth()
        # Counting variables go through a run of small values, which has every small remainder.
        for turn in range(_RUN_OF_INTEGERS if self._whole else 0):
            yield {
                name: self._in_a_run(index, turn) if name in self._whole else self._any(name)
                for index, name in enumerate(self._names)
            }
        patterns = list(product((1, -1), repeat=min(len(self._names), 3)))
        for turn in range(_ROUGH_POINTS):
            signs = [*patterns[turn // 2 % len(patterns)], *(choice((1, -1)) for _ in self._names)]
            low, high = (0.05, 1) if turn % 2 else (1, 4) if turn % 8 < 6 else (4, 40)
            pairs = zip(self._names, signs, strict=False)
            yield {name: self._near(name, sign * uniform(low, high)) for name, sign in pairs}
        for place, is_exact in self._around(landmarks):
            moved = {name: self._at(name, place, is_exact) for name in self._names}
            name = choice(self._names)
            yield {**{name: self._any(name) for name in self._names}, name: moved[name]}
            if len(moved) > 1 and not is_exact:
                yield moved

    def _around(self, landmarks: Iterable[Fraction]) -> Iterator[tuple[Fraction, bool]]:
        """At each landmark and its negative, between each two of those, and far beyond them all."""
        sizes = sorted({abs(landmark) for landmark in landmarks} - {0})
        if len(sizes) > _MAX_LANDMARKS:
            sizes = sorted([sizes[-1], *self._random.sample(sizes[:-1], _MAX_LANDMARKS)])
        far = (1 + max(sizes, default=Fraction(1))) ** 2 / min([Fraction(1), *sizes]) * 3
        yield Fraction(0), True
        for low, high in zip([Fraction(0), *sizes], [*sizes, far], strict=True):
            between = low + (high - low) * Fraction(self._random.uniform(0.3, 0.7))
            yield from ((between, False), (-between, False), (high, True), (-high, True))

    def _at(self, name: str, place: Fraction, is_exact: bool) -> Number:
        if name in self._whole:
            return round(place)
        if is_exact:
            return place
        return Ball(Decimal(repr(float(place) * self._random.uniform(0.999, 1.001))))

    def _in_a_run(self, index: int, turn: int) -> int:
        return turn + 1 if not index else self._random.randint(1, _RUN_OF_INTEGERS)

    def _any(self, name: str) -> Number:
        return self._near(name, self._random.uniform(0.2, 4))

    def _near(self, name: str, size: float) -> Number:
        if name in self._whole:
            return round(size * 8)
        return Ball(Decimal(repr(size)))
