"""Real objects of the real SDKs. Each says "8", after reasoning "9?", and calls add(a=1)."""

import subprocess
import sys

import pytest
from anthropic.types import Message
from google.genai import types as genai
from langchain_core.load import dumpd
from langchain_core.messages import AIMessage, AIMessageChunk, HumanMessage, messages_to_dict
from langchain_core.outputs import ChatGeneration, LLMResult
from openai.types import Completion
from openai.types.chat import ChatCompletion
from openai.types.responses import Response

import functional_parsers as fp

CALL = {"name": "add", "arguments": '{"a": 1}'}


def chat(**message):
    choice = {"index": 0, "finish_reason": "stop", "message": {"role": "assistant", **message}}
    return ChatCompletion(id="1", created=0, model="m", object="chat.completion", choices=[choice])


def says(text, **more):
    part = {"type": "output_text", "text": text, "annotations": []}
    item = {"type": "message", "id": "1", "status": "completed", "role": "assistant"}
    return {**item, "content": [part], **more}


def response(*output):
    rest = {"parallel_tool_calls": True, "tool_choice": "auto", "tools": []}
    return Response(id="1", created_at=0, model="m", object="response", output=output, **rest)


THOUGHT = {"type": "reasoning", "id": "1", "summary": [{"type": "summary_text", "text": "9?"}]}
CHAT = chat(
    content="8", reasoning="9?", tool_calls=[{"id": "1", "type": "function", "function": CALL}]
)
RESPONSE = response(
    THOUGHT,
    says("Let me see.", phase="commentary"),
    {"type": "function_call", "call_id": "1", **CALL},
    says("8", phase="final_answer"),
    says("Anything else?", phase="commentary"),
)
CLAUDE = Message(
    id="1",
    model="m",
    role="assistant",
    type="message",
    usage={"input_tokens": 1, "output_tokens": 1},
    content=[
        {"type": "thinking", "thinking": "9?", "signature": "x"},
        {"type": "redacted_thinking", "data": "x"},
        {"type": "text", "text": "8"},
        {"type": "tool_use", "id": "1", "name": "add", "input": {"a": 1}},
    ],
)
PARTS = [
    genai.Part(text="9?", thought=True),
    genai.Part(text="8"),
    genai.Part.from_function_call(name="add", args={"a": 1}),
]
GEMINI = genai.GenerateContentResponse(candidates=[{"content": genai.ModelContent(parts=PARTS)}])
CALLS = [{"name": "add", "args": {"a": 1}, "id": "1"}]
AI = AIMessage("8", additional_kwargs={"reasoning_content": "9?"}, tool_calls=CALLS)
BLOCKS = AIMessageChunk(["8", {"type": "reasoning", "reasoning": "9?"}], tool_calls=CALLS)
OBJECTS = {
    "chat": CHAT,
    "chat choice": CHAT.choices[0],
    "chat message": CHAT.choices[0].message,
    "responses": RESPONSE,
    "responses output": RESPONSE.output,
    "anthropic": CLAUDE,
    "gemini": GEMINI,
    "gemini candidate": GEMINI.candidates[0],
    "gemini history": [GEMINI.candidates[0].content, genai.UserContent("?")],
    "langchain": [AI, HumanMessage("?")],
    "langchain blocks": BLOCKS,
    "langchain result": LLMResult(generations=[[ChatGeneration(message=AI)]]),
}


def dumped(value, **options):
    if isinstance(value, list):
        return [dumped(item, **options) for item in value]
    return value.model_dump(**options)


SHAPES = {
    **OBJECTS,
    **{f"{name}, dumped": dumped(v, serialize_as_any=True) for name, v in OBJECTS.items()},
    "gemini, as on the wire": dumped(GEMINI, by_alias=True, exclude_none=True, mode="json"),
    "langchain, saved": messages_to_dict([AI]),
    "langchain, serialised": dumpd([AI]),
}


def assert_read(completion):
    assert fp.reply_text(completion) == fp.Parser().parse_answer(completion) == "8"
    assert fp.split_think(completion) == fp.ThinkSplit("9?", "8", finished=True)
    assert fp.tool_calls(completion) == (fp.ToolCall("add", {"a": 1}),)


@pytest.mark.parametrize("name", SHAPES)
def test_reply_reasoning_and_calls_are_found(name):
    assert_read(SHAPES[name])


TEXT_CHOICE = {"index": 0, "text": "8", "finish_reason": "stop"}


@pytest.mark.parametrize(
    ("completion", "expected"),
    [
        (chat(content=None, refusal="No."), ""),
        (response({**says(""), "content": [{"type": "refusal", "refusal": "No."}]}), ""),
        (response(THOUGHT), None),
        ([says("7"), {"role": "user", "content": "?"}, says("Hm.", phase="commentary")], None),
        (genai.GenerateContentResponse(), None),
        ({"choices": []}, None),
        (
            Completion(
                id="1", created=0, model="m", object="text_completion", choices=[TEXT_CHOICE]
            ),
            "8",
        ),
        ({"conversations": [{"from": "gpt", "value": "8"}, {"from": "human", "value": "?"}]}, "8"),
    ],
)
def test_other_responses(completion, expected):
    assert fp.reply_text(completion) == expected


@pytest.mark.parametrize("completion", [response(THOUGHT), chat(reasoning_content="9?")])
def test_reasoning_with_nothing_after_it_is_unfinished(completion):
    assert fp.split_think(completion) == fp.ThinkSplit("9?", "", finished=False)


def test_importing_us_imports_no_sdk_and_no_extra():
    program = (
        "import sys; old = {*sys.modules}; import functional_parsers; print(*{*sys.modules} - old)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    packages = {name.partition(".")[0] for name in loaded} - sys.stdlib_module_names
    assert packages <= {"attr", "attrs", "toolz", "functional_parsers"}
