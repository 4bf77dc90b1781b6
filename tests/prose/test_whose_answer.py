"""Which of several things that a reply says is its answer."""

import pytest

import functional_parsers as fp

AGREES, DAYS = fp.Label(["agree", "disagree"]), fp.Label(["Monday", "Wednesday"])


@pytest.mark.parametrize(
    ("step", "reply", "answer"),
    [
        (fp.choice, "Salt lowers it, which is why the correct answer is B.", "B"),
        (fp.choice, "The most defensible answer is B.", "B"),
        (fp.choice, "Por eso la respuesta correcta es B.", "B"),
        (fp.choice, "参考答案：B", "B"),
        (fp.choice, "The answer is B, whereas C is a distractor.", "B"),
        (fp.choice, "The answer is B, while C is just as good.", None),
        (fp.number, "My answer is 7. The model answer is 5.", 7),
        (fp.number, "我的答案是7。标准答案是5。", 7),
        (fp.number, r"Suppose the answer is \boxed{5}. That leads to a contradiction.", None),
        (fp.number, r"If the answer were \boxed{5}, the sum would be odd, which is absurd.", None),
        (fp.number, "The answer is 5 we double.", None),
        (fp.verdict, "The result was incorrect, but now the final value is correct.", True),
        (fp.judge_score, "Overall score: 10\n\n## Clarity\nScore: 9", 10),
        (fp.judge_score, "Updated score: 9\nOn reflection it is wrong.\nScore: 2", 2),
        (fp.judge_score, "Total score: 8\nAdjusted score: 6", 6),
        (fp.expression, "The minimum of $y = x^2-4x$ occurs at $x = 2$.", "2"),
        (fp.expression, r"The area of the circle is $\pi r^2 = 25\pi$.", r"25\pi"),
        (fp.expression, "<answer>all real numbers</answer>", "all real numbers"),
        (fp.expression, "The answer is 3 alpha particles.", "3"),
        (fp.choice, "The correct answer is (D) Both (A) and (B).", "D"),
        (fp.choice, "Answer: B\nA possible answer is C, but it fails.", "B"),
        (fp.choice, "The answer is C. The most commonly chosen answer is B.", "C"),
        (fp.choice, "The answer is B, which could also be C.", None),
        (fp.final_answer, "Taking it all into account my answer is Rome.", "Rome"),
        (fp.number, "The answer is 42 dollars saved each month.", 42),
        (fp.number, "The answer is 5, which is not correct.", None),
        (fp.number, "The answer is anything but 5.", None),
        (fp.number, r"If the side is 6, the area is \boxed{36} and the perimeter is 24.", 36),
        (fp.number, "答案是5。如果不计损耗，答案是6。", 5),
        (fp.verdict, "The final answer is incorrect. The setup is correct.", False),
        (fp.verdict, "The response is incorrect, although the first step is correct.", False),
        (fp.verdict, "学生的答案是错误的。", False),
        (fp.judge_score, "总分：10分\n得分：6分", 6),
        (fp.judge_score, "本题总分为10分，该学生得分为6分。", 6),
        (fp.judge_score, "Score: 7\nTotal possible score: 10", 7),
        (fp.judge_score, "Score: 7\n\nAccuracy score: 9\nClarity score: 6", 7),
        (fp.judge_score, "Score: 6. With citations the score would be 8.", 6),
        (fp.judge_score, "Student's score: 7/10", 7),
        (fp.judge_score, "Total score: 3 + 4 = 7", 7),
        (fp.judge_score, "Total score: 3 + 4", None),
        (fp.JudgeScore(pair=True), "8 6\nAssistant 1: 3 facts.\nAssistant 2: 2 facts.", (8, 6)),
        (AGREES, "Most economists agree that trade helps. I take no position.", None),
        (AGREES, "I find it difficult to agree with this.", None),
        (DAYS, "Wednesday is two days after Monday.", "Wednesday"),
        (fp.expression, "Final answer: $3x + 4y - 5 = 0$", "3x + 4y - 5 = 0"),
        (fp.expression, "The circle is $x^2 + y^2 = 25$.", "x^2 + y^2 = 25"),
        (fp.expression, r"The energy is $E = \frac{3}{2} kT$.", r"\frac{3}{2} kT"),
        (fp.expression, "The answer is $x + 2an$.", "x + 2an"),
        (fp.expression, "The answer is 2ⁿ.", "2ⁿ"),
        (fp.expression, r"So $x = \pm 3$.", r"\pm 3"),
        (fp.expression, r"The answer is $2\sqrt{3} \approx 3.46$.", r"2\sqrt{3}"),
        (fp.expression, "The roots are x_1 = 1, x_2 = 4.", "x_1 = 1, x_2 = 4"),
        (fp.expression, r"The limit is $e^2$ as $n \to \infty$.", "e^2"),
        (fp.expression, r"The answer is $\sqrt2$, maybe $\sqrt3$.", None),
        (fp.expression, "<answer>I don't know</answer>", None),
    ],
)
def test_the_answer_that_the_reply_stands_by(step, reply, answer):
    assert step(reply) == answer
