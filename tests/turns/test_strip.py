import pytest
from hypothesis import given
from hypothesis import strategies as st

import functional_parsers as fp


@pytest.mark.parametrize(
    ("options", "text", "expected"),
    [
        ({}, "<think>a</think>\n b ", "b"),
        ({}, " b ", "b"),
        ({}, "a</think>b", "b"),
        ({}, "<think>a</think>", ""),
        ({}, "<think>a</think>b<think>c</think>d", "d"),
        ({}, "<think>a", None),
        ({}, "<think>a</think>b<think>c", None),
        ({"required": True}, "b", None),
        ({"required": True}, "</think>b", "b"),
        ({"prefilled": True}, "a", None),
        ({"prefilled": True}, "a</think>b", "b"),
        ({"keep_unfinished": True}, "<think>a</think>b<think>c ", "b<think>c"),
        ({"keep_unfinished": True, "prefilled": True}, "a", "a"),
        ({"keep_unfinished": True, "required": True}, "<think>a", None),
        ({"leading": True}, "\n<think>a<think></think>b</think>c<think>", "b</think>c<think>"),
        ({"leading": True}, 'Use {"stop": "</think>"}', 'Use {"stop": "</think>"}'),
        ({"leading": True}, "<think>a", None),
        ({"leading": True, "prefilled": True}, "a</think>b</think>", "b</think>"),
        ({"leading": True, "prefilled": True}, "a", None),
        ({"leading": True, "required": True}, "b <think>a</think>", None),
        ({"leading": True, "keep_unfinished": True}, " <think>a", "<think>a"),
        ({"leading": True, "dialect": "harmony"}, "<|channel|>final<|message|>b<|return|>", "b"),
        (
            {"leading": True, "prefilled": True, "dialect": "auto"},
            "Here is my response: 3</think>4",
            "4",
        ),
    ],
)
def test_strip_think(options, text, expected):
    assert fp.StripThink(**options)(text) == expected


@given(st.lists(st.sampled_from(["<think>", "</think>", "<", "think>", "a", " "])).map("".join))
def test_a_plain_call_gives_what_read_finds(text):
    assert fp.strip_think(text) == getattr(fp.strip_think.read(text), "value", None)


def test_bad_options_are_named():
    with pytest.raises(ValueError, match=r"dialect must be .*'harmony'; got 'gpt'"):
        fp.StripThink(dialect="gpt")
    with pytest.raises(TypeError, match="required must be True or False"):
        fp.StripThink("auto")
