"""Pages state what their results rest on, and give only advice that can work."""

from playwright.sync_api import expect

from paragone import ArtistOrder
from tests.explorer.request_interception import intercept_operation


def test_suggestion_with_negative_picture_parts_is_not_credited_to_pictures(page, suggestion):
    def replace_parts(route, _):
        body = route.fetch().json()
        parts = [{"name": "style", "value": -1}, {"name": "followers", "value": 2}]
        edges = body["data"]["artist"]["suggestedInfluences"]["edges"]
        edges[0] |= {"parts": parts, "caveats": ["WEAK_MATCH"]}
        body["data"]["artist"]["suggestedInfluences"] |= {"edges": edges[:1], "totalCount": 25}
        route.fulfill(json=body)

    intercept_operation(page, "Influences", replace_parts)
    page.goto(f"/artists/{suggestion['influenced']['id']}")
    sources = page.get_by_role("region", name="Sources")
    expect(sources.locator(".basis")).to_have_text(
        "Rests on other documented influences · Weak overall likeness"
    )
    expect(sources).to_contain_text("Suggested (1 of 25)")


def test_pair_without_a_suggestion_shows_its_rank_likeness_and_table(page, collection, suggestion):
    def remove_claims(route, _):
        body = route.fetch().json()
        body["data"]["compare"]["oneOnOther"]["claims"] = []
        route.fulfill(json=body)

    pair = suggestion["influenced"]["id"], suggestion["influencer"]["id"]
    ranking, evidence = collection.bearing(*pair).ranking, collection.evidence(*pair, 6)
    intercept_operation(page, "InfluenceDetails", remove_claims)
    page.goto(f"/evidence?influenced={pair[0]}&influencer={pair[1]}")
    expect(page.locator(".sidebar")).to_contain_text(
        f"ranks {ranking.rank} of {ranking.candidate_count} possible source"
    )
    expect(page.locator(".sidebar")).to_contain_text(ranking.assessment)
    expect(page.locator(".pair > figcaption b")).to_have_text([e.description for e in evidence])
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the pairs as CSV").click()
    assert evidence[-1].source.id in download.value.path().read_text(encoding="utf-8")


def test_searches_state_percentiles_or_that_nothing_fits(page, painting):
    page.goto(f"/paintings/{painting['id']}")
    expect(page.locator(".gallery .percentile").first).to_contain_text("% of links")
    page.goto("/?q=a smartphone on a skateboard")
    expect(page.get_by_text("No painting fits this description")).to_be_visible()


def test_path_page_explains_why_there_is_no_path(page, collection):
    oldest, *_, youngest = collection.artists(order=ArtistOrder.BORN)
    page.goto(f"/path?from={oldest.id}&to={oldest.id}")
    expect(page.get_by_text("Both ends are the same artist")).to_be_visible()
    page.goto(f"/path?from={youngest.id}&to={oldest.id}")
    expect(page.get_by_text(f"The dates rule it out: {youngest.name} began")).to_be_visible()
    page.get_by_role("link", name="in the other direction").click()
    expect(page.locator(".lineage").first).to_contain_text(oldest.name)


def test_ide_editor_is_wide_enough_on_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto("/graphql")
    assert page.locator(".graphiql-editor-column").bounding_box()["width"] > 280
