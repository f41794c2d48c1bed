"""Complete the mapping of a table of paintings where its headings are unknown or ambiguous."""

import re
import shlex

from paragone.parsing.names import fold_text
from paragone_ingest.sources.base import ReadOptions
from paragone_ingest.sources.cell_values import has_image_suffix
from paragone_ingest.sources.column_profiles import (
    MIN_FIT,
    build_missing_field_note,
    compute_fit,
    compute_share,
    guess_column,
    is_person_name,
)
from paragone_ingest.sources.columns import MappedTable
from paragone_ingest.sources.headings import normalize_heading

_CREDIT_PATTERN = re.compile(r"©|\b(?:CC[ -]?(?:BY|0)|wikimedia|courtesy|[pf]h?oto)", re.IGNORECASE)
_IMAGE_HEADING_PATTERN = re.compile(r"imag|img|pict|thumb|bild|iiif")
_THUMBNAIL_PATTERN = re.compile(r"thumb|small|preview|icon|miniat|vorschau")


def infer_columns(columns: MappedTable, options: ReadOptions) -> list[str]:
    """Add inferred columns to `columns.headings`. Return notes on guesses and missing fields."""
    headings = columns.headings
    has_known_headings = bool(headings.keys() - columns.overridden_fields - {"id"})
    if "image" not in headings:
        headings["image"] = _detect_image_heading(columns, options)
        if headings.get("page") == headings["image"]:
            del headings["page"]
    notes = _resolve_attribution_column(columns)
    notes += _guess_missing_columns(columns, has_known_headings=has_known_headings)
    for label_field, uri_field in (("title", "id"), ("artist", "uri")):
        heading = columns.find_uri_heading(label_field)
        if heading and uri_field not in columns.overridden_fields:
            headings.setdefault(uri_field, heading)
    return notes


def _detect_image_heading(columns: MappedTable, options: ReadOptions) -> str:
    """Return the only column of image files, thumbnails aside, or with `--images` the id column."""
    candidates = [h for h, values in columns.samples.items() if any(map(has_image_suffix, values))]
    candidates = [h for h in candidates if not _THUMBNAIL_PATTERN.search(h.lower())] or candidates
    if len(candidates) == 1:
        return candidates[0]
    id_heading = columns.headings.get("id") or columns.headings.get("accession")
    if options.images and id_heading and not candidates:
        return id_heading
    candidates += (h for h in columns.samples if _IMAGE_HEADING_PATTERN.search(h.lower()))
    candidates += (
        heading
        for heading, values in reversed(columns.samples.items())
        if compute_fit("image", values) >= MIN_FIT and not compute_fit("uri", values)
    )
    example = shlex.quote(f"image={candidates[0] if candidates else 'HEADING'}")
    raise columns.build_missing_column_error("image column", f"Pass --column {example}.")


def _resolve_attribution_column(columns: MappedTable) -> list[str]:
    """Decide whether a column headed "attribution" has qualifiers, artists or image credits."""
    headings, name = columns.headings, columns.table.path.name
    heading = headings.get("attribution", "")
    if normalize_heading(heading) != "attribution" or "attribution" in columns.overridden_fields:
        return []
    values = columns.samples[heading]
    has_licence = "licen" in fold_text(headings.get("rights", ""))
    if compute_share(values, _CREDIT_PATTERN.search) >= MIN_FIT or (
        has_licence and values and not compute_fit("attribution", values)
    ):
        headings.setdefault("credit", headings.pop("attribution"))
        return [f"In {name}, the column {heading} was read as image credits, not as artists."]
    if "artist" not in headings.keys() | columns.overridden_fields:
        headings["artist"] = headings.pop("attribution")
        return [_build_guess_note(name, "artist", heading)]
    if not compute_fit("attribution", values) and compute_share(values, is_person_name) >= MIN_FIT:
        del headings["attribution"]
    return []


def _guess_missing_columns(columns: MappedTable, *, has_known_headings: bool) -> list[str]:
    """Map or suggest a column for each of date, artist and title that no heading matched.

    If other headings were recognised, an unknown one probably means something else, such as a
    sitter. Values alone are then only grounds for a suggestion.
    """
    headings, name, notes = columns.headings, columns.table.path.name, []
    found_fields = headings.keys() | columns.overridden_fields
    found_fields |= {"date"} if found_fields & {"earliest", "latest"} else set()
    found_fields |= {"artist"} if "surname" in found_fields else set()
    samples = columns.unmapped_samples
    for field in ("date", "artist", "title"):
        if field in found_fields:
            continue
        guess = guess_column(field, samples)
        if guess and guess.is_unique and (guess.has_stem or not has_known_headings):
            headings[field] = guess.heading
            notes.append(_build_guess_note(name, field, guess.heading))
        else:
            notes.append(build_missing_field_note(name, field, guess))
        samples.pop(guess.heading if guess else "", None)
    return notes


def _build_guess_note(table_name: str, field: str, heading: str) -> str:
    return (
        f"In {table_name}, the column {heading} was read as the {field}. "
        f"If that is wrong, pass --column {field}=HEADING, or --column {field}= for none."
    )
