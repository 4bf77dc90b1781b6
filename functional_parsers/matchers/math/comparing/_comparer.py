"""Whether two typed values are the same answer."""

from math import gcd

from .._values import (
    Assignment,
    Based,
    Builder,
    Clock,
    Collection,
    Either,
    Family,
    Matrix,
    Named,
    Node,
    Option,
    Quantity,
    Ratio,
    Relation,
    Residue,
    Row,
    SetOperation,
    Text,
    Value,
    apply,
    difference,
    number,
    variables,
    with_names,
)
from ..numeric._scalars import Trial
from ..reading._phrases import OPTION_LETTERS, letters_of, same_clocks
from ..reading._units import same_units
from ._collections import renaming, same_assignments, same_collections, same_rows
from ._constants import same_but_for_constants
from ._families import same_builders, same_families
from ._one_to_one import in_order, pair_up
from ._relations import (
    as_relation,
    flipped,
    is_a_region,
    is_rearranged,
    labelled_value,
    same_regions,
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
            forms = (form for form in expected.forms if not self._is_working(form, expected))
            return any(self.same(given, form) for form in forms)
        if isinstance(given, Option) or isinstance(expected, Option):
            return self._same_options(given, expected)
        if is_a_region(given) or is_a_region(expected):
            verdict = same_regions(given, expected, self._trial)
            if verdict is not None:
                return verdict
        return self._same_by_type(given, expected)

    def _is_working(self, form: Value, chain: Either) -> bool:
        """Whether a link of a reference is only the task, as the product in `12*34 = 408` is."""
        last, trial = chain.forms[-1], self._trial
        if not (trial.allows and isinstance(form, Node) and isinstance(last, Node)):
            return False
        return trial.are_equal(form, last) and not trial.matches(form, last)

    def _same_by_type(self, given: Value, expected: Value) -> bool:
        """The outermost type on either side decides how the two are taken apart."""
        types, same, trial = {type(given), type(expected)}, self.same, self._trial
        if Builder in types:
            return same_builders(given, expected, same)
        if Collection in types:
            return same_collections(given, expected, same, trial)
        if Family in types:
            return same_families(given, expected, same, trial)
        if Assignment in types:
            return same_assignments(given, expected, same, trial)
        if Relation in types:
            return self._same_relations(given, expected)
        if Named in types:
            return self._same_named(given, expected)
        if Quantity in types:
            return self._same_quantities(given, expected)
        if Row in types or Matrix in types:
            return same_rows(given, expected, same)
        if Clock in types:
            return self._same_times(given, expected)
        return self._same_plain_values(given, expected)

    def _same_expressions(self, given: Node, expected: Node, is_a_function: bool = False) -> bool:
        letters = {given.text.upper(), expected.text.upper()}
        if len(letters) == 1 and letters <= OPTION_LETTERS:
            return True
        if self._trial.matches(given, expected):
            return True
        return same_but_for_constants(given, expected, is_a_function, self._trial)

    def _same_options(self, given: Value, expected: Value) -> bool:
        match given, expected:
            case Option(letter, value), Option(other_letter, other_value):
                return letter == other_letter and self.same(value, other_value)
            case Option(letter), Node("symbol", _, name) if name.isupper():
                return letter == expected
            case Node("symbol", _, name), Option(letter) if name.isupper():
                return letter == given
        given, expected = (v.value if isinstance(v, Option) else v for v in (given, expected))
        return self.same(given, expected)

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
        (ours, unit), (theirs, other_unit) = _measured(given), _measured(expected)
        if (
            {unit, other_unit} == {"°", "rad"}
            and isinstance(ours, Node)
            and isinstance(theirs, Node)
        ):
            return self._trial.are_equal(ours, theirs)
        is_one_unit = not unit or not other_unit or same_units(unit, other_unit)
        return is_one_unit and self.same(ours, theirs)

    def _same_times(self, given: Value, expected: Value) -> bool:
        if isinstance(given, Clock) and isinstance(expected, Clock):
            return same_clocks(given, expected)
        ours, theirs = _without_clock(given, expected), _without_clock(expected, given)
        return ours is not None and theirs is not None and self.same(ours, theirs)

    def _same_plain_values(self, given: Value, expected: Value) -> bool:
        match given, expected:
            case Ratio(ours), Ratio(theirs):
                return self._same_ratios(ours, theirs)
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
            case Node("mod", (value, modulus)), Residue():
                return self.same(Residue(value, modulus), expected)
            case Residue(), Node("mod", (value, modulus)):
                return self.same(given, Residue(value, modulus))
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
        return False

    def _same_ratios(self, ours: tuple[Node, ...], theirs: tuple[Node, ...]) -> bool:
        equal = self._trial.are_equal
        if not (in_order(ours, theirs, equal) or in_order(_shares(ours), _shares(theirs), equal)):
            return False
        allows = self._trial.allows
        return not allows or len(ours) != 2 or allows(_quotient(*ours), _quotient(*theirs))


def _quotient(above: Node, below: Node) -> Node:
    """2:1 is in its lowest terms, though 2/1 is not."""
    return above if below == number("1") else apply("/", above, below)


def _shares(terms: tuple[Node, ...]) -> list[Node]:
    return [apply("/", term, apply("+", *terms)) for term in terms]


def _measured(value: Value) -> tuple[Value, str]:
    """A value's amount and unit. Against another unit, degrees and percent are units too."""
    if isinstance(value, Quantity):
        return value.amount, value.unit
    size = value.args[0] if isinstance(value, Node) and value.op == "neg" else value
    op = size.op if isinstance(size, Node) else ""
    return value, {"degree": "°", "percent": "%"}.get(op, "")


def _without_clock(value: Value, other: Value) -> Value | None:
    """What a clock time may be instead: the hour of 4 p.m., or the ratio 9:16."""
    if not isinstance(value, Clock):
        return value
    hour, minute, second = value.parts
    if value.half:
        return None if minute or second else number(str(hour))
    if minute >= 10 and (isinstance(other, Ratio) or gcd(hour, minute) == 1):
        return Ratio(tuple(number(str(part)) for part in value.parts[: 3 if second else 2]))
    return None
