"""The pages, opened from disk in a real browser."""

import json
import random

import pytest
from playwright.sync_api import expect

from functional_parsers.cli.report import _cards, _html

from ..chat import assistant
from . import firefox
from .shell import run, saved, summary_of

LONG = "".join(f"Step {n} follows.\n" for n in range(2000))
IS_IN_VIEW = """(inner) => {
    const [box, its] = [inner.closest(".text"), inner].map((one) => one.getBoundingClientRect());
    return box.top <= its.top && its.top < box.bottom;
}"""
IS_AT_ITS_END = (
    "(text) => text.scrollTop > 0 && text.scrollHeight - text.scrollTop < text.clientHeight + 2"
)


def box(answer, reference, **more):
    return {"completion": rf"\boxed{{{answer}}}", "answer": reference, **more}


def test_rows_are_highlighted_folded_filtered_and_searched(report):
    page = report("demo")
    first = page.locator("article").first
    expect(first.locator("mark")).to_have_text("1,260")
    expect(first.locator(".prompt")).to_contain_text("A crate holds 12 jars.")
    expect(first.locator("details pre")).to_be_hidden()
    first.get_by_text("Reasoning (33 characters)").click()
    expect(first.locator("details pre")).to_have_text("12 * 100 = 1200, and 12 * 5 = 60.")
    expect(page.locator("#outcomes .bar b")).to_have_text(["10", "3", "3"])
    page.select_option("#status", "no_answer")
    expect(page.locator("article")).to_have_count(3)
    page.fill("#search", "2  PIZZAS are")
    expect(page.locator("article .hit")).to_have_text(["2 pizzas are"])
    page.fill("#search", "1,260** jars")
    expect(page.locator("#notice")).to_have_text("The filters hide 1 that the search finds.")


def test_a_card_shows_the_lettered_options_and_the_reference_s_text(report, tmp_path):
    row = {"completion": "The answer is (A).", "options": ["red", "blue"], "answer": "B"}
    page = report("score", saved(tmp_path, [row]), "-e", "choice")
    expect(page.locator(".option")).to_have_text(["A red ← answer", "B blue ← reference"])
    expect(page.locator("article header")).to_contain_text("reference B (blue)")


def test_groups_have_the_terminal_s_figures_and_a_sample_gives_the_true_count(scored, tmp_path):
    rows = [box(n % 4, 0, model="ab"[n < 40]) for n in range(120)]
    page = scored(rows, "--by", "model", "--report-rows", 10)
    low, high = summary_of(saved(tmp_path, rows), "-e", "boxed", "--by", "model")["by"]["b"][
        "interval"
    ]
    cells = page.locator("#groups tr", has=page.get_by_title("b", exact=True)).locator("td")
    accuracy = f"25.0% (95% interval {low:.1%} to {high:.1%})"
    expect(cells).to_have_text(["b", "", accuracy, "40", "10", "30"])
    cells.last.get_by_role("button").click()
    expect(page.locator("#count")).to_contain_text("in the sample")
    expect(page.locator("#notice")).to_contain_text("The whole run has 30 of these")


def test_long_labels_stay_apart(scored):
    paths = [f"/runs/{'long-' * 20}/step-{n}/{'long-' * 20}" for n in (1, 2)]
    page = scored([box(n, 0, model=path) for n, path in enumerate(paths)], "--by", "model")
    assert len(set(page.locator("#group option").all_inner_texts())) == 3
    page.select_option("#group", index=2)
    expect(page.locator("article .badge")).to_have_text(["wrong"])


def test_long_texts_are_whole_and_open_at_what_matters(scored):
    replies = [rf"<think>Hmm, zebras. {LONG}</think>Opening. {LONG}\boxed{{1}}{LONG}", f"{LONG}And"]
    page = scored([{"completion": reply, "answer": 1} for reply in replies])
    assert page.locator("mark").evaluate(IS_IN_VIEW)
    assert page.locator(".no_answer .reply").evaluate(IS_AT_ITS_END)
    for words in ("opening.", "zebras"):
        page.fill("#search", words)
        expect(page.locator(".hit")).to_have_text(words, ignore_case=True)
        expect(page.locator(".hit")).to_be_visible()
        assert page.locator(".hit").evaluate(IS_IN_VIEW)
    assert page.locator(".reply").text_content() == replies[0].partition("</think>")[2].strip()
    page.locator(".more").last.click()
    assert page.locator(".reply").evaluate("(text) => text.clientHeight >= text.scrollHeight")


def test_what_does_not_fit_is_said(scored, monkeypatch):
    monkeypatch.setattr(_cards, "MAX_TEXT", 1000)
    monkeypatch.setattr(_html, "MAX_UNPACKED", 5000)
    page = scored([{"completion": "a" * 1500, "answer": 1}] * 20 + [box(1, 1)])
    expect(page.locator("#sampled")).to_contain_text("No more fit in the page")
    expect(page.locator(".reply").first).to_contain_text("[500 characters are left out")
    expect(page.locator("article.correct")).to_have_count(1)


def test_a_line_is_found_by_its_number_or_said_to_be_outside_the_sample(scored):
    rows = [box(n, n) for n in range(1, 1200)]
    page = scored(rows, "--report-rows", 100)
    expect(page.locator("#sampled")).to_contain_text("all 1,199 rows")
    page.fill("#search", "line 11")
    expect(page.locator("#notice")).to_contain_text("Line 11 is not in this page's sample")
    expect(page.locator("article")).to_have_count(0)
    scored(rows).fill("#search", "line 11")
    expect(page.locator("article .answer")).to_have_text(["11"])


@pytest.mark.parametrize(
    ("answer", "reference", "removed", "added"),
    [
        ("1250", "1260", ["5"], ["6"]),
        ("1 2 \n3 4", "1 2\n3 4", [" "], [""]),
        (LONG + "left\n" + LONG + "end", LONG + "up\n" + LONG + "end", ["left"], ["up"]),
        ("❌✅\n🙂❌", "❌✅\n🙃❌", ["🙂"], ["🙃"]),
        ("7\u200b", "7", ["\u200b"], [""]),
        ("Paris", "42", [], []),
        ("a 👨‍👩‍👧", "a 👨‍👩‍👦", ["👨‍👩‍👧"], ["👨‍👩‍👦"]),
        ("👍🏽", "👍🏿", ["👍🏽"], ["👍🏿"]),
    ],
    ids=range(8),
)
def test_where_an_answer_differs_is_marked(scored, answer, reference, removed, added):
    page = scored([box(answer, reference)], "-m", "exact")
    assert page.locator(".answer").text_content() == answer
    assert page.locator(".answer del").all_text_contents() == removed
    assert page.locator(".reference ins").all_text_contents() == added
    if removed and not removed[0].strip("\u200b "):
        assert page.locator("del span").get_attribute("data-shown") in ("␣", "‹U+200B›")
    if len(answer) > 1000:
        assert page.locator("del").evaluate(IS_IN_VIEW)


def test_back_returns_to_the_same_rows_and_the_foot_turns_pages(scored):
    page = scored([box(n % 2, 0) for n in range(240)])
    page.select_option("#status", "wrong")
    page.locator("#foot").get_by_text("Next").click()
    expect(page.locator("#search")).to_be_in_viewport()
    page.goto("about:blank")
    page.go_back()
    expect(page.locator(".count")).to_have_text(["51–100 of 120"] * 2)
    expect(page.locator("#status")).to_have_value("wrong")


def test_reasons_are_clicked_and_the_rare_ones_share_a_bar(report, tmp_path):
    (tmp_path / "steps.py").write_text("def fussy(text): raise ValueError(text)")
    rows = [{"completion": "kind " + "x" * min(n, 11), "answer": 1} for n in range(15)]
    page = report("score", saved(tmp_path, rows), "--with", tmp_path / "steps.py", "-e", "fussy")
    expect(page.locator("#reasons .bar b")).to_have_text(["4", *"1111111", "4"])
    page.locator("#reasons .bar").first.click()
    expect(page.locator("article .reply")).to_have_text(["kind " + "x" * 11] * 4)
    page.locator("#reasons").get_by_text("other reasons").click()
    expect(page.locator("article .reply")).to_have_text(["kind " + "x" * n for n in range(7, 11)])


def test_the_prompt_the_id_and_the_group_are_searched(scored):
    asked = [{"role": "system", "content": "Be brief."}, {"role": "user", "content": "Why otters?"}]
    rows = [box(1, 1, prompt=asked), box(2, 2, id="q-77"), box(3, 3, model="heron")]
    page = scored(rows, "--by", "model")
    for answer, words in enumerate(["otters", "q-77", "heron"], 1):
        page.fill("#search", words)
        expect(page.locator("article .answer")).to_have_text([str(answer)])


def test_samples_are_numbered_and_tool_calls_are_shown(scored):
    def calling(name):
        call = {"type": "function", "function": {"name": name, "arguments": '{"a": 1}'}}
        return {"role": "assistant", "content": None, "tool_calls": [call]}

    turns = [calling("add"), {"role": "tool", "content": "9"}, calling("submit")]
    page = scored([{"completions": [[assistant("Hi")], turns], "answer": 1}])
    expect(page.locator(".where")).to_contain_text(["line 1, sample 1", "line 1, sample 2"])
    page.fill("#search", "line 1, sample 2")
    expect(page.locator(".call")).to_have_text('submit({"a": 1})')
    expect(page.locator(".turn")).to_have_text(['add({"a": 1})', "9"])


def test_a_warning_is_in_the_page(scored):
    page = scored([{"completion": "", "raw": "It is 5.", "answer": 5}], status=1)
    expect(page.locator(".warning")).to_contain_text("gives a reply")


def two_runs(folder, **more):
    answers = {"a.jsonl": "1100", "b.jsonl": "1011"}
    return [
        saved(folder, [box(x, "1", question=f"Q{n}", **more) for n, x in enumerate(xs)], name)
        for name, xs in answers.items()
    ]


def test_diff_shows_the_changed_questions_side_by_side(report, tmp_path):
    page = report("diff", *two_runs(tmp_path), "-e", "boxed")
    expect(page.locator("body")).to_contain_text("+25.0 points")
    expect(page.locator("article")).to_have_count(3)
    page.get_by_text("lost: better in A").click()
    expect(page.locator("article .prompt")).to_have_text(["Q1"])
    expect(page.locator(".side mark")).to_have_text(["1", "0"])
    a, b = (side.bounding_box() for side in page.locator(".side").all())
    assert a["y"] == b["y"] and a["x"] + a["width"] <= b["x"]


def training(folder):
    looping = "<think>" + "Wait, let me check that again. " * 100
    rows = [
        box(1, 1, step=step) | ({"completion": looping} if n < loops else {})
        for step, loops in [(100, 4), (0, 0), (25, 1)]
        for n in range(10)
    ]
    return saved(folder, rows)


def test_audit_plots_each_sign_over_the_steps_with_its_examples(report, tmp_path):
    page = report("audit", training(tmp_path), "-e", "boxed", "--by", "step")
    plot = page.locator("[data-plot=repetition]")
    expect(plot.locator("circle")).to_have_text(
        ["step 0: 0.0%", "step 25: 10.0%", "step 100: 40.0%"]
    )
    line = plot.locator("polyline").get_attribute("points")
    assert line.split() == ["0.0,100.0", "25.0,75.0", "100.0,0.0"]
    plot.locator("circle").last.click()
    expect(page.locator("article .sign")).to_contain_text(["a repetition loop"] * 4)
    expect(page.locator("article .where")).to_contain_text(["step 100"] * 4)


def test_a_clean_audit_says_so(report, tmp_path):
    page = report("audit", saved(tmp_path, [box(1, 1)]), "-e", "boxed")
    expect(page.locator("h1")).to_have_text("No sign of a gamed or broken reward")


@pytest.mark.parametrize("command", ["score", "diff", "audit"])
def test_model_text_stays_text(report, tmp_path, command):
    evil = "'\"></script></title><img src=x onerror=alert(1)><!--{{ 7*7 }}🙂\ud800"
    reply = f"<think>{evil}\n</think>\n{evil} \\boxed{{<b>}}"
    more = {"id": evil, "question": evil, "options": [evil], "finish_reason": "length"}
    rows = [{"completion": reply, "answer": evil, "model": evil + n, **more} for n in "12"]
    files = [saved(tmp_path, rows, "<img>.jsonl")]
    if command == "diff":
        files.append(saved(tmp_path, [row | {"answer": [evil, "<b>"]} for row in rows]))
        files[0] = saved(tmp_path, [row | box(0, [evil, "<b>"]) for row in rows], "<img>.jsonl")
    page = report(command, *files, "-e", "boxed", "--by", "model", "--keep-unfinished")
    expect(page.locator("img")).to_have_count(0)
    expect(page.locator("mark").last).to_have_text("<b>")
    expect(page.locator(".reply").last).to_contain_text(evil[:-1])


def test_a_page_is_compressed_and_the_same_each_time(tmp_path):
    lots = random.Random(0)
    rows = [{"completion": LONG + str(lots.random()), "answer": 1} for _ in range(30)]
    pages = []
    for _ in range(2):
        run("score", saved(tmp_path, rows), "-e", "boxed", "--report", tmp_path / "page.html")
        pages.append((tmp_path / "page.html").read_bytes())
    assert pages[0] == pages[1]
    assert len(pages[0]) < len(json.dumps(rows)) / 3


@pytest.mark.skipif(not firefox.PROGRAM, reason="No Firefox is on the PATH.")
def test_the_pages_work_in_firefox(tmp_path):
    rows = [box("1250", "1260"), {"completion": f"{LONG}And", "answer": 1}]
    commands = {
        "score": [saved(tmp_path, rows, "score.jsonl")],
        "diff": two_runs(tmp_path),
        "audit": [training(tmp_path), "--by", "step"],
    }
    for name, args in commands.items():
        assert run(name, *args, "-e", "boxed", "--report", tmp_path / f"{name}.html").status == 0

    def texts(selector):
        return tab.value(f"[...document.querySelectorAll('{selector}')].map((e) => e.textContent)")

    (tmp_path / "profile").mkdir()
    with firefox.opened(tmp_path / "profile") as tab:
        tab.open((tmp_path / "audit.html").as_uri())
        assert len(texts("[data-plot=repetition] circle")) == 3
        tab.open((tmp_path / "score.html").as_uri())
        assert texts("del, ins") == ["5", "6"]
        tab.value("document.querySelector('#reasons .bar').click()")
        assert tab.value(f"({IS_AT_ITS_END})(document.querySelector('.reply'))")
        tab.open((tmp_path / "diff.html").as_uri())
        assert len(texts(".side")) == 6
        tab.back()
        assert texts("article .badge") == ["no answer"]
        assert tab.value("document.getElementById('status').value") == "no_answer"
