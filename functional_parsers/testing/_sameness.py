"""When two results are the same answer."""

from contextlib import suppress
from numbers import Number
from typing import Any

from ..core._regex import regex
from ..extractors._json_text import decode_whole
from ..rewards._number import value_of
from ._subject import Raised

_ONE_NUMBER = regex(r"\s*\$?[-+−]?\$?(?:\d{1,3}(?:,\d{3})+|\d*)(?:\.\d+|/\d+)?(?<=\d)\s*")


def is_no_answer(result: Any) -> bool:
    return result is None or (isinstance(result, str) and not result)


def is_repeat(one: Any, other: Any) -> bool:
    """Whether a call gave the same again. Matches, arrays and NaN don't equal their own copies."""
    with suppress(Exception):
        if one == other:
            return True
    return type(one) is type(other) and (repr(one) == repr(other) or " at 0x" in repr(one))


def same_answer(result: Any, answer: Any) -> bool:
    """Numbers compare by value, a list may be a tuple or JSON text, and code may end its line.

    >>> same_answer("1,200", 1200), same_answer('{"a": 1}', {"a": 1}), same_answer("is 5", 5)
    (True, True, False)
    """
    if isinstance(result, Raised) or isinstance(answer, Raised):
        return isinstance(result, Raised) and isinstance(answer, Raised)
    if is_no_answer(result) or is_no_answer(answer):
        return is_no_answer(result) and is_no_answer(answer)
    if _is_number(result) and _is_number(answer):
        return value_of(result) == value_of(answer)
    if isinstance(result, str) and isinstance(answer, dict | list):
        with suppress(ValueError):
            result = decode_whole(result)
    if isinstance(result, str) and isinstance(answer, str):
        return result.removesuffix("\n") == answer.removesuffix("\n")
    if isinstance(result, list | tuple) and isinstance(answer, list | tuple):
        return len(result) == len(answer) and all(map(_same_item, result, answer))
    return is_repeat(result, answer)


def _same_item(result: Any, answer: Any) -> bool:
    return is_repeat(result, answer) or (bool(result) and same_answer(result, answer))


def _is_number(value: Any) -> bool:
    if isinstance(value, str):
        return len(value) < 100 and _ONE_NUMBER.fullmatch(value) is not None
    return isinstance(value, Number) and not isinstance(value, bool)
