from decimal import Decimal
from fractions import Fraction

import pytest
from toolz import curry

import functional_parsers as fp

from ..chat import assistant


@pytest.mark.parametrize(
    ("completion", "reference", "status", "reason"),
    [
        (r"\boxed{4}", 4, "correct", None),
        ([assistant(r"\boxed{4}")], ["5", "4.0"], "correct", None),
        (r"\boxed{4}", ["many", 4], "correct", None),
        (r"\boxed{4}", "5", "wrong", None),
        (r"\boxed{many}", "5", "wrong", None),
        (r"<think>\boxed{4}</think>Hm.", "4", "no_answer", "there is no \\boxed{…}"),
        (None, "4", "no_answer", "the input was None"),
        (r"\boxed{4}", ["many", 5], "failed", "the reference 'many' is not a number"),
        (r"\boxed{4}", None, "failed", "there is no reference"),
        (r"\boxed{4}", float("nan"), "failed", "there is no reference"),
        (r"\boxed{4}", [], "failed", "there is no reference"),
    ],
)
def test_a_grade_tells_a_wrong_answer_from_a_broken_grader(completion, reference, status, reason):
    reward = fp.Reward(fp.boxed, fp.number_match)
    grade = reward.grade(completion, reference)
    assert (grade.status, grade.reason) == (status, reason)
    assert grade.score == reward(completion, reference, prompt="?") == float(status == "correct")


def test_reasoning_is_stripped_unless_the_extractor_or_read_says_otherwise():
    unfinished = [assistant(r"<think>\boxed{4}")]
    own = fp.first_of(fp.pipe(fp.StripThink(keep_unfinished=True), fp.boxed))
    assert fp.Reward(fp.boxed)(unfinished, "4") == 0
    assert (
        fp.Reward(own)(unfinished, "4")
        == fp.Reward(fp.boxed, keep_unfinished=True)(unfinished, "4")
        == 0
    )
    assert fp.Reward(own, keep_unfinished=True)(unfinished, "4") == 1
    assert fp.Reward(fp.boxed, read=fp.reply_text)(unfinished, "4") == 1


def test_a_messages_own_tool_calls_can_be_rewarded():
    message = assistant(None, tool_calls=[{"name": "add", "args": {}}])
    assert fp.Reward(fp.pipe(fp.tool_calls, fp.Key(0)))(message, fp.ToolCall("add", {})) == 1


@pytest.mark.parametrize(
    ("reward", "name"),
    [
        (fp.Reward(fp.pipe(fp.boxed, str.upper), lambda a, b: a == b), "str_upper_lambda"),
        (fp.Reward(curry(str.split, sep=",")), "split_exact_match"),
    ],
)
def test_a_reward_is_named_for_its_last_step_and_its_matcher(reward, name):
    assert reward.__name__ == name


def test_rewards_work_in_a_rubric_under_their_names():
    rewards = [
        fp.Reward(fp.Tag("a")),
        fp.Reward(len, lambda a, b: a > 1, name="long"),
        fp.think_format,
    ]
    metrics = fp.Rubric([*rewards, fp.TagFormat("a")]).score("<a>4</a>", "4").metrics
    assert metrics == {"tag_exact_match": 1, "long": 1, "think_format": 0, "tag_format": 1}


@pytest.mark.parametrize(
    ("matcher", "answer", "reference", "expected"),
    [
        (fp.exact_match, "a", "a ", False),
        (fp.exact_match, "", "", True),
        (fp.exact_match, None, None, False),
        (fp.exact_match, "1.0", "1", False),
        (fp.exact_match, Decimal("1200.0"), "1,200", True),
        (fp.exact_match, "0", 0, True),
        (fp.exact_match, "0 or 1", 0, False),
        (fp.exact_match, False, "No", True),
        (fp.exact_match, {"a": [1]}, '{"a": [1]}', True),
        (fp.exact_match, [1, 2], [1, 2], True),
        (fp.exact_match, ("a", "b"), ["a", "b"], True),
        (fp.ExactMatch(ignore_case=True), "STRASSE", "Straße", True),
        (fp.ExactMatch(ignore_spaces=True), " a  b", "ab", True),
        (fp.ExactMatch(ignore_punctuation=True), "«yes»!", "yes", True),
        (fp.ExactMatch(ignore_punctuation=True), "-1.5", "15", False),
        (fp.ExactMatch(ignore_punctuation=True), "?", "!", False),
        (fp.number_match, Fraction(1, 10), 0.1, True),
        (fp.number_match, 1 / 3, "1/3", True),
        (fp.number_match, "10000000000000001", "10000000000000000", False),
        (fp.number_match, "18", "He has 3 * 6.\n#### 18", True),
        (fp.number_match, "50%", "0.5", False),
        (fp.number_match, float("inf"), "1", False),
        (fp.NumberMatch(abs_tol=0.1), "1.1", 1, True),
        (fp.NumberMatch(rel_tol=0.01), "102", 100, False),
        (fp.NumberMatch(decimals=0), "2.5", 3, True),
        (fp.NumberMatch(percent=True), "0.5", "50%", True),
    ],
)
def test_matchers(matcher, answer, reference, expected):
    assert matcher(answer, reference) is expected


@pytest.mark.parametrize(
    ("build", "cause"),
    [
        (lambda: fp.Reward("boxed"), "extractor must be a step"),
        (lambda: fp.Reward(fp.boxed, fp.MathMatch), "matcher must be a function"),
        (lambda: fp.NumberMatch(abs_tol=-1), "0 or more"),
        (lambda: fp.NumberMatch(abs_tol="5"), "must be a number"),
        (lambda: fp.TagFormat(["a", "a"]), "different names"),
        (lambda: fp.JudgeScore(5, 1), "low must be below"),
    ],
)
def test_a_bad_option_is_named(build, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        build()
