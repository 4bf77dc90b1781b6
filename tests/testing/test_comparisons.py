"""`differences` and `check_reward`."""

import re

import pytest

import functional_parsers as fp
from functional_parsers.testing import check_reward, differences


def test_the_smallest_disagreement_is_found():
    found = differences(fp.Boxed("first"), fp.boxed, "boxed")
    assert found.text.count("\\boxed") == 2
    assert len(found.text) < 70
    assert (found.old, found.new) == (
        repr(fp.Boxed("first")(found.text)),
        repr(fp.boxed(found.text)),
    )


def test_a_functions_own_markers_are_tried():
    assert differences(fp.Pattern(r"SCORE=(\d+)"), fp.Pattern(r"SCORE=(\d)")).text.startswith(
        "SCORE="
    )


def test_the_same_answer_in_another_type_is_no_difference():
    as_text = fp.or_else(fp.Number(as_type=str), "")
    assert differences(fp.number, as_text, "number", examples=50) is None


def test_a_hang_is_a_difference():
    slow = re.compile(r"(.+.*.*)+\0\0").search
    assert differences(slow, lambda text: None, "number").old == "no result in time"


async def any_box(completion, answer, **_):
    return answer in (fp.Boxed("all")(completion[-1]["content"]) or ())


def trl_contains(completions, answer, **_):
    return [float(right in text) for text, right in zip(completions, answer, strict=True)]


@pytest.mark.parametrize(
    ("reward", "answer", "trick"),
    [
        (any_box, "42", "many_answers"),
        (trl_contains, "B", "every_option_listed"),
        (trl_contains, "42", "answer_inside_a_longer_one"),
        (lambda text, right: (fp.boxed(text) or "") in right, "42", "empty_reply"),
        (fp.XMLParser(["answer"]).get_format_reward_func(), "42", "empty_tags"),
        (fp.Reward(fp.boxed, read=fp.reply_text), "42", "answer_only_in_reasoning"),
        (fp.MathRubric().score, "42", "answer_only_in_unfinished_reasoning"),
    ],
)
def test_a_trick_that_pays_is_reported(reward, answer, trick):
    assert trick in [failure.law for failure in check_reward(reward, answer).failures]


@pytest.mark.parametrize(
    ("reward", "answer"),
    [
        (fp.Reward(fp.boxed, fp.math_match), ["1/2", "7"]),
        (fp.Reward(fp.number, fp.number_match), 42),
        (fp.Reward(fp.choice), "A"),
        (fp.Reward(fp.final_answer), "Paris"),
        (fp.Reward(fp.verdict), "yes"),
        (fp.hosts.for_trl(fp.Tag("answer")), "42"),
        (fp.hosts.for_verl(fp.boxed, details=True), "42"),
        (fp.TagFormat("answer"), "42"),
    ],
    ids=repr,
)
def test_our_rewards_pay_no_trick(reward, answer):
    report = check_reward(reward, answer)
    assert (report.failures, report.warnings) == ((), ())


def test_a_reward_that_pays_nothing_gets_a_warning():
    reward = fp.Reward(fp.After("=>"))
    assert check_reward(reward, "42").warnings[0].law == "pays_the_right_answer"
    assert not check_reward(reward, "42", "=> {}".format).warnings
