"""Counting the work of a call, the regex engine's included, without a clock.

CPython looks for a pending signal at every call and every turn of a loop, and its regex engine does
so every 4,096 operations. A handler that leaves the signal pending again is run at each of these
looks, so the number of times that it runs measures the work. What one `str` method or one slice
does inside is not seen; `benchmarks/growth.py` times that.
"""

import _thread
import re
import signal
import sys
from importlib import import_module
from itertools import repeat

FIRST_SIZE, LAST_SIZE = 256, 8_192
BUDGET = 2_000_000
# An excess below this is rounding. A quadratic one grows 4 times as the size doubles, and that of
# a sort 2 times.
NOISE, QUADRATIC = 40, 3


class OverBudget(BaseException):
    """No `except Exception` in the code under test may catch this."""


def count_inside_regexes():
    """Compile `x*` as a loop of operations, which are counted, rather than as a single one.

    It changes the whole process, and only patterns that are compiled afterwards.
    """
    compiler = import_module("re._compiler" if sys.version_info >= (3, 11) else "sre_compile")
    assert callable(compiler._simple)
    compiler._simple = lambda pattern: False
    re.purge()


def work(function, text):
    """How many times the interpreter and the regex engine looked up during `function(text)`."""
    looks, is_counting = 0, True
    pending_again = map(_thread.interrupt_main, repeat(signal.SIGINT))

    def look(*_):
        nonlocal looks
        looks += 1
        if looks > BUDGET:
            raise OverBudget
        # `in` draws one item. A call would look for the signal here, inside its own handler.
        return is_counting and None in pending_again

    earlier = signal.signal(signal.SIGINT, look)
    try:
        next(pending_again)
        function(text)
    finally:
        is_counting = False
        signal.signal(signal.SIGINT, earlier)
    return looks


def is_linear(function, text_of_size):
    """Whether the work stops outgrowing the text by `LAST_SIZE`, as a bounded window's does."""
    counts, size, excess = [], FIRST_SIZE, 0
    function(text_of_size(16))  # Patterns compile on first use.
    while size <= LAST_SIZE:
        try:
            counts.append(work(function, text_of_size(size)))
        except OverBudget:
            return False
        if len(counts) >= 3:
            quarter, half, whole = counts[-3:]
            # It is 0 for any count of the form a + b * size.
            before, excess = excess, whole - 3 * half + 2 * quarter
            if excess < max(NOISE, QUADRATIC * before):
                return True
        size *= 2
    return False
