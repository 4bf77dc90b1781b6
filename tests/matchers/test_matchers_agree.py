"""Every matcher reads numerals, wrappers, noise and denials from the same tables."""

from fractions import Fraction

import pytest

import functional_parsers as fp

within = fp.PhraseMatch(within=True)
MATCHERS = [fp.math_match, fp.number_match, fp.phrase_match, within]


@pytest.mark.parametrize("matcher", [*MATCHERS, fp.exact_match], ids=repr)
@pytest.mark.parametrize(
    ("text", "value", "part"),
    [
        ("two hundred and five", 205, 200),
        ("two dozen", 24, 2),
        ("three quarters", Fraction(3, 4), 3),
        ("three quarters", 0.75, 4),
        ("3 quadrillion", 3 * 10**15, 3),
        ("1,00,000", 100_000, 1),
        ("one twelfth", Fraction(1, 12), 1),
        ("half a million", 500_000, 1_000_000),
        ("two and a half", 2.5, 2),
        ("three point one four", 3.14, 3),
        ("Twenty-one thousand and six", 21_006, 21_000),
        ("二百零五", 205, 2),
        ("三分之二", Fraction(2, 3), 3),
        *((f"{sign}5", -5, 5) for sign in "−‒➖－"),
    ],
)
def test_a_numeral_has_one_value(matcher, text, value, part):
    assert matcher(text, value)
    assert not matcher(text, part)


@pytest.mark.parametrize("matcher", MATCHERS, ids=repr)
@pytest.mark.parametrize(
    "text",
    ["42<|im_end|>", "4\u200b2", "\u200e42", r"\texttt{42}", r"\underline{42}", "**42**", "$42$"],
)
def test_wrappers_and_noise_are_left_aside(matcher, text):
    assert matcher(text, "42")


@pytest.mark.parametrize("matcher", MATCHERS, ids=repr)
@pytest.mark.parametrize(
    "text",
    [
        "It isn't 5.",
        "I don't think it is 5.",
        "Es ist nicht 5.",
        "答案不是5。",
        "5 oder 6",
        "не 5",
    ],
)
def test_a_denial_or_a_hedge_is_not_paid_in_any_language(matcher, text):
    assert not matcher(text, "5")


@pytest.mark.parametrize("matcher", MATCHERS, ids=repr)
@pytest.mark.parametrize(
    ("text", "value"), [("三角形", 3), ("统一", 1), ("千克", 1000), ("millions", 10**6)]
)
def test_a_word_that_holds_a_numeral_is_no_number(matcher, text, value):
    assert not matcher(text, value)


@pytest.mark.parametrize(
    ("reply", "reference"), [("他排第三", "三"), ("他排第十二", "十二"), ("答案是十二。", "12")]
)
def test_a_numeral_is_found_in_a_reply_without_spaces(reply, reference):
    assert within(reply, reference)


def test_a_dollar_sign_in_a_sentence_is_a_unit():
    assert fp.number_match("It costs $5.", "5 dollars")
    assert not fp.number_match("It costs $5.", "5 euros")


def test_quarters_may_be_coins():
    reply = "She has three quarters in her purse."
    assert fp.number_match(reply, 3) and not fp.number_match(reply, 0.75)
