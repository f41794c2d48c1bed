"""Client of the local Neo4j: holds a lease and starts the supervisor on demand."""

import logging
import subprocess
import sys
import threading
import time
from concurrent.futures import Future
from typing import Any

from paragone.errors import REPAIR_HINT, CorruptStoreError, UnavailableError
from paragone.home import Home
from paragone.progress import Progress, ignore_progress
from paragone.settings import Settings
from paragone.stores.leases import Lease, is_lock_held
from paragone.stores.local_neo4j.runtime_directory import Ports, RuntimeDirectory
from paragone.stores.local_neo4j.shutdown_snapshot import ShutdownSnapshot

logger = logging.getLogger(__name__)

START_TIMEOUT_SECONDS = 300

if sys.platform == "win32":
    DETACH_OPTIONS: dict[str, Any] = {"creationflags": subprocess.DETACHED_PROCESS}
else:
    DETACH_OPTIONS: dict[str, Any] = {"start_new_session": True}


class LocalNeo4jClient:
    """Keeps Neo4j running until `close` is called or this process exits."""

    def __init__(self, home: Home, settings: Settings) -> None:
        self.runtime_directory = RuntimeDirectory(home.neo4j.resolve())
        self._home, self._settings = home, settings
        self._startup_lock = threading.Lock()
        with self.runtime_directory.create_lease_lock():
            self._lease = Lease(self.runtime_directory.lease_directory)

    def wait_for_ports(self, progress: Progress = ignore_progress) -> Ports:
        """Wait until Neo4j is ready and return its ports, starting or restarting it if needed."""
        deadline = time.monotonic() + START_TIMEOUT_SECONDS
        exit_message: Future[str] | None = None
        with self._startup_lock:
            while time.monotonic() < deadline:
                is_supervised, ports = self._read_status()
                if ports:
                    if exit_message:
                        progress("Starting Neo4j", 1, 1)
                    return ports
                if exit_message and exit_message.done() and exit_message.result():
                    raise self._build_start_error(exit_message.result())
                if not is_supervised and (exit_message is None or exit_message.done()):
                    exit_message = self._start_supervisor(progress)
                    deadline = time.monotonic() + START_TIMEOUT_SECONDS
                time.sleep(0.05)
        raise self._build_start_error(f"timed out after {START_TIMEOUT_SECONDS} s")

    def delete_snapshot(self) -> None:
        """Call this after Neo4j has started, and before the first write."""
        snapshot = ShutdownSnapshot(self.runtime_directory)
        with snapshot.create_lock():
            snapshot.delete()

    def close(self) -> None:
        self._lease.release()

    def _read_status(self) -> tuple[bool, Ports | None]:
        if not self._lease.is_held:
            raise UnavailableError("The connection to the local Neo4j has been closed.")
        if not self.runtime_directory.lease_directory.is_dir():
            raise UnavailableError(
                f"{self.runtime_directory.path} was moved or deleted while it was in use.\n"
                "Run the command again with --home set to the home's new path."
            )
        with self.runtime_directory.create_lease_lock():
            is_supervised = is_lock_held(self.runtime_directory.supervisor_lock_file)
            return is_supervised, self.runtime_directory.read_ports() if is_supervised else None

    def _start_supervisor(self, progress: Progress) -> Future[str]:
        """Start a supervisor and return a future of its error message ("" if it has none)."""
        from paragone.stores.local_neo4j.jars import install_jars  # Lazy: only startup needs httpx.

        installation = install_jars(self._settings, progress)
        progress("Starting Neo4j", 0, None)
        logger.info("Starting the local Neo4j; its log is %s", self.runtime_directory.log_file)
        heap = self._settings.neo4j_heap or _compute_default_heap_size()
        linger = self._settings.neo4j_linger
        arguments = map(str, (self._home.path.resolve(), installation, heap, linger))
        supervisor = subprocess.Popen(
            [sys.executable, "-P", "-m", "paragone.stores.local_neo4j.supervisor", *arguments],
            cwd=installation,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
            errors="replace",
            **DETACH_OPTIONS,
        )
        exit_message: Future[str] = Future()

        def wait_for_exit() -> None:
            _, stderr = supervisor.communicate()
            exit_message.set_result(stderr.strip() if supervisor.returncode > 0 else "")

        threading.Thread(target=wait_for_exit, name="neo4j-supervisor", daemon=True).start()
        return exit_message

    def _build_start_error(self, cause: str) -> CorruptStoreError:
        return CorruptStoreError(
            f"The local Neo4j did not start: {cause.rstrip('.')}.\n"
            f"See {self.runtime_directory.log_file}. {REPAIR_HINT}"
        )


def _compute_default_heap_size() -> str:
    """Return a quarter of the memory, and at least 1 GB. The JVM allocates only what it needs."""
    import psutil

    return f"{max(psutil.virtual_memory().total // 4 // 2**20, 1024)}m"
