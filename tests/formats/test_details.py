"""Shared details and borrowings in IIIF, Linked Art and tables."""

import io
from dataclasses import replace

import pyarrow.parquet
import pytest
from hypothesis import given
from hypothesis import strategies as st

from paragone import Region
from paragone.formats.detail_claims import ClaimKind, ClaimSide, DetailClaim
from paragone.formats.iiif import build_manifest
from paragone.formats.iiif_image import build_crop, parse_region, parse_size
from paragone.formats.linked_art import LinkedArtSerializer
from paragone.formats.parquet import write_parquet
from paragone.formats.vocabulary import MADE_BY_SOFTWARE
from tests.formats.factories import HARBOUR, URI_BUILDER, make_export_data, make_painting
from tests.formats.schemas import validate_iiif, validate_linked_art

RESTRICTED = make_painting("restricted", title="<b>Quay</b>", record={"rights": "© Estate"})
MATCH = DetailClaim(
    kind=ClaimKind.SUGGESTED,
    one=ClaimSide(RESTRICTED, Region(0.5, 0.5, 0.25, 0.5)),
    other=ClaimSide(HARBOUR, Region(0, 0.2, 0.3, 0.4)),
    score=0.75,
    mirrored=True,
    motif_id="boat",
)
BORROWING = DetailClaim(
    kind=ClaimKind.BORROWING,
    one=ClaimSide(RESTRICTED, None),
    other=ClaimSide(HARBOUR, None),
    citation="Letters, p. 4",
)
CLAIMS = [BORROWING, MATCH, replace(MATCH, kind=ClaimKind.CONFIRMED, mirrored=False)]
EXPORT_DATA = make_export_data([HARBOUR, RESTRICTED], list_detail_claims=lambda: CLAIMS)


def list_annotations(painting):
    [canvas] = build_manifest(painting, URI_BUILDER, CLAIMS)["items"]
    return canvas["annotations"][0]["items"]


def test_annotations_use_the_pixels_of_each_canvas():
    borrowing, match, _ = list_annotations(HARBOUR)
    text, link = match["body"]
    assert match["target"] == f"{URI_BUILDER.build_canvas_uri('harbour')}#xywh=0,600,1200,1200"
    assert link["id"] == f"{URI_BUILDER.build_canvas_uri('restricted')}#xywh=200,150,100,150"
    assert "Mirrored in &lt;b&gt;Quay&lt;/b&gt;. Suggested by software" in text["value"]
    assert borrowing["target"] == URI_BUILDER.build_canvas_uri("harbour")
    assert "Borrowed by" in borrowing["body"][0]["value"]
    assert "Borrowed from" in list_annotations(RESTRICTED)[0]["body"][0]["value"]
    assert "annotations" not in build_manifest(HARBOUR, URI_BUILDER)["items"][0]


def test_linked_art_marks_only_unconfirmed_matches_as_made_by_software():
    def summarize_painting(painting):
        return {
            assignment["classified_as"][0]["_label"]: (
                MADE_BY_SOFTWARE in assignment["classified_as"],
                [statement["content"] for statement in assignment["referred_to_by"]],
            )
            for assignment in LinkedArtSerializer(EXPORT_DATA).serialize_painting(painting)[
                "attributed_by"
            ]
        }

    boxes = ["0.5,0.5,0.25,0.5", "0,0.2,0.3,0.4"]
    assert summarize_painting(RESTRICTED) == {
        "borrowing": (False, ["Letters, p. 4"]),
        "suggested shared detail": (True, [*boxes, "0.75", "true", "boat"]),
        "confirmed shared detail": (False, [*boxes, "0.75", "false", "boat"]),
    }
    assert summarize_painting(HARBOUR).keys() == {
        "suggested shared detail",
        "confirmed shared detail",
    }
    assert summarize_painting(HARBOUR)["suggested shared detail"][1][:2] == boxes[::-1]


@pytest.mark.parametrize("painting", [HARBOUR, RESTRICTED], ids=lambda painting: painting.id)
def test_documents_satisfy_the_published_schemas(painting, shared_data):
    validate_iiif(build_manifest(painting, URI_BUILDER, CLAIMS), shared_data)
    validate_linked_art(LinkedArtSerializer(EXPORT_DATA).serialize_painting(painting), shared_data)


def test_table_has_typed_columns_for_both_sides():
    write_parquet(EXPORT_DATA, "details", file := io.BytesIO())
    borrowing, match, _ = pyarrow.parquet.read_table(file).to_pylist()
    assert (borrowing["citation"], borrowing["x"], borrowing["crop"]) == (
        "Letters, p. 4",
        None,
        None,
    )
    assert (match["mirrored"], match["x"], match["other_y"]) == (True, 0.5, 0.2)
    assert match["crop"].endswith("/restricted/image/200,150,100,150/!150,150/0/default.jpg")


@given(*[st.floats(0, 1)] * 4, st.integers(1, 2**31 - 1))
def test_crop_has_its_stated_size_and_stays_within_the_rights(x, y, width, height, max_side):
    box = Region(x, y, width * (1 - x), height * (1 - y))
    crop = build_crop(RESTRICTED, box, max_side, URI_BUILDER)
    region, size = crop.uri.split("/")[-4:-2]
    assert parse_size(size, parse_region(region, (400, 300))) == (crop.width, crop.height)
    assert crop.width <= min(max_side, 400 * box.width + 1)
