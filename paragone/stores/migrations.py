"""Upgrade stored data of older formats. No other module reads an old format.

Each format version adds one function to `MIGRATIONS`. It edits plain JSON values, so it serves
homes and backups alike and does not depend on the current dataclasses.
"""

from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypedDict

from paragone.home import FORMAT_VERSION
from paragone.lenses import compute_model_fingerprint, get_preset
from paragone.model.sources import generate_source_name

Document = dict[str, Any]


class Documents(TypedDict):
    """The owned data of one collection, as stored. A migration edits documents in place."""

    edition: Document
    """Has at least `preset`, `lenses` and `model`. Empty before the first ingest."""
    records: list[Document]
    sources: list[Document]
    identities: list[Document]
    reviews: list[Document]


def migrate_documents(documents: Documents, format_version: int) -> None:
    """Upgrade `documents` in place from `format_version` to the current format."""
    for version in range(format_version + 1, FORMAT_VERSION + 1):
        MIGRATIONS[version](documents)


_FORMAT_1_ENCODER_FINGERPRINTS = {
    "subject": "f0bd102e2a6ae4bf",
    "style": "9467e1e6d634707e",
    "miniature": "e2b6c16ab83fd668",
    "vgg16": "aad5b8e0bf3a5d0c",
    "gist": "7311c4144e5f7040",
    "hog": "8829c20e90318d47",
    "classemes": "9b69a0eb8962102a",
}
_FORMAT_1_DERIVED_RECORD_KEYS = (
    *("title", "makers", "date", "earliest", "latest", "years_inferred"),
    *("style", "style_inferred", "hidden", "correction"),
)


def _upgrade_to_format_2(documents: Documents) -> None:
    # Format 1 hashed each lens's description too. Rehash, so that projections remain reusable.
    if edition := documents["edition"]:
        preset = get_preset(edition["preset"]).with_lenses(edition["lenses"])
        edition["model"] = compute_model_fingerprint(
            preset, _FORMAT_1_ENCODER_FINGERPRINTS.__getitem__, analysis_version=1
        )
    # Format 1 stored each record together with the values that were derived from it.
    for record in documents["records"]:
        for key in _FORMAT_1_DERIVED_RECORD_KEYS:
            record.pop(key, None)
    _add_source_names(documents)
    _add_original_values(documents)


def _add_original_values(documents: Documents) -> None:
    """Record the catalog's values behind each correction, so that a later change is noticed."""
    records = {record["id"]: record["record"] for record in documents["records"]}
    for review in documents["reviews"]:
        subjects = review.get("subjects") or [None]
        if review.get("verdict") == "correct" and (record := records.get(subjects[0])):
            makers = "; ".join(
                f"{maker['attribution']} {maker['name']}".removeprefix("by ")
                for maker in record["makers"]
            )
            review["original"] = [record["title"] or "", makers, record["date"] or ""]


def _add_source_names(documents: Documents) -> None:
    """Name each format-1 source. Its location becomes its id, so no record or id changes."""
    # A home also has the record versions of the previous edition. Count each painting once.
    records = {record["id"]: record for record in documents["records"]}.values()
    painting_counts = Counter(record["source"] for record in records)
    catalog_locations = {record["source"] for record in records if record["record"]["catalog"]}
    names: set[str] = set()
    for source in sorted(documents["sources"], key=lambda source: source["location"]):
        location, artist_tables = source["location"], {}
        if source["biographies"] and location not in {"wikidata", *catalog_locations}:
            path = Path(location)
            if painting_counts[location]:
                tables = sorted(path.glob("artists.*", case_sensitive=False))
                path = next(iter(tables), path / "artists.csv")
            artist_tables, source["biographies"] = {str(path): source["biographies"]}, []
        names.add(name := generate_source_name(location, names))
        source |= {
            "id": location,
            "name": name,
            "options": {"where": {}, "columns": {}, "all_types": False, "public_columns": []},
            "painting_count": painting_counts[location],
            "artist_tables": artist_tables,
            "shadowed_records": [],
            "tombstones": [],
            "hidden_miniatures": {},
            "is_removed": False,
        }


MIGRATIONS: dict[int, Callable[[Documents], None]] = {2: _upgrade_to_format_2}
"""The function that produces each format version from the previous one."""
