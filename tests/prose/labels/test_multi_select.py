import pytest

from functional_parsers import MultiSelect, Reward, explain, multi_select, set_match

LISTS = [
    *("A, C", "A,C", "C, A", "A C", "AC", "CA", "a, c", "A and C", "both A and C", "A & C", "A; C"),
    *("(A) and (C)", "(A), (C)", "(a) and (c)", "(A)(C)", "[A, C]", '["A", "C"]', "{A, C}", "A、C"),
    *("**A** and **C**", "**A, C**", "A + C", "options A and C", "option A and option C"),
    *("A as well as C", "A, and also C", "A, C, A", "A and C only", "A (neon) and C (argon)"),
    *("A) neon, C) argon", "A. neon, C. argon", "(A) neon and (C) argon"),
]
FRAMES = [
    "{}",
    "ANSWER: {}",
    "B is tempting. The correct answers are {}.",
    "The answer is {}, because B is a metal.",
    "<answer>{}</answer>",
    "\\boxed{{{}}}",
    "**Final answer:**\n\n{}",
    "Answer: {}\n\nB is wrong, and so is D.",
    "A. neon\nB. iron\nC. argon\nD. gold\n\nI would select {}.",
]


@pytest.mark.parametrize("frame", FRAMES)
@pytest.mark.parametrize("listed", LISTS)
def test_reads_a_list_however_it_is_written(frame, listed):
    assert multi_select(frame.format(listed)) == ("A", "C")


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("B", "B"),
        ("The answer is (b).", "B"),
        ("Answer: ACE", "ACE"),
        ("Answer: DCA", "ACD"),
        ("answer: bd", "BD"),
        ("Answer: A, B, C, and D", "ABCD"),
        ("Answer: A-C", "ABC"),
        ("Answer: B through D", "BCD"),
        ("\\boxed{A}, \\boxed{C} and \\boxed{D}", "ACD"),
        ("\\boxed{\\text{A, C}}", "AC"),
        ("$\\boxed{\\{A, C\\}}$", "AC"),
        ('{"reason": "B is wrong", "answer": ["A", "C"]}', "AC"),
        ('{\n  "answers": [\n    "A",\n    "C"\n  ]\n}', "AC"),
        ("答案：A、C", "AC"),
        ("答案是ACD。", "ACD"),
        ("A和C都正确。", "AC"),
        ("The correct options are:\n- A\n- C", "AC"),
        ("The correct options are:\nA. Vitamin D\nB. Vitamin E.\n\nC is no vitamin.", "AB"),
        ("The correct answers are:\n\n**A. neon**\n\n**C. argon**", "AC"),
        ("The correct answers are:\n1. A) neon\n2. C) argon", "AC"),
        ("Answer: A. neon\nC. argon", "AC"),
        ("A. neon\nC. argon", "AC"),
        ("A\nC", "AC"),
        ("A and C are correct.", "AC"),
        ("Both A and C are true, while B is false.", "AC"),
        ("A, C. Neon and argon are gases.", "AC"),
        ("The noble gases are A and C.", "AC"),
        ("B and D are metals. Therefore, A and C.", "AC"),
        ("A is correct. B is wrong. C is correct. D is not.", "AC"),
        ("A is true, B is false, and C is true.", "AC"),
        ("A and B are right. C is incorrect. D is also right.", "ABD"),
        ("A: True\nB: False\nC: True\nD: False", "AC"),
        ("A. neon - correct\nB. iron - incorrect\nC. argon - correct", "AC"),
        ("A) neon ✓\nB) iron\nC) argon ✓\nD) gold", "AC"),
        ("- [x] A. neon\n- [ ] B. iron\n- [x] C. argon", "AC"),
        ("Answer:\nA. Neon is inert. Correct.\nB. Iron rusts. Incorrect.\nC. Argon. True.", "AC"),
        (
            "Option A: inert, so this is correct.\n\nOption B: it rusts, so this is not correct.",
            "A",
        ),
        ("Option A names a gas. Option B names a metal. So A and C are correct.", "AC"),
        ("A is true. B is false. C is false. We want the false ones, so B and C.", "BC"),
        ("Answer: A, C\nA is correct since it is inert. C is correct too.", "AC"),
        ("Answer: B, D. A is true, and C is true.", "BD"),
        ("The answer is A. C is also correct.", "AC"),
        ("The answer is A. Also C.", "AC"),
        ("The answer is A and C, not B.", "AC"),
        ("The answer is A and C but not B or D.", "AC"),
        ("The answer is A and C (B is a metal).", "AC"),
        ("The answer is A and C, B is wrong.", "AC"),
        ("The answer is A and C; B and D are incorrect.", "AC"),
        ("The answer is A and C. B and D are metals.", "AC"),
        ("Correct: A, C\nIncorrect: B, D", "AC"),
        ("The correct options are A and C. The incorrect options are B and D.", "AC"),
        ("Answer: A, C\nA good way to see it is by their shells.", "AC"),
        ("Answer: B, a metal.", "B"),
        ("Answer: B, and I am sure.", "B"),
        ("That is a BAD idea. Answer: C", "C"),
        ("Answer: A, B. Wait, I made a mistake. The answer is A, C.", "AC"),
        ("Answer: A, B. Wait, no, it is A and C.", "AC"),
        ('The hint says "Answer: B, D". I choose A and C.', "AC"),
        ("The statements A, B, and D are true.", "ABD"),
        ("The answer is A because it is inert, and C because it is too.", "AC"),
        ("The answer is not only A but also C.", "AC"),
        ("Answer: A\nC", "AC"),
        ("A is correct, and so is C.", "AC"),
        ("| Option | Verdict |\n|---|---|\n| A | True |\n| B | False |\n| C | True |", "AC"),
        ("The answer is B. It beats A and C. That is all.", "B"),
        ("The answers are **B**. Oops. The answers are **A and C**. Hmm.", "AC"),
        ("The one that would grow is (B) the shrimp.", "B"),
        ("<think>Answer: B</think>A, C", "AC"),
    ],
)
def test_gives_the_options_that_are_chosen(text, labels):
    assert multi_select(text) == tuple(labels)


@pytest.mark.parametrize(
    "text",
    [
        *("", "BAD", "Answer: BAD", "The answer is bad.", "That is a BAD idea.", "FACE", "a cab"),
        *("Answer: AA", "Answer: A, Z", "Answer: AB = 5", "The answer is AC current.", "A/C"),
        *(
            "A or C",
            "Answer: A and/or C",
            "Answer: A, B or C",
            "Answer: AC or AD",
            "\\boxed{A+B=C}",
        ),
        "The answer is a metal.",
        "The answer is A or C.",
        "The answer is A and C, or maybe A and D.",
        "The answer is A and possibly C.",
        "The answer is A (and maybe C).",
        "The answer is A, C. Or perhaps B.",
        "The answer is A. C might also be correct.",
        "The answer is A but C is plausible.",
        "\\boxed{A} or \\boxed{C}",
        "Answer: A) neon or C) argon",
        "Answer: A, C and",
        "Answer: A, C,",
        "Answer: A, C?",
        "Answer: A, C, etc.",
        "Answer: A, C (or just A)",
        "Answer: A, B is a metal",
        "Answer: I don't know",
        "The answer is not A and C.",
        "B and D are wrong.",
        "The wrong ones are B and D.",
        "A is correct. B may be correct. C is wrong.",
        "A is correct. Option B names a metal. C is",
        "Option A names a gas. Option C names another.",
        "If A and C are correct, then",
        "Are A and C correct?",
        "A. neon\nB. iron\nC. argon\nD. gold",
        "Answer:\nA. neon\nB. iron\nC. argon\nD. gold",
        "I cannot tell whether it is A and C.",
        "None of the above.",
        "Answer: all of the above",
        "Answer: A, C. Oops, scratch that.",
        'The hint says "Answer: B, D".',
        "The hint says:\n> A and C are correct.",
        "<think>Answer: A, C",
    ],
)
def test_gives_nothing_for_a_hedge_a_word_or_a_part(text):
    assert multi_select(text) is None
    assert explain(multi_select, text).reason


GASES = MultiSelect(["neon", "iron", "argon", "vitamin A", "salt and pepper"])


@pytest.mark.parametrize(
    ("step", "text", "labels"),
    [
        (GASES, "Neon and argon", "AC"),
        (GASES, "The answers are argon, neon and salt and pepper.", "ACE"),
        (GASES, "Answer: A and argon", "AC"),
        (GASES, "Answer: A neon, C argon", "AC"),
        (GASES, "Answer: vitamin A", "D"),
        (GASES, "The answers are:\n- Neon\n- Argon", "AC"),
        (GASES, "Neon is correct. Iron is wrong. Argon is correct.", "AC"),
        (GASES, "Answer: neon or argon", None),
        (GASES, "Answer: neon, helium and argon", None),
        (GASES, "The answer is (B) argon.", "B"),
        (MultiSelect(["yes", "no"]), "The answer is (B). No.", "B"),
        (GASES, "Answer: A, F", None),
        (GASES, "Answer: all of the above", "ABCDE"),
        (MultiSelect("ABCD"), "All of them are correct.", "ABCD"),
        (MultiSelect("ABCD"), "The answer is all except B.", "ACD"),
        (MultiSelect("ABCD"), "All options are wrong.", None),
        (MultiSelect("WXYZ"), "Answer: X, Z", "XZ"),
        (MultiSelect(["2", "3", "4", "5"]), "The answers are 2, 3 and 5.", "ABD"),
        (MultiSelect(["red", "blue", "all of the above"]), "Answer: all of the above", "C"),
    ],
)
def test_reads_by_the_options_that_it_is_given(step, text, labels):
    assert step(text) == (labels and tuple(labels))


def test_the_span_is_the_whole_list():
    assert explain(multi_select, "Answer: A and C.").span == (8, 15)


def test_only_the_whole_set_is_paid():
    reward = Reward(multi_select, set_match)
    replies = ["Answer: C, A", "Answer: A", "Answer: A, B, C", "Answer: A or C"]
    for reference in (["A", "C"], "AC", "A, C"):
        assert [reward(reply, reference) for reply in replies] == [1, 0, 0, 0]


@pytest.mark.parametrize("reference", [["A", "C"], "AC", ["neon", "argon"], ["(A)", "(C)"]])
def test_options_may_come_from_the_row(reference):
    reward = Reward(multi_select, set_match, from_row="options")
    assert reward("Neon and argon.", reference, options=["neon", "iron", "argon"]) == 1
    assert reward("Neon and iron.", reference, options=["neon", "iron", "argon"]) == 0


def test_bad_options_are_refused_at_once():
    with pytest.raises(ValueError, match="MultiSelect's labels must be different letters"):
        MultiSelect("AAB")


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("Answer: A, C\nB, D", ("A", "B", "C", "D")),
        ("Answer: A\nB and D", ("A", "B", "D")),
        ("Answer: A, C\nB, D are wrong.", ("A", "C")),
        ("Answer: A, C\nB or D", None),
        ("Answer: A, C\nBD", ("A", "B", "C", "D")),
        ("Answer: A, C\nB is wrong.", ("A", "C")),
        ("Answer: A, C\nB D", ("A", "B", "C", "D")),
    ],
)
def test_a_list_may_go_on_in_the_next_line(reply, expected):
    assert multi_select(reply) == expected
