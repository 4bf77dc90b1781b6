"""The grammar of an expression: sums, products, powers, roots and fractions."""

from .._tree import Node, apply, number, product_of, symbol
from ._cursor import Cursor
from ._functions import big_operator, function
from ._numerals import numeral
from ._phrases import Unit
from ._symbols import accented, named_by_a_letter
from ._tokens import FUNCTIONS, LETTERS, Word, is_number
from ._words import SCALES

RELATIONS = frozenset(r"= < > \le \ge \ne \approx \equiv \in \notin".split())
_IN_AN_ASIDE = RELATIONS | {"\\mod", "\\where", "\\forall", "or"}
_SIGNS = {"+": "", "-": "neg", "\\pm": "pm", "\\mp": "mp"}
_AFTER = {"!": "factorial", "°": "degree", "%": "percent"}
_FENCES = {"\\lfloor": ("floor", "\\rfloor"), "\\lceil": ("ceil", "\\rceil"), "|": ("abs", "|")}
_ACCENTS = frozenset(r"\vec \overline \hat \angle \triangle".split())
_BIG = frozenset(r"\sum \prod \int \lim".split())
_STARTS_A_FACTOR = frozenset(
    {*FUNCTIONS, *LETTERS, *_ACCENTS, *_BIG, *r"{ [ \frac \sqrt \cbrt \binom".split()}
    | {"\\lfloor", "\\lceil", "\\begin{pmatrix}", "\\begin{bmatrix}"}
)


class ExpressionParser(Cursor):
    """Recursive descent. A subclass says what brackets may hold."""

    def __init__(self, tokens: list[str], scientific: bool = True) -> None:
        super().__init__(tokens)
        self._scientific = scientific
        self.in_bars = self.in_integral = self._was_a_numeral = False

    def enclosed(self) -> Node:
        """What starts at the cursor, if it is no expression of the kinds that are known here."""
        raise NotImplementedError

    def sum(self) -> Node:
        terms = [self.product()]
        while self.next in _SIGNS:
            terms.append(self.product())
        return Node("+", tuple(terms)) if terms[1:] else terms[0]

    def sign(self) -> str:
        return _SIGNS[self.take()] if self.next in _SIGNS else ""

    def product(self) -> Node:
        depth, signs = self.depth, [self.sign(), self.sign()]
        factors = [self._side_by_side()]
        while self.next in ("*", "/") or (self.next == "\\mod" and self.peek(1) != "("):
            operator, sign = self.take(), self.sign()
            # 1/2x is half of x, but a/2b is a over 2b.
            is_numeric = factors[-1].op == "number" and is_number(self.next)
            other = self.power() if operator == "/" and is_numeric else self._side_by_side()
            other = apply(sign, other) if sign else other
            if operator == "*":
                factors.append(other)
            elif operator == "/":
                factors[-1:] = _quotient(factors[-1], other)
            else:
                self.deeper()
                factors = [apply("mod", product_of(factors), other)]
            if self.at_a_factor():
                factors.append(self._side_by_side())
        node = product_of(factors)
        while isinstance(self.next, Word) and self.next in SCALES:
            self.deeper()
            node = apply("scaled", node, Node("exact", (), SCALES[self.take()]))
        self.depth = depth
        for sign in filter(None, reversed(signs)):
            node = apply(sign, node)
        return node

    def at_a_factor(self) -> bool:
        token = self.next
        if token == "{" and is_number(self.peek(1)) and self.peek(2) == "}":
            return False  # {1}{2} shows as 12.
        if token in _STARTS_A_FACTOR:
            return True
        if token == "(":
            return not self.first_in_group(_IN_AN_ASIDE, 1)
        if token == "|":
            return not self.in_bars
        if is_number(token):  # Neither "5 5" nor "e4" is a product.
            is_a_power = self.peek(1) == "^" and not self._was_a_numeral
            return is_a_power or self.last in (")", "}", "!", "]")
        if self.in_integral and token[:1] == "d":
            return False
        return _is_letters(token)

    def _side_by_side(self) -> Node:
        factors = [self.power()]
        while self.at_a_factor():
            factors.append(self.power())
        return product_of(factors)

    def power(self) -> Node:
        depth, node = self.depth, self.atom()
        while self.next in _AFTER or self.next == "^":
            self.deeper()
            if self.take() == "^":
                node = apply("^", node, self.exponent())
            elif self.last == "!" and self.accept("!"):
                node = apply("factorial2", node)
            elif self.last == "°" and self.next.isdigit() and self.peek(1) == "'":
                minutes = apply("/", number(self.take()), number("60"))
                node = apply("degree", apply("+", node, minutes))
                self.take()
            else:
                node = apply(_AFTER[self.last], node)
        self.depth, self._was_a_numeral = depth, node.op == "number"
        return node

    def exponent(self) -> Node:
        self.deeper()
        sign = self.sign()
        node = number(self.take()) if is_number(self.next) else self.atom()
        if self.accept("^"):
            node = apply("^", node, self.exponent())
        return apply(sign, node) if sign else node

    def argument(self) -> Node:
        r"""What a command takes: a group, or one character, as in \frac12."""
        if self.next.isdigit():
            self.split_next()
            return number(self.take())
        if _is_letters(self.next):
            self.split_next()
            return symbol(self.take())
        return self.atom()

    def atom(self) -> Node:
        depth = self.deeper()
        node = self._starting_here()
        self.depth = depth
        return node

    def _starting_here(self) -> Node:
        token = self.next
        if is_number(token):
            return numeral(self, self._scientific)
        if token in FUNCTIONS:
            return function(self)
        if token in ("\\pi", "\\infty"):
            return Node(self.take()[1:])
        if token in LETTERS or _is_letters(token):
            return named_by_a_letter(self)
        if token in ("\\frac", "\\binom"):
            return apply("/" if self.take() == "\\frac" else "binom", *self._two_arguments())
        if token in ("\\sqrt", "\\cbrt"):
            return self._root()
        if token in _FENCES:
            return self._fenced()
        if token in _ACCENTS:
            return accented(self)
        return big_operator(self) if token in _BIG else self.enclosed()

    def _two_arguments(self) -> tuple[Node, Node]:
        return self.argument(), self.argument()

    def _root(self) -> Node:
        index = number("2" if self.take() == "\\sqrt" else "3")
        if self.accept("["):
            index = self.sum()
            self.expect("]")
        radicand = number(self.take()) if is_number(self.next) else self.atom()
        return apply("root", radicand, index)

    def _fenced(self) -> Node:
        op, closer = _FENCES[self.take()]
        outside, self.in_bars = self.in_bars, op == "abs"
        inside = self.sum()
        self.in_bars = outside
        self.expect(closer)
        return apply(op, inside)


def _is_letters(token: str) -> bool:
    """Whether a token is one or more variables."""
    if not (token.isalpha() and token.isascii()) or isinstance(token, Unit):
        return False
    return len(token) == 1 or not isinstance(token, Word)


def _quotient(above: Node, below: Node) -> list[Node]:
    """As factors. A run of divisions stays flat, so that it can't make the tree deep."""
    if above.op == "/":
        return [above, apply("/", number("1"), below)]
    return [apply("/", above, below)]
