"""Table definitions with typed columns, shared by the CSV, Parquet and GraphML writers."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from paragone.formats.detail_table import DETAIL_COLUMNS, iter_detail_rows
from paragone.formats.evidence_table import EVIDENCE_COLUMNS, iter_evidence_rows
from paragone.formats.export_data import ExportData
from paragone.formats.iiif import format_makers
from paragone.formats.review_table import REVIEW_COLUMNS, iter_review_rows
from paragone.parsing.authorities import AUTHORITIES, get_authority
from paragone.parsing.names import fold_text
from paragone.visibility import select_public_fields

Cell = str | int | float | None
Row = tuple[Cell, ...]


@dataclass(frozen=True)
class Table:
    """The first column of a node table is its id; the first two of an edge table are node ids."""

    columns: dict[str, type]
    iter_rows: Callable[[ExportData], Iterable[Row]]


def resolve_table(name: str, export_data: ExportData) -> Table:
    """Return `TABLES[name]`. The paintings table is extended with the public columns."""
    table = TABLES[name]
    if name != "paintings":
        return table
    heading_by_key: dict[str, str] = {}
    for painting in export_data.iter_paintings():
        for heading in select_public_fields(painting).columns:
            heading_by_key.setdefault(fold_text(heading), heading)
    reserved_keys = set(map(fold_text, table.columns))
    headings = (
        f"{heading} (source)" if key in reserved_keys else heading
        for key, heading in heading_by_key.items()
    )
    return Table(
        table.columns | dict.fromkeys(headings, str),
        partial(_iter_painting_rows, column_keys=list(heading_by_key)),
    )


def _iter_painting_rows(export_data: ExportData, column_keys: Sequence[str] = ()) -> Iterator[Row]:
    for painting in export_data.iter_paintings():
        record, inferred = painting.record, painting.years_inferred
        columns, page, _ = select_public_fields(painting)
        value_by_key = {fold_text(heading): value for heading, value in columns.items()}
        yield (
            *(painting.id, painting.title, format_makers(painting) or None, painting.artist_id),
            painting.date,
            *((None, None) if inferred else (painting.earliest, painting.latest)),
            *(_join_values(record.styles), record.collection, record.accession, record.key),
            *(
                export_data.uri_builder.build_painting_uri(painting.id),
                _join_values(record.uris),
                page,
            ),
            *(
                export_data.get_image_uri(painting),
                painting.file_name,
                record.rights,
                record.credit,
            ),
            *map(value_by_key.get, column_keys),
        )


def _iter_artist_rows(export_data: ExportData) -> Iterator[Row]:
    for artist in export_data.graph.artists:
        centrality = export_data.graph.measures[artist.id]
        uris = artist.uris
        yield (
            *(artist.id, artist.name, artist.born, artist.died),
            *(
                artist.active_from,
                artist.active_to,
                artist.nationality,
                _join_values(artist.styles),
            ),
            export_data.uri_builder.build_artist_uri(artist.id),
            *(
                _join_values(uri for uri in uris if get_authority(uri) == authority)
                for authority in (*AUTHORITIES, None)
            ),
            *(
                centrality.degree,
                centrality.closeness,
                centrality.betweenness,
                centrality.page_rank,
            ),
            centrality.community,
        )


def _iter_link_rows(export_data: ExportData) -> Iterator[Row]:
    for summary in export_data.iter_summaries():
        for target, rank, distance, percentile in export_data.list_links(summary.id):
            yield (
                summary.id,
                target.id,
                rank,
                distance,
                summary.title,
                summary.artist,
                target.title,
                target.artist,
                percentile,
            )


def _iter_influence_rows(export_data: ExportData) -> Iterator[Row]:
    graph = export_data.graph
    names = {artist.id: artist.name for artist in graph.artists}
    for influence in graph.documented:
        pair = influence.influencer, influence.influenced
        measures: Row = (None,) * 5
        if ranking := export_data.rank_source(influence.influenced, influence.influencer):
            caveats = _join_values(ranking.caveats)
            measures = ranking.rank, None, ranking.stability, caveats, export_data.edition.number
        yield *pair, *map(names.get, pair), influence.origin, influence.source, *measures
    for suggestion in graph.suggestions:
        pair = suggestion.influencer, suggestion.influenced
        yield (
            *(
                *pair,
                *map(names.get, pair),
                "suggested",
                None,
                suggestion.rank,
                round(suggestion.score, 4),
            ),
            *(suggestion.stability, _join_values(suggestion.caveats), export_data.edition.number),
        )


def _iter_resemblance_rows(export_data: ExportData) -> Iterator[Row]:
    return ((edge.one, edge.other, edge.links) for edge in export_data.graph.resemblances)


def _join_values(texts: Iterable[str]) -> str | None:
    return "|".join(texts) or None


def _define_columns(type: type, names: str) -> dict[str, type]:
    return dict.fromkeys(names.split(), type)


TABLES = {
    "paintings": Table(
        _define_columns(str, "id title artist artist_id date")
        | _define_columns(int, "earliest latest")
        | _define_columns(str, "style collection accession catalog_id uri same_as page")
        | _define_columns(str, "image file_name rights credit"),
        _iter_painting_rows,
    ),
    "artists": Table(
        _define_columns(str, "id name")
        | _define_columns(int, "born died active_from active_to")
        | _define_columns(str, f"nationality style uri {' '.join(AUTHORITIES)} same_as")
        | {"degree": int}
        | _define_columns(float, "closeness betweenness page_rank")
        | {"community": int},
        _iter_artist_rows,
    ),
    "links": Table(
        {"painting_id": str, "linked_id": str, "rank": int, "distance": float}
        | _define_columns(str, "title artist_id linked_title linked_artist_id")
        | {"percentile": float},
        _iter_link_rows,
    ),
    "influences": Table(
        _define_columns(str, "influencer_id influenced_id influencer influenced kind citation")
        | {"rank": int, "score": float, "stability": float, "caveats": str, "edition": int},
        _iter_influence_rows,
    ),
    "resemblances": Table({"one_id": str, "other_id": str, "links": int}, _iter_resemblance_rows),
    "details": Table(DETAIL_COLUMNS, iter_detail_rows),
    "evidence": Table(EVIDENCE_COLUMNS, iter_evidence_rows),
    "reviews": Table(dict.fromkeys(REVIEW_COLUMNS, str), iter_review_rows),
}
