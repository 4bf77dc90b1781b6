import pytest

import functional_parsers as fp


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("7", 7),
        ("**Score:** 7.5/10\n\nIt misses 2 cases.", 7.5),
        ("The answer is 3, which is wrong. Rating: [[2]]", 2),
        ("[[0]]", 0),
        ("Clarity score: 9\nOverall score (0-10): 6", 6),
        ('{"reason": "3 errors", "score": 4}', 4),
        ("<score>8</score>", 8),
        ("It solves 2/3 of the cases, so 6 out of 10.", 6),
        ("I would give it an 8.", 8),
        ("评分：9", 9),
        ("Score: 4\nWait, I misread it.\nScore: 9", 9),
        ("Score: 11", None),
        ("Score: -1", None),
        ("Score: 4/5", None),
        ("Score: 6-7", None),
        ("Score: 6 or 7", None),
        (r"The answer is \boxed{7}.", None),
        ("It has 3 errors.", None),
    ],
)
def test_judge_score(reply, expected):
    assert fp.judge_score(reply) == expected
