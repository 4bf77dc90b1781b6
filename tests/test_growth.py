"""Law 4, for every public step and matcher: the work is linear in the text.

They are found in `__all__`, with the options and texts that their docstrings show, so a new one
joins by being public.
"""

import ast
import doctest
import inspect
import multiprocessing
import re
import sys
from collections.abc import Callable
from contextlib import redirect_stdout, suppress
from functools import cache, partial
from io import StringIO
from random import Random
from typing import NamedTuple

import pytest

import functional_parsers as fp

from .effort import drawn
from .steps import HOSTILE
from .work import count_inside_regexes, is_linear

PUBLIC = {name: getattr(fp, name) for name in fp.__all__ if name != "load"}


class Case(NamedTuple):
    function: Callable
    text: str
    others: list  # the arguments after the text, such as a matcher's reference

    def __call__(self, text):
        return self.function(text, *self.others)


def shown_by(value):
    """Each call on a literal text in a docstring's examples."""
    scope = {**vars(inspect.getmodule(value)), **PUBLIC}
    for example in doctest.DocTestParser().get_examples(inspect.getdoc(value)):
        if example.exc_msg:
            continue
        with redirect_stdout(StringIO()):
            exec(example.source, scope)
        for node in ast.walk(ast.parse(example.source)):
            match node:
                case ast.Call(called, [ast.Constant(str(text)), *others], []):
                    with suppress(NameError):  # a variable of a comprehension or a function
                        function, *others = (eval(ast.unparse(n), scope) for n in (called, *others))
                        yield Case(function, text, others)


def by_signature(value):
    """A call with text for every required argument, if a step takes that."""
    if not name_of(value):
        return
    with suppress(TypeError, ValueError, AttributeError):
        parameters = inspect.signature(value).parameters.values()
        required = [p for p in parameters if p.default is p.empty and p.kind < p.VAR_POSITIONAL]
        case = Case(value, "The answer is 7.", ["7"] * (len(required) - 1))
        case(case.text)
        yield case


def name_of(function):
    """What to call one of our steps, matchers or parsers; `None` for anything else."""
    owner = getattr(function, "__self__", None)
    if isinstance(owner, fp.Parser):
        return f"{type(owner).__name__}.{function.__name__}"
    if isinstance(owner, fp.Reward):
        return repr(owner)
    if inspect.isfunction(function):
        return function.__name__ if function in PUBLIC.values() else None
    return repr(function) if type(function) in PUBLIC.values() else None


@cache
def cases():
    found = {}
    for discover in (shown_by, by_signature):
        for value in filter(callable, PUBLIC.values()):
            for case in discover(value):
                if name := name_of(case.function):
                    found.setdefault(name, case)
    return found


def floods(text):
    """What stands before a flood, what is repeated in it, and what follows."""
    for unit in (*HOSTILE, f"{text}\n"):
        yield "", unit, f"\n\n{text}"
    for unit in " \n*1a":
        yield text, unit, " x"
    for gap in [*re.finditer(r"[^\w\s]\s*", text)][:4]:
        yield text[: gap.end()], " ", f"x{text[gap.end() :]}"


def flooded(before, unit, after, size):
    # A power of two, so that twice the size has exactly twice the repeats.
    return before + unit * max(size >> (len(unit) - 1).bit_length(), 1) + after


def first_costly_flood(name, percent):
    case = cases()[name]
    every = list(floods(case.text))
    some = Random(name).sample(every, len(every) * percent // 100)
    return next((f for f in some if not is_linear(case, partial(flooded, *f))), None)


def regex_is_linear(pattern):
    return is_linear(re.compile(pattern).search, partial(flooded, "", " ", ""))


@pytest.fixture(scope="module")
def counting():
    """Runs a function in a process whose regexes are all counted."""
    with multiprocessing.get_context("spawn").Pool(1, count_inside_regexes) as pool:
        yield lambda function, *arguments: pool.apply_async(function, arguments).get(300)


@pytest.mark.parametrize("name", cases())
def test_the_work_is_linear_in_the_text(name, counting):
    assert counting(first_costly_flood, name, drawn(100)) is None


def test_every_extractor_of_text_is_covered():
    extractors = {v for v in PUBLIC.values() if inspect.isclass(v) and issubclass(v, fp.Extractor)}
    covered = {type(case.function) for case in cases().values()}
    assert extractors - covered == {fp.Extractor, fp.Into, fp.Key}  # These two take parsed values.


# Older engines count afresh at each place where a search starts.
RESTARTS = sys.version_info < (3, 11, 7) or sys.version_info[:3] == (3, 12, 0)


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        (r"^\s*x", True),
        (r" {0,500}x", True),
        pytest.param(r"\s*x", False, marks=pytest.mark.skipif(RESTARTS, reason="It isn't seen.")),
        (r"^ * *x", False),
    ],
)
def test_work_inside_the_regex_engine_is_counted(pattern, expected, counting):
    assert counting(regex_is_linear, pattern) is expected
