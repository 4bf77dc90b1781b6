"""A span is right or absent."""

from operator import attrgetter

import pytest

import functional_parsers as fp

TEXT = '<think>hm</think>abc <answer>ABC</answer> {"a": "it is 42"} ok'


@pytest.mark.parametrize(
    ("steps", "marked"),
    [
        ((fp.split_think, fp.Key("reasoning")), None),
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
