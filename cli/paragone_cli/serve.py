"""`paragone serve`."""

import gc
import logging
import socket
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Annotated

from typer import Option

from paragone_cli.logs import configure_logging, enable_request_log, get_log_levels
from paragone_cli.options import HomeOption, HostOption, PortOption
from paragone_cli.terminal import print_message, show_progress_bar

if TYPE_CHECKING:
    from paragone.collection import Collection
    from paragone.settings import Settings
    from paragone.stores.local_neo4j.runtime_directory import BrowserAccess


def run_server(
    host: HostOption = "127.0.0.1",
    port: PortOption = 8000,
    workers: Annotated[
        int | None,
        Option(
            min=1,
            help="Worker processes; use up to one per core. "
            "Default: one, which starts a second process for light queries when it is busy.",
        ),
    ] = None,
    request_log: Annotated[
        bool, Option("--request-log", help="Log one line per request to standard error.")
    ] = False,
    home: HomeOption = None,
) -> None:
    """Serve the GraphQL API, the explorer and linked data."""
    from paragone.settings import load_settings
    from paragone_graphql.server import create_listener

    if request_log:
        enable_request_log()
    with create_listener(host, port) as listener:
        serve_collection(listener, load_settings(home), worker_count=workers)


def serve_collection(
    listener: socket.socket,
    settings: Settings,
    on_ready: Callable[[Collection, str], None] | None = None,
    worker_count: int | None = None,
) -> None:
    """Serve on `listener`. `on_ready(collection, url)` may print additional startup output."""
    from paragone.collection import Collection
    from paragone.home import Home
    from paragone_graphql import server

    def print_urls(url: str, token: str) -> None:
        print_message(f"Explorer       {url}/")
        print_message(f"GraphQL        {url}/graphql")
        # Do not print a token set in the environment: the user has it, and it must not be logged.
        displayed_token = "(the value of PARAGONE_TOKEN)" if settings.token else token
        print_message(f"To review      {url}/#token={displayed_token}")
        _print_browser_access(expected_browser)
        if is_starting:
            print_message("Neo4j is starting. Queries are answered now; reviews wait for it.")
        if on_ready:
            on_ready(collection, url)
        print_message("Press Ctrl+C to stop.")

    def print_connected() -> None:
        if is_starting:
            print_message("Neo4j has started.")
            if (browser := collection.database.connection.browser) != expected_browser:
                _print_browser_access(browser)

    with show_progress_bar() as progress:
        collection = Collection(Home.create(settings.home), settings, progress)
    with collection:
        is_starting = not collection.database.is_connected
        expected_browser = collection.database.predict_browser_access()
        configure_worker = partial(_configure_worker, gc.get_threshold(), get_log_levels())
        server.serve_app(
            collection, listener, print_urls, print_connected, worker_count, configure_worker
        )


def _print_browser_access(browser: BrowserAccess | None) -> None:
    if browser:
        print_message(f"Neo4j Browser  {browser.url}?dbms={browser.bolt_uri}")
        print_message(
            f"               as {browser.user}, with the password in {browser.password_file}"
        )


def _configure_worker(gc_thresholds: tuple[int, ...], log_levels: dict[str, int]) -> None:
    """Apply the parent's settings, which a spawned process does not inherit."""
    gc.set_threshold(*gc_thresholds)
    configure_logging()
    for name, level in log_levels.items():
        logging.getLogger(name).setLevel(level)
