"""Real objects of the real SDKs. Each says "8", after reasoning "9?", and calls add(a=1)."""

import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import pytest
from anthropic.types import Message, RawContentBlockDeltaEvent
from anthropic.types.beta import BetaMessage
from google.genai import types as genai
from google.genai.interactions import Interaction
from langchain_core.load import dumpd
from langchain_core.messages import AIMessage, AIMessageChunk, HumanMessage, messages_to_dict
from langchain_core.outputs import ChatGeneration, Generation, GenerationChunk, LLMResult
from openai.types import Completion
from openai.types.chat import ChatCompletion, ChatCompletionChunk
from openai.types.responses import Response, ResponseTextDeltaEvent

import functional_parsers as fp
from functional_parsers.turns._cut_off import ending_of, row_is_cut_off

from ..chat import assistant, user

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


def output(*texts):
    return {"type": "model_output", "content": [{"type": "text", "text": text} for text in texts]}


def interaction(*steps, status="completed"):
    return Interaction.model_validate({"status": status, "steps": steps})


MUSING = {"type": "thought", "summary": [{"type": "text", "text": "9?"}]}
ADDING = {"type": "function_call", "id": "1", "name": "add", "arguments": {"a": 1}}
INTERACTION = interaction(
    output("7"),
    {**ADDING, "name": "earlier"},
    {"type": "function_result", "call_id": "1", "result": "ok"},
    MUSING,
    output("8"),
    ADDING,
)
BEDROCK = [
    {"reasoningContent": {"reasoningText": {"text": "9?"}}},
    {"citationsContent": {"content": [{"text": "8"}], "citations": [{"title": "7"}]}},
    {"toolUse": {"toolUseId": "1", "name": "add", "input": {"a": 1}}},
]
OBJECTS = {
    "gemini interaction": INTERACTION,
    "gemini steps": INTERACTION.steps,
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
    "gemini interaction, the older kind": {
        "status": "completed",
        "outputs": [MUSING, {"type": "text", "text": "8"}, ADDING],
    },
    "bedrock": {"output": {"message": assistant(BEDROCK)}, "stopReason": "tool_use"},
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
        (LLMResult(generations=[[Generation(text="8"), Generation(text="7")]]), "8"),
        ({"generations": [[{"text": "8", "generation_info": None}]]}, "8"),
        ({"model": "m", "response": "8", "thinking": "9?", "done": True}, "8"),
        ({"text": "8", "meta_info": {}}, "8"),
        (interaction(MUSING), None),
        ({"conversations": [{"from": "gpt", "value": "8"}, {"from": "human", "value": "?"}]}, "8"),
    ],
)
def test_other_responses(completion, expected):
    assert fp.reply_text(completion) == expected


@pytest.mark.parametrize("completion", [response(THOUGHT), chat(reasoning_content="9?")])
def test_reasoning_with_nothing_after_it_is_unfinished(completion):
    assert fp.split_think(completion) == fp.ThinkSplit("9?", "", finished=False)


HALVES = [{"type": "text", "text": "It is 12"}, {"type": "text", "text": "34."}]
SPLIT_CLAUDE = Message(**{**dumped(CLAUDE), "content": HALVES})
SPLIT_GEMINI = genai.GenerateContentResponse(
    candidates=[{"content": genai.ModelContent(parts=["It is 12", "34."])}]
)
SPLIT_RESPONSE = response(
    {**says(""), "content": says("It is 12")["content"] + says("34.")["content"]}
)
SPLIT_INTERACTION = interaction(output("It is ", "12"), MUSING, output("34."))


@pytest.mark.parametrize(
    ("completion", "own"),
    [
        (SPLIT_GEMINI, SPLIT_GEMINI.text),
        (SPLIT_RESPONSE, SPLIT_RESPONSE.output_text),
        (SPLIT_INTERACTION, SPLIT_INTERACTION.output_text),
        (SPLIT_INTERACTION.steps, SPLIT_INTERACTION.output_text),
        (AIMessage(HALVES), AIMessage(HALVES).text),
        (SPLIT_CLAUDE, "It is 1234."),
    ],
)
def test_parts_are_joined_as_their_own_sdk_joins_them(completion, own):
    assert fp.reply_text(completion) == fp.reply_text(dumped(completion)) == own == "It is 1234."


@pytest.mark.parametrize(
    ("parts", "expected"),
    [
        (HALVES, "It is 12 34."),
        (SPLIT_CLAUDE.content, "It is 1234."),
        (SPLIT_GEMINI.parts, "It is 1234."),
        (
            [{"text": "It is 12"}, {"citationsContent": {"content": [{"text": "34."}]}}],
            "It is 1234.",
        ),
    ],
)
def test_in_a_plain_message_the_parts_tell_their_provider(parts, expected):
    assert fp.reply_text([assistant(parts)]) == fp.join_text_parts(parts) == expected


def test_ollama_keeps_its_reasoning_beside_a_generated_text():
    generated = {"model": "m", "response": "8", "thinking": "9?", "done": True}
    assert fp.split_think(generated) == fp.ThinkSplit("9?", "8", finished=True)


def stopped(limit):
    """Each provider's "8", having hit the token limit or not."""
    chat_reason, claude_reason = ("length", "max_tokens") if limit else ("stop", "end_turn")
    gemini_reason, status = ("MAX_TOKENS", "incomplete") if limit else ("STOP", "completed")
    choices = [{**dumped(CHAT.choices[0]), "finish_reason": r} for r in (chat_reason, "length")]
    candidate = {"content": genai.ModelContent(parts=PARTS), "finish_reason": gemini_reason}
    gemini = genai.GenerateContentResponse(candidates=[candidate])
    details = {"reason": "max_output_tokens"} if limit else None
    ai = AIMessage("8", response_metadata={"finish_reason": chat_reason})
    generation = Generation(text="8", generation_info={"finish_reason": chat_reason})
    return [
        ChatCompletion(**{**dumped(CHAT), "choices": choices}),
        Response(**{**dumped(RESPONSE), "status": status, "incomplete_details": details}),
        [says("8", status=status)],
        Message(**{**dumped(CLAUDE), "stop_reason": claude_reason}),
        gemini,
        dumped(gemini, by_alias=True, exclude_none=True, mode="json"),
        interaction(output("8"), status=status),
        {"output": {"message": assistant(BEDROCK)}, "stopReason": claude_reason},
        {"response": "8", "done": True, "done_reason": chat_reason},
        {"text": "8", "meta_info": {"finish_reason": {"type": chat_reason}}},
        {"content": "8", "stop": True, "stop_type": "limit" if limit else "word"},
        [user("?"), ChatCompletion(**{**dumped(CHAT), "choices": choices}).choices[0]],
        {"outputs": [{"index": 0, "text": "8", "finish_reason": chat_reason, "stop_reason": 1}]},
        [ai],
        messages_to_dict([ai]),
        LLMResult(generations=[[generation]]),
        [assistant("7", is_truncated=True), user("?"), assistant("8", is_truncated=limit)],
    ]


@pytest.mark.parametrize(("whole", "cut"), list(zip(stopped(False), stopped(True), strict=True)))
def test_a_completion_passes_unless_it_hit_the_token_limit(whole, cut):
    assert fp.unless_cut_off(whole) is whole
    assert fp.reply_text(cut) == "8"
    assert "token limit" in fp.explain(fp.unless_cut_off, cut).reason


def incomplete(reason):
    details = {"status": "incomplete", "incomplete_details": {"reason": reason}}
    return Response(**{**dumped(RESPONSE), **details})


def ended(**signs):
    return {"choices": [{"index": 0, "message": assistant("8"), **signs}]}


def claude_ended(reason, **more):
    return BetaMessage(**{**dumped(CLAUDE), "stop_reason": reason, **more})


@pytest.mark.parametrize(
    ("reason", "make"),
    [
        *((r, incomplete) for r in ("content_filter", "max_messages", "steered")),
        ("reasoning_deadline_exceeded", incomplete),
        *((r, claude_ended) for r in ("server_timeout", "compaction")),
        *((r, lambda r: ended(finish_reason=r)) for r in ("abort", "repetition", "content_filter")),
    ],
)
def test_a_reply_that_was_interrupted_is_cut_off_and_says_by_what(reason, make):
    trace = fp.explain(fp.unless_cut_off, make(reason))
    assert (trace.value, trace.reason) == (None, f"the completion was cut off by {reason!r}")


@pytest.mark.parametrize(
    ("completion", "expected"),
    [
        (ended(finish_reason="stop", stop_reason="</a>"), "</a>"),
        (ended(finish_reason="stop", matched_stop="</a>"), "</a>"),
        (ended(finish_reason="stop", matched_stop="</a>")["choices"][0], "</a>"),
        ({"text": "8", "meta_info": {"finish_reason": {"type": "stop", "matched": "]"}}}, "]"),
        (claude_ended("stop_sequence", stop_sequence="</A>"), "</A>"),
        ([AIMessage("8", response_metadata={"stop_sequence": "</a>"})], "</a>"),
        ({"content": "8", "stop_type": "word", "stopping_word": "</a>"}, "</a>"),
        (
            {
                "output": {"message": assistant(BEDROCK)},
                "additionalModelResponseFields": {"stop_sequence": "</a>"},
            },
            "</a>",
        ),
        ({"answer": 8, "finish_reason": "stop", "stop_reason": "</a>"}, "</a>"),
        (ended(finish_reason="stop", stop_reason=151645), None),
        (ended(finish_reason="stop", matched_stop=151645), None),
        (ended(finish_reason="stop", stop_reason="end_turn"), None),
        (claude_ended("refusal"), None),
        ([assistant("7", stop_sequence="</a>"), user("?"), assistant("8")], None),
        ({"answer": 8}, None),
        ("8", None),
        (None, None),
    ],
)
def test_the_stop_string_is_the_one_that_the_server_names(completion, expected):
    is_a_row = isinstance(completion, dict) and "answer" in completion
    assert (ending_of("", completion) if is_a_row else ending_of(completion, {})).stop == expected


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ({"finish_reason": "length"}, True),
        ({"finish_reason": np.str_("length")}, True),
        ({"finish_reason": {"type": "length"}}, True),
        ({"stop_reason": "max_tokens"}, True),
        ({"finishReason": genai.FinishReason.MAX_TOKENS}, True),
        ({"is_truncated": np.True_}, True),
        ({"truncated": 1}, True),
        ({"state": {"is_truncated": True}}, True),
        ({"extra_info": {"finish_reason": "length"}, "info": "a note"}, True),
        ({"finish_reason": "stop", "is_truncated": np.False_}, False),
        ({"finish_reason": None, "truncated": float("nan")}, False),
        ({"truncated": "False"}, False),
        ({"truncated": "The first words of", "stop_reason": np.array([1, 2])}, False),
        ({"status": "incomplete", "info": {"status": "incomplete"}, "state": "Ohio"}, False),
        ({}, False),
    ],
)
def test_a_row_may_say_that_its_completion_was_cut_off(row, expected):
    assert row_is_cut_off(row) is expected


HEAD = {"id": "1", "created": 0, "model": "m"}
PLACE = {"content_index": 0, "item_id": "1", "output_index": 0, "sequence_number": 0}


def chunks_of(text):
    """One chunk of each SDK's stream, with the way to join them."""
    delta, piece = {"index": 0, "delta": {"content": text}}, {"type": "text_delta", "text": text}
    plain = {"index": 0, "text": text, "finish_reason": "stop"}
    event = {"type": "response.output_text.delta", "delta": text, "logprobs": [], **PLACE}
    candidates = [{"content": genai.ModelContent(text)}]
    return [
        (
            "get_final_completion",
            ChatCompletionChunk(**HEAD, object="chat.completion.chunk", choices=[delta]),
        ),
        ("choices[0].text", Completion(**HEAD, object="text_completion", choices=[plain])),
        ("get_final_response", ResponseTextDeltaEvent(**event)),
        (
            "get_final_message",
            RawContentBlockDeltaEvent(type="content_block_delta", index=0, delta=piece),
        ),
        ("chunk.text", genai.GenerateContentResponse(candidates=candidates)),
        ("operator.add", AIMessageChunk(text)),
        ("operator.add", GenerationChunk(text=text)),
        ("operator.add", dumpd(AIMessageChunk(text))),
        ("Ollama", {"message": assistant(text), "done": False}),
        ("Ollama", {"response": text, "done": False}),
        ("llama.cpp", {"content": text, "stop": False}),
        ("Bedrock", {"contentBlockDelta": {"delta": {"text": text}}}),
        ("interactions.get", {"event_type": "step.delta", "delta": {"text": text}}),
        ('"".join(chunks)', text),
    ]


@pytest.mark.parametrize("stream", list(zip(*map(chunks_of, "120"), strict=True)))
def test_the_chunks_of_a_stream_are_refused_with_the_way_to_join_them(stream):
    fix, chunks = stream[0][0], [chunk for _, chunk in stream]
    as_dicts = [dumped(one) if hasattr(one, "model_dump") else one for one in chunks]
    for given in (chunks, as_dicts, iter(chunks)):
        with pytest.raises(TypeError, match="chunk") as raised:
            fp.reply_text(given)
        assert fix in str(raised.value)


def test_the_sum_of_a_stream_is_a_message():
    whole = AIMessageChunk("1") + AIMessageChunk("2") + AIMessageChunk("0")
    assert fp.reply_text([AIMessageChunk("7"), HumanMessage("?"), whole]) == "120"


@pytest.mark.parametrize("choice", [CHAT.choices[0], dumped(CHAT.choices[0])])
def test_a_choice_among_messages_is_a_message(choice):
    episode = [user("?"), assistant("7"), user("No."), choice]
    assert fp.all_replies(episode) == ("7", "8")
    assert fp.split_think(episode) == fp.ThinkSplit("9?", "8", finished=True)
    assert fp.tool_calls(episode) == (fp.ToolCall("add", {"a": 1}),)


def test_the_choices_of_one_response_are_no_conversation():
    choices = [{**dumped(CHAT.choices[0]), "index": index} for index in range(2)]
    with pytest.raises(TypeError, match="several choices"):
        fp.reply_text(choices)


def harmony_object(text, **fields):
    """A `Message` of openai-harmony has an author, and parts with no type."""
    author, content = SimpleNamespace(role="assistant"), [SimpleNamespace(text=text)]
    return SimpleNamespace(author=author, content=content, **{"recipient": None, **fields})


def harmony_dict(text, **fields):
    return assistant([{"type": "text", "text": text}], name=None, **fields)


@pytest.mark.parametrize("message", [assistant, harmony_dict, harmony_object])
def test_only_the_final_channel_is_the_reply(message):
    thought, final = message("9?", channel="analysis"), message("8", channel="final")
    assert fp.split_think([thought, final]) == fp.ThinkSplit("9?", "8", finished=True)
    assert fp.all_replies([thought, final]) == ("8",)
    preamble = message("9?", channel="commentary")
    for completion in (thought, [thought], [preamble], [final, user("Again."), thought]):
        assert fp.reply_text(completion) is None
        assert fp.split_think(completion) == fp.ThinkSplit("9?", "", finished=False)
    called = message('{"a": 1}', channel="commentary", recipient="functions.add")
    assert fp.tool_calls([thought, called]) == (fp.ToolCall("add", {"a": 1}),)
    assert fp.reply_text([thought, called]) is None


def test_importing_us_imports_no_sdk_and_no_extra():
    program = (
        "import sys; old = {*sys.modules}; import functional_parsers; print(*{*sys.modules} - old)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    packages = {name.partition(".")[0] for name in loaded} - sys.stdlib_module_names
    assert packages <= {"attr", "attrs", "toolz", "functional_parsers"}
