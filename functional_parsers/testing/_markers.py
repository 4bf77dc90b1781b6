"""The markers that a function reacts to, found by watching it run."""

import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from types import FrameType
from typing import Any

from toolz import unique

from ..core._parts import all_steps
from ..core._step import Extractor
from ..extractors._pattern import Pattern
from ._subject import Subject

# A regex's structure has no public interface, and its module was renamed in Python 3.11.
_regex_parser = import_module("re._parser" if sys.version_info >= (3, 11) else "sre_parse")
_OURS = str(Path(__file__).parent.parent)
_PACKAGE = __name__.partition(".")[0] + "."
_STANDARD_LIBRARY = str(Path(re.__file__).parent).removesuffix("/re")
_LONGEST_MARKER = 40
_MAX_MARKERS = 16
_MAX_PUMPS = 60
_SAMPLES = {
    "DIGIT": "1",
    "SPACE": " ",
    "WORD": "a",
    "NOT_DIGIT": "a",
    "NOT_SPACE": "a",
    "NOT_WORD": " ",
}

Pump = tuple[str, str]  # a beginning, and what is repeated after it


def observe(subject: Subject, texts: Iterable[str]) -> tuple[list[str], list[Pump]]:
    """The short strings that the function's code holds, and a pump for each loop in its regexes."""
    strings: dict[str, None] = {}
    patterns: dict[re.Pattern[str], None] = {}

    def watch(frame: FrameType, event: str, arg: Any) -> None:
        code = frame.f_code
        if code.co_filename.startswith(_OURS):
            return
        if event == "c_call" and isinstance(pattern := getattr(arg, "__self__", None), re.Pattern):
            patterns[pattern] = None
        elif event == "call" and (
            "-packages" in code.co_filename or not code.co_filename.startswith(_STANDARD_LIBRARY)
        ):
            named: list[Any] = [frame.f_globals.get(name) for name in code.co_names]
            for value in (*code.co_consts, *named, *frame.f_locals.values()):
                for text in value if type(value) in (tuple, list) else [value]:
                    if type(text) is str and 0 < len(text) <= _LONGEST_MARKER:
                        strings[text] = None

    texts, earlier = list(texts), sys.getprofile()
    sys.setprofile(watch)
    try:
        for text in texts:
            subject(text)
    finally:
        sys.setprofile(earlier)
    # A compiled pattern's own method may be the function.
    if isinstance(own := getattr(subject.function, "__self__", None), re.Pattern):
        patterns[own] = None
    pumps: list[Pump] = []
    for pattern in (*patterns, *_own_patterns(subject.function)):
        with suppress(Exception):
            _witness(_regex_parser.parse(pattern.pattern, pattern.flags), "", pumps)
    sources = {pattern.pattern for pattern in patterns} | set(texts)
    markers = [
        text for text in unique([*_own_options(subject.function), *strings]) if text not in sources
    ][:_MAX_MARKERS]
    return markers, list(unique(pumps))[:_MAX_PUMPS]


def _own_options(step: Any) -> Iterator[str]:
    """The short strings that the user's records were built with."""
    for inner in all_steps(step):
        if isinstance(inner, Extractor) and not type(inner).__module__.startswith(_PACKAGE):
            options = (getattr(inner, a.name) for a in inner.__attrs_attrs__ if a.name != "pick")
            yield from (o for o in options if type(o) is str and 0 < len(o) <= _LONGEST_MARKER)


def _own_patterns(step: Any) -> Iterator[re.Pattern[str]]:
    """The user's regexes inside a pipeline of ours."""
    return (inner._compiled for inner in all_steps(step) if isinstance(inner, Pattern))


def _witness(parsed: Any, before: str, pumps: list[Pump]) -> str:
    r"""A text that a parsed regex matches. On the way, each unbounded loop adds its pumps.

    >>> _witness(_regex_parser.parse(r"<a>\s*(\d+)"), "", pumps := [])
    '<a>1'
    >>> pumps[:2]
    [('<a>', ' '), ('', '<a> ')]
    """
    text = ""
    for operation, value in parsed:
        name = operation.name
        if name.endswith("REPEAT"):
            least, most, body = value
            unit = _witness(body, before + text, pumps)
            if most > 100 and unit:
                pumps += [(before + text, unit), ("", before + text + unit)]
            text += unit * min(least, 100)
        elif name == "SUBPATTERN":
            text += _witness(value[-1], before + text, pumps)
        elif name == "BRANCH":
            text += max(_witness(branch, before + text, pumps) for branch in value[1])
        elif name in ("ASSERT", "ASSERT_NOT"):
            _witness(value[1], before + text, pumps)
        else:
            text += _character(name, value)
    return text


def _character(name: str, value: Any) -> str:
    if name == "IN":
        operation, first = value[0]
        return "a" if operation.name == "NEGATE" else _character(operation.name, first)
    if name in ("LITERAL", "RANGE"):
        return chr(value if name == "LITERAL" else value[0])
    if name == "CATEGORY":
        return _SAMPLES.get(value.name.removeprefix("CATEGORY_"), "a")
    return "a" if name in ("ANY", "NOT_LITERAL") else ""
