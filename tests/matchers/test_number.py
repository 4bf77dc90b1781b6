from fractions import Fraction

import pytest

import functional_parsers as fp


@pytest.mark.parametrize(
    ("text", "value"),
    [
        *((text, -7) for text in ["- 7", r"-\,7", "-(7)", "−7", "–7", "-$7", "$-7", "minus 7"]),
        *((text, -7) for text in ["negative seven", r"\text{-7}", "So x = - 7.", "It is -$7."]),
        *((text, 5) for text in ["It is 5.", "So, 5", "x = 5", "2 + 3 = 5", "about 5", "(A) 5"]),
        *((text, 5) for text in ["5 km", "5 red", "5 Äpfel", "R$5", "**5**", r"\boxed{5}", "5%"]),
        ("$1,200", 1200),
        ("She pays $1,250.50 in all.", "1250.5"),
        ("The answer is 18. That took 3 steps.", 18),
        ("He has 3 * 6 = <<3*6=18>>18 eggs.\n#### 18", 18),
        ("Each of the 3 boxes holds 6, so there are 3 * 6 = 18 eggs.", 18),
        ("In all, 3 boxes * 6 = 18.", 18),
        (r"Therefore, the area is \(\frac{3}{4}\) square units.", "3/4"),
        ("The answer is **42** (rounded).", 42),
        ("She has 4 apples left over.", 4),
        ("The answer is 5!", 5),
        ("答案是12。", 12),
        ("1.5 million", 1_500_000),
        ("one hundred and five", 105),
        ("a dozen", 12),
        ("3 x 10^4", 30_000),
        ("10^3", 1000),
        ("1 1/2", "3/2"),
        ("1/2 cup", "1/2"),
        (r"7.\overline{3}", "22/3"),
    ],
)
def test_a_text_that_gives_one_number_matches_it_and_not_its_negative(text, value):
    assert fp.number_match(text, Fraction(value)) and fp.number_match(Fraction(value), text)
    assert not fp.number_match(text, -Fraction(value))


@pytest.mark.parametrize("frame", ["{}", "The answer is {}."])
@pytest.mark.parametrize(
    "form",
    [
        *[r"\ln 7", "ln(7)", r"\sqrt{7}", "√7", "7²", "2^7", r"7\pi", "7x", "7i", "7k", "7_8"],
        *[r"\pm 7", r"x \ne 7", "x > 7", "≤ 7", r"(7,\infty)", "[0, 7]", "6-7", "7:30", "7+"],
        *["x=3 or x=7", "7 or 8", "6 or 7", "7 cm or 8 cm", r"7 \text{ (or 8)}", "7, 8", "7 to 9"],
        *["not 7", "at least 7", "more than 7", "up to 7", "7 or more", "7 at most", "maybe 7"],
        *[
            "7 million",
            r"7\text{ squared}",
            "twice 7",
            "x = 1 = 7",
            "2x + 1 = 7",
            r"7.\overline{3}",
        ],
        *["7 hours 30 minutes", "between 5 and 7", r"7 \text{ is wrong}", r"\frac{7}{x}"],
    ],
)
def test_a_number_that_is_only_part_of_the_answer_is_refused(frame, form):
    assert not fp.number_match(frame.format(form), 7)


@pytest.mark.parametrize(
    ("answer", "reference", "expected"),
    [
        ("7!", "7", False),
        ("7 bn", "7", False),
        (r"\max(x,7)", "7", False),
        ("(n, 7)", "7", False),
        ("5 km", "5 m", False),
        ("It is 5 km away.", "5 m", False),
        ("5 metres", "5 m", True),
        ("$5", "5 dollars", True),
        ("$5", "5 cents", False),
        ("5%", "5°", False),
    ],
)
def test_units_count_when_both_sides_have_one(answer, reference, expected):
    assert fp.number_match(answer, reference) is expected


@pytest.mark.parametrize(
    ("options", "answer", "reference", "expected"),
    [
        ({"decimals": 0}, "149", 1, False),
        ({"abs_tol": 0.01}, "0.9", 0, False),
        ({"abs_tol": 1}, "0.9", 50, False),
        ({"abs_tol": 1}, "0.505", 50, True),
        ({"decimals": 2}, "33.3%", 0.33, True),
        ({"rel_tol": 0.01}, "50.2", 0.5, True),
        ({}, "0.5%", "50%", False),
        ({}, "0.5%", 50, False),
    ],
)
def test_percent_does_not_widen_a_tolerance(options, answer, reference, expected):
    assert fp.NumberMatch(percent=True, **options)(answer, reference) is expected


@pytest.mark.parametrize("reference", [{"a": 1}, r"\ln 2", "5 or 6"])
def test_a_reference_that_is_no_number_fails_the_grade(reference):
    assert fp.Reward(fp.boxed, fp.number_match).grade(r"\boxed{2}", reference).status == "failed"


@pytest.mark.parametrize(
    ("answer", "reference", "expected"),
    [
        ("y = 5", "x = 5", False),
        ("So y = 5 cm.", "x = 5", False),
        ("x_1 = 5", "x_2 = 5", False),
        ("f(2) = 5", "f(3) = 5", False),
        ("x = 5.0", "x = 5", True),
        ("5", "x = 5", True),
        ("y = 5", 5, True),
        ("Total = 5", "x = 5", True),
    ],
)
def test_a_number_under_another_name_is_another_quantity(answer, reference, expected):
    assert fp.number_match(answer, reference) is expected
