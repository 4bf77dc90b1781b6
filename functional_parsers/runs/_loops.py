"""A text that goes round in circles."""

from collections.abc import Iterator
from typing import NamedTuple

from ..core._regex import regex

MIN_REPEATS = 5
MIN_LOOP = 150  # characters, as are the next two
MIN_LOOP_WITHOUT_WORDS = 2000  # A rule, a grid's empty rows and 0.333… repeat for good reason.
MAX_PERIOD = 4000
MIN_COUNTED_REPEATS = 20
_PROBE, _STRIDE = 24, 47
_DIGITS = regex(r"\d+")
_WORD = regex(r"(?<![\\\w])[^\W\d_]{2}")


class Loop(NamedTuple):
    unit: str
    repeats: int
    end: int


def loop_in(text: str) -> Loop | None:
    """A stretch that is said over and over, or that counts on until the text ends.

    >>> loop_in("Let me check that again. " * 9)
    Loop(unit='Let me check that again. ', repeats=9, end=225)
    >>> loop_in("".join(f"Step {n}: recheck the sum. " for n in range(30))).unit
    'Step #: recheck the sum. '
    """
    for loop in _repeats_in(text):
        least = MIN_LOOP if _WORD.search(loop.unit * 2) else MIN_LOOP_WITHOUT_WORDS
        if loop.repeats >= MIN_REPEATS and loop.repeats * len(loop.unit) >= least:
            return loop
    # A search that tries 30 numbers is no loop if it comes to an end.
    blurred = _DIGITS.sub("#", text).rstrip()
    for loop in _repeats_in(blurred):
        never_ends = len(blurred) - loop.end < len(loop.unit) and loop.unit.startswith(
            blurred[loop.end :]
        )
        if never_ends and loop.repeats >= MIN_COUNTED_REPEATS and _WORD.search(loop.unit * 2):
            return loop
    return None


def _repeats_in(text: str) -> Iterator[Loop]:
    """Every few words, look for where they come next, and see whether all between them repeats."""
    at = floor = 0
    while at + MIN_LOOP // 2 < len(text):
        again = text.find(text[at : at + _PROBE], at + 1, at + MAX_PERIOD + _PROBE)
        if again > 0 and text.startswith(text[at:again], again):
            period, start = again - at, at
            while start > floor and text[start - 1] == text[start - 1 + period]:
                start -= 1
            unit, end = text[start : start + period], start
            while text.startswith(unit, end):
                end += period
            yield Loop(unit, (end - start) // period, end)
            at = floor = max(at, end - period)
        at += _STRIDE
