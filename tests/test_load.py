from decimal import Decimal
from fractions import Fraction

import attrs
import pytest

import functional_parsers as fp


@attrs.frozen
class Repeat:
    times: int

    def __call__(self, text):
        return text * self.times


def shout(text):
    return text.upper()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("boxed", fp.boxed),
        ("\ufeff fp.pipe(\r\n fp.boxed,  # why\r\n int)\r\n", fp.pipe(fp.boxed, int)),
        ("or_else(boxed, Decimal('0.10'))", fp.or_else(fp.boxed, Decimal("0.10"))),
        ("or_else(boxed, Fraction(-1, 3))", fp.or_else(fp.boxed, Fraction(-1, 3))),
        ("or_else(boxed, float('nan'))", fp.or_else(fp.boxed, float("nan"))),
        ("or_else(boxed, {2, 1})", fp.or_else(fp.boxed, {1, 2})),
    ],
)
def test_text_is_loaded(text, expected):
    assert fp.load(text) == expected


def test_a_users_steps_come_through_names():
    step = fp.pipe(fp.boxed, shout, Repeat(2))
    assert fp.load(repr(step), names={"shout": shout, "Repeat": Repeat}) == step


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("pipe(boxed", "syntax error"),
        ("42", "not a step"),
        ("Boxed", "Build it"),
        ("pipe(boxd)", "'boxd' is unknown. Did you mean boxed"),
        ("pipe(<lambda>)", "lambda can't be loaded"),
        ("lambda x: x", "it has: lambda"),
        ("__import__('os')", "unknown"),
        ("boxed.__class__", "attribute"),
        ("str.format", "attribute"),
        ("Tag('a' * 9)", "bin op"),
        ("Tag(f'{boxed}')", "joined str"),
        ("Tag(boxed('x'))", "runs no step"),
        ("Tag(shout('x'))", "runs no step"),
        ("or_else(boxed, Fraction('1e999999999'))", "runs no step"),
        ("or_else(boxed, Fraction(1, 0))", "can't be built"),
        ("or_else(boxed, {[]})", "unhashable"),
        ("pipe(" * 51 + ")" * 51, "50 levels"),
        ("pipe(" * 5000 + ")" * 5000, "50 levels"),
        ("-" * 60_000 + "1", "50 levels"),
        ("pipe(" + "boxed," * 11_000 + ")", "64 kB"),
        ("boxed\0", "null"),
    ],
    ids=lambda value: ascii(value[:30]),
)
def test_other_text_is_refused_with_its_cause(text, cause):
    with pytest.raises(ValueError, match=f"not a pipeline.*{cause}"):
        fp.load(text, names={"shout": shout})


def test_a_bad_option_raises_as_it_does_in_python():
    with pytest.raises(ValueError, match="pick must be one of"):
        fp.load("Boxed(pick='second')")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("pipe(StripEveryDialect(), boxed)", fp.pipe(fp.last_turn, fp.StripThink(), fp.boxed)),
        ("pipe(StripEveryDialect(but=('thinking',)), boxed)", fp.pipe(fp.boxed)),
        ("pipe(empty_reasoning, boxed)", fp.pipe(fp.boxed)),
    ],
)
def test_a_step_that_is_gone_loads_as_what_took_its_place(text, expected):
    assert fp.load(text) == expected
