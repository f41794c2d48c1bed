"""Input, results and position survive slow responses, failures, reloads and Back."""

import io

from PIL import Image
from playwright.sync_api import expect

from tests.explorer.request_interception import (
    expect_gallery,
    get_node_ids,
    get_search_params,
    intercept_operation,
)


def test_enter_before_results_arrive_selects_the_typed_artist(page, collection):
    page.goto("/path")
    combobox = page.get_by_role("combobox", name="From", exact=True)
    combobox.click()
    first_option_text = page.get_by_role("listbox").get_by_role("option").first.text_content()
    artist = next(artist for artist in collection.artists() if artist.name not in first_option_text)
    held_routes = []
    intercept_operation(page, "ArtistSearch", lambda route, _: held_routes.append(route))
    combobox.fill(artist.name)
    combobox.press("Enter")
    assert get_search_params(page) == {}
    while len(held_routes) < 2:
        page.wait_for_timeout(20)
    for route in held_routes:
        route.continue_()
    expect(page).to_have_url(f"/path?from={artist.id}")
    expect(combobox).to_have_value(artist.name)


def test_failed_next_page_keeps_results_and_reload_keeps_position(page, browser_errors):
    def abort_next_pages(route, body):
        return route.abort() if body["variables"].get("after") else route.continue_()

    intercept_operation(page, "KeywordSearch", abort_next_pages)
    page.goto("/")
    images = page.locator(".gallery img")
    images.last.scroll_into_view_if_needed()
    expect(page.get_by_role("alert")).to_contain_text("Check your connection")
    expect(images).to_have_count(40)
    page.unroute_all()
    page.get_by_role("button", name="Try again").click()
    images.nth(70).scroll_into_view_if_needed()
    page.reload()
    expect(images.nth(70)).to_be_in_viewport()
    browser_errors[:] = [error for error in browser_errors if "ERR_FAILED" not in error]


def test_back_returns_to_the_previous_search(page, collection):
    one, other = (artist.name for artist in collection.artists(first=2))
    page.goto("/")
    for name in (one, other):
        page.get_by_role("searchbox").fill(name)
        expect(page.get_by_role("list", name="Artists")).to_contain_text(name)
    expect(page.get_by_role("searchbox")).to_be_focused()
    page.go_back()
    expect(page.get_by_role("searchbox")).to_have_value(one)


def test_double_click_likes_once_and_keeps_the_scope(page, demo_server, painting):
    page.goto(f"/paintings/{painting['id']}?among=earlier")
    page.get_by_role("button", name="More like").first.dblclick()
    [liked_id] = get_search_params(page)["liked"]
    recommendations = demo_server.query_data(
        """query($liked: [ID!]!) {
            recommendations(liked: $liked, earlier: true, sameArtist: false) { nodes { id latest } }
        }""",
        liked=[painting["id"], liked_id],
    )["recommendations"]
    expect_gallery(page, get_node_ids(recommendations))
    expect(page.get_by_label("Among")).to_have_value("earlier")
    query = "query($id: ID) { painting(id: $id) { earliest } }"
    year = demo_server.query_data(query, id=painting["id"])["painting"]["earliest"]
    assert max(node["latest"] for node in recommendations["nodes"]) <= year


def test_uploaded_tiff_has_a_preview(page):
    Image.new("RGB", (120, 80), "teal").save(file := io.BytesIO(), "TIFF")
    page.goto("/")
    upload = {"name": "scan.tif", "mimeType": "image/tiff", "buffer": file.getvalue()}
    page.get_by_label("By picture").set_input_files(upload)
    expect(page.get_by_alt_text("Your upload")).to_have_js_property("naturalWidth", 120)
