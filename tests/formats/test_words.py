"""A marker that is a word is not found inside a longer one."""

import pytest

import functional_parsers as fp


@pytest.mark.parametrize("template", ["{a} to {b}", "[{a} to {b}]", "Move {a} to {b}"])
@pytest.mark.parametrize("ignore_case", [False, True])
@pytest.mark.parametrize("a", ["Boston", "Toronto", "Kyōto", "tokens", "Movers"])
@pytest.mark.parametrize("b", ["Rome", "Kyoto", "the top"])
def test_a_field_may_hold_its_letters(template, ignore_case, a, b):
    move, text = fp.Format(template, ignore_case=ignore_case), template.format(a=a, b=b)
    assert move(text) == {"a": a, "b": b}
    assert move.write({"a": a, "b": b}) == text
    assert move.reward()(text) == 1


@pytest.mark.parametrize(
    ("template", "value"),
    [
        ("{a} or {b}", {"a": "señor", "b": "oración"}),
        ("{a} и {b}", {"a": "Париж", "b": "Рим"}),
        ("{a} το {b}", {"a": "τοῦτο", "b": "x"}),
        ("[{a} x {b}]", {"a": "box", "b": "six"}),
        ("go {a}", {"a": "to Chicago"}),
    ],
)
def test_so_it_is_with_any_word_and_any_alphabet(template, value):
    format, text = fp.Format(template), template.format(**value)
    assert (format(text), format.reward()(text)) == (value, 1)


def test_a_script_without_spaces_needs_none():
    assert fp.Format("{a} 到 {b}")("北京到上海") == {"a": "北京", "b": "上海"}


def test_the_word_itself_is_still_kept_out():
    assert fp.Format("[{a} to {b}]").reward()("[Oslo to Rome to Bern]") == 0


def test_the_end_of_a_longer_word_is_no_marker():
    assert fp.Format("[{a} to {b}]")("[Kyoto Rome]") is None
    assert fp.Format("{a} to {b}")("Kyōto Rome") is None
    assert fp.Format("{a} to {b}")("Kyo\u0304to Rome") is None
    assert fp.Format("Ответ: {a} руб")("Ответ: 5 рублей") is None
    assert fp.Format("bid {a}", a=int)("I forbid 5") is None
    assert fp.Format("I have {some} apples")("I have 3 pineapples") is None


def test_a_number_needs_no_space_before_it():
    assert fp.Format("{a} to {b}", a=int, b=int)("5to 6") == {"a": 5, "b": 6}
