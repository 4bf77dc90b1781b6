"""A turn is read once, with all that the call holds."""

import pickle

import pytest

import functional_parsers as fp

from ..chat import assistant, user

OPENED = "<|im_start|>user\nWhat is 6*7?<|im_end|>\n<|im_start|>assistant\n<think>\n"
CALL = '<tool_call>{"name": "f", "arguments": {}}</tool_call>'
BOXED = fp.Reward(fp.boxed)


def response(content, finish_reason="stop", **choice):
    return {"choices": [{"message": assistant(content), "finish_reason": finish_reason, **choice}]}


def test_a_turn_is_the_same_raw_split_or_opened_by_the_prompt():
    turns = {
        fp.last_turn("<think>6*7</think> It is 42.<|im_end|>"),
        fp.last_turn([user("?"), assistant("It is 42.", reasoning_content="6*7")]),
        fp.last_turn("6*7</think> It is 42.", prompt=OPENED),
        pickle.loads(pickle.dumps(fp.last_turn("[THINK]6*7[/THINK]It is 42."))),
    }
    assert turns == {fp.Turn("6*7", "It is 42.", True)}


@pytest.mark.parametrize(
    ("prompt", "is_open"),
    [
        (OPENED, True),
        (OPENED + "Okay, so", True),
        pytest.param(OPENED + "Hm. " * 500, True, id="a long prefill"),
        ("User: 6*7?\nAssistant: <think>\nOkay, so", True),
        ("User: 6*7?\nAssistant: Let me solve this.\n<think>", True),
        ("[INST]6*7?[/INST][THINK]", True),
        ("<|start|>assistant<|channel|>analysis<|message|>", True),
        ([user("6*7?"), assistant("<think>\n")], True),
        (OPENED + "\n</think>\n\n", False),
        ("<|im_start|>user\nReason in <think><|im_end|>\n<|im_start|>assistant\n", False),
        ("Reason after <think> and then answer.", False),
        ("<|start|>assistant<|channel|>final<|message|>", False),
        ([user("Begin with <think>")], False),
        (None, False),
        (7, False),
    ],
)
def test_a_prompt_may_open_the_reasoning(prompt, is_open):
    grade = BOXED.grade(r"So \boxed{42}", "42", prompt=prompt)
    assert grade.status == ("no_answer" if is_open else "correct")


@pytest.mark.parametrize(
    ("text", "reply"),
    [
        ("41<|endoftext|>Human: And 6*7? 42", "41"),
        ("41</s><s>42", "41"),
        ("Not <s>41</s> but 42.</s>", "Not <s>41</s> but 42."),
        ("41<|im_start|>user\nNo.<|im_end|>\n<|im_start|>assistant\n42", "41"),
        ("41[INST]No.[/INST]42", "41"),
        ("41\nuser\nNo.\nassistant\n42", "41"),
        ("41.user\n\nNo.assistant\n\n42", "41."),
        ("41}user\nNo.\nassistant\n42", "41}"),
        ("<think>The tag </s> closes it.</think>The [INST] token.", "The [INST] token."),
        ("Table:\nuser\nalice\nmodel\nx", "Table:\nuser\nalice\nmodel\nx"),
        ("```\nx\nuser\n<tool_response>\n1\n</tool_response>\nassistant\n```\n2", "```\n2"),
        ("In \\boxed{}.\nProblem: A\n2", "In \\boxed{}.\nProblem: A\n2"),
        ("The answer is found below.\nQ: 2?\n2", "The answer is found below.\nQ: 2?\n2"),
        ("# Question 1\n#### 1\n# Question 2:\n2", "# Question 1\n#### 1\n# Question 2:\n2"),
        ("Answer: yes\nQ: 2?\nAnswer: no", "Answer: yes"),
        ("admin\nuser\nguest", "admin\nuser\nguest"),
        ("system\nuser\nassistant\ntool", "system\nuser\nassistant\ntool"),
        ("41<|endoftext|>a</think>42", "41"),
        ("<|im_start|>user\n41?<|im_end|>\n<|im_start|>assistant\n42<|im_end|>", "42"),
        ('Stop at "<|im_end|>" or `</s>`. 42', 'Stop at "<|im_end|>" or `</s>`. 42'),
        ("```\n<|im_end|>\n</think>\n```\n42", "```\n<|im_end|>\n</think>\n```\n42"),
        ('<think>He said "hi.</think>It is "5".', 'It is "5".'),
        ("<think>```py\nx\n</think>\n```py\ny\n```", "```py\ny\n```"),
        ("```py\nx\n</think>\n\n```py\ny\n```", "```py\ny\n```"),
        ('<think>a</think>{"stop": "</think>"}', '{"stop": "</think>"}'),
        ("\\boxed{1}\n\nQuestion: 2?\n\\boxed{2}", "\\boxed{1}"),
        ("The answer is 1.\nQ: 2?\nA: 2", "The answer is 1."),
        ("#### 1\n\n**Problem 2:** Go on.\n#### 2", "#### 1"),
        ("<city>Oslo</city>\nHuman: Next?\n<city>Rome</city>", "<city>Oslo</city>"),
        ("a</think>\\boxed{1}\nQuestion: 2?\nb</think>\\boxed{2}", "\\boxed{1}"),
        ("The answer is 1.\nQuestion: is it?</think>2", "2"),
        ("<plan>a</plan>\nQuestion: 2?\n2", "<plan>a</plan>\nQuestion: 2?\n2"),
        ("Answer: Let me see.\nQuestion: 2?\n2", "Answer: Let me see.\nQuestion: 2?\n2"),
        ("#### Step 1\nQuestion: 2?\n2", "#### Step 1\nQuestion: 2?\n2"),
        ("Q: 1?\n\\boxed{1}\nQ: 2?\n\\boxed{2}", "Q: 1?\n\\boxed{1}\nQ: 2?\n\\boxed{2}"),
        (f"{CALL}\nuser\n<tool_response>1</tool_response>\nassistant\n2", "2"),
        ("a<tool_response>1</tool_response><tool_response>1</tool_response>2", "2"),
        (f"<think>Look.\n{CALL}\n{CALL}", f"{CALL}\n{CALL}"),
    ],
)
def test_the_reply(text, reply):
    turn = fp.last_turn(text)
    assert (turn.reply, turn.finished) == (reply, True)


@pytest.mark.parametrize(
    ("completion", "row", "cause"),
    [
        ('<think>End with "</think>", so 4', {}, "reasoning"),
        ("<think>a<|endoftext|>b</think>4", {}, "reasoning"),
        (f"<think>{CALL} or", {}, "reasoning"),
        ('<think><tool_call>{"name": </tool_call>', {}, "reasoning"),
        ("<think>a <tool_call><answer>4</answer></tool_call>", {}, "reasoning"),
        ("<param <think>4</param>", {}, "reasoning"),
        ([assistant(None, reasoning_content="4")], {}, "reasoning"),
        ("<tool_response>4", {}, "tool's output"),
        (response("4", "length"), {}, "token limit"),
        (response("4", "content_filter"), {}, "content_filter"),
        ("4", {"finish_reason": "length"}, "token limit"),
        ([assistant("4")], {"is_truncated": True}, "token limit"),
    ],
)
def test_an_unfinished_turn_says_why_and_has_no_answer(completion, row, cause):
    assert not fp.last_turn(completion, **row).finished
    assert cause in fp.Reward(fp.or_else(str, "4")).grade(completion, "4", **row).reason
    assert fp.think_format(completion, **row) == 0


@pytest.mark.parametrize("rest", ["<|im_end|>And", "\nQuestion: And"])
def test_a_turn_that_had_ended_was_not_cut_off(rest):
    assert BOXED(response(rf"\boxed{{4}}{rest}", "length"), "4") == 1


def test_an_eval_may_read_what_was_cut_off():
    cut = response(r"\boxed{4}. Again, ag", "length")
    assert fp.Reward(fp.boxed, keep_unfinished=True)(cut, "4") == 1
    assert fp.Reward(fp.boxed, read=fp.reply_text)(cut, "4") == 0
    assert fp.Reward(fp.pipe(fp.unless_cut_off, fp.boxed), keep_unfinished=True)(cut, "4") == 0


@pytest.mark.parametrize(
    ("text", "stop", "reply"),
    [
        ("<answer>4", "</answer>", "<answer>4</answer>"),
        ("<answer>4</answer>", "</answer>", "<answer>4</answer>"),
        ("4", "</answer>", "4"),
        ("```py\nx\n", "```\n", "```py\nx\n```"),
        (r"\boxed{4", "}", r"\boxed{4}"),
        ("4", "\nQuestion:", "4"),
    ],
)
def test_a_stop_string_is_put_back_where_it_closes_something(text, stop, reply):
    assert fp.last_turn(response(text, stop_reason=stop)).reply == reply
    assert fp.last_turn(text, finish_reason="stop", stop_reason=stop).reply == reply


@pytest.mark.parametrize(
    "text",
    [
        "<|channel|>commentary to=functions.f<|message|>{}<|call|>",
        "to=self<|message|>Hm.<|eom|><|start|>assistant to=f<|message|>"
        '<atem:invoke name="f"></atem:invoke>',
        "<|content_thinking|>Hm.<|end_message|><|message_model|>"
        '<|content_invoke_tool_json|>{"name": "f", "args": {}}',
    ],
)
def test_a_message_to_a_tool_finishes_a_turn_in_channels(text):
    assert fp.Reward(fp.tool_calls, fp.set_match)(text, [fp.ToolCall("f", {})]) == 1


def test_the_host_says_how_many_turns_there_were():
    text = "1\nuser\nNo.\nassistant\n2\nuser\nNo.\nassistant\n3"
    assert [fp.last_turn(text, num_turns=n).reply for n in (None, 2, 4, 6)] == ["1", "1", "2", "3"]
    assert [turn.reply for turn in fp.all_turns(text, num_turns=6)] == ["1", "2", "3"]


def test_a_host_that_says_one_turn_ran_no_tool():
    text = "1<|im_end|><tool_response></tool_response>2"
    assert [fp.last_turn(text, num_turns=n).reply for n in (None, 2, 4)] == ["2", "1", "2"]


def test_no_fence_hides_the_hosts_own_headers():
    text = "```\nI guess.user\nIt is 4.\nassistant\n```\nOK"
    assert fp.last_turn(text, num_turns=4).reply == "```\nOK"


def test_read_gets_no_reasoning_that_the_prompt_opened_and_that_never_ended():
    reward = fp.Reward(fp.boxed, read=fp.pipe(fp.reply_text, fp.strip_think))
    assert [reward(text, "4", prompt=OPENED) for text in (r"\boxed{4}", r"</think>\boxed{4}")] == [
        0,
        1,
    ]


def test_one_branch_shows_no_reasoning_to_another():
    lenient = fp.pipe(fp.StripThink(leading=True), fp.Tag("a"))
    assert fp.Reward(fp.first_of(lenient, fp.boxed))(r"Hi <think>\boxed{4}</think> no", "4") == 0


def test_every_turn_of_an_episode():
    look = {"type": "function", "function": {"name": "look", "arguments": "{}"}}
    episode = [assistant(None, tool_calls=[look]), user("a door"), assistant("<think>a</think>b")]
    assert [turn.reply for turn in fp.all_turns(episode)] == ["", "b"]
    calls = fp.pipe(fp.all_turns, fp.each(fp.tool_calls))
    assert calls(episode) == ((fp.ToolCall("look", {}),), None)
    assert fp.all_turns([user("?")]) is fp.last_turn([user("?")]) is None


def test_our_steps_take_a_turn_and_a_plain_function_gets_it_whole():
    steps = fp.fields(n=fp.number, why=fp.Tag("think"), text=fp.reply_text, whole=type)
    found = fp.pipe(fp.last_turn, steps)("<think>3</think>It is 4.")
    assert found == {"n": 4, "why": "3", "text": "It is 4.", "whole": fp.Turn}


def test_the_facades_pay_neither_unfinished_reasoning_nor_empty_tags():
    assert fp.MathRubric().score(r"<think>\boxed{3}", "3").reward == 0
    assert fp.MathRubric().score(rf"<think>\boxed{{3}}{CALL}", "3").reward == 0
    assert fp.MathRubric().score(r"\boxed{3}", "3", prompt=OPENED).reward == 0
    reward = fp.XMLParser(["a", "b"]).get_format_reward_func()
    assert [reward(f"<a>{a}</a><b></b>") for a in ("", "1")] == pytest.approx([0.6, 0.8])
