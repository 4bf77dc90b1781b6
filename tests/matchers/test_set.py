from itertools import permutations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from functional_parsers import (
    NumberMatch,
    Reward,
    SetMatch,
    Tag,
    json_value,
    number_match,
    phrase_match,
    set_match,
    token_f1,
)

from ..effort import drawn

partial, ordered = SetMatch(partial=True), SetMatch(ordered=True)


@pytest.mark.parametrize(
    ("matcher", "answer", "reference", "result"),
    [
        (set_match, ("b", "a"), ["a", "b"], True),
        (set_match, "b, a", "a; b", True),
        (set_match, ("b", "a"), '["a", "b"]', True),
        (set_match, {2, 1}, np.array([1, 2]), True),
        (set_match, "2, 1", {1, 2}, True),
        (set_match, ("A", "C"), "AC", True),
        (set_match, ("A", "C"), "A and C", True),
        (set_match, ("AC",), "AC", True),
        (set_match, "7", 7, True),
        (set_match, [None, 1], [1, None], True),
        (set_match, "[]", [], True),
        (set_match, ((3, 4), (1, 2)), [[1, 2], [3, 4]], True),
        (set_match, "1, 3", [[1, 2], [3, 4]], False),
        (set_match, ("a",), ["a", "b"], False),
        (set_match, ("a", "b", "c"), ["a", "b"], False),
        (set_match, "2, 2, 3", [2, 3], False),
        (set_match, "1, 2, 2", "1, 1, 2", False),
        (set_match, "-1, 2", [1, 2], False),
        (set_match, "a or b", ["a", "b"], False),
        (set_match, {"a": 1}, ["a"], False),
        (ordered, "a, b", ["a", "b"], True),
        (ordered, "b, a", ["a", "b"], False),
        (ordered, {1, 2}, [1, 2], False),
        (SetMatch(phrase_match), "the Cats; dog", ["dogs", "cat"], True),
        (SetMatch(token_f1), ["red fox"], ["red hen"], False),
        (SetMatch(NumberMatch(abs_tol=1)), [2, 1], [2, 3], True),
        (partial, "a, b", ["a", "c"], 0.5),
        (partial, "a, a, a", ["a", "b"], 0.4),
        (partial, ("A",), "AC", 2 / 3),
        (partial, ("A",), "USA", 0.0),
        (partial, "", ["a"], 0.0),
        (SetMatch(ordered=True, partial=True), "a, c, b, d", list("abcd"), 0.75),
    ],
)
def test_the_whole_collection_is_compared(matcher, answer, reference, result):
    assert matcher(answer, reference) == result
    assert type(matcher(answer, reference)) is type(result)


@pytest.mark.parametrize(
    ("matcher", "reference"),
    [(set_match, {"a": 1}), (set_match, ""), (ordered, {1, 2}), (SetMatch(number_match), ["x", 1])],
)
def test_a_reference_that_cannot_be_used_fails_the_grade(matcher, reference):
    assert Reward(Tag("a"), matcher).grade("<a>1, 2</a>", reference).status == "failed"


def test_long_lists_are_compared_within_a_budget():
    numbers = list(range(2000))
    assert set_match(list(map(str, numbers[::-1])), numbers)
    grade = Reward(json_value, partial).grade(str(numbers), list(range(2000, 4000)))
    assert (grade.status, grade.reason) == (
        "failed",
        "there are over 100,000 pairs of items to compare",
    )


def test_an_item_matcher_must_be_built():
    with pytest.raises(TypeError, match="must be a function"):
        SetMatch(NumberMatch)


@given(*[st.lists(st.integers(0, 6), min_size=4, max_size=4)] * 2)
@settings(max_examples=drawn(150))
def test_partial_credit_is_that_of_the_best_pairing(answer, reference):
    def pairs(order):
        return sum(abs(a - b) <= 1 for a, b in zip(order, reference, strict=True))

    near = SetMatch(lambda a, b: abs(a - b) <= 1, partial=True)
    assert near(answer, reference) == max(map(pairs, permutations(answer))) / 4
