"""Moves in brackets, single fields, spans, stop strings and feedback."""

import json
import pickle
from dataclasses import dataclass
from enum import Enum
from random import Random
from typing import Literal

import llguidance
import pytest

import functional_parsers as fp

from .engines import allows, engine, sample


@dataclass(frozen=True)
class Bet:
    chips: int

    def __post_init__(self):
        if self.chips < 1:
            raise ValueError("a bet is at least 1 chip")


@dataclass(frozen=True)
class Raise:
    chips: int
    note: str = ""


@dataclass(frozen=True)
class Fold:
    pass


class Way(Enum):
    UP = "up"
    UPPER = "upper"


@dataclass(frozen=True)
class Go:
    way: Way
    steps: int


def move(template, cls):
    return fp.Format(template, ignore_case=True).into(cls)


POKER = move("[bet {chips}]", Bet) | move("[raise {chips}]", Raise) | move("[fold]", Fold)
WORD = fp.Format("[{verb}]", verb=Literal["fold", "call"])
PLACE = fp.Format("[{row} {column} {digit}]", row=int, column=int, digit=int)
GO = fp.Format("[go {way} {steps}]", ignore_case=True, way=Way).into(Go)
SAY = fp.Format("[say {player} {words}]", ignore_case=True, player=int)
REPLY = fp.Format("<think>{thought}</think>\n<answer>{answer}</answer>", answer=int)
ACT = fp.Format("Thought: {thought}\nAction: {tool}\nAction Input: {input}", input=dict)
NAMES = {cls.__name__: cls for cls in (Bet, Raise, Fold, Way, Go)}


@pytest.mark.parametrize(
    ("format", "text", "value"),
    [
        (POKER, "I [Bet 5].", Bet(5)),
        (POKER, "[raise 1,000]", Raise(1000)),
        (POKER, "[FOLD]", Fold()),
        (POKER, "[bet 5], or rather [bet lots]", None),
        (POKER, "[bet 5], or rather [bet 0]", None),
        (POKER, "[bet 1,00]", None),
        (POKER, "[better 5]", None),
        (POKER, "<think>[bet 5]</think>Hm.", None),
        (WORD, "[call] with my [Ah, Kd]", {"verb": "call"}),
        (WORD, "[Call]", None),
        (WORD.many(), "[call] [check] [fold]", None),
        (PLACE, "[5 3 17]", {"row": 5, "column": 3, "digit": 17}),
        (PLACE, "[ 5  3\t-1,700 ], not [1 2]", {"row": 5, "column": 3, "digit": -1700}),
        (PLACE, "[5 317] or 4]", None),
        (PLACE, "[5-3 1 7]", None),
        (PLACE, "[5 3 1 7]", None),
        (GO, "[GO Upper 2]", Go(Way.UPPER, 2)),
        (GO, "[go up 2], no: [go up]", None),
        (SAY, "[Say 2 hello there]", {"player": 2, "words": "hello there"}),
        (fp.Format("({x},{y})", x=int, y=int), "(1,200)", {"x": 1, "y": 200}),
        (fp.Format("{x} {y}", x=int, y=int), "So:\n1 2", {"x": 1, "y": 2}),
        (fp.Format.of(Bet, ignore_case=True), "<Chips>5</CHIPS>", Bet(5)),
        (fp.Format("[{chips}]").many().into(Bet), "[1] [2]", (Bet(1), Bet(2))),
    ],
)
def test_a_move_is_read(format, text, value):
    assert format(text) == value


@pytest.mark.parametrize(
    ("build", "words"),
    [
        (lambda: fp.Format("[{a} {b}]", b=int), "a=int"),
        (lambda: fp.Format("[{a}{b}]", a=int, b=int), "Nothing shows"),
        (lambda: fp.Format("[{a} {b}]", a=Literal["all in"], b=int), "Nothing shows"),
        (lambda: fp.Format("[{a}]", a=Literal["a", "A"], ignore_case=True), "only in case"),
        (lambda: fp.Format("[{a}]").into(Bet), "Bet has no field a"),
        (lambda: fp.Format("[bet]").into(Bet), "Bet needs chips"),
        (lambda: REPLY.field("anser"), "no field 'anser'"),
        (lambda: POKER.write(Go(Way.UP, 1)), "can't write"),
        (lambda: REPLY.many().reply_grammar, "one block of reasoning"),
    ],
)
def test_a_mistake_is_named(build, words):
    with pytest.raises(ValueError, match=words):
        build()


@pytest.mark.parametrize(
    ("format", "value", "text"),
    [
        (POKER, Raise(7), "[raise 7]"),
        (POKER, Fold(), "[fold]"),
        (PLACE, {"row": 5, "column": 3, "digit": 1700}, "[5 3 1700]"),
        (GO, Go(Way.UP, 2), "[go up 2]"),
        (SAY, {"player": 1, "words": "hi all"}, "[say 1 hi all]"),
    ],
)
def test_what_is_written_reads_back_and_what_is_allowed_is_paid(format, value, text):
    matcher, random = engine(format), Random(0)
    assert (format.write(value), format(text), allows(matcher, text)) == (text, value, True)
    pieces = [*text.split(), " ", "[SAY", "[Go", "]", "1", ",", "x"]
    for one in filter(None, (sample(matcher, pieces, random) for _ in range(30))):
        assert format.reward().grade(one).reason in (
            None,
            "Bet does not fit: a bet is at least 1 chip",
        )


@pytest.mark.parametrize("step", [POKER, GO.many(), REPLY.field("answer"), POKER.field("chips")])
def test_each_is_a_value(step):
    assert fp.load(repr(step), NAMES) == step == pickle.loads(pickle.dumps(step))


@pytest.mark.parametrize(
    ("step", "text", "value"),
    [
        (REPLY.field("answer"), "<think>\n\n</think><answer>42</answer>", 42),
        (REPLY.field("answer"), "<think>a</think>So:\n<answer>42</answer> Done.", 42),
        (REPLY.field("answer"), "<answer>42</answer>", 42),
        (REPLY.field("answer"), "<think><answer>42</answer></think>Hm.", None),
        (REPLY.field("answer"), "<think><answer>42</answer>", None),
        (REPLY.field("answer"), "<answer>42</answer><answer>four</answer>", None),
        (REPLY.field("answer"), "<answer>42", None),
        (REPLY.field("thought"), "<think>a</think>Hm.", "a"),
        (ACT.field("thought"), "Thought: a\nb\nAction: c", "a\nb"),
        (ACT.field("thought"), "Thought: a\nAction Input: 1", "a"),
        (ACT.field("tool"), "Action: add", "add"),
        (ACT.field("input"), 'Hm. Action Input: {"a": 1}', {"a": 1}),
        (PLACE.field("column"), "[5 3 17]", 3),
        (PLACE.field("column"), "[5 3]", None),
        (POKER.field("chips"), "[raise 7]", 7),
        (fp.Format("Step {n}: {text}", n=int).field("text"), "A: b. Step 1: c", "c"),
        (fp.Format("<think>{a}</think>{b}").field("b"), "<think></think>x\ny", "x\ny"),
        (fp.Format("<a>\n{a}\n</a>\n<b>\n{b}\n</b>").field("a"), "<a>1</a> So.", "1"),
        (fp.Format("<a>\n{a}\n</a>\n<b>\n{b}\n</b>").field("a"), "<a>1", None),
        (fp.Format("<a>{a}</a>", a=int | None).field("a"), "<a>1</a><a></a>", None),
        (fp.Format("<a>{a}</a><b>{b}</b>", pick="all").field("a"), "<a>1</a><a>2</a>", ("1", "2")),
        (fp.Format.of(Go).field("steps"), "<way>down</way><steps>2</steps>", 2),
        (fp.Format.of(Go, "{name}: {value}").field("way"), "way: up\nsteps: many", Way.UP),
    ],
)
def test_a_field_is_read_by_its_own_markers(step, text, value):
    assert step(text) == step(fp.last_turn(text)) == value


def test_a_field_is_not_paid_inside_reasoning_that_the_prompt_opened():
    template = "<think>{thought}</think><answer>{answer}</answer>"
    reward = fp.Reward(fp.Format(template, prefilled=True).field("answer"))
    assert reward("So <answer>42</answer>?", "42") == 0
    assert reward("So.</think><answer>42</answer>", "42") == 1
    assert fp.Reward(REPLY.field("answer"))("<answer>42</answer>", 42, prompt="<think>") == 0


def test_spans_have_the_shape_of_the_value():
    text = "<think>hm</think> [Go UP 12] "
    assert GO.spans(text) == {"way": (22, 24), "steps": (25, 27)}
    assert REPLY.spans("<think> hm </think><answer>4</answer>")["thought"] == (8, 10)
    assert fp.Format("[{n}]", pick="all").spans("[1] [2]") == ({"n": (1, 2)}, {"n": (5, 6)})
    assert fp.Format("{some}<b>", some=WORD.many()).spans("<b>") == {"some": ()}
    assert GO.spans("[go]") is None


@pytest.mark.parametrize(
    ("format", "stop"),
    [
        (REPLY, ("</answer>",)),
        (REPLY | fp.Format("<think>{thought}</think><ask>{ask}</ask>"), ("</answer>", "</ask>")),
        (PLACE, ("]",)),
        (fp.Format("Answer: {answer}\nEND"), ("\nEND",)),
        (ACT, ()),
        (WORD.many(), ()),
        (fp.Format("```python\n{code}\n```"), ()),
        (fp.Format("<why>{why}</why>[{n}]", n=int), ()),
    ],
)
def test_a_stop_string_never_cuts_the_format_short(format, stop):
    assert sorted(format.stop) == sorted(stop)


def with_think_tokens():
    """A tokenizer of bytes, with the markers as added tokens, as Qwen3's has them."""
    printable = [*range(33, 127), *range(161, 173), *range(174, 256)]
    others = [byte for byte in range(256) if byte not in printable]
    letters = {byte: byte for byte in printable} | {b: 256 + n for n, b in enumerate(others)}
    flags = dict.fromkeys(["single_word", "lstrip", "rstrip", "normalized"], False)
    level = {"type": "ByteLevel", "add_prefix_space": False, "trim_offsets": False}
    tokenizer = {
        "added_tokens": [
            {"id": 256 + n, "content": text, "special": n == 2, **flags}
            for n, text in enumerate(["<think>", "</think>", "<|im_end|>"])
        ],
        "pre_tokenizer": level,
        "decoder": level,
        "model": {"type": "BPE", "vocab": {chr(c): b for b, c in letters.items()}, "merges": []},
    }
    return llguidance.LLTokenizer(json.dumps(tokenizer), eos_token=258)


def test_the_reply_grammar_needs_no_token_of_reasoning():
    tokenizer = with_think_tokens()

    def accepts(grammar, text):
        matcher = llguidance.LLMatcher(
            tokenizer, llguidance.grammar_from("gbnf", grammar), log_level=0
        )
        return matcher.consume_tokens(tokenizer.tokenize_str(text)) and matcher.is_accepting()

    assert tokenizer.tokenize_str("<think>") == [256]
    assert not accepts(REPLY.grammar, "<think>a</think>\n<answer>4</answer>")
    for reply in ("<answer>4</answer>", "\n\n<answer>4</answer>"):
        assert accepts(REPLY.reply_grammar, reply)
        message = {"role": "assistant", "reasoning_content": "a", "content": reply}
        assert REPLY.reward()([message]) == REPLY.reward()(f"<think>a</think>{reply}") == 1
    assert not accepts(REPLY.reply_grammar, "<think>a</think>\n<answer>4</answer>")
    assert POKER.reply_grammar == POKER.grammar


CELL = fp.Format("<row>{row}</row><column>{column}</column>", row=int, column=int)


@pytest.mark.parametrize(
    ("step", "text", "faults"),
    [
        (CELL, "<row>one</row><column>two</column>", ["'one'", "'two'"]),
        (CELL, "<row>one</row>", ["'one'", "`<column>` is missing", "`</column>` is missing"]),
        (CELL, "<row>1</row><column>2", ["expected `</column>`"]),
        (
            fp.pipe(CELL, fp.Key("row")),
            "Hm.",
            ["there is no `<row>`", "`</row>`", "`<column>`", "`</column>`"],
        ),
        (PLACE, "With [Ah] I play [a 3 b]", ["'a'", "'b'"]),
        (POKER, "I bet five.", ["there is no `[bet` or `[raise` or `[fold]`"]),
        (POKER, "[bet 0]", ["a bet is at least 1 chip"]),
        (REPLY, "<think>a", ["expected `</think>`", "`<answer>`", "`</answer>`"]),
        (REPLY.field("answer"), "<answer>four</answer>", ["'four'"]),
        (fp.first_of(fp.json_value, fp.Tag("a")), '{"a": 1,}', ["JSON is not valid", "no <a> tag"]),
        (fp.pipe(fp.json_value, fp.Into(Bet)), '{"chips": "5"}', ["chips should be"]),
        (fp.pipe(fp.json_value, fp.Key("a")), "[1]", ["there is no 'a'"]),
        (fp.pipe(fp.boxed, fp.attempt(int)), r"\boxed{x}", ["not valid"]),
        (fp.pipe(fp.boxed, fp.ensure(str.isdigit)), r"\boxed{x}", ["not valid"]),
        (fp.pipe(fp.boxed, fp.ensure(str.isdigit, "use digits")), r"\boxed{x}", ["use digits"]),
        (lambda text: None, "a", ["not valid"]),
        (fp.Boxed(pick="only"), r"\boxed{1}. So \boxed{2}", ["there are different answers"]),
    ],
)
def test_feedback_has_every_fault_and_no_code(step, text, faults):
    said = fp.feedback(step, text)
    listed = said.split("\n\n")[0].split("\n- ")[1:]
    assert len(listed) == len(faults) and all(map(str.__contains__, listed, faults)), said
    for code in ("=True", "repair", "json_value", "Tag(", "lambda", "int()", "isdigit", "pick"):
        assert code not in said


def test_feedback_ends_with_what_is_wanted():
    assert fp.feedback(CELL, "<row>1</row><column>2</column>") is None
    assert fp.feedback(CELL, "").endswith(CELL.instruction)
    assert fp.feedback(fp.Choice("ABC"), "Hm.").endswith("Choose one of A, B, C.")
    assert fp.feedback(fp.Label(["spam", "ham"]), "Hm.").endswith("one of spam, ham.")
