"""The message classes of the two hosts that are too large for the quick tests."""

import pytest
from inspect_ai.model import ChatMessageAssistant, ContentReasoning, ContentText, ModelOutput
from inspect_ai.tool import ToolCall
from verifiers.legacy import types
from verifiers.legacy.utils.message_utils import sanitize_tool_calls

from ..messages.test_shapes import assert_read, dumped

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


def test_messages_as_verifiers_saves_them():
    assert_read(sanitize_tool_calls([VERIFIERS.model_dump()]))
