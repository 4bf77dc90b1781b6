import pytest

import functional_parsers as fp

UNSURE = "The nail is 2 inches long. The ruler is 12 inches long."


@pytest.mark.parametrize(
    ("step", "reply"),
    [
        (fp.number, "The answer is 7."),
        (fp.choice, r"\boxed{B}"),
        (fp.verdict, "Verdict: no"),
        (fp.judge_score, "Score: 7"),
        (fp.final_answer, "Answer: Oslo"),
    ],
)
def test_a_stated_answer_is_all_but_certain(step, reply):
    assert fp.explain(step, reply).confidence == 0.99


def test_a_conclusion_is_surer_than_one_of_two_remarks():
    sure = fp.explain(fp.number, "She has 5 + 7 = 12 pens. Therefore, she has 12 pens.")
    assert fp.explain(fp.number, UNSURE).confidence < 0.9 < sure.confidence <= 1


@pytest.mark.parametrize(
    ("build", "reply", "rivals"),
    [
        (fp.Number, UNSURE, ["2 (0.", "12 (0."]),
        (fp.Verdict, "Step 1 is correct. Step 2 is wrong.", ["True (0.", "False (0."]),
        (fp.Choice, "It is (A). It is (B).", ["A (0.", "B (0."]),
    ],
)
def test_below_min_confidence_the_reason_names_the_rivals(build, reply, rivals):
    confidence = fp.explain(build(), reply).confidence
    assert build(min_confidence=confidence)(reply) is not None
    trace = fp.explain(build(min_confidence=min(confidence + 0.001, 1)), reply)
    assert trace.value is None
    assert all(rival in trace.reason for rival in rivals)


@pytest.mark.parametrize("value", [-0.1, 95, "high", float("nan")])
def test_min_confidence_is_a_share(value):
    with pytest.raises((TypeError, ValueError), match="min_confidence"):
        fp.Number(min_confidence=value)


def test_candidates_are_in_reading_order_and_one_value_has_one_share():
    reply = "<think>9</think>Tom has 3 cats. He buys 2, so 3 + 2 = 5. He has 5 cats."
    found = fp.candidates(fp.number, reply)
    assert [reply[slice(*one.span)] for one in found] == ["3", "2", "5", "5"]
    assert found[2].confidence == found[3].confidence == fp.explain(fp.number, reply).confidence
    assert sum(one.confidence for one in found[:3]) <= 1.00001


def test_a_candidate_shows_its_weightiest_features():
    (found,) = fp.candidates(fp.verdict, "So it is wrong.")
    sizes = [abs(float(feature.split()[-1])) for feature in found.rule.split("; ")]
    assert "opens: so +" in found.rule
    assert len(sizes) == 3 and sizes == sorted(sizes, reverse=True)


def test_a_later_hedge_vetoes_a_result_that_it_repeats():
    assert fp.number("We get 5 + 7 = 12. So 12 it is. Well, there are 12 or 15.") is None
