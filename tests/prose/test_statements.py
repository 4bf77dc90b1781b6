"""A stated value stands when its lead-in asserts it and the rest of its clause is harmless."""

import pytest

import functional_parsers as fp

COLOURS = fp.Label(["red", "blue"])


@pytest.mark.parametrize(
    ("step", "reply", "answer"),
    [
        (fp.number, "The answer is 5 apples, because 2 were eaten.", 5),
        (fp.number, "The answer is 5 km/h in total.", 5),
        (fp.number, "The answer is 7. Some would say the answer is 5.", 7),
        (fp.number, "The answer is 7. If we ignored tax, the answer would be 5.", 7),
        (fp.number, "The answer is 5 more than 10.", None),
        (fp.number, "The answer is 5 at most.", None),
        (fp.number, "The answer cannot be 5.", None),
        (fp.number, "The answer is 5 hours or 7 days.", None),
        (fp.number, "We add 3 and 4.\n7", 7),
        (fp.choice, "The answer is B unless it is C.", None),
        (fp.choice, "The answer is B, since C is too small.", "B"),
        (fp.Choice("ABCD"), "【解析】A项错误。\n【答案】C <eoa>", "C"),
        (fp.verdict, "Verdict: Yes ✅", True),
        (fp.verdict, "✅ Yes", True),
        (fp.Label(["son", "father"]), "Ivo is the son of Mara.", "son"),
        (COLOURS, "The first is red. The second differs. So the second is blue.", "blue"),
        (COLOURS, "The answer is red unless it is blue.", None),
        (fp.JudgeScore(0, 6), "【解析】第一问得2分，第二问得3分。\n【总分】5分", 5),
        (
            fp.JudgeScore(pair=True),
            "8 9\nAssistant 1 gave 3 examples, and Assistant 2 gave 5.",
            (8, 9),
        ),
    ],
)
def test_a_statement_stands_only_where_it_is_understood(step, reply, answer):
    assert step(reply) == answer


@pytest.mark.parametrize(
    "lead",
    [
        "The final integer",
        "Long story short the",
        "Bottom line the",
        "No doubt the",
        "After some thought the",
        "Crunching it all leaves little room so the",
    ],
)
def test_a_lead_in_asserts_its_answer(lead):
    assert fp.number(f"We have 3 and 4. {lead} answer is 9.") == 9
    assert fp.choice(f"{lead} answer is B.") == "B"


@pytest.mark.parametrize(
    "lead",
    [
        "I doubt the",
        "It is false that the",
        "It is unlikely the",
        "No way the",
        "Imagine the",
        "I thought the",
        "My friend thinks the",
        "The second best",
        "The runner-up",
        "The trap",
    ],
)
def test_a_lead_in_that_denies_supposes_or_reports_gives_no_answer(lead):
    assert fp.number(f"{lead} answer is 9.") is None
    assert fp.number(f"The answer is 7. {lead} answer is 9.") == 7


@pytest.mark.parametrize(
    ("reply", "answer"),
    [
        ("The answer is 30, 10 of which are girls.", 30),
        ("The answer is 30, 10 of them girls.", 30),
        ("The answer is 30, 31.", None),
        ("Answer: It will cost Sam $18.00 to buy 6 pounds.", 18),
        ("12 - 2 = 10\n\n**Answer:** 10 men can stay upright on the wave.", 10),
        ("2 + 3 = 5\nAnswer: 5 more than the other one has.", None),
        ("2 + 3 = 5\nThe answer is 5 at most.", None),
        ("The answer is 5 more than 10. So we get 15.", 15),
        ("p = 9\nNow, we can verify our answer:\n2 * 9 = 18\nSo p is 9.", 9),
        ("Maybe 41. Maybe 42.", None),
        ("It could be 41. Or perhaps 42.", None),
        ("We need the daily rate to answer. For example, at $10 a day it would be $70.", None),
        ("We need to know the price. Let's say it is $2. Then she pays 2 * 8 = $16.", None),
        ("First we need to know the area: 3 * 4 = 12. So the cost is 12 * 2 = $24.", 24),
        ("First, y = 4.\n\nSubstitute back into the original equation.\nx = 10 + 4 = 14.", 14),
        ("So x = 4.\n\nSubstitute back into the original equation: 2(4) + 1 = 9.", 4),
        ('<tool_call>{"name": "calc", "arguments": {"x": 42}}</tool_call>', None),
        ('It is 7.\n<tool_call>{"name": "calc", "arguments": {"x": 42}}</tool_call>', 7),
    ],
)
def test_the_number_that_a_reply_stands_by(reply, answer):
    assert fp.number(reply) == answer


@pytest.mark.parametrize(
    ("reply", "answer"),
    [
        ("Die Antwort ist 3,5.", 3.5),
        ("Die Antwort ist 1.234,5.", 1234.5),
        ("La réponse est 0,25.", 0.25),
        ("Ответ: 2,5", 2.5),
        ("La respuesta es 1,234.", 1234),
        ("Die Antwort ist (3,5).", None),
        ("Die Antwort ist 1,2,3.", None),
        ("The answer is 3,5.", None),
    ],
)
def test_a_comma_is_decimal_where_the_language_and_the_digits_say_so(reply, answer):
    assert fp.number(reply) == answer
