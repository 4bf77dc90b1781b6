"""Law 9, by the first rounds of the long search."""

from collections import Counter

import pytest

from benchmarks.one_answer import FAMILIES, breaches

from ..effort import drawn


@pytest.mark.parametrize("family", FAMILIES)
def test_no_reply_is_paid_for_two_different_references(family):
    counts = Counter()
    assert [breach for seed in range(drawn(20)) for breach in breaches(family, seed, counts)] == []
    assert counts["paid"]
