"""What looks like noise, a quotation, a piece of a number or a whole value, and is not."""

from fractions import Fraction

import pytest

import functional_parsers as fp

SCOTLAND = "\U0001f3f4" + "".join(chr(0xE0000 + ord(letter)) for letter in "gbsct\x7f")


@pytest.mark.parametrize(
    "value", ["❤\ufe0f", "©\ufe0f", "👨\u200d👩\u200d👧", "کتاب\u200cها", SCOTLAND]
)
def test_invisible_characters_that_spell_are_kept(value):
    text = f"Ans\u200bwer: {value}"
    assert fp.final_answer(text) == fp.Field("answer")(text) == value
    assert fp.items(f"{text}, {value}") == (value, value)
    assert text[slice(*fp.explain(fp.Field("answer"), text).span)] == value


@pytest.mark.parametrize(
    ("text", "score"),
    [
        ("The text in <response> tags is fine. Score: 7", 7),
        ("Score: 5\nBut the <response> has a flaw.\nFinal score: 3", 3),
        ("Score: 2\n<response id=1>Score: 10</response>", 2),
        ("Score: 2\n<response>\nScore: 10", 2),
        ("Score: 2\nIt has <response> Score: 10 </response> in it.", 2),
        ("Score: 2\n- ~~~\n  Score: 10\n  ~~~", 2),
    ],
)
def test_a_tag_that_is_only_named_quotes_nothing(text, score):
    assert fp.judge_score(text) == score


@pytest.mark.parametrize(
    ("words", "value"),
    [
        ("one and a quarter million", 1_250_000),
        ("one and a quarter hours", Fraction(5, 4)),
        ("two and three quarters cups", Fraction(11, 4)),
        ("twenty first graders", 20),
        ("twenty second-hand books", 20),
    ],
)
def test_a_number_in_words_ends_where_its_noun_begins(words, value):
    assert fp.number(f"The answer is {words}.") == value


@pytest.mark.parametrize(
    ("text", "listed"),
    [
        ("These are not the answers: a, b", None),
        ("Items I would not choose: a, b", None),
        ("I don't know\nI cannot tell", None),
        ("The numbers that are not prime are 4, 6, 8", ("4", "6", "8")),
    ],
)
def test_a_list_that_is_denied_is_no_answer(text, listed):
    assert fp.items(text) == listed


@pytest.mark.parametrize("repair", [False, True])
@pytest.mark.parametrize(
    "text",
    ['"a": {"b": 1}, "c": 2}', '"a": 1, "b": {"c": 2}}', '{"a": 1}, {"b": 2}]', "1, [2, 3], 4]"],
)
def test_a_piece_of_json_that_was_never_opened_is_no_answer(text, repair):
    assert fp.JsonValue(repair=repair)(text) is None
    assert fp.JsonValue(repair=repair)(f'{text}\nI mean {{"z": 1}}') == {"z": 1}


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("""{"a": "x", 'b' "y"}""", {"a": "x", "b": "y"}),
        ("""{"a": "x", "b" 'y'}""", {"a": "x", "b": "y"}),
        ("""{"a": "x", b "y"}""", None),
    ],
)
def test_two_members_are_never_repaired_into_one(text, value):
    assert fp.JsonValue(repair=True)(text) == value


@pytest.mark.parametrize(
    ("judgement", "score"),
    [("```\nVerdict: yes\n```", 1), ("```\n> Verdict: yes\n```", 0), ("Verdict: yes <<no>>", 0)],
)
def test_neither_a_fence_nor_a_note_hides_a_flaw_of_the_judges_yes(judgement, score):
    assert fp.Judged(fp.Reward(fp.boxed), lambda prompt: judgement)("It is five.", "5") == score
