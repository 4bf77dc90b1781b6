"""The message classes of the two hosts that are too large for the quick tests."""

import pytest
from inspect_ai.model import ChatMessageAssistant, ContentReasoning, ContentText, ModelOutput
from inspect_ai.tool import ToolCall
from verifiers.legacy import types
from verifiers.legacy.utils.message_utils import sanitize_tool_calls

import functional_parsers as fp

from ..turns.test_shapes import assert_read, dumped

INSPECT = ChatMessageAssistant(
    content=[
        ContentReasoning(reasoning="ciphertext", summary="9?", redacted=True),
        ContentText(text="8"),
    ],
    tool_calls=[ToolCall("1", "add", {"a": 1})],
)
VERIFIERS = types.ResponseMessage(
    content="8",
    reasoning_content="9?",
    tool_calls=[types.ToolCall(id="1", name="add", arguments='{"a": 1}')],
    finish_reason="stop",
    is_truncated=False,
)


@pytest.mark.parametrize(
    "completion",
    [
        [INSPECT],
        ModelOutput.from_message(INSPECT),
        [VERIFIERS],
        types.Response(id="1", created=0, model="m", message=VERIFIERS),
    ],
)
def test_objects_and_their_dumps(completion):
    assert_read(completion)
    assert_read(dumped(completion))


def test_inspect_parts_are_lines():
    message = ChatMessageAssistant(content=[ContentText(text="12"), ContentText(text="34")])
    output = ModelOutput.from_message(message)
    assert fp.reply_text([message]) == fp.reply_text(dumped(message)) == message.text == "12\n34"
    assert fp.reply_text(output) == output.completion


@pytest.mark.parametrize("reason", ["max_tokens", "model_length"])
def test_inspect_says_when_it_hit_the_limit(reason):
    assert fp.unless_cut_off(ModelOutput.from_content("m", "8", stop_reason=reason)) is None
    assert fp.unless_cut_off(ModelOutput.from_content("m", "8")) is not None


def test_messages_as_verifiers_saves_them():
    assert_read(sanitize_tool_calls([VERIFIERS.model_dump()]))
