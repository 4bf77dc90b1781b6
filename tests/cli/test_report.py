"""The report, in a real browser."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from .shell import run, saved

BROWSER = next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)
pytestmark = pytest.mark.skipif(not BROWSER, reason="No Chromium or Chrome is on the PATH.")


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
        yield playwright.chromium.launch(executable_path=BROWSER, args=quiet)


@pytest.fixture
def report(browser, tmp_path):
    def opened(*args):
        assert run(*args, "--report", tmp_path / "report.html").status == 0
        page.goto((tmp_path / "report.html").as_uri())
        return page

    page, requests, errors = browser.new_page(), [], []
    page.on("request", lambda request: requests.append(request))
    page.on("pageerror", lambda error: errors.append(error))
    yield opened
    assert (len(requests), errors) == (1, [])


def test_rows_are_highlighted_folded_filtered_and_searched(report):
    page = report("demo")
    first = page.locator("article").first
    expect(first.locator("mark")).to_have_text("1,260")
    expect(first.locator("details pre")).to_be_hidden()
    first.locator("summary").click()
    expect(first.locator("details pre")).to_have_text("12 * 100 = 1200, and 12 * 5 = 60.")
    expect(page.locator("#outcomes .bar b")).to_have_text(["10", "3", "3"])
    page.select_option("#status", "no_answer")
    expect(page.locator("article")).to_have_count(3)
    page.fill("#search", "PIZZAS")
    expect(page.locator("article .note")).to_have_text(["the reply declines to answer"])


def test_model_text_stays_text(report, tmp_path):
    evil = "</script><img src=x onerror=alert(1)><!--{{ 7*7 }}🙂\ud800"
    rows = [
        {"completion": f"<think>{evil}</think>{evil} \\boxed{{<b>}}", "answer": evil, "model": evil}
    ]
    page = report("score", saved(tmp_path, rows), "-e", "boxed", "--by", "model")
    expect(page.locator("img")).to_have_count(0)
    expect(page.locator("mark")).to_have_text("<b>")
    expect(page.locator(".reply")).to_contain_text(evil[:-1])


def test_a_large_run_shows_a_sample_and_says_so(report, tmp_path):
    rows = [{"completion": rf"\boxed{{{n}}}", "answer": n and n + n % 2} for n in range(100_000)]
    page = report(
        "score", saved(tmp_path, [*rows, {"completion": "Rare.", "answer": 1}]), "-e", "boxed"
    )
    expect(page.locator("#sampled")).to_contain_text("all 100,001 rows")
    page.click("#next")
    expect(page.locator("#count")).to_have_text("51–100 of 2001")
    page.fill("#search", "rare")
    expect(page.locator("article")).to_have_count(1)
