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
        ("It prints:\n6\nThat is wrong.", None),
    ],
)
def test_judge_score(reply, expected):
    assert fp.judge_score(reply) == expected


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("[[7, 9]]", (7, 9)),
        ("A is terse. Scores: 7, 9", (7, 9)),
        ("7 9\nThe second is fuller.", (7, 9)),
        ('[[2, 9]] A ends with "[[10, 1]]".', (2, 9)),
        ("[[7]]", None),
        ("[[7, 11]]", None),
    ],
)
def test_a_pair_of_scores(reply, expected):
    assert fp.JudgeScore(pair=True)(reply) == expected


def test_each_of_a_pair_is_normalized():
    assert fp.JudgeScore(1, 5, normalize=True, pair=True)("[[1, 4]]") == (0, 0.75)


def test_two_scores_are_not_read_as_one():
    assert "pair=True" in fp.explain(fp.judge_score, "[[7, 9]]").reason


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("Score on a scale of 1 to 5: 4", 4),
        ("Rating (on a scale from 1 to 5): 4", 4),
        ("Score from 1 to 5: 4", 4),
        ("Score 1-5: 4", 4),
        ("Score [1-5]: 4", 4),
        ("Score (1 to 5): 4", 4),
        ("Score on a 1-5 scale: 4", 4),
        ("Score on a 5-point scale: 4", 4),
        ("On a scale of 1 to 5, I give it a 4.", 4),
        ("Score on a scale of 1 to 10: 4", None),
        ("Score (out of 10): 4", None),
        ("Score: 2/5\nA score of 5 requires citations.", 2),
        ("Score: 2\nTo get a score of 5, add citations.", 2),
        ("Score: 2\nIt falls short of a score of 5.", 2),
        ("Score: 2\nThe maximum score is 5.", 2),
        ("I give it a score of 2. A score of 5 requires citations.", 2),
        ("A score of 5 requires citations.", None),
        ("A score of 4 is appropriate.", 4),
        ("Score: 2\nOn reflection, my final score is 3.", 3),
        ("It deserves a score of 4 because it is clear.", 4),
    ],
)
def test_words_about_the_scale_are_not_the_score(reply, expected):
    assert fp.JudgeScore(1, 5)(reply) == expected
