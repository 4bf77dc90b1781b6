"""The facades beside the real `verifiers` 0.3.1."""

import asyncio
import copy
import inspect
from types import SimpleNamespace as Obj

import pytest
import verifiers as vf
from datasets import Dataset
from hypothesis import given, settings
from hypothesis import strategies as st
from verifiers.legacy import types
from verifiers.legacy.clients import Client
from verifiers.legacy.utils.save_utils import save_outputs
from verifiers.utils import data_utils

import functional_parsers as fp

from ..cli.shell import summary_of
from ..test_docs import ROOT, blocks

NAMES = ["think", "answer", "code"]
PIECES = [f"<{slash}{name}>" for name in NAMES for slash in ("", "/")]
PIECES += [" ", "\n", "\x1c", "\u00a0", "\\boxed{", "{", "}", "\\}", "####", "#", "a", "7"]
texts = st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=12).map("".join)
parts = st.one_of(
    st.fixed_dictionaries({"type": st.sampled_from(["text", "image_url"]), "text": texts}),
    st.just({"type": "text", "text": None}),
    st.builds(Obj, text=texts),
    st.builds(types.TextContentPart, text=texts),
)
contents = texts | st.none() | st.lists(parts, max_size=3) | st.integers()
roles = st.sampled_from(["assistant", "assistant", "user", "system", "tool"])
messages = st.one_of(
    st.fixed_dictionaries({"role": roles}, optional={"content": contents}),
    st.builds(Obj, role=roles, content=contents),
    st.builds(types.AssistantMessage, content=texts | st.none()),
)
conversations = st.lists(messages, max_size=4)
names = st.sampled_from(NAMES)
schemas = st.lists(names | st.lists(names, max_size=3).map(tuple), min_size=1, max_size=3)
many = settings(max_examples=1500)


def outcome(function, *args, **kwargs):
    try:
        return function(*args, **kwargs)
    except Exception as error:
        return type(error)


def assert_same(ours, theirs, method, *args, **kwargs):
    results = [outcome(getattr(parser, method), *args, **kwargs) for parser in (ours, theirs)]
    assert results[0] == results[1]


def assert_same_reading(ours, theirs, text, conversation):
    assert_same(ours, theirs, "parse", text)
    for completion in (text, conversation):
        assert ours.pipeline(completion) == theirs.parse_answer(completion)
        assert_same(ours, theirs, "parse_answer", completion)
        for role in ("assistant", "user", "system", "tool"):
            assert_same(ours, theirs, f"get_{role}_messages", completion)


@many
@given(st.sampled_from(["Parser", "ThinkParser", "MaybeThinkParser"]), texts, conversations)
def test_parsers_agree(name, text, conversation):
    for args in [(), (repr,)]:
        ours, theirs = getattr(fp, name)(*args), getattr(vf, name)(*args)
        assert_same_reading(ours, theirs, text, conversation)
    # The one difference: white space after </think> is not a reply.
    trimmed = [
        {"role": "assistant", "content": fp.join_text_parts(message).rstrip()}
        for message in theirs.get_assistant_messages(conversation)
    ]
    assert ours.get_format_reward_func()(conversation) == theirs.get_format_reward_func()(trimmed)


def has_an_empty_field(parser, completion):
    texts = map(fp.join_text_parts, parser.get_assistant_messages(completion))
    return any("" in vars(parser.parse(text)).values() for text in texts)


@many
@given(schemas, names, texts, conversations, st.dictionaries(names, texts | st.none()))
def test_xml_parsers_agree(schema, answer_field, text, conversation, values):
    ours, theirs = (outcome(m.XMLParser, schema, answer_field, repr) for m in (fp, vf))
    if isinstance(theirs, type):
        assert ours is theirs
        return
    assert_same_reading(ours, theirs, text, conversation)
    for strip, last in [(True, True), (False, True), (False, False)]:
        assert_same(ours, theirs, "parse", text, strip, last)
    assert_same(ours, theirs, "format", **values)
    assert_same(ours, theirs, "get_fields")
    assert_same(ours, theirs, "get_format_str")
    for completion in (conversation, [{"role": "assistant", "content": text}]):
        expected = theirs.get_format_reward_func()(completion)
        score = ours.get_format_reward_func()(completion)
        # The one difference: an empty field earns nothing.
        assert score == expected or (score < expected and has_an_empty_field(theirs, completion))


@many
@given(texts, st.booleans())
def test_functions_agree(text, strict):
    assert_same(fp, data_utils, "extract_boxed_answer", text, strict)
    assert_same(fp, data_utils, "extract_hash_answer", text)


@pytest.mark.parametrize("junk", [["text"], [1], {"no": "role"}, [None], [{}]])
def test_junk_gives_no_answer_in_both(junk):
    assert_same(fp.Parser(), vf.Parser(), "parse_answer", junk)
    assert_same(fp.XMLParser(["answer"]), vf.XMLParser(["answer"]), "parse_answer", junk)


@pytest.mark.parametrize(
    "name", ["Parser", "ThinkParser", "XMLParser", "Rubric", "RubricGroup", "MathRubric"]
)
def test_every_public_method_is_there_with_its_arguments(name):
    for method, theirs in inspect.getmembers(getattr(vf, name), inspect.isfunction):
        if method == "__init__" or not method.startswith("_"):
            ours = getattr(getattr(fp, name), method)
            assert [*inspect.signature(ours).parameters] == [*inspect.signature(theirs).parameters]


def correct(parser, completion, answer):
    return parser.parse_answer(completion) == answer


async def offered(**kwargs):
    return len("".join(kwargs)) / 7


def broken(level):
    raise ValueError(level)


def place(states) -> list[float]:
    return [index / 3 for index, _ in enumerate(states)]


funcs = st.lists(st.tuples(st.sampled_from([correct, offered, broken, place]), st.floats(-2, 2)))


@settings(max_examples=300)
@given(st.lists(funcs, min_size=1, max_size=3), st.lists(st.sampled_from("12"), max_size=3))
def test_rubrics_agree(recipes, completions):
    def run(module, grouped, method):
        rubrics = [module.Rubric([f for f, _ in r], [w for _, w in r]) for r in recipes]
        rubric = module.RubricGroup(rubrics) if grouped else rubrics[0]
        states = [
            vf.State(
                input={"prompt": "?", "answer": "1", "level": 2},
                completion=completion,
                metrics={"earlier": 1.0},
                trajectory=[{"reward": None, "advantage": None}],
            )
            for completion in completions
        ]
        arguments = states if method == "score_rollout" else [states]
        results = [outcome(asyncio.run, getattr(rubric, method)(a)) for a in arguments]
        return results, copy.deepcopy(states), rubric._get_reward_func_names()

    for grouped in (False, True):
        for method in ("score_rollout", "score_group"):
            assert run(fp, grouped, method) == run(vf, grouped, method)


@pytest.mark.parametrize("answer", ["0.5", "x+1", "(1,2)", r"\{1,2\}", "7"])
def test_math_rubrics_agree(answer):
    replies = [
        r"\boxed{\frac12}",
        r"\boxed{1+x}",
        r"\boxed{(3,1)}",
        r"\boxed{2,1}",
        "7",
        r"<think>a</think>\boxed{7}",
    ]

    async def rewards(rubric):
        states = [
            {"prompt": "?", "completion": r, "answer": answer, "trajectory": []} for r in replies
        ]
        await rubric.score_group(states)
        await rubric.teardown()
        return states

    assert asyncio.run(rewards(fp.MathRubric())) == asyncio.run(rewards(vf.MathRubric()))


def test_only_their_math_rubric_takes_a_pair_for_a_set():
    async def reward(rubric):
        state = {"prompt": "?", "completion": r"\boxed{(2,1)}", "answer": r"\{1,2\}"}
        await rubric.score_rollout(state)
        await rubric.teardown()
        return state["reward"]

    assert [asyncio.run(reward(module.MathRubric())) for module in (fp, vf)] == [0, 1]


class Canned(Client):
    """A model that always says 4."""

    async def get_response(self, *args, **kwargs):
        message = types.ResponseMessage(
            content="<think>2+2</think>\\boxed{4}", finish_reason="stop", is_truncated=False
        )
        return types.Response(id="1", created=0, model="canned", message=message)

    async def close(self):
        return None


Canned.__abstractmethods__ = frozenset()


def test_the_manuals_environment_is_built_with_both_imports():
    (change,) = blocks(ROOT / "docs/verifiers.md", "diff")
    names = {"correct": correct, "dataset": Dataset.from_dict({"question": ["?"], "answer": ["4"]})}
    exec("\n".join(line[1:] for line in change.splitlines() if line[:1] != "-"), names)
    assert isinstance(names["env"].parser, fp.XMLParser)


def test_a_real_environment_runs_on_our_parser_and_rubric(tmp_path):
    cleaned = []

    class Tidy(fp.Rubric):
        @vf.cleanup
        async def note(self, answer):
            cleaned.append(answer)

    parser = fp.ThinkParser(fp.extract_boxed_answer)
    rubric = Tidy([correct, parser.get_format_reward_func()], [1.0, 0.25], parser)
    dataset = Dataset.from_dict({"question": ["2+2?", "2+3?"], "answer": ["4", "5"]})
    env = vf.SingleTurnEnv(eval_dataset=dataset, parser=parser, rubric=rubric)
    results = asyncio.run(env.evaluate(Canned(object()), "canned", rollouts_per_example=2))
    outputs = sorted(results["outputs"], key=lambda output: output["answer"])
    assert [output["reward"] for output in outputs] == [1.25, 1.25, 0.25, 0.25]
    assert outputs[0]["metrics"]["format_reward_func"] == 1.0
    assert sorted(cleaned) == ["4", "4", "5", "5"]

    save_outputs(outputs, tmp_path)
    summary = summary_of(tmp_path / "results.jsonl")
    assert (summary["accuracy"], summary["questions"]) == (0.5, 2)
