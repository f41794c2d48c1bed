"""Apply review corrections and artist defaults to stored records."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace

from paragone.model.graph import Credit, ResolvedArtist, ResolvedPainting, get_primary_artist_id
from paragone.model.records import Attribution, Maker, Record, StoredRecord
from paragone.model.reviews import Review, Verdict
from paragone.parsing.dates import parse_years
from paragone.parsing.makers import parse_makers
from paragone.reviews.state import Correction, ReviewState


def apply_correction(record: Record, correction: Correction) -> Record:
    if "title" in correction:
        record = replace(record, title=correction["title"] or None)
    if "maker" in correction:
        record = replace(record, makers=parse_makers(correction["maker"]))
    if "date" in correction:
        earliest, latest = parse_years(correction["date"])
        record = replace(record, date=correction["date"] or None, earliest=earliest, latest=latest)
    return record


def get_catalog_values(record: Record) -> Correction:
    """Return the correctable fields of `record`, in the notation of a correction."""
    makers = (
        maker.name if maker.attribution is Attribution.BY else f"{maker.attribution} {maker.name}"
        for maker in record.makers
    )
    return {"title": record.title or "", "maker": "; ".join(makers), "date": record.date or ""}


def find_masked_changes(
    state: ReviewState, records: Mapping[str, StoredRecord]
) -> Iterator[tuple[Review, str, str]]:
    """Yield (review, field, catalog value) where a correction hides a later change in the catalog.

    A catalog that has adopted the correction is not a conflict.
    """
    latest_reviews = {
        (review.subjects[0], field): review
        for review in state.list_valid_reviews()
        if review.verdict is Verdict.CORRECT and not review.undone
        for field in review.correction
    }
    for (id, field), review in latest_reviews.items():
        if id in records and review.original:
            record = records[id].record
            value = get_catalog_values(record)[field]
            corrected_value = get_catalog_values(apply_correction(record, review.correction))[field]
            if value not in (review.original_values[field], corrected_value):
                yield review, field, value


def build_credits(
    record: Record, find_artist: Callable[[Maker], ResolvedArtist | None]
) -> tuple[Credit, ...]:
    """Return the distinct credits of `record`, under the artist's name where there is one."""
    credits = []
    for maker in record.makers:
        artist = find_artist(maker)
        name, artist_id = (artist.name, artist.id) if artist else (maker.name, None)
        credits.append(Credit(name=name, attribution=maker.attribution, artist_id=artist_id))
    return tuple(dict.fromkeys(credits))


def resolve_painting(
    stored_record: StoredRecord,
    makers: tuple[Credit, ...],
    artists: Mapping[str, ResolvedArtist],
    review_state: ReviewState,
) -> ResolvedPainting:
    """Build the corrected painting from `stored_record`.

    Missing years default to the artist's active years, and a missing style to their first style.
    """
    correction = review_state.corrections.get(stored_record.id, {})
    record = apply_correction(stored_record.record, correction)
    artist = artists.get(get_primary_artist_id(makers) or "")
    recorded_years = record.earliest, record.latest
    years = (
        (artist.active_from, artist.active_to)
        if artist and recorded_years == (None, None)
        else recorded_years
    )
    styles = record.styles or (artist.styles if artist else ())
    return ResolvedPainting(
        id=stored_record.id,
        source=stored_record.source,
        record=stored_record.record,
        picture=stored_record.picture,
        title=record.title,
        makers=makers,
        date=record.date,
        earliest=years[0],
        latest=years[1],
        years_inferred=years != recorded_years,
        style=next(iter(styles), None),
        style_inferred=styles != record.styles,
        hidden=stored_record.id in review_state.hidden,
        correction=correction,
    )
