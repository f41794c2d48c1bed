"""The details table: one row for each match or borrowing."""

from collections.abc import Iterator

from paragone.formats.detail_claims import ClaimSide
from paragone.formats.export_data import ExportData
from paragone.formats.iiif import format_makers
from paragone.formats.iiif_image import build_crop
from paragone.formats.uris import UriBuilder
from paragone.model.region import Region

_CROP_SIDE = 800
SIDE_COLUMNS: dict[str, type] = {
    **dict.fromkeys(["painting_id", "title", "artist", "date", "accession", "file_name"], str),
    **dict.fromkeys(Region._fields, float),
    "crop": str,
}
DETAIL_COLUMNS: dict[str, type] = {
    "kind": str,
    "score": float,
    "mirrored": bool,
    "motif_id": str,
    "citation": str,
    **SIDE_COLUMNS,
    **{f"other_{name}": column_type for name, column_type in SIDE_COLUMNS.items()},
}


def iter_detail_rows(export_data: ExportData) -> Iterator[tuple[str | float | None, ...]]:
    for claim in export_data.list_detail_claims():
        yield (
            *(claim.kind.value, claim.score, claim.mirrored, claim.motif_id, claim.citation),
            *list_side_cells(claim.one, export_data.uri_builder),
            *list_side_cells(claim.other, export_data.uri_builder),
        )


def list_side_cells(side: ClaimSide, uri_builder: UriBuilder) -> list[str | float | None]:
    painting, box = side
    return [
        *(painting.id, painting.title, format_makers(painting) or None, painting.date),
        *(painting.record.accession, painting.file_name),
        *(box or [None] * len(Region._fields)),
        build_crop(painting, box, _CROP_SIDE, uri_builder).uri if box else None,
    ]
