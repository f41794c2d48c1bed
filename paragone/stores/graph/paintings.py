"""Synchronise the `Painting`, `Link` and `Style` nodes, which are used in Neo4j Browser."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from paragone.model.graph import ResolvedPainting
from paragone.stores.graph.database import Database
from paragone.stores.graph.reviews import sync_borrowing_edges
from paragone.stores.serialization import compute_content_hash

Links = Mapping[str, Sequence[tuple[str, float]]]
"""Maps each painting id to its links as (target id, distance), nearest first."""
PropertyBuilder = Callable[[ResolvedPainting], dict[str, Any]]
"""Returns all properties of a painting's node, with None for those that it must not have."""


def sync_painting_nodes(
    database: Database,
    paintings: Sequence[ResolvedPainting],
    links: Links,
    build_properties: PropertyBuilder,
) -> None:
    """Synchronise all nodes with `paintings`, writing only those whose content hash differs.

    Idempotent, and safe to interrupt at any point.
    """
    rows = database.run_read_statement("read/painting_hashes")
    stored_hashes = {row["id"]: row["contentHash"] for row in rows}
    removed_ids = sorted(stored_hashes.keys() - {p.id for p in paintings if not p.hidden})
    _write_paintings(database, paintings, links, build_properties, removed_ids, stored_hashes)


def update_painting_nodes(
    database: Database,
    paintings: Sequence[ResolvedPainting],
    links: Links,
    build_properties: PropertyBuilder,
    removed_ids: Sequence[str],
) -> None:
    """Upsert nodes for `paintings` and delete `removed_ids`. Other nodes must be current."""
    removed_ids = [*removed_ids, *(painting.id for painting in paintings if painting.hidden)]
    _write_paintings(database, paintings, links, build_properties, removed_ids, {})


def count_paintings_and_links(database: Database) -> tuple[int, int]:
    [(painting_count, link_count)] = database.run_read_statement("read/painting_counts")
    return painting_count, link_count


def clear_content_hashes(database: Database) -> None:
    database.run_statement("write/clear_painting_hashes")
    database.run_statement("write/clear_suggestion_hashes")


def _write_paintings(
    database: Database,
    paintings: Sequence[ResolvedPainting],
    links: Links,
    build_properties: PropertyBuilder,
    removed_ids: Sequence[str],
    stored_hashes: Mapping[str, str | None],
) -> None:
    """Write the nodes that differ from `stored_hashes`, and then their links, a batch at a time."""
    new_hashes: dict[str, str] = {}

    def iter_changed_nodes() -> Iterator[dict[str, Any]]:
        for painting in (painting for painting in paintings if not painting.hidden):
            id, node = painting.id, _build_node_row(painting, build_properties(painting))
            content_hash = compute_content_hash(
                {"id": id, "node": node, "links": _build_link_rows(links, id)}
            )
            if stored_hashes.get(id) != content_hash:
                new_hashes[id] = content_hash
                yield node

    database.run_in_batches("write/remove_paintings", removed_ids)
    database.run_in_batches("write/paintings", iter_changed_nodes())
    database.run_in_batches(
        "write/links",
        (
            {"id": id, "links": _build_link_rows(links, id), "stamp": content_hash}
            for id, content_hash in new_hashes.items()
        ),
    )
    database.run_statement("write/remove_unused_styles")
    database.run_with_lock(lambda tx, _: sync_borrowing_edges(tx))


def _build_node_row(painting: ResolvedPainting, properties: dict[str, Any]) -> dict[str, Any]:
    return {
        "properties": properties,
        "makers": [
            {"artist": maker.artist_id, "attribution": maker.attribution.value}
            for maker in painting.makers
        ],
        "style": painting.style,
        "styleInferred": painting.style_inferred,
    }


def _build_link_rows(links: Links, painting_id: str) -> list[dict[str, Any]]:
    return [
        {"to": target_id, "rank": rank, "distance": distance}
        for rank, (target_id, distance) in enumerate(links[painting_id], 1)
    ]
