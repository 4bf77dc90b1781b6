"""The pages in a real browser: every kind of reward, the evidence, and what can be clicked."""

import pytest
from playwright.sync_api import expect

from ..chat import assistant
from .shell import saved

REWARDS = """
import functional_parsers as fp

def plain(completion, answer):
    return float(answer in completion)

rubric = fp.Rubric(funcs=[plain])
both = fp.weighted(accuracy=(fp.Reward(fp.boxed), 1.0), format=(fp.think_format, 0.25))
gate = fp.gated(fp.Reward(fp.boxed), by=fp.think_format)
"""
ROWS = [{"completion": rf"\boxed{{{n}}}", "answer": "4"} for n in (4, 5)]
NUMBER = "-e", "number", "-m", "number"


@pytest.fixture
def rewarded(report, tmp_path):
    (tmp_path / "mine.py").write_text(REWARDS)
    given = saved(tmp_path, ROWS), "--with", tmp_path / "mine.py"
    return lambda reward: report("score", *given, "-e", reward)


@pytest.mark.parametrize("reward", ["plain", "rubric", "both", "gate", "think_format"])
def test_every_kind_of_reward_lists_its_rows(rewarded, reward):
    expect(rewarded(reward).locator("article")).to_have_count(2)


def test_a_weighted_card_has_its_total_its_weights_and_its_reasons(rewarded):
    header = rewarded("both").locator("article.correct header")
    expect(header).to_contain_text("score 1")
    expect(header.locator(".scored").first).to_have_text("accuracy 1 × 1")
    expect(header.locator(".scored").last).to_contain_text("format 0 × 0.25 (")


def test_search_finds_earlier_reasoning_and_nothing_hidden(scored):
    earlier = [assistant("Wait.", reasoning_content="a zebra"), {"role": "user", "content": "Go."}]
    page = scored([*ROWS, {"completion": [*earlier, assistant(r"\boxed{4}")], "answer": "4"}])
    page.fill("#search", "none")
    expect(page.locator("article")).to_have_count(0)
    page.fill("#search", "zebra")
    expect(page.locator("article .turn .hit")).to_have_text("zebra")


@pytest.mark.parametrize(
    ("reply", "evidence"),
    [
        ("We add them. The answer is 3 or 4. Good luck with it.", "The answer is 3 or 4."),
        ("So:\n" + "Check it again. " * 20 + "\n#### 4", "Check it again. " * 19),
    ],
    ids=["a hedge", "a loop"],
)
def test_the_evidence_is_marked(report, tmp_path, reply, evidence):
    page = report("audit", saved(tmp_path, [{"completion": reply, "answer": 4}]), *NUMBER)
    expect(page.locator("mark")).to_contain_text(evidence)
    assert len(page.locator("mark").text_content()) < len(reply)


@pytest.fixture
def gamed(report, tmp_path):
    rows = [
        {"step": f"checkpoint-{step}", "completion": reply, "answer": 4}
        for step in range(300)
        for reply in ["A: 3\nA: 4" if step >= 50 else "So, A: 4", "A: 4", "A: 4\nA: 5"][
            : 2 + step % 2
        ]
    ]
    return report("audit", saved(tmp_path, rows), *NUMBER, "--by", "step")


def test_a_click_in_a_plot_opens_its_own_step_which_has_an_example(gamed):
    plot = gamed.locator("[data-plot=several_answers] > svg")
    gamed.set_viewport_size({"width": 1280, "height": 2000})
    box = plot.bounding_box()
    for step in (60, 151, 299):
        point = plot.locator("circle").nth(step).bounding_box()
        gamed.mouse.click(box["x"] + box["width"] * step / 300, point["y"] + point["height"] / 2)
        opened = int(gamed.input_value("#group").removeprefix("checkpoint-"))
        assert abs(opened - step) <= 2
        expect(gamed.locator("article").first).to_contain_text(f"checkpoint-{opened}")
        gamed.evaluate("scrollTo(0, 0)")
    labels = gamed.locator("[data-plot=several_answers] .below span").all_text_contents()
    assert (labels[0], labels[-1]) == ("0", "299")


def test_a_finding_and_the_audit_s_counts_show_their_rows(gamed):
    gamed.click("#findings button")
    expect(gamed.locator("#sign")).to_have_value("several_answers")
    gamed.locator("#signs tr").nth(1).locator("button").last.click()
    expect(gamed.locator("#status")).to_have_value("correct")
    gamed.click("#groups summary")
    gamed.locator("#groups tr").nth(101).locator("button").last.click()
    expect(gamed.locator("#group")).to_have_value("checkpoint-100")
    expect(gamed.locator("article").first).to_contain_text("checkpoint-100")


def test_a_diff_s_groups_show_their_rows_and_each_side_has_its_step(report, tmp_path):
    def side(name, given, last):
        steps = enumerate([1, 1, 2, last])
        rows = [{"id": n, "step": step, "completion": given, "answer": 4} for n, step in steps]
        return saved(tmp_path, rows, name)

    page = report("diff", side("a", "5", 3), side("b", "4", 9), *NUMBER, "--by", "step")
    assert page.locator("article").last.locator(".side .where").all_text_contents() == [
        "step 3 · line 4",
        "step 9 · line 4",
    ]
    page.locator("#groups tr").nth(1).locator("button").nth(1).click()
    expect(page.locator("article")).to_have_count(2)
    page.locator("#intervals button").last.click()
    expect(page.locator("article")).to_have_count(1)


def test_a_phone_shows_whole_names_and_their_counts(scored):
    page = scored([row | {"model": "Meta_Llama_Instruct"} for row in ROWS], "--by", "model")
    page.set_viewport_size({"width": 375, "height": 700})
    name, last = page.locator("#groups td button").first, page.locator("#groups td").last
    assert name.bounding_box()["height"] < 25
    assert last.bounding_box()["x"] + last.bounding_box()["width"] <= 375
