"""A format gives a whole answer that the reply stands by, or none."""

from dataclasses import dataclass

import pytest

import functional_parsers as fp

F = fp.Format
WHOLE = F("<answer>{a}</answer>", a=int)
THOUGHT = F("<think>{t}</think>\n<answer>{a}</answer>")
ITEMS, STEPS = F("<i>{x}</i>", x=int), F("Step {n}: {x}", n=int).many()
EDIT = "<<<<<<< SEARCH\n{old}\n=======\n{new}\n>>>>>>> REPLACE"
EDITS = F(EDIT, old=fp.verbatim, new=fp.verbatim, pick="all")


@dataclass
class Notes:
    a: int
    b: list[int]


@pytest.mark.parametrize(
    ("format", "text", "value"),
    [
        (F("The answer is {a}."), "The answer is 3.5.", "3.5"),
        (F("The answer is {a}.", a=int), "The answer is 3.5.", None),
        (F("The answer is {a}"), "The answer isn't 5", None),
        (F("Score: {a}/10", a=int), "Score: 7/100", None),
        (F(r"\boxed{{{a}}}"), r"\boxed{\frac{1}{2}}, {x}", r"\frac{1}{2}"),
        (F(r"\boxed{{{a}}}"), r"\boxed{\frac{1}{2}", None),
        (F("Finish[{a}]"), "Finish[a[0] + 1]", "a[0] + 1"),
        (F("Answer: {a}", a=list[int]), "Answer: [1] or [2]", None),
        (WHOLE, "<answer>1</answer> no: <answer>2.5</answer>", None),
        (WHOLE, "As <answer>N</answer>: <answer>2</answer>, in <answer></answer> tags", 2),
        (F("<a>{a}</a>", a=int, pick="only"), "<a>x</a> <a>2</a>", None),
        (F("<a>{a}</a>", a=int, pick="first"), "<a>2</a> <a>x</a>", 2),
        (THOUGHT, "<think>a</think><answer>1</answer>\nWait.\n<answer>2</answer>", None),
        (THOUGHT, "<think>a</think><answer>1</answer><think>no wait", None),
        (THOUGHT, "<think>a</think><answer>1</answer> I used <answer></answer> tags.", "1"),
        (THOUGHT, "<think>a</think><answer>1</answer> between <answer> and </answer>", "1"),
        (WHOLE, "<answer>4</answer> in <answer>...</answer> tags", 4),
        (F("Result: {a}", a=dict), 'Result: {"a": 1} [end of text]', {"a": 1}),
        (F.of(Notes), "<a>1</a>\n<b>2</b>\nand\n<b>3</b>", None),
        (ITEMS.many(), "<i>1</i><i>x</i><i>3</i>", None),
        (ITEMS.many(), "<i>1</i>, <i>2</i>", None),
        (ITEMS.many(at_most=2), "<i>1</i><i>2</i><i>3</i>", None),
    ],
)
def test_a_value_is_whole_or_there_is_none(format, text, value):
    trace = fp.explain(format, text)
    assert (trace.value and trace.value["a"]) == value
    assert value is not None or trace.reason


def test_a_numbered_marker_s_word_may_stand_in_a_field():
    text = "Step 1: add\nStep 2: take Step 1 again, Stepan\nStep 3: done"
    assert [step["n"] for step in STEPS(text)] == [1, 2, 3] and STEPS.reward()(text) == 1
    assert STEPS("Step 1: add\nStep 2: as in Step 1: add")[1]["x"] == "as in Step 1: add"


def test_a_numbered_episode_keeps_every_step():
    numbers = {"n": int, "m": int}
    step = F("Thought {n}: {t}\nAction {m}: {tool}[{arg}]\nObservation {k}: {o}", k=int, **numbers)
    episode = F("{steps}Thought {n}: {t}\nAction {m}: Finish[{a}]", steps=step.many(), **numbers)
    text = (
        "Thought 1: a\nAction films, then.\nAction 1: Search[b]\n"
        "Observation 1: ['Thought experiment']\nThought 2: c\nAction 2: Finish[d]"
    )
    assert episode(text)["steps"][0]["o"] == "['Thought experiment']"
    assert episode(text.replace("['Thought experiment']", "")) is None


def test_under_pick_all_a_turn_is_one_or_more():
    edits = ({"old": "a", "new": "b"}, {"old": "", "new": "  c"})
    text = EDITS.write(edits)
    assert (EDITS(text), EDITS.reward()(text), EDITS.reward()("")) == (edits, 1, 0)


def test_a_field_that_opens_the_template_holds_no_marker():
    with_a_path = F("{path}\n" + EDIT, pick="all")
    text = "f.py\n" + EDITS.write([{"old": "a", "new": "b"}, {"old": "c", "new": "d"}])
    assert with_a_path(text) == ({"path": "f.py", "old": "a", "new": "b"},)


def test_an_invented_output_of_a_tool_is_not_the_format():
    assert WHOLE.reward()("<tool_response>x</tool_response><answer>1</answer>") == 0


def test_the_alternative_that_reads_back_is_written():
    assert (F("N: {x}", x=int) | F("S: {x}")).write({"x": "hi"}) == "S: hi"


def test_a_fixed_tuple_is_described():
    assert "[[integer, string], ...]" in F("<a>{a}</a>", a=list[tuple[int, str]]).instruction
