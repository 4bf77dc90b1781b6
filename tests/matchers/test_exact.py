import json

import pytest

import functional_parsers as fp

lenient = fp.ExactMatch(ignore_punctuation=True, ignore_spaces=True)


@pytest.mark.parametrize(
    ("answer", "reference"),
    [
        *[("-$5", "$5"), ("-.5", ".5"), ("–5", "5"), ("−5", "5"), ("- 5", "5"), ("-(5)", "5")],
        *[(r"-\,5", "5"), ("-x", "x"), (r"-\pi", r"\pi"), ("1:30", "130"), ("1,5", "15")],
    ],
)
def test_a_sign_or_a_separator_in_a_number_is_no_punctuation(answer, reference):
    assert not lenient(answer, reference) and not lenient(reference, answer)


@pytest.mark.parametrize(
    ("answer", "reference"),
    [
        ("–5", "-5"),
        ("− 5.", "-5"),
        ("1,000", "1000"),
        ("well-known", "wellknown"),
        ("- Oslo", "Oslo"),
    ],
)
def test_other_marks_are(answer, reference):
    assert lenient(answer, reference)


@pytest.mark.parametrize(
    ("answer", "reference", "expected"),
    [
        ("−5", -5, True),
        ("- 5", -5, True),
        ("- 5", 5, False),
        ("1,2", 12, False),
        (((1, 2), (3, 4)), [[1, 2], [3, 4]], True),
        (((1, 2), (3, 4)), "[[1, 2], [3, 4]]", True),
        (((1, 2), (3, 4)), [[1, 2], [3]], False),
        ({"a": (1,)}, {"a": [1.0]}, True),
        ({"a": True}, {"a": 1}, False),
        ([False], "[0]", False),
    ],
)
def test_data_is_compared_by_value_at_every_depth(answer, reference, expected):
    assert fp.exact_match(answer, reference) is expected


@pytest.mark.parametrize(("answer", "status"), [("Oslo", "failed"), ('{"city": "Rome"}', "wrong")])
def test_a_dict_can_only_be_the_reference_of_a_dict(answer, status):
    assert fp.Reward(fp.Tag("a")).grade(f"<a>{answer}</a>", {"city": "Oslo"}).status == status


ADD = {"name": "add", "arguments": {"a": 1}}
CALLED = f"<tool_call>{json.dumps(ADD)}</tool_call>"


@pytest.mark.parametrize("matcher", [fp.exact_match, fp.set_match])
@pytest.mark.parametrize("spelt", [list, json.dumps])
@pytest.mark.parametrize(
    ("calls", "status"),
    [
        ([ADD], "correct"),
        ([{"type": "function", "function": {"name": "add", "arguments": '{"a": 1}'}}], "correct"),
        ([{"type": "tool_use", "name": "add", "input": {"a": 1.0}}], "correct"),
        ([{"name": "add", "arguments": {"a": True}}], "wrong"),
        ([{"name": "add"}], "wrong"),
        ([ADD, {"name": "stop", "arguments": {}}], "wrong"),
        ([{"tool": "add"}], "failed"),
    ],
)
def test_expected_calls_may_be_dicts_or_json(matcher, spelt, calls, status):
    assert fp.Reward(fp.tool_calls, matcher).grade(CALLED, spelt(calls)).status == status


@pytest.mark.parametrize("reference", [ADD, json.dumps(ADD), [ADD, {"name": "stop"}]])
def test_one_call_may_have_one_reference_or_several(reference):
    assert fp.Reward(fp.pipe(fp.tool_calls, fp.Key(0)))(CALLED, reference) == 1


@pytest.mark.parametrize("reference", [ADD, json.dumps(ADD), [[{"name": "stop"}], [ADD]]])
def test_a_lone_call_is_a_list_of_one_and_lists_of_calls_are_alternatives(reference):
    assert fp.Reward(fp.tool_calls)(CALLED, reference) == 1
