"""The grammar of the named functions, and of sums, products, integrals and limits."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .._tree import Node, Unreadable, apply, arguments_in, number, product_of
from ._tokens import FUNCTIONS, TRIGONOMETRY, is_number

if TYPE_CHECKING:
    from ._expressions import ExpressionParser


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
