"""Connect to the Neo4j server in PARAGONE_NEO4J_URI, or else to the home's local Neo4j."""

import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import Any, Self

import neo4j
from neo4j.exceptions import (
    AuthError,
    ClientError,
    ConfigurationError,
    DatabaseError,
    DatabaseUnavailable,
    DriverError,
    Neo4jError,
    TransientError,
)

from paragone.errors import (
    REPAIR_HINT,
    CorruptStoreError,
    LimitError,
    ParagoneError,
    UnavailableError,
)
from paragone.home import Home
from paragone.progress import Progress, ignore_progress
from paragone.settings import Settings
from paragone.stores.local_neo4j.client import START_TIMEOUT_SECONDS, LocalNeo4jClient
from paragone.stores.local_neo4j.runtime_directory import (
    HOST,
    USER,
    BrowserAccess,
    RuntimeDirectory,
)

DRIVER_OPTIONS: dict[str, Any] = {
    "telemetry_disabled": True,
    "notifications_min_severity": neo4j.NotificationMinimumSeverity.OFF,
}
CONNECT_TIMEOUT_SECONDS = 5
MIN_NEO4J_VERSION = (5, 26)
"""The first version with dynamic labels, which the Cypher statements use."""


@dataclass(frozen=True)
class Connection:
    driver: neo4j.Driver
    database: str
    _local_client: LocalNeo4jClient | None = None

    @property
    def is_local(self) -> bool:
        return self._local_client is not None

    @property
    def browser(self) -> BrowserAccess | None:
        """Neo4j Browser sign-in details, or None for an external server."""
        if self._local_client is None:
            return None
        ports = self._local_client.wait_for_ports()
        return self._local_client.runtime_directory.build_browser_access(ports)

    @contextmanager
    def open_session(self, *, is_read_only: bool) -> Iterator[neo4j.Session]:
        """Open a session. Neo4j's errors are raised as `ParagoneError`s, unless they are bugs."""
        try:
            with self.driver.session(
                database=self.database,
                default_access_mode=neo4j.READ_ACCESS if is_read_only else neo4j.WRITE_ACCESS,
                # In a cluster, the bookmarks make a read wait for this process's earlier writes.
                bookmark_manager=self.driver.execute_query_bookmark_manager,
                fetch_size=-1,
            ) as session:
                yield session
        except (DriverError, Neo4jError) as error:
            if translated_error := _translate_error(error):
                raise translated_error from error
            raise

    def close(self) -> None:
        self.driver.close()
        if self._local_client:
            self._local_client.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def connect(
    home: Home,
    settings: Settings,
    progress: Progress = ignore_progress,
    *,
    check: Callable[[Connection], None] = lambda _: None,
) -> Connection:
    """Connect to Neo4j, checking that it is ready and has GDS.

    `check` may read the database and raise an error. It must not write, since the local Neo4j's
    `ShutdownSnapshot` is deleted only afterwards.
    """
    with ExitStack() as on_failure:
        if settings.neo4j_uri:
            connection = _connect_to_server(settings.neo4j_uri, settings)
            check(on_failure.enter_context(connection))
        else:
            client = LocalNeo4jClient(home, settings)
            on_failure.callback(client.close)
            client.wait_for_ports(progress)
            try:
                connection = _connect_to_local(client)
                check(on_failure.enter_context(connection))
            finally:
                client.delete_snapshot()
        on_failure.pop_all()
    return connection


def create_local_driver(
    runtime_directory: RuntimeDirectory, get_port: Callable[[], int]
) -> neo4j.Driver:
    """`get_port` is called for each new socket, so it can wait for a restart on another port."""
    return neo4j.GraphDatabase.driver(
        f"bolt://{HOST}",
        auth=(USER, runtime_directory.password_file.read_text().strip()),
        resolver=lambda _: [neo4j.Address((HOST, get_port()))],
        connection_acquisition_timeout=START_TIMEOUT_SECONDS,
        **DRIVER_OPTIONS,
    )


def _connect_to_local(client: LocalNeo4jClient) -> Connection:
    password_file = client.runtime_directory.password_file
    with ExitStack() as on_failure:
        driver = create_local_driver(client.runtime_directory, lambda: client.wait_for_ports().bolt)
        on_failure.callback(driver.close)
        try:
            driver.execute_query("RETURN 1", database_="neo4j")
        except AuthError:
            raise UnavailableError(
                f"The local Neo4j rejected the password in {password_file}.\n"
                "Restore the correct password, or delete the file to generate a new one."
            ) from None
        except (DriverError, Neo4jError) as error:
            raise CorruptStoreError(
                f"The local Neo4j is not responding: {error}\n"
                f"See {client.runtime_directory.log_file}. {REPAIR_HINT}"
            ) from None
        on_failure.pop_all()
    return Connection(driver, "neo4j", client)


def _connect_to_server(uri: str, settings: Settings) -> Connection:
    password = settings.neo4j_password
    try:
        driver = neo4j.GraphDatabase.driver(
            uri,
            auth=(settings.neo4j_user, password.get_secret_value()) if password else None,
            connection_timeout=CONNECT_TIMEOUT_SECONDS,
            **DRIVER_OPTIONS,
        )
    except ConfigurationError, ValueError:
        raise UnavailableError(
            "PARAGONE_NEO4J_URI is not a valid Neo4j URI.\n"
            "Use the form bolt://localhost:7687, and set the password in PARAGONE_NEO4J_PASSWORD."
        ) from None
    try:
        with driver.session(database=settings.neo4j_database) as session:
            server_agent = session.run("RETURN gds.version()").consume().server.agent
    except (DriverError, Neo4jError, ValueError) as error:
        driver.close()
        raise UnavailableError(
            f"Neo4j at {uri} {_describe_connection_error(error, settings)}"
        ) from None
    if tuple(map(int, re.findall(r"\d+", server_agent.partition("/")[2]))) < MIN_NEO4J_VERSION:
        driver.close()
        raise UnavailableError(
            f"The server at {uri} is {server_agent}.\n"
            f"Upgrade it to {'.'.join(map(str, MIN_NEO4J_VERSION))} or later."
        )
    return Connection(driver, settings.neo4j_database)


def _describe_connection_error(error: Exception, settings: Settings) -> str:
    match error:
        case AuthError():
            return (
                f"rejected the password of user {settings.neo4j_user}.\n"
                "Check PARAGONE_NEO4J_USER and PARAGONE_NEO4J_PASSWORD."
            )
        case ClientError(code="Neo.ClientError.Database.DatabaseNotFound"):
            return f"has no database {settings.neo4j_database}.\nCheck PARAGONE_NEO4J_DATABASE."
        case ClientError(code="Neo.ClientError.Statement.SyntaxError"):
            return (
                "has no Graph Data Science library.\n"
                "Install that plugin, or unset PARAGONE_NEO4J_URI to use Paragone's own Neo4j."
            )
        case Neo4jError() if "Aura Graph Analytics" in str(error):
            return (
                "has Aura Graph Analytics, which is not supported.\n"
                "Use a server with the Graph Data Science plugin, or unset PARAGONE_NEO4J_URI."
            )
        case Neo4jError():
            return f"cannot be used: {error.message}"
        case _:
            cause = str(error).splitlines()[-1]
            return f"cannot be reached: {cause}\nStart it, or check PARAGONE_NEO4J_URI."


def _translate_error(error: DriverError | Neo4jError) -> ParagoneError | None:
    """Return the user-facing equivalent of `error`, or None if it indicates a bug."""
    code, message = (error.code, error.message) if isinstance(error, Neo4jError) else ("", "")
    is_procedure_failure = code == "Neo.ClientError.Procedure.ProcedureCallFailed"
    # GDS refuses a procedure whose estimated memory exceeds the free heap.
    if "OutOfMemory" in str(code) or (is_procedure_failure and "memory" in str(message).lower()):
        return LimitError(
            "Neo4j has reached its memory limit.\n"
            "Raise PARAGONE_NEO4J_HEAP, or server.memory.heap.max_size on your own server."
        )
    if is_procedure_failure:
        return ParagoneError(
            f"Neo4j's Graph Data Science library failed: {message}\n"
            "See Neo4j's log, then try again."
        )
    if isinstance(error, DatabaseError | DatabaseUnavailable):
        return CorruptStoreError(f"Neo4j cannot use its database: {message}\n{REPAIR_HINT}")
    if isinstance(error, DriverError | TransientError):
        return UnavailableError(
            "Neo4j is not responding. Check that it is running, then try again."
        )
    return None
