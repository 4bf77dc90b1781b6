"""The grammar of an expression: sums, products, powers, names and functions."""

from .._values import Node, Unreadable, apply, arguments_in, number, product_of, symbol
from ._cursor import Cursor, numeral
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


class ExpressionParser(Cursor):
    """Recursive descent. A subclass says what brackets may hold."""

    in_bars = in_integral = in_congruence = _was_a_numeral = False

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
        while self.next in ("*", "/") or self._at_a_remainder():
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

    def _at_a_remainder(self) -> bool:
        """After ≡, "mod" gives the modulus of the whole congruence, and is no operation."""
        return self.next == "\\mod" and self.peek(1) != "(" and not self.in_congruence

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
            return numeral(self)
        if token in FUNCTIONS:
            return function(self)
        if token in ("\\pi", "\\infty"):
            return Node(self.take()[1:])
        if token in LETTERS or _is_letters(token):
            return named_by_a_letter(self)
        if token in ("\\frac", "\\binom"):
            op = "/" if self.take() == "\\frac" else "binom"
            return apply(op, self.argument(), self.argument())
        if token in ("\\sqrt", "\\cbrt"):
            return self._root()
        if token in _FENCES:
            return self._fenced()
        if token in _ACCENTS:
            return accented(self)
        return big_operator(self) if token in _BIG else self.enclosed()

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


_NAMES_A_FUNCTION = frozenset(r"g g^{-1} \phi \zeta \sigma \tau".split())


def accented(parser: ExpressionParser) -> Node:
    return symbol(f"{parser.take()} {_raw_argument(parser)}{_subscript(parser)}")


def named_by_a_letter(parser: ExpressionParser) -> Node:
    if parser.next not in LETTERS:
        parser.split_next()
    name = str(parser.take())
    if name == "C" and parser.next == "_" and (binomial := _binomial(parser)):
        return binomial
    name += _subscript(parser)
    while parser.accept("'"):
        name += "'"
    if name in "fg" and [parser.next, *map(parser.peek, range(1, 6))] == [*"^{-1}("]:
        name += "".join(parser.take() for _ in "^{-1}")
    if name == "\\Gamma" and parser.next == "(" and not parser.first_in_group((",",), 1):
        return apply("gamma", parser.enclosed())
    if parser.next == "(" and _is_called(parser, name):
        inside = parser.enclosed()
        args = arguments_in(inside)
        is_binomial = name == "C" and len(args) == 2
        return Node("binom", args) if is_binomial else apply("call", symbol(name), *args)
    return symbol(name)


def _is_called(parser: ExpressionParser, name: str) -> bool:
    """Whether the bracket holds a function's arguments, as in P(x) = … and not in a(x - y)."""
    if name[0] == "f" or parser.first_in_group((",",), 1):
        return True
    is_defined = parser.peek(3) in ("=", "\\approx")
    return parser.peek(2) == ")" and (is_defined or name.rstrip("'") in _NAMES_A_FUNCTION)


def _binomial(parser: ExpressionParser) -> Node | None:
    """C_n^k, at the underscore."""
    if parser.peek(parser.end_of_group(1) + 1) != "^":
        return None
    parser.take()
    whole = number(parser.take()) if parser.next.isdigit() else parser.argument()
    parser.expect("^")
    return apply("binom", whole, parser.exponent())


def _subscript(parser: ExpressionParser) -> str:
    return f"_{_raw_argument(parser)}" if parser.accept("_") else ""


def _raw_argument(parser: ExpressionParser) -> str:
    """A subscript or an accented name. It is part of a name, so it is kept as written."""
    if not parser.accept("{"):
        if parser.last == "_" and _is_letters(parser.next):
            parser.split_next()
        if not (parser.next.isalnum() or parser.next in LETTERS):
            raise Unreadable
        return str(parser.take())
    written, depth = [], 1
    while depth := depth + (parser.next == "{") - (parser.next == "}"):
        written.append(parser.take())
    parser.take()
    return "".join(token for token in written if token not in "{}")


def function(parser: ExpressionParser) -> Node:
    name = parser.take()
    base = _base(parser) if name == "\\log" else None
    power = _argument_of(parser, "^")
    if name in TRIGONOMETRY and power == apply("neg", number("1")):
        name, power = f"\\arc{name[1:]}", None
    if parser.next in ("(", "{", "\\{", "["):
        inside = parser.enclosed()
        args = arguments_in(inside)
    else:
        args = (_bare_operand(parser),)
    if name == "\\lg":
        name, base = "\\log", number("10")
    if name not in ("\\min", "\\max", "\\gcd", "\\lcm") and len(args) != 1:
        raise Unreadable
    node = Node(name[1:], (*args, base) if base else args)
    return apply("^", node, power) if power else node


def _base(parser: ExpressionParser) -> Node | None:
    if not parser.accept("_"):
        return None
    is_whole = parser.next.isdigit() and (parser.peek(1) == "(" or parser.peek(1).isalnum())
    return number(parser.take()) if is_whole else parser.argument()


def _argument_of(parser: ExpressionParser, mark: str) -> Node | None:
    if not parser.accept(mark):
        return None
    return apply("neg", parser.argument()) if parser.accept("-") else parser.argument()


def _bare_operand(parser: ExpressionParser) -> Node:
    r"""The 2x of \sin 2x \cos x, and the \pi/6 of \sin \pi/6."""
    sign = parser.sign()
    factors = [parser.power()]
    while parser.at_a_factor() and parser.next not in FUNCTIONS and parser.next not in tuple("(ei"):
        factors.append(parser.power())
    if factors[-1].op == "pi" and parser.next == "/" and is_number(parser.peek(1)):
        parser.take()
        factors[-1] = apply("/", factors[-1], number(parser.take()))
    return apply(sign, product_of(factors)) if sign else product_of(factors)


def big_operator(parser: ExpressionParser) -> Node:
    """A sum, a product, an integral or a limit: its variable, its body and its bounds."""
    name = parser.take()
    if name == "\\int":
        return _integral(parser)
    parser.expect("_")
    parser.expect("{")
    variable = parser.atom()
    parser.expect("\\to" if name == "\\lim" else "=")
    bounds = [parser.sum()]
    parser.expect("}")
    if name != "\\lim":
        parser.expect("^")
        bounds.append(parser.argument())
    if variable.op != "symbol":
        raise Unreadable
    return apply("limit" if name == "\\lim" else name[1:], variable, parser.product(), *bounds)


def _integral(parser: ExpressionParser) -> Node:
    bounds = [bound for mark in "_^" if (bound := _argument_of(parser, mark))]
    outside, parser.in_integral = parser.in_integral, True
    body = number("1") if parser.next[:1] == "d" else parser.sum()
    parser.in_integral = outside
    parser.split_next()
    parser.expect("d")
    variable = parser.atom()
    if variable.op != "symbol" or len(bounds) == 1:
        raise Unreadable
    return apply("integral", variable, body, *bounds)
