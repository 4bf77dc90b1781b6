import re
import subprocess
import sys
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

import functional_parsers as fp
from functional_parsers.matchers._undecided import UndecidedAnswer
from functional_parsers.matchers.math._compare import decide

from ...effort import drawn
from .pairs import ACCEPTED, DIFFERENT, EQUAL, REFUSED

PAIR = ("kind", "answer", "reference")


def verdict(answer, reference):
    status = fp.Reward(str, fp.math_match).grade(answer, reference).status
    return {"correct": True, "wrong": False}.get(status, status)


def grade(answer, reference, matcher=fp.math_match):
    return fp.Reward(fp.boxed, matcher).grade(rf"\boxed{{{answer}}}", reference)


@pytest.mark.parametrize(PAIR, EQUAL)
def test_equal_values_match(kind, answer, reference):
    assert verdict(answer, reference) is verdict(reference, answer) is True


@pytest.mark.parametrize(PAIR, DIFFERENT)
def test_different_values_are_told_apart(kind, answer, reference):
    assert verdict(answer, reference) is verdict(reference, answer) is False


@pytest.mark.parametrize(PAIR, ACCEPTED)
def test_an_answer_may_go_further_than_its_reference(kind, answer, reference):
    assert verdict(answer, reference) is True


@pytest.mark.parametrize(PAIR, REFUSED)
def test_an_answer_may_not_stop_short_of_its_reference(kind, answer, reference):
    assert verdict(answer, reference) is False


@pytest.mark.parametrize(
    ("answer", "reference"),
    [
        (r"\int_0^1 x dx", "1/2"),
        (r"\int_0^a 2x dx", "a^2"),
        (r"\sum_{k=1}^{\infty} \frac{1}{k^2}", r"\frac{\pi^2}{6}"),
        (r"x = \lim_{t \to 0} \frac{\sin t}{t} = 2", "1"),
        (r"(\int_0^1 dx, \int_0^2 dx)", "(1, 2)"),
        (r"\int_0^1 dx \text{ or } 2", "(1, 2)"),
    ],
)
def test_an_integral_a_limit_or_an_endless_sum_left_undone_is_wrong(answer, reference):
    assert verdict(answer, reference) is False


def test_maths_needs_no_fork_and_no_other_package():
    script = (
        "import os, sys; del os.fork; sys.modules.update(math_verify=None, sympy=None);"
        "import functional_parsers as fp;"
        "print(fp.math_match('∫_0^1 dx', '1'), fp.MathRubric().score(r'\\boxed{2/4}', '.5').reward)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False 1.0\n"


@pytest.mark.parametrize(
    "arguments",
    ["timeout=9, memory_mb=64, rounded=True", "9, rounded=True", "0.5, 64, True", "True"],
)
def test_a_stored_matcher_opens_without_its_timeout_and_memory(arguments):
    assert fp.load(f"MathMatch({arguments})") == fp.MathMatch(rounded=True)


@pytest.mark.parametrize(
    ("answer", "reference"),
    [
        ("10^{-7}", 1e-7),
        (r"\frac{2}{3}", 2 / 3),
        ("0.3", 0.1 + 0.2),
        (r"\sqrt2", 2**0.5),
        (r"\infty", float("inf")),
        ("0.5", ["1", Fraction(1, 2)]),
        ("5/4", Decimal("1.25")),
        (r"\frac12", "\frac{1}{2}"),
        (r"6", "2 \times 3 \text{ cm}"),
        (r"\binom{4}{2} \beta", "\\left(6\beta\right)"),
        (r"x \ne 2", "x \neq 2"),
    ],
)
def test_a_reference_may_be_a_python_value_or_have_lost_an_escape(answer, reference):
    assert grade(answer, reference).status == "correct"


@pytest.mark.parametrize(
    ("answer", "reference", "expected"),
    [
        (r"\frac{542}{3}", "180.67", True),
        (r"\frac{542}{3}", "180.66", False),
        (r"\frac{8}{15}", "0.5", False),
        (r"\frac{8}{15}", "0.53", False),
        ("180.4", "180", False),
        ("180.67", r"\frac{542}{3}", False),
        ("1/15", r"6.67\%", True),
        (r"\frac{1}{6} \cdot 10^{-18}", r"1.67 \times 10^{-19}", True),
        (r"(\sqrt2, \pi)", "(1.41, 3.14)", True),
        (r"\arctan 2", r"63.4^\circ", True),
    ],
)
def test_rounded_accepts_what_the_reference_rounds(answer, reference, expected):
    assert fp.MathMatch(rounded=True)(answer, reference) is expected
    assert not fp.math_match(answer, reference)


@pytest.mark.parametrize(
    ("answer", "reference", "expected"),
    [
        *((answer, "408", False) for answer in [r"12 \times 34", "400 + 8", r"\frac{816}{2}"]),
        *((answer, "408", True) for answer in [r"12 \times 34 = 408", "4.08e2", r"408 \text{ m}"]),
        *((answer, "0.5", True) for answer in [r"\frac{1}{2}", r"50\%", "x = 1/2"]),
        *((answer, "0.5", False) for answer in ["2/4", "2^{-1}", r"\sin 30^\circ", "1:(1+1)"]),
        ("(1 + 1, 3)", "(2, 3)", False),
        ("x > 1 + 1", r"(2, \infty)", False),
        (r"2\frac12", "5/2", True),
        (r"\sqrt8", r"2\sqrt2", False),
        ("(x+2)(x+3)", "x^2+5x+6", False),
        ("6+5x+x^2", "x^2+5x+6", True),
        ("x^2+5x+6", "(x+2)(x+3)", False),
        ("1 < x < 1 + 1 or x = 2", "(1, 2]", False),
    ],
)
def test_simplified_refuses_arithmetic_left_undone(answer, reference, expected):
    assert fp.MathMatch(simplified=True)(answer, reference) is expected
    assert fp.math_match(answer, reference)


@pytest.mark.parametrize(
    ("answer", "reference", "reason"),
    [
        ("1", {"a": 1}, "is not maths"),
        ("1", r"\frac{1}{", "can't be read"),
        ("1", "$ $", "is empty"),
        ("9^{9^{9^9}}", "3", "too large"),
        ("(10^9)!", "3", "too large"),
        (r"\pi + 10^{-5000}", r"\pi", "too fine"),
        (r"\{" * 40 + "1" + r"\}" * 40, "1", "32 levels deep"),
        ("1" + "!" * 99, "1", "32 levels deep"),
        (r"\sum_{a=1}^{999} \sum_{b=1}^{999} ab", "1", "200,000 steps"),
        ("+".join(["9000!"] * 99), "1", "200,000 steps"),
        ("1" * 5000, "1", "4,000 digits"),
        ("1+" * 30_000 + "1", "1", "50,000 characters"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_limit_or_a_useless_reference_fails_the_grade(answer, reference, reason):
    failed = grade(answer, reference)
    assert (failed.status, failed.score) == ("failed", 0) and reason in failed.reason


@pytest.mark.parametrize(
    ("answer", "reference", "is_the_answers"),
    [
        ("9^{9^{9^9}}", "3", True),
        ("1+" * 30_000 + "1", "1", True),
        (r"\sum_{a=1}^{999} \sum_{b=1}^{999} ab", "1", True),
        ("3", "9^{9^{9^9}}", False),
        ("(3, 1)", "(9^{9^{9^9}}, 1)", False),
        ("1", r"\frac{1}{", False),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_failure_is_the_answers_only_if_the_reference_is_usable(
    answer, reference, is_the_answers
):
    with pytest.raises(fp.Undecided) as raised:
        decide(answer, reference)
    assert isinstance(raised.value, UndecidedAnswer) is is_the_answers


def test_nested_sets_take_few_steps():
    assert grade(r"\{" * 19 + "1" + r"\}" * 19, "1").status == "wrong"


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


@given(expressions, rewrites, nudges)
def test_a_rewritten_expression_is_paid_and_a_nudged_one_is_not(expression, rewrite, nudge):
    written, rewritten = latex(expression), latex(rewrite(expression))
    assert verdict(rewritten, written) is True
    assert verdict(f"{rewritten} + {latex(nudge)}", written) is False


@given(
    expressions,
    expressions,
    st.sampled_from(["{}", "y = {}", "2y = {}", "({}, 9)", r"\{{{}, 9\}}"]),
)
def test_it_does_not_contradict_sympy(one, other, form):
    gaps = [(one - other).subs(x, sympy.Rational(n, 7)).evalf(30) for n in (-99, -3, 2, 99)]
    answer, reference = (form.format(latex(expression)) for expression in (one, other))
    assert verdict(answer, reference) is all(abs(gap) < 1e-20 for gap in gaps)


PIECES = [
    *"0129.,-+^_{}()[]|=<!%:&/$xnCe ",
    *r"\frac \sqrt \pi \infty \ln \log \text{ \text{a} or cm \pm \{ \} \in \cup \dots".split(),
    *r"\begin{cases} \end{cases} \\ \mathbb{Z} \sum \lfloor \rfloor \overline \pmod f(x)".split(),
]
junk = st.lists(st.sampled_from(PIECES), max_size=10).map("".join)
references = st.sampled_from([reference for *_, reference in EQUAL])


@given(junk, references, st.integers(0, 30))
@settings(max_examples=drawn(400))
def test_no_text_raises(noise, reference, at):
    damaged = reference[:at] + noise + reference[at:]
    for pair in [(noise, reference), (damaged, reference), (reference, damaged)]:
        assert fp.math_match(*pair) in (True, False)
        assert fp.number_match(*pair) in (True, False)


@pytest.mark.parametrize(("heading", "expected"), [("accepted", True), ("refused", False)])
def test_the_manuals_tables_hold(heading, expected):
    page = (Path(__file__).parents[3] / "docs" / "maths.md").read_text("utf-8")
    section = page.split(f"### What is {heading}")[1].split("###")[0]
    pairs = re.findall(r"\| `([^`]+)` \| `([^`]+)` \|$", section, re.MULTILINE)
    assert len(pairs) > 10 and [p for p in pairs if verdict(*p) is not expected] == []


def test_a_reference_that_passes_the_budget_leaves_none_for_the_next():
    references = ["+".join(["x"] * 13_000), r"\frac12"]
    assert fp.Reward(fp.boxed, fp.math_match).grade(r"\boxed{0.5}", references).status == "failed"
