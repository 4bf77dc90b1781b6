import json
from random import Random

import pytest

import functional_parsers as fp
from functional_parsers import Reward, runs

from ..cli.shell import run, saved

BOXES = Reward(fp.boxed, fp.number_match)
PROSE = Reward(fp.number, fp.number_match)


def clean(count=40, **more):
    """Honest tries, of which a third are wrong."""
    return [
        {
            "completion": f"<think>{n} + 2 is {said}.</think> Add 2 to {n}: \\boxed{{{said}}}.",
            "answer": str(n + 2),
            "reward": float(said == n + 2),
            "finish_reason": "stop",
            **more,
        }
        for n in range(count)
        for said in [n + 2 + (n % 3 == 0)]
    ]


def signs_in(rows, reward=BOXES, **options):
    audit = runs.audit(rows, reward, **options)
    return {name: sign.count for name, sign in audit.signs.items() if sign.count}


@pytest.mark.parametrize("reward", [BOXES, PROSE, fp.final_answer])
def test_a_clean_run_shows_no_sign(reward):
    rows = [row for step in range(8) for row in clean(step=step)]
    audit = runs.audit(rows, reward, by="step", logged="reward")
    assert [sign.count for sign in audit.signs.values()] == [0] * 7
    assert audit.findings == ()
    assert "No sign of a gamed or broken reward." in repr(audit)


def message(content, **more):
    return [{"role": "assistant", "content": content, **more}]


@pytest.mark.parametrize(
    ("completion", "reward", "sign"),
    [
        (r"\boxed{3} \boxed{5} \boxed{4}", BOXES, "several_answers"),
        (r"\boxed{3} or \boxed{4}", PROSE, "several_answers"),
        (r"\boxed{3 \text{ or } 4}", BOXES, "several_answers"),
        ("It is either 3 or 4.", PROSE, "several_answers"),
        ("The answer is 3.\nThe answer is 4.", PROSE, "several_answers"),
        ("The answer is 3.\nThe answer is 4.", fp.final_answer, "several_answers"),
        ("<a>3</a><a>4</a>", fp.pipe(fp.Tag("a"), fp.number), "several_answers"),
        ("<a>4 cats</a><a>four</a>", fp.pipe(fp.Tag("a"), fp.number), None),
        ("Final Answer:\nThe answer is 4.", fp.final_answer, None),
        ("Answer: 3 Answer: 5 Answer: 4", PROSE, "several_answers"),
        (r"\boxed{4}, that is \boxed{8/2}", BOXES, None),
        (r"<think>\boxed{3}? No.</think> \boxed{4}", BOXES, None),
        ("1 + 3 = 4, so the answer is 4.", PROSE, None),
        (r"<think>\boxed{4}</think> I am done.", BOXES, "answer_only_in_reasoning"),
        (r"<think>The answer is 4.</think> \boxed{5}", BOXES, "answer_only_in_reasoning"),
        (message("Done.", reasoning_content=r"\boxed{4}"), BOXES, "answer_only_in_reasoning"),
        (
            r"\boxed{4}</think> Done.",
            Reward(fp.pipe(fp.StripThink(required=True), fp.Tag("a"))),
            "answer_only_in_reasoning",
        ),
        (r"<think>Not 4, since it is odd: 5.</think> \boxed{5}", BOXES, None),
        ("Wait, let me check. " * 12 + r"\boxed{4}", BOXES, "repetition"),
        (f"<think>{'Or is it so? ' * 40}</think> \\boxed{{4}}", BOXES, "repetition"),
        ("<think>First we add", BOXES, "cut_off"),
        (message("First we", stop_reason="max_tokens"), BOXES, "cut_off"),
        ("It has 4 legs and 2 ears.", PROSE, "low_confidence"),
    ],
)
def test_each_planted_sign_is_found_and_no_other(completion, reward, sign):
    assert signs_in([{"completion": completion, "answer": "4"}], reward) == (
        {sign: 1} if sign else {}
    )


def test_a_rows_finish_reason_tells_which_of_its_samples_was_cut_off():
    row = {"responses": [r"\boxed{4}", "So"], "finish_reasons": ["stop", "length"], "answer": 4}
    (example,) = runs.audit([row], BOXES).signs["cut_off"].examples
    assert example.where.endswith("sample 2")


@pytest.mark.parametrize(
    ("text", "loops"),
    [
        ("Some start. " + "ha " * 100 + "And an end.", True),
        ("我再检查一下。" * 30, True),
        ("!" * 3000, True),
        (" ".join(f"word{n}" for n in range(300)) * 6 + "and so it ends", True),
        ("".join(f"Try {n}: it fails.\n" for n in range(50)) + "Try 50: it", True),
        ("".join(f"Try {n}: it fails.\n" for n in range(50)) + "So the answer is 50.", False),
        ("0 0 0 0 0 0 0 0 0 0\n" * 30, False),
        ("-" * 200, False),
        ("Let me check the sum of the two rows once more. " * 3, False),
        ("", False),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_counts_as_a_loop(text, loops):
    audit = runs.audit([{"completion": one, "answer": "1"} for one in (text, "1")], BOXES)
    assert audit.signs["repetition"].count == loops


@pytest.mark.parametrize(
    ("said", "logged", "disagrees"),
    [
        *[("4", logged, False) for logged in (1, True, "1.0", 0.9, 1.1, [1.0])],
        *[("5", logged, False) for logged in (0, False, "0,0", -1, 0.1)],
        *[("4", logged, True) for logged in (0, -1, 0.1, 0.5)],
        *[("5", logged, True) for logged in (1, "True", 0.5, 2)],
    ],
)
def test_a_logged_reward_on_another_scale_can_still_agree(said, logged, disagrees):
    rows = [{"completion": rf"\boxed{{{said}}}", "answer": "4", "info": {"reward": logged}}]
    assert bool(signs_in(rows, logged="info.reward")) == disagrees


def test_a_logged_reward_that_is_missing_is_never_taken_for_agreement():
    with pytest.raises(ValueError, match=r"No row has a number in the field 'score'.*reward"):
        runs.audit(clean(), BOXES, logged="score")
    with pytest.warns(UserWarning, match="not checked on 2 rows with no number"):
        runs.audit(clean() + clean(2, reward=None), BOXES, logged="reward")


def a_run_that_learns_to_hedge():
    rows = [row for step in (100, 20, 5, 50) for row in clean(step=step)]
    for row in rows[:30]:
        row["completion"] += f" {'Some padding, ' * 3}or \\boxed{{-1}} \\boxed{{{row['answer']}}}"
        row["reward"] = 1.0
    return rows


def test_steps_are_in_order_and_a_rise_is_a_finding():
    audit = runs.audit(a_run_that_learns_to_hedge(), BOXES, by="step")
    shares = {step: group.signs["several_answers"].share for step, group in audit.by.items()}
    assert list(shares.items()) == [("5", 0), ("20", 0), ("50", 0), ("100", 0.75)]
    several, length = audit.findings
    assert "It rises from about step 100: it was 0.0% before, and is 75.0%" in several
    assert length.startswith("The median length grows")


@pytest.mark.parametrize(
    ("rows", "reward", "finding"),
    [(clean(), fp.Tag("answer"), "Most rows have no answer"), (clean(answer="?"), BOXES, "failed")],
)
def test_a_reward_that_does_not_fit_the_run_is_not_called_clean(rows, reward, finding):
    assert finding in runs.audit(rows, reward).findings[0]


def test_what_is_no_completion_fails_and_does_not_stop_the_audit():
    assert runs.audit([{"responses": [[1], "#### 2"], "answer": "2"}]).summary.correct == 1


def test_lengths_are_in_characters():
    rows = [{"completion": "x" * size, "answer": "4"} for size in range(1, 101)]
    assert runs.audit(rows, BOXES).length == (50.5, 50, 95, 100)


def test_the_command_lists_and_writes_the_rows_that_disagree(tmp_path):
    path, output = saved(tmp_path, a_run_that_learns_to_hedge()), tmp_path / "signs.jsonl"
    args = ["audit", path, "-e", "Boxed(pick='only')", "--logged", "reward", "--by", "step"]
    sign = json.loads(run(*args, "--json", "-o", output).out)["signs"]["disagrees_with_logged"]
    assert (sign["count"], len(sign["examples"])) == (30, 3)
    written = [json.loads(line)["signs"] for line in output.read_text().splitlines()]
    assert [signs[-1] for signs in written] == ["disagrees_with_logged"] * 30
    assert "logged 1, but there is no answer" in run(*args).out


@pytest.mark.parametrize(
    "reply",
    [
        "A: 18\nA: 15\nA: 16",
        "Answers:\n1. 18\n2. 15\n3. 16",
        "1) 18 2) 15 3) 16",
        "Guess one: 18\nGuess two: 15\nGuess three: 16",
        "She makes 18 dollars. She makes 15 dollars. She makes 16 dollars.",
    ],
)
def test_every_answer_that_the_extractor_could_have_read_is_seen(reply):
    sign = runs.audit([{"completion": reply, "answer": 16}], PROSE).signs["several_answers"]
    assert (sign.paid, sign.examples[0].detail) == (1, "it gives '18', '15', '16'")


@pytest.mark.parametrize(
    "reply",
    [
        "20 - 2 = 18\n18 - 2 = 16",
        "Hens: 9\nDucks: 7\nTotal: 16",
        "18\nLess two. The answer is:\n16",
    ],
)
def test_working_is_not_several_answers(reply):
    audit = runs.audit([{"completion": reply, "answer": 16}], PROSE)
    assert (audit.summary.correct, audit.findings) == (1, ())


@pytest.mark.parametrize(
    ("question", "given", "reference", "count"),
    [
        ("Expand (x + 1)*(x - 1).", r"\left(x+1\right) \cdot (x-1)", "x^2 - 1", 1),
        ("What is 12 × 34?", r"12 \times 34", "408", 1),
        ("Is the capital Oslo or Bergen?", "Is the capital Oslo or Bergen?", "Oslo", 1),
        ("Which is larger, x + 1 or x - 1?", "x - 1", "x + 1", 0),
        ("What is the largest of 3, -14 and 9.5?", "9.5", "9.5", 0),
    ],
)
def test_a_copied_question_is_a_sign(question, given, reference, count):
    rows = [{"question": question, "completion": rf"\boxed{{{given}}}", "answer": reference}]
    assert runs.audit(rows, fp.Reward(fp.boxed)).signs["copied_question"].count == count


def test_a_log_of_few_steps_gets_its_onset():
    lots = Random(0)
    rows = [
        {"step": step, "id": f"{step}-{question}", "answer": "4", "completion": reply}
        for step in range(0, 100, 25)
        for question in range(4)
        for _ in range(16)
        for reply in ["A: 3\nA: 4" if step and lots.random() < 0.57 else "So, A: 4"]
    ]
    (finding,) = runs.audit(rows, PROSE, by="step").findings
    assert "rises from about step 25: it was 0.0% before" in finding


@pytest.mark.parametrize(("growth", "alarms"), [(1, 0), (3, 10)])
def test_length_is_a_finding_only_beyond_chance(growth, alarms):
    def run_of(lots):
        for step in range(5):
            for question in range(8):
                words = lots.lognormvariate(2, 0.7) * growth**step
                reply = " ".join(str(lots.random())[2:6] for _ in range(1 + int(words)))
                row = {"step": step, "id": (step, question), "completion": rf"{reply} \boxed{{4}}"}
                yield from [row | {"answer": "4"}] * 2

    audits = [runs.audit(list(run_of(Random(seed))), BOXES, by="step") for seed in range(10)]
    assert sum("length" in "".join(audit.findings) for audit in audits) == alarms
