"""The fields of each painting that are kept in memory for listing, filtering and counting."""

from typing import NamedTuple

from paragone.model.graph import ResolvedPainting


class PaintingSummary(NamedTuple):
    id: str
    title: str | None
    artist: str | None
    other_artist_ids: tuple[str, ...]
    """Ids of co-makers, and of masters whose workshop or followers made the painting."""
    style: str | None
    collection: str | None
    earliest: int | None
    latest: int | None
    years_inferred: bool
    identifiers: tuple[str, ...]
    """The accession number and entity URIs."""

    @classmethod
    def from_painting(cls, painting: ResolvedPainting) -> PaintingSummary:
        record, artist_id = painting.record, painting.artist_id
        maker_ids = (maker.artist_id for maker in painting.makers)
        return cls(
            painting.id,
            painting.title,
            artist_id,
            tuple(id for id in maker_ids if id and id != artist_id),
            painting.style,
            record.collection,
            painting.earliest,
            painting.latest,
            painting.years_inferred,
            tuple(filter(None, (record.accession, *record.uris))),
        )
