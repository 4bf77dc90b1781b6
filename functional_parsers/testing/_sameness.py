"""When two results are the same answer, and whether a step's spans are those of its answers."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from numbers import Number
from typing import Any

from ..core._combinators import Extract
from ..core._explain import explain
from ..core._found import Span
from ..core._kinds import labels_of
from ..core._regex import regex
from ..core._trace import Trace
from ..matchers._answers import as_text
from ..matchers._number import value_of
from ..text._json import decode_whole
from ._guarded import Raised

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
        if isinstance(result, float) and isinstance(answer, str) and answer.isdigit():
            return result == float(answer)  # It has only so many digits.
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


def misplaced(function: Any, given: Any) -> tuple[Any, Span, str] | None:
    """A value whose span doesn't hold it, with that span and the text there."""
    for trace in _readings(explain(function, given)):
        places = [(trace.value, trace.span), *((one.value, one.span) for one in trace.candidates)]
        for value, span in places:
            if span and trace.text is not None and not _holds(trace.step, trace.text, span, value):
                return value, span, trace.text[slice(*span)]
    return None


def _readings(trace: Trace) -> Iterator[Trace]:
    """The traces of the steps that read an answer from text, and so may say where it was."""
    takes, gives = labels_of(trace.step)
    reads_text = takes in ("turn", "text", "reply") and gives == "answer"
    if not trace.steps and (reads_text or isinstance(trace.step, Extract)):
        yield trace
    for inner in trace.steps:
        yield from _readings(inner)


def _holds(step: Any, text: str, span: Span, value: Any) -> bool:
    """A value that is spelt otherwise, as 5 is in "five", can't be looked for, and passes."""
    start, end = span
    if not 0 <= start <= end <= len(text):
        return False
    inside = text[start:end]
    if all(piece in inside or piece not in text for piece in _pieces(value)):
        return True
    if isinstance(value, str) and value.casefold() in inside.casefold():
        return True
    with suppress(Exception):
        return is_repeat(step(inside), value)
    return False


def _pieces(value: Any) -> Iterator[str]:
    """The strings and numbers in a value, as text."""
    pending = [value]
    while pending:
        value = pending.pop()
        if isinstance(value, Mapping):
            pending += value.values()
        elif isinstance(value, list | tuple):
            pending += value
        elif value is not None:
            yield as_text(value)
