from collections import Counter

import pytest

from paragone import Filter, Search, Sentence, Taste, Verdict
from paragone.errors import InputError


def get_ids(matches):
    return [match.painting.id for match in matches]


def limit_per_artist(matches, limit):
    counts = Counter()
    for match in matches:
        counts[match.painting.artist.id] += 1
        if counts[match.painting.artist.id] <= limit:
            yield match


@pytest.fixture(scope="module")
def painting(collection):
    return collection.paintings(first=None, order="date")[48]


@pytest.mark.parametrize("limit", [1, 2])
def test_pages_equal_the_full_ranking_limited_per_artist(collection, painting, limit):
    for example in painting.id, Sentence("a harbour"):
        expected = get_ids(limit_per_artist(collection.similar(example, first=200), limit))
        pages = [collection.similar(example, first=4, max_per_artist=limit)]
        while pages[-1].has_next:
            cursor = pages[-1].end_cursor
            pages.append(collection.similar(example, first=4, max_per_artist=limit, after=cursor))
        assert [id for page in pages for id in get_ids(page)] == expected
        assert {len(page) for page in pages[:-1]} == {4} and pages[-1]
        assert {page.total for page in pages} == {len(expected)}


def test_recommendations_are_limited_per_artist(collection, painting):
    matches = collection.similar(Taste((painting.id,)), first=8, max_per_artist=1)
    assert len({match.painting.artist.id for match in matches}) == 8
    with pytest.raises(InputError, match="at least 1"):
        collection.similar(painting.id, max_per_artist=0)


@pytest.mark.usefixtures("undo_reviews")
def test_copies_collapse_transitively_and_the_page_stays_full(collection, painting):
    def find_ids():
        return get_ids(collection.similar(painting.id, first=6, collapse_copies=True))

    ids = get_ids(collection.similar(painting.id, first=9))
    assert find_ids() == ids[:6]
    for pair in [ids[0], ids[2]], [ids[2], ids[3]], [painting.id, ids[1]]:
        collection.review(Verdict.COPY, pair)
    assert find_ids() == [ids[0], *ids[4:9]]
    collection.review(Verdict.NOT_COPY, [ids[2], ids[3]])
    assert find_ids() == [ids[0], *ids[3:8]]


def test_later_returns_exactly_the_works_that_postdate_the_painting(collection, painting):
    others = collection.similar(painting.id, first=200)
    expected = [match for match in others if match.painting.earliest > painting.latest]
    assert 0 < len(expected) < len(others)
    assert get_ids(collection.similar(painting.id, first=200, later=True)) == get_ids(expected)


def test_search_facets_count_the_results_of_selecting_each_value(collection, painting):
    style = collection.similar(painting.id, earlier=True)[0].painting.style
    facets = collection.facets(Search(painting.id, earlier=True, filter=Filter(styles=(style,))))
    assert len(facets.styles) > 1
    for other_style, count in facets.styles.items():
        filter = Filter(styles=(other_style,))
        assert collection.similar(painting.id, earlier=True, filter=filter).total == count
    assert sum(facets.artists.values()) == facets.styles[style]
