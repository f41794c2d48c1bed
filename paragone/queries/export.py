"""Export a collection to Linked Art, Turtle, GraphML, CSV or Parquet."""

import secrets
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from os import PathLike
from pathlib import Path
from typing import BinaryIO, NamedTuple

import numpy as np
from numpy.typing import NDArray

from paragone.analysis.array_types import MISSING_INDEX
from paragone.errors import InputError
from paragone.formats.csv_writer import serialize_csv
from paragone.formats.detail_claims import ClaimKind, ClaimSide, DetailClaim
from paragone.formats.export_data import ExportData, Link, ReviewDetails
from paragone.formats.graphml import GRAPHS, serialize_graphml
from paragone.formats.iiif import build_manifest
from paragone.formats.linked_art import (
    LinkedArtSerializer,
    serialize_json_array,
    serialize_json_lines,
)
from paragone.formats.parquet import write_parquet
from paragone.formats.tables import TABLES, resolve_table
from paragone.formats.turtle import serialize_turtle
from paragone.formats.uris import UriBuilder
from paragone.formats.vocabulary import Node, read_context_text
from paragone.model.edition import ArtistGraph
from paragone.model.filters import Filter
from paragone.model.graph import (
    MAX_PATH_STEP_RANK,
    DocumentedInfluence,
    ResolvedPainting,
    Suggestion,
)
from paragone.model.painting_summary import PaintingSummary
from paragone.model.reviews import MatchStatus
from paragone.progress import Progress, ignore_progress
from paragone.queries.borrowings import list_borrowings
from paragone.queries.detail_results import DetailOrder
from paragone.queries.evidence_export import EvidenceSelection, iter_evidence_records
from paragone.queries.motifs import list_shared_details
from paragone.queries.view import CollectionView

BATCH_SIZE = 2000

Writer = Callable[[ExportData, str, BinaryIO], None]


class ExportFormat(NamedTuple):
    write: Writer
    datasets: Sequence[str] = ("everything",)
    """The valid values of `of`. The first is the default."""


def _make_text_writer(serialize: Callable[[ExportData, str], Iterable[str]]) -> Writer:
    return lambda export_data, dataset, file: file.writelines(
        map(str.encode, serialize(export_data, dataset))
    )


def _serialize_csv_table(export_data: ExportData, table_name: str) -> Iterator[str]:
    table = resolve_table(table_name, export_data)
    return serialize_csv(list(table.columns), table.iter_rows(export_data))


FORMATS = {
    "linked-art": ExportFormat(
        _make_text_writer(
            lambda export_data, _: serialize_json_array(LinkedArtSerializer(export_data))
        )
    ),
    "linked-art-lines": ExportFormat(
        _make_text_writer(
            lambda export_data, _: serialize_json_lines(LinkedArtSerializer(export_data))
        )
    ),
    "turtle": ExportFormat(
        _make_text_writer(lambda export_data, _: serialize_turtle(LinkedArtSerializer(export_data)))
    ),
    "context": ExportFormat(_make_text_writer(lambda *_: [read_context_text()])),
    "graphml": ExportFormat(_make_text_writer(serialize_graphml), list(GRAPHS)),
    "csv": ExportFormat(_make_text_writer(_serialize_csv_table), list(TABLES)),
    "parquet": ExportFormat(write_parquet, list(TABLES)),
}


def export_collection(
    view: CollectionView,
    format: str,
    to: str | PathLike[str] | BinaryIO,
    *,
    of: str | None = None,
    originals: bool = False,
    evidence: EvidenceSelection | None = None,
    uri_builder: UriBuilder | None = None,
    progress: Progress = ignore_progress,
) -> None:
    """Export to `to`, a path or an open binary file. docs/linked-data.md lists the formats."""
    write, of = resolve_writer(format, of)
    if evidence and of != "evidence":
        raise InputError(f'`evidence` applies only with `of="evidence"`; got `of={of!r}`.')
    uri_builder = uri_builder or UriBuilder.from_settings(view.snapshot.settings)
    artist_ids = view.artists if of == "reviews" else view.listed_artists
    export_data = replace(
        _build_export_data(view, uri_builder, influenced_ids=artist_ids),
        iter_paintings=partial(_iter_paintings, view, progress),
        list_detail_claims=partial(_list_detail_claims, view, None),
        rank_source=view.snapshot.rank_source,
        get_image_uri=partial(uri_builder.build_source_image_uri, originals=originals),
    )
    if of == "evidence":
        records = iter_evidence_records(view, evidence or EvidenceSelection(), progress)
        export_data = replace(export_data, iter_evidence=lambda: records)
    if isinstance(to, str | PathLike):
        # Reviews have private notes, so other local users must not read their file.
        with open_atomically(Path(to), 0o600 if of == "reviews" else 0o666) as file:
            write(export_data, of, file)
    else:
        write(export_data, of, to)


def resolve_writer(format: str, of: str | None) -> tuple[Writer, str]:
    if format not in FORMATS:
        raise InputError(f"Unknown format {format!r}. Choose from: {', '.join(FORMATS)}.")
    write, datasets = FORMATS[format]
    if of is not None and of not in datasets:
        raise InputError(f"Cannot export {of!r} as {format}. Choose from: {', '.join(datasets)}.")
    return write, of or datasets[0]


def get_linked_art_record(view: CollectionView, id: str, addresses: UriBuilder) -> Node:
    """Return the Linked Art record of the artist or painting with this `id`."""
    if painting := view.load_paintings([id]).get(id):
        export_data = replace(
            _build_export_data(view, addresses, influenced_ids=set()),
            list_detail_claims=partial(_list_detail_claims, view, id),
        )
        return LinkedArtSerializer(export_data).serialize_painting(painting)
    artist = view.get_artist(id)
    return LinkedArtSerializer(
        _build_export_data(view, addresses, influenced_ids={artist.id})
    ).serialize_artist(artist)


def get_iiif_manifest(view: CollectionView, painting_id: str, uri_builder: UriBuilder) -> Node:
    claims = _list_detail_claims(view, painting_id)
    return build_manifest(view.load_paintings([painting_id])[painting_id], uri_builder, claims)


def _build_export_data(
    view: CollectionView, uri_builder: UriBuilder, influenced_ids: Container[str]
) -> ExportData:
    """Collect the public data, with no details and only the influences on `influenced_ids`.

    Suggestions are limited to those that paths may use (rank <= `MAX_PATH_STEP_RANK`).
    """
    graph, review_state = view.snapshot.graph, view.review_state
    documented = [
        influence
        for influence in graph.documented
        if influence.influenced in influenced_ids
        and (influence.influenced, influence.influencer) not in review_state.disputed
    ]
    confirmed = [
        influence
        for influence in review_state.confirmed.values()
        if influence.influenced in influenced_ids and influence.influencer in view.artists
    ]
    suggestions = [
        suggestion
        for suggestion in graph.suggestions
        if suggestion.influenced in influenced_ids
        and suggestion.rank <= MAX_PATH_STEP_RANK
        and (suggestion.influenced, suggestion.influencer) not in review_state.rejected
    ]
    graph = replace(graph, documented=documented + confirmed, suggestions=suggestions)
    omitted_ids = {id for id in view.unlisted_ids if id not in influenced_ids}
    return ExportData(
        uri_builder=uri_builder,
        edition=view.snapshot.edition,
        graph=_omit_artists(graph, omitted_ids) if omitted_ids else graph,
        iter_summaries=partial(_list_visible_summaries, view),
        iter_paintings=partial(_iter_paintings, view, ignore_progress),
        iter_reviews=partial(_iter_reviews, view),
        list_links=partial(_list_links, view),
        list_detail_claims=list,
        get_image_uri=uri_builder.build_image_uri,
        get_vectors=partial(_get_vectors, view),
    )


def _omit_artists(graph: ArtistGraph, ids: set[str]) -> ArtistGraph:
    def is_kept(edge: DocumentedInfluence | Suggestion) -> bool:
        return ids.isdisjoint((edge.influenced, edge.influencer))

    return replace(
        graph,
        artists=[artist for artist in graph.artists if artist.id not in ids],
        resemblances=[
            edge for edge in graph.resemblances if ids.isdisjoint((edge.one, edge.other))
        ],
        suggestions=[edge for edge in graph.suggestions if is_kept(edge)],
        documented=[edge for edge in graph.documented if is_kept(edge)],
    )


def _list_visible_summaries(view: CollectionView) -> list[PaintingSummary]:
    return [
        summary for summary in view.index.summaries if summary.id not in view.review_state.hidden
    ]


def _iter_paintings(view: CollectionView, progress: Progress) -> Iterator[ResolvedPainting]:
    ids = [summary.id for summary in _list_visible_summaries(view)]
    for start in range(0, len(ids), BATCH_SIZE):
        progress("Exporting", start, len(ids))
        batch = ids[start : start + BATCH_SIZE]
        yield from map(view.load_paintings(batch).__getitem__, batch)


def _iter_reviews(view: CollectionView) -> Iterator[ReviewDetails]:
    state = view.review_state
    for review in sorted(state.reviews.values(), key=lambda review: review.created):
        paintings = view.load_paintings(review.subjects, include_hidden=True)
        yield ReviewDetails(
            review,
            [paintings[id] for id in review.subjects if id in paintings],
            sorted(state.conflicts.get(review.id, ())),
        )


def _list_detail_claims(view: CollectionView, painting_id: str | None) -> list[DetailClaim]:
    """List the borrowings and then the matches of one painting, or of all if it is None."""
    claims = [
        DetailClaim(
            kind=ClaimKind.BORROWING,
            one=ClaimSide(borrowing.painting, borrowing.box),
            other=ClaimSide(borrowing.source, borrowing.source_box),
            citation=borrowing.citation,
        )
        for borrowing in list_borrowings(view, painting_id)
    ]
    details = list_shared_details(view, painting_id, None, Filter(), DetailOrder.SCORE, None, None)
    for detail in details:
        is_reviewed = detail.status is not MatchStatus.UNREVIEWED
        claims.append(
            DetailClaim(
                kind=ClaimKind(detail.status) if is_reviewed else ClaimKind.SUGGESTED,
                one=ClaimSide(detail.own_painting, detail.own_box),
                other=ClaimSide(detail.painting, detail.box),
                score=detail.score,
                mirrored=detail.mirrored,
                motif_id=detail.motif_id,
            )
        )
    return claims


def _list_links(view: CollectionView, painting_id: str) -> list[Link]:
    """List a painting's links, except to works now hidden or attributed to the same artist."""
    arrays = view.snapshot.arrays
    row = view.snapshot.row_by_id[painting_id]
    summaries = view.index.summaries
    neighbours = zip(
        arrays.links.rows[row].tolist(), arrays.links.distances[row].tolist(), strict=True
    )
    artist_id = summaries[row].artist
    links = view.snapshot.link_distributions[view.snapshot.preset.links]
    return [
        Link(summaries[other_row], rank, round(distance, 4), links.compute_percentile(distance))
        for rank, (other_row, distance) in enumerate(neighbours, 1)
        if other_row != MISSING_INDEX
        and view.index.is_visible[other_row]
        and (artist_id is None or artist_id != summaries[other_row].artist)
    ]


def _get_vectors(
    view: CollectionView, painting_ids: Sequence[str]
) -> dict[str, NDArray[np.float32]]:
    snapshot = view.snapshot
    rows = [snapshot.row_by_id[id] for id in painting_ids]
    lenses = (lens.name for lens in snapshot.preset.lenses)
    return {lens: snapshot.arrays.vectors[lens][rows] for lens in lenses}


@contextmanager
def open_atomically(path: Path, mode: int = 0o666) -> Iterator[BinaryIO]:
    """Open a temporary file that replaces `path` only if the block succeeds."""
    path = path.expanduser().resolve()
    if path.exists() and not path.is_file():
        raise InputError(f"The output path {path} is not a file. Pass the path of a file to write.")
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary_path = path.with_name(f".{path.name}.{secrets.token_hex(4)}")
    temporary_path.touch(mode)
    try:
        with temporary_path.open("wb") as file:
            yield file
        temporary_path.replace(path)
    finally:
        temporary_path.unlink(missing_ok=True)
