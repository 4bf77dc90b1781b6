"""The grammar of a whole answer: lists, relations, sets, matrices, quantities and words."""

import re

from ....core._regex import any_of, regex
from .._budget import budget
from .._values import Node, Unreadable, apply, symbol, variables, walk
from ._cursor import CLOSERS
from ._expressions import RELATIONS, ExpressionParser
from ._phrases import Unit
from ._tokens import Word, is_number
from ._units import CURRENCIES
from ._words import CHANGES_A_NUMBER, DOMAINS

_JOINERS = (",", ";", "and", "or", "\\quad", "\\\\", "\\where", "\\forall")
_SET_OPERATIONS = {"\\cup": "union", "U": "union", "\\cap": "meet", "\\setminus": "without"}
_ENDS_WORDS = {"", ":", "is", "are", *_JOINERS, *CLOSERS, *RELATIONS}
_MAX_LABEL_WORDS = 5
_MAX_NAME_PARTS = 8
_OPERATORS = r"\mathbb \det \dim \deg \Pr \ker \arg \Re \Im \Delta".split()
_OPENS_A_NAME = frozenset([*_OPERATORS, "P", "E", "[", "\\langle", "\\|"])
_LARGEST_DETERMINANT = 4
_OPERAND = r"[(\[{°'] | [A-Za-z]{1,2} | \\(?:lambda|nu|phi)"
# Each group in brackets is only its opener here.
_NAME = regex(
    rf"""(?: (?: {any_of(_OPERATORS)} ) (?: \ (?: {_OPERAND} ) ){{1,2}}
           | (?: Word | [PE] ) \ [(\[] | E\ ° | \[ | \\langle | \\\|\ [^ ]+\ \\\| )
         (?: \ [_^]\ [^ ]+ | \ ° )*""",
    re.VERBOSE,
)


def parse(tokens: list[str]) -> Node:
    r"""The tree of all the tokens. Raises `Unreadable`.

    A list is a "list" of "item" nodes, each with what joined it to the one before as its text.

    >>> [(item.text, item.args[0].op) for item in parse(["\\pi", ",", "-", "1"]).args]
    [('', 'pi'), (',', 'neg')]
    """
    parser = AnswerParser(tokens)
    tree = parser.listing()
    if parser.next:
        raise Unreadable
    return tree


class AnswerParser(ExpressionParser):
    def listing(self) -> Node:
        items: list[Node] = []
        self.accept("\\quad")
        joiner = ""
        while True:
            items.append(Node("item", (self.relation(),), joiner))
            joiner = self._joiner()
            if self.accept("\\otherwise"):
                items.append(Node("item", (Node("otherwise"),), "\\where"))
                joiner = self._joiner()
            while self.next in ("(", "\\pmod", "\\mod") and (aside := self._aside(joiner)):
                items += aside
                joiner = self._joiner()
            if not joiner or (joiner not in ("and", "or") and self.is_at_an_end()):
                break
        if joiner in ("\\where", "\\forall"):
            raise Unreadable
        return Node("list", tuple(items)) if items[1:] else items[0].args[0]

    def is_at_an_end(self) -> bool:
        return not self.next or self.next.startswith("\\end{")

    def _joiner(self) -> str:
        """What joins two items. Of several, such as ", or", it is the one that says most."""
        found = ""
        while self.next in _JOINERS:
            token = str(self.take())
            found = max(found, "," if token == "\\\\" else token, key=_weight)
        return found

    def _aside(self, joiner: str) -> list[Node]:
        """A condition in brackets, or a modulus, after an item."""
        if self.accept("\\pmod", "\\mod"):
            return [Node("item", (self.argument_or_number(),), "\\mod")]
        if self.peek(1) == "\\mod":
            self.take()
            items = self._aside("")
        elif self.peek(1) == "or":
            self.take()
            self.take()
            items = [Node("item", (self.relation(),), "or")]
        elif joiner in ("", "\\quad") and self.first_in_group({*RELATIONS, "\\where"}, 1):
            self.take()
            depth = self.deeper()
            joiner, inside = self._joiner() or "\\where", self.listing()
            self.depth = depth
            first, *rest = inside.args if inside.op == "list" else [Node("item", (inside,))]
            items = [first._replace(text=joiner), *rest]
        else:
            return []
        self.expect(")")
        return items

    def argument_or_number(self) -> Node:
        return self.power() if is_number(self.next) else self.argument()

    def relation(self) -> Node:
        if self.next in DOMAINS and len(self.peek(1)) == 1 and self.peek(1).isalpha():
            return self._declared()
        outside, self.in_congruence = self.in_congruence, False
        sides, signs = [self._name_of_a_quantity() or self.side()], []
        if sides[0].op == "words" and self.accept(":", "is", "are"):
            signs.append("=")
            sides.append(self.side())
        while self.next in RELATIONS or self.next in DOMAINS:
            signs.append("\\in" if self.next in DOMAINS else self.take())
            self.in_congruence = signs[-1] == "\\equiv"
            sides.append(self.side())
        self.in_congruence = outside
        for label in sides[:-1]:
            _check_label(label)
        return Node("relation", tuple(sides), " ".join(signs)) if signs else sides[0]

    def _name_of_a_quantity(self) -> Node | None:
        r"""What stands before "=" in `P(X > 2) =`, `\det A =` or `[H^+] =`. It bounds nothing."""
        is_a_word = isinstance(self.next, Word) and self.next.lower() not in CHANGES_A_NUMBER
        if not is_a_word and self.next not in _OPENS_A_NAME:
            return None
        shape, ahead = list[str](), 0
        while len(shape) < _MAX_NAME_PARTS and (token := self.peek(ahead)) not in ("=", "\\approx"):
            shape.append("Word" if is_a_word and not ahead else token)
            ahead = self.end_of_group(ahead) + 1
        if token not in ("=", "\\approx") or not _NAME.fullmatch(" ".join(shape)):
            return None
        if self.next == "[" and not self.peek(1)[0].isupper():  # [x] is no concentration.
            return None
        if self.next in "PE" and self.peek(1) == "(" and ahead <= 4:  # P(x) is a function.
            return None
        return symbol("".join(token for _ in range(ahead) if (token := self.take()) not in "{}"))

    def _declared(self) -> Node:
        """ "Integer k", or "integers n ≥ 3"."""
        domain, stated = Node("domain", (), self.take()), self.relation()
        is_bounded = stated.op == "relation"
        member = Node("relation", (stated.args[0] if is_bounded else stated, domain), "\\in")
        items = Node("item", (stated,)), Node("item", (member,), "\\where")
        return Node("list", items) if is_bounded else member

    def side(self) -> Node:
        if self.next in ("\\min", "\\max") and self.peek(1) in ("=", ":"):
            return Node("words", (), f"{self.take()[1:]}imum")
        if self.accept("\\dots"):
            return Node("dots")
        if self.last not in RELATIONS or self.last == "=":
            self.accept("\\approx")
        if self.next.isalpha() and (words := self._words()):
            return words
        node = self._quantity()
        if self.next == ":" and not self.in_bars:
            terms = [node]
            while self.accept(":"):
                terms.append(self._quantity())
            return Node("ratio", tuple(terms))
        depth = self.depth
        while self.next in _SET_OPERATIONS:
            op, other = _SET_OPERATIONS[self.take()], self._quantity()
            if op != node.op or op == "without":
                self.deeper()
                node = apply(op, node)
            node = apply(op, *node.args, other)
        self.depth = depth
        return node

    def _words(self) -> Node | None:
        """A side that is only letters, unless they are a short product such as `xy` or `a b`."""
        words = [self.next]
        while (following := self.peek(len(words))) not in _ENDS_WORDS:
            if not following.isalpha() or len(words) > 4 * _MAX_LABEL_WORDS:
                return None
            words.append(following)
        letters = "".join(words)
        is_marked = any(isinstance(word, Word) for word in words)
        if not is_marked and self.last + following in ("{}", "()"):  # \frac{abc}{2}
            return None
        is_long = max(map(len, words)) > 2 or letters.isupper()
        if not letters.isascii() or (len(letters) > 1 and (is_marked or is_long)):
            return Node("words", (), " ".join(self.take() for _ in words))
        return None

    def _quantity(self) -> Node:
        sign = "-" if self.next == "-" and self.peek(1) in CURRENCIES and self.take() else ""
        currency = self.take() if self.next in CURRENCIES else ""
        node = apply("neg", self.sum()) if sign else self.sum()
        if sign and node.args[0].op == "+":
            raise Unreadable
        unit = str(self.take()) if isinstance(self.next, Unit) else ""
        if currency and not unit.startswith(currency):
            if unit and not unit.startswith("/") and len(unit) < 3:  # $5 m and $5 K are scales.
                raise Unreadable
            unit = currency + unit if unit.startswith("/") else currency
        return Node("quantity", (node,), unit) if unit else node

    def at_a_factor(self) -> bool:
        is_a_union = self.next == "U" and self.last in CLOSERS and self.peek(1) in ("(", "[", "{")
        return not is_a_union and super().at_a_factor()

    def enclosed(self) -> Node:
        opener = self.take()
        if opener in DOMAINS:
            return Node("domain", (), opener)
        if opener == "\\emptyset":
            return Node("set")
        if opener == "\\det":
            return _determinant(self.atom())
        outside, self.in_bars = self.in_bars, False
        if opener in ("{", "\\{"):
            node = self._braces(opener)
        elif opener in ("(", "[", "\\langle"):
            node = self._brackets(opener)
        elif opener.startswith("\\begin{"):
            node = environment(self, opener[len("\\begin{") : -1])
        else:
            raise Unreadable
        self.in_bars = outside
        return node

    def _brackets(self, opener: str) -> Node:
        inside = self.listing()
        brackets = (opener + self.take()).replace("\\langle\\rangle", "()")
        if brackets in ("()", "[]") and inside.op != "list":
            # Brackets that group nothing are the old sign for the floor: [n/2].
            is_a_floor = brackets == "[]" and inside.op in ("/", "root", "log") and self.next != "^"
            return apply("floor", inside) if is_a_floor and variables(inside) else inside
        if brackets not in ("()", "[]", "(]", "[)") or inside.op != "list":
            raise Unreadable
        if any(item.text not in (",", ";") for item in inside.args[1:]):
            if brackets != "()":
                raise Unreadable
            return inside
        return Node("brackets", tuple(item.args[0] for item in inside.args), brackets)

    def _braces(self, opener: str) -> Node:
        """A set, a set builder, or a mere group. Plain text writes a set with plain braces."""
        closer = opener.replace("{", "}")
        is_argument = opener == "{" and self.next != "}"
        if self.next.startswith("\\begin{") and opener == "\\{":
            self.next = self.next.replace("array", "cases")
            node = self.enclosed()
            self.accept(closer)
            return node
        if self.accept(closer):
            return Node("set")
        if self._is_a_builder(opener):
            self.in_bars = True
            member = self.relation()
            self.in_bars = False
            if not self.accept("|", "\\mid", ":"):
                raise Unreadable
            node = apply("builder", member, self.listing())
        else:
            node = self.listing()
            if operator := self.accept("\\choose", "\\over"):
                node = apply("binom" if operator == "\\choose" else "/", node, self.sum())
            if node.op == "list" or not is_argument:
                node = apply("set", node)
        self.expect(closer)
        return node

    def _is_a_builder(self, opener: str) -> bool:
        if opener == "{" and self.peek(1) not in ("|", "\\mid", ":", "\\in"):
            return False
        first = self.first_in_group(("|", "\\mid", ":"))
        return first == "\\mid" or bool(first and self.first_in_group(RELATIONS))


def _weight(joiner: str) -> int:
    return ("", "\\quad", ",", ";", "and", "or", "\\where", "\\forall").index(joiner)


def _check_label(label: Node) -> None:
    """ "The area is" may stand before an answer. "A wrong value is" may not."""
    words = label.text.lower().split() if label.op == "words" else []
    if len(words) > _MAX_LABEL_WORDS or not CHANGES_A_NUMBER.isdisjoint(words):
        raise Unreadable


_MATRICES = ("pmatrix", "bmatrix", "vmatrix", "matrix", "smallmatrix", "array")
_SYSTEMS = ("cases", "dcases", "aligned", "align", "align*", "gathered")


def environment(parser: AnswerParser, name: str) -> Node:
    is_a_system = name in _SYSTEMS
    if not is_a_system and name not in _MATRICES:
        raise Unreadable
    rows = []
    while not parser.accept(f"\\end{{{name}}}", "\\end{array}"):
        rows.append(_case(parser) if is_a_system else _row(parser))
        if not parser.accept("\\\\") and not parser.is_at_an_end():
            raise Unreadable
    if not rows:
        raise Unreadable
    if not is_a_system:
        matrix = Node("matrix", tuple(rows))
        return _determinant(matrix) if name == "vmatrix" else matrix
    if all(row.op == "case" for row in rows):
        return Node("cases", tuple(rows))
    return Node("list", tuple(Node("item", (row,), "and") for row in rows))


def _determinant(matrix: Node) -> Node:
    """As the sum over its first row."""
    rows = matrix.args
    is_square = matrix.op == "matrix" and all(len(row.args) == len(rows) for row in rows)
    if not is_square or len(rows) > _LARGEST_DETERMINANT:
        raise Unreadable
    budget().spend(sum(1 for _ in walk(matrix)))  # Its cells repeat, so nesting multiplies them.
    if len(rows) == 1:
        return rows[0].args[0]
    terms = []
    for at, cell in enumerate(rows[0].args):
        minor = (apply("row", *row.args[:at], *row.args[at + 1 :]) for row in rows[1:])
        term = apply("*", cell, _determinant(apply("matrix", *minor)))
        terms.append(apply("neg", term) if at % 2 else term)
    return apply("+", *terms)


def _row(parser: AnswerParser) -> Node:
    cells = [parser.sum()]
    while parser.accept("&"):
        cells.append(parser.sum())
    return Node("row", tuple(cells))


def _case(parser: AnswerParser) -> Node:
    """A row of a system, or one of a piecewise function: a value and when it holds."""
    parser.accept("&")
    value = parser.relation()
    if parser.next == "&" and parser.peek(1) == "=":
        parser.take()
        parser.take()
        value = Node("relation", (value, parser.side()), "=")
    while parser.accept(",", ";", ".", "&", "\\quad", "\\where"):
        pass
    if parser.next == "\\\\" or parser.is_at_an_end():
        return value
    condition = Node("otherwise") if parser.accept("\\otherwise") else _condition(parser)
    while parser.accept(",", ";", "."):
        pass
    return apply("case", value, condition)


def _condition(parser: AnswerParser) -> Node:
    tests = [parser.relation()]
    joiners = set()
    while parser.next in ("and", "or") or (parser.next == "," and parser.peek(1).isalnum()):
        joiners.add(parser.take() == "or")
        tests.append(parser.relation())
    if parser.accept("\\pmod", "\\mod") and len(tests) == 1 and tests[0].text == "\\equiv":
        return apply("congruent", *tests[0].args, parser.argument_or_number())
    if len(joiners) > 1:
        raise Unreadable
    return Node("any" if True in joiners else "all", tuple(tests)) if tests[1:] else tests[0]
