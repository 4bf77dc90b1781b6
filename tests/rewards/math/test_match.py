from fractions import Fraction

import math_verify
import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

import functional_parsers as fp
from functional_parsers.rewards.math._match import quick_verdict

EQUAL = [
    (r"$\left( \dfrac{1}{2} \right)$", r"(\frac{1}{2})"),
    (r"30^\circ", "30"),
    (r"\text{(B)}", "B"),
    (r"\text{Monday}", "monday"),
    (r"12 \text{ cm}", "12"),
    (r"\$1,\!250.00", "1250"),
    ("-2\\frac{1}{2}", "-2.5"),
    ("0.333333", "1/3"),
    ("3.14159", r"\pi"),
    (r"50\%", "50"),
    (r"50\%", r"\frac12"),
    ("1e3", "1000"),
    (r"\frac{1}{\sqrt{2}}", r"\frac{\sqrt2}{2}"),
    (r"\sqrt[3]{8}", "2"),
    (r"\log_2 8 + \ln e^2", "5"),
    (r"\sin\frac{\pi}{6}", "0.5"),
    (r"\binom{5}{2} + 3!", "16"),
    ("2^{100}", str(2**100)),
    ("(x+1)^2", "x^2 + 2x + 1"),
    ("y = 2(x + 1)", "2x + 2"),
    ("f(x) = x + x", "2x"),
    ("3 < x", "x > 3"),
    ("2x + 2y = 4", "y = 2 - x"),
    (r"(-\infty, \frac12]", r"(-\infty, 0.5]"),
    (r"\pm 2", "2, -2"),
    (r"x = 1 \text{ or } x = 2", "2, 1"),
    (r"(0,1) \cup (2,3)", r"(2,3) \cup (0,1)"),
]
DIFFERENT = [
    ("0.33333", "1/3"),
    ("0.333334", "1/3"),
    ("3.14", r"\pi"),
    ("1000001", "1000000"),
    (r"50\%", r"0.5\%"),
    (r"2\sqrt{3}", r"3\sqrt{2}"),
    (r"e^{\pi} - \pi", "20"),
    ("x^2", "x^3"),
    ("x > 3", r"x \ge 3"),
    ("x > 3", "3"),
    ("x = 3", "y = 3"),
    ("x^2 + y^2 = 25", "x^2 + y^2 = 24"),
    (r"(1, \infty)", r"x \ge 1"),
    ("(1, 2)", "[1, 2]"),
    (r"(1, \infty)", r"[1, \infty)"),
    ("1, 2", "1"),
    (r"\infty", r"-\infty"),
    ("A", "B"),
]
# Where we part from math-verify on purpose. docs/rewards.md lists these.
IT_IS_WRONG = [
    ("0.0000001", "0.0000002", False),
    (r"\sqrt{10^{40} + 1}", "10^{20}", False),
    (r"\{5, 6\}", "5 < x < 6", False),
    ("1e3", "1000", True),
    ("2^-1", "0.5", True),
    ("5.", "5", True),
    ("6 > x > 5", "5 < x < 6", True),
    ("123.457", "123.4567", True),
    (r"5.3\%", "5.3", True),
    ("(1+i)^2", "2i", True),
    (r"\sin 30^\circ", "0.5", True),
]
BEYOND_THE_EVALUATOR = [
    (r"\sqrt{x^2}", "x", False),
    (r"\sum_{k=1}^{3} k", "6", True),
    (
        r"\begin{pmatrix} 1 \\ 0.5 \end{pmatrix}",
        r"$\begin{pmatrix} 1 \\ \frac12 \end{pmatrix}$",
        True,
    ),
    ("x > 1", r"(1, \infty)", False),
    ("5 cm", "5", True),
    ("2 1/2", "21/2", False),
]


def by_math_verify(answer, reference):
    expected, given = (math_verify.parse(rf"\boxed{{{text}}}") for text in (reference, answer))
    return math_verify.verify(expected, given)


@pytest.mark.parametrize(("answer", "reference"), EQUAL)
def test_the_fast_tiers_find_equal_values(answer, reference):
    assert quick_verdict(answer, reference) is quick_verdict(reference, answer) is True


@pytest.mark.parametrize(("answer", "reference"), DIFFERENT)
def test_the_fast_tiers_tell_different_values_apart(answer, reference):
    assert quick_verdict(answer, reference) is quick_verdict(reference, answer) is False


@pytest.mark.parametrize(("answer", "reference", "expected"), IT_IS_WRONG)
def test_where_math_verify_is_wrong(answer, reference, expected):
    assert fp.math_match(answer, reference) is expected
    assert by_math_verify(answer, reference) is not expected


@pytest.mark.parametrize(("answer", "reference", "expected"), BEYOND_THE_EVALUATOR)
def test_the_rest_is_passed_on(answer, reference, expected):
    assert quick_verdict(answer, reference) is None
    assert fp.math_match(answer, reference) is expected


@pytest.mark.parametrize(
    ("answer", "reference"),
    [(r"\{1\} \cup (1, \infty)", r"x \ge 1"), (r"(0, 2) \cup [1, 3]", r"0 < x \le 3")],
)
def test_an_interval_is_the_inequality_that_it_solves(answer, reference):
    assert quick_verdict(answer, reference) is True


def test_a_reference_may_be_a_number_or_a_list():
    assert fp.math_match("10^{-7}", 1e-7) and fp.math_match("0.5", ["1", Fraction(1, 2)])


x = sympy.Symbol("x", real=True)
leaves = st.sampled_from([x, sympy.pi, *map(sympy.Rational, ["1", "2", "3", "8", "1/2", "-3/4"])])


def branches(inner):
    pairs = st.tuples(inner, inner)
    return st.one_of(
        pairs.map(lambda pair: pair[0] + pair[1]),
        pairs.map(lambda pair: pair[0] - pair[1]),
        pairs.map(lambda pair: pair[0] * pair[1]),
        inner.map(lambda e: 1 / (e**2 + 1)),
        inner.map(lambda e: sympy.sqrt(e**2 + 2)),
        inner.map(lambda e: sympy.log(e**2 + 2)),
        inner.map(sympy.Abs),
    )


expressions = st.recursive(leaves, branches, max_leaves=4)
nudges = st.sampled_from([1, 3, 8, 14, 20, 40, 80, 120]).map(lambda n: sympy.Rational(1, 10**n))
rewrites = st.sampled_from([sympy.expand, sympy.together, sympy.radsimp])


def latex(expression):
    return sympy.latex(expression, ln_notation=True)


@settings(max_examples=200)
@given(expressions, rewrites, nudges)
def test_the_fast_tiers_are_never_wrong(expression, rewrite, nudge):
    written, rewritten = latex(expression), latex(rewrite(expression))
    assert quick_verdict(rewritten, written) is not False
    assert quick_verdict(f"{rewritten} + {latex(nudge)}", written) is not True


@settings(max_examples=60)
@given(
    expressions,
    expressions,
    st.sampled_from(["{}", "y = {}", "2y = {}", "({}, 9)", r"\{{{}, 9\}}"]),
)
def test_the_fast_tiers_do_not_contradict_math_verify(one, other, form):
    answer, reference = (form.format(latex(expression)) for expression in (one, other))
    assert quick_verdict(answer, reference) in (None, by_math_verify(answer, reference))


PIECES = [
    *"0129.,-+^_{}()[]|=<!%xe ",
    r"\frac",
    r"\sqrt",
    r"\pi",
    r"\infty",
    r"\ln",
    r"\text{a}",
    "or",
]
junk = st.lists(st.sampled_from(PIECES), max_size=10).map("".join)


@settings(max_examples=500)
@given(junk, st.sampled_from([reference for _, reference in EQUAL]))
def test_the_fast_tiers_never_raise(answer, reference):
    assert quick_verdict(answer, reference) in (True, False, None)
