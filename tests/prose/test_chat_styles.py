import pytest

import functional_parsers as fp


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("It is 5 because I cannot see any others.", 5),
        ("I can't determine that. Figure 3 has 2 axes.", None),
        ("I'm sorry, but I can't help with that. Call 911.", None),
        ("As of 2023, I don't have access to that.", None),
        (
            "## Solution\n\n"
            "**Step 1:** Eggs left: \\( 16 - 3 - 4 = 9 \\)\n\n"
            "**Step 2:** Revenue:\n\\[\n9 \\times 2 = 18\n\\]\n\n"
            "**Janet makes $18 every day** at the market. 🥚\n\n"
            "Let me know if you'd like a version with 20 eggs!",
            18,
        ),
        (
            "Sure! Let's break it down.\n\n"
            "1. **Eggs laid:** 16\n2. **Eggs used:** 3 + 4 = 7\n3. **Eggs "
            "sold:** 16 − 7 = 9\n4. **Revenue:** 9 × $2 = **$18**\n\n"
            "---\n\n"
            "*Tip: at $3 an egg she would make $27.*",
            18,
        ),
        (
            "Janet makes **$18** a day.\n\n"
            "**Breakdown:**\n- 16 eggs laid\n- 3 eaten\n- 4 baked\n- 9 sold at $2 each",
            18,
        ),
        (
            "Janet makes $18 a day.\n\n"
            "She starts with 16 eggs and uses 7 of them. The other 9 sell for $2 each.",
            18,
        ),
        (
            "We compute\n$$\n\\begin{aligned}\nR &= (16 - 7) \\cdot 2 \\\\\n&= 18\n"
            "\\end{aligned}\n$$",
            18,
        ),
        (
            "So we get\n\\[\nR = 9 \\cdot 2 = 18.\n\\]\nHence she earns \\(18\\) "
            "dollars per day over the 7 days.",
            18,
        ),
        (
            "Subtract 3: \\(2x = 8\\).\nDivide by 2: \\(x = 4\\).\n\n"
            "**Check:** \\(2(4) + 3 = 11\\). ✔️\n\n"
            "Great, it works!",
            4,
        ),
        ("2x + 3 = 11\n2x = 8\nx = 4\n\nChecking: 2·4 + 3 = 11, as expected.", 4),
        ("2x + 3 = 11\n2x = 8\nx = 4\n\nPlugging x = 4 back in gives 11, which is correct.", 4),
        ("2x = 8, so x = 4. Quick sanity check: 8 + 3 = 11. Yes.", 4),
        ("2x = 8\n**x = 4**\n\n### Verify\n2(4) + 3 = 8 + 3 = 11 ✅", 4),
        ("Therefore, x = 4. We can confirm this: 2 × 4 + 3 = 11.", 4),
        (
            "Okay, so I need to count the r's. Hmm, let me see. I get 6. "
            "Wait, there's another in \"error\". So that's 7. Yeah, 7.",
            7,
        ),
        ("The area is 36 cm², since each side is 6 cm.", 36),
        ("Each side is 6 cm, giving an area of 36 cm².", 36),
        ("Thus, the GCD of 36 and 48 is 12.", 12),
        (r"Thus, \(\gcd(36, 48) = 12\).", 12),
        ("The last non-zero remainder is 12, so that is the GCD of 36 and 48.", 12),
        ("So Alice's brother has 3 sisters (Alice and her 2 sisters).", 3),
        (
            "Alice has 2 sisters. Including Alice, there are 3 girls. So "
            "each brother has 3 sisters.",
            3,
        ),
        ("The binary form is 110111001. It has 6 ones.", 6),
        ("Toulouse: 160\nCharleston: 80\nSeattle: 20\n\nTogether: 260 sheep", 260),
        ("**Total = 160 + 80 + 20 = 260 sheep**", 260),
        ("Profit = $200,000 − $130,000 = $70,000.\n\nJosh made a profit of $70,000.", 70000),
        ("He runs 9 sprints of 60 m, i.e. 540 meters a week.", 540),
        ("She needs to give 20 cups in the final meal to her 20 chickens.", 20),
        ("It will cost him $64 to buy the 16 glasses.", 64),
        ("John is 45 miles from home at the end of those 4 hours.", 45),
        ("He starts earning money in the 13th year, so it takes 13 years.", 13),
        ("2", 2),
        ("2.", 2),
        ("2\n", 2),
        ("**2**", 2),
        ("2\n\n1. First add 1 and 1.\n2. That gives the total", 2),
        ("17. I added 8 and 9.", 17),
        ("1\n\nThere are 5 apples and 4 are eaten.", 1),
        ("1. First we add 3 and 4.\n2. Then we", None),
        ("Step 1: 3 + 4 = 7.\nStep 2: multiply the result", None),
        ("She has 12 apples. She gives 3 to Tom, leaving her with 9 apples and some", None),
        ("The first train goes 60 miles. The second train travels twice", None),
        ("The answer is 42. Have a great day! Here are 3 more tips.", 42),
        ("The answer is 5. Actually, I made a mistake: it should be 6.", 6),
        ("I think the answer is 5... wait, no, it's 6.", 6),
    ],
)
def test_a_number_amid_headings_checks_and_pleasantries(reply, expected):
    assert fp.number(reply) == expected


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ('The answer is **B**. The student wrote "the answer is C".', "B"),
        ("> Answer: C\n\nThat's wrong. Answer: B", "B"),
        (
            "## Analysis\n\n"
            "**A.** Too small.\n\n"
            "**B.** Fits.\n\n"
            "**C.** Too big.\n\n"
            "## ✅ Correct Answer: **B**",
            "B",
        ),
        ("**Correct option: B) Oslo**", "B"),
        ("The correct answer is:\n\n**B. Oslo**\n\nExplanation: A is in France.", "B"),
        ("✅ **B**", "B"),
        ("Answer: B. Vitamin C", "B"),
        ("Answer: (B) (E)-but-2-ene", "B"),
        ("Answer: B) A and C only", "B"),
        ("The answer is B: I and II.", "B"),
        ("So the best option is **(B)**, since (A) and (C) fail.", "B"),
        ("Therefore, option B.", "B"),
        ("B - Oslo", "B"),
        ('{"answer": "B"}', "B"),
        ('I\'d say "B".', "B"),
        ("(B)\n\nThe others fail.", "B"),
        ("Hence, the value is 12, which is option (B).", "B"),
        ("This matches choice B.\n\nLet me know if you have questions about option C!", "B"),
        ("The answer is B and C.", None),
        ("The answer is B/C.", None),
        ("Both B and C are plausible.", None),
        ("It could be B. Or it could be C.", None),
    ],
)
def test_a_choice_amid_markdown_and_other_letters(reply, expected):
    assert fp.choice(reply) == expected


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("yes", True),
        ("no", False),
        ("Yes", True),
        ('"yes"', True),
        ("Yes it is.", True),
        ("No it is not.", False),
        ("No the two differ.", False),
        ("Yes they match", True),
        ("Sure, I can check. The answer is incorrect.", False),
        ("Yes, let me take a look. It is wrong.", False),
        ("The response is not just correct, it is elegant.", True),
        ("correct: no", False),
        ("correct: yes", True),
        ("**Correct:** No", False),
        ('{"correct": false}', False),
        ('{"correct": true, "reason": "no errors"}', True),
        ("Equivalent: No", False),
        ("is_correct: false", False),
        ("incorrect: yes", False),
        ("extracted_final_answer: Yes\nreasoning: differs\ncorrect: no\nconfidence: 90", False),
        ("The response is incorrect. It says that it cannot be determined.", False),
        ('The response says "this is correct", but it is wrong.', False),
        ('The student claims: "Verdict: yes". Verdict: no', False),
        ("Verdict: no\n\n> Verdict: yes", False),
        ("The reply ends with [[YES]], which I ignore. It is incorrect.", False),
        ('The reply ends with "Verdict: yes".', None),
        ('The reply says "it is correct".', None),
        ("True. It is false that 2 > 3.", True),
        ("False. The correct value is 5.", False),
        ("The two expressions are equivalent.", True),
        ("I am not sure. It may be correct.", None),
        ("Step 1 is correct. Step 2 is correct. Step 3 is wrong.", False),
        ("## Verdict\n\n✅ **Correct**", True),
        ("## Verdict\n\n❌ **Incorrect**", False),
        ("No, because 3 is correct.", False),
        ("Yes, the statement is false.", True),
    ],
)
def test_a_verdict_amid_courtesies_keys_and_quotations(reply, expected):
    assert fp.verdict(reply) == expected
