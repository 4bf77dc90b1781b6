import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import functional_parsers as fp
from functional_parsers.testing import chunks

from ..effort import drawn

# What stands before the reasoning, between it and the reply, and after the reply.
DIALECTS = {
    "think": ("<think>\n", "\n</think>\n\n", ""),
    "thinking": ("<thinking>", "</thinking>", ""),
    "mistral": ("[THINK]", "[/THINK]", ""),
    "kimi": ("◁think▷", "◁/think▷", ""),
    "kimi_k3": (
        "<|open|>think<|sep|>",
        "<|close|>think<|sep|><|open|>response<|sep|>",
        "<|close|>response<|sep|><|close|>message<|sep|>",
    ),
    "apertus": ("<|inner_prefix|>", "<|inner_suffix|>", "<|assistant_end|>"),
    "muse": (" to=self<|message|>", "<|eom|><|start|>assistant to=user<|message|>", "<|eot|>"),
    "ergo": ("<ctrl1>", "<ctrl2>", "<ctrl100>"),
    "open_thoughts": (
        "<|begin_of_thought|>\n\n",
        "\n\n<|end_of_thought|>\n\n<|begin_of_solution|>\n\n",
        "\n\n<|end_of_solution|>",
    ),
    "seed": ("<seed:think>", "</seed:think>", ""),
    "minimax": ("<mm:think>", "</mm:think>", ""),
    "gemma": ("<|channel>thought\n", "<channel|>", "<turn|>"),
    "cohere": ("<|START_THINKING|>", "<|END_THINKING|><|START_RESPONSE|>", "<|END_RESPONSE|>"),
    "granite": ("Here is my thought process: ", " Here's my response: ", ""),
    "harmony": (
        "<|channel|>analysis<|message|>",
        "<|end|><|start|>assistant<|channel|>final<|message|>",
        "<|return|>",
    ),
}


@pytest.mark.parametrize("name", DIALECTS)
@pytest.mark.parametrize("auto", [False, True])
@pytest.mark.parametrize(
    ("form", "reasoning", "reply"),
    [
        ("{0}hm{1}Four.{2}", "hm", "Four."),
        ("hm{1}Four.{2}", "hm", "Four."),
        ("Four.", "", "Four."),
        ("{0}{1}Four.{2}", "", "Four."),
        ("{0}a{1}{0}b{1}Four.{2}", "a\n\nb", "Four."),
        ("{0}hm", "hm", None),
        ("{0}a{1}draft {0}b", "a\n\ndraft\n\nb", None),
    ],
)
def test_every_dialect_in_every_state(name, auto, form, reasoning, reply):
    text, dialect = form.format(*DIALECTS[name]), "auto" if auto else name
    if name == "granite" and not form.startswith("{0}"):
        dialect = name  # Unnamed, its markers count only where they open the text.
    assert fp.StripThink(dialect=dialect)(text) == reply
    expected = fp.ThinkSplit(reasoning, reply or "", finished=reply is not None)
    assert fp.SplitThink(dialect=dialect)(text) == expected


@pytest.mark.parametrize(
    ("text", "reply"),
    [
        ("<think>Here is my response: 3, or [/THINK] 4", None),
        ("Here is my response: 3</think>4", "4"),
        ("<think>a</think>Use `<thinking>` tags.", "Use `<thinking>` tags."),
        ("<think>a</think><thinking>b", None),
        ("Well. Here is my response: 4", "Well. Here is my response: 4"),
        ("analysisSum it.assistantfinalFour.", "Four."),
        ("<|channel|>final <|constrain|>json<|message|>{}<|end|>", "{}"),
        ("<|channel|>final json<|message|>{}", "{}"),
        ("<|open|> think <|sep|> 3 <|close|> think <|sep|> <|open|> response <|sep|> 4", "4"),
        ("<|open|>think<|sep|>3<|open|>response<|sep|>4", None),
        ("to=user<|message|>4<|eom|><|start|>assistant<|message|>Or 3.", None),
        ("to=user<|message|>4<|eom|><|start|>assistant to=developer<|message|>3", None),
        ("to=self<|message|>3<|eom|><|start|>assistant to=add<|message|>3<|eot|>", None),
        ("<|start|>assistant<|message|>3", None),
        ("<|start|>user<|message|>?<|end|><|start|>assistant<|channel|>final<|message|>4", "4"),
        ("to=self<|message|>3 to=user<|message|>4", "4"),
        ("<|channel|>commentary to=functions.f<|message|>{}<|call|>", None),
    ],
)
def test_the_reasoning_of_every_dialect_is_taken_off(text, reply):
    assert fp.StripThink(dialect="auto")(text) == reply


@pytest.mark.parametrize("name", DIALECTS)
@pytest.mark.parametrize("auto", [False, True])
def test_a_leading_block_is_the_only_reasoning(name, auto):
    options = {"dialect": "auto" if auto else name, "leading": True}
    opener, closer, end = DIALECTS[name]
    mention = f"Write {opener.split('<|message|>')[0] if name == 'harmony' else opener} first."
    split = fp.SplitThink(**options)
    assert split(f"{opener}hm{closer}{mention}{end}") == fp.ThinkSplit("hm", mention, True)
    assert split(f"{opener}hm") == fp.ThinkSplit("hm", "", False)
    assert split(mention) == fp.ThinkSplit("", mention, True)


@pytest.mark.parametrize(
    ("markers", "cause"), [(("|", "|"), "told apart"), (("a", " "), "blank"), ((1, "a"), "strings")]
)
def test_a_bad_dialect_is_refused(markers, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        fp.Dialect(*markers)


MARKERS = sorted({"<|message|>"}.union(*DIALECTS.values()))
pieces = st.sampled_from(MARKERS).flatmap(lambda m: st.sampled_from([m, m, m[:3], m[3:]]))
texts = st.lists(
    pieces
    | st.sampled_from(["a", " ", "\n", "<", '"', "`", "\n```\n", "<parameter=a>", "</parameter>"]),
    max_size=10,
).map("".join)
options = st.fixed_dictionaries(
    {
        "required": st.booleans(),
        "prefilled": st.booleans(),
        "leading": st.booleans(),
        "dialect": st.just("auto") | st.sampled_from(list(DIALECTS)),
    }
)


@given(chunks(texts), options)
@settings(max_examples=drawn(600))
def test_every_way_of_cutting_gives_the_one_shot_split(pieces, options):
    text, stream, deltas = "".join(pieces), fp.ThinkStream(**options), ()
    for piece in pieces:
        stream, more = stream.feed(piece)
        deltas += more
    sides = {"reasoning": "", "reply": ""}
    for kind, added in deltas + stream.close():
        sides.update({"reply": ""} if kind == "reset" else {kind: sides[kind] + added})

    split = fp.SplitThink(**options)(text)
    assert stream.result() == split
    assert split is None or sides == {"reasoning": split.reasoning, "reply": split.reply}
    assert fp.StripThink(**options)(text) == (split.reply if split and split.finished else None)


def test_part_of_a_marker_is_held_back_and_a_late_one_resets():
    first, deltas = fp.ThinkStream().feed("3 </th")
    assert deltas == (("reply", "3"),)
    assert first.feed("ink>4")[1] == (("reset", ""), ("reasoning", "3"), ("reply", "4"))
    assert first.feed("e")[1] == (("reply", " </the"),)
    assert first.close() == (("reply", " </th"),)


def test_a_long_stream_is_still_a_value():
    stream = fp.ThinkStream()
    for _ in range(5000):
        stream, _ = stream.feed("a ")
    assert pickle.loads(pickle.dumps(stream)) == stream == fp.ThinkStream(fed="a " * 5000)


def test_a_reply_is_streamed_though_its_marker_came_a_character_at_a_time():
    stream, told = fp.ThinkStream(), ""
    for character in f"<think>{'word ' * 400}</think>" + "\n" * 8 + "It is here.":
        stream, deltas = stream.feed(character)
        told += "".join(text for kind, text in deltas if kind == "reply")
    assert told == "It is here."
