from itertools import permutations
from random import Random

import pytest

import functional_parsers as fp
from functional_parsers.matchers._pairing import best_total


@pytest.mark.parametrize("scores", [(False, True), (0, 0.25, 0.5, 0.75, 1), (0, 0.1, 0.3, 0.7)])
def test_no_pairing_has_a_better_total(scores):
    random = Random(0)
    for _ in range(200):
        rows, columns = range(random.randint(0, 5)), range(random.randint(0, 5))
        table = {(row, column): random.choice(scores) for row in rows for column in columns}
        best = max(
            sum(table.get(p, 0) for p in enumerate(order)) for order in permutations(range(5))
        )
        assert best_total(rows, columns, lambda *pair, t=table: t[pair]) == pytest.approx(best)


@pytest.mark.parametrize("matcher", [fp.math_match, fp.SetMatch(fp.math_match)])
@pytest.mark.parametrize("answer", [r"50\%, 0.50", r"0.50, 50\%"])
@pytest.mark.parametrize("reference", ["0.5, 50", "50, 0.5"])
def test_an_item_that_fits_two_leaves_the_other_its_partner(matcher, answer, reference):
    assert matcher(answer, reference)


def test_long_lists_pair_up_within_the_budget():
    numbers = [str(n) for n in range(1000, 1900)]
    reward = fp.Reward(fp.reply_text, fp.math_match)
    assert reward.grade(", ".join(numbers[::-1]), ", ".join(numbers)).status == "correct"
    assert reward.grade(", ".join(["7", *numbers[1:]]), ", ".join(numbers)).status == "wrong"
