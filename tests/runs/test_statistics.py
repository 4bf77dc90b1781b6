from collections import Counter
from random import Random

import pytest
from scipy import stats

from benchmarks.intervals import DIFFICULTIES, accuracy_coverage, difference_coverage
from functional_parsers.runs._statistics import accuracy_interval, paired


def single(correct, questions):
    return accuracy_interval({(1, 1): correct, (1, 0): questions - correct})


@pytest.mark.parametrize(("correct", "questions"), [(0, 5), (1, 1), (742, 1319), (3, 10**7)])
def test_one_sample_a_question_gives_clopper_and_pearsons_interval(correct, questions):
    expected = stats.binomtest(correct, questions).proportion_ci()
    assert single(correct, questions) == pytest.approx(tuple(expected), abs=1e-8)


@pytest.mark.parametrize("questions", [5, 6, 10, 15, 40])
def test_one_sample_a_question_covers_every_accuracy(questions):
    intervals = [single(correct, questions) for correct in range(questions + 1)]
    for accuracy in (percent / 100 for percent in range(1, 100)):
        held = [k for k, (low, high) in enumerate(intervals) if low <= accuracy <= high]
        assert stats.binom.pmf(held, questions, accuracy).sum() >= 0.95


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
@pytest.mark.parametrize(
    ("questions", "samples", "accuracy"),
    [(5, 64, 0.01), (5, 4, 0.5), (30, 64, 0.05), (30, range(1, 33), 0.3), (10, 8, 0.99)],
)
def test_several_samples_a_question_cover_at_least_93_percent(
    difficulty, questions, samples, accuracy
):
    assert accuracy_coverage(difficulty, questions, samples, accuracy, runs=200) >= 0.93


def test_copies_of_a_sample_add_nothing_and_fresh_samples_do():
    assert accuracy_interval({(64, 64): 20, (64, 0): 10}) == pytest.approx(single(20, 30))
    low, high = accuracy_interval({(64, 30): 15, (64, 34): 15})
    assert 0.4 < low < high < 0.6


def test_many_questions_give_the_usual_clustered_interval():
    random = Random(0)
    correct = [random.choice([0, 0, 1, 5, 8, 8]) for _ in range(3000)]
    expected = stats.ttest_1samp([hits / 8 for hits in correct], 0).confidence_interval()
    interval = accuracy_interval(Counter((8, hits) for hits in correct))
    assert interval == pytest.approx(tuple(expected), abs=5e-4)


@pytest.mark.parametrize(("won", "lost", "same"), [(5, 0, 0), (6, 0, 94), (2, 9, 5000), (4, 4, 9)])
def test_few_changes_give_mcnemars_exact_test_and_an_interval_that_agrees(won, lost, same):
    _, (low, high), p_value = paired({1: won, -1: lost, 0: same})
    assert p_value == pytest.approx(stats.binomtest(won, won + lost).pvalue)
    assert (p_value < 0.05) == (not low <= 0 <= high)


@pytest.mark.parametrize("changes", [{0: 10}, {0: 10**6}, {1: 25}, {-0.25: 1000}, {1: 1}])
def test_an_interval_of_a_difference_is_never_a_point(changes):
    difference, (low, high), _ = paired(changes)
    assert -1 <= low <= difference <= high <= 1
    assert low < high


def test_a_few_small_changes_do_not_rule_out_a_rare_large_one():
    assert paired({1 / 8: 1, 0: 29}).interval[1] > 0.1


@pytest.mark.parametrize(("questions", "gain"), [(5, 0.3), (30, 0), (30, 0.05), (200, 0.3)])
def test_the_interval_of_a_difference_covers_at_least_93_percent(questions, gain):
    assert difference_coverage("very different", questions, 1, 0.5, gain, runs=600) >= 0.93
