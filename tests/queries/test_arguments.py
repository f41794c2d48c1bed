from io import BytesIO

import pytest

from paragone import Filter, Listing, ParagoneError, Search, Taste, Verdict


@pytest.mark.parametrize("name", ["artists", "without_artists"])
@pytest.mark.parametrize("value", ["Lindqvarn", ("Signe Lindqvarn",), ("signe-lindkvarn",)])
def test_invalid_artist_filter_suggests_the_id(collection, name, value):
    filter, painting_id = Filter(**{name: value}), collection.paintings()[0].id
    for query in (
        lambda: collection.paintings(filter=filter),
        lambda: collection.similar(painting_id, filter=filter),
        lambda: collection.painting_map(filter),
        lambda: collection.facets(Listing(filter=filter)),
        lambda: collection.facets(Search(painting_id, filter=filter)),
        lambda: collection.search_by_detail(painting_id, filter=filter),
        lambda: collection.shared_details(filter=filter),
        lambda: collection.compute_career_likeness("odile-marchesne", value),
    ):
        with pytest.raises(ParagoneError, match="'signe-lindqvarn'"):
            query()


def test_unknown_artist_argument_suggests_the_id(collection):
    name, other = "Lindqvarn", "odile-marchesne"
    for query in (
        lambda: collection.paintings(credited_to=name),
        lambda: collection.shared_details(artist_id=name),
        lambda: collection.representative_painting(name),
        lambda: collection.resemblances(name),
        lambda: collection.suggested_sources(name),
        lambda: collection.suggested_followers(name),
        lambda: collection.documented_sources(name),
        lambda: collection.documented_followers(name),
        lambda: collection.list_influences_between(other, name),
        lambda: collection.evidence(name, other),
        lambda: collection.bearing(other, name),
        lambda: collection.paths(name, other),
        lambda: collection.find_best_path(name, other),
        lambda: collection.ancestors(name),
        lambda: collection.descendants(name),
        lambda: collection.compute_career_likeness(name),
        lambda: collection.write_dossier(name, other, BytesIO()),
        lambda: collection.review(Verdict.REJECT, [name, other]),
    ):
        with pytest.raises(ParagoneError, match="Did you mean 'signe-lindqvarn'"):
            query()


def test_string_in_place_of_a_list_is_rejected(collection):
    for query in (
        lambda: collection.paintings(filter=Filter(styles="text")),
        lambda: collection.paintings(filter=Filter(rights="text")),
        lambda: collection.paintings_by_id("text"),
        lambda: collection.artists_by_id("text"),
        lambda: collection.similar(Taste("text")),
        lambda: collection.paintings(filter=Filter(collections="text")),
        lambda: collection.reviews(about="text"),
    ):
        with pytest.raises(ParagoneError, match=r"Pass \['text'\]"):
            query()


def test_batch_of_strings_names_the_request_type(collection):
    for method, type_name in (
        (collection.paintings_for_each, "Listing"),
        (collection.similar_for_each, "Search"),
        (collection.evidence_for_each, "EvidenceRequest"),
    ):
        for value in ("text", ["text"]):
            with pytest.raises(ParagoneError, match=f"a list of paragone.{type_name}"):
                method(value)
