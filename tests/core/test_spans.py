"""A span is right or absent."""

from operator import attrgetter

import pytest

import functional_parsers as fp

TEXT = '<think>hm</think>abc <answer>ABC</answer> {"a": "it is 42"} ok'


@pytest.mark.parametrize(
    ("steps", "marked"),
    [
        ((fp.split_think, fp.Key("reasoning")), "hm"),
        ((fp.split_think, attrgetter("reasoning")), None),
        ((fp.split_think, fp.Key("reply"), fp.Tag("answer")), "ABC"),
        ((fp.strip_think, str.lower, fp.Tag("answer")), None),
        ((fp.Tag("answer"), str.lower), "ABC"),
        ((fp.json_value, fp.Key("a"), fp.number), "42"),
    ],
)
def test_a_span_marks_what_the_answer_was_read_from(steps, marked):
    trace = fp.explain(fp.pipe(*steps), TEXT)
    assert trace.value is not None
    assert (trace.span and trace.text[slice(*trace.span)]) == marked


def test_equal_text_elsewhere_is_not_taken_for_the_place():
    reasoning = fp.pipe(fp.split_think, fp.Key("reasoning"))
    assert fp.explain(reasoning, "<think>42</think>The answer is 42.").span in (None, (7, 9))
    assert (
        fp.explain(fp.pipe(fp.json_value, lambda d: d["a"].lower()), '{"a":"B","b":1}').span is None
    )
