"""Synchronise the `Detail` and `Motif` nodes, which are used in Neo4j Browser."""

from typing import Any

from paragone.model.details import DiscoveryResult
from paragone.stores.graph.database import Database


def sync_detail_nodes(database: Database, discovery: DiscoveryResult) -> None:
    """Write the differences between the graph and `discovery`. Safe to interrupt at any point."""
    details, links = _build_rows(discovery)
    stored_details = _read_stored_details(database)
    stale_ids = [
        id
        for id, stored in stored_details.items()
        if stored["painting"] != details.get(id, {}).get("painting", "")
    ]
    database.run_in_batches("write/remove_details", stale_ids)
    database.run_in_batches(
        "write/details", [row for id, row in details.items() if stored_details.get(id) != row]
    )
    stored_links = _read_stored_links(database)
    link_keys = {(link.id, link.one, link.other) for link in discovery.links}
    database.run_in_batches(
        "write/remove_detail_matches",
        [
            row
            for id, row in stored_links.items()
            if (id, row["one"], row["other"]) not in link_keys
        ],
    )
    database.run_in_batches(
        "write/detail_matches", [row for id, row in links.items() if stored_links.get(id) != row]
    )
    database.run_statement("write/remove_unused_motifs")


def are_detail_nodes_current(database: Database, discovery: DiscoveryResult) -> bool:
    return _build_rows(discovery) == (_read_stored_details(database), _read_stored_links(database))


def _build_rows(discovery: DiscoveryResult) -> tuple[dict[str, Any], dict[str, Any]]:
    """Return the rows for details and for matches, each by id."""
    motif_ids = {id: motif.id for motif in discovery.motifs for id in motif.detail_ids}
    details = {
        id: {"id": id, "painting": painting_id, "motif": motif_ids.get(id), **box._asdict()}
        for id, painting_id, box in discovery.details
    }
    return details, {link.id: link._asdict() for link in discovery.links}


def _read_stored_details(database: Database) -> dict[str, Any]:
    return {row["id"]: dict(row) for row in database.run_read_statement("read/details")}


def _read_stored_links(database: Database) -> dict[str, Any]:
    return {row["id"]: dict(row) for row in database.run_read_statement("read/detail_matches")}
