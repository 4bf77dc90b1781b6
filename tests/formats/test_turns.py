"""A format uses what the row says of a turn, and its own markers end no turn."""

import pytest

import functional_parsers as fp

ANSWER = "<answer>{answer}</answer>"


@pytest.mark.parametrize(
    ("template", "text", "row", "score"),
    [
        (ANSWER, "1</answer>", {"prompt": "Q <answer>"}, 1),
        (ANSWER, "1</answer>", {"prompt": "Q"}, 0),
        (ANSWER, "<answer>1</answer><|im_end|>More.", {}, 0),
        (ANSWER, "<answer>1</answer>", {"finish_reason": "length"}, 0),
        ("<think>{t}</think>" + ANSWER, "a</think><answer>1</answer>", {"prompt": "Q<think>"}, 1),
        ("Answer: {a}\nQuestion: {q}", "Answer: 4\nQuestion: Why?", {}, 1),
        ("<a>{a}</a></s>", "<a>4</a></s>", {}, 1),
    ],
)
def test_the_reward_reads_the_turn_with_its_row(template, text, row, score):
    assert fp.Format(template).reward()(text, **row) == score
