"""The evidence table: one row for each pair of paintings that supports an influence."""

from collections.abc import Iterator

from paragone.formats.detail_table import SIDE_COLUMNS, list_side_cells
from paragone.formats.export_data import ExportData

EVIDENCE_COLUMNS: dict[str, type] = {
    **dict.fromkeys(["influencer_id", "influenced_id", "influencer", "influenced"], str),
    **dict.fromkeys(["kind", "citation"], str),
    **dict.fromkeys(["rank", "position"], int),
    **dict.fromkeys(["likeness", "description"], str),
    **dict.fromkeys(["distance", "percentile"], float),
    "order": str,
    "mirrored": bool,
    **SIDE_COLUMNS,
    **{f"source_{name}": column_type for name, column_type in SIDE_COLUMNS.items()},
    "edition": int,
}


def iter_evidence_rows(export_data: ExportData) -> Iterator[tuple[str | float | None, ...]]:
    for record in export_data.iter_evidence():
        yield (
            *record[:-2],
            *list_side_cells(record.painting, export_data.uri_builder),
            *list_side_cells(record.source, export_data.uri_builder),
            export_data.edition.number,
        )
