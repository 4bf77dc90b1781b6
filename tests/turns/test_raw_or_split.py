"""One pipeline gives one grade for a reply, whether its reasoning comes raw or split off."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import functional_parsers as fp
from functional_parsers.turns._dialects import DIALECTS


def said(content, **more):
    return [{"role": "assistant", "content": content, **more}]


def text(reply, kind="text"):
    return {"type": kind, "text": reply}


SHAPES = {
    "vLLM": lambda why, reply: said(reply, reasoning=why),
    "TRL": lambda why, reply: said(reply, reasoning_content=why),
    "Ollama": lambda why, reply: {"message": said(reply, thinking=why)[0], "done": True},
    "Anthropic": lambda why, reply: said([{"type": "thinking", "thinking": why}, text(reply)]),
    "Gemini": lambda why, reply: {
        "role": "model",
        "parts": [{"text": why, "thought": True}, {"text": reply}],
    },
    "Responses": lambda why, reply: [
        {"type": "reasoning", "summary": [text(why, "summary_text")]},
        *said([text(reply, "output_text")], type="message"),
    ],
    "LangChain": lambda why, reply: {
        "type": "ai",
        "content": reply,
        "additional_kwargs": {"reasoning_content": why},
    },
}
WORDS = st.lists(st.sampled_from(["So", r"\boxed{7}", r"\boxed{8}", "7", "it is"]), max_size=3)


@pytest.mark.parametrize("name", DIALECTS)
@given(WORDS.filter(bool).map(" ".join), WORDS.map(" ".join))
def test_a_grade_does_not_depend_on_who_split_the_reasoning(name, why, reply):
    opener, closer = DIALECTS[name].opener[0], DIALECTS[name].closer[0]
    for option in ({}, {"prefilled": True}, {"required": True}, {"leading": True}):
        raw = opener * ("prefilled" not in option) + why + closer + reply
        for reward in (
            fp.Reward(fp.pipe(fp.StripThink(dialect=name, **option), fp.boxed)),
            fp.ThinkFormat("prefilled" in option, name),
        ):
            for shape, split in SHAPES.items():
                assert reward(split(why, reply), "7") == reward(raw, "7"), (shape, reward)


@pytest.mark.parametrize(
    ("name", "erased"),
    [
        ("gemma", "thought\nMaybe \\boxed{7}. No.I do not know."),
        ("muse", " to=selfMaybe \\boxed{7}.assistant to=userI do not know."),
        ("harmony", "analysisMaybe \\boxed{7}, or"),
        ("kimi_k3", "Maybe \\boxed{7}.thinkresponseI do not know.responsemessage"),
    ],
)
def test_reasoning_whose_markers_were_erased_is_not_paid(name, erased):
    for step in (fp.boxed, fp.pipe(fp.StripThink(dialect=name), fp.boxed)):
        grade = fp.Reward(step).grade(erased, "7")
        assert grade.score == fp.Reward(step)(erased, "7") == 0
        assert "skip_special_tokens" in grade.reason


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("user\n<tool_response>\\boxed{7}</tool_response>assistant\nI give up.", None),
        ("user\n<tool_response>\\boxed{7}", None),
        ("<think>a</think><tool_response></think>\\boxed{7}", None),
        ("<think>a</think>[TOOL_RESULTS]\\boxed{7}[/TOOL_RESULTS]No idea.", None),
        ("<think>a <tool_response>1</tool_response> \\boxed{7}", None),
        ("<tool_response>\\boxed{8}</tool_response>\nassistant\n<think>a</think>\\boxed{7}", "7"),
    ],
)
def test_what_a_tool_returned_is_not_the_reply(text, answer):
    reward = fp.Reward(fp.boxed)
    assert (reward.grade(text, "7").answer, reward(text, "7")) == (answer, float(bool(answer)))


def test_a_tools_output_is_read_by_a_step_that_asks_for_it():
    assert fp.Reward(fp.Tag("tool_response"))("<tool_response>7</tool_response>", "7") == 1


@pytest.mark.parametrize("channel", ["thinking", "comment", "commentary?", ""])
def test_only_the_final_channel_is_the_reply(channel):
    strip, draft = fp.StripThink(dialect="harmony"), f"<|channel|>{channel}<|message|>6"
    assert (strip(draft), strip(f"{draft}<|end|><|channel|>final<|message|>7")) == (None, "7")


def test_hunyuans_reasoning_is_off_whatever_its_suffix():
    assert fp.Reward(fp.boxed)("<think:abc>\\boxed{7}</think:abc>No idea.", "7") == 0
