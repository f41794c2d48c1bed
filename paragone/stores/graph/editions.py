"""Read and replace the `Edition` node and its artist graph atomically."""

import time
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from paragone.model.edition import ArtistGraph, Edition
from paragone.model.graph import CentralityScores, DocumentedInfluence, Resemblance, ResolvedArtist
from paragone.model.sources import Source
from paragone.reviews.state import Pair
from paragone.stores.graph.database import Database, Transaction
from paragone.stores.graph.reviews import sync_verdict_edges
from paragone.stores.graph.search_text import build_search_text
from paragone.stores.graph.suggestions import SuggestionDiff, read_suggestions
from paragone.stores.graph.version_cache import invalidate_version_caches
from paragone.stores.serialization import from_properties, to_json, to_properties

CONFIRMATION_DELAY_SECONDS = 1


def read_edition(
    database: Database, read_cached_graph: Callable[[Edition], ArtistGraph | None] = lambda _: None
) -> tuple[Edition | None, ArtistGraph]:
    """Return the current edition and its whole artist graph, without taking a lock.

    Neo4j has no snapshot isolation, and a commit becomes visible piece by piece. So the writer sets
    `activating` around its transaction, and a read is valid if the flag was clear and the edition
    number unchanged throughout. A killed writer leaves the flag set, so with the flag a read is
    valid once a later read returns the same.
    """
    previous_read = None
    while True:
        properties = _read_edition_properties(database)
        try:
            edition = _parse_edition(properties)
            graph = (read_cached_graph(edition) if edition else None) or _read_artist_graph(
                database
            )
            result: tuple[Edition | None, ArtistGraph] | Exception = edition, graph
        except Exception as error:
            result = error  # Possibly caused by a node that was half written or just deleted.
        current_read = (
            properties["number"],
            str(result) if isinstance(result, Exception) else result,
        )
        later = _read_edition_properties(database)
        is_activating = "activating" in properties or "activating" in later
        if later["number"] == properties["number"] and (
            not is_activating or current_read == previous_read
        ):
            if isinstance(result, Exception):
                raise result
            return result
        previous_read = current_read
        if "activating" in later:
            time.sleep(CONFIRMATION_DELAY_SECONDS)


def read_current_edition(database: Database) -> Edition | None:
    """Return the current edition without its artist graph, or None before the first ingest."""
    return _parse_edition(_read_edition_properties(database))


def activate_edition(
    database: Database,
    edition: Edition,
    graph: ArtistGraph,
    evidence: Mapping[Pair, list[str]],
    sources: Iterable[Source],
    identities: Iterable[ResolvedArtist],
) -> None:
    """Make `edition` the current one, in one transaction.

    Nodes and edges are updated in place, so that what users have added to them is kept.
    """
    artist_rows = [
        to_properties(artist)
        | to_properties(graph.measures[artist.id])
        | {"searchText": build_search_text(artist.name)}
        for artist in graph.artists
    ]
    neighbours = _group_pairs((edge.one, edge.other) for edge in graph.resemblances)
    influencers = _group_pairs((edge.influenced, edge.influencer) for edge in graph.documented)
    suggestion_diff = SuggestionDiff.from_database(database, graph.suggestions, evidence)
    source_rows = [
        {"id": source.id, "location": source.location, "data": to_json(source)}
        for source in sources
    ]
    identity_data = {artist.id: to_json(artist) for artist in identities}

    def write_edition(tx: Transaction, _: object) -> None:
        tx.run_statement("write/remove_resemblances", neighbours=neighbours)
        tx.run_statement("write/remove_influences", influencers=influencers)
        tx.run_statement("write/remove_artists", ids=[artist.id for artist in graph.artists])
        element_ids = dict(tx.run_statement("write/artists", rows=artist_rows))
        tx.run_statement(
            "write/resemblances",
            rows=[*map(to_properties, graph.resemblances)],
            elementIds=element_ids,
        )
        suggestion_diff.apply(tx, element_ids)
        tx.run_statement(
            "write/influences", rows=[to_properties(edge) for edge in graph.documented]
        )
        tx.run_statement("write/sources", rows=source_rows)
        tx.run_statement("write/identities", data=identity_data)
        tx.run_statement("write/edition", edition=to_properties(edition))
        sync_verdict_edges(tx)

    database.run_statement("write/edition", edition={"activating": True})
    database.run_with_lock(write_edition)
    database.run_statement("write/edition", edition={"activating": None})
    invalidate_version_caches(database)


def set_details_enabled(database: Database, is_enabled: bool) -> None:
    database.run_statement("write/edition", edition={"details": is_enabled})


def mark_edition_finalized(database: Database) -> None:
    database.run_statement("write/edition", edition={"settled": True})


def _group_pairs(pairs: Iterable[Pair]) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for first_id, second_id in pairs:
        groups.setdefault(first_id, []).append(second_id)
    return groups


def _read_edition_properties(database: Database) -> dict[str, Any]:
    return next(iter(database.read_values("read/edition")), {"number": 0})


def _parse_edition(properties: dict[str, Any]) -> Edition | None:
    return from_properties(Edition, properties) if properties["number"] else None


def _read_artist_graph(database: Database) -> ArtistGraph:
    artists = database.read_values("read/artists")
    return ArtistGraph(
        artists=[from_properties(ResolvedArtist, row) for row in artists],
        measures={row["id"]: from_properties(CentralityScores, row) for row in artists},
        resemblances=[
            from_properties(Resemblance, row) for row in database.read_values("read/resemblances")
        ],
        suggestions=read_suggestions(database),
        documented=[
            from_properties(DocumentedInfluence, row)
            for row in database.read_values("read/documented")
        ],
    )
