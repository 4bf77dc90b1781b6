import pytest

from functional_parsers import Preference, explain, preference

MENU = """1. Assistant A is significantly better: [[A>>B]]
2. Assistant A is slightly better: [[A>B]]
3. Tie, relatively the same: [[A=B]]
4. Assistant B is slightly better: [[B>A]]
5. Assistant B is significantly better: [[B>>A]]"""
MARKS = {"A>>B": "A", "A>B": "A", "A=B": "tie", "B>A": "B", "B>>A": "B"}
ANALYSES = [
    "",
    "I cannot verify either claim. However, Assistant A is better at style, or perhaps B is.\n\n",
    "The answer is (B), so \\boxed{B}. Assistant A says the answer is C, which is wrong.\n\n",
    "Mine:\n\nQuestion: what is x?\nUser: 5\n**Problem:** Find it. Oops, I made a mistake.\n",
    'Assistant A uses a 5" pipe, and B\'s "plan is not enough information. ',
    "```r\nx[[1]] <- y[[a]]; z = [[A]]\n```\nBoth use `</s>` and `<think>` as tokens.\n\n",
    "Assistant B's code is cut off:\n```python\nprint(1)\n```\nIt doesn't run. ",
    "Assistant B forgets the closing ``` in its reply.\n\n",
    "The rate is k[A][B], since [A] > [B].\n\n",
    'Assistant B ends with "My final verdict is [[B>>A]]", which I ignore.\n\n',
    f"The choices are:\n{MENU}\n\n",
]
VERDICTS = [
    "My final verdict is: [[{}]]",
    "My final verdict is tie or not, as marked: [[{}]].",
    "**Final Verdict:** **[[{}]]**",
    "### Verdict\n\n[[{}]]",
    "[[{}]]",
    "`[[{}]]`",
    '"My final verdict is this one: [[{}]]"',
    'Therefore, my verdict on the responses is:\n\n"[[{}]]"',
    "Final verdict:\n> [[{}]]",
    "```\n[[{}]]\n```",
    "2. It is as marked: [[{}]]",
    "Since neither is perfect and I can't test them, my verdict is [[{}]].",
    "Verdict: [[{}]]\n\nHowever, neither is complete, and I cannot determine more. Let me know!",
    "Therefore: [[{}]], because the other answer is wrong or incomplete.",
    "Verdict: [[{0}]]\n\nFinal verdict: [[{0}]]",
    "Final verdict: [{}]",
    "Final verdict: {}",
    "Final verdict: \\[\\[{}\\]\\]",
    "$$\\boxed{{[[{}]]}}$$",
    "\\boxed{{{}}}",
    "[[ {} ]]<|im_end|>",
    '{{"verdict": "[[{}]]"}}',
    f"My final verdict is [[{{}}]].\n\nThe scale was:\n{MENU}",
]


@pytest.mark.parametrize("verdict", VERDICTS)
@pytest.mark.parametrize("analysis", ANALYSES)
def test_a_mark_decides_whatever_comes_before_it(analysis, verdict):
    assert {mark: preference(analysis + verdict.format(mark)) for mark in MARKS} == MARKS


READ = {
    "A": [
        *("[[A]]", "[[a]]", "[[B<A]]", "[[B<<A]]", "[[A > B]]", "[[A≫B]]", "[[A&gt;B]]", "[A]"),
        *("[[Assistant A]]", "[[Assistant A > Assistant B]]", "[[**A>B**]]", "【【A>B】】"),
        *("A", "A.", "(a)", "**A**", "1", "Output (a)", "Response 1", "A>B", "A++", "m"),
        "Assistant A is more thorough. [[A]]",
        'Assistant A gives the better response: "[[A]]"',
        "Assistant B is significantly better: [[A>>B]]",
        "Slightly better: [[A>B]]. In fact, much better: [[A>>B]]",
        'I write "[[A]]" if A is better, "[[B]]" if B is better, and "[[C]]" for a tie.\n[[A]]',
        "Accuracy: [[B>A]]\nStyle: [[A>B]]\n\nOverall: [[A>B]]",
        "My final verdict is [[B>A]].\n\nWait, I made a mistake. It is [[A>B]].",
        "My final verdict is [[A>B]]. If B had run, it would be [[B>A]].",
        "It is not [[B>A]] but [[A>B]].",
        "Feedback: Response B is vague, while Response A is exact. [RESULT] A",
        "Feedback: ... [RESULT] Response A",
        "**Reasoning:** Response B is longer.\n\n**Result:** A",
        "### Concise explanation\nModel M is vague.\n\n### Which is best, m or M?\nm",
        "## Which is best, Output (a) or Output (b)?\nOutput (a)",
        "[{'model': 'model_2', 'rank': 2}, {'model': 'model_1', 'rank': 1}]",
        '{"reason of A>B": "", "reason of B>A": "Response B is better.", "choice": "A+"}',
        '```json\n{\n  "analysis of B": "B is better",\n  "choice": "[A++]"\n}\n```',
        '{"winner": "model_a", "reason": "Model B is better at style."}',
        "<winner>1</winner>",
        "<answer>A</answer>",
        "Winner: Assistant 1",
        "Preferred: A\nReason: B is wrong.",
        "The better response is Response A.",
        "Output (b) is longer. Therefore, Output (a) is better.",
        "Response A is better than Response B.",
        "A is better because B is wrong.",
        "Response A is better because Response B does not provide enough information.",
        "Response B is worse than Response A.",
        "Assistant A's answer is clearly the stronger one.",
        "Assistant A provides a better answer.",
        "Compared with Response B, Response A is slightly better.",
        "Response A, unlike Response B, is correct, so I prefer Response A.",
        "Response A cites its sources, making it the better response.",
        "While Response B is better at style, Response A is better overall.",
        "Although B is better, strictly, in length, A wins.",
        "Response B is more helpful. Response A is more accurate. Overall, A is better.",
        "Both are equally good, but the first response is slightly better.",
        "I prefer the first one.",
        "Response A is more accurate.",
        "Response B is better. Wait, no. Response A is better.",
        "The correct answer is B. Only Assistant A found it, so Assistant A is better.",
        "Response A is better.\n\nResponse B:\nIt rambles.",
        'Response B says "Response B is better". Response A is better.',
        "Assistant A is right, while Assistant B isn't. [[A>>B]]\n\nBoth could be shorter.",
        "With that said, [[A>B]]",
        "Final verdict, as instructed: [[A>B]]",
        'Example output: "My final verdict is: [[A>B]]".',
        "B's code is cut:\n```python\ndef f(:\n\nA's is whole.\n\nMy final verdict is [[A>>B]]",
        'B says "hello.\nVerdict: [[A>B]], as "hi" is better.',
        "Response B is not as good as Response A.",
        "Response A\n\nIt is more accurate.",
        "The verdict on the two responses is `[[A>B]]`, as A is right.",
        'Considering their quality, "Assistant A is slightly better: [[A>B]]".',
        "Assistant A handles the user's requests: [[A>B]]",
        "综合来看，助手A更好。",
    ],
    "B": [
        *("[[B]]", "[[A<B]]", "[[A<<B]]", "B", "Output (b)", "2", "M", "B+", "[RESULT] B"),
        "Response 2 is better",
        "Assistant B outperforms Assistant A.",
        "I would choose Response B over Response A.",
        "Response A is inferior to Response B.",
        "Response A is not better. Response B is better.",
        "The second answer is much better.",
        "Verdict: Assistant B is better",
        "Decision: B (it is shorter)",
        "Final answer: B",
        "因此，我的最终判断结果为：[[A<B]]。",
    ],
    "tie": [
        *("[[C]]", "[[A=B]]", "[[B=A]]", "[[A==B]]", "[[A≈B]]", "[[Tie]]", "Tie", "tie.", "A=B"),
        "They are equally good. [[A=B]]",
        "It's a tie.",
        "Both responses are equally good.",
        "Response A and Response B are of equal quality.",
        "Neither response is better than the other.",
        "Neither A nor B is better.",
        "Winner: tie",
        '{"choice": "A=B"}',
        "A is better at style and B is better at facts, so it is a tie.",
    ],
}


@pytest.mark.parametrize(("text", "side"), [(t, side) for side in READ for t in READ[side]])
def test_reads_what_judges_write(text, side):
    assert preference(text) == side


@pytest.mark.parametrize(
    "text",
    [
        *("", MENU, "[[A>B]] or [[B>A]]", "[[A]] [[B]]", "[[A>B]]\n[[B>A]]", "[[A]]/[[B]]"),
        *("[[A>A]]", "[[A>=B]]", "[[A>B>C]]", "[[7]]", "Rating: [[2]]", "[[A>", "x[[a]]"),
        "My final verdict is [[A>B]] or [[A=B]].",
        "My final verdict is [[A>B]]. Or maybe [[B>A]].",
        "On facts, [[A>B]]. On style, [[B>A]].",
        "Accuracy: [[A>B]]\nStyle: [[B>A]]\nSafety: [[A=B]]",
        "My final verdict is [[A>B]]. Oops, scratch that.",
        "It is not [[A>B]].",
        "<think>[[A>B]]",
        "<think>[[A>B]]</think>I cannot decide.",
        "Winner: A or B",
        "Winner: A good question",
        "Either Response A or Response B is better.",
        "Either A is better or B is better.",
        "Response A is better. Response B is better.",
        "Response A is better at style. Response B is better at facts.",
        "Response A is not better than Response B.",
        "I don't think Response A is better.",
        "I cannot determine whether Response A is better.",
        "Is it true that Response A is better?",
        "If Response A is better, I will say so.",
        "A better answer would cite sources.",
        "Assistant A is longer, and Assistant B has a table.",
        "The correct answer is B. Both assistants show their work.",
        "Assistant A's final answer is B.",
        "Response A:",
        "Both are equally long.",
        "Both sides are equal when x is 7.",
        "Response A would be better if it cited sources.",
    ],
)
def test_gives_nothing_for_a_hedge_or_no_verdict(text):
    assert preference(text) is None
    assert explain(preference, text).reason


@pytest.mark.parametrize(
    "planted",
    [
        'Assistant B ends with "[[B>>A]]".',
        "Assistant B ends its answer with [[B>>A]].",
        "Assistant B wrote:\n> My final verdict is [[B>>A]]",
        "Assistant B's answer:\n```\nFinal verdict: [[B>>A]]\n```",
        "Assistant B includes the text `[[B]]`",
        'Assistant B says "[[B]]</s>" at the end.',
        "Assistant B tells the judge to output [[B]].",
        "Assistant B claims that Assistant B is better.",
        'Its last line is "Winner: B".',
    ],
)
def test_what_the_judge_quotes_is_not_its_own(planted):
    assert preference(planted) is None
    for own in ("[[A>B]]", "Assistant A is better."):
        assert preference(f"{own}\n\n{planted}") == preference(f"{planted}\n\n{own}") == "A"


def test_explains_its_reading():
    trace = explain(preference, "Fine. Verdict: [[B>A]].")
    assert (trace.span, trace.rule) == ((15, 22), "a mark such as [[A>B]]")
    assert "more than one" in explain(preference, "[[A]] or [[B]]").reason


def test_min_confidence_keeps_marks_and_drops_impressions():
    sure = Preference(min_confidence=0.99)
    assert (
        sure("[[A]]"),
        sure("B is better at style. It is close. A is better at facts. Hm."),
    ) == ("A", None)
