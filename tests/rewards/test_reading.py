"""Each branch of a reward's extractor gets what it takes, and no reasoning unasked."""

from functools import partial
from operator import attrgetter

import pytest
import toolz
from hypothesis import given, settings
from hypothesis import strategies as st
from toolz import compose_left, curry, excepts, juxt

import functional_parsers as fp

from ..chat import assistant, user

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


ours = st.sampled_from([fp.boxed, fp.Tag("a"), fp.number, fp.final_answer, Digits()])
readers = st.one_of(
    ours,
    st.sampled_from([last_digits, fp.extract(last_digits), curry(last_digits), str, fp.tool_calls]),
    st.sampled_from([fp.reply_text, fp.strip_think, fp.select_last_assistant, fp.all_replies]),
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
    ]
)
completions = st.one_of(
    texts,
    texts.map(lambda text: [assistant(text), user("Go on."), assistant(text)]),
    st.just([assistant("Hm.", reasoning_content=SECRET)]),
)


@settings(max_examples=500)
@given(st.recursive(readers, combined, max_leaves=5), completions)
def test_no_composition_gives_an_answer_that_stands_only_in_the_reasoning(extractor, completion):
    reward = fp.Reward(extractor, lambda answer, reference: reference in repr(answer))
    assert reward(completion, "77") == 0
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
        (fp.pipe(str.lower, PREFILLED, fp.boxed), r"a</THINK>\boxed{4}", "4"),
        (compose_left(fp.reply_text, str.upper, len), "<think>unfinished", None),
        (fp.or_else(fp.boxed, "0"), "<think>unfinished", None),
        (fp.pipe(fp.split_think, attrgetter("reasoning"), fp.boxed), r"<think>\boxed{4}", "4"),
        (fp.pipe(fp.all_replies, toolz.first, PREFILLED), [assistant("a</think>b")], "b"),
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
    "extractor", [fp.boxed, fp.pipe(fp.strip_think, fp.boxed), fp.pipe(fp.reply_text, fp.boxed)]
)
def test_nothing_is_put_in_twice(extractor):
    pipeline = fp.Reward(extractor).pipeline
    assert fp.Reward(pipeline).pipeline == pipeline
    assert len(set(pipeline.steps)) == len(pipeline.steps)
