"""A second process that runs light queries while the server has a backlog of them.

Python runs one thread at a time, so a server process uses one core. A second full worker would
have its own encoders and admission budgets, and so double the memory that an overload can take.
This process only executes queries that the server has already admitted.
"""

import logging
import multiprocessing
import os
import pickle
import signal
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from pathlib import Path
from queue import Empty, SimpleQueue

import psutil

from paragone.collection import Collection
from paragone.home import Home
from paragone.settings import Settings
from paragone_graphql import limits
from paragone_graphql.context import Context
from paragone_graphql.operations import Operation
from paragone_graphql.schema import EncodedResult, encode_result, execute_operation
from paragone_graphql.warm_up import warm_caches

logger = logging.getLogger(__name__)

MIN_BACKLOG = 8
"""The waiting queries that start the process. One browser sends at most six at a time."""
CONNECTION_COUNT = 2
"""With two, the process has its next query before it finishes the current one."""
RESTART_INTERVAL_SECONDS = 60
CGROUP_MEMORY_LIMIT_FILE = Path("/sys/fs/cgroup/memory.max")


class QueryProcess:
    """Starts on demand, and exits with the server. If it fails, the server runs its queries."""

    def __init__(self, collection: Collection, configure_process: Callable[[], None]) -> None:
        self._arguments = collection.home, collection.settings, configure_process
        self._idle_connections = SimpleQueue[Connection]()
        self._process: multiprocessing.process.BaseProcess | None = None
        self._next_start_time = time.monotonic()

    def start_if_needed(self, backlog: int) -> None:
        """Call this from one thread only. It does not block."""
        if backlog < MIN_BACKLOG or time.monotonic() < self._next_start_time:
            return
        self._next_start_time = time.monotonic() + RESTART_INTERVAL_SECONDS
        if not (self._process and self._process.is_alive()) and has_spare_resources():
            threading.Thread(target=self._start, daemon=True).start()

    def try_execute(self, operation: Operation, context: Context) -> EncodedResult | None:
        """Return the result, or None if the process is not running, is busy or has failed."""
        try:
            request = pickle.dumps((operation, context.uri_builder.base_url, context.user))
            connection = self._idle_connections.get_nowait()
        except Empty, RecursionError:
            return None
        with suppress(OSError, EOFError):
            connection.send_bytes(request)
            if connection.poll(limits.TIMEOUT_SECONDS):
                result: EncodedResult = connection.recv()
                self._idle_connections.put(connection)
                return result
        logger.warning("The query process has stopped responding.")
        connection.close()
        if self._process:
            self._process.kill()
        return None

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")
        connections, child_ends = zip(
            *(context.Pipe() for _ in range(CONNECTION_COUNT)), strict=True
        )
        self._process = context.Process(
            target=_serve_queries, args=(child_ends, *self._arguments), daemon=True
        )
        # Discard the connections to a previous process, which would kill this one when they fail.
        self._idle_connections = SimpleQueue()
        self._process.start()
        for child_end in child_ends:
            child_end.close()
        with suppress(OSError, EOFError):
            connections[0].recv()
            logger.info("Process %s is running light queries", self._process.pid)
            for connection in connections:
                self._idle_connections.put(connection)


def has_spare_resources() -> bool:
    """Return whether there is a second core, and free memory for twice this process's size."""
    free_bytes = psutil.virtual_memory().available
    with suppress(OSError, ValueError):  # The file is absent, or the limit is "max".
        # A container's usage includes its page cache, so assume that half of its limit is free.
        free_bytes = min(free_bytes, int(CGROUP_MEMORY_LIMIT_FILE.read_text()) // 2)
    has_memory: bool = free_bytes > 2 * psutil.Process().memory_info().rss
    return has_memory and (os.process_cpu_count() or 1) > 1


def _serve_queries(
    connections: Sequence[Connection],
    home: Home,
    settings: Settings,
    configure_process: Callable[[], None],
) -> None:
    """Answer queries until the server closes `connections`, as its exit does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    configure_process()
    with suppress(EOFError, ConnectionError), Collection(home, settings) as collection:
        warm_caches(collection)
        connections[0].send("ready")
        while True:
            ready = wait(connections)
            for connection in filter(ready.__contains__, connections):
                operation, base_url, user = connection.recv()
                context = Context(collection, base_url, user=user)
                connection.send(encode_result(execute_operation(operation, context)))
