"""Accessibility, escaping and error handling on all explorer pages."""

import pytest
from playwright.sync_api import expect

from tests.explorer.request_interception import intercept_operation

# Maps each URL template to a selector that matches only after the page has loaded.
READY_SELECTORS = {
    "/": ".gallery img",
    "/paintings/{painting}": ".connection",
    "/artists/{influenced}": ".influences img",
    "/evidence?influencer={influencer}&influenced={influenced}": ".pair img",
    "/review": ".pair img",
    "/network": "tbody tr",
    "/path?from={influencer}&to={influenced}": ".lineage img",
    "/map": ".panel img",
    "/lineage?from={rider}&to={mirrored_rider}": ".painting-lineage ol img",
    "/motifs": ".motif-strip img",
    "/compare?one={rider}&other={mirrored_rider}": ".image-pane .outline",
}
MARKUP = "<img src=x onerror=alert(1)><b>Bold</b>"


@pytest.fixture
def page_loader(authenticated_page, suggestion, painting, riders):
    def load_page(url_template):
        ids = {role: suggestion[role]["id"] for role in ("influencer", "influenced")}
        ids |= {"rider": riders[0].id, "mirrored_rider": riders[1].id}
        authenticated_page.goto(url_template.format(painting=painting["id"], **ids))
        expect(authenticated_page.locator(READY_SELECTORS[url_template]).first).to_be_attached()

    return load_page


@pytest.mark.parametrize("url_template", READY_SELECTORS)
def test_page_is_accessible_in_light_desktop_and_dark_mobile_modes(
    page, page_loader, url_template, node_modules
):
    page_loader(url_template)
    page.evaluate((node_modules / "axe-core" / "axe.min.js").read_text(encoding="utf-8"))
    for scheme, width in (("light", 1280), ("dark", 360)):
        page.emulate_media(color_scheme=scheme)
        page.set_viewport_size({"width": width, "height": 740})
        violations = page.evaluate("axe.run({ resultTypes: ['violations'] })")["violations"]
        serious_violations = [
            violation for violation in violations if violation["impact"] in ("serious", "critical")
        ]
        assert [
            (violation["id"], violation["nodes"][0]["html"]) for violation in serious_violations
        ] == []
        assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert page.title().endswith("· Paragone")


def test_markup_in_catalog_text_is_escaped(page, page_loader):
    def inject_markup(value, key=None):
        match value:
            case dict():
                return {key: inject_markup(child, key) for key, child in value.items()}
            case list():
                return [inject_markup(child, key) for child in value]
        if key == "page":
            return "javascript:alert(1)"
        text_fields = (
            "name",
            "title",
            "label",
            "description",
            "credit",
            "rights",
            "styles",
            "notice",
        )
        return f"{MARKUP} {value}" if key in text_fields else value

    intercept_operation(
        page, r"\w+", lambda route, _: route.fulfill(json=inject_markup(route.fetch().json()))
    )
    for url_template in READY_SELECTORS:
        page_loader(url_template)
        expect(page.locator("main")).to_contain_text(MARKUP)
        expect(page.locator("img[src=x], [href^=javascript]")).to_have_count(0)
    page.unroute_all(behavior="ignoreErrors")


def test_content_security_policy_blocks_inline_and_cross_origin_sources(client):
    policy = client.get("/").headers["content-security-policy"]
    assert "default-src 'none'" in policy
    assert not any(source in policy for source in ("unsafe", "http", "*"))


def test_empty_collection_shows_ingest_command(page):
    empty_response = {"data": {"edition": None, "canReview": False}}
    intercept_operation(page, "Edition", lambda route, _: route.fulfill(json=empty_response))
    page.goto("/network")
    expect(page.locator("main")).to_contain_text("paragone ingest DIRECTORY")


def test_edition_notices_are_displayed(page):
    def add_notice(route, _):
        response_body = route.fetch().json()
        response_body["data"]["edition"]["notices"] = ["Give dates with `--artists FILE`."]
        route.fulfill(json=response_body)

    intercept_operation(page, "Edition", add_notice)
    page.goto("/path")
    page.get_by_text("1 note on this collection").click()
    expect(page.get_by_text("Give dates with --artists FILE.")).to_be_visible()


@pytest.mark.parametrize("kind", ["painting", "artist"])
def test_unknown_id_shows_not_found_message(page, kind, browser_errors):
    page.goto(f"/{kind}s/nothing")
    expect(page.get_by_role("heading", name=f"No such {kind}")).to_be_visible()
    browser_errors[:] = [error for error in browser_errors if not error.endswith("/nothing")]


def test_connection_failure_shows_error_and_retry_succeeds(page, browser_errors):
    intercept_operation(page, "KeywordSearch", lambda route, _: route.abort())
    page.goto("/")
    expect(page.get_by_role("alert")).to_contain_text("Check your connection")
    page.unroute_all()
    page.get_by_role("button", name="Try again").click()
    expect(page.locator(".gallery img").first).to_be_visible()
    browser_errors[:] = [error for error in browser_errors if "ERR_FAILED" not in error]
