import pickle

import pytest

import functional_parsers as fp

TAG = fp.Tag("a")


@pytest.mark.parametrize(
    ("step", "value", "expected"),
    [
        (fp.extract(len), "", 0),
        (fp.first_of(fp.boxed, TAG), r"<a>1</a> \boxed{2}", "2"),
        (fp.first_of(fp.boxed, TAG, len), "<a></a>", ""),
        (fp.first_of(fp.boxed, TAG), "neither", None),
        (fp.or_else(TAG, "none"), "<a></a>", ""),
        (fp.or_else(TAG, "none"), "no tag", "none"),
        (fp.fields(box=fp.boxed, tag=TAG), "<a>1</a>", {"box": None, "tag": "1"}),
        (fp.each(int), ["1", None, "3"], (1, None, 3)),
        (fp.each(int), [], ()),
        (fp.ensure(lambda n: n == 0), 0, 0),
        (fp.ensure(str.isdigit), "x", None),
    ],
)
def test_combinators(step, value, expected):
    assert step(value) == expected
    assert step(None) is None


def test_nested_alternatives_flatten():
    assert fp.first_of(fp.first_of(fp.boxed, TAG), len) == fp.first_of(fp.boxed, TAG, len)


def test_a_default_is_frozen_when_built_and_fresh_when_given():
    default = {"items": []}
    step = fp.or_else(TAG, default)
    default["items"].append(1)
    step("")["items"].append(2)
    assert step("") == {"items": []}
    assert hash(step) == hash(fp.or_else(TAG, {"items": []}))


@pytest.mark.parametrize(
    "build",
    [
        lambda: fp.extract("x"),
        lambda: fp.first_of(fp.boxed, "x"),
        lambda: fp.or_else("x", 1),
        lambda: fp.fields(a="x"),
        lambda: fp.each("x"),
        lambda: fp.ensure("x"),
    ],
)
def test_a_step_must_be_callable(build):
    with pytest.raises(TypeError, match=r"must be a step .* str \('x'\)"):
        build()


def test_each_does_not_walk_over_the_letters_of_a_string():
    with pytest.raises(TypeError, match='pick="all"'):
        fp.each(int)("123")


@pytest.mark.parametrize("default", [{1, 2}, set(), ([1], {2}), {"a": [{1}, ([],)]}, frozenset()])
def test_or_else_gives_its_default_as_it_was_given(default):
    def types(value):
        inner = value.values() if isinstance(value, dict) else value
        return type(value), [types(item) for item in inner if not isinstance(item, int)]

    step = fp.or_else(fp.boxed, default)
    for same in (step, fp.load(repr(step)), pickle.loads(pickle.dumps(step))):
        assert (same, hash(same)) == (step, hash(step))
        assert (same("x"), types(same("x"))) == (default, types(default))


def test_defaults_that_are_equal_but_of_different_types_make_different_steps():
    defaults = (1, 1.0, True, [1], [True], {"a": 1}, {"a": True}, 10**5000)
    assert len({fp.or_else(fp.boxed, default) for default in defaults}) == len(defaults)


def test_the_order_of_a_default_s_keys_makes_no_other_step():
    assert len({fp.or_else(fp.boxed, d) for d in ({"a": 1, "b": 2.0}, {"b": 2.0, "a": 1})}) == 1
