import inspect
from collections import Counter

import pytest

import paragone
from paragone import Filter, Listing, Verdict
from paragone.errors import NotFoundError
from paragone.parsing.names import fold_text


def test_paintings_match_title_and_artist_substrings(collection):
    painting = collection.paintings()[0]
    text = f"{painting.artist.name[-4:].upper()}  {painting.title[1:6]}"
    results = collection.paintings(text, first=None)
    assert painting in results and len(results) < 20


def test_text_matches_year_style_and_misspelt_name(collection):
    paintings = collection.paintings(first=None)
    painting = next(p for p in paintings if not p.years_inferred)
    year, name = painting.earliest, max(painting.artist.name.split(), key=len)
    assert {p.id for p in collection.paintings(str(year), first=None)} >= {
        p.id for p in paintings if p.earliest <= year <= p.latest and not p.years_inferred
    }
    assert painting in collection.paintings(f"{painting.style} {year // 10}0s", first=None)
    misspelt_name = name[:2] + name[1:]
    assert collection.artists(misspelt_name)[0] == painting.artist
    assert painting in collection.paintings(misspelt_name)
    assert collection.interpret_text(misspelt_name).did_you_mean == fold_text(name)
    assert (collection.paintings("???").total, collection.artists("???").total) == (0, 0)


def test_relevance_cursor_continues_the_ranking(collection):
    first_page = collection.paintings("a", first=7)
    second_page = collection.paintings("a", first=7, after=first_page.end_cursor)
    assert [*first_page, *second_page] == collection.paintings("a", first=14)
    assert len(second_page) == 7 and first_page != collection.paintings("a", order="id", first=7)


@pytest.mark.usefixtures("undo_reviews")
def test_text_search_and_its_suggestions_follow_reviews(collection):
    painting = collection.paintings()[0]
    collection.review(Verdict.CORRECT, [painting.id], title="Quokka", date="1066")
    assert [p.id for p in collection.paintings("quoka 1066")] == [painting.id]
    assert collection.interpret_text("quoka").did_you_mean == "quokka"
    assert painting.id not in [p.id for p in collection.paintings(painting.title, first=None)]
    collection.review(Verdict.HIDE, [painting.id])
    assert collection.interpret_text("quoka").did_you_mean is None
    assert not collection.interpret_text("1066").has_whole_word_match


def test_artist_lookup_ignores_accents_and_case(collection):
    artist = collection.artists()[0]
    accented_name = artist.name.upper().replace("E", "É").replace("A", "A\u0300")
    assert collection.artist(accented_name) == artist
    assert artist in collection.artists(accented_name[2:])
    with pytest.raises(NotFoundError, match=f"Similar names: {artist.name}"):
        collection.artist(artist.name[:-1])


def test_facet_counts_equal_filter_totals(collection):
    paintings, facets = collection.paintings(first=None), collection.facets()
    assert facets.styles == Counter(painting.style for painting in paintings)
    assert facets.artists == Counter(painting.artist.id for painting in paintings)
    for year, count in facets.centuries.items():
        century = Filter(from_year=year, to_year=year + 99)
        assert collection.paintings(filter=century).total == count
        assert sum(collection.facets(Listing(filter=century)).styles.values()) == count


def test_main_style_is_the_style_of_the_artists_works(collection):
    assert all(p.artist.main_style == p.style for p in collection.paintings(first=None))


def test_map_coordinates_equal_painting_position(collection):
    painting_map = collection.painting_map()
    painting = collection.painting(painting_map.ids[5])
    assert (painting_map.x[5], painting_map.y[5]) == pytest.approx(painting.position, abs=1e-4)
    assert len(painting_map.ids) == 96


def test_results_render_in_notebook(collection):
    painting = collection.paintings()[0]
    matches = collection.similar(painting.id, first=2)
    assert painting._repr_jpeg_().startswith(b"\xff\xd8")
    assert matches._repr_html_().count("<img") == 2
    table = matches.to_pandas()
    assert list(table["painting_artist"]) == [match.painting.artist.name for match in matches]
    assert collection.artists().to_pandas()["degree"].sum() > 0


def test_signatures_with_type_only_imports_are_inspectable(collection):
    assert "Collection" in str(inspect.signature(paragone.open))
    assert "DataFrame" in str(inspect.signature(collection.artists().to_pandas))
    assert "Graph" in str(inspect.signature(collection.network().to_networkx))


@pytest.mark.usefixtures("undo_reviews")
def test_correction_applies_immediately_is_escaped_and_can_be_undone(collection):
    painting, title = collection.paintings()[0], "<b>'); MATCH (n) DETACH DELETE n //"
    maker = f"Workshop of {painting.artist.name}"
    review = collection.review(
        Verdict.CORRECT, [painting.id], title=title, maker=maker, date="1880s"
    )
    [corrected] = results = collection.paintings("detach delete")
    assert (corrected.title, corrected.artist, corrected.latest) == (title, None, 1889)
    assert "<b>" not in results._repr_html_()
    assert collection.paintings(credited_to=painting.artist.id) == [corrected]
    assert collection.artist(painting.artist.id).works == 7
    collection.undo(review.id)
    assert collection.painting(painting.id) == painting
