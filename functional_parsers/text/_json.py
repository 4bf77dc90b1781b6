"""Where a JSON value ends, and what it decodes to, within our limits."""

import json
import math
import re
from itertools import chain
from typing import Any, NamedTuple, NoReturn

from ..core._regex import regex
from ._fences import FENCE
from ._literals import (
    MAX_DEPTH,
    MAX_DIGITS,
    MAX_EXPONENT,
    TOO_DEEP,
    TOO_LARGE,
    LiteralReader,
    OverLimit,
)

# A string that is never closed runs to the end, or to a line that starts with a fence.
_IN_QUOTES = r"{0}[^{0}\\\n]*(?:(?:\\.|\n(?!{1}))[^{0}\\\n]*)*{0}?"
_DOUBLE, _SINGLE = _IN_QUOTES.format('"', FENCE), _IN_QUOTES.format("'", FENCE)
# An apostrophe opens a string only where a value or a key may begin.
_TOKEN = regex(
    rf"{_DOUBLE}|[\[\]{{}}<`]|~~~|'(?:(?<=[\[{{,:]')|(?<=[\[{{,:\s]\s')){_SINGLE[1:]}", re.DOTALL
)
_SAFE_RECURSION = 2000
_CLOSER_OF = {"{": "}", "[": "]"}


class Extent(NamedTuple):
    """How far a value goes. If it isn't `whole`, `pieces` has the balanced values inside it."""

    end: int
    whole: bool
    pieces: list[tuple[int, int]]


def extent(text: str, start: int) -> Extent:
    """Follow the brackets from the one at `start`, skipping strings.

    >>> extent('{"a": "}"} and', 0)[:2], extent('[[1], [2', 0)
    ((10, True), Extent(end=8, whole=False, pieces=[(1, 4)]))
    """
    open_at: list[int] = []
    pieces: list[tuple[int, int]] = []
    for token in _TOKEN.finditer(text, start):
        at = token.start()
        mark = text[at]
        if mark in "\"'":
            continue
        if mark in _CLOSER_OF:
            open_at.append(at)
            if len(open_at) > MAX_DEPTH:
                raise OverLimit(TOO_DEEP)
        elif mark == _CLOSER_OF[text[open_at[-1]]]:
            first = open_at.pop()
            if not open_at:
                return Extent(at + 1, True, [])
            while pieces and pieces[-1][0] > first:
                pieces.pop()
            pieces.append((first, at + 1))
        else:
            return Extent(at, False, pieces)
    return Extent(len(text), False, pieces)


def _integer(digits: str) -> int:
    if len(digits.lstrip("-")) > MAX_DIGITS:
        raise OverLimit(TOO_LARGE)
    return int(digits)


def _float(written: str) -> float:
    value = float(written)
    if math.isinf(value) or not value or len(written) > MAX_DIGITS:
        digits, _, exponent = written.lower().partition("e")
        if len(digits) > MAX_DIGITS + 2 or abs(_integer(exponent or "0")) > MAX_EXPONENT:
            raise OverLimit(TOO_LARGE)
        if math.isinf(value):
            raise OverLimit("a number is too large for a float")
    return value


def _not_json(constant: str) -> NoReturn:
    raise ValueError(f"{constant} is not JSON")


_DECODER = json.JSONDecoder(parse_int=_integer, parse_float=_float, parse_constant=_not_json)


def decode(balanced: str) -> Any:
    """The value of text whose depth `extent` has checked. Raises `ValueError` if it isn't JSON."""
    return _DECODER.decode(balanced)


def decode_at(text: str, start: int) -> tuple[Any, int] | None:
    """The valid value at `start` and its end, at the speed of the C decoder; or `None`.

    A failure costs time in proportion to the whole text, so a caller may fail only a few times.
    """
    # The decoder recurses, and a program may have lifted Python's limit on that.
    brackets = text.count("[", start) + text.count("{", start)
    if brackets > _SAFE_RECURSION:
        return None
    try:
        value, end = _DECODER.raw_decode(text, start)
    except (ValueError, RecursionError):
        return None
    return None if brackets > MAX_DEPTH and _is_too_deep(value) else (value, end)


def _is_too_deep(value: Any) -> bool:
    level = [value]
    for _ in range(MAX_DEPTH):
        inner = chain.from_iterable(item.values() if type(item) is dict else item for item in level)
        if not (level := [item for item in inner if type(item) in (dict, list)]):
            return False
    return True


def decode_whole(text: str) -> Any:
    """The value of text that should be one JSON value and nothing else."""
    text = text.strip()
    if text[:1] in _CLOSER_OF and not extent(text, 0).whole:
        raise ValueError("the JSON was never closed")
    return decode(text)


def as_json(literal: Any) -> Any:
    """A Python literal as the JSON value that it stands for. `ValueError` if there is none.

    >>> as_json({"a": (1, None)})
    {'a': [1, None]}
    """
    if isinstance(literal, list | tuple):
        return list(map(as_json, literal))
    if isinstance(literal, dict) and all(isinstance(key, str) for key in literal):
        return dict(zip(map(as_json, literal), map(as_json, literal.values()), strict=True))
    if isinstance(literal, str):  # JSON joins the halves of a surrogate pair, and Python doesn't.
        return literal if literal.isascii() else decode(json.dumps(literal))
    if literal is None or isinstance(literal, int | float):
        return literal
    raise ValueError(f"JSON has no such {type(literal).__name__}")


def decode_literal(text: str) -> Any:
    """JSON, or the Python literal that chat templates and pandas write in its place."""
    try:
        return decode_whole(text)
    except ValueError:
        reader = LiteralReader(text, 0)
        literal = reader.value()
        if text[reader.position :].strip():
            raise
        return as_json(literal)
