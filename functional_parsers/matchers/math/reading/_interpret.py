"""A tree as a typed value: what its relations, brackets, lists and signs of choice mean."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise, product

from .._values import (
    Assignment,
    Based,
    Builder,
    Collection,
    Domain,
    Either,
    Family,
    Matrix,
    Named,
    Node,
    Quantity,
    Ratio,
    Relation,
    Residue,
    Row,
    SetOperation,
    Unreadable,
    Value,
    apply,
    is_undone,
    number,
    symbol,
    symbols,
    variables,
    variables_in,
    walk,
)
from ..numeric._conventions import leeway, plain_value
from ..numeric._evaluate import is_expression
from ..numeric._scalars import ROUNDED_DIGITS, Trial
from ._phrases import OPTION_LETTERS, words

_EQUALS = frozenset(["=", "\\approx", "\\equiv"])
_CHOICES = ("pm", "mp")
_MAX_CHOICES = 6


class Interpreter:
    """It needs the trial because a chain, `x = 2 + 3 = 5`, is a value only if it is true."""

    def __init__(self, trial: Trial) -> None:
        self._trial = trial

    def value_of(self, tree: Node) -> Value:
        """Raises `Unreadable`."""
        if is_expression(tree):
            return _point(tree) or tree
        items = tree.args if tree.op == "list" else (Node("item", (tree,)),)
        return value_of_list([each for item in items for each in self._chosen(item)], self._single)

    def _chosen(self, item: Node) -> Iterator[Node]:
        """An item once for each choice of its ± signs. With a ∓, they all go together."""
        tree = item.args[0]
        signs = [node.op for node in _outside_sets(tree) if node.op in _CHOICES]
        if not signs or _is_a_range(tree):
            yield item
            return
        if len(signs) > _MAX_CHOICES:
            raise Unreadable
        choices = product((False, True), repeat=len(signs))
        if "mp" in signs:
            choices = product((False, True), repeat=1)
        joiner = item.text
        for choice in choices:
            self._trial.budget.spend(sum(1 for _ in walk(tree)))
            yield Node("item", (_with_signs(tree, iter(choice * len(signs))),), joiner)
            joiner = "and" if tree.text == "\\ne" else ","

    def _single(self, tree: Node) -> Value:
        self._trial.budget.spend()
        op, args, text = tree
        if is_expression(tree):
            return _point(tree) or tree
        if op == "relation":
            return self._relation(tuple(text.split()), args)
        if op == "words":
            return words(text)
        if op == "based":
            return Based(*text.split("_"))
        if op == "domain":
            return Domain(text)
        if op == "quantity" and args[0].text not in OPTION_LETTERS:
            return Quantity(self._single(args[0]), text)
        if op == "ratio" and all(map(is_expression, args)):
            return Ratio(args)
        if op == "brackets":
            return Row(text, tuple(map(self._single, args)))
        if op == "matrix":
            return Matrix(tuple(tuple(map(self._single, row.args)) for row in args))
        if op == "list":
            return self.value_of(tree)
        if op == "set":
            return self._set(args)
        if op == "builder":
            return Builder(self._single(args[0]), self.value_of(args[1]))
        if op in ("union", "meet", "without"):
            return SetOperation(op, tuple(map(self._single, args)))
        if op == "+" and args[0].op == "domain" and [arg.op for arg in args[1:]] == ["neg"]:
            return SetOperation("without", (Domain(args[0].text), self._single(args[1].args[0])))
        return self._single(_spread_over_items(tree))

    def _set(self, contents: tuple[Node, ...]) -> Value:
        if not contents:
            return Collection("set", ())
        inside = self.value_of(contents[0])
        is_a_list = isinstance(inside, Collection) and inside.joiner != "set"
        return Collection(
            "set", inside.items if isinstance(inside, Collection) and is_a_list else (inside,)
        )

    def _relation(self, signs: tuple[str, ...], sides: tuple[Node, ...]) -> Value:
        sides = (_as_a_name(sides[0]), *sides[1:])
        if signs == ("\\in",) and _is_a_name(sides[0]):
            return _named(sides[0], self._single(sides[1]))
        if not _EQUALS.issuperset(signs):
            return Relation(signs, tuple(map(self._single, sides)))
        if (
            _is_a_name(sides[-1])
            and len(sides) == 2
            and is_expression(sides[0])
            and not symbols(sides[0])
        ):
            sides = sides[::-1]
        if not _is_a_name(sides[-1]) and not is_undone(sides[-1]):  # ∫₀¹ 2x dx = 1 is worked out.
            sides = tuple(Node("words", (), repr(s)) if is_undone(s) else s for s in sides)
        count = next((at for at, side in enumerate(sides[:-1]) if not _is_a_name(side)), len(signs))
        names, links = sides[:count], [self._single(side) for side in sides[count:]]
        value = self._settled(links)
        if value is not None and _can_name(names, value):
            return _under(names, value)
        if len(links) > 2 and not names and self._settled(links[1:]):  # a + b = 2 + 3 = 5
            return Relation(("=",), (links[0], links[-1]))
        return Relation(("=",) * len(signs), (*map(self._single, names), *links))

    def _settled(self, links: list[Value]) -> Value | None:
        """The one value of a chain whose every link is true. The last may be a rounded decimal."""
        if len(links) == 1:
            return links[0]
        units = {link.unit for link in links if isinstance(link, Quantity)}
        amounts = [link.amount if isinstance(link, Quantity) else link for link in links]
        trees = [amount for amount in amounts if isinstance(amount, Node)]
        if len(units) > 1 or len(trees) < len(links):
            return None
        if not all(self._trial.are_equal(*pair) for pair in pairwise(trees[:-1])):
            return None
        exact, last = trees[-2:]
        if not self._trial.are_equal(exact, last):
            if not (leeway(last, 1) and self._trial.are_within(exact, last, leeway(last, 1))):
                return None
            is_round = any(node.text.endswith("0") for node in walk(last) if "." in node.text)
            if is_round or leeway(exact, 1) or not 0 < 2 * leeway(last, ROUNDED_DIGITS) < 1:
                trees.pop()
        value = Either(tuple(trees[-2:]))
        return Quantity(value, *units) if units else value


def _outside_sets(tree: Node) -> Iterator[Node]:
    yield tree
    if tree.op not in ("set", "builder", "list"):
        for arg in tree.args:
            yield from _outside_sets(arg)


def _is_a_range(tree: Node) -> bool:
    """`x < ±2` is no choice of answers, and its ± is left to make it unreadable."""
    return tree.op == "relation" and not {"<", ">", "\\le", "\\ge"}.isdisjoint(tree.text.split())


def _with_signs(tree: Node, flips: Iterator[bool]) -> Node:
    if tree.op in ("set", "builder", "list"):
        return tree
    args = tuple(_with_signs(arg, flips) for arg in tree.args)
    if tree.op not in _CHOICES:
        return Node(tree.op, args, tree.text)
    return apply("neg", *args) if next(flips) == (tree.op == "pm") else args[0]


def _spread_over_items(tree: Node) -> Node:
    """A multiple or the transpose of a vector or a matrix, as the vector or matrix."""
    if tree.op == "^" and tree.args[1] == symbol("T"):
        return _transposed(tree.args[0])
    if tree.op not in ("neg", "*"):
        raise Unreadable
    *factors, block = tree.args
    if block.op not in ("brackets", "matrix"):
        block = _spread_over_items(block)
    if not all(map(is_expression, factors)) or block.text not in ("", "()"):
        raise Unreadable

    def scaled(part: Node) -> Node:
        if part is block or part.op == "row":
            return part._replace(args=tuple(map(scaled, part.args)))
        return apply(tree.op, *factors, part)

    return scaled(block)


def _transposed(block: Node) -> Node:
    if block.op == "brackets" and all(map(is_expression, block.args)):
        return block._replace(text="()") if block.text == "[]" else block
    if block.op != "matrix" or len({len(row.args) for row in block.args}) > 1:
        raise Unreadable
    columns = zip(*(row.args for row in block.args), strict=True)
    return apply("matrix", *(Node("row", column) for column in columns))


def _point(tree: Node) -> Value | None:
    """A(1, 2) is a point."""
    if tree.op != "call" or len(tree.args) < 3 or not tree.args[0].text[0].isupper():
        return None
    name, *coordinates = tree.args
    return None if any(map(variables, coordinates)) else Named(name, Row("()", tuple(coordinates)))


def _as_a_name(tree: Node) -> Node:
    """dy/dx, |AB|, AB/CD, A⁻¹, A ∩ B and a : b, on the left of a relation, as names."""
    letters = "".join(node.text for node in walk(tree) if node.op == "symbol")[::-1]
    shape = [node.op for node in walk(tree) if node.op != "symbol"]
    if shape == ["/", "*", "*"] and len(letters) == 4 and letters[::2] == "dd":
        return symbol(f"{letters[1]}'")
    if shape == ["abs", "*"] and letters.isupper():
        return Node("words", (), letters)
    if shape == ["/", "*", "*"] and letters.isupper():
        return symbol(f"{letters[:2]}/{letters[2:]}") if len(letters) == 4 else tree
    if shape in (["^", "neg", "number"], ["meet"], ["union"]) and letters.isupper():
        return symbol(f"{shape[0]} {letters}")
    return symbol(":".join(letters)) if shape == ["ratio"] else tree


def _is_a_name(tree: Node) -> bool:
    if tree.op == "brackets":
        return all(arg.op == "symbol" for arg in tree.args)
    if tree.op == "call":
        return all(arg.op == "symbol" or not variables(arg) for arg in tree.args)
    return tree.op in ("symbol", "words")


def _can_name(names: tuple[Node, ...], value: Value) -> bool:
    """Not in `x = 2x - 5`, which is unsolved, nor in `A = B`, which has no value."""
    if not names:
        return True
    heads = {(name.args[0] if name.op == "call" else name).text for name in names}
    heads |= {arg.text for name in names if name.op == "brackets" for arg in name.args}
    if isinstance(value, Node) and value.op == "symbol":
        are_options = {*heads, value.text} <= OPTION_LETTERS
        return value.text not in heads and len(names) == 1 and not are_options
    return heads.isdisjoint(variables_in(value))


def _under(names: tuple[Node, ...], value: Value) -> Value:
    names = tuple(name for name in names if name.op != "words") or names[-1:]
    if len(names) == 2 and names[1].op == "call":  # y = f(x) = 2x
        names = names[1:]
    if len(names) > 1:
        return Assignment(tuple(Named(name, value) for name in names), is_chain=True)
    return _named(names[0], value) if names else value


def _named(name: Node, value: Value) -> Value:
    if name.op != "brackets":
        return Named(name, value)
    if isinstance(value, Collection):
        return Collection(value.joiner, tuple(_named(name, item) for item in value.items))
    if not isinstance(value, Row) or len(value.items) != len(name.args):
        raise Unreadable
    return Assignment(tuple(map(Named, name.args, value.items)))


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
