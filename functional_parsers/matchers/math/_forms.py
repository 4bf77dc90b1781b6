"""How an expression is written, apart from its order, its signs and the spelling of its numbers."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from fractions import Fraction
from math import gcd, prod
from typing import NamedTuple, TypeVar

from ._budget import budget
from ._values import Node, symbol
from .numeric._conventions import plain_value

T = TypeVar("T")

_NUMERALS = frozenset(["number", "exact", "scaled", "percent"])
_ROOT = Fraction(1, 2)

Factor = tuple[Hashable, Fraction]  # a base and its exponent


class Term(NamedTuple):
    """A coefficient without its sign, and how often each other factor stands in the term."""

    size: Fraction
    factors: frozenset[tuple[Factor, int]] = frozenset()


class Sum(NamedTuple):
    terms: frozenset[tuple[Term, int]]


def has_form(answer: Node, reference: Node, strict: bool = False) -> bool:
    """Whether an answer with the reference's value is also written like it, or is one number.

    Unless `strict`, some spellings are alike: 10³ and 1000, 1/√2 and √2/2, (x + 1)/2 and x/2 + ½.

    >>> from .reading._syntax import parse
    >>> [has_form(parse(list(text)), parse(list("2x+6"))) for text in ("6+x*2", "2(x+3)", "x+x+6")]
    [True, False, False]
    """
    form = _form(answer, strict)
    return (isinstance(form, Term) and not form.factors) or form == _form(reference, strict)


def _form(tree: Node, strict: bool) -> Term | Sum:
    terms = [term for part in _addends(tree) for term in _terms(part, strict)]
    if not strict:
        terms = [term for term in terms if term not in _ZEROS]
    if len(terms) > 1:
        return _sum(terms)
    return terms[0] if terms else Term(Fraction(0))


def _addends(tree: Node) -> Iterator[Node]:
    if tree.op == "+":
        for arg in tree.args:
            yield from _addends(arg)
    else:
        yield tree


def _terms(tree: Node, strict: bool) -> list[Term]:
    """A product as one term. A sum over a whole number that doesn't cancel is the terms of that."""
    size, factors = _product(tree, strict)
    if not strict and size.numerator == 1 and size < 1 and len(factors) == 1:
        base, exponent = factors[0]
        if isinstance(base, Sum) and exponent == 1:
            terms = _listed(base.terms)
            if gcd(size.denominator, *(term.size.numerator for term in terms)) == 1:
                return [Term(term.size * size, term.factors) for term in terms]
    return [_term(size, factors)]


def _listed(counted: frozenset[tuple[T, int]]) -> list[T]:
    return [item for item, count in counted for _ in range(count)]


def _sum(terms: Iterable[Term]) -> Sum:
    return Sum(frozenset(Counter(terms).items()))


def _term(size: Fraction, factors: Iterable[Factor]) -> Term:
    return Term(size, frozenset(Counter(factors).items()))


# Models write both parts of a complex number, as in 0 + 3i.
_ZEROS = Term(Fraction(0)), _term(Fraction(0), [(symbol("i"), Fraction(1))])


def _product(tree: Node, strict: bool) -> tuple[Fraction, list[Factor]]:
    """A product's coefficient and other factors. Arithmetic left undone stays among the factors."""
    numerals: list[tuple[Fraction, int]] = []
    factors: list[Factor] = []
    tens: list[Fraction] = []
    scale, signs = Fraction(1), 0
    for part, side in _parts(tree, 1):
        value = plain_value(part) if part.op in _NUMERALS or part.op == "^" else None
        if part.op == "neg":
            signs += 1
        elif part.op == "degree":
            scale /= Fraction(180) ** side
            factors.append((Node("pi"), Fraction(side)))
        elif value is not None and part.op in _NUMERALS:
            numerals.append((abs(value), side))
        elif value is not None and not strict:
            tens.append(value**side)
        else:
            base, exponent = _power(part, strict)
            factors.append((base, exponent * side))
    if signs > 1:
        factors.append(("signs", Fraction(signs)))
    size = _coefficient(numerals)
    if size is None or not _is_scientific(size, tens):
        undone = [*numerals, *((power, 1) for power in tens)]
        return scale, factors + [(value, Fraction(side)) for value, side in undone]
    if strict:
        return size * scale, factors
    return _tidied(size * scale * prod(tens), factors)


def _parts(tree: Node, side: int) -> Iterator[tuple[Node, int]]:
    """What a product is made of, each with 1 above the line and -1 below it."""
    budget().spend()
    if tree.op == "/" and side == 1:
        yield from _parts(tree.args[0], 1)
        yield from _parts(tree.args[1], -1)
        return
    if tree.op != "*":
        yield tree, side
    if tree.op in ("*", "neg", "degree"):
        for arg in tree.args:
            yield from _parts(arg, side)


def _coefficient(numerals: list[tuple[Fraction, int]]) -> Fraction | None:
    """The value of one numeral, or of one fraction in its lowest terms."""
    above = [value for value, side in numerals if side == 1] or [Fraction(1)]
    below = [value for value, side in numerals if side == -1]
    match above, below:
        case [top], []:
            return top
        case [top], [bottom] if bottom > 1 and (top / bottom).denominator == bottom:
            return top / bottom
    return None


def _is_scientific(size: Fraction, tens: list[Fraction]) -> bool:
    """Whether any power of ten is only notation: 2.5 × 10³ is a number, and 25 × 10² a product."""
    return not tens or (len(tens) == 1 and 1 <= size < 10)


def _power(tree: Node, strict: bool) -> Factor:
    if tree.op in ("^", "root") and (exponent := plain_value(tree.args[1], in_lowest_terms=True)):
        base = tree.args[0]
        return _base(base, strict), exponent if tree.op == "^" else 1 / exponent
    if tree.op == "exp":
        return _power(Node("^", (symbol("e"), *tree.args)), strict)
    return _base(tree, strict) if tree.op == "+" else _applied(tree, strict), Fraction(1)


def _base(tree: Node, strict: bool) -> Hashable:
    if not tree.args and tree.op not in _NUMERALS:
        return tree
    form = _form(tree, strict)
    if strict or isinstance(form, Term):
        return form
    return _sum([each for term in _listed(form.terms) for each in _multiplied_out(term)])


def _multiplied_out(term: Term) -> list[Term]:
    """Within a factor, a(x - y) is as good as ax - ay."""
    factors = _listed(term.factors)
    brackets = [(base, exponent) for base, exponent in factors if isinstance(base, Sum)]
    if len(brackets) != 1 or brackets[0][1] != 1:
        return [term]
    factors.remove(brackets[0])
    inner = _listed(brackets[0][0].terms)
    return [_term(term.size * one.size, factors + _listed(one.factors)) for one in inner]


def _applied(tree: Node, strict: bool) -> Hashable:
    if not tree.args:
        return tree
    return tree.op, tree.text, *(_form(arg, strict) for arg in tree.args)


def _tidied(size: Fraction, factors: list[Factor]) -> tuple[Fraction, list[Factor]]:
    """With the root of a number above the line, and a repeated bracket as a power."""
    kept: list[Factor] = []
    brackets: dict[tuple[Sum, bool], Fraction] = {}
    for base, exponent in factors:
        if isinstance(base, Sum):
            key = base, exponent > 0
            brackets[key] = brackets.get(key, 0) + exponent
        elif isinstance(base, Term) and base.size and not base.factors and exponent == -_ROOT:
            size /= base.size
            kept.append((base, _ROOT))
        else:
            kept.append((base, exponent))
    return size, kept + [(base, exponent) for (base, _), exponent in brackets.items()]
