"""The grammar of matrices, systems of equations and piecewise functions."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .._tree import Node, Unreadable, apply

if TYPE_CHECKING:
    from ._syntax import AnswerParser

_MATRICES = ("pmatrix", "bmatrix", "matrix", "smallmatrix", "array")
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
        return Node("matrix", tuple(rows))
    if all(row.op == "case" for row in rows):
        return Node("cases", tuple(rows))
    return Node("list", tuple(Node("item", (row,), "and") for row in rows))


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
    if parser.accept("\\pmod") and len(tests) == 1 and tests[0].text == "\\equiv":
        return apply("congruent", *tests[0].args, parser.argument_or_number())
    if len(joiners) > 1:
        raise Unreadable
    return Node("any" if True in joiners else "all", tuple(tests)) if tests[1:] else tests[0]
