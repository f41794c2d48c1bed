"""The range of years, the career chart, the lineage page and downloads."""

import re

from playwright.sync_api import expect


def test_chart_period_leads_to_its_evidence_and_dossier(page, collection):
    [series, *_] = collection.compute_career_likeness("signe-lindqvarn").series
    period = series.periods[0]
    page.goto("/artists/signe-lindqvarn")
    page.get_by_label("Suggest sources for works from").fill("3000")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Sources", exact=True)).to_contain_text("Nobody is suggested")

    page.locator(".career svg a circle").first.click()
    expect(page).to_have_url(re.compile(f"influencer={series.source.id}.*toYear={period.to_year}"))
    expect(page.locator(".pairs .pair")).to_have_count(period.work_count)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the dossier").click()
    html = download.value.path().read_text(encoding="utf-8")
    assert f"from {period.from_year} to {period.to_year}" in html


def test_lineage_page_shows_the_chain_and_downloads_its_figure(page, collection, riders):
    lineage = collection.find_lineage(riders[0].id, riders[2].id)
    page.goto(f"/lineage?from={riders[2].id}&to={riders[0].id}")
    expect(page.get_by_role("alert")).to_contain_text("Swap them")
    page.get_by_role("button", name="Swap").click()
    titles = [painting.title for painting in lineage.paintings]
    expect(page.locator(".painting-lineage > ol cite")).to_have_text(titles)
    with page.expect_download() as download:
        page.get_by_role("button", name="Figure as PDF").click()
    assert download.value.path().read_bytes().startswith(b"%PDF")


def test_visual_links_can_be_limited_to_later_works(page, collection, riders):
    page.goto(f"/paintings/{riders[1].id}?among=later")
    matches = collection.similar(riders[1].id, later=True, first=24)
    assert matches != collection.similar(riders[1].id, first=24)
    links = page.locator(".gallery .painting-link cite")
    expect(links.first).to_be_visible()
    assert links.all_inner_texts()[:24] == [match.painting.title for match in matches]
