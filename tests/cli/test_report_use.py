"""The pages in a real browser: what they point out, and their use by keyboard and on a phone."""

import pytest
from playwright.sync_api import expect

from .shell import saved
from .test_report import LONG, box, training, two_runs

# The lowest ratio between any visible text and what is behind it, by WCAG's formula.
LOWEST_CONTRAST = """() => {
    const brush = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
    const lineage = (one) => (one ? [...lineage(one.parentElement), one] : []);
    function light(colours) {
        for (brush.fillStyle of colours) brush.fillRect(0, 0, 1, 1);
        const [r, g, b] = [...brush.getImageData(0, 0, 1, 1).data].map((byte) => byte / 255)
            .map((c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4));
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
    }
    const ratios = [...document.querySelectorAll("body *:not(:disabled)")]
        .filter((one) => one.checkVisibility() && !one.closest("svg"))
        .filter((one) => [...one.childNodes].some((node) => node.data?.trim()))
        .map((one) => {
            const back = lineage(one).map((each) => getComputedStyle(each).backgroundColor);
            const [a, b] = [light(back), light([...back, getComputedStyle(one).color])];
            return [Math.max(a / b, b / a), one.outerHTML.slice(0, 80)];
        });
    return ratios.sort(([a], [b]) => a - b)[0];
}"""


def test_the_denominator_and_each_group_s_mean_are_shown(report, tmp_path):
    rows = [
        {"completion": said, "answer": answer, "model": "m"}
        for said, answer in [("red fox", "red fox"), ("red hen", "red fox"), ("owl", None)]
    ]
    page = report("score", saved(tmp_path, rows), "-e", "str", "-m", "token_f1", "--by", "model")
    expect(page.locator("#graded")).to_have_text(
        "1 of 2 correct, leaving out 1 row with no reference."
    )
    expect(page.locator("#groups td").last).to_have_text("0.750")
    expect(page.locator("article.ungraded header")).to_contain_text("no reference")


def test_only_the_value_that_a_key_took_is_marked(report, tmp_path):
    rows = [{"completion": 'So: {"guess": 7, "answer": 7, "sure": true}', "answer": 7}]
    page = report("score", saved(tmp_path, rows), "-e", "pipe(json_value, Key('answer'))")
    expect(page.locator("mark")).to_have_text("7")
    assert page.locator("mark").evaluate("(it) => it.previousSibling.data").endswith('"answer": ')


def test_the_chosen_recipe_is_on_the_page(report, tmp_path):
    rows = [{"completion": f"<answer>{n}</answer>", "answer": n} for n in range(9)]
    page = report("score", saved(tmp_path, rows))
    expect(page.locator("p", has_text="Chosen from")).to_contain_text("--match number")


def test_search_skips_the_path_and_marks_a_phrase_that_runs_into_the_answer(scored):
    page = scored([{"completion": r"We get \boxed{42} hens.", "answer": 42}])
    page.fill("#search", "rows.jsonl")
    expect(page.locator("article")).to_have_count(0)
    page.fill("#search", "boxed{42} hens")
    expect(page.locator(".reply .hit")).to_have_text(["boxed{", "42", "} hens"])
    page.fill("#search", "line 9")
    expect(page.locator("#notice")).to_have_text("There is no line 9. The last is 1.")


def test_search_waits_for_a_pause(scored):
    page = scored([box(1, 1)])
    page.clock.install()
    page.clock.pause_at("2100-01-01")
    page.locator("#search").press_sequentially("zebra")
    assert page.locator("article").count() == 1
    page.clock.run_for(1000)
    page.clock.resume()  # Later tests share the page.
    expect(page.locator("article")).to_have_count(0)


def test_back_undoes_each_filter(scored):
    page = scored([box(n % 3, 0) for n in range(9)])
    page.locator("#outcomes .bar").first.click()
    page.select_option("#status", "wrong")
    for count in (6, 3, 9):
        expect(page.locator("article")).to_have_count(count)
        page.go_back()


def test_the_focus_follows_a_bar_the_next_page_and_show_all(scored):
    page = scored([{"completion": LONG, "answer": 1}] + [box(1, 1)] * 60)
    expect(page.locator(".reply").first).to_have_attribute("tabindex", "0")
    page.locator(".more").press("Enter")
    expect(page.locator(".reply").first).to_be_focused()
    for control in ("#outcomes .bar >> nth=0", "#foot >> text=Next"):
        page.locator(control).press("Enter")
        expect(page.locator("#rows")).to_be_focused()


def test_on_a_phone_a_group_s_name_stays_beside_its_counts(scored):
    page = scored([box(n, 0, model=f"checkpoint-{n}") for n in range(3)], "--by", "model")
    page.set_viewport_size({"width": 300, "height": 700})
    table, cells = (
        page.locator("#groups .scrolls"),
        page.locator("#groups tbody tr").first.locator("td"),
    )
    table.press("ArrowRight")
    page.wait_for_timeout(300)
    assert table.evaluate("(it) => it.scrollLeft") > 0
    table.evaluate("(it) => (it.scrollLeft = it.scrollWidth)")
    expect(cells.first).to_be_in_viewport(ratio=0.9)
    expect(cells.last).to_be_in_viewport(ratio=0.9)
    assert page.evaluate("document.documentElement.scrollWidth") <= 300


def test_a_plot_has_ticks_and_a_click_opens_rows_or_says_why_not(report, tmp_path):
    page = report("audit", training(tmp_path), "-e", "boxed", "--by", "step")
    plot = page.locator("[data-plot=repetition]")
    expect(plot.locator(".ticks span")).to_have_text(["40%", "20%", "0%"])
    expect(plot.locator(".below span")).to_have_text(["0", "25", "100"])
    assert len({one.bounding_box()["height"] for one in plot.locator(".below span").all()}) == 1
    area = plot.locator("svg").first
    area.click(position={"x": area.bounding_box()["width"] - 9, "y": 50})
    expect(page.locator("article")).to_have_count(4)
    area.click(position={"x": 3, "y": 9})
    expect(page.locator("#notice")).to_contain_text("No row at step 0 shows the sign")


@pytest.mark.parametrize(
    ("completion", "marks"),
    [
        (r"\boxed{3} \boxed{5} \boxed{4}", ["3", "5", "4"]),
        (r"<think>It is \boxed{4}, I think.</think> I am done.", ["4"]),
    ],
)
def test_an_audit_marks_its_evidence(report, tmp_path, completion, marks):
    page = report(
        "audit", saved(tmp_path, [{"completion": completion, "answer": 4}]), "-e", "boxed"
    )
    expect(page.locator("mark")).to_have_text(marks)
    expect(page.locator("mark").first).to_be_visible()


def test_a_diff_s_sample_has_wins_and_losses_of_every_group(report, tmp_path):
    files = [
        saved(
            tmp_path,
            [box(int((n < 90) == side), 1, id=n, kind="ab"[n % 30 > 27]) for n in range(120)],
            name,
        )
        for side, name in enumerate(["a.jsonl", "b.jsonl"])
    ]
    page = report("diff", *files, "-e", "boxed", "--by", "kind", "--report-rows", 8, "--limit", 1)
    for status in ("won", "lost"):
        for group in "ab":
            page.select_option("#status", status)
            page.select_option("#group", group)
            expect(page.locator("article")).to_have_count(2)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_all_text_has_a_contrast_of_4_5(report, tmp_path, scheme):
    for command in (
        ["demo"],
        ["diff", *two_runs(tmp_path), "-e", "boxed"],
        ["audit", training(tmp_path), "-e", "boxed", "--by", "step"],
    ):
        page = report(*command)
        page.emulate_media(color_scheme=scheme)
        page.fill("#search", "1")
        expect(page.locator(".hit").first).to_be_visible()
        ratio, where = page.evaluate(LOWEST_CONTRAST)
        assert ratio >= 4.5, where
