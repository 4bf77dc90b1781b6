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
