"""Search, and navigation between the painting, artist and path pages."""

import re

import pytest
from playwright.sync_api import expect

from tests.explorer.request_interception import (
    expect_gallery,
    get_node_ids,
    get_search_params,
    intercept_operation,
)

SIMILAR_QUERY = """query($id: ID!, $lens: String, $region: Region) { painting(id: $id) {
    similar(first: 4, lens: $lens, region: $region) { nodes { id } } } }"""


def test_gallery_loads_all_paintings_and_preserves_aspect_ratios(page, collection):
    page.goto("/")
    images, total_count = page.locator(".gallery img"), collection.paintings(first=1).total
    for loaded_count in range(40, total_count, 40):
        images.nth(loaded_count - 1).scroll_into_view_if_needed()
    expect(images).to_have_count(total_count)
    relative_aspect_ratios = images.evaluate_all(
        """images => images.map(img => (img.clientWidth / img.clientHeight)
            / (img.getAttribute('width') / img.getAttribute('height')))"""
    )
    assert relative_aspect_ratios == pytest.approx([1] * total_count, abs=0.02)


def test_name_search_returns_artist_and_paintings(page, suggestion):
    artist = suggestion["influenced"]
    page.goto("/")
    page.get_by_role("searchbox").fill(artist["name"].upper())
    expect(page.get_by_role("list", name="Artists")).to_contain_text(artist["name"])
    expect(page.locator(".gallery li").filter(has_not_text=artist["name"])).to_have_count(0)
    page.reload()
    expect(page.get_by_role("searchbox")).to_have_value(artist["name"].upper())
    page.get_by_role("list", name="Artists").get_by_role("link").first.click()
    expect(page.get_by_role("heading", level=1)).to_have_text(artist["name"])
    expect(page.locator(".timeline img").first).to_be_visible()
    source_links = page.get_by_role("region", name="Sources").get_by_role("link")
    source_links.filter(has_text=suggestion["influencer"]["name"]).first.click()
    closest_title = suggestion["evidence"][0]["source"]["title"]
    expect(page.locator(".pair cite").first).to_have_text(closest_title)


def test_text_without_keyword_matches_falls_back_to_description_search(page, demo_server):
    text = "sailing boats & waves"
    data = demo_server.query_data(
        "query($text: String!) { searchByText(text: $text, first: 4) { nodes { id } } }", text=text
    )
    page.goto("/")
    page.get_by_role("searchbox").fill(text)
    expect_gallery(page, get_node_ids(data["searchByText"]))


def test_facet_filter_result_count_matches_facet_count(page, demo_server):
    data = demo_server.query_data("{ paintings { facets { styles { value count } } } }")
    rarest_style = data["paintings"]["facets"]["styles"][-1]
    page.goto("/")
    page.get_by_label("Style").select_option(
        label=f"{rarest_style['value']} ({rarest_style['count']})"
    )
    expect(page.locator(".gallery li")).to_have_count(rarest_style["count"])
    assert get_search_params(page) == {"style": [rarest_style["value"]]}


def test_dropped_image_returns_matching_painting(page, painting):
    page.goto("/")
    expect(page.get_by_role("searchbox")).to_be_visible()
    page.evaluate(
        """async url => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([await (await fetch(url)).blob()], "mine.jpg"));
            dispatchEvent(new DragEvent("drop", { dataTransfer }));
        }""",
        painting["image"]["url"],
    )
    expect(page.get_by_text("It may be a copy of").first).to_contain_text(painting["title"])
    expect_gallery(page, [painting["id"]])


def test_non_image_upload_shows_error_message(page):
    page.goto("/")
    file = {"name": "notes.jpg", "mimeType": "image/jpeg", "buffer": b"Only some notes."}
    page.get_by_label("By picture").set_input_files(file)
    expect(page.get_by_role("alert")).to_contain_text(re.compile("picture|JPEG"))


def test_similar_paintings_use_selected_lens_and_region_without_a_detail_index(
    page, demo_server, painting
):
    def remove_detail_index(route, _):
        body = route.fetch().json()
        body["data"]["edition"]["hasDetailIndex"] = False
        route.fulfill(json=body)

    def fetch_similar_ids(**variables):
        data = demo_server.query_data(SIMILAR_QUERY, id=painting["id"], lens="style", **variables)
        return get_node_ids(data["painting"]["similar"])

    intercept_operation(page, "Edition", remove_detail_index)
    page.goto(f"/paintings/{painting['id']}")
    page.get_by_role("button", name="Style").click()
    expect_gallery(page, fetch_similar_ids())

    image = page.locator(".detail-picker")
    size = image.bounding_box()
    corners = [
        {"x": fraction * size["width"], "y": fraction * size["height"]} for fraction in (0.75, 0.25)
    ]
    image.drag_to(image, source_position=corners[0], target_position=corners[1])
    page.get_by_role("button", name="The detail").press("ArrowRight")
    coordinates = [
        float(coordinate) for coordinate in get_search_params(page)["detail"][0].split(",")
    ]
    assert coordinates == pytest.approx([0.3, 0.25, 0.5, 0.5], abs=0.01)
    region = dict(zip(("x", "y", "width", "height"), coordinates, strict=True))
    expect_gallery(page, fetch_similar_ids(region=region))

    page.get_by_role("button", name="More like").first.click()
    expect(page.get_by_role("button", name="The detail")).to_have_count(0)


def test_likes_and_dislikes_update_recommendations(page, demo_server, painting):
    page.goto(f"/paintings/{painting['id']}")
    page.get_by_role("button", name="More like").nth(5).click()
    expect(page.locator(".feedback-bar img")).to_have_count(1)
    page.get_by_role("button", name="Less like").first.click()
    search_params = get_search_params(page)
    data = demo_server.query_data(
        """query($liked: [ID!]!, $disliked: [ID!]) {
            recommendations(liked: $liked, disliked: $disliked, first: 4, sameArtist: false) {
                nodes { id } } }""",
        liked=[painting["id"], *search_params["liked"]],
        disliked=search_params["disliked"],
    )
    expect_gallery(page, get_node_ids(data["recommendations"]))


def test_selecting_two_artists_by_keyboard_shows_influence_path(page, suggestion):
    names = [suggestion[role]["name"] for role in ("influencer", "influenced")]
    page.goto("/path")
    for label, name in zip(("From", "To"), names, strict=True):
        combobox = page.get_by_role("combobox", name=label, exact=True)
        combobox.fill(name.split()[-1].lower())
        expect(page.get_by_role("listbox", name=label).get_by_role("option")).to_contain_text(
            [name]
        )
        combobox.press("Enter")
        expect(combobox).to_have_value(name)
    lineage = page.locator(".lineage").first
    expect(lineage.get_by_role("heading", level=3)).to_contain_text(names)
    pair = suggestion["evidence"][0]
    expect(lineage.locator("cite")).to_have_text(
        [pair["source"]["title"], pair["painting"]["title"]]
    )

    lineage.get_by_role("link", name="see the evidence").click()
    zoom_button = page.get_by_role("button", name="Magnify").first
    zoom_button.press("Enter")
    expect(zoom_button.locator("img")).to_have_css("scale", "3")
