"""When two names are one, and the order in which named values make a tuple."""

from itertools import pairwise

from .._tree import Node, symbol
from .._values import Assignment, Named, Value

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
