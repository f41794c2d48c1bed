"""Detail search, shared details, comparison and motifs, on the demo's borrowed rider."""

import re

import pytest
from playwright.sync_api import expect

from paragone import Region, Verdict
from paragone_ingest.demo.borrowed_figure import find_mirrored_pair
from tests.detail_samples import compute_iou, get_rider_box, is_on_rider


def read_outline(element):
    rect = element.locator(".outline rect").first
    return Region(*(float(rect.get_attribute(name)) for name in Region._fields))


def read_view_box(pane):
    return Region(*map(float, pane.get_attribute("viewBox").split()))


def drag_box(page, box):
    image = page.locator(".detail-picker")
    size = image.bounding_box()
    start, end = (
        {"x": x * size["width"], "y": y * size["height"]}
        for x, y in ((box.x, box.y), (box.x + box.width, box.y + box.height))
    )
    image.drag_to(image, source_position=start, target_position=end)


def find_card(page, painting):
    return page.locator(".detail-card", has=page.locator(f'[href="/paintings/{painting.id}"]'))


def test_dragged_box_finds_the_mirrored_figure_and_opens_the_comparison(page, riders):
    page.goto(f"/paintings/{riders[0].id}")
    expect(page.get_by_role("region", name="Shared details")).to_contain_text("mirrored")
    drag_box(page, get_rider_box(riders[0]))
    expect(page.get_by_role("list", name="Matches")).to_be_visible()
    card = find_card(page, riders[1])
    expect(card).to_contain_text("mirrored")
    assert is_on_rider(riders[1], read_outline(card))
    card.scroll_into_view_if_needed()
    expect(card.locator(".crop")).not_to_have_js_property("naturalWidth", 0)

    page.get_by_label("Mirrored").select_option("no")
    expect(page.locator(".detail-card", has_text="mirrored")).to_have_count(0)
    find_card(page, riders[2]).get_by_role("link", name="Compare").click()
    assert is_on_rider(riders[2], read_outline(page.locator(".image-pane").last))


def test_box_in_an_upload_finds_the_figure_in_date_order(page, riders):
    page.goto("/?order=DATE")
    page.get_by_label("By picture").set_input_files(riders[2].picture.path)
    expect(page.get_by_alt_text("Your upload")).to_be_visible()
    drag_box(page, get_rider_box(riders[2]))
    titles = [re.compile(painting.artist.name) for painting in riders]
    expect(page.locator(".detail-card")).to_contain_text(titles)
    find_card(page, riders[0]).get_by_role("link", name="Compare").click()
    expect(page.locator(".pair .caption")).to_contain_text(["Your upload", riders[0].title])


def test_demo_comparison_links_zoom_and_aligns_the_overlay(page, collection, riders):
    page.goto("/compare?one={}&other={}".format(*find_mirrored_pair(collection)))
    page.get_by_role("button", name="Zoom to the match").click()
    panes = page.locator(".image-pane svg")
    for pane, painting in zip(panes.all(), riders[:2], strict=True):
        assert compute_iou(read_view_box(pane), get_rider_box(painting)) > 0.25
    panes.first.press("+")
    left_edges = [read_view_box(pane).x for pane in panes.all()]
    panes.last.press("ArrowRight")
    # The second rider is mirrored, so the first pane moves the other way.
    assert read_view_box(panes.last).x > left_edges[1]
    assert read_view_box(panes.first).x < left_edges[0]

    page.get_by_role("button", name="Overlay").click()
    page.get_by_role("slider").fill("80")
    overlay = panes.locator("image").last
    expect(overlay).to_have_attribute("opacity", "0.8")
    a, b, c, d, e, f = map(float, overlay.get_attribute("transform")[7:-1].split(","))
    expected_centre, (x, y) = (
        (box.x + box.width / 2, box.y + box.height / 2) for box in map(get_rider_box, riders[:2])
    )
    assert (a * x + c * y + e, b * x + d * y + f) == pytest.approx(expected_centre, abs=0.05)


def test_reviewer_confirms_a_match_records_a_borrowing_and_rejects(
    authenticated_page, collection, riders
):
    page, source, borrower = authenticated_page, *riders[:2]
    page.goto(f"/evidence?influencer={source.artist_id}&influenced={borrower.artist_id}")
    first_pair = page.locator(".pair").first
    expect(first_pair).to_contain_text("Shared detail")
    for image, painting in zip(first_pair.locator(".zoomable").all(), riders[:2], strict=True):
        assert is_on_rider(painting, read_outline(image))

    first_pair.get_by_role("link", name="Compare").click()
    page.get_by_role("button", name="Confirm the match").click()
    expect(page.get_by_role("region", name="Matching regions")).to_contain_text("confirmed")
    page.get_by_role("button", name="The second borrows").click()
    expect(page.get_by_role("alert")).to_contain_text("needs a citation")
    page.get_by_label("Citation").fill("Crowe, 1871")
    page.get_by_role("button", name="The second borrows").click()
    expect(page.get_by_text("A source for")).to_contain_text("Crowe, 1871")
    review = collection.reviews()[0]
    assert (review.verdict, review.subjects) == (Verdict.BORROWING, (borrower.id, source.id))

    page.get_by_role("button", name="Reject it").click()
    expect(page.locator(".toast")).to_contain_text("Match rejected")
    assert borrower.id not in [match.painting.id for match in collection.shared_details(source.id)]


def test_motif_strip_lists_occurrences_in_date_order(page, riders):
    page.goto(f"/paintings/{riders[0].id}")
    find_card(page, riders[1]).get_by_role("link", name="Its motif").click()
    occurrences = page.locator(".motif-strip li")
    expect(occurrences).to_have_text([re.compile(f"^{painting.earliest}") for painting in riders])
    occurrences.first.get_by_role("link", name="Search by it").click()
    expect(page.get_by_role("button", name="The detail")).to_be_visible()
