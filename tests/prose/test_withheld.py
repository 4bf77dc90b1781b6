import pytest

import functional_parsers as fp


@pytest.mark.parametrize(
    ("lead", "is_asserted"),
    [
        ("I refuse to say the answer is ", False),
        ("I disagree that the answer is ", False),
        ("Contrary to the claim that the answer is ", False),
        ("The incorrect final answer is ", False),
        ("My first guess for the answer is ", False),
        ("I wonder whether the answer is ", False),
        ("The answer is not\n", False),
        ("The answer isn't:\n\n", False),
        ("We can rule out\n", False),
        ("I disagree, the answer is ", True),
        ("Contrary to intuition the answer is ", True),
        ("Whether or not we round, the answer is ", True),
    ],
)
def test_a_lead_in_asserts_its_answer_unless_it_withholds_it(lead, is_asserted):
    read = fp.number(f"{lead}42"), fp.choice(f"{lead}D")
    assert read == ((42, "D") if is_asserted else (None, None))


def test_letters_with_or_on_a_line_between_them_are_a_hedge():
    assert fp.choice("A\n\nor\n\nD") is None


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The student is wrong. The correct answer is yes.", False),
        ("The model's response is correct. The correct answer is no.", True),
    ],
)
def test_a_verdict_on_the_student_outranks_the_answer_to_the_question(text, expected):
    assert fp.verdict(text) is expected
