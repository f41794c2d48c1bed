"""Run the application under uvicorn."""

import logging
import multiprocessing
import os
import socket
import sys
import threading
from collections.abc import Callable
from contextlib import ExitStack, suppress
from tempfile import TemporaryDirectory

import uvicorn

from paragone.allocator import configure_allocator
from paragone.collection import Collection
from paragone.errors import ParagoneError, UnavailableError
from paragone.home import Home
from paragone.processes import terminate_with_parent
from paragone.server_state import get_owner_token, register_server
from paragone.settings import Settings
from paragone_graphql.http_protocol import BoundedHttpProtocol
from paragone_graphql.query_process import QueryProcess
from paragone_graphql.warm_up import warm_caches

logger = logging.getLogger(__name__)


def create_listener(host: str, port: int) -> socket.socket:
    """Bind a listening socket; call before slow startup work. `port` 0 selects a free port."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0]
        raise UnavailableError(
            f"Cannot listen on {host} port {port}: {cause}.\nChoose another with --port."
        ) from None


def serve_app(
    collection: Collection,
    listener: socket.socket,
    on_ready: Callable[[str, str], None],
    on_connected: Callable[[], None],
    worker_count: int | None,
    configure_process: Callable[[], None],
) -> None:
    """Serve until interrupted. Call `on_ready(url, owner_token)` before handling requests.

    Call `on_connected` once Neo4j is running. Stop, and raise the error, if it cannot be used.
    If `worker_count` is None, there is one worker, which starts a `QueryProcess` when it is busy.
    Each additional process first calls `configure_process`, which must be picklable.
    """
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    url = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
    token = get_owner_token(collection.home, collection.settings)
    worker_args = collection.home, collection.settings, listener, token, configure_process
    query_process = None if worker_count else QueryProcess(collection, configure_process)
    worker_count = worker_count or 1
    with ExitStack() as stack:
        if worker_count > 1:
            metrics_directory = TemporaryDirectory(prefix="paragone-", ignore_cleanup_errors=True)
            os.environ["PROMETHEUS_MULTIPROC_DIR"] = stack.enter_context(metrics_directory)
        for _ in range(worker_count - 1):
            multiprocessing.get_context("spawn").Process(
                target=_run_worker, args=worker_args, daemon=True
            ).start()
        stack.enter_context(register_server(collection.home, url))
        on_ready(url, token)
        _run_uvicorn(collection, listener, token, on_connected, query_process)


def _run_worker(
    home: Home,
    settings: Settings,
    listener: socket.socket,
    token: str,
    configure_process: Callable[[], None],
) -> None:
    """Run a worker on the shared `listener`. It exits with its parent, even after SIGKILL."""

    terminate_with_parent()
    configure_process()
    with Collection(home, settings) as collection:
        _run_uvicorn(collection, listener, token)


def _run_uvicorn(
    collection: Collection,
    listener: socket.socket,
    token: str,
    on_connected: Callable[[], None] = lambda: None,
    query_process: QueryProcess | None = None,
) -> None:
    # Import late: prometheus_client reads PROMETHEUS_MULTIPROC_DIR at import time.
    from paragone_graphql.app import create_app

    # A cheap request reacquires the GIL dozens of times, and waits this long for each busy thread.
    sys.setswitchinterval(0.001)
    configure_allocator()
    logger.info("Process %d is serving %s", os.getpid(), collection.home.path)
    config = uvicorn.Config(
        create_app(collection, token, query_process),
        http=BoundedHttpProtocol,
        log_level="warning",
        access_log=False,
        server_header=False,
        headers=[("X-Content-Type-Options", "nosniff")],
        timeout_graceful_shutdown=5,
    )
    server, errors = uvicorn.Server(config), list[ParagoneError]()

    def finish_startup() -> None:
        # Neo4j starts last, because it would take the cores from the first requests.
        warm_caches(collection)
        try:
            collection.database.connect()
        except ParagoneError as error:
            errors.append(error)
            server.should_exit = True
        else:
            on_connected()

    threading.Thread(target=finish_startup, daemon=True).start()
    with suppress(KeyboardInterrupt):
        server.run([listener])
    if errors:
        raise errors[0]
