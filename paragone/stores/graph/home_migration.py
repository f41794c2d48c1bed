"""Apply the migrations to a home's Neo4j database, safely against a kill at any point.

A large collection does not fit in one transaction. So the upgraded data is first saved to a journal
file, then the home's format version is raised, and then the journal is applied in idempotent
batches and deleted. A run that finds a journal in an upgraded home resumes from it.
"""

import json
from pathlib import Path
from typing import Any

from paragone.home import FORMAT_VERSION, Home, acquire_write_lock, write_atomically
from paragone.stores.graph.database import Database
from paragone.stores.graph.editions import read_current_edition
from paragone.stores.graph.recovery_copies import save_recovery_copy
from paragone.stores.migrations import Documents, migrate_documents

Journal = dict[str, list[dict[str, Any]]]
"""The arguments of `write/migrated_nodes` by label: each node's element id and new properties."""

_JSON_LABELS = "Record", "Source", "Identity"
"""Labels of the nodes that store their document as JSON, in the property `data`."""


def migrate_home_with_lock(database: Database) -> None:
    """Upgrade the home if necessary, for a caller that does not hold its write lock."""
    if needs_migration(database.home):
        with acquire_write_lock(database.home, blocking=True):
            migrate_home(database)


def migrate_home(database: Database) -> None:
    """Upgrade the home if necessary. The caller must hold its write lock."""
    home, journal_path = database.home, _get_journal_path(database.home)
    if journal_path.exists() and home.read_format_version() == FORMAT_VERSION:
        journal = json.loads(journal_path.read_bytes())
    elif home.read_format_version() < FORMAT_VERSION:
        journal = _build_journal(database)
        write_atomically(journal_path, json.dumps(journal).encode(), mode=0o600, durable=True)
        home.write_manifest()
    else:
        return
    for rows in journal.values():
        database.run_in_batches("write/migrated_nodes", rows)
    database.prepare_for_writes()
    if edition := read_current_edition(database):
        save_recovery_copy(database, edition)
    journal_path.unlink()


def _build_journal(database: Database) -> Journal:
    journal: Journal = {}
    for label in ("Edition", "Review", *_JSON_LABELS):
        nodes = database.run_read_statement("read/nodes_to_migrate", label=label)
        journal[label] = [{"elementId": id, "properties": dict(items)} for id, items in nodes]
    properties = {label: [row["properties"] for row in rows] for label, rows in journal.items()}
    json_nodes = [node for label in _JSON_LABELS for node in properties[label]]
    for node in json_nodes:
        node["data"] = json.loads(node["data"])
    records, sources, identities = (
        [node["data"] for node in properties[label]] for label in _JSON_LABELS
    )
    documents = Documents(
        edition=next((node for node in properties["Edition"] if node["number"]), {}),
        records=records,
        sources=sources,
        identities=identities,
        reviews=properties["Review"],
    )
    migrate_documents(documents, database.home.read_format_version())
    for node in json_nodes:
        node["data"] = json.dumps(node["data"], ensure_ascii=False, separators=(",", ":"))
    return journal


def needs_migration(home: Home) -> bool:
    # The version is read first: it is raised only after the journal has been written.
    return home.read_format_version() < FORMAT_VERSION or _get_journal_path(home).exists()


def _get_journal_path(home: Home) -> Path:
    return home.path / "migration.json"
