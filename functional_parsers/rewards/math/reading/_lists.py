"""What the items of a list are: alternatives, parts of one solution, or conditions."""

from collections.abc import Callable, Iterator
from functools import partial

from .._tree import Node, Unreadable, apply, number, variables
from .._values import Assignment, Collection, Family, Named, Residue, Value, variables_in
from ..numeric._decimals import plain_value
from ..numeric._evaluate import is_expression

_QUALIFIES = ("\\where", "\\forall")
MAX_LISTED = 1000


def value_of_list(items: list[Node], value_of: Callable[[Node], Value]) -> Value:
    """The value of some "item" nodes, given a way to read one tree."""
    if len(items) == 1:
        return value_of(items[0].args[0])
    values: list[Value] = []
    joiners: set[str] = set()
    groups = list(_groups(_with_shared_domains(_with_shared_sign(list(_without_dots(items))))))
    if piecewise := _as_cases(groups):
        return value_of(piecewise)
    for stated, conditions in groups:
        joiners |= {item.text for item in stated}
        group = [(item.text, value_of(item.args[0])) for item in stated]
        values += _qualified(_solutions(group), conditions, value_of)
    if len(values) == 1:
        return values[0]
    return Collection(next((j for j in ("or", "and") if j in joiners), ","), tuple(values))


def _without_dots(items: list[Node]) -> Iterator[Node]:
    """1, 3, …, 9 written out, if whole numbers in even steps lead from one end to the other."""
    for at, item in enumerate(items):
        if item.args[0].op != "dots":
            yield item
            continue
        shown = [plain_value(other.args[0]) for other in items[max(at - 3, 0) : at + 2]]
        known = [int(value) for value in shown if value is not None and value.denominator == 1]
        if len(known) < max(3, len(shown) - 1) or shown[-1] is None or at > MAX_LISTED:
            raise Unreadable
        *before, end = known
        step = before[-1] - before[-2]
        is_even = before[1] - before[0] == step != 0 and not (end - before[-1]) % step
        if not is_even or not 0 < (end - before[-1]) // step <= MAX_LISTED:
            raise Unreadable
        for value in range(before[-1] + step, end, step):
            size = number(str(abs(value)))
            yield Node("item", (apply("neg", size) if value < 0 else size,), ",")


def _with_shared_sign(items: list[Node]) -> list[Node]:
    """In `x ≠ 1, 2`, x is not 2 either."""
    for at in range(1, len(items)):
        before, (tree,) = items[at - 1].args[0], items[at].args
        if before.text == "\\ne" and items[at].text in (",", "and") and is_expression(tree):
            items[at] = Node("item", (before._replace(args=(before.args[0], tree)),), "and")
    return items


def _as_cases(groups: list[tuple[list[Node], list[Node]]]) -> Node | None:
    """ "n/2 if n is even, 0 otherwise" as the one expression that it is."""
    if len(groups) < 2 or any(len(s) != 1 or len(c) != 1 or s[0].text == "or" for s, c in groups):
        return None
    trees = [stated[0].args[0] for stated, _ in groups]
    names = [tree.args[0] if tree.text == "=" else None for tree in trees]
    values = [tree.args[1] if name else tree for tree, name in zip(trees, names, strict=True)]
    tests = [conditions[0].args[0] for _, conditions in groups]
    cases = apply("cases", *map(partial(apply, "case"), values, tests))
    if not is_expression(cases) or not {*names} <= {names[0], None}:
        return None
    return Node("relation", (names[0], cases), "=") if names[0] else cases


def _is_a_declaration(tree: Node) -> bool:
    return tree.text == "\\in" and tree.args[0].op == "symbol" and tree.args[1].op == "domain"


def _with_shared_domains(items: list[Node]) -> list[Node]:
    """In `ax + b, a, b ∈ ℝ`, the domain is a's too."""
    used = variables(items[0])
    for at in range(len(items) - 2, 0, -1):
        tree, following = items[at].args[0], items[at + 1]
        is_declared = following.text in (",", "and") and _is_a_declaration(following.args[0])
        if is_declared and tree.op == "symbol" and tree.text in used:
            declaration = following.args[0]._replace(args=(tree, following.args[0].args[1]))
            items[at] = items[at]._replace(args=(declaration,))
    return items


def _groups(items: list[Node]) -> Iterator[tuple[list[Node], list[Node]]]:
    """Each run of stated items, with the conditions that follow it."""
    stated: list[Node] = []
    conditions: list[Node] = []
    parameters: set[str] = set()
    for item in items:
        if stated and _is_a_condition(item, parameters):
            conditions.append(item)
            continue
        if conditions:
            yield stated, conditions
            stated, conditions = [], []
        stated.append(item)
        tree = item.args[0]
        if tree.op != "relation" or "=" in tree.text.split():
            is_named = tree.op == "relation" and tree.args[0].op == "symbol"
            parameters |= variables(tree.args[-1] if is_named else tree)
    yield stated, conditions


def _is_a_condition(item: Node, parameters: set[str]) -> bool:
    tree = item.args[0]
    if item.text in (*_QUALIFIES, "\\mod"):
        return True
    if item.text == "or" or tree.op != "relation" or "=" in tree.text.split():
        return False
    return _is_a_declaration(tree) or (bool(variables(tree)) and variables(tree) <= parameters)


def _solutions(group: list[tuple[str, Value]]) -> list[Value]:
    """`x = 1, y = 2 or x = 2, y = 1` is two solutions: each ends where a name comes again."""
    runs: list[list[Value]] = []
    names: set[Node] = set()
    for joiner, value in group:
        parts = value.items if isinstance(value, Assignment) and value.is_chain else (value,)
        own = {part.name for part in parts if isinstance(part, Named)}
        if not own or not names or own & names or joiner == "or":
            runs.append([])
            names = set()
        runs[-1].append(value)
        names |= own
    return [run[0] if len(run) == 1 else Assignment(tuple(_named_in(run))) for run in runs]


def _named_in(run: list[Value]) -> Iterator[Named]:
    for value in run:
        if isinstance(value, Named):
            yield value
        elif isinstance(value, Assignment):
            yield from value.items


def _qualified(
    values: list[Value], items: list[Node], value_of: Callable[[Node], Value]
) -> list[Value]:
    """Each value with the conditions on its own variables, and with those on none of theirs."""
    conditions: list[Value] = []
    arguments = {name for value in values for name in _arguments_of(value)}
    for item in items:
        if item.text == "\\mod":
            values = [_modulo(value, item.args[0]) for value in values]
        elif not _is_the_whole_domain(item, arguments):
            conditions.append(value_of(item.args[0]))
    if not conditions:
        return values
    if len(conditions) * len(values) > MAX_LISTED:
        raise Unreadable
    used = variables_in(tuple(values))
    families: list[Value] = []
    for value in values:
        own = variables_in(value)
        kept = tuple(c for c in conditions if variables_in(c) & own or not variables_in(c) & used)
        families.append(Family(value, kept) if kept else value)
    return families


def _arguments_of(value: Value) -> set[str]:
    """The x of f(x), or the n of a_n."""
    if not isinstance(value, Named):
        return set()
    return {arg.text for arg in value.name.args[1:]} | {value.name.text.partition("_")[2]}


def _is_the_whole_domain(item: Node, arguments: set[str]) -> bool:
    """ "For all x > 0" after f(x) = … only repeats where the function is defined."""
    tree = item.args[0]
    if not variables(tree) or not variables(tree) <= arguments:
        return False
    if _is_a_declaration(tree):
        return tree.args[1].text not in ("\\even", "\\odd")
    if tree.op == "symbol":
        return item.text == "\\forall"
    starts = {("\\ge", "0"), ("\\ge", "1"), (">", "0")}
    is_universal = item.text == "\\forall" or variables(tree) == {"n"}
    return is_universal and tree.op == "relation" and (tree.text, tree.args[-1].text) in starts


def _modulo(value: Value, modulus: Node) -> Value:
    if isinstance(value, Named):
        return Named(value.name, Residue(value.value, modulus))
    return Residue(value, modulus)
