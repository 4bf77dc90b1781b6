"""An answer, and the words beside it that deny it, qualify it or leave it be."""

import pytest

import functional_parsers as fp

DRAFT, SOLUTION = "def f(x):\n    pass", "def f(x):\n    return x"


@pytest.mark.parametrize(
    ("step", "text", "answer"),
    [
        (fp.number, "Answer: less than 20, since 4 * 5 = 20 is too many", None),
        (fp.number, "Answer: more than 8, since 5 + 3 = 8 is too few", None),
        (fp.number, "Answer: 5 more than 10, since 2 + 3 = 5", None),
        (fp.number, "I suppose the answer is 5.", 5),
        (fp.number, "Suppose the answer is 5.", None),
        (fp.choice, "So I assume that the answer is B.", "B"),
        (fp.items, r"The only solution is \boxed{7}. I checked: [1, 2, 3]", ("7",)),
        (fp.grid, "\\boxed{5}\nThe input was:\n1 2\n3 4", ((5,),)),
        (fp.expression, "The total is 12; 3 are red.", "12"),
        (fp.expression, "The answer is 12; 3 of them are red.", "12"),
        (fp.boxed, r"It is \boxed{5}. I explained why not \boxed{4}.", "5"),
        (fp.boxed, r"Believe it or not \boxed{4}", "4"),
        (fp.boxed, r"not \boxed{4}, \boxed{5} isn't either", None),
        (fp.boxed, r"\boxed{41}, or maybe it is \boxed{42}", "41 or 42"),
        (fp.boxed, r"\boxed{41} Or it is \boxed{42}", "41 or 42"),
        (fp.json_value, r'{"a": "$a \rhd b$"}', {"a": r"$a \rhd b$"}),
        (
            fp.code_block,
            f"Here is a skeleton:\n```\n{DRAFT}\n```\nIf you fill it in:\n```\n{SOLUTION}\n```",
            SOLUTION,
        ),
    ],
)
def test_the_answer_is_what_the_reply_stands_by(step, text, answer):
    assert step(text) == answer
