from dataclasses import replace

import pytest

from paragone.formats import iiif
from paragone.formats.uris import UriBuilder
from tests.formats.factories import BASE_URL, HARBOUR, PAINTINGS, URI_BUILDER
from tests.formats.schemas import validate_iiif


def make_manifest(**record_fields):
    return iiif.build_manifest(
        replace(HARBOUR, record=replace(HARBOUR.record, **record_fields)), URI_BUILDER
    )


def test_manifests_and_collections_validate_against_schema(shared_data):
    for painting in PAINTINGS:
        validate_iiif(iiif.build_manifest(painting, URI_BUILDER), shared_data)
    for members in ([], [(painting, "Near.") for painting in PAINTINGS]):
        validate_iiif(
            iiif.build_collection(f"{BASE_URL}/c", "All", "Why", members, URI_BUILDER), shared_data
        )


def test_collection_has_required_statement_for_mirador():
    document = iiif.build_collection(f"{BASE_URL}/c", "All", "Why", [], URI_BUILDER)
    assert "software" in document["requiredStatement"]["value"]["none"][0]


@pytest.mark.parametrize(("max_width", "size"), [(None, (4000, 3000)), (100, (100, 75))])
def test_image_width_is_capped_at_max_image_width(max_width, size):
    document = iiif.build_manifest(HARBOUR, UriBuilder(BASE_URL, max_width))
    [canvas], [thumbnail] = document["items"], document["thumbnail"]
    image = canvas["items"][0]["items"][0]["body"]
    assert (canvas["width"], canvas["height"]) == (image["width"], image["height"]) == size
    assert image["id"].endswith(f"/{size[0]}.jpg")
    assert thumbnail["width"] <= size[0]
    image_info = iiif.build_image_info(HARBOUR, UriBuilder(BASE_URL, max_width), [256, 9999], 512)
    for largest in (image_info, image_info["sizes"][-1]):
        assert (largest["width"], largest["height"]) == size
    assert image_info["tiles"][0]["scaleFactors"] == ([1] if max_width else [1, 2, 4, 8])


def test_licence_uri_sets_rights_and_free_text_is_appended_to_credit():
    assert make_manifest()["rights"] == "http://creativecommons.org/publicdomain/zero/1.0/"
    free_text_manifest = make_manifest(rights="© The estate", credit="Gift")
    assert "rights" not in free_text_manifest
    assert free_text_manifest["requiredStatement"]["value"] == {"none": ["Gift; © The estate"]}


def test_catalog_markup_is_escaped_and_script_url_is_dropped():
    document = make_manifest(credit="<b>Gift</b>", page="javascript:alert(1)")
    assert document["requiredStatement"]["value"] == {
        "none": ["<span>&lt;b&gt;Gift&lt;/b&gt;</span>"]
    }
    assert document["homepage"][0]["id"] == URI_BUILDER.build_painting_uri("harbour")
