"""Equations, tuples, intervals and sets, compared piece by piece."""

from collections.abc import Callable, Iterable
from functools import partial

from ._arithmetic import Unsure
from ._scalars import same_scalars, variables
from ._solutions import intervals, same_equations
from ._syntax import SCALARS, Group, Infinity, Node, Relation, Variable

_MAX_ITEMS = 12
_FLIPPED = {"<": ">", ">": "<", "\\le": "\\ge", "\\ge": "\\le", "=": "=", "\\ne": "\\ne"}


def any_gives(checks: Iterable[Callable[[], bool]], wanted: bool = True) -> bool:
    """Whether some check gives `wanted`. One that is unsure matters only if none does."""
    unsure = False
    for check in checks:
        try:
            if check() == wanted:
                return True
        except Unsure:
            unsure = True
    if unsure:
        raise Unsure
    return False


def _pairwise(answers: tuple[Node, ...], references: tuple[Node, ...]) -> bool:
    pairs = zip(answers, references, strict=True)
    return len(answers) == len(references) and not any_gives(
        (partial(same, *p) for p in pairs), False
    )


def same(answer: Node, reference: Node) -> bool:
    """Whether two trees are equal. Raises `Unsure`."""
    if isinstance(answer, SCALARS) and isinstance(reference, SCALARS):
        return same_scalars(answer, reference)
    if isinstance(answer, Relation) and isinstance(reference, Relation):
        return _same_relations(answer, reference)
    if isinstance(answer, Relation):
        equal = _relation_is(answer, reference, same)
        if equal and "=" not in answer.signs:
            raise Unsure  # The question may have asked for an interval, or (1, 3) may be a point.
        return equal
    if isinstance(reference, Relation):
        return _relation_is(reference, answer, lambda value, other: same(other, value))
    if isinstance(answer, Group) or isinstance(reference, Group):
        answer, reference = (
            n if isinstance(n, Group) else Group("{}", (n,)) for n in (answer, reference)
        )
        return _same_groups(answer, reference)
    return isinstance(answer, Infinity) and isinstance(reference, Infinity) and answer == reference


def _relation_is(relation: Relation, other: Node, equal_to: Callable[[Node, Node], bool]) -> bool:
    """An assignment is its value. An inequality is no number, but it may be an interval."""
    if set(relation.signs) != {"="}:
        return isinstance(other, Group) and intervals(relation) == intervals(other)
    equal = equal_to(relation.sides[-1], other)
    if isinstance(relation.sides[0], Variable) or not (equal or isinstance(other, Group)):
        return equal
    raise Unsure


def _same_relations(answer: Relation, reference: Relation) -> bool:
    flipped = Relation(tuple(_FLIPPED[sign] for sign in answer.signs[::-1]), answer.sides[::-1])
    forms = [form.sides for form in (answer, flipped) if form.signs == reference.signs]
    if any_gives(partial(_pairwise, sides, reference.sides) for sides in forms):
        return True
    if _is_solved(answer) and _is_solved(reference):
        if (answer.signs == ("=",)) != (reference.signs == ("=",)):
            return False
        is_constant = not any(variables(relation.sides[1]) for relation in (answer, reference))
        if is_constant or answer.sides[0] == reference.sides[0]:
            return False
    return same_equations(answer, reference)


def _is_solved(relation: Relation) -> bool:
    """Whether it is one variable against something that doesn't hold that variable."""
    name, *rest = relation.sides
    if not isinstance(name, Variable) or len(rest) > 1 or not isinstance(rest[0], SCALARS):
        return False
    return name.name not in variables(rest[0])


def _same_groups(answer: Group, reference: Group) -> bool:
    kinds = {answer.kind, reference.kind}
    if max(len(answer.items), len(reference.items)) > _MAX_ITEMS and (
        kinds - {"()"} or not _are_flat(answer, reference)
    ):
        raise Unsure
    if kinds.isdisjoint(("{}", "∪")):
        equal = _pairwise(answer.items, reference.items)
        ends = zip(answer.kind, reference.kind, answer.items, strict=False)
        differs_at_a_number = any(a != b and isinstance(end, SCALARS) for a, b, end in ends)
        if equal and len(kinds) > 1 and not (len(answer.items) == 2 and differs_at_a_number):
            raise Unsure
        return equal and len(kinds) == 1
    listed = answer if answer.kind == "{}" else reference
    if kinds == {"{}", "()"} and all(isinstance(i, Group) and i.kind == "()" for i in listed.items):
        point = Group("{}", (reference if listed is answer else answer,))  # beside a list of points
        if not _covers(listed.items, point.items, same):
            return False
    equal = _covers(answer.items, reference.items, same) and _covers(
        reference.items, answer.items, lambda expected, given: same(given, expected)
    )
    if len(kinds) == 1 and equal and len(answer.items) == len(reference.items):
        return True
    # Unions may overlap, a list may repeat an item, and one without brackets may be a tuple.
    is_number = any(
        len(g.items) == 1 and isinstance(g.items[0], SCALARS) for g in (answer, reference)
    )
    if equal or not (is_number or ("∪" not in kinds and _are_flat(answer, reference))):
        raise Unsure
    return False


def _are_flat(*groups: Group) -> bool:
    return not any(isinstance(item, Group | Relation) for group in groups for item in group.items)


def _covers(
    items: tuple[Node, ...], others: tuple[Node, ...], equal_to: Callable[[Node, Node], bool]
) -> bool:
    """Whether each item is among the others."""
    among = (
        partial(any_gives, [partial(equal_to, item, other) for other in others]) for item in items
    )
    return not any_gives(among, False)
