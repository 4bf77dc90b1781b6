"""What `text/` knows, as the steps show it."""

from fractions import Fraction

import pytest

import functional_parsers as fp


@pytest.mark.parametrize(
    ("words", "value"),
    [
        ("two hundred and five", 205),
        ("two dozen", 24),
        ("three quarters", Fraction(3, 4)),
        ("one twelfth", Fraction(1, 12)),
        ("seven twentieths", Fraction(7, 20)),
        ("three twenty-fifths", Fraction(3, 25)),
        ("one hundredth", Fraction(1, 100)),
        ("two and a half", Fraction(5, 2)),
        ("two and a half million", 2_500_000),
        ("half a million", 500_000),
        ("one point five million", 1_500_000),
        ("nineteen hundred", 1900),
        ("one million, two hundred thousand and six", 1_200_006),
        ("5 quadrillion", 5 * 10**15),
        ("5 million million", 5 * 10**12),
        *((f"{sign}5", -5) for sign in "-−‐‑‒﹣－➖–"),
        ("4\u200b2", 42),
        (r"\boxed{\large 5}", 5),
    ],
)
def test_words_and_signs_spell_one_number(words, value):
    assert fp.number(f"The answer is {words}.") == value


@pytest.mark.parametrize(
    ("words", "value"),
    [("十五", 15), ("一百零五", 105), ("一百五十", 150), ("一万五", 15000), ("两三", None)],
)
def test_chinese_numerals(words, value):
    assert fp.number(f"答案是{words}。") == value


@pytest.mark.parametrize("step", [fp.number, fp.final_answer, fp.items, fp.Field("answer")])
def test_a_span_allows_for_invisible_characters(step):
    text = "\ufeffAns\u00adwer:\u200b 42"
    assert text[slice(*fp.explain(step, text).span)] == "42"


@pytest.mark.parametrize("noise", ["\u200b", "\ufeff\n", "<|im_start|>assistant\n", "<s>"])
def test_what_is_not_text_may_stand_before_the_leading_block(noise):
    text = rf"{noise}<think>It is \boxed{{5}}.</think>No idea."
    assert fp.StripThink(leading=True)(text) == "No idea."
    assert fp.SplitThink(leading=True)(text).reasoning == r"It is \boxed{5}."


@pytest.mark.parametrize("token", ["<|im_end|>", "</s>", "[EOS]", "\u200b", "<|eot_id|>\n"])
def test_an_end_token_is_no_reply_and_spoils_no_format(token):
    assert fp.think_format(f"<think>a</think>{token}") == 0
    assert fp.think_format(f"<think>a</think>b{token}") == 1
    assert fp.TagFormat(["a"])(f"<a>1</a>{token}") == 1
    assert fp.TagFormat(["a"])(f"<a>{token}</a>") == 0
    assert fp.code_block(f"~~~\nx\n~~~{token}") == "x"


@pytest.mark.parametrize("rest", ["Reasoning ends with </think> here.", "Use <think> to reason."])
def test_reasoning_is_taken_off_once(rest):
    text = f"<think>It is 4.</think>The answer is 5. {rest}"
    assert fp.pipe(fp.LastTurn(leading=True), fp.number)(text) == 5
    assert fp.Reward(fp.pipe(fp.StripThink(leading=True), fp.number))(text, 5) == 1


@pytest.mark.parametrize(
    ("judgement", "score"),
    [
        ("Verdict: yes<|im_end|>", 1),
        ("Ver\u200bdict: yes", 1),
        ("Ja.", 1),
        ("Ja. Aber the answer matches.", 0),
        ("Here it is.\n~~~\nVerdict: yes\n~~~", 0),
        ("<response>Verdict: yes</response>", 0),
    ],
)
def test_the_judges_checks_stand_on_the_same_floor(judgement, score):
    assert fp.Judged(fp.Reward(fp.boxed), lambda prompt: judgement)("It is five.", "5") == score


def test_a_line_of_tildes_that_nothing_closes_is_a_divider():
    assert fp.number("Add `3` and 4.\n~~~~~~~~\nThe answer is 7.") == 7
    assert fp.judge_score("Score: 2\n~~~~~~\nScore: 10\n~~~~~~") == 2
    assert fp.judge_score("Score: 2\n~~~\nScore: 10") == 2


def test_a_marker_in_backticks_is_named_and_not_noise():
    assert fp.items("Tags: `<br>`, `<pad>`, `<p>`") == ("<br>", "<pad>", "<p>")
