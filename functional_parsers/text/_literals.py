"""The one reader of Python's literals, and the limits on any value.

`ast.literal_eval` can't be given model text: it warns, overflows the stack on a long run of signs,
and takes quadratic time over keys that share a hash. Here it reads only one string at a time.
"""

import ast
import cmath
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from ..core._regex import regex
from ..core._rendering import shortened

# Past these, a value is no answer. Python's own work on it would not be linear.
MAX_DEPTH = 200
MAX_DIGITS = 4000
MAX_EXPONENT = 4000
MAX_KEYS_WITH_ONE_HASH = 100

TOO_DEEP = f"the value is more than {MAX_DEPTH} levels deep"
TOO_LARGE = f"a number has over {MAX_DIGITS:,} digits or an exponent beyond ±{MAX_EXPONENT:,}"

_PYTHON_CONSTANTS = {"True": True, "False": False, "None": None}
CONSTANTS = {**_PYTHON_CONSTANTS, "true": True, "false": False, "null": None}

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
_EXPONENT = regex(r"e([-+]?[0-9]+)")
_SPACE = regex(r"\s*")
CLOSER_OF = {"[": "]", "(": ")", "{": "}"}
_END = ""


class OverLimit(ValueError):
    """A value that is too deep, or that holds a number too large. The message is the reason."""


def read_literal(text: str, constants: Mapping[str, Any] = _PYTHON_CONSTANTS) -> Any:
    r"""The literal that the whole text is. Failing that, a `ValueError` gives the reason.

    >>> read_literal(r"[1_000], '\101', (1)")
    ([1000], 'A', 1)
    """
    if not text.strip():
        raise ValueError("the text is empty")
    return LiteralReader(text, 0, constants).sequence(_END, 0)


class LiteralReader:
    """A place in a text, which moves past all that is read, even if that raises `ValueError`.

    >>> reader = LiteralReader("x = [1, null] or so", 3)
    >>> reader.value(), reader.position
    ([1, None], 13)
    """

    def __init__(self, text: str, position: int, constants: Mapping[str, Any] = CONSTANTS) -> None:
        self.text, self.position, self._constants = text, position, constants

    def match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """The pattern's match, if that is next. If so, it is taken."""
        if found := pattern.match(self.text, self.position):
            self.position = found.end()
        return found

    def take(self, mark: str) -> bool:
        """Whether this mark is next, after any white space. If so, it is taken."""
        self.match(_SPACE)
        if not self.text.startswith(mark, self.position):
            return False
        self.position += len(mark)
        return mark != _END or self.position == len(self.text)

    def slots(self, closer: str, depth: int) -> Iterator[None]:
        """A pause for the caller to read each item before a closer. The commas are taken here."""
        if depth > MAX_DEPTH:
            raise OverLimit(TOO_DEEP)
        while not self.take(closer):
            yield
            if self.take(closer):
                return
            if not self.take(","):
                raise _unexpected(_TOKEN.match(self.text, self.position))

    def value(self, depth: int = 0) -> Any:
        if not (token := self.match(_TOKEN)) or token["unclosed"]:
            raise _unexpected(token)
        if token["string"]:
            return _string(token["string"], token["prefix"])
        if token["number"]:
            return _number(token["number"])
        if (word := token["other"]) in CLOSER_OF:
            return self.sequence(CLOSER_OF[word], depth + 1)
        if word in self._constants:
            return self._constants[word]
        if word == "set()":
            return set()
        raise _unexpected(token)

    def sequence(self, closer: str, depth: int) -> Any:
        """What stands between an opener that was taken and its closer."""
        members, values, last_end = [], [], self.position
        for _ in self.slots(closer, depth):
            members.append(self.value(depth))
            if closer == "}" and self.take(":"):
                values.append(self.value(depth))
            last_end = self.position
        if closer == "}":
            return _keyed(members, values)
        if closer == "]":
            return members
        is_a_tuple = len(members) != 1 or "," in self.text[last_end : self.position]
        return tuple(members) if is_a_tuple else members[0]


def _unexpected(token: re.Match[str] | None) -> ValueError:
    if token is None or token["unclosed"]:
        return ValueError("the literal was never closed")
    return ValueError(f"{shortened(token[0].strip())!r} can't stand there in a literal")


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


def _string(written: str, prefix: str) -> Any:
    if not prefix and "\\" not in written and "\r" not in written and written[1] != written[0]:
        return written[1:-1]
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
        raise OverLimit(TOO_LARGE)
    try:
        if is_whole:
            return int(written, 0)
        value = complex(written.replace(" ", "")) if digits[-1] == "j" else float(written)
    except ValueError:
        raise ValueError(f"{shortened(written)} is not a valid number") from None
    if any(abs(int(power)) > MAX_EXPONENT for power in _EXPONENT.findall(digits)):
        raise OverLimit(TOO_LARGE)
    if not cmath.isfinite(value):
        raise OverLimit(f"{shortened(written)} is too large for a float")
    return value
