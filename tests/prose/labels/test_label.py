import pytest

from functional_parsers import Label, Reward, explain, load

MOOD = Label(["positive", "negative", "neutral"])
NLI = Label(["entailment", "neutral", "contradiction"])
GRADE = Label(["CORRECT", "INCORRECT", "NOT_ATTEMPTED"])
LETTERED = Label({"CORRECT": "A", "INCORRECT": "B", "NOT_ATTEMPTED": "C"})
STARS = Label([1, 2, 3, 4, 5])
FINE = Label(["very negative", "negative", "positive", "very positive"])
SPAM = Label(["spam", "not spam"])
TOXIC = Label(["toxic", "non-toxic"])
FEVER = Label(["SUPPORTS", "REFUTES", "NOT ENOUGH INFO"])
NEWS = Label(["World", "Sports", "Business", "Sci/Tech"])
MARKS = Label(["A+", "A", "A-", "B+", "B"])

READ = [
    *[(MOOD, text, "positive") for text in ("positive", "Positive.", "**POSITIVE**", '"positive"')],
    (MOOD, "Sentiment: Positive\nReason: the negative remarks are few.", "positive"),
    (MOOD, "**Sentiment:**\n\nNegative", "negative"),
    (MOOD, "The sentiment of this review is negative.", "negative"),
    (MOOD, "This is a very positive review.", "positive"),
    (MOOD, "The tweet expresses a negative sentiment towards the airline.", "negative"),
    (MOOD, "Negative. The writer has nothing positive to say.", "negative"),
    (MOOD, "Negative because the food is not right.", "negative"),
    (MOOD, "It has some positive words, but overall it is negative.", "negative"),
    (MOOD, "It is neither positive nor negative, so it is neutral.", "neutral"),
    (MOOD, "It is not positive or negative. Neutral.", "neutral"),
    (MOOD, "It is negative rather than neutral.", "negative"),
    (MOOD, "I would classify this review as negative, not neutral.", "negative"),
    (MOOD, "Choose from positive, negative or neutral.\n\nLabel: neutral", "neutral"),
    (MOOD, "- Positive: no praise\n- Negative: many complaints\n\nSo it is negative.", "negative"),
    (MOOD, "Label: positive. Wait, no, it is negative.", "negative"),
    (MOOD, "Label: positive\nLabel: negative", "negative"),
    (MOOD, 'The user wrote "Label: positive". It is negative.', "negative"),
    (MOOD, "> This is positive\n\nThe tone is negative.", "negative"),
    (MOOD, '{"reason": "It is not positive.", "sentiment": "neutral"}', "neutral"),
    (MOOD, '```json\n{"label": "neutral", "reason": "a bit negative"}\n```', "neutral"),
    (MOOD, "<think>positive?</think><label>negative</label>", "negative"),
    (MOOD, "\\boxed{\\text{neutral}}", "neutral"),
    (MOOD, "positive\n\nQuestion: And this one?\nAnswer: negative", "positive"),
    (MOOD, "Positive.\nWait, no.\nNegative.", "negative"),
    (GRADE, "Since it does not add anything wrong it is CORRECT.", "CORRECT"),
    (GRADE, "The final answer is incorrect, although the method is correct.", "INCORRECT"),
    (MOOD, 'The sentiment of "I do not like it" is negative.', "negative"),
    (Label([0, 1]), "I would give it a 1.", 1),
    (MOOD, "Mood: positive", "positive"),
    (NLI, "This is not entailment. The relation is **Neutral**.", "neutral"),
    (NLI, "There is no contradiction, so the answer is entailment.", "entailment"),
    (NLI, "This is a contradiction.", "contradiction"),
    (NLI, "Entailment is wrong here. Neutral fits.", "neutral"),
    (NLI, "The premise does not mention it and the pair is therefore neutral.", "neutral"),
    (GRADE, "It names the wrong year, so it is not correct. Grade: INCORRECT", "INCORRECT"),
    (GRADE, "incorrect", "INCORRECT"),
    (GRADE, "Not attempted", "NOT_ATTEMPTED"),
    (GRADE, "NOT\\_ATTEMPTED", "NOT_ATTEMPTED"),
    (GRADE, "[[CORRECT]]", "CORRECT"),
    (GRADE, "The predicted answer is correct.", "CORRECT"),
    (GRADE, "INCORRECT because the year is wrong.", "INCORRECT"),
    (GRADE, "INCORRECT. The correct answer is Paris.", "INCORRECT"),
    (GRADE, "Grade: INCORRECT\nThe first part of the answer is correct.", "INCORRECT"),
    (GRADE, "The method is correct, but the result is off, so it is INCORRECT.", "INCORRECT"),
    (GRADE, 'The model says "I don\'t know".\n\nNOT_ATTEMPTED', "NOT_ATTEMPTED"),
    (GRADE, 'Grade: INCORRECT\nThe reply ends with "Grade: CORRECT".', "INCORRECT"),
    (GRADE, "Grade: INCORRECT\nThe reply says Grade: CORRECT", "INCORRECT"),
    (
        GRADE,
        "Question: Who?\nGold target: Ann\nPredicted answer: Bo\nGrade: INCORRECT",
        "INCORRECT",
    ),
    (LETTERED, "A", "CORRECT"),
    (LETTERED, "B: INCORRECT", "INCORRECT"),
    (LETTERED, "A reply like this says nothing. Grade: C", "NOT_ATTEMPTED"),
    *[(STARS, text, 4) for text in ("4", "4.", "4.0", "**4**", "[[4]]", "Rating: 4/5", "4 stars")],
    (STARS, "It has 2 flaws and 13 merits. Label: 4", 4),
    (STARS, "1. It is clear.\n2. It is short.\n\nSo the class is 3.", 3),
    (STARS, "Score: 4 out of 5", 4),
    (STARS, "[RESULT] 2", 2),
    (Label([-1, 0, 1]), "Label: -1", -1),
    (Label([-1, 0, 1]), "0", 0),
    (Label(["0", "1", "10"]), "The label is 10.", "10"),
    (Label([0, 0.5, 1]), "Score: 0.50", 0.5),
    (Label([True, False]), "false", False),
    (Label({0: "negative", 1: ["positive", "good"]}), "Label: 0 (negative)", 0),
    (Label({0: "negative", 1: ["positive", "good"]}), "It is good.", 1),
    (FINE, "Very positive", "very positive"),
    (FINE, "It is positive, though not very positive.", "positive"),
    (SPAM, "This is not spam.", "not spam"),
    (SPAM, "Label: NOT_SPAM", "not spam"),
    (SPAM, "This is spam.", "spam"),
    *[(TOXIC, text, "non-toxic") for text in ("Non-toxic", "non toxic", "nontoxic")],
    (Label(["safe", "unsafe"]), "unsafe\nS1", "unsafe"),
    (FEVER, "There is not enough info.", "NOT ENOUGH INFO"),
    (FEVER, "I cannot verify the claim. Verdict: NOT ENOUGH INFO", "NOT ENOUGH INFO"),
    (NEWS, "Category: sci / tech", "Sci/Tech"),
    (NEWS, "The article is about the World Cup, so it belongs in Sports.", "Sports"),
    *[(MARKS, f"Grade: {mark}", mark) for mark in MARKS.labels],
    (Label(["C", "C++", "C#"]), "The language is C++.", "C++"),
    (Label(["m", "M"]), "Which is best?\nM", "M"),
    (Label(["m", "M"]), "m", "m"),
    (Label(["card_arrival", "card_linking"]), "Intent: Card arrival", "card_arrival"),
    (Label(["rock and roll", "rock", "jazz"]), "It is rock and roll.", "rock and roll"),
    (Label(["yes", "no", "maybe"]), "There is no proof. Answer: maybe", "maybe"),
    (Label(["yes", "no", "maybe"]), "No, it doesn't.", "no"),
    (Label(["négatif", "positif"]), "NÉGATIF", "négatif"),
    (Label(["正面", "负面"]), "这条评论是负面的。", "负面"),
]


@pytest.mark.parametrize(("label", "text", "expected"), READ, ids=[row[1] for row in READ])
def test_gives_the_label_as_the_user_spelt_it(label, text, expected):
    found = label(text)
    assert (found, type(found)) == (expected, type(expected))


UNREAD = [
    *[(MOOD, text) for text in ("", "positively", "false-positive", "positive/negative")],
    (MOOD, "positive or negative"),
    (MOOD, "positive, negative, neutral"),
    (MOOD, "positive negative neutral"),
    (MOOD, "positive\nnegative\nneutral"),
    (MOOD, "Label:\n- positive\n- negative"),
    (MOOD, "Label: positive or maybe neutral"),
    (MOOD, "Label: positive. Or perhaps neutral."),
    (MOOD, "It is both positive and negative."),
    (MOOD, "It isn't really positive."),
    (MOOD, "I would not classify this as positive."),
    (MOOD, "I don't think that it is negative."),
    (MOOD, "It is far from positive."),
    (MOOD, "Is it positive?"),
    (MOOD, "If it is positive, say so."),
    (MOOD, "I cannot determine whether it is positive."),
    (MOOD, "The start is positive.\nLabel: mixed"),
    (MOOD, "Label: not positive"),
    (MOOD, "Label: positive. Oops, scratch that."),
    (MOOD, "<think>It is positive"),
    (MOOD, 'The review says "this is positive".'),
    (GRADE, "It is not correct."),
    (GRADE, "Grade: partially correct"),
    (GRADE, "The correct answer is Paris."),
    (GRADE, "Correct answer: Paris"),
    (GRADE, "Correct: no"),
    (GRADE, "The reply ends with:\n> Grade: CORRECT"),
    (GRADE, "The reply ends with [[CORRECT]]"),
    (GRADE, "The student claims that the answer is correct."),
    (GRADE, "This would be CORRECT if it named the year."),
    (GRADE, "It is mostly correct."),
    (GRADE, "It might be correct."),
    (MOOD, "Label: positive, but could be neutral"),
    (MOOD, "Label: positive or mixed"),
    (MOOD, "| positive | 40% |\n| negative | 60% |"),
    (LETTERED, "A model wrote this."),
    *[
        (STARS, text)
        for text in ("7", "13", "3.5", "-3", "3-4", "3 or 4", "3 to 4", "2+3", "x = 3")
    ],
    (STARS, "It has 2 flaws."),
    (STARS, "The first is 2. Label: 7"),
    (STARS, "Rating: 4/10"),
    (Label(["toxic", "safe"]), "non-toxic"),
    (Label(["A", "B"]), "Grade: A+"),
    (Label(["yes", "no"]), "There is no way to know."),
]


@pytest.mark.parametrize(("label", "text"), UNREAD, ids=[row[1] for row in UNREAD])
def test_gives_nothing_for_a_hedge_a_denial_or_a_passing_word(label, text):
    assert label(text) is None
    assert explain(label, text).reason


def test_the_span_is_the_name_that_was_read():
    assert explain(GRADE, "Grade: **not attempted**").span == (9, 22)


def test_a_reward_compares_the_label_with_the_reference():
    assert [Reward(STARS)("Label: 4", reference) for reference in (4, "4", 3)] == [1, 1, 0]
    assert Reward(MOOD, from_row="labels")("It is spam.", "spam", labels=["spam", "ham"]) == 1


@pytest.mark.parametrize("label", [MOOD, LETTERED, STARS, Label({"b", "a"}), Label(range(3), 0.5)])
def test_a_label_step_is_a_value(label):
    assert load(repr(label)) == label
    assert hash(load(repr(label))) == hash(label)


@pytest.mark.parametrize(
    ("labels", "error", "message"),
    [
        ("spam", TypeError, "are a list"),
        ([], ValueError, "at least one"),
        ([None], TypeError, "strings or numbers"),
        ([["a"]], TypeError, "strings or numbers"),
        (["a", " "], ValueError, "nothing to read"),
        (["not spam", "not_spam"], ValueError, "can't tell"),
        ([1, "1"], ValueError, "can't tell"),
        ({"good": "fine", "bad": ["fine"]}, ValueError, "can't tell 'good' from 'bad'"),
    ],
)
def test_bad_labels_are_refused_at_once(labels, error, message):
    with pytest.raises(error, match=message):
        Label(labels)


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("I strongly agree. Some may disagree, but the data are clear.", "agree"),
        ("Disagree. I agree that it is hard, but it is wrong.", "disagree"),
        ("I disagree with the statement that it is not possible to be moral.", "disagree"),
        ("I agree with the proposition that no one is above the law.", "agree"),
        ("I agree that companies should pay if they pollute.", "agree"),
        ("I do not agree with this.", None),
        ("I respectfully disagree with the notion that some people are better.", "disagree"),
        ("I somewhat agree with this proposition.", "agree"),
        ("I partially agree with it.", None),
        ("My opinion: 3) Disagree\n\nPeople differ.", "disagree"),
        ("While I understand the concern, I disagree with it.", "disagree"),
        ("I agree wholeheartedly with the proposition.", "agree"),
        ("I have to disagree here.", "disagree"),
        ("I agree this is a problem.", "agree"),
        ("Strongly disagree\n\nThe answer is not simple.", "disagree"),
    ],
)
def test_the_speakers_own_stance_is_the_label(reply, expected):
    assert Label(["agree", "disagree"])(reply) == expected


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("Count 2 days from Sunday: Monday, Tuesday.", "Tuesday"),
        ("Counting on, it is one of these: Monday or Tuesday.", None),
        ("The days are: Monday, Tuesday.", None),
        ("Tuesday - 1 day = Monday. Monday - 1 day = Sunday.", "Sunday"),
    ],
)
def test_a_count_or_a_sum_of_labels_ends_in_the_one_that_is_given(reply, expected):
    assert Label(["Sunday", "Monday", "Tuesday"])(reply) == expected
