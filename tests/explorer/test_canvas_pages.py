"""The canvas pages: the artist network and the painting map."""

import re

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from tests.explorer.request_interception import get_search_params, intercept_operation


def test_network_table_sorts_and_filters_by_year(page, demo_server):
    artists = demo_server.query_data("{ artists(orderBy: BORN) { nodes { name activeFrom } } }")
    artists = artists["artists"]["nodes"]
    page.goto("/network?edges=influence&layout=time&colour=style&size=betweenness")
    page.get_by_role("button", name="Born").click()
    names = page.get_by_role("rowheader")
    expect(names.first).to_have_text(artists[0]["name"])

    year = artists[2]["activeFrom"]
    page.get_by_label("Active until").fill(str(year))
    page.get_by_label("Active until").press("Enter")
    expect(names).to_have_count(sum(artist["activeFrom"] <= year for artist in artists))


def test_clicking_network_node_selects_artist(page, demo_server):
    (oldest_artist,) = demo_server.query_data(
        "{ artists(orderBy: BORN, first: 1) { nodes { id activeFrom } } }"
    )["artists"]["nodes"]
    # The filter leaves one artist, whose node is drawn at the centre of the canvas.
    page.goto(f"/network?to={oldest_artist['activeFrom']}")
    expect(page.get_by_role("rowheader")).to_have_count(1)
    page.locator("canvas").click()
    expect(page.locator(".panel .card")).to_have_attribute(
        "href", f"/artists/{oldest_artist['id']}"
    )


def test_exported_network_image_uses_legend_colours(page):
    page.goto("/network")
    with page.expect_download() as download:
        page.get_by_role("button", name="Save as image").click()
    colour = page.locator(".legend i").first.evaluate("i => i.style.background")
    with Image.open(download.value.path()) as image:
        assert image.width > 1500
        graph_pixels = np.asarray(image.convert("RGB"))[: int(0.8 * image.height)]
    assert (graph_pixels == list(map(int, re.findall(r"\d+", colour)))).all(axis=2).any()


def test_map_centres_on_painting_and_click_selects_it(page, demo_server):
    # Of overlapping thumbnails, only the first point's stays at its own position.
    painting = {"id": demo_server.query_data("{ paintingMap { ids } }")["paintingMap"]["ids"][0]}
    page.goto(f"/paintings/{painting['id']}")
    page.get_by_role("link", name="Find on the map").click()
    expect(page).to_have_url(re.compile("view="))
    page.goto(f"/map?view={get_search_params(page)['view'][0].rpartition(',')[0]},40")
    expect(page.locator(f'.panel a[href="/paintings/{painting["id"]}"]')).to_be_visible()
    page.locator("canvas").click()
    expect(page.locator(".selection .painting-link")).to_have_attribute(
        "href", f"/paintings/{painting['id']}"
    )


def test_map_is_coloured_by_century_if_no_painting_has_a_style(page):
    def remove_styles(route, _):
        response = route.fetch().json()
        response["data"]["paintingMap"]["styles"] = []
        route.fulfill(json=response)

    intercept_operation(page, "MapPoints", remove_styles)
    page.goto("/map")
    expect(page.get_by_label("Colour")).to_have_value("century")
    expect(page.get_by_text("1800s")).to_be_visible()


def test_map_loads_100_000_points_and_requests_only_visible_thumbnails(page):
    """The `MapPoints` response is mocked with random positions."""
    point_count, positions = 100_000, np.random.default_rng(0).random((2, 100_000)).round(4)
    requested_ids = []

    def handle_points_query(route, body):
        rows = range(start := int(body["variables"].get("after") or 0), start + 25_000)
        columns = {"ids": list(map(str, rows)), "styles": [], "years": []}
        columns |= dict(zip("xy", positions[:, rows].tolist(), strict=True))
        page_info = {"hasNextPage": rows.stop < point_count, "endCursor": str(rows.stop)}
        connection = {"totalCount": point_count, "pageInfo": page_info, **columns}
        route.fulfill(json={"data": {"paintingMap": connection}})

    def handle_thumbnails_query(route, body):
        requested_ids[:] = map(int, body["variables"]["ids"])
        route.fulfill(json={"data": {"thumbnails": [], "listed": []}})

    intercept_operation(page, "MapPoints", handle_points_query)
    intercept_operation(page, "Thumbnails", handle_thumbnails_query)
    page.goto("/map")
    status = page.locator(".panel").get_by_role("status")
    expect(status).to_contain_text("100,000 paintings in view")
    for _ in range(5):
        page.locator("canvas").press("+")
    expect(page).to_have_url(re.compile("32.00$"))
    expect(status).to_contain_text(re.compile(r"^\d{3} paintings"))
    with page.expect_response("**/graphql"):
        page.locator("canvas").press("ArrowRight")
    assert 20 < len(requested_ids) <= 200
    assert np.abs(positions[:, requested_ids] - 0.5).max() < 0.03


def test_network_states_its_communities_period_and_omitted_suggestions(page, demo_server):
    communities = demo_server.query_data("{ communities { name } }")["communities"]
    page.goto("/network?edges=influence&from=1000&to=2100")
    legend = page.get_by_role("list", name="Legend")
    for text in (communities[0]["name"], "active from 1000 until 2100", "only up to rank 2"):
        expect(legend).to_contain_text(text)
    page.get_by_label("Active from").fill("2200")
    page.get_by_label("Active from").press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("Swap the two years")


def test_search_selects_an_item_that_is_visible_on_a_phone(page, suggestion, painting):
    page.set_viewport_size({"width": 360, "height": 640})
    for path, text in (("/network", suggestion["influenced"]["name"]), ("/map", painting["title"])):
        page.goto(path)
        page.get_by_role("combobox", name="Find").fill(text)
        page.keyboard.press("Enter")
        expect(page.locator(".selection")).to_contain_text(text)
        expect(page.locator(".selection")).to_be_in_viewport(ratio=0.9)
    page.goto("/network")
    page.get_by_role("rowheader").last.get_by_role("button").click()
    expect(page.locator("canvas")).to_be_in_viewport(ratio=0.9)


def test_coincident_map_points_all_become_thumbnails(page):
    def move_points_to_centre(route, _):
        body = route.fetch().json()
        points = body["data"]["paintingMap"]
        points |= {"ids": points["ids"][:8], "x": [0.5] * 8, "y": [0.5] * 8}
        route.fulfill(json=body)

    intercept_operation(page, "MapPoints", move_points_to_centre)
    page.goto("/map?view=0.5,0.5,8")
    expect(page.locator(".panel .gallery li")).to_have_count(8)
