"""Whether a function's time grows faster than its input."""

import gc
import time
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from toolz import unique

from ._markers import Pump, observe
from ._strategies import CHARACTERS, MARKERS
from ._subject import Subject, TooSlow

# Four times the text takes a linear function 4 times as long, and a quadratic one 16 times.
_FACTOR = 4
_SUSPICIOUS, _DAMNING = 6.5, 9.0
_LONGEST = 1_100_000
_LONGEST_TO_SCREEN = 140_000
_SCREEN_SECONDS, _CONFIRM_SECONDS, _GIVE_UP_SECONDS = 0.002, 0.1, 1.0
_SECOND_LOOKS = 4
_END = "\x01"  # Backtracking starts when a match fails at the very end.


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


def _seconds(subject: Subject, pump: Pump, repeats: int) -> float:
    """CPU time, which a busy machine changes little."""
    text = _pumped(pump, repeats)
    start = time.process_time()
    try:
        subject(text, _GIVE_UP_SECONDS)
    except TooSlow:
        return _GIVE_UP_SECONDS
    return min(max(time.process_time() - start, 2e-5), _GIVE_UP_SECONDS)


def _sizes(pump: Pump, first: int, longest: int) -> Iterator[int]:
    while first * len(pump[1]) <= longest:
        yield first
        first *= _FACTOR


def _screen(subject: Subject, pump: Pump) -> tuple[float, int]:
    """The growth at the first size that takes a measurable time, and that size."""
    times, repeats = [_seconds(subject, pump, 2)], 2
    for repeats in _sizes(pump, 8, _LONGEST_TO_SCREEN):
        times.append(_seconds(subject, pump, repeats))
        if times[-1] > max(_SCREEN_SECONDS, 3 * times[0]) or times[-1] > _CONFIRM_SECONDS:
            break
    return times[-1] / times[-2] if times[1:] else 1, repeats


def _confirm(subject: Subject, pump: Pump, first: int) -> Blowup | None:
    """Growth counts only if it lasts until the calls are slow: a bounded window levels off."""
    ratios, previous = [], 0.0
    for repeats in _sizes(pump, max(first // _FACTOR**2, 1), _LONGEST):
        taken = _seconds(subject, pump, repeats)
        if taken < _CONFIRM_SECONDS or taken < 20 * previous:
            taken = min(taken, _seconds(subject, pump, repeats))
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


def find_blowup(subject: Subject, samples: list[str]) -> Blowup | None:
    """An input on which the function is more than linear, if pumping its markers finds one."""
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        calm = []
        markers, loops = observe(subject, samples)
        for pump in _pumps(markers, loops, samples):
            ratio, repeats = _screen(subject, pump)
            if ratio < _SUSPICIOUS:
                calm.append((ratio + _FACTOR * (pump[1] in markers), pump, repeats))
            elif blowup := _confirm(subject, pump, repeats):
                return blowup
        # A small quadratic term shows only later, so its own markers and the steepest go on.
        steepest = sorted(calm, reverse=True)[:_SECOND_LOOKS]
        return next(filter(None, (_confirm(subject, p, n * _FACTOR) for _, p, n in steepest)), None)
    finally:
        if was_collecting:
            gc.enable()
