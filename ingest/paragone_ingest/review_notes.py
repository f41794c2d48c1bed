"""Notes for the ingest report on reviews that need a reviewer's attention."""

from collections.abc import Iterator, Mapping

from paragone.analysis.chronology import find_date_conflict
from paragone.model.graph import ResolvedArtist
from paragone.model.records import StoredRecord
from paragone.reviews.corrections import find_masked_changes
from paragone.reviews.state import ReviewState


def build_review_notes(
    state: ReviewState, records: Mapping[str, StoredRecord], artists: Mapping[str, ResolvedArtist]
) -> Iterator[str]:
    yield from state.describe_errors()
    for review, field, catalog_value in find_masked_changes(state, records):
        record = records[review.subjects[0]]
        label = record.record.accession or record.record.key or record.record.title or "untitled"
        yield (
            f"A correction conflicts with a later change in the catalog: the {field} of "
            f"{record.id} ({label}) changed from {review.original_values[field]!r} to "
            f"{catalog_value!r}, but {review.author}'s {review.correction[field]!r} is shown. "
            f"Run `paragone review undo {review.id}` to use the catalog's, or correct it again."
        )
    for pair in sorted(state.confirmed):
        influenced, influencer = map(artists.get, state.get_current_ids(pair))
        if influenced and influencer and (reason := find_date_conflict(influenced, influencer)):
            yield (
                f"The dates rule out the confirmed influence of {influencer.name} on "
                f"{influenced.name}: {reason}. Undo its review, or correct the dates."
            )
    if state.conflicts:
        yield (
            f"{len(state.conflicts):,} reviews contradict another reviewer's. "
            "Run `paragone review list --contested`."
        )
