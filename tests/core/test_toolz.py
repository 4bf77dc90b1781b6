"""toolz's objects are steps like any other."""

import pickle
from functools import partial

import pytest
import toolz
from toolz import compose, compose_left, curried, curry, excepts, juxt

import functional_parsers as fp


@curry
def field(separator, index, text):
    return text.split(separator)[index]


def zero(error):
    return 0


def or_zero(text):
    return text or "0"


TEXT = "<think><a>1</a></think><a>2,3</a>"
A = fp.Tag("a")
CASES = [
    (field(",", 1), "curry(field, ',', 1)", "3</a>"),
    (curry(sorted, key=len, reverse=True), "curry(sorted, key=len, reverse=True)", list(TEXT)),
    (curried.get([0, 1]), "curry(toolz.get, [0, 1])", ("<", "t")),
    (toolz.last, "toolz.last", ">"),
    (compose(len, A), "compose_left(Tag('a'), len)", 3),
    (compose_left(fp.Tag("b"), or_zero), "compose_left(Tag('b'), or_zero)", "0"),
    (juxt(A, fp.Tag("b")), "juxt(Tag('a'), Tag('b'))", ("2,3", None)),
    (excepts(ValueError, int), "excepts(ValueError, int)", None),
    (excepts((KeyError, ValueError), int, zero), "excepts((KeyError, ValueError), int, zero)", 0),
    (partial(A), "partial(Tag('a'))", "2,3"),
]


@pytest.mark.parametrize(("step", "text", "expected"), CASES, ids=[case[1] for case in CASES])
def test_it_prints_with_its_arguments_loads_back_and_is_traced(step, text, expected):
    pipeline = fp.pipe(step)
    assert repr(pipeline) == f"pipe({text})"
    loaded = fp.load(repr(pipeline), {"field": field, "zero": zero, "or_zero": or_zero})
    assert len({pipeline, loaded, pickle.loads(pickle.dumps(pipeline))}) == 1
    assert pipeline(TEXT) == loaded(TEXT) == fp.explain(step, TEXT).value == expected
    assert [other for other, _, _ in CASES if fp.pipe(other) == pipeline] == [step]


def test_toolzs_own_repr_of_a_composition_loads():
    assert fp.load(repr(compose_left(A, fp.boxed))) == compose_left(A, fp.boxed)


@pytest.mark.parametrize("wrap", [curry, partial, lambda step: excepts(KeyError, step)])
def test_the_steps_inside_are_traced(wrap):
    trace = fp.explain(wrap(compose_left(fp.strip_think, A)), TEXT)
    assert TEXT[slice(*trace.span)] == "2,3"
    failure = fp.explain(wrap(compose_left(fp.strip_think, A)), "<think>")
    assert failure.failed_step == fp.strip_think


def test_each_part_of_a_juxt_is_traced():
    assert fp.explain(juxt(A, fp.Tag("b")), TEXT).steps[1].reason == "there is no <b> tag"


@pytest.mark.parametrize("text", ["curry(len)('a')", "toolz.memoize", "toolz.first('a')", "first"])
def test_load_still_runs_nothing(text):
    with pytest.raises(ValueError, match="not a pipeline"):
        fp.load(text)
