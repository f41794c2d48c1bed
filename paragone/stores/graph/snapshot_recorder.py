"""Record a `ShutdownSnapshot`. The supervisor runs this just before it stops an idle Neo4j.

python -m paragone.stores.graph.snapshot_recorder HOME BOLT_PORT
"""

import sys
from pathlib import Path

from paragone.home import Home
from paragone.stores.connection import Connection, create_local_driver
from paragone.stores.graph.database import Database
from paragone.stores.graph.graph_cache import read_cached_edition
from paragone.stores.graph.home_migration import needs_migration
from paragone.stores.local_neo4j.runtime_directory import RuntimeDirectory
from paragone.stores.local_neo4j.shutdown_snapshot import ShutdownSnapshot
from paragone_cypher import load_statement

RECORDED_STATEMENTS = (
    *("read/owner", "read/owned_counts"),
    *("read/version", "read/edition", "read/reviews", "read/sources"),
)
"""What a `Collection` needs to check the database and to load a view."""


def stage_snapshot(database: Database) -> None:
    snapshot = ShutdownSnapshot(RuntimeDirectory(database.home.neo4j))

    def stage_results(*_: object) -> None:
        for name in RECORDED_STATEMENTS:
            rows = database.run_read_statement(name)
            snapshot.stage_result(load_statement(name), database.home.id, rows)

    # The lock waits for a commit that a killed client has left in progress.
    database.run_with_lock(stage_results)
    read_cached_edition(database)


def main(home_path: str, bolt_port: str) -> None:
    home = Home.open(Path(home_path))
    if needs_migration(home):
        sys.exit("The home has not been migrated.")
    driver = create_local_driver(RuntimeDirectory(home.neo4j), lambda: int(bolt_port))
    with Connection(driver, "neo4j") as connection:
        stage_snapshot(Database(connection, home))


if __name__ == "__main__":
    main(*sys.argv[1:])
