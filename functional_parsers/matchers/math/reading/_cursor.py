"""A parser's place among the tokens, and the grammar of the number that stands there."""

from collections.abc import Container
from fractions import Fraction

from ....text._literals import MAX_DIGITS
from ..._undecided import Undecided
from .._values import Node, Unreadable, apply, number
from ._tokens import TIMES_TEN_TO, is_number

OPENERS = frozenset(["(", "[", "{", "\\{", "\\langle"])
CLOSERS = frozenset([")", "]", "}", "\\}", "\\rangle"])
MAX_NESTING = 32
_MAX_LOOKAHEAD = 200


class Cursor:
    """`next` is the token to read, and "" at the end. Nothing is ever read twice."""

    def __init__(self, tokens: list[str]) -> None:
        self._rest = ["", *reversed(tokens)]
        self.next = self._rest.pop()
        self.last = ""
        self.depth = 0

    def take(self) -> str:
        if not self._rest:
            raise Unreadable
        self.last, self.next = self.next, self._rest.pop()
        return self.last

    def accept(self, *wanted: str) -> str:
        return self.take() if self.next in wanted else ""

    def expect(self, wanted: str) -> None:
        if self.take() != wanted:
            raise Unreadable

    def peek(self, ahead: int) -> str:
        if not ahead:
            return self.next
        return self._rest[-ahead] if ahead <= len(self._rest) else ""

    def split_next(self, at: int = 1) -> None:
        r"""Part the next token, as `\frac12` and `2ab` need."""
        if len(self.next) > at:
            self._rest.append(self.next[at:])
            self.next = self.next[:at]

    def deeper(self) -> int:
        """Go down a level of the tree, and give the depth to come back to."""
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise Undecided(f"the maths is more than {MAX_NESTING} levels deep")
        return self.depth - 1

    def end_of_group(self, start: int) -> int:
        """How far ahead the group that opens at `start` closes. A lone token is its own end."""
        depth = 0
        for ahead in range(start, min(len(self._rest), _MAX_LOOKAHEAD)):
            token = self.peek(ahead)
            if not (depth := depth + (token in OPENERS) - (token in CLOSERS)):
                return ahead
        return start

    def first_in_group(self, wanted: Container[str], start: int = 0) -> str:
        """The first of some tokens from `start` on, before the group closes and in no other."""
        depth = 0
        for ahead in range(start, min(len(self._rest), _MAX_LOOKAHEAD)):
            token = self.peek(ahead)
            if not depth and token in wanted:
                return token
            depth += (token in OPENERS) - (token in CLOSERS)
            if depth < 0:
                break
        return ""


_MAX_PERIOD = 100


def numeral(cursor: Cursor) -> Node:
    r"""The number at the cursor.

    >>> from ._tokens import tokens_of
    >>> [numeral(Cursor(tokens_of(text))).text for text in (r"0.1\overline{6}", "2 1/2")]
    ['1/6', '5/2']
    """
    written = cursor.take()
    if len(written) > MAX_DIGITS:
        raise Undecided(f"a number has over {MAX_DIGITS:,} digits")
    if cursor.next == "_" and written.isdigit():
        return _in_a_base(cursor, written)
    if cursor.accept(TIMES_TEN_TO):
        exponent = (
            apply("neg", number(cursor.take())) if cursor.accept("-") else number(cursor.take())
        )
        return apply("*", number(written), apply("^", number("10"), exponent))
    if cursor.next in (".", "\\overline", "\\dot", "(", "\\dots"):
        return _repeating(cursor, written)
    if written.isdigit() and (cursor.next == "\\frac" or cursor.next.isdigit()):
        return _mixed(cursor, written)
    return number(written)


def _take_if(cursor: Cursor, shape: str) -> list[str]:
    """The digits in the next tokens, if those have the shape, in which 9 is any digits."""
    wanted = shape.split()
    found = list(map(cursor.peek, range(len(wanted))))
    pairs = list(zip(found, wanted, strict=True))
    if not all(token.isdigit() if want == "9" else token == want for token, want in pairs):
        return []
    if any(len(token) > _MAX_PERIOD or not token.isascii() for token in found):
        raise Unreadable
    for _ in wanted:
        cursor.take()
    return [token for token, want in pairs if want in "9b"]


def _in_a_base(cursor: Cursor, digits: str) -> Node:
    """A base that is only called b is the question's own, and so says nothing."""
    shapes = ("_ 9", "_ { 9 }", "_ { ( 9 ) }", "_ b", "_ { b }")
    base = next((found for shape in shapes if (found := _take_if(cursor, shape))), None)
    if not base:
        raise Unreadable
    if base[0] in ("10", "b"):
        return number(digits)
    return Node("based", (), f"{digits.lstrip('0')}_{base[0]}")


def _repeating(cursor: Cursor, written: str) -> Node:
    point = "" if "." in written else ". "
    period = (
        _take_if(cursor, point + r"\overline { 9 }")
        or _take_if(cursor, point + r"\overline 9")
        or _take_if(cursor, point + r"\dot { 9 } \dot { 9 }")
        or _take_if(cursor, point + r"\dot { 9 } 9 \dot { 9 }")
        or _take_if(cursor, point + r"\dot { 9 }")
        or (_take_if(cursor, ". ( 9 )") if point else [])
    )
    whole, _, fixed = written.partition(".")
    if not period and cursor.next == "\\dots" and fixed:
        period = _shown_period(fixed)
        cursor.take()
    if not period:
        if point and cursor.next == "." and not is_number(cursor.peek(1)):
            cursor.take()  # "5." is 5.
        return number(written)
    repeated = "".join(period)
    value = int(whole + fixed or "0") + Fraction(int(repeated), 10 ** len(repeated) - 1)
    return _exactly(value / 10 ** len(fixed))


def _shown_period(decimals: str) -> list[str]:
    """What repeats in 0.1666…: a digit shown three times, or several digits shown twice."""
    for length in range(1, min(len(decimals) // 2, _MAX_PERIOD) + 1):
        if decimals.endswith(decimals[-length:] * (3 if length == 1 else 2)):
            return [decimals[-length:]] if len(set(decimals[-length:])) > 1 or length == 1 else []
    return []


def _mixed(cursor: Cursor, whole: str) -> Node:
    parts = _take_if(cursor, r"\frac { 9 } { 9 }") or _take_if(cursor, "9 / 9")
    if not parts and cursor.next == "\\frac" and len(cursor.peek(1)) == 2:
        parts = list("".join(_take_if(cursor, r"\frac 9")))
    parts = parts or _take_if(cursor, r"\frac 9 { 9 }") or _take_if(cursor, r"\frac { 9 } 9")
    if not parts:
        return number(whole)
    if not int(parts[1]) or cursor.next in ("^", "!"):
        raise Unreadable
    return _exactly(int(whole) + Fraction(*map(int, parts)))


def _exactly(value: Fraction) -> Node:
    if value.numerator.bit_length() > 3 * MAX_DIGITS:
        raise Unreadable
    return Node("exact", (), str(value))
