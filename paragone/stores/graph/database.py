"""Runs the statements of `paragone_cypher` on one home's database."""

import logging
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import batched
from typing import TYPE_CHECKING, Any

from paragone.errors import HomeError, UnavailableError
from paragone.home import Home
from paragone_cypher import load_statement

if TYPE_CHECKING:
    import neo4j

    from paragone.stores.connection import Connection

logger = logging.getLogger(__name__)

BATCH_SIZE = 2000
SCHEMA_STATEMENTS = (
    "detail_ids",
    "motif_ids",
    "artist_ids",
    "painting_ids",
    "painting_vectors",
    "style_names",
    "record_ids",
    "review_ids",
    "review_revisions",
)


@dataclass(frozen=True)
class Transaction:
    """A transaction that holds the write lock on the `Edition` node."""

    driver_transaction: neo4j.ManagedTransaction
    home_id: str

    def run_statement(self, name: str, /, **parameters: object) -> list[Any]:
        """Run the statement `name` and return the values of its first column."""
        logger.debug("Running %s under the write lock", name)
        return self.driver_transaction.run(
            load_statement(name), parameters, home=self.home_id
        ).value()


class Database:
    def __init__(self, connection: Connection, home: Home) -> None:
        self._connection, self.home = connection, home

    @property
    def connection(self) -> Connection:
        return self._connection

    def run_statement(self, name: str, /, **parameters: object) -> list[neo4j.Record]:
        """Run the statement `name` in an auto-commit transaction."""
        return self._run(name, parameters, is_read_only=False)

    def run_read_statement(self, name: str, /, **parameters: object) -> list[Any]:
        """Run the statement `name` in read mode, retrying once in case Neo4j has restarted."""
        try:
            return self._run(name, parameters, is_read_only=True)
        except UnavailableError:
            return self._run(name, parameters, is_read_only=True)

    def read_values(self, name: str, /, **parameters: object) -> list[Any]:
        """Run the read-only statement `name` and return the values of its first column."""
        return [row[0] for row in self.run_read_statement(name, **parameters)]

    def run_in_batches(self, name: str, rows: Iterable[object], **parameters: object) -> None:
        """Run `name` on each batch of `rows` in order, building one while Neo4j writes another."""
        with ThreadPoolExecutor(1) as executor:
            write = None
            for batch in batched(rows, BATCH_SIZE, strict=False):
                if write:
                    write.result()
                write = executor.submit(self.run_statement, name, rows=batch, **parameters)
            if write:
                write.result()

    def run_with_lock[T](self, callback: Callable[[Transaction, dict[str, Any]], T]) -> T:
        """Call `callback` with a transaction and the locked `Edition` node's properties.

        The lock serialises writers. Readers never take it, so they need no write access.
        """

        def lock_and_run(driver_transaction: neo4j.ManagedTransaction) -> T:
            transaction = Transaction(driver_transaction, self.home.id)
            return callback(
                transaction, next(iter(transaction.run_statement("write/lock")), {"number": 0})
            )

        with self.connection.open_session(is_read_only=False) as session:
            return session.execute_write(lock_and_run)

    def is_healthy(self) -> bool:
        try:
            self.run_read_statement("read/version")
        except UnavailableError:
            return False
        return True

    def check_owner(self) -> None:
        """Raise `HomeError` if the database contains another home's data or foreign nodes."""
        [(owner, has_nodes)] = self.run_read_statement("read/owner")
        # The local Neo4j belongs to this home, even if the Edition node has been deleted.
        if has_nodes and owner != self.home.id and (owner or not self.connection.is_local):
            contents = "another Paragone home" if owner else "other data with Paragone's labels"
            raise HomeError(
                f"The Neo4j database {self.connection.database!r} contains {contents}, "
                f"so {self.home.path} cannot use it.\n"
                "Pass its home as --home, or set PARAGONE_NEO4J_DATABASE to an empty database."
            )

    def prepare_for_writes(self) -> None:
        """Check ownership, create the schema and record this home as the database's owner."""
        self.check_owner()
        for name in SCHEMA_STATEMENTS:
            self.run_statement(f"schema/{name}")
        self.run_statement("write/set_owner", homePath=str(self.home.path.resolve()))

    def _run(
        self, name: str, parameters: dict[str, Any], *, is_read_only: bool
    ) -> list[neo4j.Record]:
        logger.debug("Running %s", name)
        with self.connection.open_session(is_read_only=is_read_only) as session:
            return list(session.run(load_statement(name), parameters, home=self.home.id))
