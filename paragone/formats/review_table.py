"""The reviews table, with the catalog's identifiers so that corrections can be applied there."""

from collections.abc import Iterator

from paragone.formats.export_data import ExportData
from paragone.model.region import format_box
from paragone.reviews.corrections import get_catalog_values

REVIEW_COLUMNS = (
    *("id", "created", "author", "verdict", "undone", "conflicts_with"),
    *("subjects", "subject_names", "catalog_id", "accession", "file_name"),
    *("title", "maker", "date", "cleared_fields"),
    *("catalog_title", "catalog_maker", "catalog_date", "citation", "note", "boxes"),
)


def iter_review_rows(export_data: ExportData) -> Iterator[tuple[str | None, ...]]:
    """Yield one row per review, oldest first. Lists are separated by "|", in subject order."""
    artist_names = {
        id: artist.name
        for artist in export_data.graph.artists
        for id in (artist.id, *artist.former_ids)
    }
    for review, paintings, conflicting_ids in export_data.iter_reviews():
        titles = {painting.id: painting.title or "" for painting in paintings}
        correction = review.correction
        catalog = get_catalog_values(paintings[0].record) if paintings and correction else {}
        lists = {
            "conflicts_with": conflicting_ids,
            "subjects": review.subjects,
            "boxes": [format_box(box) for box in review.boxes],
            "subject_names": [artist_names.get(id, titles.get(id, "")) for id in review.subjects],
            "catalog_id": [painting.record.key or "" for painting in paintings],
            "accession": [painting.record.accession or "" for painting in paintings],
            "file_name": [painting.file_name or "" for painting in paintings],
            # In a spreadsheet an empty cell cannot distinguish "cleared" from "not corrected".
            "cleared_fields": [name for name, text in correction.items() if not text],
        }
        cells = {
            "id": review.id,
            "created": review.created.isoformat(timespec="seconds"),
            "author": review.author,
            "verdict": review.verdict.value,
            "undone": review.undone.isoformat(timespec="seconds") if review.undone else None,
            "citation": review.citation,
            "note": review.note,
            **correction,
            **{f"catalog_{name}": text for name, text in catalog.items()},
            **{name: "|".join(values) for name, values in lists.items() if any(values)},
        }
        yield tuple(cells.get(name) or None for name in REVIEW_COLUMNS)
