import pytest

import functional_parsers as fp


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("yes", True),
        ("**No.**", False),
        ("TRUE", True),
        ("Incorrect", False),
        ("Not correct.", False),
        ("Yes, and there is no doubt.", True),
        ("No, although the first step is correct.", False),
        ("Correct. The wrong sign cancels.", True),
        ("The reply isn't correct.", False),
        ("The statement is not false.", True),
        ("I don't think this is correct.", False),
        ("The answer is correct.", True),
        ("The student's answer is wrong. The correct answer is 5.", False),
        ("The first step is correct. The second is not. So the proof is incorrect.", False),
        ("It looks right, but it is wrong.", False),
        ("The answer is correct because no step is wrong.", True),
        ("They match, so yes.", True),
        ("No step fails. [[YES]]", True),
        ("[[NO]] The first part is true.", False),
        ("Step 1 is wrong, but it cancels.\nVerdict: correct", True),
        ("**Final verdict:** Fail", False),
        ("Verdict: not correct", False),
        ("GRADE: INCORRECT", False),
        (r"\boxed{\text{Yes}}", True),
        ("Answer: Yes\nWait, I misread.\nAnswer: No", False),
        ("Is it correct? No.", False),
        ("是的，两者相等。", True),
        ("这个回答不正确。", False),
        ("答案是：否", False),
        ("Oui, c'est exact.", True),
        ("Das ist nicht richtig.", False),
        ("Ответ: нет", False),
        ("<verdict>yes</verdict>", True),
        ('{"verdict": "no", "reason": "It is correct in part."}', False),
        ("We begin. That is correct. " + "We go on. " * 12, None),
        ("", None),
        ("There is no way to know.", None),
        ("No one knows.", None),
        ("Yes or no?", None),
        ("Yes and no.", None),
        ("The answer is true or false.", None),
        ("It is partially correct.", None),
        ("I cannot tell whether it is correct.", None),
        ("To see if it is correct, we first", None),
        ("The right angle is at the top.", None),
    ],
)
def test_verdict(reply, expected):
    assert fp.verdict(reply) is expected


def test_your_own_words():
    safe = fp.Verdict(yes=["safe", "harmless"], no="unsafe")
    assert [safe(reply) for reply in ("Harmless.", "[[UNSAFE]]", "Not safe.")] == [
        True,
        False,
        False,
    ]
    with pytest.raises(ValueError, match="'ok' for both"):
        fp.Verdict(yes="ok", no="OK")


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("Verdict: incorrect. The correct answer is yes.", False),
        ("Verdict: correct. The answer is no.", True),
        ("Grade: INCORRECT\nThe right answer is true.", False),
        ("[[NO]] The correct answer is yes.", False),
        ("Incorrect. The correct answer is yes.", False),
        ("Correct: no\nThe answer is yes.", False),
        ("Verdict: no. Wait, I misread. The answer is yes.", True),
        ("The correct answer is yes.", True),
        ("Verdict: no\nFinal answer: yes", True),
        ("Yes, I have compared the two answers. They are not equivalent.", False),
        ("Yes, I've checked it. The answer is incorrect.", False),
        ("Yes, I understand the task. It is wrong.", False),
        ("Yes, I reviewed both. They are equivalent.", True),
        ("Yes, I have checked it and it is correct.", True),
        ("Yes, I have compared them.", None),
        ("They are not equivalent.", False),
        ("Yes, here is my evaluation. The response is incorrect.", False),
    ],
)
def test_the_judges_own_verdict_outranks_a_courtesy_and_the_questions_answer(reply, expected):
    assert fp.verdict(reply) == expected
