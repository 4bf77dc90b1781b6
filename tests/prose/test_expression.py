import pytest

import functional_parsers as fp

MATRIX = "\\begin{pmatrix}\n1 & 2 \\\\\n3 & 4\n\\end{pmatrix}"


@pytest.mark.parametrize(
    ("reply", "maths"),
    [
        (r"So it is \boxed{\frac{\pi}{2}}, not 2.", r"\frac{\pi}{2}"),
        ("Expanding, (x + 1)^2 = x^2 + 2x + 1.", "x^2 + 2x + 1"),
        (r"Therefore the area is $2\sqrt{3}$.", r"2\sqrt{3}"),
        (r"Thus $x = \sqrt{2} \approx 1.41$.", r"\sqrt{2}"),
        (r"So the domain is $[0, \infty)$.", r"[0, \infty)"),
        ("Hence the vertex is (3, -4).", "(3, -4)"),
        (r"So the solution set is $\{1, 2, 5\}$.", r"\{1, 2, 5\}"),
        ("The derivative is 3*x**2 + cos(x).", "3*x**2 + cos(x)"),
        (r"So the angle is $30^\circ$.", r"30^\circ"),
        ("So it is a 3/4 share.", "3/4"),
        ("So the roots are 1, 2, 3.", "1, 2, 3"),
        ("The answer is 1, 2, 3.", "1, 2, 3"),
        ("The final answer is:\n\\[\n\\frac{ab}{3}\n\\]", r"\frac{ab}{3}"),
        (r"So the area is \[ ab + cd \].", "ab + cd"),
        ("The answer is 18. That took 3 steps.", "18"),
        (f"So the product is\n$${MATRIX}$$", MATRIX),
        (r"<think>\boxed{1}</think>The answer is $x + 1$.", "x + 1"),
    ],
)
def test_the_maths_that_a_reply_arrives_at(reply, maths):
    assert fp.expression(reply) == maths


@pytest.mark.parametrize(
    "reply",
    [
        "",
        "I can't solve this.",
        r"It is $\sqrt2$ or $\sqrt3$.",
        r"The answer is not $\frac12$.",
        r"The answer is $\frac12$ unless it is $\frac13$.",
        "The answer is 1/2 of 3/4.",
        r"The answer is $3/4 \text{ or more}$.",
        "So it is log base 2 of 5.",
        "We get y = x^2 + 2x\n+ 5",
        "So the total is x^2 - cost.",
        "Expanding gives x^2 + 2x +",
        r"So it is $\frac{3}{",
    ],
)
def test_a_hedge_a_cut_or_a_piece_is_no_answer(reply):
    assert fp.expression(reply) is None


def test_its_text_is_what_math_match_reads():
    reward = fp.Reward(fp.expression, fp.math_match)
    assert [reward("So y = (x + 1)^2.", ref) for ref in ("x^2+2x+1", "x+1", "2")] == [1, 0, 0]


def test_a_list_of_guesses_is_paid_for_none_of_them():
    reward = fp.Reward(fp.expression, fp.math_match)
    for reply in ("The answer is 1, 2, 3.", "So it is 1; 2; 3.", "It is 1, 2 or 3.", "1; 2; 3"):
        assert [reward(reply, ref) for ref in "123"] == [0, 0, 0]


def test_an_integrand_is_no_candidate():
    found = fp.candidates(fp.expression, "So ∫ 2*x dx = x**2 + C")
    assert [one.value for one in found] == ["x**2 + C"]


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("**Answer:** East", "East"),
        ("The answer is east.", "east"),
        ("It turns 90 degrees.\nAnswer: Evelyn", "Evelyn"),
        ("Answer: unknown", None),
        ("The answer is unclear.", None),
        ("The answer is correct.", None),
        ("x = 5. The answer is simple.", "5"),
        ("Answer: East or West", None),
        ("Il y a 31 élèves.", "31"),
        ("Donc il a 31 pommes.", "31"),
        ("Er hat also 31 Äpfel.", "31"),
        ("Entonces, él tiene 31 años.", "31"),
        ("Donc, il a déjà 31 pommes.", "31"),
    ],
)
def test_a_word_is_maths_only_where_it_is_stated_as_the_answer(reply, expected):
    assert fp.expression(reply) == expected


def test_a_half_open_interval_is_no_cut():
    assert fp.expression("So the range is $(-1, 4]$") == "(-1, 4]"
    assert fp.expression("So the range is $(-1, 4") is None


def test_a_list_without_spaces_is_whole_though_some_items_look_like_thousands():
    assert fp.expression("The answer is 1,2,5,10,100,5.") == "1,2,5,10,100,5"
    assert fp.expression("So the terms are 1,8,27,64,125,216,3.") == "1,8,27,64,125,216,3"
