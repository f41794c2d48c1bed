from playwright.sync_api import expect

from paragone import Verdict


def test_estimate_is_open_for_anonymous_works_and_uploads_only(page, collection, undo_reviews):
    painting, anonymous = collection.paintings(first=2)
    collection.review(Verdict.CORRECT, [anonymous.id], maker="Unknown")
    likely_artists = page.get_by_role("list", name="Likely artists")

    page.goto(f"/paintings/{painting.id}")
    summary = page.get_by_text("Who and when")
    expect(summary).to_be_visible()
    expect(likely_artists).to_have_count(0)
    summary.click()
    expect(likely_artists).to_contain_text("None of these")

    page.goto(f"/paintings/{anonymous.id}")
    expect(likely_artists.get_by_role("listitem").first).to_contain_text(anonymous.artist.name)
    expect(page.locator(".makers")).not_to_contain_text(anonymous.artist.name)

    page.goto("/")
    page.get_by_label("By picture").set_input_files(painting.picture.path)
    expect(likely_artists.get_by_role("listitem").first).to_contain_text(painting.artist.name)
    expect(page.locator(".origin")).to_contain_text("leaving out its suspected copies")
    page.goto("about:blank")
