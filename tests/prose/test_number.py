from decimal import Decimal, localcontext
from fractions import Fraction

import pytest

import functional_parsers as fp

WRITTEN = [
    ("12", 12),
    ("−3", -3),
    ("-$4.50", Decimal("-4.50")),
    ("$-4", -4),
    ("negative 8", -8),
    (".5", Decimal("0.5")),
    ("1,234,567", 1234567),
    ("1{,}234", 1234),
    (r"1\,234", 1234),
    (r"1,\!234", 1234),
    ("1,23,456", 123456),
    ("12\u202f500", 12500),
    ("１２．５", Decimal("12.5")),
    ("3/4", Fraction(3, 4)),
    ("-6/4", Fraction(-3, 2)),
    (r"$-\dfrac{7}{2}$", Fraction(-7, 2)),
    (r"\(\frac{-1}{3}\)", Fraction(-1, 3)),
    (r"$\frac34$", Fraction(3, 4)),
    ("2 1/4", Fraction(9, 4)),
    (r"$-3\frac{1}{2}$", Fraction(-7, 2)),
    ("1½", Fraction(3, 2)),
    ("1.2e3", Decimal("1.2e3")),
    ("5E-2", Decimal("0.05")),
    (r"$1.2 \times 10^{-3}$", Decimal("0.0012")),
    ("3 × 10⁸ m/s", Decimal("3e8")),
    ("10^6", Decimal("1e6")),
    ("€30", 30),
    (r"\$1,000", 1000),
    ("45%", 45),
    (r"$45^\circ$", 45),
    ("9 m^2", 9),
    ("9 cm²", 9),
    (r"$9 \text{ cm}^{3}$", 9),
    ("7kg", 7),
    ("60 km/h", 60),
    ("3 million", 3000000),
    ("$2.5 billion", Decimal("2500000000")),
    ("3万", 30000),
    ("forty-two", 42),
    ("one hundred and five", 105),
    ("two thirds", Fraction(2, 3)),
    ("two and a half", Fraction(5, 2)),
    ("three point one four", Decimal("3.14")),
    ("zero", 0),
    ("one", 1),
]
FORMS = [
    "{}",
    "The answer is {}.",
    "Add 7 and 88.\n\n**Final Answer:** {}\n\nThat took 2 steps.",
    "ANSWER:\n\n**{}**</s>",
    "There were 77 at first. So we end up with {}.",
    "<answer>{}</answer> after 2 tries",
]


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(("written", "value"), WRITTEN)
def test_a_number_is_exact_however_it_is_written(form, written, value):
    found = fp.number(form.format(written))
    assert (found, type(found)) == (value, type(value))


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        # Stated
        ("The answer is 3 + 4 = 7.", 7),
        ("The answer is 7 (3 + 4).", 7),
        (r"\boxed{x = 5}", 5),
        (r"\boxed{5 \text{ apples}}", 5),
        ("The answer to question 2 is 9, since 3 * 3 = 9.", 9),
        ("42 is the answer, not 41.", 42),
        ("The answer is not 5. It is 6.", 6),
        ("The answer is 6. If the answer is 7, the sum is odd.", 6),
        ("The answer is 1/2 or 0.5.", Fraction(1, 2)),
        ("The answer is 90 minutes (1.5 hours).", 90),
        ("Answer: To find it, take 3 from 10.\nThat leaves 7 apples.\nSo she has 7.", 7),
        ("3 * 4 = <<3*4=12>>12\nA: 12", 12),
        ("So she keeps 9 - 2 = <<9-2=7>>7 hens in the yard\nA: 7", 7),
        ("#### Step 1\nAdd 2.\n#### 9\nDone after 3 tries.", 9),
        ("答えは12です。3回確認しました。", 12),
        ("정답은 12입니다. 3번 확인했습니다.", 12),
        ("La respuesta es 12. Hice 3 pasos.", 12),
        ("La réponse est 12. En 3 étapes.", 12),
        ("Die Antwort lautet 12. In 3 Schritten.", 12),
        ("Ответ: 12. За 3 шага.", 12),
        ("答案是十二。", 12),
        ("答案：-5", -5),
        # Concluded or leading
        ("3 people lifted at least 46 pounds.", 3),
        ("Four students scored more than 70 but fewer than 90 points.", 4),
        ("In 2019, 8 of the 12 shops closed.", 8),
        ("There are 5 bars with a value of 10 or more.", 5),
        ("The gap is 5 years. The man is 30 and the woman is 25.", 5),
        ("The man is 30 and the woman is 25. The gap is 5 years.", 5),
        ("There are 3 objects left. These are 1 cube and 2 spheres.", 3),
        ("There are 4 cars in the picture. Two are red and two are blue.", 4),
        ("The nail is 2 inches long. The ruler is 12 inches long.", 2),
        ("Tom has 3 cats. He buys 2 more. He has 5 cats.", 5),
        ("Tom had 12 apples. He ate some. Now he has 7.", 7),
        ("She earns 5 * 8 = 40 a day. So a week is 40 * 5 = 200. After tax she keeps 150.", 150),
        ("The mode is **6**.\n\nValue | Count\n6 | 3\n9 | 1", 6),
        ("17\n\nI added 8 and 9.", 17),
        ("Adding 8 and 9:\n\n17", 17),
        ("1. Count the boxes.\n2. Add them up.\nThere are 14 boxes.", 14),
        ("Steps:\n1. Halve 20 to get 10.\n2. Add 3 to get 13.", 13),
        ("The value of y at x = 2 is 9.", 9),
        ("f(3) is 11.", 11),
        ("Only one of them is over 5.", 1),
        ("There are two men, and the age gap is 5 years.", 5),
        ("There are 6 toys. After losing 2, 4 toys remain.", 4),
        ("There are 9 pupils, and 4 of them walk.", 4),
        ("Here are my 2 steps:\n1. Ann has 4 + 1 = 5.\n2. So Bob has 10.", 10),
        ("Ann can't find 2 of her pens. She has 9 - 2 = 7.", 7),
        ("The sum of 4, 5, and 6 is 15.", 15),
        ("Thus the root of $x - 9 = 0$ where it crosses is $9$.", 9),
        ("Sales grew by 12 from 2010 to 2011.", 12),
        ("So the answer is 1.25 rounded to two decimal places.", Decimal("1.25")),
        ("Ann is 30 - 3 = 27.\nBob is 27 + 5 = 32.", 32),
        ("He needs 45 eggs, so he goes 45 / 9 = 5 times", 5),
        ("The limit as x approaches -1 is 4.", 4),
        ("If you divide 12 by 4, you get 3.", 3),
        ("He pays 30 dollars for 6 tickets.", 30),
        ("He saves $12.75 over 4 weeks.", Decimal("12.75")),
        ("The trip takes 2.5 hours at 60 mph.", Decimal("2.5")),
        ("The total is 25 because each of the 5 boxes has 5.", 25),
        ("The tank holds 40 litres of H2O.", 40),
        ("On pages 10-15 there are 8 figures.", 8),
        ("The tallest is the one on the left, at 9 metres.", 9),
        ("The peak was in 2015.", 2015),
        ("图中有3个苹果，其中2个是红色的。", 3),
        ("因为 2+3=5，所以一共有 5 个。", 5),
        ("I can't see the image, but if there are 9 and 4 go, 5 stay. So there are 5.", 5),
        # Corrected, or run on
        ("The answer is 4. Wait, I miscounted. The answer is 5.", 5),
        ("The answer is 4. No, wait, it is 5.", 5),
        ("The answer is 12. Sorry, I meant 21.", 21),
        ("The answer is 18. Let me check: 18 / 3 = 6. Good.", 18),
        ("So there are 6.\n\nQ: What is 1 + 1?\nA: 2", 6),
        ("Question: What is 3 + 4?\nAnswer: 7", 7),
        ("It is 8.<|im_end|>\n<|im_start|>user\nAnd 9?", 8),
        ("<think>The answer is 3.</think>It is 4.", 4),
    ],
)
def test_the_number_given_as_the_answer(reply, expected):
    assert fp.number(reply) == expected


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        ("", "no number"),
        ("R2D2 is in figure 3.", "no number"),
        ("The chart has no bar for 2019.", "no number"),
        ("Is it 12?", "no number"),
        ("No bar is taller than 9.", "no number"),
        ("There are 3 cubes, but I need more information to say how many are left.", "declines"),
        ("It is 5 at most. The answer is unknown.", "declines"),
        ("根据图2无法确定。", "declines"),
        ("The answer is 3 or 4.", "more than one"),
        ("It takes 10-15 minutes.", "more than one"),
        ("She is between 20 and 30.", "more than one"),
        (r"$\boxed{3}$ or $\boxed{4}$", "more than one"),
        (r"\boxed{1} \boxed{2} \boxed{3}", "more than one"),
        ("The answer is 12. Or maybe 15.", "more than one"),
        ("The answer is 2, 3 and 5.", "list"),
        (r"We have 3. \boxed{2\sqrt{3}}", "expression"),
        (r"The answer is $3\pi$.", "expression"),
        ("The answer is 2x + 1.", "expression"),
        ("The answer is 6:30.", "expression"),
        ("The answer is 12/25/1937.", "expression"),
        (r"It has 3 sides: \boxed{\text{triangle}}", "not a number"),
        ("First 3 + 4 = 7. Then we multiply by the", "cut off"),
        ("We get 12, and then 12 *", "cut off"),
        (r"We get 12, so \boxed{\frac{1", "cut off"),
        ("It has 12 rows. The answer is", "cut off"),
        ("He earns 20 * 8 = 160 per day, so in 5 days he", "cut off"),
        ("The answer is 4. Wait, let me check whether the", "cut off"),
        ("<think>The answer is 4.", "cut off"),
        ("The answer is 4. No, that is wrong.", "takes its answer back"),
        ("9" * 5000, "4,000 digits"),
        ("The answer is 1e999999999", "exponent"),
        ("The answer is 1/0.", "zero"),
    ],
    ids=lambda value: ascii(value[:40]),
)
def test_no_number_is_guessed(reply, reason):
    trace = fp.explain(fp.number, reply)
    assert trace.value is None
    assert reason in trace.reason


@pytest.mark.parametrize(
    ("options", "reply", "expected"),
    [
        ({"as_type": float}, "1/4", 0.25),
        ({"as_type": float}, "1e400", None),
        ({"as_type": Fraction}, "0.25", Fraction(1, 4)),
        ({"as_type": str}, "1,200.50", "1200.50"),
        ({"as_type": str}, "1.2e3", "1200"),
        ({"percent_as_fraction": True}, r"It is $12.5\%$.", Decimal("0.125")),
        ({"percent_as_fraction": True}, "It is 12.", 12),
        ({"decimal_comma": True}, "Es ist 1.234,5.", Decimal("1234.5")),
        ({"decimal_comma": True}, "Es ist 1.234.", 1234),
        ({"decimal_comma": True}, "$3{,}14$", Decimal("3.14")),
        ({"decimal_comma": True}, "0.5", Decimal("0.5")),
    ],
)
def test_options(options, reply, expected):
    found = fp.Number(**options)(reply)
    assert (found, type(found)) == (expected, type(expected))


def test_the_decimal_context_rounds_nothing():
    with localcontext() as context:
        context.prec = 2
        assert fp.number("-1.2345 million") == -1234500


@pytest.mark.parametrize(
    "text",
    [
        "Answer: " + "(a)" * 70 + " zq 5",
        "so thus therefore " * 6 + "so so so zq answer is 5",
        "the " + "∴" * 24 + " zq answer: 5",
    ],
    ids=range(3),
)
def test_a_run_of_harmless_words_is_read_to_the_end(text):
    assert fp.number(f"The answer is 5.\n{text}") in (5, None)  # and not after 2 ** 24 steps
