import json

import pytest

import functional_parsers as fp


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"The roots are \boxed{2} and \boxed{3}.", "2, 3"),
        (r"$\boxed{1}$, $\boxed{2}$, and $\boxed{3}$", "1, 2, 3"),
        (r"\boxed{2} \quad \text{and} \quad \boxed{3}", "2, 3"),
        (r"\boxed 2 and \boxed 3", "2, 3"),
        (r"x = \boxed{2} or x = \boxed{3}", "2 or 3"),
        (r"\(x = \boxed{2}\), \(y = \boxed{2}\)", "x = 2, y = 2"),
        (r"\boxed{41} (or maybe \boxed{42})", "41 or 42"),
        (r"\boxed{7}, \boxed{7}", "7"),
        (r"\boxed{1} and \boxed{2}. No, it is \boxed{3}.", "3"),
        ("\\boxed{1}\n\nThe final answer is \\boxed{2}", "2"),
        (r"\boxed{1/2} = \boxed{0.5}", "0.5"),
    ],
)
def test_boxes_that_stand_together_are_one_answer(text, expected):
    assert fp.boxed(text) == expected


def test_one_value_in_two_spellings_is_paid_and_two_values_are_not():
    reward = fp.Reward(fp.boxed, fp.math_match)
    for between in (" or ", ", ", " and "):
        assert reward(rf"\boxed{{\frac12}}{between}\boxed{{0.5}}", "1/2") == 1
    assert reward(r"\boxed{41} or \boxed{42}", "42") == 0
    assert fp.Boxed(pick="all")(r"\boxed{41} or \boxed{42}") == ("41", "42")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"The answer is not \boxed{42}.", None),
        (r"It isn't $\boxed{41}$ or $\boxed{42}$.", None),
        (r"\boxed{42} is wrong.", None),
        (r"It is \boxed{42}. Wait, it is not \boxed{42}.", None),
        (r"It is \boxed{41}, not \boxed{42}.", "41"),
        (r"It is not \boxed{41} but \boxed{42}.", "42"),
        (r"So \boxed{9} is not prime.", "9"),
        (r"All numbers except \boxed{3}.", "3"),
        ("Prime or not\n\\boxed{7}", "7"),
    ],
)
def test_a_denied_box_is_no_answer(text, expected):
    assert fp.boxed(text) == expected


@pytest.mark.parametrize(
    ("step", "text", "expected"),
    [
        (fp.items, "1. Sort.\n2. Check.\n<answer>ant, bee</answer>\n- Done\n- Bye", ("ant", "bee")),
        (fp.items, "- a\n- b\nSo \\boxed{c, d}.", ("c", "d")),
        (fp.items, r"They are \boxed{2} and \boxed{3}.", ("2", "3")),
        (fp.items, "- \\boxed{a}\n- \\boxed{b}", ("a", "b")),
        (fp.items, "- a\n- b\n<answer>c, d", None),
        (fp.items, "- a\n- b\n<answer></answer>", None),
        (fp.items, "I use no `<answer>x</answer>` tag.\n- a\n- b", ("a", "b")),
        (fp.grid, "Output:\n1 2\n3 4\n<answer>1 2\n3 4</answer>", ((1, 2), (3, 4))),
        (fp.grid, "1 2\n3 4\n<answer>I give up.</answer>", None),
        (fp.grid, "\\boxed{[[1, 2]]}\nIt came from:\n0 0\n0 0", ((1, 2),)),
    ],
)
def test_a_marked_answer_outranks_the_text_around_it(step, text, expected):
    assert step(text) == expected


@pytest.mark.parametrize("lead", ["-", "A = −", "A = - ", "2", "2 * "])
def test_a_sign_or_a_factor_is_not_dropped_from_a_grid(lead):
    assert fp.grid(f"{lead}[[1,2],[3,4]]") is None
    assert fp.grid("- [[1,2],[3,4]]") == ((1, 2), (3, 4))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("**Answer:** 7", "7"),
        ("**Final Answer:** **7**", "**7**"),
        ("**Answer: 7**", "7"),
        ("__Answer:__ 7", "7"),
        ("Answer: **kwargs", "**kwargs"),
        ("* Answer: a*", "a*"),
    ],
)
def test_the_emphasis_of_a_marker_is_no_part_of_its_answer(text, expected):
    assert fp.After("Answer:")(text) == expected


ADD = "def add(a, b):\n    return a + b"


@pytest.mark.parametrize(
    ("later", "is_taken"),
    [
        ("print(add(1, 2))", False),
        (">>> add(1, 2)\n{3}", False),
        ("[3, 'a']", False),
        ("def add(a, b):\n    return b + a", True),
        ("add = lambda a, b: b + a", True),
        ("print(sum(map(int, input().split())))  # no add", True),
    ],
)
def test_a_use_or_an_output_is_not_the_solution(later, is_taken):
    text = f"```python\n{ADD}\n```\nThen:\n```python\n{later}\n```"
    assert fp.CodeBlock("python")(text) == (later if is_taken else ADD)
    assert fp.CodeBlock("python", pick="all")(text) == (ADD, later)


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("python", f"```\n{ADD}\n```\n```python\nadd(1, 2)\n```", ADD),
        ("python", "```python\nx = 1\n```\n```\n1\n```", "x = 1"),
        ("python", "```sh\nls\n```", None),
        ("python", "Here it is.```python\nx = 1\n```。", "x = 1"),
        ("python", "```python\nx = 1  # ends at ```", None),
        ("sql", "```sql\nSELECT 1```", "SELECT 1"),
        ("sql", "```sql\nSELECT 1```\nOr:\n```sql\nSELECT 2\n```", "SELECT 2"),
        ("sql", "```sql\n-- in ```\nSELECT 1\n```", "-- in ```\nSELECT 1"),
    ],
)
def test_fences_are_read_as_models_write_them(language, text, expected):
    assert fp.CodeBlock(language)(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"\boxed{41} OR \boxed{42}", "41 or 42"),
        (r"\boxed{41}, or possibly \boxed{42}", "41 or 42"),
        (r"\boxed{41} or it is \boxed{42}", "41 or 42"),
        (r"\boxed{41}; \boxed{42}", "41, 42"),
        (r"The point is (\boxed{2}, \boxed{2}).", "2, 2"),
        (r"It is not \boxed{41}, \boxed{42} is the answer.", "42"),
        (r"It is none other than \boxed{42}.", "42"),
        (r"It can't be anything but \boxed{42}.", "42"),
    ],
)
def test_the_words_around_boxes_decide_what_is_joined_and_what_is_denied(text, expected):
    assert fp.boxed(text) == expected


def test_a_block_that_was_cut_off_is_not_the_output_of_a_draft():
    text = "```python\ndef f():\n    return 1\n```\nThat is wrong. Instead:\n```python\nimport os"
    assert fp.CodeBlock("python", keep_unfinished=True)(text) == "import os"


@pytest.mark.parametrize(
    ("step", "text", "expected"),
    [
        (fp.items, "There are \\boxed{3} of them:\n- a\n- b\n- c", ("a", "b", "c")),
        (fp.items, "So n = $\\boxed{2}$.\nAnswer: a, b", ("a", "b")),
        (fp.items, "The answer is $\\boxed{Oslo}$.\nWhy:\n- big\n- old", ("Oslo",)),
        (fp.items, "So \\boxed{a, b}.\nChecks:\n- one\n- two\n- three", ("a", "b")),
        (fp.items, "- a\n- b\nOnly \\boxed{a} is left.", ("a",)),
        (fp.grid, "The size is \\boxed{2}.\nOutput:\n1 2\n3 4", ((1, 2), (3, 4))),
        (fp.grid, "The rule is \\boxed{x + y}, so we get [[1, 2], [3, 4]].", ((1, 2), (3, 4))),
        (fp.grid, "Final answer: \\boxed{5}\nIt came from:\n0 0\n0 5", ((5,),)),
        (fp.grid, "1 2\n3 4\nSo \\boxed{none}.", None),
    ],
)
def test_a_box_in_the_working_does_not_hide_what_follows(step, text, expected):
    assert step(text) == expected


@pytest.mark.parametrize(
    "lead", ["Whether or not", "Believe it or not", "More often than not", "So why not"]
)
def test_an_idiom_with_not_denies_no_box(lead):
    assert fp.boxed(rf"{lead} $\boxed{{42}}$") == "42"


@pytest.mark.parametrize("repair", [False, True])
@pytest.mark.parametrize("value", ["a\r\nb", "line\rnext", "a\r\neq 1", "a\r\nu$", "1%\rrest\rof"])
def test_a_carriage_return_is_not_latex(value, repair):
    read = fp.JsonValue(repair=repair)
    assert read(json.dumps([value])) == [value]
    assert read(json.dumps([value])[:-2] + r' \right) \rho"]') == [value + r" \right) \rho"]


@pytest.mark.parametrize(
    ("lead", "between", "is_taken"),
    [
        ("Here is a function:", "If you want to ignore the order, you can write:", False),
        ("Sure, here's a solution:", "Alternatively:", False),
        ("Here is a function:", "Wait, that is wrong. You can write:", True),
        ("Here is a function:", "It doesn't handle text, so you can write:", True),
        ("Here is a function:", "And now:", True),
        ("Here is a brute-force solution:", "A more efficient one:", True),
        ("Here is your code:", "You can shorten it:", True),
        ("Let us think.\n\nHere is a start:", "It can be shorter:", True),
    ],
)
def test_a_version_that_is_only_offered_is_not_the_solution(lead, between, is_taken):
    later = "def add(a, b):\n    return b + a"
    text = f"{lead}\n```python\n{ADD}\n```\n{between}\n```python\n{later}\n```"
    assert fp.CodeBlock("python")(text) == (later if is_taken else ADD)
    assert fp.CodeBlock("python", pick="only")(text) is None
    assert fp.CodeBlock("python", pick="all")(text) == (ADD, later)
