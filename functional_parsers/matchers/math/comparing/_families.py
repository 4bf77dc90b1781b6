"""Answers with variables of their own, whose names don't matter: `f(n) = 2n + c`, `kπ, k ∈ ℤ`."""

from collections.abc import Iterator
from itertools import permutations

from .._values import (
    Assignment,
    Builder,
    Domain,
    Family,
    Named,
    Node,
    Relation,
    Row,
    Same,
    Value,
    apply,
    difference,
    number,
    substituted,
    symbol,
    variables_in,
    walk,
    with_names,
)
from ..numeric._scalars import Trial
from ._collections import members
from ._constants import ARBITRARY
from ._one_to_one import pair_up

# A side may leave these unsaid. "Odd" and "positive" are bounds, and may not be.
_GOES_WITHOUT_SAYING = frozenset(r"\R \C \Z \N \N0 \Z+".split())
_SAME_DOMAINS = ({"\\N", "\\N0"}, {"\\N", "\\Z+"})
_MAX_PARAMETERS = 3


def same_families(answer: Value, reference: Value, same: Same, trial: Trial) -> bool:
    """Whether two values and their conditions are the same, under some naming of the parameters."""
    given, expected = (v if isinstance(v, Family) else Family(v, ()) for v in (answer, reference))
    return any(_same_as_named(form, expected, same, trial) for form in _namings(given, expected))


def _namings(given: Family, expected: Family) -> Iterator[Family]:
    ours, theirs = _parameters(given), _parameters(expected)
    yield given
    own = sorted(ours & (variables_in(given.conditions) | ARBITRARY | (ours - theirs)))
    free = sorted(theirs & (variables_in(expected.conditions) | ARBITRARY))
    if given.conditions and isinstance(expected.value, Row | Assignment):
        free = sorted({*free, *(theirs - ours)})  # A tuple with a variable is a family already.
    own = [name for name in own if name not in theirs or name in free]
    if 0 < len(own) == len(free) <= _MAX_PARAMETERS:
        for order in permutations(free):
            if list(order) != own:
                yield with_names(given, dict(zip(own, order, strict=True)))


def _parameters(family: Family) -> set[str]:
    """Its variables, apart from those that it gives the value of."""
    stated = family.value
    named = stated.items if isinstance(stated, Assignment) else (stated,)
    names = tuple(item.name for item in named if isinstance(item, Named))
    return variables_in(family) - variables_in(names)


def _same_as_named(given: Family, expected: Family, same: Same, trial: Trial) -> bool:
    (ours, our_tests), (theirs, their_tests) = _declared(given), _declared(expected)
    for name in ours.keys() | theirs.keys():
        domains = {side[name] for side in (ours, theirs) if name in side}
        if name in ours and name in theirs:
            if len(domains) > 1 and domains not in _SAME_DOMAINS:
                return False
        elif not _may_be_unsaid(name, domains.pop(), (given if name in ours else expected).value):
            return False
    if not pair_up(our_tests, their_tests, same, trial.budget):
        return False
    if same(given.value, expected.value):
        return True
    counters = [name for name, domain in (ours | theirs).items() if domain == "\\Z"]
    if len(counters) != 1 or our_tests:
        return False
    return _same_progressions(given.value, expected.value, counters[0], bool(theirs), trial)


def _declared(family: Family) -> tuple[dict[str, str], list[Value]]:
    """The domain of each variable that is given one, and the other conditions."""
    domains: dict[str, str] = {}
    tests = []
    for condition in family.conditions:
        match condition:
            case Named(Node("symbol", _, name), Domain(domain)) if name not in domains:
                domains[name] = domain
            case _:
                tests.append(condition)
    return domains, tests


def _may_be_unsaid(name: str, domain: str, value: Value) -> bool:
    """That the x of `0 < x < 5` is an integer changes the answer. That a parameter is, doesn't."""
    used = variables_in(value)
    if name not in used or domain not in _GOES_WITHOUT_SAYING:
        return False
    is_the_unknown = used == {name} and not isinstance(value, Node | Named) and _has_bounds(value)
    return not is_the_unknown or domain == "\\R" or name == "n"


def _has_bounds(value: Value) -> bool:
    return any(isinstance(item, Relation) for item in getattr(value, "items", (value,)))


def _same_progressions(
    given: Value, expected: Value, counter: str, is_declared: bool, trial: Trial
) -> bool:
    """Whether, as the counter goes through the integers, both go through the same values."""
    if isinstance(given, Named) and isinstance(expected, Named) and given.name != expected.name:
        return False
    one, other = (v.value if isinstance(v, Named) else v for v in (given, expected))
    if not isinstance(one, Node) or not isinstance(other, Node):
        return False
    if not is_declared and Node("pi") not in walk(other):  # It may be a formula, such as 2n + 1.
        return False
    starts = [substituted(tree, counter, number("0")) for tree in (one, other)]
    step = difference(substituted(other, counter, number("1")), starts[1])
    forwards = apply("*", step, symbol(counter))
    shift = apply("/", difference(*starts), step)
    return (
        trial.are_equal(other, apply("+", starts[1], forwards))
        and any(
            trial.are_equal(one, apply("+", starts[0], moved))
            for moved in (forwards, apply("neg", forwards))
        )
        and trial.are_equal(shift, apply("floor", shift))
    )


def same_builders(given: Value, expected: Value, same: Same) -> bool:
    """One of them, at least, is a set builder that is no set of real numbers."""
    ours, theirs = _as_family(given), _as_family(expected)
    if ours is not None and theirs is not None:
        return same(ours, theirs)
    if not isinstance(given, Builder) or not isinstance(expected, Builder):
        return False
    names = [name for side in (given, expected) for name in variables_in(side.member)]
    if len(names) == 2:
        given = with_names(given, dict(zip(names, reversed(names), strict=True)))
    return given.member == expected.member and same(given.condition, expected.condition)


def _as_family(value: Value) -> Value | None:
    """{2k | k ∈ ℤ} and {x | x = 2k, k ∈ ℤ} are both 2k, where k is an integer."""
    match value:
        case Builder(Node("symbol") as name, condition):
            solved = (
                item.value if isinstance(item, Family) else item for item in members(condition)
            )
            is_solved = all(isinstance(item, Named) and item.name == name for item in solved)
            return condition if is_solved else None
        case Builder(Named()):
            return None
        case Builder(member, Assignment(conditions)):
            return Family(member, conditions)
        case Builder(member, condition):
            return Family(member, members(condition))
    return value
