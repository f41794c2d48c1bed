"""Keyword search, its fallback to description search, and its facets."""

from playwright.sync_api import expect

from paragone.parsing.names import fold_text


def test_misspelt_name_shows_artist_works_and_description_results(page, collection):
    artist = collection.artists()[0]
    name = max(artist.name.split(), key=len)
    page.goto(f"/?q={name[:2]}{name[1:]}")
    expect(page.get_by_role("list", name="Artists")).to_contain_text(artist.name)
    close_matches = page.get_by_role("region", name="Close matches in the records")
    expect(close_matches.locator("li").filter(has_text=artist.name)).to_have_count(artist.works)
    expect(page.locator(".gallery").nth(1).locator("li").nth(39)).to_be_attached()

    page.locator(".spelling").get_by_role("link").click()
    expect(page.get_by_role("searchbox")).to_have_value(fold_text(name))
    expect(page.locator(".gallery li")).to_have_count(artist.works)
    expect(page.get_by_label("Order")).to_have_value("RELEVANCE")


def test_filter_without_matches_keeps_its_name_alternatives_and_count(page, collection):
    artist, other_artist = collection.artists()[:2]
    page.goto(f"/?q={artist.name}&artist={other_artist.id}")
    facet = page.get_by_label("Artist", exact=True)
    expect(facet.locator("option:checked")).to_have_text(f"{other_artist.name} (0)")
    expect(page.get_by_role("button", name="In the records (0)", pressed=True)).to_be_visible()
    facet.select_option(label=f"{artist.name} ({artist.works})")
    expect(page.get_by_role("button", name=f"In the records ({artist.works})")).to_be_visible()
