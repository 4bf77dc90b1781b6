"""What `field` and `spans` read where the reply holds more than the format."""

import pytest

import functional_parsers as fp

MOVE = fp.Format("[bet {chips}]", chips=int) | fp.Format("[fold]")
TURN = fp.Format("Thought: {thought}\nAction: {tool}\nAction Input: {input}") | fp.Format(
    "Thought: {thought}\nFinal Answer: {answer}"
)
OWN_TAG = fp.Format("<notes>{notes}</notes>\n<answer>{answer}</answer>")
ANY_CASE = fp.Format("<think>{thought}</think><answer>{answer}</answer>", ignore_case=True)


@pytest.mark.parametrize(
    ("format", "name", "text", "value"),
    [
        (MOVE, "chips", "[bet 5] no wait [fold]", None),
        (MOVE, "chips", "[fold] no wait [bet 5]", 5),
        (TURN, "answer", "Final Answer: 4\nThought: no\nAction: s\nAction Input: q", None),
        (TURN, "answer", "Thought: no\nAction: s\nAction Input: q\nFinal Answer: 4", "4"),
        (TURN, "answer", "Thought: So.\nFinal Answer: 4", "4"),
        (OWN_TAG, "answer", "<notes>maybe <answer>42</answer> no", None),
        (OWN_TAG, "answer", "<notes>maybe <answer>42</answer> no</notes>", None),
        (OWN_TAG, "answer", "<notes><answer>41</answer></notes> So: <answer>42</answer>", "42"),
        (ANY_CASE, "answer", "<THINK>maybe <answer>1</answer></THINK>", None),
        (fp.Format("{working}\\boxed{{{a}}}"), "a", "\\boxed{4}", "4"),
        (fp.Format("Thought: {t} Answer: {a}"), "a", "Thought: Answer: 4", "4"),
        (fp.Format("Name: {n}, Age: {a}", a=int), "a", "Name: , Age: 4", 4),
        (fp.Format("({x},{y})", x=int, y=int), "y", "(5,100,200)", None),
    ],
)
def test_a_field_counts_only_where_it_stands_as_the_answer(format, name, text, value):
    assert format.field(name)(text) == value


def test_a_field_is_marked_in_its_trace():
    assert fp.explain(ANY_CASE.field("answer"), "<think>x</think><answer>42</answer>").span == (
        24,
        26,
    )


def test_all_spans_are_found_in_the_reasoning_too():
    text = "<think><a>1</a></think><a>2</a><think>x</think>"
    assert fp.Format("<a>{n}</a>", pick="all").spans(text) == ({"n": (10, 11)}, {"n": (26, 27)})


def test_feedback_asks_for_every_step_of_a_pipeline_and_names_no_type():
    assert "Or else" not in fp.feedback(fp.pipe(fp.Tag("a"), fp.json_value), "x")
    assert "Or else" in fp.feedback(fp.first_of(fp.Tag("a"), fp.json_value), "x")
    assert "`<answer>` is missing" in fp.feedback(ANY_CASE, "42")
