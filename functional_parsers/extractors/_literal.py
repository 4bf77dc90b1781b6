"""A Python literal.

`ast.literal_eval` can't be given model text: it warns, overflows the stack on a long run of signs,
and takes quadratic time over keys that share a hash. Here it reads only one string at a time.
"""

import ast
import cmath
import re
from collections import Counter
from typing import Any

from ..core._found import Found, NoAnswer
from ..core._record import loadable
from ..core._regex import regex
from ..core._rendering import shortened
from ..core._step import step
from ._limits import MAX_DEPTH, MAX_DIGITS
from ._stripped import stripped

MAX_KEYS_WITH_ONE_HASH = 100

_CODE = regex(r"```(?:\w*[ \t\r]*\n)?(.*)```|`([^`]*)`", re.DOTALL)
_QUOTED = r"""
    {0}{0}{0} (?: [^{0}\\] | \\. | {0}(?!{0}{0}) )* {0}{0}{0}
  | {0} (?!{0}{0}) (?: [^{0}\\\n] | \\. )* {0}
"""
_REAL = r"(?: \d[\d_]* (?:\.[\d_]*)? | \.\d[\d_]* ) (?: [eE][-+]?\d+ )?"
_TOKEN = regex(
    rf"""\s* (?:
        (?P<string> (?P<prefix> (?i: br? | rb? | u )? )
            (?: {_QUOTED.format('"')} | {_QUOTED.format("'")} ) )
      | (?P<number> [-+]? (?: 0[xXoObB]\w+ | {_REAL} (?: [jJ] | \ ?[-+]\ ?{_REAL} [jJ] )? ) )
      | (?P<unclosed> ['"] .* )
      | (?P<other> set\(\) | \w+ | \S )
    )""",
    re.VERBOSE | re.DOTALL | re.ASCII,
)
_ESCAPE = regex(r"\\(?:(?P<too_high>[4-7][0-7]{2})|(?P<code>.))", re.DOTALL)
_CONSTANTS = {"True": True, "False": False, "None": None}
_CLOSERS = {"[": "]", "(": ")", "{": "}"}
_END = ""


@loadable
@step
def literal(text: str) -> Found[Any] | NoAnswer:
    """The Python literal that the whole text is, read and never evaluated.

    It may be in backticks or a code fence. A lone `None` is no answer.

    >>> literal("{'a': (1, None)}"), literal("`[1.5, 'b']`"), literal("1 + 1")
    ({'a': (1, None)}, [1.5, 'b'], None)

    See also: `json_value`, `items`.
    """
    whole = stripped(text, 0, len(text), "")
    start, end = whole.span or (0, 0)
    if code := _CODE.fullmatch(text, start, end):
        whole = stripped(text, *code.span(code.lastindex or 0), "")
    try:
        value = _whole(_Tokens(whole.value))
    except ValueError as error:
        return NoAnswer(str(error))
    if value is None:
        return NoAnswer("the literal is None")
    return Found(value, whole.span, "a Python literal")


class _Tokens:
    """A text's tokens, found only as they are needed."""

    def __init__(self, text: str) -> None:
        self._rest = _TOKEN.finditer(text)
        self.next = next(self._rest, None)

    def pop(self) -> re.Match[str] | None:
        token, self.next = self.next, next(self._rest, None)
        return token

    def take(self, mark: str) -> bool:
        """Whether this mark is next. If so, it is taken."""
        if self.next is None:
            return mark == _END
        return self.next["other"] == mark and bool(self.pop())


def _whole(tokens: _Tokens) -> Any:
    if tokens.next is None:
        raise ValueError("the text is empty")
    return _sequence(tokens, _END, 0)


def _unexpected(token: re.Match[str] | None) -> ValueError:
    if token is None or token["unclosed"]:
        return ValueError("the literal was never closed")
    return ValueError(f"{shortened(token[0].strip())!r} can't stand there in a literal")


def _sequence(tokens: _Tokens, closer: str, depth: int) -> Any:
    """What stands between an opener that was taken and its closer."""
    if depth > MAX_DEPTH:
        raise ValueError(f"the literal is more than {MAX_DEPTH} levels deep")
    members: list[Any] = []
    values, has_a_comma = [], False
    while not tokens.take(closer):
        if members and not has_a_comma:
            raise _unexpected(tokens.next)
        members.append(_value(tokens, depth))
        if closer == "}" and tokens.take(":"):
            values.append(_value(tokens, depth))
        has_a_comma = tokens.take(",")
    if closer == "}":
        return _keyed(members, values)
    if closer == "]":
        return members
    return members[0] if len(members) == 1 and not has_a_comma else tuple(members)


def _keyed(keys: list[Any], values: list[Any]) -> set[Any] | dict[Any, Any]:
    try:
        hashes = Counter(map(hash, keys))
    except TypeError:
        raise ValueError("a list, dict or set can't be a key") from None
    if max(hashes.values(), default=0) > MAX_KEYS_WITH_ONE_HASH:
        raise ValueError(f"over {MAX_KEYS_WITH_ONE_HASH} keys have the same hash")
    if len(values) == len(keys):
        return dict(zip(keys, values, strict=True))
    if values:
        raise ValueError("a key has no value")
    return set(keys)


def _value(tokens: _Tokens, depth: int) -> Any:
    if (token := tokens.pop()) is None:
        raise _unexpected(None)
    if (word := token["other"]) in _CLOSERS:
        return _sequence(tokens, _CLOSERS[word], depth + 1)
    if word in _CONSTANTS:
        return _CONSTANTS[word]
    if word == "set()":
        return set()
    if word or token["unclosed"]:
        raise _unexpected(token)
    return (
        _string(token["string"], token["prefix"]) if token["string"] else _number(token["number"])
    )


def _string(written: str, prefix: str) -> Any:
    known = "\n\r\\'\"abfnrtvx01234567" + "uUN" * ("b" not in prefix.lower())

    def valid(escape: re.Match[str]) -> str:
        """Python keeps the backslash of an unknown escape, but warns of it."""
        if escape["too_high"]:
            raise ValueError
        return escape[0] if escape["code"] in known else "\\" + escape[0]

    try:
        return ast.literal_eval(written if "r" in prefix.lower() else _ESCAPE.sub(valid, written))
    except (SyntaxError, ValueError):
        raise ValueError(f"{shortened(written)!r} is not a valid string") from None


def _number(written: str) -> int | float | complex:
    digits = written.lstrip("+-").lower()
    is_whole = digits.startswith("0x") or not any(mark in digits for mark in ".ej")
    # In hexadecimal, four digits can make five decimal ones.
    if len(digits) * (1.25 if digits.startswith("0x") else 1) > MAX_DIGITS:
        raise ValueError(f"a number has over {MAX_DIGITS:,} digits")
    try:
        if is_whole:
            return int(written, 0)
        value = complex(written.replace(" ", "")) if digits[-1] == "j" else float(written)
    except ValueError:
        raise ValueError(f"{shortened(written)} is not a valid number") from None
    if not cmath.isfinite(value):
        raise ValueError(f"{shortened(written)} is too large for a float")
    return value
