"""Lists, sets, tuples, matrices and named solutions, compared item by item."""

from itertools import combinations, pairwise

from .._values import (
    Assignment,
    Collection,
    Matrix,
    Named,
    Node,
    Quantity,
    Relation,
    Row,
    Same,
    Text,
    Value,
    symbol,
)
from ..numeric._scalars import Trial, infinity_sign
from ._one_to_one import in_order, pair_up
from ._relations import is_a_region


def same_collections(given: Value, expected: Value, same: Same, trial: Trial) -> bool:
    """One of them, at least, is a set or a bare list. Repeats count, and order mostly doesn't."""
    ours, theirs = members(given), members(expected)
    if isinstance(given, Collection) and len(theirs) == 1 and _may_be_spellings(given):
        forms = (*ours, expected)  # "1/2 or 0.5" is one answer.
        is_one = all(same(*pair) for pair in combinations(forms, 2))
        if is_one or given.joiner == "or":
            return is_one
    if len(ours) == len(theirs):
        if _differ_in_depth(given, expected) or _are_joined_otherwise(given, expected):
            return False
        if _is_an_ordering(expected):
            return in_order(ours, theirs, same)
        return pair_up(ours, theirs, same, trial.budget)
    # A bare list may be a tuple, or one solution, that has lost its brackets or its names.
    if _is_a_bare_list(given):
        return any(in_order(ours, items, same) for items in _sequences(expected, True))
    if _is_a_bare_list(expected):
        if isinstance(given, Assignment) and all(item.name.op == "words" for item in given.items):
            return pair_up(given.items, theirs, same, trial.budget)  # Words have no order.
        return any(in_order(items, theirs, same) for items in _sequences(given, False))
    return False


def same_assignments(given: Value, expected: Value, same: Same, trial: Trial) -> bool:
    match given, expected:
        case Assignment(ours), Assignment(theirs):
            return pair_up(ours, theirs, same, trial.budget)
        case Assignment(), Row() | Matrix():
            return same(Row("()", as_tuple(given)), expected)
        case Row() | Matrix(), Assignment():
            return same(given, Row("()", as_tuple(expected)))
        case Assignment(items, True), Node() | Quantity():
            return same(items[0].value, expected)
        case Node() | Quantity(), Assignment(items, True):
            return same(given, items[0].value)
    return False


def same_rows(given: Value, expected: Value, same: Same) -> bool:
    """A tuple is a row or a column, whichever the matrix on the other side is."""
    if isinstance(given, Row) and isinstance(expected, Row):
        return _same_brackets(given, expected) and in_order(given.items, expected.items, same)
    grids = [_grid(given), _grid(expected)]
    if Row in (type(given), type(expected)) and len(grids[0]) != len(grids[1]):
        grids = [tuple(zip(*rows, strict=True)) if len(rows) == 1 else rows for rows in grids]
    return bool(grids[0]) and in_order(grids[0], grids[1], lambda a, b: in_order(a, b, same))


def members(value: Value) -> tuple[Value, ...]:
    """What a value lists. One that lists nothing else lists itself."""
    match value:
        case Collection(_, items):
            return items
        case Named(name, Collection(_, items)):
            return tuple(Named(name, item) for item in items)
        case Assignment(_, False):
            return as_roots(value) or (value,)
    return (value,)


def _may_be_spellings(listed: Collection) -> bool:
    """Whether its items may be one value said twice. In "2, 2" they are a repeated root."""
    if listed.joiner == "or":
        return True
    return listed.joiner != "set" and len(listed.items) == 2 and listed.items[0] != listed.items[1]


def _differ_in_depth(given: Value, expected: Value) -> bool:
    """{5} is 5, but {{5}} is not, and {(3, 5)} is no interval."""
    if isinstance(given, Collection) and isinstance(expected, Collection):
        return False
    items = (*members(given), *members(expected))
    is_a_point = any(isinstance(item, Row) for item in items) and any(map(is_a_region, items))
    return is_a_point or any(isinstance(item, Collection) for item in items)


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


_FAMILIES = ("xyzw", "abcdefg", "ABCDEFG", "pqrs", "mn", "uvw")


def renaming(given: Node, expected: Node) -> dict[str, str] | None:
    """How to rename the answer's variables if the names are one, as f(m) and f(n) are. Else `None`.

    >>> renaming(symbol("a_k"), symbol("a_n")), renaming(symbol("x"), symbol("y"))
    ({'n': 'k', 'k': 'n'}, None)
    """
    if given == expected or (
        "words" in (given.op, expected.op) and _is_a_description(given, expected)
    ):
        return {}
    if {given.op, expected.op} == {"symbol", "call"}:
        plain, call = sorted((given, expected), key=lambda name: name.op == "call")
        return {} if plain in (symbol("y"), call.args[0]) and call.args[1].op == "symbol" else None
    (head, ours), (other_head, theirs) = _parts(given), _parts(expected)
    if not ours or len(ours) != len(theirs) or head.lower() != other_head.lower():
        return None
    names = {a.text: b.text for a, b in zip(ours, theirs, strict=True) if a.op == b.op == "symbol"}
    if len(set(names.values())) < len(ours):
        return {} if ours == theirs else None
    return {**{b: a for a, b in names.items()}, **names}


def _is_a_description(given: Node, expected: Node) -> bool:
    """ "The area" may be any one symbol. Two labels in words must be the same."""
    labels = [name.text for name in (given, expected) if name.op == "words"]
    if len(labels) == 2:
        one, other = (label.lower().removeprefix("the ") for label in labels)
        return one == other or "answer" in f"{one} {other}".split()
    return not labels[0].isupper()


def _parts(name: Node) -> tuple[str, tuple[Node, ...]]:
    if name.op == "call":
        return name.args[0].text, name.args[1:]
    head, _, index = name.text.partition("_")
    return head, (symbol(index),) if index in tuple("nmkij") else ()


def as_tuple(assignment: Assignment) -> tuple[Value, ...]:
    """The values in the order of their names, if those have one, and else as they were written."""
    names = [item.name.text for item in assignment.items]
    family = next((f for f in _FAMILIES if set(names) <= set(f)), None)
    items = list(assignment.items)
    if family:
        items.sort(key=lambda item: family.index(item.name.text))
    elif _indexed_letter(assignment):
        items.sort(key=lambda item: (len(item.name.text), item.name.text))
    return tuple(item.value for item in items)


def _indexed_letter(assignment: Assignment) -> str:
    """The x of x_1, x_2, …, or ""."""
    parts = [item.name.text.partition("_") for item in assignment.items]
    is_indexed = all(index.isdigit() for _, _, index in parts)
    return parts[0][0] if is_indexed and all(a[0] == b[0] for a, b in pairwise(parts)) else ""


def as_roots(assignment: Assignment) -> tuple[Value, ...]:
    """x_1 = 2, x_2 = 3 as the two values of x, or nothing if the names are of another kind."""
    letter = _indexed_letter(assignment)
    if letter in ("", "a", "b"):  # Those are the terms of a sequence, which have an order.
        return ()
    return tuple(Named(symbol(letter), item.value) for item in assignment.items)
