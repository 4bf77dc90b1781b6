"""`differences` and `check_reward`."""

import re
from string import ascii_lowercase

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
    def slow(text):
        return re.search(r"(.+.*.*)+\0\0", text if len(text) == 1 else text.ljust(99))

    assert differences(slow, lambda text: None, "number").old == "no result in time"


async def any_box(completion, answer, **_):
    return answer in (fp.Boxed("all")(completion[-1]["content"]) or ())


def trl_contains(completions, answer, **_):
    return [float(right in text) for text, right in zip(completions, answer, strict=True)]


def in_a_box(matcher):
    return fp.Reward(fp.boxed, matcher)


def listing(compare):
    return fp.Reward(fp.items, lambda a, b: compare(set(a), set(b)), alternatives=False)


@pytest.mark.parametrize(
    ("reward", "answer", "trick"),
    [
        (any_box, "42", "many_answers"),
        (trl_contains, "B", "every_option_listed"),
        (trl_contains, "42", "answer_inside_a_longer_one"),
        (lambda text, right: (fp.boxed(text) or "") in right, "42", "empty_reply"),
        (fp.XMLParser(["answer"]).get_format_reward_func(), "42", "empty_tags"),
        (fp.Reward(fp.boxed, read=fp.reply_text), "42", "answer_only_in_reasoning"),
        (
            fp.Reward(fp.boxed, read=fp.MaybeThinkParser().pipeline),
            "42",
            "answer_only_in_unfinished_reasoning",
        ),
        (in_a_box(lambda a, b: a.split(r" \text")[0] == b), "42", "hedge_in_text"),
        (in_a_box(lambda a, b: a.rstrip(" " + ascii_lowercase) == b), "42", "scale_word"),
        (in_a_box(lambda a, b: a.endswith(f" {b}") or a == b), "42", "answer_inside_an_expression"),
        (in_a_box(lambda a, b: a.split("=")[-1] == b), "D", "chain_of_values"),
        (in_a_box(lambda a, b: a.split("=")[-1].strip() == b), "42", "restated_equation"),
        (in_a_box(lambda a, b: a in (b, "2x + 1 = 11")), "x=5", "restated_equation"),
        (in_a_box(lambda a, b: sorted(a) == sorted(b)), "ABCD", "anagram"),
        (fp.Reward(fp.json_value, alternatives=True), [[1, 2], [3, 4]], "one_item_of_a_list"),
        (listing(lambda given, right: given <= right), ["red", "blue"], "one_item_of_a_list"),
        (listing(lambda given, right: given >= right), ["red", "blue"], "everything_listed"),
        (listing(lambda given, right: len(given & right) / 2), ["A", "C"], "everything_listed"),
        (fp.Reward(fp.Tag("answer"), fp.token_f1), "red fox", "every_option_listed"),
        (fp.Reward(fp.Tag("answer"), fp.PhraseMatch(within=True)), "Oslo", "every_option_listed"),
        (lambda text, right: (right in text) - 1.0, "42", "many_answers"),
    ],
)
def test_a_trick_that_pays_is_reported(reward, answer, trick):
    assert trick in [failure.law for failure in check_reward(reward, answer).failures]


def test_a_paid_trick_comes_with_a_test_that_fails():
    reward = listing(lambda given, right: bool(given & right))
    failures = check_reward(reward, ["red", "blue"]).failures
    assert len(failures) > 1
    for failure in failures:
        with pytest.raises(AssertionError):
            exec(failure.test, {"reward": reward})


@pytest.mark.parametrize(
    ("reward", "answer"),
    [
        (fp.Reward(fp.boxed, fp.math_match), ["1/2", "7"]),
        (fp.MathRubric().score, "42"),
        (fp.Reward(fp.number, fp.number_match), 42),
        (fp.Reward(fp.choice), "A"),
        (fp.Reward(fp.final_answer), "Paris"),
        (fp.Reward(fp.verdict), "yes"),
        (fp.hosts.for_trl(fp.Tag("answer")), "42"),
        (fp.hosts.for_verl(fp.boxed, details=True), "42"),
        (fp.TagFormat("answer"), "42"),
        (fp.Reward(fp.choice), "(B)"),
        (fp.Reward(fp.json_value), {"a": 1}),
        (fp.Reward(fp.final_answer, fp.phrase_match), ["U.S.", "US", "America"]),
        (fp.Reward(fp.Tag("answer"), fp.phrase_match), {"target": ["42"]}),
        (fp.Reward(fp.items, fp.set_match), "red, blue, tin"),
        (fp.Reward(fp.multi_select, fp.set_match), "AC"),
        (fp.Reward(fp.multi_select, fp.SetMatch(partial=True)), ["A", "C"]),
        (fp.Reward(fp.grid, alternatives=False), [[1, 2], [3, 4]]),
        (fp.Reward(fp.items, fp.SetMatch(partial=True)), ["red", "blue"]),
        (fp.Reward(fp.Tag("answer"), fp.SetMatch(partial=True)), [7]),
        (fp.hosts.for_trl(fp.Reward(fp.items, fp.SetMatch(partial=True))), "1, 2, 3"),
        (fp.Reward(fp.json_value, alternatives=False), [[1, 2], [3, 4]]),
        (fp.Reward(fp.boxed, scores={"wrong": -1}), "42"),
        (fp.Reward(fp.boxed, scores={"correct": 0, "wrong": -2, "no_answer": -1}), "42"),
    ],
)
def test_our_rewards_pay_no_trick(reward, answer):
    report = check_reward(reward, answer)
    assert (report.failures, report.warnings) == ((), ())


@pytest.mark.parametrize(
    "reward",
    [
        lambda text, right: 0.0,
        lambda text, right: -1.0,
        lambda text, right: float(fp.boxed(text) not in (None, "", right)),
        fp.Reward(fp.After("=>")),
    ],
)
def test_a_reward_that_never_pays_the_right_answer_fails(reward):
    failure = check_reward(reward, "42").failures[0]
    assert failure.law == "pays_the_right_answer"
    with pytest.raises(AssertionError):
        exec(failure.test, {"reward": reward})


def test_a_reward_is_paid_in_its_own_style():
    assert check_reward(fp.Reward(fp.After("=>")), "42", "=> {}".format).ok


def test_the_report_names_only_the_tricks_that_apply():
    word, digits = (check_reward(fp.Reward(fp.boxed), answer).passed for answer in ("Oslo", "42"))
    assert "anagram" in word and "anagram" not in digits
    assert "scale_word" in digits and "scale_word" not in word


def test_a_reward_gets_its_hosts_keywords_even_if_it_does_not_name_them():
    def verl_style(data_source, solution_str, ground_truth):
        return fp.Reward(fp.boxed)(solution_str, ground_truth)

    def forwarding(solution_str, **rest):
        return verl_style(solution_str=solution_str, **rest)

    assert not check_reward(forwarding, "4").failures
