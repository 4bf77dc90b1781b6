from functools import wraps

import pytest

import functional_parsers as fp

from ..chat import assistant, user

READ = fp.pipe(fp.reply_text, fp.strip_think)


def last_word(text):
    return text.split()[-1] if text.strip() else None


@pytest.mark.parametrize(
    ("step", "reply", "marked", "rule"),
    [
        (fp.boxed, r"\boxed{ 42 }", "42", "a box"),
        (fp.pipe(fp.Tag("a"), fp.number), "<a>about 1,200 kg</a>", "1,200", "on its own"),
        (fp.pipe(fp.boxed, int), r"\boxed{42}", "42", "a box"),
        (fp.first_of(fp.boxed, fp.choice), "The answer is (c).", "c", "the answer is"),
        (fp.extract(last_word), "it is blue", "blue", "reasoning"),
        (fp.pipe(fp.ensure(bool), fp.final_answer), "Answer: **42**.", "42", "the answer is"),
        (fp.verdict, "So it is not correct.", "correct", "conclusion"),
    ],
)
def test_the_span_is_in_the_replys_own_text(step, reply, marked, rule):
    text = f"<think>42, blue or 1,200?</think>\n{reply}"
    trace = fp.explain(fp.pipe(READ, step), [assistant(text)])
    assert trace.text == text
    assert text[slice(*trace.span)] == marked
    assert trace.span[0] > text.index("</think>")
    assert rule in trace.rule
    assert (trace.reason, trace.failed_step) == (None, None)


@pytest.mark.parametrize("step", [len, str.upper, last_word, fp.or_else(fp.boxed, "a")])
def test_a_span_that_is_not_known_is_none(step):
    assert fp.explain(step, "a b a").span is None


@pytest.mark.parametrize(
    ("step", "completion", "failed", "reason"),
    [
        (fp.boxed, [user("?")], fp.select_last_assistant, "no assistant message"),
        (fp.boxed, "<think>hm", fp.strip_think, "never finished"),
        (fp.boxed, r"\boxed{1", fp.boxed, "never closed"),
        (fp.Tag("a", "only"), "<a>1</a><a>2</a>", fp.Tag("a", "only"), "different answers"),
        (fp.final_answer, "Hm.", fp.final_answer, "states no answer"),
        (fp.ensure(str.isdigit), "a", fp.ensure(str.isdigit), "does not pass str.isdigit"),
        (last_word, "", last_word, "last_word returned None"),
    ],
)
def test_no_answer_has_a_step_and_a_reason(step, completion, failed, reason):
    trace = fp.explain(fp.pipe(READ, step, pytest.fail), completion)
    assert (trace.value, trace.span, trace.failed_step) == (None, None, failed)
    assert trace.steps[-1].step == failed
    assert reason in trace.reason
    assert reason in str(trace)


def test_first_of_says_why_each_alternative_failed():
    reason = fp.explain(fp.first_of(fp.boxed, fp.Tag("a")), "<a>1").reason
    assert "boxed: there is no \\boxed" in reason
    assert "Tag('a'): <a> was never closed" in reason


def test_every_part_is_traced():
    step = fp.fields(all=fp.pipe(fp.Boxed(pick="all"), fp.each(int)), tag=fp.Tag("a"))
    trace = fp.explain(step, r"\boxed{1} \boxed{2}")
    assert trace.value == {"all": (1, 2), "tag": None}
    assert [item.value for item in trace.steps[0].steps[1].steps] == [1, 2]
    assert trace.steps[1].reason == "there is no <a> tag"


def test_a_wrapper_of_a_built_in_step_is_run():
    doubled = wraps(fp.final_answer)(lambda text: fp.final_answer(text) * 2)
    assert fp.explain(doubled, "Answer: a").value == "aa"


def test_the_answer_is_underlined():
    assert str(fp.explain(fp.number, "答案是 42。")).splitlines()[1:3] == [
        "  答案是 42。",
        "         ^^",
    ]


def test_model_text_stays_text():
    trace = fp.explain(fp.pipe(fp.boxed), "\x1b[2J<script>\\boxed{<img src=x>\x1b\u202e\ud800}")
    assert str(trace).replace("\n", "").isprintable()
    page = trace._repr_html_()
    assert "<script" not in page
    assert r"<mark>&lt;img src=x&gt;\x1b\u202e\ud800</mark>" in page
