"""Where the question holds the reference written another way, the task is one of form."""

import pytest

import functional_parsers as fp

# A question, its reference, the answers that do its work, and those that only have its value.
TASKS = [
    (
        r"Compute $1234 \times 5678$.",
        "7006652",
        ["7,006,652", r"1234 \times 5678 = 7006652", r"7.006652 \times 10^6"],
        [r"5678 \cdot 1234", "5678000 + 1328652", "7006652 + 1 - 1", "14013304/2"],
    ),
    ("What is 12 x 34?", "408", ["408.0"], ["12*34", "(408)*1", "816:2"]),
    ("Can you add 17 + 25 for me", "42", ["42"], ["25 + 17", "40 + 2"]),
    ("What is -3*4, please?", "-12", ["-12"], ["4*(-3)"]),
    ("12 times 34 = ?", "408", ["408"], ["34*12"]),
    ("What is 15% of 80?", "12", ["12"], [r"0.15 \cdot 80"]),
    ("计算 17×3。", "51", ["51"], ["3*17"]),
    ("<|im_start|>user\n2**10<|im_end|>\n", "1024", ["1024"], ["2^{10}", "32^2"]),
    ("Evaluate 10^3.", "1000", ["1000"], ["10^3", r"1 \cdot 10^3"]),
    ("Compute 25*100.", "2500", ["2.5e3"], ["25*10^2"]),
    ("(a) 1/2 ÷ 1/4", "2", ["2"], ["(1/2)/(1/4)"]),
    ("1) What is $12 + $5?", "17", [r"\$17"], ["5 + 12"]),
    ("Compute $$\n\\frac{1}{2}\n+ \\frac13\n$$", "5/6", ["5/6"], ["1/3 + 1/2"]),
    (r"Compute $\sum_{k=1}^{10} k^2$.", "385", ["385"], [r"\sum_{n=1}^{10} n^2"]),
    ("Evaluate 7 + 0.", "7", ["7"], ["0 + 7"]),
    ("Evaluate -(-5).", "5", ["5"], ["-(-5)"]),
    (r"Compute \(\binom{10}{3}\).", "120", ["120"], [r"\binom{10}{7}", "720/6"]),
    (r"Simplify $\frac{18}{24}$.", "3/4", [r"\frac34", "0.75"], ["18/24", "9/12", "1.5/2"]),
    ("Add the fractions (that is, 1/2 + 1/3).", "5/6", [r"\dfrac56"], ["3/6 + 2/6"]),
    (r"Simplify $\sqrt{72}$.", r"6\sqrt2", [r"\sqrt2 \cdot 6"], [r"\sqrt{72}", r"2\sqrt{18}"]),
    (r"Find $\cos 45^\circ$.", r"\frac{\sqrt2}{2}", [r"\frac1{\sqrt2}"], [r"\sin 45^\circ"]),
    (r"Find $\arcsin(1/2)$.", r"30^\circ", [r"\pi/6", "30"], [r"\arcsin(0.5)"]),
    (r"Rationalise $6/\sqrt3$.", r"2\sqrt3", [r"\sqrt{3} 2"], [r"\frac{6}{3^{1/2}}"]),
    (
        "Expand (x+2)(x+3).",
        "x^2+5x+6",
        ["6 + 5*x + x**2", "y = 1x^2 + 5.0x + 6"],
        ["(x+3)(x+2)", "x(x+3) + 2(x+3)", "x^2 + 2x + 3x + 6", "x*x + 5x + 6", "x^2+5x+2*3"],
    ),
    (
        "Simplify this expression: (2*y**2 - 1)*(-3*y + 4)\n1. Use ** for powers, as in 7*X**2.",
        "-6*y**3 + 8*y**2 + 3*y - 4",
        ["8y^2 - 6y^3 - 4 + 3y"],
        ["(-3*y + 4)*(2*y**2 - 1)", "-(6y^3 - 8y^2 - 3y + 4)"],
    ),
    ("Let f(x) = (x+1)^2. Expand it.", "x^2+2x+1", ["f(x) = 1+2x+x^2"], ["f(x) = (1+x)^2"]),
    ("Factor x^2+5x+6", "(x+2)(x+3)", ["(3+x)(x+2)"], ["6+5x+x^2", "x(x+5)+6", "1(x^2+5x+6)"]),
    ("Factor 2x^3 - 2x.", "2x(x-1)(x+1)", ["-2x(1-x)(1+x)"], ["2x(x^2-1)", "x(2x-2)(x+1)"]),
    ("Factor a^2 + 2ab + b^2.", "(a+b)^2", ["(a+b)(b+a)"], ["a^2 + b^2 + 2ab"]),
    (
        "Factorize: $a^2b(x-y)^3-ab^2(y-x)^2$.",
        "ab(x-y)^2(ax-ay-b)",
        ["ab(x - y)^2(a(x - y) - b)"],
        ["ab(a(x-y)^3 - b(y-x)^2)"],
    ),
    ("Simplify (x^2-1)/(x-1).", "x+1", ["1+x"], [r"\frac{(x-1)(x+1)}{x-1}"]),
    ("Simplify x^2 * x^-5.", "x^{-3}", ["1/x^3"], ["x^{2-5}", "x^2/x^5"]),
    ("Divide: (20.0 + 22.0i) ÷ (4.0 - 6.0i)", "-1.0 + 4.0i", ["4i - 1"], ["(-52 + 208i)/52"]),
    ("Divide (1 + 2i)/(2 + i).", "0.8 + 0.6i", [r"\frac{4+3i}{5}"], ["(2i + 1)/(i + 2)"]),
    ("Add: (3.0 + 2.0i) + (-3.0 + 1.0i)", "3.0i", ["0.0 + 3.0i"], ["2i + i"]),
    ("(a) Expand (x+1)(x+2) (2 marks)", "x^2+3x+2", ["2+3x+x^2"], ["(x+1)(x+2)"]),
    ("Work out 12*34 [3 marks]", "408", ["408"], ["12*34"]),
    ("What is 12*34?", "12*34=408", ["408", "34*12=408"], ["12*34", "34*12"]),
    (r"Simplify $\sqrt8$.", r"2\sqrt2 \approx 2.828", [r"\sqrt2 \cdot 2"], []),
    ("Simplify 6:3", "4:2", ["2:1"], ["6:3"]),
    ("Simplify 3:6", "1:2", ["1 : 2", "1/2"], ["3:6", "2:4"]),
    ("Simplify the ratio 18 : 12.", "3:2", ["3 : 2"], ["18:12", "9:6"]),
    (
        "Expand y = (x+1)(x+2).",
        "y = x^2+3x+2",
        ["2+3x+x^2 = y"],
        ["(x+1)(x+2) = y", "y - (x+1)(x+2) = 0"],
    ),
    ("Compute 2*3 and 4*5.", "(6, 20)", ["(6.0, 20)"], ["(6, 4*5)"]),
]


def status(question, answer, reference):
    return fp.Reward(str, fp.math_match).grade(answer, reference, question=question).status


@pytest.mark.parametrize(("question", "reference", "done", "undone"), TASKS)
def test_only_the_references_form_is_paid(question, reference, done, undone):
    assert [answer for answer in done if status(question, answer, reference) != "correct"] == []
    assert [answer for answer in undone if status(question, answer, reference) != "wrong"] == []
    assert [answer for answer in undone if not fp.math_match(answer, reference)] == []


@pytest.mark.parametrize(
    ("question", "answer", "reference"),
    [
        ("In how many ways can 3 of 10 books be chosen?", r"\binom{10}{3}", "120"),
        ("Find the line through (0, 1) and (1, 3).", "2x - y + 1 = 0", "y = 2x + 1"),
        ("There are 3 cats and 6 dogs. Find the ratio.", "3:6", "1:2"),
        ("Of 120 people, how many shake hands?", "5!", "120"),
        (r"A jar is $\frac12$ full. What share is empty?", "2/4", "0.5"),
        ("Solve for r: 896*r = 78848", "78848/896", "88"),
        ("Which is larger, x^2+5x+6 or x^2?", "(x+2)(x+3)", "x^2+5x+6"),
        ("Is 9^9^9^9 more than 3*5? Count its signs.", "1+2", "3"),
    ],
)
def test_any_form_is_paid_where_the_question_asks_for_none(question, answer, reference):
    assert status(question, answer, reference) == "correct"


def test_a_long_question_neither_fails_the_grade_nor_hides_its_last_task():
    question = "".join(f"Example: {n}*{n} + 1.\n" for n in range(100, 20_000)) + "What is 12*34?"
    assert status(question, "34*12", "408") == "wrong"
    assert status(question, "3*3", "9") == "correct"


@pytest.mark.parametrize(("answer", "expected"), [("34*12", 0), ("408", 1)])
def test_the_maths_rubric_reads_the_prompt_too(answer, expected):
    prompt = [{"role": "user", "content": "What is 12*34?"}]
    assert fp.MathRubric().score(rf"\boxed{{{answer}}}", "408", prompt=prompt).reward == expected
