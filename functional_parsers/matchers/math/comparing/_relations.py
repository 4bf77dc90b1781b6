"""Equations in any arrangement, and sets of real numbers however they are written."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cmp_to_key, reduce
from itertools import pairwise
from typing import NamedTuple

from .._values import (
    Builder,
    Collection,
    Domain,
    Either,
    Family,
    Named,
    Node,
    Relation,
    Row,
    SetOperation,
    Value,
    apply,
    difference,
    number,
    renamed,
    symbol,
    variables,
    walk,
)
from ..numeric._balls import TooLarge, Undefined
from ..numeric._conventions import plain_value
from ..numeric._evaluate import evaluate
from ..numeric._scalars import Trial, infinity_sign
from ._one_to_one import pair_up

FLIPPED = {"<": ">", ">": "<", "\\le": "\\ge", "\\ge": "\\le", "=": "=", "\\ne": "\\ne"}
_TOP = Node("infty")
_Y = symbol("y")
_BOTTOM = apply("neg", _TOP)


class _Span(NamedTuple):
    low: Node
    high: Node
    has_low: bool = False
    has_high: bool = False


class _Combined(NamedTuple):
    """`op` is "union", "or", "meet" or "without". "," is the meet, unless that is empty."""

    op: str
    parts: tuple["_Span | _Combined", ...]


_Region = _Span | _Combined
_LINE = _Span(_BOTTOM, _TOP)
_DOMAINS = {"\\R": _LINE, "\\R+": _Span(number("0"), _TOP)}


class _NoRegion(Exception):
    pass


def is_a_region(value: Value) -> bool:
    """Whether a value can be nothing else. `(1, 2)` may be a point, and `{1, 2}` a list."""
    if isinstance(value, Collection):
        return any(map(is_a_region, value.items))
    if isinstance(value, Named):
        return is_a_region(value.value)
    if isinstance(value, Relation):
        return "=" not in value.signs
    return isinstance(value, SetOperation | Builder | Domain)


def same_regions(answer: Value, reference: Value, trial: Trial) -> bool | None:
    """Whether two solved sets of real numbers have the same members, or `None` if it can't tell."""
    ours, theirs = _Reader(), _Reader()
    with suppress(_NoRegion, Undefined, TooLarge):
        given, expected = ours.region(answer), theirs.region(reference)
        if len(ours.names | theirs.names) > 1:
            return None
        if _same_spans(given, expected, trial):
            return True
        ends = [*_ends(given), *_ends(expected)]
        if any(map(variables, ends)):
            return None
        if trial.allows and _has_an_end_undone(given, expected, trial):
            return False
        cells = _Cells(ends, trial)
        return cells.of(given) == cells.of(expected)
    return None


class _Reader:
    def __init__(self) -> None:
        self.names: set[str] = set()

    def region(self, value: Value) -> _Region:
        match value:
            case Node():
                return _Span(value, value, True, True)
            case Either(forms):
                return self.region(forms[0])
            case Row(brackets, (Node() as low, Node() as high)):
                return _Span(low, high, brackets[0] == "[", brackets[1] == "]")
            case Domain(name) if name in _DOMAINS:
                return _DOMAINS[name]
            case SetOperation(op, parts):
                return _Combined(op, tuple(map(self.region, parts)))
            case Collection("set", items) if all(isinstance(item, Node) for item in items):
                return _Combined("union", tuple(map(self.region, items)))
            case Collection(joiner, items) if joiner != "set" or all(map(_is_inequality, items)):
                are_tests = joiner != "or" and all(map(_is_inequality, items))
                op = "or" if not are_tests else "meet" if joiner == "and" else ","
                return _Combined(op, tuple(map(self.region, items)))
            case Named(name, held):
                self.names |= {name.text} if name.op == "symbol" and name.text.islower() else set()
                return self.region(held)
            case Relation(("\\notin",), (Node("symbol") as name, held)):
                return _Combined("without", (_LINE, self.region(Named(name, held))))
            case Relation((sign,), (Node("abs", (Node("symbol") as name,)), Node() as size)):
                halves = (sign, size), (FLIPPED.get(sign, ""), apply("neg", size))
                both = tuple(self._inequality((s,), (name, bound)) for s, bound in halves)
                return _Combined("union" if sign in (">", "\\ge") else "meet", both)
            case Relation((first, second), (low, Node("abs") as size, high)):
                links = (
                    Relation((FLIPPED.get(first, ""),), (size, low)),
                    Relation((second,), (size, high)),
                )
                return _Combined("meet", tuple(map(self.region, links)))
            case Relation(signs, sides):
                return self._inequality(signs, sides)
            case Builder(member, condition):
                return _built(member, condition)
        raise _NoRegion

    def _inequality(self, signs: tuple[str, ...], sides: tuple[Value, ...]) -> _Region:
        # A bound on f(x) is one on the function's value.
        trees = [_Y if _is_a_call(side) else side for side in sides if isinstance(side, Node)]
        bare = [tree for tree in trees[len(trees) - 2 : 2] if tree.op == "symbol"]
        bare = bare if len(trees) == 3 else [tree for tree in trees if tree.op == "symbol"]
        if len(trees) < len(sides) or not bare or len(trees) > 3:
            raise _NoRegion
        unknown = min(bare, key=lambda tree: (tree.text != "x", tree.text in "ei"))
        self.names.add(unknown.text)
        parts = []
        for sign, (left, right) in zip(signs, pairwise(trees), strict=True):
            bound = right if left == unknown else left
            if sign not in FLIPPED or sign == "=" or unknown.text in variables(bound):
                raise _NoRegion
            parts.append(_solved(sign if left == unknown else FLIPPED[sign], bound))
        if len(parts) == 1:
            return parts[0]
        for over, under in (parts, parts[::-1]):
            if (
                isinstance(over, _Span)
                and isinstance(under, _Span)
                and under.low == _BOTTOM != over.low
            ):
                return over._replace(high=under.high, has_high=under.has_high)
        if "\\ne" not in signs:
            raise _NoRegion
        return _Combined("meet", tuple(parts))


def _is_a_call(tree: Node) -> bool:
    return tree.op == "call" and tree.args[1:] == (symbol("x"),)


def _is_inequality(value: Value) -> bool:
    return isinstance(value, Relation) or (
        isinstance(value, Named) and isinstance(value.value, Domain)
    )


def _solved(sign: str, bound: Node) -> _Region:
    under = _Span(_BOTTOM, bound, has_high=sign == "\\le")
    over = _Span(bound, _TOP, has_low=sign == "\\ge")
    if sign == "\\ne":
        return _Combined("union", (under, over))
    return under if sign in ("<", "\\le") else over


def _built(member: Value, condition: Value) -> _Region:
    """The variable of a set builder is its own, so its name is not compared."""
    if isinstance(member, Named) and member.value == Domain("\\R"):
        member = member.name
    reader = _Reader()
    region = reader.region(_without_real_domain(condition))
    if not isinstance(member, Node) or reader.names != {member.text}:
        raise _NoRegion
    return region


def _without_real_domain(value: Value) -> Value:
    if isinstance(value, Family) and all(
        isinstance(c, Named) and c.value == Domain("\\R") for c in value.conditions
    ):
        return value.value
    return value


def _spans(region: _Region) -> Iterator[_Span]:
    if isinstance(region, _Span):
        yield region
    else:
        for part in region.parts:
            yield from _spans(part)


def _ends(region: _Region) -> Iterator[Node]:
    return (end for span in _spans(region) for end in span[:2])


def _has_an_end_undone(given: _Region, expected: _Region, trial: Trial) -> bool:
    worked = [end for end in _ends(given) if plain_value(end, in_lowest_terms=True) is None]
    pairs = ((ours, theirs) for ours in worked for theirs in _ends(expected))
    return any(trial.are_equal(*pair) and not trial.matches(*pair) for pair in pairs)


def _is_a_union(region: _Region) -> bool:
    return isinstance(region, _Span) or (
        region.op in ("union", "or") and all(map(_is_a_union, region.parts))
    )


def _same_spans(given: _Region, expected: _Region, trial: Trial) -> bool:
    """Piece by piece, which is all that can be done where the ends have variables."""

    def same(one: _Span, other: _Span) -> bool:
        if one.has_low != other.has_low or one.has_high != other.has_high:
            return False
        return trial.matches(one.low, other.low) and trial.matches(one.high, other.high)

    are_unions = _is_a_union(given) and _is_a_union(expected)
    return are_unions and pair_up(list(_spans(given)), list(_spans(expected)), same, trial.budget)


class _Cells:
    """The line, cut at some points. A region is the bits of the points and gaps that it holds."""

    def __init__(self, ends: list[Node], trial: Trial) -> None:
        def order(one: Node, other: Node) -> int:
            return trial.work_out(
                lambda do: do.compare(evaluate(one, {}, do), evaluate(other, {}, do))
            )

        finite = sorted(
            {end: None for end in ends if not infinity_sign(end)}, key=cmp_to_key(order)
        )
        self._place = {_BOTTOM: -1}
        place, last = -1, None
        for end in finite:
            place += 2 * (last is None or not trial.are_equal(last, end))
            self._place[last := end] = place
        self._place[_TOP] = place + 2

    def of(self, region: _Region) -> int:
        if isinstance(region, _Span):
            first = self._place[region.low] + (not region.has_low or region.low == _BOTTOM)
            last = self._place[region.high] - (not region.has_high or region.high == _TOP)
            if first > last or region.low == _TOP or region.high == _BOTTOM:  # (3, 1) is a point.
                raise _NoRegion
            return (2 << last) - (1 << first)
        parts = [self.of(part) for part in region.parts]
        union, meet = reduce(int.__or__, parts, 0), reduce(int.__and__, parts, -1)
        if region.op == "or" and sum(parts) != union:  # Alternatives that overlap are guesses.
            raise _NoRegion
        if region.op == "," and meet in parts:  # So are bounds of which one says all.
            raise _NoRegion
        if region.op == "without":
            return parts[0] & ~parts[1]
        return meet if region.op == "meet" or (region.op == "," and meet) else union


_COORDINATES = frozenset("xyz")
_ZERO = number("0")
_OF_A_NAME = frozenset("sin cos tan cot sec csc abs".split())


def as_relation(value: Value) -> Relation | None:
    if isinstance(value, Named) and isinstance(value.value, Node) and value.name.op == "symbol":
        return Relation(("=",), (value.name, value.value))
    return value if isinstance(value, Relation) else None


def flipped(relation: Relation) -> Relation:
    signs = tuple(FLIPPED.get(sign, "") for sign in reversed(relation.signs))
    return Relation(signs, relation.sides[::-1])


def is_rearranged(answer: Relation, reference: Relation, trial: Trial) -> bool:
    """Whether one is a multiple of the other, once each has all its terms on one side.

    An answer to a solved reference must be solved too, or restating the question would pay.
    """
    given, expected = _against_zero(answer), _against_zero(reference)
    if not given or not expected or given[0] != expected[0] or _is_solved(reference):
        return False
    (sign, one), other = given, expected[1]
    # Where the formula in y = … is a task of form, no other arrangement does that task.
    if trial.allows and not all(trial.allows(one, value) for value in _formulas(reference)):
        return False
    # The multiple may hold the reference's constants, but nothing that either side is about.
    constants = variables(other) - _COORDINATES if variables(other) & _COORDINATES else set()
    elsewhere = {name: f"{name}*" for name in (variables(one) | variables(other)) - constants}
    scaled = (
        apply("/", apply("*", side, renamed(other, elsewhere)), renamed(side, elsewhere))
        for side in (one, other)
    )
    if not variables(other) or not trial.are_equal(*scaled):
        return False
    return sign in ("=", "\\ne") or trial.are_equal(apply("sgn", one), apply("sgn", other))


def _formulas(relation: Relation) -> Iterator[Node]:
    """The sides that stand opposite a lone letter."""
    for name, value in (relation.sides, relation.sides[::-1]):
        if isinstance(name, Node) and name.op == "symbol" and isinstance(value, Node):
            yield value


def _against_zero(relation: Relation) -> tuple[str, Node] | None:
    if relation.signs in ((">",), ("\\ge",)):
        relation = flipped(relation)
    match relation:
        case Relation((sign,), (Node() as left, Node() as right)) if sign in FLIPPED:
            if sign == "=" and right.op == "/" and not variables(right.args[0]):  # y = 1/x
                left, right = apply("*", left, right.args[1]), right.args[0]
            return sign, difference(left, right)
    return None


def _is_solved(relation: Relation) -> bool:
    """`x = 5` and `x > a` are. `y = 2x + 1` is a line, which has many forms."""
    left, right = (side for side in relation.sides if isinstance(side, Node))
    if len((variables(left) | variables(right)) & _COORDINATES) > 1:
        return False
    return any(
        name.op == "symbol" and variables(name) and name.text not in variables(value)
        for name, value in ((left, right), (right, left))
    )


def labelled_value(relation: Relation, is_reference: bool) -> Value | None:
    r"""The 5 of `\sin A = 5` or `pH = 5`, and for an answer that of `a + b = 5`."""
    match relation:
        case Relation(("=",), (Node() as label, value)) if value != _ZERO:
            if isinstance(value, Node) and variables(value) & variables(label):
                return None
            if label.op in _OF_A_NAME and _is_a_multiple_of_a_name(label.args[0]):
                return value
            is_a_name = label.op in ("*", "/") and _COORDINATES.isdisjoint(variables(label))  # ΔH
            return value if (is_a_name or not is_reference) and _names_a_quantity(label) else None
    return None


def _is_a_multiple_of_a_name(tree: Node) -> bool:
    names = variables(tree)
    return tree.op in ("symbol", "*", "/") and len(names) == 1 and names.isdisjoint("xy")


def _names_a_quantity(label: Node) -> bool:
    """2a + b and f(2) + f(3) do. With a lone number or one unknown, it is an unsolved equation."""
    terms = label.args if label.op == "+" else (label,)
    if not all(map(variables, terms)):
        return False
    names = variables(label)
    if names <= {node.args[0].text for node in walk(label) if node.op == "call"}:
        return True
    has_numbers = any(node.op == "number" for node in walk(label))
    return len(names) > 1 and not (has_numbers and names & _COORDINATES)
