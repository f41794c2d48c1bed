"""Browser fixtures for the demo server. Console errors and cross-origin requests fail a test."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

TIMEOUT_MS = 30_000
FIREFOX_PATH = os.environ.get("PARAGONE_TEST_FIREFOX")
"""A Firefox executable to use instead of Chromium."""


@pytest.fixture(scope="session")
def node_modules():
    """The explorer's `node_modules` directory, populated when the project is installed."""
    return Path(__file__).parents[2] / "explorer" / "node_modules"


def launch_browser(playwright):
    if FIREFOX_PATH:
        return playwright.firefox.launch(channel="moz-firefox", executable_path=FIREFOX_PATH)
    executable_path = shutil.which("chromium") or shutil.which("google-chrome")
    if not (executable_path or Path(playwright.chromium.executable_path).exists()):
        pytest.skip("needs Chromium: put it on PATH, or run `playwright install chromium`")
    return playwright.chromium.launch(executable_path=executable_path)


# Module scope, not session: Playwright's running event loop would interfere with other tests.
@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=TIMEOUT_MS)
    with sync_playwright() as playwright:
        yield launch_browser(playwright)


@pytest.fixture
def browser_errors():
    return []


@pytest.fixture
def page(browser, demo_server, browser_errors):
    def handle_request(request):
        if not request.url.removeprefix("blob:").startswith((f"{demo_server.url}/", "data:")):
            browser_errors.append(f"Cross-origin request: {request.url}")

    def handle_console_message(message):
        if message.type == "error":
            browser_errors.append(f"{message.text} {message.location['url']}")

    with browser.new_context(base_url=demo_server.url) as context:
        context.set_default_timeout(TIMEOUT_MS)
        context.on("request", handle_request)
        context.on("console", handle_console_message)
        context.on("weberror", lambda error: browser_errors.append(error.error.stack))
        yield context.new_page()
    assert browser_errors == []


@pytest.fixture
def authenticated_page(page, demo_server, undo_reviews):
    """The `page` fixture, authenticated with the link that `paragone serve` prints."""
    page.goto(f"/#token={demo_server.token}")
    expect(page).to_have_url(f"{demo_server.url}/")
    yield page
    # Navigate away before the `undo_reviews` teardown changes the data that the page displays.
    page.goto("about:blank")


@pytest.fixture(scope="session")
def suggestion(demo_server):
    """The highest-scoring suggestion, with its closest evidence pair."""
    query = """{ openSuggestions(first: 1) { edges {
        influencer { id name } influenced { id name }
        evidence(first: 1) { painting { id title image { url } } source { id title } }
    } } }"""
    return demo_server.query_data(query)["openSuggestions"]["edges"][0]


@pytest.fixture(scope="session")
def painting(suggestion):
    return suggestion["evidence"][0]["painting"]
