"""A real browser, in which a report may make no request and raise no error."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from .shell import run, saved

CHROMIUM = next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)


@pytest.fixture(scope="package")
def browser():
    if not CHROMIUM:
        pytest.skip("No Chromium or Chrome is on the PATH.")
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=quiet)


@pytest.fixture(scope="package")
def watched(browser):
    """One page for all the tests, with the requests that it made and the errors that it raised."""
    page, requests, errors = browser.new_page(), [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("pageerror", lambda error: errors.append(error))
    return page, requests, errors


@pytest.fixture
def report(watched, tmp_path):
    def opened(*args, status=0):
        result = run(*args, "--report", tmp_path / "report.html")
        assert result.status == status, result.err
        page.goto((tmp_path / "report.html").as_uri())
        expect(page.locator("#count")).not_to_contain_text("Unpacking")
        return page

    page, requests, errors = watched
    requests.clear()
    errors.clear()
    page.set_viewport_size({"width": 1280, "height": 720})
    page.emulate_media(color_scheme="light")
    yield opened
    assert ([url for url in requests if "report.html" not in url], errors) == ([], [])


@pytest.fixture
def scored(report, tmp_path):
    return lambda rows, *args, **more: report(
        "score", saved(tmp_path, rows), "-e", "boxed", *args, **more
    )
