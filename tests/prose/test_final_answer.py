import pytest

import functional_parsers as fp


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("The answer is Oslo. It is in Norway.", "Oslo"),
        ("the final answer is: `ls -a`", "ls -a"),
        ("**Answer: Oslo**", "Oslo"),
        ("**Answer**: *Oslo*.", "Oslo"),
        ("**The answer is Oslo.**", "Oslo"),
        ('The answer is "Oslo."', "Oslo"),
        ("The answer is “Oslo”.", "Oslo"),
        ("The answer is **Oslo**, the capital.", "Oslo"),
        ("The answer is Oslo because it is the capital.", "Oslo"),
        ("### Final answer\r\n\r\nOslo\r\n", "Oslo"),
        (r"The answer is $\frac{1}{2}$.", r"\frac{1}{2}"),
        ("The answer is:\n\\[\nx^2 + 1\n\\]", "x^2 + 1"),
        (r"Final Answer: The final answer is $\boxed{\text{red}}$. I hope it is correct.", "red"),
        ("The answer is $5.", "$5"),
        ("The answer is -5.", "-5"),
        ("The answer is 5!", "5!"),
        ("The answer is (1, 2).", "(1, 2)"),
        ("The answer is ) ] >.", ") ] >"),
        ("The answer is > ) }", "> ) }"),
        ("The answer is 01/02/2003.", "01/02/2003"),
        ("The answer is J. K. Rowling.", "J. K. Rowling"),
        ("The answer is Dr. No.", "Dr. No"),
        ("The answer is B. This is because A fails.", "B"),
        ("The answer is the U.S.", "the U.S."),
        ("The answer is 2 * 3 * 4.", "2 * 3 * 4"),
        ("The answer is snake_case_name.", "snake_case_name"),
        ('The answer is "a" + "b".', '"a" + "b"'),
        ("The answer is x = 1 or x = 2.", "x = 1 or x = 2"),
        ("Answer: not valid", "not valid"),
        ("Option B is correct.", "B"),
        ("So Oslo is the answer.", "Oslo"),
        ("<answer>\nline one\nline two\n</answer>", "line one\nline two"),
        ("The answer is <answer>7</answer>.", "7"),
        ("3 + 4 = 7 #### 7", "7"),
        ("#### Final Answer: 7", "7"),
        (r"\boxed{1} Actually, the answer is 2.", "2"),
        (r"The answer is 1. Actually: \boxed{2}", "2"),
        ("Answer: Oslo</s>", "Oslo"),
        ("答案是北京。", "北京"),
        ("答えは「東京」です。", "東京"),
        ("La réponse est : Paris.", "Paris"),
        ("The answer is -$5.", "-$5"),
        ("The answer is:\n\n1 2\n2 1\n\nDone.", "1 2\n2 1"),
        ("Final answer:\n```json\n[1,\n 2]\n```", "[1,\n 2]"),
        ("The answer is `The answer is Oslo`.", "Oslo"),
        ("The answer is B.\nAB = 4 m (answer)\nSo it is long.", "B"),
        ("42", "42"),
        ("**B**\n\nIt is even.", "B"),
        ("", None),
        ("Oslo is a city.", None),
        ("The answer is", None),
        ("The answer is found by adding them.", None),
        ("The answer is not Oslo.", None),
        ("The answer is Oslo or Bergen.", None),
        ("Answer: I don't know.", None),
        ("Write it as Answer: <your answer>", None),
        (r"The answer is \boxed{1", None),
        ("#### Step 1\nAdd them.\n#### Step 2", None),
        ("I will now work out the answer\nby adding them.", None),
    ],
)
def test_final_answer(reply, expected):
    assert fp.final_answer(reply) == expected


def test_strictness_comes_from_composition():
    stated = fp.pipe(fp.final_answer, fp.number)
    assert (stated("Answer: $1,200"), stated("She has 1,200.")) == (1200, None)


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("Oslo", "Oslo"),
        ("**The Hague.**", "The Hague"),
        ("July 4, 1776", "July 4, 1776"),
        ("<think>Rome?</think>timber production", "timber production"),
        ("It Takes Two", "It Takes Two"),
        ("Rome or Oslo", None),
        ("Maybe Oslo", None),
        ("Not Oslo", None),
        ("Oslo?", None),
        ("Oslo, I think", None),
        ("Rome\nOslo", None),
        ("She has 4.", None),
        ("No idea.", None),
        ("Hm.", None),
    ],
)
def test_a_reply_of_a_few_words_is_itself_the_answer(reply, expected):
    assert fp.final_answer(reply) == expected
