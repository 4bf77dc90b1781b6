"""The markers that a function reacts to, and whether its time grows faster than its input."""

import gc
import re
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib import import_module
from itertools import product
from pathlib import Path
from types import FrameType
from typing import Any, NamedTuple

from toolz import unique

from ..core._kinds import all_steps
from ..core._step import Extractor
from ..extractors._pattern import Pattern
from ._guarded import GuardedFunction, TooSlow
from ._strategies import CHARACTERS, MARKERS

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

# Four times the text takes a linear function 4 times as long, and a quadratic one 16 times.
_FACTOR = 4
_SUSPICIOUS, _DAMNING = 6.5, 9.0
_LONGEST = 1_100_000
_LONGEST_TO_SCREEN = 140_000
_SCREEN_SECONDS, _CONFIRM_SECONDS, _GIVE_UP_SECONDS = 0.002, 0.1, 1.0
_SECOND_LOOKS = 4
_END = "\x01"  # Backtracking starts when a match fails at the very end.


def observe(tested: GuardedFunction, texts: Iterable[str]) -> tuple[list[str], list[Pump]]:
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
            tested(text)
    finally:
        sys.setprofile(earlier if callable(earlier) else None)  # cProfile's is not.
    # A compiled pattern's own method may be the function.
    if isinstance(own := getattr(tested.function, "__self__", None), re.Pattern):
        patterns[own] = None
    pumps: list[Pump] = []
    for pattern in (*patterns, *_own_patterns(tested.function)):
        with suppress(Exception):
            _witness(_regex_parser.parse(pattern.pattern, pattern.flags), "", pumps)
    sources = {pattern.pattern for pattern in patterns} | set(texts)
    markers = [
        text for text in unique([*_own_options(tested.function), *strings]) if text not in sources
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


class Blowup(NamedTuple):
    pump: Pump
    repeats: int
    ratio: float  # how many times longer it took than a quarter of the repeats, at least

    @property
    def text(self) -> str:
        return _pumped(self.pump, self.repeats)

    @property
    def source(self) -> str:
        start, unit = self.pump
        return f"{f'{start!r} + ' if start else ''}{unit!r} * {self.repeats} + {_END!r}"


def _pumped(pump: Pump, repeats: int) -> str:
    return pump[0] + pump[1] * repeats + _END


def _pumps(markers: list[str], pumps: list[Pump], samples: list[str]) -> list[Pump]:
    own = [marker for marker in MARKERS if any(marker.strip() in sample for sample in samples[:1])]
    starts = unique([*markers[:6], *own, *(start for start, _ in pumps[:12] if start)])
    pumps += [("", unit) for unit in (*markers, *MARKERS, *CHARACTERS, "1 ", "a ", "1,", "\n ")]
    pumps += [
        *product(starts, " \n1a{"),
        *(("", f"{sample}\n") for sample in samples[:1] if sample),
    ]
    return list(unique(pumps))


def _seconds(tested: GuardedFunction, pump: Pump, repeats: int) -> float:
    """CPU time, which a busy machine changes little."""
    text = _pumped(pump, repeats)
    start = time.process_time()
    try:
        tested(text, _GIVE_UP_SECONDS)
    except TooSlow:
        return _GIVE_UP_SECONDS
    return min(max(time.process_time() - start, 2e-5), _GIVE_UP_SECONDS)


def _sizes(pump: Pump, first: int, longest: int) -> Iterator[int]:
    while first * len(pump[1]) <= longest:
        yield first
        first *= _FACTOR


def _screen(tested: GuardedFunction, pump: Pump) -> tuple[float, int]:
    """The growth at the first size that takes a measurable time, and that size."""
    times, repeats = [_seconds(tested, pump, 2)], 2
    for repeats in _sizes(pump, 8, _LONGEST_TO_SCREEN):
        times.append(_seconds(tested, pump, repeats))
        if times[-1] > max(_SCREEN_SECONDS, 3 * times[0]) or times[-1] > _CONFIRM_SECONDS:
            break
    return times[-1] / times[-2] if times[1:] else 1, repeats


def _confirm(tested: GuardedFunction, pump: Pump, first: int) -> Blowup | None:
    """Growth counts only if it lasts until the calls are slow: a bounded window levels off."""
    ratios, previous = [], 0.0
    for repeats in _sizes(pump, max(first // _FACTOR**2, 1), _LONGEST):
        taken = _seconds(tested, pump, repeats)
        if taken < _CONFIRM_SECONDS or taken < 20 * previous:
            taken = min(taken, _seconds(tested, pump, repeats))
        if previous:
            ratios.append(taken / previous)
        previous = taken
        if taken >= _CONFIRM_SECONDS and ratios:
            # A call that was stopped would have taken longer still.
            steady = ratios[-1] >= _DAMNING and min(ratios[-2:]) >= _SUSPICIOUS
            return (
                Blowup(pump, repeats, ratios[-1]) if steady or ratios[-1] > 3 * _DAMNING else None
            )
        if repeats > first and ratios[-1] < _FACTOR * 1.2:
            break
    return None


def find_blowup(tested: GuardedFunction, samples: list[str]) -> Blowup | None:
    """An input on which the function is more than linear, if pumping its markers finds one."""
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        calm = []
        markers, loops = observe(tested, samples)
        for pump in _pumps(markers, loops, samples):
            ratio, repeats = _screen(tested, pump)
            if ratio < _SUSPICIOUS:
                priority = ratio + _FACTOR if pump[1] in markers else ratio
                calm.append((priority, pump, repeats))
            elif blowup := _confirm(tested, pump, repeats):
                return blowup
        # A small quadratic term shows only later, so its own markers and the steepest go on.
        steepest = sorted(calm, reverse=True)[:_SECOND_LOOKS]
        return next(filter(None, (_confirm(tested, p, n * _FACTOR) for _, p, n in steepest)), None)
    finally:
        if was_collecting:
            gc.enable()
