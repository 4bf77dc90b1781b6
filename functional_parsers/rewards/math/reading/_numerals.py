"""The ways to write one number: decimal, repeating, mixed, scientific, or in a base."""

from fractions import Fraction

from ....extractors._limits import MAX_DIGITS
from ..._matcher import Undecided
from .._tree import Node, Unreadable, apply, number
from ._cursor import Cursor
from ._tokens import Loose, Word, is_number

_MAX_PERIOD = 100


def numeral(cursor: Cursor, scientific: bool) -> Node:
    r"""The number at the cursor. Unless `scientific`, `2e-1` is twice e, less one.

    >>> from ._tokens import tokens_of
    >>> [numeral(Cursor(tokens_of(text)), True).text for text in (r"0.1\overline{6}", "2 1/2")]
    ['1/6', '5/2']
    """
    written = cursor.take()
    if len(written) > MAX_DIGITS:
        raise Undecided(f"a number has over {MAX_DIGITS:,} digits")
    if cursor.next == "_" and written.isdigit():
        return _in_a_base(cursor, written)
    if cursor.next in ("e", "E") and not isinstance(cursor.next, Loose):
        return _scientific(cursor, written, scientific)
    if cursor.next in (".", "\\overline", "\\dot", "(", "\\dots"):
        return _repeating(cursor, written)
    if written.isdigit() and (cursor.next == "\\frac" or cursor.next.isdigit()):
        return _mixed(cursor, written)
    return number(written)


def _take_if(cursor: Cursor, shape: str) -> list[str]:
    """The digits in the next tokens, if those have the shape, in which 9 is any digits."""
    wanted = shape.split()
    found = [cursor.next, *map(cursor.peek, range(1, len(wanted)))]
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


def _scientific(cursor: Cursor, written: str, scientific: bool) -> Node:
    if isinstance(cursor.next, Word):
        return number(written)
    for sign in ("", "-", "+") if scientific else ("",):
        if digits := _take_if(cursor, f"{cursor.next} {sign} 9"):
            exponent = apply("neg", number(*digits)) if sign == "-" else number(*digits)
            return apply("*", number(written), apply("^", number("10"), exponent))
    return number(written)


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
