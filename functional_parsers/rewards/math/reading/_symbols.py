"""The grammar of a name: a letter with its subscript, accent, primes or arguments."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .._tree import Node, Unreadable, apply, arguments_in, number, symbol
from ._tokens import LETTERS

if TYPE_CHECKING:
    from ._expressions import ExpressionParser

_NAMES_A_FUNCTION = frozenset(r"g g^{-1} \phi \zeta \Gamma \sigma \tau".split())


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
    end = parser.end_of_group(0) if name in "PE" and parser.next in ("(", "[") else 0
    if end > 2 and parser.peek(end + 1) == "=":  # P(X > 2) names a chance, and bounds nothing.
        return symbol(name + "".join(parser.take() for _ in range(end + 1)))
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
        if parser.last == "_" and parser.next.isalpha():
            parser.split_next()
        if not (parser.next.isalnum() or parser.next in LETTERS):
            raise Unreadable
        return str(parser.take())
    written, depth = [], 1
    while depth := depth + (parser.next == "{") - (parser.next == "}"):
        written.append(parser.take())
    parser.take()
    return "".join(token for token in written if token not in "{}")
