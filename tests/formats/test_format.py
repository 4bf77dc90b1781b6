import re
from dataclasses import dataclass
from typing import Literal

import attrs
import pydantic
import pytest

import functional_parsers as fp

from ..chat import assistant, user
from ..cli.shell import run, saved

THINKING = "<think>{thought}</think>\n<answer>{answer}</answer>"
REPLY, ANSWER = fp.Format(THINKING, answer=int), fp.Format("<answer>{a}</answer>")
WHOLE, VALUE = "<think>a</think><answer>4</answer>", {"thought": "a", "answer": 4}
ACT = fp.Format("Thought: {thought}\nAction: {tool}\nAction Input: {input}", input=dict)
TURN = ACT | fp.Format("Thought: {thought}\nFinal Answer: {answer}")
CALL = 'Thought: One Action: look.\nAction: stock\nAction Input: {\n  "item": "bolts"\n}'
EDIT = "<<<<<<< SEARCH\n{old}\n=======\n{new}\n>>>>>>> REPLACE"
EDITS = fp.Format(EDIT, old=fp.verbatim, new=fp.verbatim, pick="all")
STEP = fp.Format("Thought {n}: {t}\nAction {m}: {tool}[{x}]\nObservation {k}: {o}", n=int)
EPISODE = fp.Format("{steps}\nThought {n}: {t}\nAction {m}: Finish[{x}]", steps=STEP.many())


@pytest.mark.parametrize(
    ("format", "text", "value"),
    [
        (REPLY, "Sure. <think> a </think>\n\n<answer> +4 </answer> Bye.<|im_end|>", VALUE),
        (REPLY, f"I use <think> tags. {WHOLE}", VALUE),
        (REPLY, f"<think>b</think><answer>oops {WHOLE}", VALUE),
        (REPLY, f"<think>Such as {WHOLE}, I think.</think>No idea.", None),
        (REPLY, f"[THINK]{WHOLE}", None),
        (REPLY, "<think>a</think>[THINK]<answer>4</answer>", None),
        (REPLY, "<think>a</think><answer>4 or 5</answer>", None),
        (REPLY, [assistant("<answer>4</answer>", reasoning_content="a")], VALUE),
        (fp.Format(THINKING, answer=int, prefilled=True), WHOLE[7:], VALUE),
        (ANSWER, "<think><answer>4</answer></think>No idea.", None),
        (ANSWER, "<answer>\u200b</answer>", None),
        (REPLY | ANSWER, "<think><answer>4</answer>", None),
        (fp.Format("<a>{a}</a>", pick="only"), "<a>1</a><a>2</a>", None),
        (fp.Format("<a>{a}</a>", a=int | None), "<a></a>", {"a": None}),
        (fp.Format("<a>{a}</a>", a=fp.number), "<a>It is $5.</a>", {"a": 5}),
        (fp.Format("<a>{a}</a>", a=list[int]), "<a>```json\n[1]\n```</a>", {"a": [1]}),
        (fp.Format("f({a})", a=dict), 'f({"b": ")"})', {"a": {"b": ")"}}),
        (fp.Format("{a}-{b}", a=int, b=int), "So:\n-1--2", {"a": -1, "b": -2}),
        (fp.Format("{key} = {value}\n"), "Sure.\nx = 1\nBye.", {"key": "x", "value": "1"}),
        (fp.Format("a: {a}"), "a: data: 1", {"a": "data: 1"}),
        (fp.Format("$${a}$$", pick="all"), "$$1$$ or $$2$$", ({"a": "1"}, {"a": "2"})),
        (fp.Format("- {x}").many(), "So:\n- well-known\n- b", ({"x": "well-known"}, {"x": "b"})),
        (ANSWER.many(), "Nothing.", ()),
        (ANSWER.many(), "<answer>1</answer><answer>2", None),
        (
            TURN,
            CALL + "\nI hope.",
            {"thought": "One Action: look.", "tool": "stock", "input": {"item": "bolts"}},
        ),
        (
            TURN,
            f"{CALL}\nObservation: 1\nThought: b\nFinal Answer: 3",
            {"thought": "b", "answer": "3"},
        ),
        (
            EDITS,
            EDIT.format(old="  a\n    =======", new=""),
            ({"old": "  a\n    =======", "new": ""},),
        ),
        (
            EDITS,
            EDIT.format(old="a\n", new="b").replace("\n", "\r\n"),
            ({"old": "a\r\n", "new": "b"},),
        ),
        (
            EDITS,
            "<<<<<<< SEARCH\na\n=======\n" + EDIT.format(old="b", new="c"),
            ({"old": "b", "new": "c"},),
        ),
    ],
)
def test_reading(format, text, value):
    assert format(text) == fp.explain(format, text).value == value


def test_an_episode_is_read_whole():
    steps = [
        f"Thought {n}: Look: a.\nAction {n}: Search[a [b]]\nObservation {n}: x\ny" for n in "12"
    ]
    read = EPISODE("\n".join(["Question: ?", *steps, "Thought 3: So.\nAction 3: Finish[z]\nDone."]))
    assert [(step["n"], step["x"], step["o"]) for step in read["steps"]] == [
        (n, "a [b]", "x\ny") for n in (1, 2)
    ]
    assert read["x"] == "z"


@pytest.mark.parametrize(
    ("format", "text", "reason", "fault"),
    [
        (REPLY, "<think>a</think><answer>4", "expected `</answer>` after the field answer", "4"),
        (
            REPLY,
            WHOLE.replace("4", "four"),
            "answer should be a whole number, but is 'four'",
            "four",
        ),
        (REPLY, "<think>a</think> So", "expected `<answer>`, but found 'So'", "So"),
        (TURN, "Thought: a", "expected `Action:` on a new line or `Final Answer:` on a new", "a"),
    ],
)
def test_a_reason_says_what_was_expected_where(format, text, reason, fault):
    trace = fp.explain(format, text)
    assert trace.reason.startswith(reason) and text[slice(*trace.span)] == fault
    assert (
        format.reward().grade(text).reason == f"{trace.reason} (at character {trace.span[0] + 1})"
    )


def test_key_narrows_the_span():
    answer = fp.pipe(REPLY, fp.Key("answer"))
    assert fp.explain(answer, "<think>4</think><answer>4</answer>").span == (24, 25)
    assert fp.explain(fp.Reward(answer).pipeline, [assistant(WHOLE)]).span == (24, 25)


@pytest.mark.parametrize(
    "text",
    [
        WHOLE + "<answer>5</answer>",
        WHOLE + WHOLE,
        "So " + WHOLE,
        WHOLE + ".",
        "<think></think><answer>4</answer>",
        "<think>a<think>b</think><answer>4</answer>",
        "<think><answer>5</answer></think><answer>4</answer>",
        "<think>a</think><answer>4</answer>[THINK]b[/THINK]",
    ],
)
def test_only_the_whole_format_earns_one(text):
    assert REPLY.reward()(text) == 0 <= REPLY.reward(partial=True)(text) < 1


def test_credit_grows_and_repeats_earn_nothing():
    reward = REPLY.reward(partial=True)
    scores = [
        reward(text) for text in ("Hm.", "<think>", WHOLE[:16], WHOLE[:25], WHOLE + ".", WHOLE)
    ]
    assert scores == sorted(set(scores)) and (scores[0], scores[-1]) == (0, 1)
    assert reward(WHOLE[:16] * 9) == scores[2]


def test_each_turn_counts_and_an_invented_observation_is_not_paid():
    turns = [assistant(CALL), user("3"), assistant(f"{CALL}\nObservation: 3")]
    grade = TURN.reward().grade(turns)
    assert grade.score == 0.5 and grade.reason.startswith("turn 2: expected nothing more")


def test_only_a_block_at_the_start_is_reasoning_to_a_format_reward():
    texts = ["<think>a</think><answer>4</answer>", "Junk.</think><answer>4</answer>"]
    assert list(map(ANSWER.reward(), texts)) == list(map(fp.TagFormat("answer"), texts)) == [1, 0]


@dataclass
class Plain:
    level: Literal["low", "high"]
    line: list[int]
    note: str | None = None


@attrs.frozen
class WithAttrs:
    level: Literal["low", "high"]
    line: list[int]
    note: str | None = None


class WithPydantic(pydantic.BaseModel):
    level: Literal["low", "high"]
    line: list[int]
    note: str | None = None


@pytest.mark.parametrize("cls", [Plain, WithAttrs, WithPydantic])
@pytest.mark.parametrize(
    "field", ["<{name}>{value}</{name}>", "## {name}\n{value}", "{name}: {value}"]
)
def test_the_format_of_a_class(cls, field):
    format = fp.Format.of(cls, field)
    for value in (cls(level="low", line=[]), cls(level="high", line=[3, 14], note="x < y\nz")):
        assert format(f"Here:\n{format.write(value)}") == value
    assert format(format.write(value).replace("14", "many")) is None
    assert fp.pipe(format, fp.Key("line", 0))(format.write(value)) == 3
    assert fp.load(repr(format), {cls.__name__: cls}) == format
    assert "{line} stands any number of times" in format.instruction


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: fp.Format("{a} {b}"), "where the field a ends"),
        (lambda: fp.Format("<a>{}</a>"), "a plain name"),
        (lambda: fp.Format('{"a": {a}}'), "twice"),
        (lambda: fp.Format("{a}, {a}"), "the field a twice"),
        (lambda: fp.Format("<a>{a}</a>", b=int), "no field b"),
        (lambda: fp.Format("<a>{a}</a>", a=bytes), "as bytes"),
        (lambda: fp.Format(Plain), "Format.of(cls)"),
        (lambda: ANSWER.optional().many(), "may be empty"),
        (lambda: ANSWER.many(2, 1), "at_least <= at_most"),
        (lambda: ANSWER | None, "f.optional()"),
        (lambda: ANSWER.write({"a": "x</answer>"}), "can't write"),
        (lambda: ANSWER.write({"a": " x"}), "would be read as"),
        (lambda: REPLY.write({"answer": 4}), "should have the fields"),
    ],
)
def test_a_mistake_names_its_cause(build, message):
    with pytest.raises((TypeError, ValueError), match=re.escape(message)):
        build()


def test_it_works_from_the_command_line(tmp_path):
    rows = saved(tmp_path, [{"completion": text, "answer": 4} for text in (WHOLE, WHOLE[:25])])
    printed = run("score", rows, "--extract", f"pipe({REPLY!r}, Key('answer'))").out
    assert "1 of 2" in printed and "expected `</answer>`" in printed
