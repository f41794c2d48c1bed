import re

from playwright.sync_api import expect

from paragone import users
from paragone.analysis.copies import MAX_COPY_THRESHOLD
from paragone.model.reviews import Verdict
from tests.explorer.request_interception import intercept_operation


def list_active_reviews(collection):
    return [review for review in collection.reviews() if not review.undone]


def test_unauthenticated_user_sees_evidence_without_review_controls(page):
    page.goto("/review#token=stale")
    expect(page.get_by_text("You can look, but not review")).to_be_visible()
    expect(page.locator(".pair").first).to_be_visible()
    expect(page.get_by_role("button", name="Confirm")).to_have_count(0)


def test_shortcuts_confirm_undo_skip_and_reject_suggestions(
    authenticated_page, collection, suggestion
):
    page = authenticated_page
    pair = (suggestion["influenced"]["id"], suggestion["influencer"]["id"])
    heading = page.get_by_role("heading", level=1)
    confirm_button = page.get_by_role("button", name="Confirm")
    page.goto("/review")
    expect(confirm_button).to_be_enabled()
    first_heading = heading.text_content()

    page.keyboard.press("n")
    page.keyboard.type("Crowe, Journal, 1871\n")
    page.keyboard.press("Escape")
    page.keyboard.press("c")
    expect(heading).not_to_have_text(first_heading)
    (review,) = list_active_reviews(collection)
    assert (review.verdict, review.subjects) == (Verdict.CONFIRM, pair)
    assert review.citation == "Crowe, Journal, 1871"

    page.keyboard.press("u")
    expect(heading).to_have_text(first_heading)
    assert list_active_reviews(collection) == []

    page.keyboard.press("j")
    expect(heading).not_to_have_text(first_heading)
    expect(confirm_button).to_be_enabled()
    page.keyboard.press("r")
    expect(page.locator(".toast")).to_contain_text("Rejected")
    (review,) = list_active_reviews(collection)
    assert review.verdict is Verdict.REJECT
    assert review.subjects != pair


def test_rejected_influence_can_be_added_with_citation(authenticated_page, suggestion):
    page = authenticated_page
    ids = [suggestion[role]["id"] for role in ("influencer", "influenced")]
    page.goto("/evidence?influencer={}&influenced={}".format(*ids))
    page.get_by_role("button", name="Reject").click()
    expect(page.get_by_text("A review has rejected this.")).to_be_visible()
    page.get_by_label("Citation").fill("A letter of 1871")
    page.get_by_role("button", name="Add this influence").click()
    expect(page.locator("section", has=page.locator("[data-kind=CONFIRMED]"))).to_contain_text(
        "A letter of 1871"
    )


def test_suspected_copy_is_reviewed_by_keyboard(authenticated_page, collection):
    def relax_threshold(route, body):
        relaxed_arguments = f"unreviewed: true, threshold: {MAX_COPY_THRESHOLD}"
        route.continue_(
            post_data=body | {"query": body["query"].replace("unreviewed: true", relaxed_arguments)}
        )

    page = authenticated_page
    intercept_operation(page, "OpenCopies", relax_threshold)
    page.goto("/review?queue=copies")
    expect(page.get_by_role("button", name="Two works")).to_be_enabled()
    displayed_ids = page.locator(".pair a").evaluate_all(
        "links => links.map(a => a.href.split('/').pop())"
    )
    page.keyboard.press("r")
    expect(page.locator(".toast")).to_contain_text("Two works")
    (review,) = list_active_reviews(collection)
    assert (review.verdict, set(review.subjects)) == (Verdict.NOT_COPY, set(displayed_ids))


def test_correction_sends_only_changed_fields(authenticated_page, collection, painting):
    page = authenticated_page
    page.goto(f"/paintings/{painting['id']}")
    page.get_by_text("Correct or hide").click()
    page.get_by_label("Title").fill("A Better Title")
    page.get_by_label("Date").fill("99999")
    page.get_by_role("button", name="Save the correction").click()
    expect(page.get_by_role("alert")).to_contain_text("is not a date")

    page.get_by_label("Date").fill("188")
    page.get_by_role("button", name="Save the correction").click()
    expect(page.get_by_role("alert")).to_contain_text("outside the working life")
    assert list_active_reviews(collection) == []
    page.get_by_role("button", name="Save anyway").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("A Better Title")
    (review,) = list_active_reviews(collection)
    assert (review.title, review.maker, review.date) == ("A Better Title", None, "188")


def test_undo_in_history_restores_hidden_painting(authenticated_page, painting):
    page = authenticated_page
    page.goto(f"/paintings/{painting['id']}")
    page.get_by_text("Correct or hide").click()
    page.get_by_role("button", name="Hide this painting").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("No such painting")

    page.goto("/review?queue=history")
    latest_review = page.locator(".history li").first
    expect(latest_review).to_contain_text(f"Hidden: {painting['title']}")
    latest_review.get_by_role("button", name=re.compile("^Undo$")).click()
    latest_review.get_by_role("link").click()
    expect(page.get_by_role("heading", level=1)).to_have_text(painting["title"])


def test_named_reviewer_disagrees_with_another_and_can_undo_only_their_own(
    page, collection, suggestion, undo_reviews
):
    influenced, influencer = (suggestion[role]["id"] for role in ("influenced", "influencer"))
    collection.review(Verdict.CONFIRM, [influenced, influencer], author="Ana", citation="A diary")
    token = users.add_user(collection.home, "Ben")
    try:
        page.goto(f"/evidence?influencer={influencer}&influenced={influenced}#token={token}")
        page.get_by_role("button", name="Reject").click()
        expect(page.locator(".toast")).to_contain_text("Ana disagrees: Confirmed")
        expect(page.get_by_text("Reviewers disagree about this.")).to_be_visible()

        page.goto("/review?queue=contested")
        expect(page.get_by_text("Signed in as Ben")).to_be_visible()
        reviews = page.locator(".history li")
        expect(reviews).to_have_text([re.compile("Ben.*Undo$"), re.compile("Ana.*Rejected$")])
    finally:
        page.goto("about:blank")
        users.remove_user(collection.home, "Ben")


def test_duplicate_artists_are_shown_side_by_side_and_reviewed(authenticated_page, collection):
    one, other = list(collection.artists(first=2))

    def return_pair(route, body):
        artists = {"one": one, "other": other}
        item = {key: {"id": artist.id, "name": artist.name} for key, artist in artists.items()}
        queue = {"totalCount": 1, "items": [item | {"reason": "the dates do not confirm it"}]}
        route.fulfill(json={"data": {"queue": queue}})

    page = authenticated_page
    page.goto("/review?queue=artists")
    expect(page.get_by_text("No possible duplicate is waiting")).to_be_visible()
    intercept_operation(page, "PossibleDuplicateArtists", return_pair)
    page.reload()
    columns = page.locator(".duplicate-artists > section")
    for index, artist in enumerate((one, other)):
        expect(columns.nth(index).locator(".card")).to_contain_text(artist.name)
        expect(columns.nth(index).locator(".gallery img").first).to_be_visible()
    for label, toast in (("Two people", "Two people"), ("One person", "Merged")):
        page.get_by_role("button", name=label).click()
        expect(page.locator(".toast")).to_contain_text(toast)
    assert {(review.verdict, review.subjects) for review in list_active_reviews(collection)} == {
        (Verdict.SEPARATE, (one.id, other.id)),
        (Verdict.MERGE, (one.id, other.id)),
    }


def test_correction_offers_the_existing_artist(
    authenticated_page, collection, painting, suggestion
):
    page, name = authenticated_page, suggestion["influenced"]["name"]
    page.goto(f"/paintings/{painting['id']}")
    page.get_by_text("Correct or hide").click()
    page.get_by_label("Maker").fill(f"Workshop of {name.split()[-1]}")
    page.get_by_role("button", name="Save the correction").click()
    page.get_by_role("button", name=f"Use “Workshop of {name}”").click()
    page.get_by_role("button", name="Save the correction").click()
    expect(page.locator(".makers a")).to_have_text(f"Workshop of {name}")


def test_draft_survives_navigation_and_stale_confirmation_keeps_citation(
    authenticated_page, collection, suggestion
):
    page = authenticated_page
    pair = [suggestion[role]["id"] for role in ("influenced", "influencer")]
    page.goto("/evidence?influenced={}&influencer={}".format(*pair))
    page.get_by_label("Private note").fill("Ask the archive")
    page.locator(".pair a").first.click()
    page.go_back()
    expect(page.get_by_label("Private note")).to_have_value("Ask the archive")

    collection.review(Verdict.CONFIRM, pair, citation="A diary")
    page.get_by_role("button", name="Confirm").click()
    confirmed_section = page.locator("section", has=page.locator("[data-kind=CONFIRMED]"))
    expect(confirmed_section).to_contain_text("A diary")

    page.get_by_role("link", name="Path", exact=True).click()
    expect(page.locator(".toast")).to_have_count(0)
    page.keyboard.press("u")
    assert len(list_active_reviews(collection)) == 2
