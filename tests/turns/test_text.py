import copy
from types import SimpleNamespace as Obj

import pytest

import functional_parsers as fp

from ..chat import assistant, user

IMAGE = {"type": "image_url", "image_url": {"url": "x"}}


@pytest.mark.parametrize(
    ("completion", "expected"),
    [
        (" as it is ", " as it is "),
        (assistant(" lone "), " lone "),
        (user("lone"), None),
        ([assistant("1"), user("?"), assistant("2"), {"role": "tool", "content": "3"}], "2"),
        ((assistant("in a tuple"),), "in a tuple"),
        ([Obj(role="assistant", content="object")], "object"),
        ([assistant([{"type": "text", "text": " a"}, IMAGE, Obj(text="b ")])], "a b"),
        ([assistant([{"type": "text", "text": None}])], ""),
        ([assistant([Obj(type="reasoning", text="hm"), Obj(type="text", text="b")])], "b"),
        ([assistant(None)], ""),
        ([{"role": "assistant"}], ""),
        ([user("?")], None),
        ([], None),
    ],
)
def test_reply_text(completion, expected):
    before = copy.deepcopy(completion)
    assert fp.reply_text(completion) == expected
    assert completion == before


@pytest.mark.parametrize(
    ("completion", "expected"),
    [
        ("lone", ("lone",)),
        ([assistant("1"), user("?"), assistant(None), assistant([{"text": "2"}])], ("1", "", "2")),
        ([assistant("Let me see.", phase="commentary"), assistant("1")], ("1",)),
        ({"conversations": [{"from": "gpt", "value": "1"}]}, ("1",)),
        ([user("?")], None),
        (None, None),
    ],
)
def test_all_replies(completion, expected):
    assert fp.all_replies(completion) == expected


def test_the_message_itself_is_selected():
    message = assistant("a")
    assert fp.select_last_assistant([message, user("?")]) is message


@pytest.mark.parametrize(
    ("completion", "cause"),
    [
        (42, r"int \(42\)"),
        (b"a", "bytes.*Decode"),
        ({"completion": "a"}, "field that holds the completion"),
        (["a", "b"], "batch"),
        (object(), "object"),
    ],
)
def test_what_is_not_a_completion_is_named(completion, cause):
    with pytest.raises(TypeError, match=cause):
        fp.reply_text(completion)


@pytest.mark.parametrize(("value", "cause"), [([assistant("a")], "list of messages"), (4, "int")])
def test_join_text_parts_reads_one_message(value, cause):
    with pytest.raises(TypeError, match=cause):
        fp.join_text_parts(value)
