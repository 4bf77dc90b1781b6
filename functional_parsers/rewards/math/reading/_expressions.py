"""The grammar of an expression: sums, products, powers, functions and symbols."""

from .._tree import Node, Unreadable, apply, number, symbol
from ._cursor import Cursor
from ._numerals import numeral
from ._phrases import Unit
from ._tokens import FUNCTIONS, LETTERS, TRIGONOMETRY, Word, is_number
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
_NAMES_A_FUNCTION = frozenset(r"g g^{-1} \phi \zeta \Gamma \sigma \tau".split())


class ExpressionParser(Cursor):
    """Recursive descent. A subclass says what brackets may hold."""

    def __init__(self, tokens: list[str], scientific: bool = True) -> None:
        super().__init__(tokens)
        self._scientific = scientific
        self.in_bars = self._in_integral = self._was_a_numeral = False

    def enclosed(self) -> Node:
        """What starts at the cursor, if it is no expression of the kinds that are known here."""
        raise NotImplementedError

    def sum(self) -> Node:
        terms = [self._product()]
        while self.next in _SIGNS:
            terms.append(self._product())
        return Node("+", tuple(terms)) if terms[1:] else terms[0]

    def _sign(self) -> str:
        return _SIGNS[self.take()] if self.next in _SIGNS else ""

    def _product(self) -> Node:
        signs = [self._sign(), self._sign()]
        factors = [self._side_by_side()]
        while self.next in ("*", "/") or (self.next == "\\mod" and self.peek(1) != "("):
            operator, sign = self.take(), self._sign()
            # 1/2x is half of x, but a/2b is a over 2b.
            is_numeric = factors[-1].op == "number" and is_number(self.next)
            other = self._power() if operator == "/" and is_numeric else self._side_by_side()
            other = apply(sign, other) if sign else other
            if operator == "*":
                factors.append(other)
            elif operator == "/":
                factors[-1:] = _quotient(factors[-1], other)
            else:
                self.deeper()
                factors = [apply("mod", _product_of(factors), other)]
            if self._at_a_factor():
                factors.append(self._side_by_side())
        node = _product_of(factors)
        while isinstance(self.next, Word) and self.next in SCALES:
            self.deeper()
            node = apply("scaled", node, Node("exact", (), SCALES[self.take()]))
        for sign in filter(None, reversed(signs)):
            node = apply(sign, node)
        return node

    def _at_a_factor(self) -> bool:
        token = self.next
        if token in _STARTS_A_FACTOR:
            return True
        if token == "(":
            return not self.first_in_group(_IN_AN_ASIDE, 1)
        if token == "|":
            return not self.in_bars
        if is_number(token):  # Neither "5 5" nor "e4" is a product.
            return self.last in (")", "}", "!", "]") or (
                self.peek(1) == "^" and not self._was_a_numeral
            )
        if self._in_integral and token[:1] == "d":
            return False
        return _is_letters(token)

    def _side_by_side(self) -> Node:
        factors = [self._power()]
        while self._at_a_factor():
            factors.append(self._power())
        return _product_of(factors)

    def _power(self) -> Node:
        depth = self.depth
        self.deeper()
        node = self._atom()
        while self.next in _AFTER or self.next == "^":
            self.deeper()
            if self.take() == "^":
                node = apply("^", node, self._exponent())
            elif self.last == "!" and self.accept("!"):
                node = apply("factorial2", node)
            elif self.last == "°" and self.next.isdigit() and self.peek(1) == "'":
                node = apply(
                    "degree", apply("+", node, apply("/", number(self.take()), number("60")))
                )
                self.take()
            else:
                node = apply(_AFTER[self.last], node)
        self.depth, self._was_a_numeral = depth, node.op == "number"
        return node

    def _exponent(self) -> Node:
        self.deeper()
        sign = self._sign()
        node = number(self.take()) if is_number(self.next) else self._atom()
        if self.accept("^"):
            node = apply("^", node, self._exponent())
        return apply(sign, node) if sign else node

    def _argument(self) -> Node:
        r"""What a command takes: a group, or one character, as in \frac12."""
        if self.next.isdigit():
            self.split_next()
            return number(self.take())
        if _is_letters(self.next):
            self.split_next()
            return symbol(self.take())
        self.deeper()
        return self._atom()

    def _atom(self) -> Node:
        token = self.next
        if is_number(token):
            return numeral(self, self._scientific)
        if token in FUNCTIONS:
            return self._function()
        if token in ("\\pi", "\\infty"):
            return Node(self.take()[1:])
        if token in LETTERS or _is_letters(token):
            return self._symbol()
        if token in ("\\frac", "\\binom"):
            return apply("/" if self.take() == "\\frac" else "binom", *self._two_arguments())
        if token in ("\\sqrt", "\\cbrt"):
            return self._root()
        if token in _FENCES:
            return self._fenced()
        if token in _ACCENTS:
            return symbol(f"{self.take()} {self._raw_argument()}{self._subscript()}")
        return self._big_operator() if token in _BIG else self.enclosed()

    def _two_arguments(self) -> tuple[Node, Node]:
        return self._argument(), self._argument()

    def _root(self) -> Node:
        index = number("2" if self.take() == "\\sqrt" else "3")
        if self.accept("["):
            index = self.sum()
            self.expect("]")
        self.deeper()
        radicand = number(self.take()) if is_number(self.next) else self._atom()
        return apply("root", radicand, index)

    def _fenced(self) -> Node:
        op, closer = _FENCES[self.take()]
        outside, self.in_bars = self.in_bars, op == "abs"
        inside = self.sum()
        self.in_bars = outside
        self.expect(closer)
        return apply(op, inside)

    def _symbol(self) -> Node:
        if self.next not in LETTERS:
            self.split_next()
        name = str(self.take())
        if name == "C" and self.next == "_" and (binomial := self._binomial()):
            return binomial
        name += self._subscript()
        while self.accept("'"):
            name += "'"
        if name in "fg" and [self.next, *map(self.peek, range(1, 6))] == [*"^{-1}("]:
            name += "".join(self.take() for _ in "^{-1}")
        end = self.end_of_group(0) if name in "PE" and self.next in ("(", "[") else 0
        if end > 2 and self.peek(end + 1) == "=":  # P(X > 2) names a chance, and bounds nothing.
            return symbol(name + "".join(self.take() for _ in range(end + 1)))
        if self.next == "(" and self._is_called(name):
            inside = self.enclosed()
            args = _arguments_in(inside)
            is_binomial = name == "C" and len(args) == 2
            return Node("binom", args) if is_binomial else apply("call", symbol(name), *args)
        return symbol(name)

    def _is_called(self, name: str) -> bool:
        """Whether the bracket holds a function's arguments, as in P(x) = … and not in a(x - y)."""
        if name[0] == "f" or self.first_in_group((",",), 1):
            return True
        is_defined = self.peek(3) in ("=", "\\approx")
        return self.peek(2) == ")" and (is_defined or name.rstrip("'") in _NAMES_A_FUNCTION)

    def _binomial(self) -> Node | None:
        """C_n^k, at the underscore."""
        if self.peek(self.end_of_group(1) + 1) != "^":
            return None
        self.take()
        whole = number(self.take()) if self.next.isdigit() else self._argument()
        self.expect("^")
        return apply("binom", whole, self._exponent())

    def _subscript(self) -> str:
        return f"_{self._raw_argument()}" if self.accept("_") else ""

    def _raw_argument(self) -> str:
        """A subscript or an accented name. It is part of a name, so it is kept as written."""
        if not self.accept("{"):
            if self.last == "_" and self.next.isalpha():
                self.split_next()
            if not (self.next.isalnum() or self.next in LETTERS):
                raise Unreadable
            return str(self.take())
        written, depth = [], 1
        while depth := depth + (self.next == "{") - (self.next == "}"):
            written.append(self.take())
        self.take()
        return "".join(token for token in written if token not in "{}")

    def _function(self) -> Node:
        name = self.take()
        base = self._base() if name == "\\log" else None
        power = self._argument_of("^")
        if name in TRIGONOMETRY and power == apply("neg", number("1")):
            name, power = f"\\arc{name[1:]}", None
        if self.next in ("(", "{", "\\{", "["):
            inside = self.enclosed()
            args = _arguments_in(inside)
        else:
            args = (self._bare_operand(),)
        if name == "\\lg":
            name, base = "\\log", number("10")
        if name not in ("\\min", "\\max", "\\gcd", "\\lcm") and len(args) != 1:
            raise Unreadable
        node = Node(name[1:], (*args, base) if base else args)
        return apply("^", node, power) if power else node

    def _base(self) -> Node | None:
        if not self.accept("_"):
            return None
        is_whole = self.next.isdigit() and (self.peek(1) == "(" or self.peek(1).isalnum())
        return number(self.take()) if is_whole else self._argument()

    def _argument_of(self, mark: str) -> Node | None:
        if not self.accept(mark):
            return None
        return apply("neg", self._argument()) if self.accept("-") else self._argument()

    def _bare_operand(self) -> Node:
        r"""The 2x of \sin 2x \cos x, and the \pi/6 of \sin \pi/6."""
        sign = self._sign()
        factors = [self._power()]
        while self._at_a_factor() and self.next not in FUNCTIONS and self.next not in tuple("(ei"):
            factors.append(self._power())
        if factors[-1].op == "pi" and self.next == "/" and is_number(self.peek(1)):
            self.take()
            factors[-1] = apply("/", factors[-1], number(self.take()))
        return apply(sign, _product_of(factors)) if sign else _product_of(factors)

    def _big_operator(self) -> Node:
        """A sum, a product, an integral or a limit: its variable, its body and its bounds."""
        name = self.take()
        if name == "\\int":
            return self._integral()
        self.expect("_")
        self.expect("{")
        variable = self._atom()
        self.expect("\\to" if name == "\\lim" else "=")
        bounds = [self.sum()]
        self.expect("}")
        if name != "\\lim":
            self.expect("^")
            bounds.append(self._argument())
        if variable.op != "symbol":
            raise Unreadable
        return apply("limit" if name == "\\lim" else name[1:], variable, self._product(), *bounds)

    def _integral(self) -> Node:
        bounds = [bound for mark in "_^" if (bound := self._argument_of(mark))]
        outside, self._in_integral = self._in_integral, True
        body = number("1") if self.next[:1] == "d" else self.sum()
        self._in_integral = outside
        self.split_next()
        self.expect("d")
        variable = self._atom()
        if variable.op != "symbol" or len(bounds) == 1:
            raise Unreadable
        return apply("integral", variable, body, *bounds)


def _is_letters(token: str) -> bool:
    """Whether a token is one or more variables."""
    if not (token.isalpha() and token.isascii()) or isinstance(token, Unit):
        return False
    return len(token) == 1 or not isinstance(token, Word)


def _arguments_in(enclosed: Node) -> tuple[Node, ...]:
    if enclosed.op == "set" and enclosed.args and enclosed.args[0].op == "list":
        return tuple(item.args[0] for item in enclosed.args[0].args)
    return enclosed.args if enclosed.op == "brackets" else (enclosed,)


def _product_of(factors: list[Node]) -> Node:
    return Node("*", tuple(factors)) if factors[1:] else factors[0]


def _quotient(above: Node, below: Node) -> list[Node]:
    """As factors. A run of divisions stays flat, so that it can't make the tree deep."""
    return (
        [above, apply("/", number("1"), below)] if above.op == "/" else [apply("/", above, below)]
    )
