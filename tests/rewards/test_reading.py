"""Each branch of a reward's extractor gets what it takes, and no reasoning unasked."""

from functools import partial
from operator import attrgetter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from toolz import compose_left, curry, excepts, juxt

import functional_parsers as fp

from ..chat import assistant, user
from ..effort import drawn

PREFILLED = fp.StripThink(prefilled=True)


def last_digits(text):
    return "".join(filter(str.isdigit, text))[-2:] or None


@fp.step
class Digits(fp.Extractor[str]):
    def find(self, text):
        yield fp.Found("".join(filter(str.isdigit, text)) or None)


@fp.step(takes="completion", gives="text")
def first_turn(completion):
    return fp.reply_text(completion[:1])


@fp.step(takes="text", gives="text")
def lowered(text):
    return text.lower()


ours = st.sampled_from([fp.boxed, fp.Tag("a"), fp.number, fp.final_answer, Digits()])
readers = st.one_of(
    ours,
    st.sampled_from([last_digits, fp.extract(last_digits), curry(last_digits), str, fp.tool_calls]),
    st.sampled_from([fp.reply_text, fp.strip_think, fp.select_last_assistant, fp.all_replies]),
    st.sampled_from([fp.last_turn, fp.all_turns, fp.Format("<a>{a}</a>"), fp.expression, fp.items]),
    st.sampled_from([fp.Parser(), fp.MaybeThinkParser(), fp.XMLParser(["a"], "a")]).flatmap(
        lambda parser: st.sampled_from([parser.parse_answer, parser.pipeline])
    ),
    ours.map(lambda step: fp.pipe(step, str, fp.strip_think)),
    ours.map(lambda step: fp.pipe(fp.all_replies, fp.each(step))),
    ours.map(lambda step: fp.pipe(fp.all_replies, "\n".join, step)),
    ours.map(lambda step: fp.pipe(fp.all_replies, fp.Key(-1), step)),
)
leads = st.sampled_from(
    [
        fp.strip_think,
        fp.reply_text,
        fp.select_last_assistant,
        fp.unless_cut_off,
        fp.last_turn,
        fp.StripThink(dialect="think", keep_unfinished=True),
        fp.pipe(str.strip, fp.strip_think),
        fp.or_else(fp.StripThink(required=True), ""),
        fp.first_of(fp.StripThink(required=True), fp.reply_text),
        fp.ensure(bool),
    ]
)


def combined(steps):
    return st.one_of(
        st.builds(fp.first_of, steps, steps),
        st.builds(juxt, steps, steps),
        st.builds(fp.fields, a=steps, b=steps),
        st.builds(fp.pipe, leads, steps),
        st.builds(compose_left, st.sampled_from([fp.reply_text, fp.unless_cut_off]), steps),
        st.builds(fp.or_else, steps, st.just("none")),
        *(steps.map(wrap) for wrap in (fp.attempt, fp.extract, curry, partial)),
        steps.map(partial(excepts, KeyError)),
    )


SECRET = r'<a>77</a> <tool_call>{"name": "f", "arguments": {"a": 77}}</tool_call> So \boxed{77}.'
texts = st.sampled_from(
    [
        f"<think>{SECRET}</think>I give up.",
        f"<think>{SECRET}</think>The answer is 5.",
        f"{SECRET}</think>Hm.",
        f"<think>{SECRET}",
        f"<thinking>{SECRET}</thinking>Hm.",
        f"<think>a</think>[THINK]{SECRET}",
        f"<|channel|>analysis<|message|>{SECRET}<|end|><|channel|>final<|message|>Hm.",
        f"Here is my thought process: {SECRET} Here is my response: Hm.",
        f"Hm.<|endoftext|>{SECRET}",
        f"<tool_response>{SECRET}</tool_response>Hm.",
    ]
)
completions = st.one_of(
    texts,
    texts.map(lambda text: [assistant(text), user("Go on."), assistant(text)]),
    st.just([assistant("Hm.", reasoning_content=SECRET)]),
)


rows = st.tuples(completions, st.just({})) | st.just((SECRET, {"prompt": "6*7? <think>"}))


@given(st.recursive(readers, combined, max_leaves=5), rows, st.booleans())
@settings(max_examples=drawn(500))
def test_no_composition_gives_an_answer_that_stands_only_in_the_reasoning(extractor, row, keeps):
    completion, columns = row
    keeps = keeps and "keep_unfinished" not in repr(extractor)  # The two together ask for it.
    try:
        reward = fp.Reward(
            extractor, lambda answer, secret: secret in repr(answer), keep_unfinished=keeps
        )
    except ValueError as error:
        assert "read=" in str(error)
        return
    assert reward(completion, "77", **columns) == 0
    assert fp.explain(reward.pipeline, completion).value == reward.pipeline(completion)


CALL = assistant(None, tool_calls=[{"name": "add", "args": {}}])
NAME = fp.pipe(fp.tool_calls, fp.Key(0), attrgetter("name"))


@pytest.mark.parametrize(
    ("extractor", "completion", "answer"),
    [
        (
            fp.first_of(fp.boxed, fp.pipe(fp.strip_think, fp.number)),
            r"<think>\boxed{4}</think>5",
            5,
        ),
        (fp.first_of(NAME, fp.boxed), [assistant(r"\boxed{4}")], "4"),
        (fp.first_of(fp.boxed, NAME), [CALL], "add"),
        (fp.pipe(fp.select_last_assistant, NAME), [CALL], "add"),
        (compose_left(PREFILLED, fp.boxed), [assistant(r"a</think>\boxed{4}")], "4"),
        (fp.pipe(lowered, PREFILLED, fp.boxed), r"a</THINK>\boxed{4}", "4"),
        (fp.pipe(lowered, PREFILLED, fp.or_else(fp.boxed, "0")), r"a \boxed{4}", None),
        (fp.pipe(fp.ensure(bool), PREFILLED, fp.boxed), r"a</think>\boxed{4}", "4"),
        (fp.pipe(fp.strip_think, fp.Tag("think")), "<think>4</think>a", None),
        (fp.Tag("think"), [assistant("a", reasoning_content="4")], "4"),
        (
            fp.fields(a=fp.reply_text, b=fp.all_replies),
            "<think>4</think>a",
            {"a": "a", "b": ("a",)},
        ),
        (compose_left(fp.reply_text, str.upper, len), "<think>unfinished", None),
        (fp.or_else(fp.boxed, "0"), "<think>unfinished", None),
        (
            fp.pipe(fp.split_think, attrgetter("reasoning"), fp.boxed),
            r"<think>\boxed{4}</think>",
            "4",
        ),
        (fp.pipe(fp.all_replies, fp.each(PREFILLED)), [assistant("a</think>b")], ("b",)),
        (fp.pipe(first_turn, Digits()), [assistant("<think>1</think>2"), assistant("3")], "2"),
        (
            fp.first_of(fp.boxed, fp.pipe(fp.StripThink(dialect="mistral"), fp.number)),
            r"[THINK]\boxed{4}[/THINK]5",
            5,
        ),
    ],
)
def test_each_branch_gets_what_it_takes(extractor, completion, answer):
    assert fp.Reward(extractor).pipeline(completion) == answer


@pytest.mark.parametrize(
    "extractor",
    [
        fp.pipe(str.lower, PREFILLED, fp.boxed),
        fp.pipe(fp.all_replies, fp.Key(0), fp.StripThink(required=True)),
        fp.first_of(fp.boxed, fp.pipe(fp.reply_text, str.strip, fp.Tag("think"))),
        fp.pipe(str.strip, fp.ThinkParser().parse),
        fp.Pattern("<thinking>(.*)</thinking>"),
    ],
    ids=repr,
)
def test_a_step_that_could_never_see_its_markers_is_refused(extractor):
    with pytest.raises(ValueError, match="read="):
        fp.Reward(extractor)
    assert fp.Reward(extractor, read=fp.reply_text).read == fp.reply_text


@pytest.mark.parametrize("extractor", [fp.boxed, fp.pipe(fp.reply_text, PREFILLED, fp.boxed)])
def test_a_rewards_pipeline_is_an_extractor_too(extractor):
    reward = fp.Reward(fp.Reward(extractor).pipeline)
    assert [reward(text, "4") for text in (r"a</think>\boxed{4}", r"\boxed{4}</think>")] == [1, 0]


def test_an_extractor_runs_once_for_a_grade():
    seen = []
    grade = fp.Reward(fp.first_of(fp.boxed, seen.append)).grade("<think>a</think>Hm.", "4")
    assert seen == ["Hm."] and "every alternative failed" in grade.reason


def test_a_reward_explains_a_row_with_its_places():
    reward, text = (
        fp.Reward(fp.pipe(fp.reply_text, fp.strip_think, fp.number)),
        "3</think> It is 4.",
    )
    trace = reward.explain([assistant(text)], prompt="<think>")
    assert (trace.value, trace.text, trace.span) == (4, text, (16, 17))
    assert "never finished" in reward.explain("It is 4.", prompt="<think>").reason
