import pytest

import functional_parsers as fp

ANGLES = ["35°", "40°", "45°", "40√{3}°"]
PETS = ["cat", "wild cat", "dog", "Cannot be determined"]


@pytest.mark.parametrize(
    "reply",
    [
        "B",
        "b.",
        "(B)",
        "**B**",
        "[[B]]",
        "B) the second",
        "B. It is the only even one.",
        "B\n\nA fails, and so does (C).",
        "The answer is B because (A) is odd.",
        "the correct answer is: **(b)**",
        "Answer: option B",
        "ANSWER: $B$",
        "The best choice here would be 'B'.",
        "The correct option letter is B, which is 40.",
        "Option B is correct. Option C is not.",
        "(B) is the best answer.",
        "Of these, B is correct.",
        "The option (A) is wrong. The option (B) fits.",
        "I would choose B.",
        "I think it's B.",
        "The answer is B. Some would add the angles, but this is incorrect.",
        "Answer: B. No, it is not the largest.",
        "None of the options fits exactly. The nearest is (B).",
        "So the angle is 40°, which corresponds to option B.",
        "The angle is 40° (B).",
        "Point A lies on the circle, so the angle is 40°.\n\nB",
        "The angle is 40°. B",
        "It is not (A), and (C) is wrong, so it must be (B).",
        "The answer is B, not A.",
        "The answer is not A. It is B.",
        "Options A and C are incorrect. That leaves option B.",
        "A. 1 - incorrect\nB. 2 - correct\nC. 3 - incorrect",
        "(A) 1\n(B) 2\n(C) 3\n\nThe answer is (B).",
        "(A) 1\n(B) 2\n(C) 3\n\nB",
        "The answer is (B).\n\n(A) is too small.\n(B) fits.\n(C) is too big.",
        "The answer is A. Oops, I mean B.",
        "The answer is B. Option A is correct only if x is odd.",
        "The answer is B.\n\nQuestion: Which is odd?\nAnswer: C",
        r"\boxed{\text{B}}",
        "<answer>b</answer>",
        "Answer: B<|im_end|>",
        "所以∠A=40°，故选B。",
        "正确答案是（B）40°",
        "选项B是正确的。",
        "答案为B选项",
        "正确的选项是 (B)，因为A不对。",
        "∠C=40°，选B",
        "正解はBです。",
        "정답은 B입니다.",
        "La respuesta correcta es la B.",
        "La bonne réponse est B.",
        "Die richtige Antwort ist B.",
        "Правильный ответ: B",
    ],
)
def test_a_choice_by_label(reply):
    assert fp.choice(reply) == fp.Choice(ANGLES)(reply) == "B"


@pytest.mark.parametrize(
    ("options", "reply", "expected"),
    [
        ("ABCDEFGHIJ", "A is correct.", "A"),
        ("ABCDEFGHIJ", "The answer is A", "A"),
        ("ABCDEFGHIJ", "The answer is A because it is even.", "A"),
        ("ABCDEFGHIJ", "Answer: I think it is C.", "C"),
        ("ABCDEFGHIJ", "It must be A", "A"),
        ("wxyz", "The answer is (y).", "Y"),
        (ANGLES, "Since ∠A = 35°, ∠B is 40.0 degrees.", "B"),
        (ANGLES, r"So it is $40\sqrt{3}$.", "D"),
        (ANGLES, "∠A is 35°. So ∠B = 80° - 35° = 45°.", "C"),
        (ANGLES, "所以∠B的度数为45°。", "C"),
        (["3cm", "4cm"], "The length is 4 centimetres.", "B"),
        ([1, 2, 3], "There are three.", "C"),
        (PETS, "It is a wild cat.", "B"),
        (PETS, "The animal is a dog. Its ears are long, and its", "C"),
        (PETS, "Dogs. They bark.", "C"),
        (PETS, "It is a dog, not a cat.", "C"),
        (PETS, "The dog is larger than the cat.", "C"),
        (PETS, "The answer is the dog. A cat would purr.", "C"),
        (PETS, "This cannot be determined from the picture.", "D"),
        (["vitamin C", "iron", "zinc"], "The answer is vitamin C.", "A"),
        (["rises", "falls"], "If the price rises, demand falls.", "B"),
        (["increase", "decrease"], "They increased, as there was a decrease in foxes.", "A"),
        (["larger than", "equal to"], "(B) equal to", "B"),
        (["Yes", "No"], "Yes, there is no gap.", "A"),
        (["Yes", "No"], "The bars differ, so the answer is no.", "B"),
        (["True", "False"], "The claim is not true.", "B"),
    ],
)
def test_a_choice_among_options(options, reply, expected):
    assert fp.Choice(options)(reply) == expected


@pytest.mark.parametrize(
    "reply",
    [
        "",
        "A cow is what I see.",
        "Answer: A tricky one.",
        "The answer is a matter of taste.",
        "P(A) is small.",
        "The answer is A or B.",
        "The answer is (A) cat or (C) dog.",
        "The answer is A, B, C, D.",
        "The answer is (A) (B) (C) (D)",
        "It is either a cat or a dog.",
        r"\boxed{A} or \boxed{B}",
        "The answer is (A). Or perhaps (B).",
        "(A) cat\n(B) wild cat\n(C) dog",
        "Answer:\nA. cat\nB. wild cat",
        "(A) is wrong.",
        "(A) one (B) two (C) three",
        "It is not a dog.",
        "None of the options is right, though (A) is close.",
        "The answer is (H).",
        "I can't tell whether it is a dog.",
        "Option A gives 3, and option B gives the",
    ],
)
def test_no_choice_is_guessed(reply):
    assert fp.Choice(PETS[:3])(reply) is None


@pytest.mark.parametrize(
    ("options", "cause"),
    [("AAB", "different letters"), ("yes, no", "pass a list"), ([], "1 to 26"), (4, "int")],
)
def test_bad_options_are_named(options, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        fp.Choice(options)


def test_a_reply_that_stops_in_mid_sentence_before_any_choice_was_cut_off():
    reply = "We work out the mass first. " * 8 + "Dividing by the volume gives about 0.15"
    assert "cut off" in fp.explain(fp.choice, reply).reason


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("B, because Rome is in Italy.", "B"),
        ("B because Rome is in Italy.", "B"),
        ("B, since Rome is in Italy.", "B"),
        ("B, as Rome is in Italy.", "B"),
        ("A, because Oslo is in Norway.", "A"),
        ("B; Rome is in Italy.", "B"),
        ("B — Rome is in Italy.", "B"),
        ("B\nRome is in Italy.", "B"),
        ("B (Rome is in Italy).", "B"),
        ("b, because Rome is in Italy.", "B"),
        ("B, Rome is in Italy.", "B"),
        ("B, because A is in Italy.", "B"),
        ("B, C or D, because Rome is in Italy.", None),
        ("B, however, is wrong. It is Rome.", "A"),
    ],
)
def test_an_opening_letter_outranks_an_option_in_its_reason(reply, expected):
    assert fp.Choice(["Rome", "Oslo", "Bern", "Riga"])(reply) == expected


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("Some pick Oslo (B). Both accept Bern (C). The coast decides.\n\nD", "D"),
        ("Some pick Oslo (B). Both accept Bern (C). The coast decides.\nD.", "D"),
        ("Some pick Oslo (B). Both accept Bern (C). The coast decides.\n\n**D**", "D"),
        ("Some pick Oslo (B). Both accept Bern (C). The coast decides.\n\n(D)", "D"),
        ("Some pick Oslo (B). Both accept Bern (C). The coast decides.\n\nA", "A"),
        ("Some pick Oslo (B). Both accept Bern (C). The coast decides.\n\nD\n", "D"),
        ("Some pick Oslo (B). Both accept Bern (C). The coast decides. So I pick:\n\nD", "D"),
        ("Option B is correct about the north, but fails on the sea.\n\nD", "D"),
        ("A. Rome is inland.\nB. Oslo is north.\nC. Bern is inland.\nD. Riga fits.\n\nD", "D"),
        ("A. Rome is inland.\nB. Oslo is north.\nC. Bern is inland.\n\nD", "D"),
        ("A\nB\nC\nD", None),
        ("It is one of these.\n\nC\n\nD", None),
        ("It is C or\nD", None),
        ("A. Rome\nB. Oslo\nC. Bern\nD.", None),
        ("The answer is B.\n\nA", "B"),
        ("The answer is B. This one is wrong:\nD", "B"),
        ("I cannot be sure without a map.\n\nD", "D"),
        ("Answer: C\nD", None),
    ],
)
def test_a_letter_alone_on_the_last_line_outranks_the_working(reply, expected):
    assert fp.Choice(["Rome", "Oslo", "Bern", "Riga"])(reply) == expected


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("只有选项C是对的。", "C"),
        ("C是对的。", "C"),
        ("选项C对。", "C"),
        ("C是不对的。", None),
        ("Answer: C - I and II only", "C"),
        ("Answer: C. I and III", "C"),
        ("The answer is C, I and II only.", "C"),
        ("Answer: C (I, II and III)", "C"),
        ("Answer: (C) I only", "C"),
        ("Answer: C: I only", "C"),
        ("Answer: C - II and I", "C"),
        ("Answer: C and I", None),
        ("Answer: I", "I"),
        ("The answer is for sure C.", "C"),
        ("The answer is of course C.", "C"),
        ("The answer is without a doubt C.", "C"),
        ("The answer is obviously C.", "C"),
        ("The answer is almost certainly C.", "C"),
        ("The answer is, in fact, C.", "C"),
        ("The answer is undoubtedly A.", "A"),
        ("The answer is hardly C.", None),
        ("The answer is B vs C", None),
        ("The answer is B vs. C", None),
        ("The answer is B versus C.", None),
        ("Answer: B | C", None),
        ("Answer: B C", None),
        ("Answer: B & C", None),
        ("The answer is B rather than C.", "B"),
        ("The answer is B over C.", "B"),
        ("C. Not much\n\nSome say A. A great deal, and others B. A fair amount.", "C"),
        ("I don't have personal experiences, so I cannot answer this question. D. Refused", "D"),
        ("D. Refused. As an AI, I cannot answer this question.", "D"),
        ("Answer B. A fair amount", "B"),
        ("A. A great deal", "A"),
        ("A. A great deal. I think that B. A fair amount understates it.", "A"),
        ("My choice would be C. About the same, as things are stable.", "C"),
        ("I think it is a B. Minor reason, since few care.", "B"),
        ("I believe that the U.S. is B. Somewhat safe.", "B"),
        ("As a person living in a city, I feel B. Somewhat safe. Crime is low.", "B"),
        ("E. None of the above\n\nI do not have enough information to answer.", "E"),
    ],
)
def test_emphasis_and_an_options_own_words_leave_one_choice(reply, expected):
    assert fp.choice(reply) == expected
