"""An answer's tokens as a tree. What could be read in two ways is `Unsure`."""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from . import _arithmetic as do
from ._arithmetic import Unsure, Value
from ._tokens import Words

MAX_TOKENS = 400
_MAX_DEPTH = 20
_MAX_NUMBER_LENGTH = 4000


class Literal(NamedTuple):
    written: str


class Variable(NamedTuple):
    name: str


class Apply(NamedTuple):
    function: Callable[..., Value]
    operands: tuple["Node", ...]


class Infinity(NamedTuple):
    positive: bool


class Relation(NamedTuple):
    signs: tuple[str, ...]
    sides: tuple["Node", ...]


class Group(NamedTuple):
    """A tuple or an interval (`kind` is its brackets), a set ("{}"), or a union ("∪")."""

    kind: str
    items: tuple["Node", ...]


Node = Literal | Variable | Apply | Infinity | Relation | Group
SCALARS = (Literal, Variable, Apply)


def _tan(angle: Value) -> Value:
    return do.divide(do.sin(angle), do.cos(angle))


def _degrees(angle: Value) -> Value:
    return do.multiply(angle, do.divide(do.pi(), Value(Fraction(180))))


_CONSTANTS: dict[str, Callable[[], Value]] = {
    "\\pi": do.pi,
    "e": lambda: do.exp(do.ONE),
    "i": lambda: do.IMAGINARY_ONE,
}
_FUNCTIONS = {"\\ln": do.ln, "\\exp": do.exp, "\\sin": do.sin, "\\cos": do.cos, "\\tan": _tan}
_GREEK = {f"\\{name}" for name in "alpha beta theta lambda mu omega phi rho sigma tau".split()}
_RELATIONS = ("=", "<", ">", "\\le", "\\ge", "\\ne")
_STARTS_A_FACTOR = {"(", "{", "\\frac", "\\sqrt", "\\binom", "\\pi", "\\log", *_FUNCTIONS, *_GREEK}
_TWO = Literal("2")


def parse(tokens: list[str]) -> Node:
    r"""The tree of a whole answer.

    >>> parse(["[", "0", ",", "\\infty", ")"])
    Group(kind='[)', items=(Literal(written='0'), Infinity(positive=True)))
    """
    if len(tokens) > MAX_TOKENS:
        raise Unsure
    parser = _Parser(tokens)
    items = parser.items()
    parser.expect("")
    return items[0] if len(items) == 1 else Group("{}", items)


def _is_number(token: str) -> bool:
    return token[-1:].isdigit() and token.isascii() and token[0] != "\\"


def _is_letter(token: str) -> bool:
    return len(token) == 1 and token.isascii() and token.isalpha()


def _is_whole(node: Node) -> bool:
    return isinstance(node, Literal) and node.written.isdigit()


def _apply(function: Callable[..., Value], *operands: Node) -> Apply:
    if not all(isinstance(operand, SCALARS) for operand in operands):
        raise Unsure
    return Apply(function, operands)


class _Parser:
    """Recursive descent, to a fixed depth. The tokens still to read are kept last first."""

    def __init__(self, tokens: list[str]) -> None:
        self._rest = [""]
        for token in reversed(tokens):
            if token in ("and", "or"):
                self._rest.append(",")
            elif token.isalpha() and len(token) > 1:
                if isinstance(token, Words) or len(token) > 3:
                    raise Unsure
                self._rest += reversed(token)
            else:
                self._rest.append(token)
        self._depth = 0

    def _accept(self, *wanted: str) -> str:
        return self._rest.pop() if self._rest[-1] in wanted else ""

    def expect(self, wanted: str) -> None:
        if self._rest.pop() != wanted:
            raise Unsure

    def items(self) -> tuple[Node, ...]:
        found: list[Node] = []
        while not found or self._accept(","):
            if self._accept("\\pm"):
                size = self._product()
                found += [size, _apply(do.negate, size)]
            else:
                found.append(self._relation())
        return tuple(found)

    def _relation(self) -> Node:
        sides, signs = [self._union()], []
        while sign := self._accept(*_RELATIONS):
            signs.append(sign)
            sides.append(self._union())
        return Relation(tuple(signs), tuple(sides)) if signs else sides[0]

    def _union(self) -> Node:
        pieces = [self._sum()]
        while self._accept("\\cup"):
            pieces.append(self._sum())
        return Group("∪", tuple(pieces)) if pieces[1:] else pieces[0]

    def _sum(self) -> Node:
        sign = self._accept("+", "-")
        if self._accept("\\infty"):
            return Infinity(sign != "-")
        node = _apply(do.negate, self._product()) if sign == "-" else self._product()
        while sign := self._accept("+", "-"):
            term = self._product()
            node = _apply(do.add, node, term if sign == "+" else _apply(do.negate, term))
        return node

    def _product(self) -> Node:
        node = self._side_by_side()
        while sign := self._accept("*", "/"):
            negative = self._accept("-")
            other = self._side_by_side() if sign == "*" else self._power()
            other = _apply(do.negate, other) if negative else other
            node = _apply(do.multiply if sign == "*" else do.divide, node, other)
            if self._at_a_factor():  # Is 1/2x a half of x?
                raise Unsure
        return node

    def _at_a_factor(self) -> bool:
        return self._rest[-1] in _STARTS_A_FACTOR or _is_letter(self._rest[-1])

    def _side_by_side(self) -> Node:
        node = self._power()
        while self._at_a_factor():
            is_fraction = self._rest[-1] == "\\frac"
            other = self._power()
            if is_fraction and isinstance(node, Literal) and isinstance(other, Apply):
                is_mixed = other.function is do.divide and all(map(_is_whole, other.operands))
                if is_mixed and not _is_whole(node):
                    raise Unsure
                node = _apply(do.add if is_mixed else do.multiply, node, other)
                if is_mixed and self._at_a_factor():
                    raise Unsure
            else:
                node = _apply(do.multiply, node, other)
        return node

    def _power(self) -> Node:
        node = self._atom()
        if self._accept("!"):
            node = _apply(do.factorial, node)
        if self._accept("°"):
            node = _apply(_degrees, node)
        if self._accept("^"):
            negative = self._accept("-")
            exponent = self._atom()
            node = _apply(do.power, node, _apply(do.negate, exponent) if negative else exponent)
        return node

    def _argument(self) -> Node:
        r"""What a command takes: a group, or one character, as in \frac12."""
        if _is_number(token := self._rest[-1]) and len(token) > 1:
            if not token.isdigit():
                raise Unsure
            self._rest[-1:] = [token[1:], token[0]]
        return self._atom()

    def _atom(self) -> Node:
        self._depth += 1
        if self._depth > _MAX_DEPTH or not self._rest[-1]:
            raise Unsure
        node = self._starting_with(self._rest.pop())
        self._depth -= 1
        return node

    def _starting_with(self, token: str) -> Node:
        if _is_number(token) and len(token) <= _MAX_NUMBER_LENGTH:
            return Literal(token)
        if token in _CONSTANTS:
            return Apply(_CONSTANTS[token], ())
        if _is_letter(token) or token in _GREEK:
            return self._variable(token)
        if token in ("(", "[", "{", "\\{"):
            return self._bracketed(token)
        if token in ("\\frac", "\\binom"):
            return _apply(
                do.divide if token == "\\frac" else do.choose, self._argument(), self._argument()
            )
        if token == "\\sqrt":
            index = self._atom() if self._rest[-1] == "[" else _TWO
            if _is_number(self._rest[-1]) and len(self._rest[-1]) > 1:  # Is \sqrt25 five?
                raise Unsure
            return _apply(do.root, self._atom(), index)
        if token == "|":
            inside = self._sum()
            self.expect("|")
            return _apply(do.absolute, inside)
        if token == "\\log" and self._accept("_"):  # With no base, it may be 10 or e.
            base = self._argument()
            return _apply(do.divide, _apply(do.ln, self._operand()), _apply(do.ln, base))
        if token in _FUNCTIONS:
            return _apply(_FUNCTIONS[token], self._operand())
        raise Unsure

    def _variable(self, name: str) -> Variable:
        if self._accept("_"):
            index = self._argument()
            if not isinstance(index, Literal | Variable):
                raise Unsure
            name += f"_{index[0]}"
        if name in "fgh" and self._rest[-1] == "(":
            if self._rest[-4:-2] != ["=", ")"]:
                raise Unsure
            name += "".join(self._rest.pop() for _ in "(x)")
        return Variable(name)

    def _operand(self) -> Node:
        """A function's argument. Is that of sin 2x the 2, and is sin(x)^2 the sine of a square?"""
        is_bracketed = self._rest[-1] in ("(", "{")
        node = self._atom() if is_bracketed else self._power()
        if self._rest[-1] == "^" or (
            not is_bracketed and (self._at_a_factor() or self._rest[-1] in ("/", "*"))
        ):
            raise Unsure
        return node

    def _bracketed(self, opener: str) -> Node:
        items = self.items()
        closer = self._rest.pop()
        brackets = (opener + closer).replace("\\", "")
        if brackets not in ("()", "[]", "(]", "[)", "{}") or ("\\" in opener) != ("\\" in closer):
            raise Unsure
        if len(items) > 1 or opener == "\\{":
            return Group(brackets, items)
        if brackets in ("(]", "[)"):
            raise Unsure
        return items[0]
