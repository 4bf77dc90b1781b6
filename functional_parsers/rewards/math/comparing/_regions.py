"""Sets of real numbers, however they are written: inequalities, intervals, unions or builders."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cmp_to_key, reduce
from itertools import pairwise
from typing import NamedTuple

from .._tree import Node, apply, number, symbol, variables
from .._values import (
    Builder,
    Collection,
    Domain,
    Either,
    Family,
    Named,
    Relation,
    Row,
    SetOperation,
    Value,
)
from ..numeric._balls import TooLarge, Undefined
from ..numeric._decimals import plain_value
from ..numeric._evaluate import evaluate
from ..numeric._scalars import Trial, infinity_sign
from ._pairing import pair_up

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
        if trial.simplified and _are_plain(expected) and not _are_plain(given):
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
            if sign not in FLIPPED or unknown.text in variables(bound):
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
    if sign == "=":
        raise _NoRegion
    return (
        _Combined("union", (under, over))
        if sign == "\\ne"
        else under
        if sign in ("<", "\\le")
        else over
    )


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


def _are_plain(region: _Region) -> bool:
    return all(infinity_sign(end) or plain_value(end, True) is not None for end in _ends(region))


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
