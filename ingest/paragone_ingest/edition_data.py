"""Resolve stored records, sources and reviews into the data of an edition."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from paragone.analysis.chronology import find_date_conflict
from paragone.model.graph import DocumentedInfluence, ResolvedArtist, ResolvedPainting
from paragone.model.records import DocumentedPair, StoredRecord
from paragone.model.reviews import Review
from paragone.model.sources import Source
from paragone.parsing.names import fold_text
from paragone.reviews.corrections import apply_correction, resolve_painting
from paragone.reviews.state import ReviewState
from paragone_ingest.artists import ArtistResolution, resolve_artists
from paragone_ingest.artists.image_matching import ImageMatcher, VectorLoader
from paragone_ingest.review_notes import build_review_notes


@dataclass(frozen=True)
class EditionData:
    """Input to publishing. `paintings` and `artists` are sorted by id."""

    paintings: list[ResolvedPainting]
    artists: list[ResolvedArtist]
    unreviewed_artists: list[ResolvedArtist]
    """The artists before merge and split reviews are applied."""
    documented_influences: list[DocumentedInfluence]
    sources: list[Source]
    copy_verdicts: dict[tuple[str, str], bool]
    """Review verdict for each pair of painting ids: True if one is a copy of the other."""
    notes: list[str]


def build_edition_data(
    stored_records: Mapping[str, StoredRecord],
    sources: Collection[Source],
    previous_artists: Sequence[ResolvedArtist],
    reviews: Sequence[Review],
    load_vectors: VectorLoader | None = None,
) -> EditionData:
    """Without `load_vectors`, automatic merges of artists depend on names and dates alone."""
    review_state = ReviewState.from_reviews(reviews)
    sources = sorted(sources, key=lambda source: source.id)
    ids = sorted(stored_records)
    records = {
        id: apply_correction(stored_records[id].record, review_state.corrections.get(id, {}))
        for id in ids
    }
    biographies = [biography for source in sources for biography in source.all_biographies]
    resolution = resolve_artists(
        records,
        biographies,
        previous_artists,
        review_state.list_valid_reviews(),
        ImageMatcher(stored_records, load_vectors).is_similar if load_vectors else None,
    )
    artists = {artist.id: artist for artist in resolution.artists}
    documented, unmatched_names = _resolve_documented_influences(
        (pair for source in sources for pair in source.pairs), resolution
    )
    objections = {
        influence: reason
        for influence in documented
        if (
            reason := find_date_conflict(
                artists[influence.influenced], artists[influence.influencer]
            )
        )
    }
    notes = {
        "Names in a table of artists that match no painting": resolution.unmatched_names,
        "Names in documented influences that match no artist": unmatched_names,
        "Documented influences left out because the dates rule them out": [
            f"{influence.influencer} on {influence.influenced} ({reason})"
            for influence, reason in objections.items()
        ],
        **_describe_merges(resolution),
    }
    paintings = [
        resolve_painting(stored_records[id], resolution.credits[id], artists, review_state)
        for id in ids
    ]
    return EditionData(
        paintings=_set_public_columns(_normalize_style_names(paintings), sources),
        artists=resolution.artists,
        unreviewed_artists=resolution.unreviewed_artists,
        documented_influences=[item for item in documented if item not in objections],
        sources=sources,
        copy_verdicts={
            pair: is_copy
            for pair, is_copy in review_state.copies.items()
            if is_copy is not None and {*pair} <= stored_records.keys()
        },
        notes=[
            *build_review_notes(review_state, stored_records, artists),
            *(f"{heading}: {'; '.join(names)}." for heading, names in notes.items() if names),
        ],
    )


def _set_public_columns(
    paintings: list[ResolvedPainting], sources: Iterable[Source]
) -> list[ResolvedPainting]:
    columns_by_source = {source.id: source.options.public_columns for source in sources}
    return [
        replace(painting, public_columns=columns)
        if (columns := columns_by_source.get(painting.source))
        else painting
        for painting in paintings
    ]


def _describe_merges(resolution: ArtistResolution) -> dict[str, list[str]]:
    """Return the items of each note on duplicate artists, by its heading."""
    return {
        "Artists merged as one person (to reverse, run `paragone review separate ONE OTHER`)": [
            f"{' and '.join(other_ids)} into {kept_id}"
            for kept_id, *other_ids in resolution.automatic_merges
        ],
        "Artists who may be one person (run `paragone review merge` or `separate` to decide)": [
            f"{first_id} and {second_id} ({doubt})"
            for first_id, second_id, doubt in resolution.merge_candidates
        ],
        "Separated artists who are still one, by a shared id or another merge": [
            " and ".join(review.subjects) for review in resolution.ineffective_separations
        ],
    }


def _normalize_style_names(paintings: list[ResolvedPainting]) -> list[ResolvedPainting]:
    """Replace variants such as "post_impressionism" with the style's most frequent spelling."""
    counts = Counter(painting.style for painting in paintings if painting.style)
    canonical_by_key = {fold_text(style): style for style, _ in reversed(counts.most_common())}
    replacements = {
        style: canonical_by_key[fold_text(style)]
        for style in counts
        if canonical_by_key[fold_text(style)] != style
    }
    return [
        replace(p, style=replacements[p.style]) if p.style in replacements else p for p in paintings
    ]


def _resolve_documented_influences(
    pairs: Iterable[DocumentedPair], resolution: ArtistResolution
) -> tuple[list[DocumentedInfluence], list[str]]:
    """Return one influence per artist pair, and the names that match no artist."""
    citations_by_pair: dict[tuple[str, str], set[str | None]] = defaultdict(set)
    unmatched_names = set()
    for pair in pairs:
        id_by_name = {
            name: resolution.lookup.find_id(name) for name in (pair.influenced, pair.influencer)
        }
        unmatched_names |= {name for name, id in id_by_name.items() if id is None}
        influenced, influencer = id_by_name[pair.influenced], id_by_name[pair.influencer]
        if influenced and influencer and influenced != influencer:
            citations_by_pair[influenced, influencer].add(pair.source)
    influences = [
        DocumentedInfluence(
            influenced=a, influencer=b, source="; ".join(sorted(filter(None, citations))) or None
        )
        for (a, b), citations in sorted(citations_by_pair.items())
    ]
    return influences, sorted(unmatched_names)
