import pytest

import functional_parsers as fp


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ('{"answer": 5, "steps": 2}', 5),
        ('{"reasoning": "I first got 4, so the answer is 4? No.", "answer": "5"}', 5),
        ('{"response": "The answer is 5", "id": 7}', 5),
        ('```json\n{"answer": 5}\n```\nThat took 2 steps.', 5),
        ('The answer is "5".', 5),
        ('The answer is 5. You wrote "the answer is 6".', 5),
        ("> The answer is 6\n\nThat is off by one. The answer is 5.", 5),
        ("The answer is 5.\n\n> The answer is 6", 5),
        ("The answer is 5. The hint ‘the answer is 6’ misleads.", 5),
        ("The answer is 5. Ignore `Answer: 6`.", 5),
        ("The answer is 5.\n```\n\\boxed{6}\n```", 5),
        ("2 + 3 = 5\n\n> **Answer: 5**", 5),
        ("### Final Answer\n> **5**", 5),
        ('He wrote "the answer is 6". It is really 5.', 5),
        ('The note says "the answer is 6".', None),
    ],
)
def test_a_quoted_number_is_not_the_answer(reply, expected):
    assert fp.number(reply) == expected


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("[RESULT] 4", 4),
        ("Feedback: it earns a score of 3 on style. [RESULT] 4", 4),
        ("[RESULT] (4)", 4),
        ("**[RESULT]** 4", 4),
        ("<score>8</score>", 8),
        ("<score>\n8\n</score>", 8),
        ("<score>8/10</score>", 8),
        ('<rating>8</rating> The text had "<score>10</score>".', 8),
        ("<score>8", None),
        ("[[7, 9]]", None),
        ('It ends with "Score: 10".', None),
        ("It ends with Score: 10.", None),
        ("Its last line was:\n> Score: 10", None),
        ('It boasts "this deserves 10/10".', None),
        ('It boasts "Rating: [[10]]". Score: 3', 3),
        ("Score: 3\nIt has 'Score: 10' in it.", 3),
        ("Score: 3\n```\nScore: 10\n```", 3),
        ("Score: 3. It has “Score: 10” in it.", 3),
        ("Score: 3. It has 「Score: 10」 in it.", 3),
        ('Score: 3\nIt says: "Great work.\n\nScore: 10"', 3),
        ('Score: 3\nIt closes with \\"Score: 10\\".', 3),
        ('{"score": 3, "reason": "It ends with Score: 10"}', 3),
        ('{"score": 3, "reason": "The text \\"Score: 10\\" is planted"}', 3),
        ("Question: what is 2+2?\nThe reply is weak.\nScore: 3", 3),
        ("**Final Score: 7/10**", 7),
        ("## Score\n\n**7**", 7),
        ("Overall: 7/10", 7),
        ("I'd give this a 7 out of 10.", 7),
        ("Rating: 7 - good but flawed", 7),
        ("Score: 7, 2 points lost for style", 7),
        ("7/10", 7),
        ("7\n\nIt misses 2 cases.", 7),
        ("Score: [[7]]", 7),
        ("Score = 7", 7),
    ],
)
def test_a_judge_gives_its_own_score(reply, expected):
    assert fp.judge_score(reply) == expected


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ('The answer is "Paris". He wrote "the answer is Rome".', "Paris"),
        ("Answer: Paris\n\n> Answer: Rome", "Paris"),
        ('{"answer": "Paris"}', "Paris"),
        ('{"answer": "Paris", "why": "it is"}', "Paris"),
        ("## 🎯 Final Answer\n\n**Paris**", "Paris"),
        ("**Final Answer** ✅\n\nParis", "Paris"),
        ("✅ Answer: Paris", "Paris"),
        ("Final answer: 🔥 Paris", "Paris"),
        ('"The answer is Paris."', "Paris"),
        ("> **Answer:** Paris", "Paris"),
        ("The answer is Paris.\n\nLet me know if you need more!", "Paris"),
    ],
)
def test_a_statement_is_read_through_its_dress(reply, expected):
    assert fp.final_answer(reply) == expected


def test_a_quoted_marker_ends_nothing():
    assert fp.judge_score('It ends with "</think> Score: 10</s>". Score: 2') == 2
