"""Where a chart's marks go, in percent of its width and height."""

import math
import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

# A share's axis reaches at least this, so that one stray row doesn't look like a trend.
_LOWEST_TOP = 0.05
_MOST_TICKS, _CHARACTERS_ACROSS = 5, 26


class Point(NamedTuple):
    x: float
    y: float  # from the top
    group: str
    label: str
    figure: str


class Chart(NamedTuple):
    title: str
    sign: str
    is_line: bool
    points: list[Point]
    ticks: list[str]  # from the top of the axis to its foot
    labelled: list[Point]  # those that have a tick below them


class Span(NamedTuple):
    label: str
    figure: str
    low: float
    middle: float
    high: float
    side: str  # "won" or "lost" if the interval leaves out zero


def _round_top(value: float) -> float:
    """The next round number that also has a round half.

    >>> _round_top(0.31), _round_top(730)
    (0.4, 800)
    """
    unit: float = 10 ** math.floor(math.log10(value))
    return next(top for n in (1, 2, 3, 4, 5, 6, 8, 10) if (top := round(n * unit, 9)) >= value)


def _places(names: Sequence[str], are_steps: bool) -> list[float]:
    """Steps stand as far apart as their numbers, and other groups evenly.

    >>> _places(["s-0", "s-10", "s-40"], True), _places(["a", "b"], False)
    ([0.0, 25.0, 100.0], [25.0, 75.0])
    """
    numbers = [re.findall(r"\d{1,18}(?:\.\d+)?", name) for name in names]
    if are_steps and len(names) > 2 and len(numbers[-1]) < len(numbers[0]):  # It is "final".
        return [*(x * (1 - 1 / (len(names) - 1)) for x in _places(names[:-1], True)), 100.0]
    columns = zip(*numbers, strict=False)
    varying = [[*map(float, column)] for column in columns if len({*map(float, column)}) > 1]
    if not are_steps or len(varying) != 1:
        return [100 * (index + 0.5) / len(names) for index in range(len(names))]
    first, last = min(varying[0]), max(varying[0])
    return [100 * (step - first) / (last - first) for step in varying[0]]


def chart(
    title: str,
    labels: Mapping[str, str],
    values: Sequence[float | None],
    are_steps: bool,
    is_share: bool,
    sign: str,
) -> Chart:
    top = _round_top(max(_LOWEST_TOP if is_share else 2, 0, *filter(None, values)))
    figure = ("{:.1%}" if is_share else "{:,.0f}").format
    points = [
        Point(round(x, 2), round(100 - 100 * value / top, 2), group, labels[group], figure(value))
        for x, group, value in zip(_places([*labels], are_steps), labels, values, strict=True)
        if value is not None
    ]
    ticks = [figure(tick).replace(".0%", "%") for tick in (top, top / 2, 0)]
    return Chart(title, sign, are_steps, points, ticks, _labelled(points, are_steps))


def _labelled(points: list[Point], are_steps: bool) -> list[Point]:
    """As many points as there is room to label, spread evenly."""
    short = _telling_parts([point.label for point in points])
    points = [point._replace(label=label) for point, label in zip(points, short, strict=True)]
    if not are_steps and len(points) <= _MOST_TICKS:
        return points
    widest = max((len(point.label) for point in points), default=0)
    gaps = max(1, min(_MOST_TICKS - 1, _CHARACTERS_ACROSS // (widest + 2) - 1))
    chosen: list[Point] = []
    for tick in range(gaps + 1) if points else ():
        point = min(points, key=lambda one: abs(one.x - 100 * tick / gaps))
        if not chosen or point.x - chosen[-1].x > 70 / gaps:
            chosen.append(point)
    return chosen


def _telling_parts(labels: list[str]) -> list[str]:
    """The labels without the words that they all begin or end with.

    >>> _telling_parts(["run/checkpoint-100.json", "run/checkpoint-1000.json"])
    ['100', '1000']
    """
    words = [re.findall(r"\d+(?:\.\d+)?|[^\W\d_]+|.", label) for label in labels]
    for end in (0, -1):
        while all(one[1:] for one in words) and len({one[end] for one in words}) == 1 < len(words):
            for one in words:
                del one[end]
    return ["".join(one) for one in words]


def intervals(parts: Sequence[tuple[str, float, float, float]]) -> list[Span]:
    """Each labelled difference, with its low and its high, on one axis that has 0 in its middle."""
    reach = 1.05 * max(abs(bound) for _, *bounds in parts for bound in bounds) or 1

    def place(value: float) -> float:
        return round(50 + 50 * value / reach, 2)

    return [
        Span(
            label,
            f"{round(100 * middle, 1) + 0:+.1f}",
            place(low),
            place(middle),
            place(high),
            "won" if low > 0 else "lost" if high < 0 else "ungraded",
        )
        for label, middle, low, high in parts
    ]
