"""Whether two typed values are the same answer."""

from itertools import combinations
from math import gcd

from ._equations import as_relation, flipped, is_rearranged, labelled_value
from ._families import same_families, with_their_constant
from ._names import as_roots, as_tuple, renaming
from ._pairing import in_order, pair_up
from ._regions import is_a_region, same_regions
from ._scalars import Trial, infinity_sign
from ._texts import OPTION_LETTERS, letters_of, same_clocks
from ._tree import Node, apply, difference, number, symbol, variables
from ._units import same_units
from ._values import (
    Assignment,
    Based,
    Builder,
    Clock,
    Collection,
    Either,
    Family,
    Matrix,
    Named,
    Option,
    Quantity,
    Ratio,
    Relation,
    Residue,
    Row,
    SetOperation,
    Text,
    Value,
    variables_in,
    with_names,
)


class Comparer:
    """Values of like type are compared part by part. No part of either is passed over."""

    def __init__(self, trial: Trial) -> None:
        self._trial = trial

    def same(self, given: Value, expected: Value) -> bool:
        self._trial.budget.spend(3)
        if isinstance(given, Node) and isinstance(expected, Node):
            return self._same_expressions(given, expected)
        if given == expected:
            return True
        if isinstance(given, Either):
            return any(self.same(form, expected) for form in given.forms)
        if isinstance(expected, Either):
            return any(self.same(given, form) for form in expected.forms)
        if isinstance(given, Option) or isinstance(expected, Option):
            return self._same_options(given, expected)
        if is_a_region(given) or is_a_region(expected):
            verdict = same_regions(given, expected, self._trial)
            if verdict is not None:
                return verdict
        for kinds, compare in _BY_TYPE:
            if isinstance(given, kinds) or isinstance(expected, kinds):
                return compare(self, given, expected)
        return self._same_plain_values(given, expected)

    def _same_expressions(self, given: Node, expected: Node, is_a_function: bool = False) -> bool:
        if given.op == expected.op == "symbol" and given.text.lower() == expected.text.lower():
            return (
                given.text.upper() in OPTION_LETTERS or given == expected
            )  # An option's letter, in either case.
        if is_a_function or expected.op == "+":
            given = with_their_constant(given, expected, is_a_function)
        return self._trial.matches(given, expected)

    def _same_options(self, given: Value, expected: Value) -> bool:
        match given, expected:
            case Option(letter, value), Option(other_letter, other_value):
                return letter == other_letter and self.same(value, other_value)
            case (Option(letter), Node("symbol") as other) | (
                Node("symbol") as other,
                Option(letter),
            ):
                if other.text.isupper():
                    return letter == other
        given, expected = (v.value if isinstance(v, Option) else v for v in (given, expected))
        return self.same(given, expected)

    def _same_collections(self, given: Value, expected: Value) -> bool:
        ours, theirs = _members(given), _members(expected)
        if isinstance(given, Collection) and given.joiner == "or" and len(theirs) == 1:
            pairs = [*combinations(ours, 2), *((item, expected) for item in ours)]
            return all(self.same(*pair) for pair in pairs)  # 1/2 or 0.5
        if len(ours) == len(theirs):
            if ours == (given,) and theirs == (expected,):
                return False
            if _is_a_set_of_sets(given, ours, expected) or _is_a_set_of_sets(
                expected, theirs, given
            ):
                return False
            if _are_joined_otherwise(given, expected):
                return False
            if _is_an_ordering(expected):
                return in_order(ours, theirs, self.same)
            return pair_up(ours, theirs, self.same, self._trial.budget)
        # A bare list may be a tuple, or one solution, that has lost its brackets or its names.
        if _is_a_bare_list(given):
            return any(in_order(ours, items, self.same) for items in _sequences(expected, True))
        if _is_a_bare_list(expected):
            return any(in_order(items, theirs, self.same) for items in _sequences(given, False))
        return False

    def _same_families(self, given: Value, expected: Value) -> bool:
        return same_families(given, expected, self.same, self._trial)

    def _same_assignments(self, given: Value, expected: Value) -> bool:
        match given, expected:
            case Assignment(ours), Assignment(theirs):
                return pair_up(ours, theirs, self.same, self._trial.budget)
            case Assignment(), Row() | Matrix():
                return self.same(Row("()", as_tuple(given)), expected)
            case Row() | Matrix(), Assignment():
                return self.same(given, Row("()", as_tuple(expected)))
            case Assignment(items, True), Node() | Quantity():
                return self.same(items[0].value, expected)
            case Node() | Quantity(), Assignment(items, True):
                return self.same(given, items[0].value)
        return False

    def _same_relations(self, given: Value, expected: Value) -> bool:
        ours, theirs = as_relation(given), as_relation(expected)
        if ours and theirs:
            forms = (form for form in (ours, flipped(ours)) if form.signs == theirs.signs)
            if any(in_order(form.sides, theirs.sides, self._same_sides) for form in forms):
                return True
            return is_rearranged(ours, theirs, self._trial)
        if isinstance(given, Named) or isinstance(expected, Named):
            return False
        if ours:
            value = labelled_value(ours, is_reference=False)
            return value is not None and self.same(value, expected)
        value = theirs and labelled_value(theirs, is_reference=True)
        return value is not None and self.same(given, value)

    def _same_sides(self, given: Value, expected: Value) -> bool:
        if isinstance(given, Node) and isinstance(expected, Node):
            is_unsolved = expected.op == "symbol" and given.op != "symbol"
            return not is_unsolved and self._trial.matches(given, expected)
        return self.same(given, expected)

    def _same_named(self, given: Value, expected: Value) -> bool:
        if not isinstance(given, Named) or not isinstance(expected, Named):
            return self.same(*(v.value if isinstance(v, Named) else v for v in (given, expected)))
        names = renaming(given.name, expected.name)
        if names is None:
            return self._same_relations(given, expected)
        value = with_names(given.value, names) if names else given.value
        if isinstance(value, Node) and isinstance(expected.value, Node):
            arguments = variables(expected.name)
            is_a_function = expected.name.op == "call" and (
                variables(value) & arguments == variables(expected.value) & arguments
            )
            return self._same_expressions(value, expected.value, is_a_function)
        return self.same(value, expected.value)

    def _same_quantities(self, given: Value, expected: Value) -> bool:
        (amount, unit), (other, other_unit) = _measured(given), _measured(expected)
        if {unit, other_unit} == {"°", "rad"}:
            amounts = [v.amount if isinstance(v, Quantity) else v for v in (given, expected)]
            return all(isinstance(a, Node) for a in amounts) and self._trial.are_equal(*amounts)  # type: ignore[arg-type]
        return (not unit or not other_unit or same_units(unit, other_unit)) and self.same(
            amount, other
        )

    def _same_rows(self, given: Value, expected: Value) -> bool:
        if isinstance(given, Row) and isinstance(expected, Row):
            return _same_brackets(given, expected) and in_order(
                given.items, expected.items, self.same
            )
        ours, theirs = _grid(given), _grid(expected)
        if isinstance(given, Row) != isinstance(expected, Row) and len(ours) != len(theirs):
            ours, theirs = (
                tuple(zip(*rows, strict=False)) if len(rows) == 1 else rows
                for rows in (ours, theirs)
            )
        return bool(ours) and in_order(ours, theirs, lambda a, b: in_order(a, b, self.same))

    def _same_plain_values(self, given: Value, expected: Value) -> bool:
        match given, expected:
            case Clock(), Clock():
                return same_clocks(given, expected)
            case (Clock(), _) | (_, Clock()):
                ours, theirs = _without_clock(given, expected), _without_clock(expected, given)
                return ours is not None and theirs is not None and self.same(ours, theirs)
            case Ratio(ours_), Ratio(theirs_):
                return self._same_ratios(ours_, theirs_)
            case Ratio((above, below)), Node():
                return self.same(apply("/", above, below), expected)
            case Node(), Ratio((above, below)):
                return self.same(given, apply("/", above, below))
            case Node("number"), Based(digits):  # The question gave the base.
                return given.text.lstrip("0") == digits
            case Node(), Text():
                return letters_of(given) == expected
            case Text((letters,)), Node("*") if letters.isalpha() and len(letters) > 2:
                spelt = letters_of(expected)
                return spelt is not None and sorted(*spelt.spelling) == sorted(letters)
            case Residue(Node() as value, modulus), Residue(Node() as other, other_modulus):
                turns = apply("/", difference(value, other), modulus)
                pairs = ((modulus, other_modulus), (turns, apply("floor", turns)))
                return all(self._trial.are_equal(*pair) for pair in pairs)
            case Residue(Node("number") as value, Node("number") as modulus), Node("number"):
                return value == expected and 0 < float(value.text) < float(modulus.text)
            case SetOperation(op, parts), SetOperation(other_op, others) if op == other_op:
                if op == "without":
                    return in_order(parts, others, self.same)
                return pair_up(parts, others, self.same, self._trial.budget)
            case Builder(), Builder():
                return self._same_builders(given, expected)
            case Builder(), _:
                return (family := _as_family(given)) is not None and self.same(family, expected)
            case _, Builder():
                return (family := _as_family(expected)) is not None and self.same(given, family)
        return False

    def _same_ratios(self, ours: tuple[Node, ...], theirs: tuple[Node, ...]) -> bool:
        shares = [
            [apply("/", term, apply("+", *terms)) for term in terms] for terms in (ours, theirs)
        ]
        equal = self._trial.are_equal
        return in_order(ours, theirs, equal) or in_order(shares[0], shares[1], equal)

    def _same_builders(self, given: Builder, expected: Builder) -> bool:
        families = _as_family(given), _as_family(expected)
        if families[0] and families[1]:
            return self.same(families[0], families[1])
        ours, theirs = (sorted(variables_in(builder.member)) for builder in (given, expected))
        if len(ours) == len(theirs) == 1:
            given = with_names(given, {ours[0]: theirs[0], theirs[0]: ours[0]})
        return given.member == expected.member and self.same(given.condition, expected.condition)


_BY_TYPE = (
    (Collection, Comparer._same_collections),
    (Family, Comparer._same_families),
    (Assignment, Comparer._same_assignments),
    (Relation, Comparer._same_relations),
    (Named, Comparer._same_named),
    (Quantity, Comparer._same_quantities),
    ((Row, Matrix), Comparer._same_rows),
)


def _members(value: Value) -> tuple[Value, ...]:
    """What a value lists. One that lists nothing else lists itself."""
    match value:
        case Collection(_, items):
            return items
        case Named(name, Collection(_, items)):
            return tuple(Named(name, item) for item in items)
        case Assignment(_, False):
            return as_roots(value) or (value,)
    return (value,)


def _is_a_set_of_sets(value: Value, members: tuple[Value, ...], other: Value) -> bool:
    """{5} is 5, but {{5}} is not, and {∅} is not ∅."""
    is_nested = any(isinstance(member, Collection) for member in members)
    return is_nested and isinstance(value, Collection) and not isinstance(other, Collection)


def _are_joined_otherwise(given: Value, expected: Value) -> bool:
    """Roots may be joined by "and" or by "or". Between conditions, the two differ."""
    if not isinstance(given, Collection) or not isinstance(expected, Collection):
        return False
    has_bounds = any(isinstance(item, Relation) and is_a_region(item) for item in expected.items)
    return has_bounds and {given.joiner, expected.joiner} == {"and", "or"}


def _is_a_bare_list(value: Value) -> bool:
    return isinstance(value, Collection) and value.joiner in (",", "and")


def _is_an_ordering(value: Value) -> bool:
    """B, D, A, C is. Two letters or words in alphabetical order are more often a choice of two."""
    if not isinstance(value, Collection) or value.joiner != ",":
        return False
    names = [
        "".join(item.spelling) if isinstance(item, Text) else item.text
        for item in value.items
        if isinstance(item, Text) or (isinstance(item, Node) and item.op == "symbol")
    ]
    return len(names) == len(value.items) and (len(names) > 2 or names != sorted(names))


def _sequences(value: Value, is_reference: bool) -> list[tuple[Value, ...]]:
    """The ways in which a value is items in an order. [1, 2] is an interval, and has none."""
    match value:
        case Assignment(items):
            return [as_tuple(value), items] if is_reference else [as_tuple(value)]
        case Row(brackets, items) if brackets == "()" or len(items) > 2:
            return [] if any(isinstance(i, Node) and infinity_sign(i) for i in items) else [items]
        case Named(_, held):
            return _sequences(held, is_reference)
        case Text((letters,)) if letters.isalpha():
            return [tuple(map(symbol, letters))]
    return []


def _measured(value: Value) -> tuple[Value, str]:
    """A value's amount and unit. Against another unit, degrees and percent are units too."""
    if isinstance(value, Quantity):
        return value.amount, value.unit
    size = value.args[0] if isinstance(value, Node) and value.op == "neg" else value
    op = size.op if isinstance(size, Node) else ""
    return value, {"degree": "°", "percent": "%"}.get(op, "")


def _same_brackets(one: Row, other: Row) -> bool:
    """Those of an interval count, except at infinity. Three items are no interval."""
    if len(one.items) != 2:
        return one.brackets == other.brackets or {one.brackets, other.brackets} == {"()", "[]"}
    ends = zip(one.brackets, other.brackets, one.items, strict=True)
    return all(a == b or (isinstance(end, Node) and infinity_sign(end)) for a, b, end in ends)


def _grid(value: Value) -> tuple[tuple[Value, ...], ...]:
    if isinstance(value, Matrix):
        return value.rows
    if not isinstance(value, Row) or value.brackets not in ("()", "[]"):
        return ()
    rows = tuple(item.items for item in value.items if isinstance(item, Row))
    return rows if len(rows) == len(value.items) else (value.items,)


def _without_clock(value: Value, other: Value) -> Value | None:
    """What a clock time may be instead: the hour of 4 p.m., or the ratio 9:16."""
    if not isinstance(value, Clock):
        return value
    hour, minute, second = value.parts
    if value.half:
        return None if minute or second else number(str(hour))
    if isinstance(other, Ratio) or (gcd(hour, minute) == 1 and minute >= 10):
        return Ratio(tuple(number(str(part)) for part in value.parts[: 3 if second else 2]))
    return None


def _as_family(builder: Builder) -> Value | None:
    """{2k | k ∈ ℤ} and {x | x = 2k, k ∈ ℤ} are both 2k, where k is an integer."""
    member, condition = builder.member, builder.condition
    if isinstance(member, Node) and member.op == "symbol":
        items = _members(condition)
        is_solved = all(
            isinstance(item, Family) and isinstance(item.value, Named) and item.value.name == member
            for item in items
        )
        return condition if is_solved else None
    if isinstance(member, Named):
        return None
    return Family(
        member, condition.items if isinstance(condition, Assignment) else _members(condition)
    )
