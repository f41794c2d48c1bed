"""A reader's database, which starts the local Neo4j only for what its snapshot cannot answer."""

import threading
from typing import TYPE_CHECKING, Any, override

from paragone.cancellation import check_cancelled
from paragone.errors import ParagoneError, UnavailableError
from paragone.home import Home
from paragone.progress import Progress, ignore_progress
from paragone.settings import Settings
from paragone.stores.graph.database import Database
from paragone.stores.graph.home_migration import migrate_home_with_lock
from paragone.stores.graph.integrity import check_database
from paragone.stores.local_neo4j.runtime_directory import BrowserAccess, RuntimeDirectory
from paragone.stores.local_neo4j.shutdown_snapshot import ShutdownSnapshot
from paragone_cypher import load_statement

if TYPE_CHECKING:
    from paragone.stores.connection import Connection


class LazyDatabase(Database):
    """Checked against the home when it is opened, and again when it connects."""

    def __init__(self, home: Home, settings: Settings, progress: Progress) -> None:
        self.home, self._settings = home, settings
        self._snapshot = ShutdownSnapshot(RuntimeDirectory(home.neo4j))
        self._checked_connection: Connection | None = None
        self._connect_lock = threading.Lock()
        self._is_closed = False
        try:
            if self._read_snapshot("read/version") is None:
                self.connect(progress)
            else:
                check_database(self, settings)
            migrate_home_with_lock(self)
        except BaseException:
            self.close()
            raise

    @property
    @override
    def connection(self) -> Connection:
        if self._checked_connection:
            return self._checked_connection
        connection = self.connect()
        check_cancelled()  # A request that timed out while Neo4j started must not write.
        return connection

    @property
    def is_connected(self) -> bool:
        return self._checked_connection is not None

    @property
    def is_connecting(self) -> bool:
        return self._connect_lock.locked() and not self.is_connected

    def connect(self, progress: Progress = ignore_progress) -> Connection:
        """Return the connection, first waiting for Neo4j to start if necessary."""
        with self._connect_lock:
            if not (self._checked_connection or self._is_closed):
                self._checked_connection = self._open_connection(progress)
            if self._is_closed or not self._checked_connection:
                self.close()
                raise UnavailableError("The collection has been closed.")
            return self._checked_connection

    @override
    def run_read_statement(self, name: str, /, **parameters: object) -> list[Any]:
        rows = None if self.is_connected or parameters else self._read_snapshot(name)
        return super().run_read_statement(name, **parameters) if rows is None else rows

    @override
    def is_healthy(self) -> bool:
        try:
            self.connect()
        except ParagoneError:
            return False
        return super().is_healthy()

    def predict_browser_access(self) -> BrowserAccess | None:
        """As `connection.browser`, but until Neo4j has started, assume that it keeps its ports."""
        if self.is_connected:
            return self.connection.browser
        runtime_directory = RuntimeDirectory(self.home.neo4j.resolve())
        ports = runtime_directory.read_configured_ports()
        return runtime_directory.build_browser_access(ports) if ports else None

    def close(self) -> None:
        self._is_closed = True
        if self._checked_connection:
            self._checked_connection.close()

    def _read_snapshot(self, name: str) -> list[Any] | None:
        if self._settings.neo4j_uri or self._is_closed:
            return None
        return self._snapshot.read_result(load_statement(name), self.home.id)

    def _open_connection(self, progress: Progress) -> Connection:
        # Importing Neo4j's driver takes longer than most queries.
        from paragone.stores.connection import connect

        Home.open(self.home.path)  # Do not start Neo4j in a home that has been moved or deleted.
        # The first statements take seconds, during which other readers still use the snapshot.
        return connect(
            self.home,
            self._settings,
            progress,
            check=lambda connection: check_database(
                Database(connection, self.home), self._settings
            ),
        )
