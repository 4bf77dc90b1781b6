import pytest

import functional_parsers as fp

reward = fp.Reward(fp.boxed, fp.math_match)


@pytest.mark.parametrize(
    ("answer", "reference", "status"),
    [
        (r"\int_0^1 x^2 dx", "1/3", "wrong"),
        (r"\lim_{x \to 0} x", "0", "wrong"),
        (r"2, \int_0^1 t dt", r"\int_0^1 x dx, 2", "correct"),
        (r"\sum_{k=1}^{10^6} k", r"\sum_{n=1}^{10^6} n", "correct"),
        ("1/3", r"\int_0^1 x^2 dx", "failed"),
        ("0", r"\lim_{x \to 0^+} x", "failed"),
        (r"\int_0^2 x^2 dx", r"\int_0^1 x^2 dx", "failed"),
        (r"\int t^2 dt", r"\int x^2 dx", "failed"),
        (r"\int_0^1 t t dt", r"\int_0^1 t x dx", "failed"),
        ("1/2", r"\int_0^1 x^2 dx = 1/3", "wrong"),
    ],
)
def test_what_is_left_undone_is_matched_only_by_its_structure(answer, reference, status):
    assert reward.grade(rf"\boxed{{{answer}}}", reference).status == status
