"""Over random formats and values: what is written reads back, and what is allowed is paid."""

import os
import pickle
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum
from functools import cache
from random import Random
from typing import Literal

import pytest

import functional_parsers as fp

from .. import effort
from ..test_growth import counting  # noqa: F401
from ..work import is_linear
from .engines import allows, engine, sample

SEEDS = range(int(os.environ.get("SEEDS", "1")) * effort.drawn(40))


class Size(Enum):
    SMALL = "s"
    LARGE = "s, or more"


@dataclass(frozen=True)
class Point:
    x: int
    label: str | None
    size: Size


WORDS = [*'a 7 é 字 < > [ ] " \\ : , - { }'.split(), " ", "\n", "\t", "x < y", "</", "<b>", "=="]


def text(random):
    return "".join(random.choices(WORDS, k=random.randint(0, 5))) + "z"


KINDS = {
    str: lambda random: "a" + text(random),
    fp.verbatim: lambda random: random.choice(["", "  " + text(random)]),
    int: lambda random: random.randint(-99, 99),
    float: lambda random: random.choice([0.5, -2.0, 1e-7, 1.5e20]),
    bool: lambda random: random.random() < 0.5,
    Literal["up", "upper", 3]: lambda random: random.choice(["up", "upper", 3]),
    Size: lambda random: random.choice(list(Size)),
    int | None: lambda random: random.choice([None, 4]),
    dict: lambda random: {text(random): [1.5, None, {"b": text(random)}]},
    list[Point]: lambda random: [Point(1, text(random), Size.LARGE)] * random.randint(0, 2),
}
FIELDS = [
    "<N>{N}</N>",
    "<N>\n{N}\n</N>",
    "[[ ## N ## ]]\n{N}",
    "N: {N}",
    "=== N\n{N}\n===",
    "N({N})",
]


def drawn(random, names, depth=2):
    """A format, and a function that draws its values."""
    kinds, draws, lines = {}, {}, []
    for _ in range(random.randint(1, 3)):
        name = next(names)
        if depth and lines and random.random() < 0.4:
            kinds[name], draws[name] = nested(random, names, depth - 1)
            lines.append(f"{{{name}}}")
        else:
            kinds[name], draws[name] = random.choice(list(KINDS.items()))
            lines.append(random.choice(FIELDS).replace("N", name))
    return fp.Format("\n".join(lines), **kinds), lambda r: {n: draws[n](r) for n in draws}


def nested(random, names, depth):
    (one, draw), (other, draw_other) = drawn(random, names, depth), drawn(random, names, depth)
    return random.choice(
        [
            (one, draw),
            (one.many(), lambda r: tuple(draw(r) for _ in range(r.randint(0, 3)))),
            (one.many(1, 2), lambda r: tuple(draw(r) for _ in range(r.randint(1, 2)))),
            (one.optional(), lambda r: r.choice([None, draw(r)])),
            (one | other, lambda r: r.choice([draw, draw_other])(r)),
        ]
    )


@cache
def case(seed):
    random = Random(seed)
    format, draw = drawn(random, (f"k{number}x" for number in range(999)))
    written = []
    for value in [draw(random) for _ in range(12)]:
        with suppress(ValueError):  # The value holds one of this format's markers.
            written.append((value, format.write(value)))
    pieces = [
        piece
        for _, one in written
        for line in one.splitlines(True)
        for piece in (line, *line.split())
    ]
    return format, written, [*pieces, *WORDS, "<think>", "</think>", "\r\n"]


@pytest.mark.parametrize("seed", SEEDS)
def test_what_is_written_reads_back_and_is_paid_and_allowed(seed):
    format, written, _ = case(seed)
    matcher = engine(format)
    assert written
    for value, one in written:
        assert (format(one), format.reward()(one), allows(matcher, one)) == (value, 1, True), one


@pytest.mark.parametrize("seed", SEEDS)
def test_what_the_grammar_allows_is_paid(seed):
    format, _, pieces = case(seed)
    matcher, random = engine(format), Random(seed)
    for one in filter(None, (sample(matcher, pieces, random) for _ in range(8))):
        assert format.reward().grade(one).reason is None, (format, one)


@pytest.mark.parametrize("seed", SEEDS)
def test_any_text_gives_a_value_or_a_reason_and_only_what_reads_is_paid(seed):
    format, _, pieces = case(seed)
    random = Random(seed)
    for _ in range(20):
        one = "".join(random.choices(pieces, k=random.randint(0, 12)))
        trace, credit = fp.explain(format, one), format.reward(partial=True)(one)
        assert trace.value == format(one) and (trace.value is None) == bool(trace.reason)
        assert 0 <= credit <= 1 and (credit == 1) == format.reward()(one)
        assert credit < 1 or trace.value is not None


@pytest.mark.parametrize("seed", SEEDS)
def test_a_format_is_a_value(seed):
    format = case(seed)[0]
    for record in (format, format.reward(partial=True)):
        loaded = fp.load(repr(record), {"Point": Point, "Size": Size})
        assert loaded == record == pickle.loads(pickle.dumps(record))
        assert hash(loaded) == hash(record)


def costly_floods(seed):
    format, written, _ = case(seed)
    one, reward = written[-1][1], format.reward(partial=True)
    units = (one + "\n", one[: len(one) // 2], one.split()[0], one.split()[0] + "[", " ", "\n")

    def costs_much(unit):
        return not is_linear(lambda t: (format(t), reward(t)), lambda n: unit * (n // 16) + one[1:])

    return list(filter(costs_much, units))


@pytest.mark.parametrize("seed", SEEDS[: len(SEEDS) // 8])
def test_the_work_is_linear(seed, counting):  # noqa: F811
    assert counting(costly_floods, seed) == []
