from dataclasses import replace

import pytest

from paragone.formats.uris import UriBuilder
from tests.formats.factories import BASE_URL, HARBOUR, ORLOV, URI_BUILDER


def make_painting_with_source(source):
    return replace(HARBOUR, record=replace(HARBOUR.record, image=source))


def test_non_ascii_id_round_trips_through_ascii_uri():
    uri = URI_BUILDER.build_artist_uri(ORLOV.id)
    assert uri.isascii()
    assert URI_BUILDER.extract_id(uri) == ORLOV.id
    assert (
        URI_BUILDER.extract_id("https://example.org/artists/1") == "https://example.org/artists/1"
    )


def test_public_image_url_is_kept_and_percent_encoded():
    work = make_painting_with_source("https://museum.example.org/a b 100%.jpg")
    uri = URI_BUILDER.build_source_image_uri(work, originals=False)
    assert uri == "https://museum.example.org/a%20b%20100%25.jpg"


def test_originals_are_exported_on_request_unless_url_has_password():
    def build_original_uri(source):
        return URI_BUILDER.build_source_image_uri(make_painting_with_source(source), originals=True)

    assert (
        build_original_uri("https://museum.example.org/a?id=1")
        == "https://museum.example.org/a?id=1"
    )
    assert build_original_uri(
        "https://me:secret@museum.example.org/a.jpg"
    ) == URI_BUILDER.build_image_uri(HARBOUR)


@pytest.mark.parametrize(
    ("source", "max_width", "width"),
    [
        ("/private/pictures/harbour.jpg", None, 4000),
        ("https://me:secret@museum.example.org/a.jpg", None, 4000),
        ("https://museum.example.org/a.jpg?key=secret", None, 4000),
        ("https://museum.example.org/full.jpg", 800, 800),
    ],
)
def test_local_path_credentials_or_uncapped_image_url_is_not_exposed(source, max_width, width):
    uri = UriBuilder(BASE_URL, max_width).build_source_image_uri(
        make_painting_with_source(source), originals=False
    )
    assert uri == f"{BASE_URL}/images/harbour/dddddddddddd/{width}.jpg"
