"""The detached process that runs a home's Neo4j while it has clients.

python -m paragone.stores.local_neo4j.supervisor HOME INSTALLATION HEAP_SIZE IDLE_TIMEOUT
"""

import subprocess
import sys
import time
from pathlib import Path

from filelock import FileLock, Timeout

from paragone.errors import UnavailableError
from paragone.home import Home
from paragone.stores.leases import list_active_leases
from paragone.stores.local_neo4j.runtime_directory import RuntimeDirectory
from paragone.stores.local_neo4j.server import Neo4jProcess, select_java_options
from paragone.stores.local_neo4j.shutdown_snapshot import ShutdownSnapshot

POLL_INTERVAL_SECONDS = 0.1
MAX_START_ATTEMPTS = 2
"""Another process may bind a port after it is chosen and before Neo4j binds it."""
RECORDING_TIMEOUT_SECONDS = 60


class HomeMovedError(Exception):
    """The home has been moved or deleted."""


class Supervisor:
    def __init__(
        self,
        home: Home,
        runtime_directory: RuntimeDirectory,
        installation: Path,
        heap_size: str,
        idle_timeout: float,
    ) -> None:
        self._home = home
        self._runtime_directory = runtime_directory
        self._snapshot = ShutdownSnapshot(runtime_directory)
        self._installation = installation
        self._java_options = select_java_options(home, heap_size)
        self._idle_timeout = idle_timeout
        self._inode = runtime_directory.path.stat().st_ino
        self._last_active_time = time.monotonic()

    def run_until_idle(self) -> None:
        """Run Neo4j, restarting it on exit, until no lease is held for `idle_timeout` seconds."""
        failure_count = 0
        while self._should_run():
            server = Neo4jProcess(self._runtime_directory, self._installation, self._java_options)
            try:
                failure_count = 0 if self._monitor_server(server) else failure_count + 1
            finally:
                # If the home moved, Neo4j must not write to the old paths. Killing it is safe:
                # its transaction log contains every commit.
                server.kill()
            if failure_count == MAX_START_ATTEMPTS:
                raise UnavailableError(server.read_failure_reason())

    def _monitor_server(self, server: Neo4jProcess) -> bool:
        """Monitor `server` until it exits or must stop, and return whether it became ready."""
        is_ready = False
        while server.is_running():
            if not self._should_run() and (not is_ready or self._stop_with_snapshot(server)):
                break
            if not is_ready and (is_ready := server.is_ready()):
                self._runtime_directory.write_ports(server.ports)
            if not self._runtime_directory.password_file.exists():
                break  # A restart generates a new password.
            time.sleep(POLL_INTERVAL_SECONDS)
        self._runtime_directory.clear_ports()
        server.stop()
        return is_ready

    def _stop_with_snapshot(self, server: Neo4jProcess) -> bool:
        """Record a snapshot and stop `server`. Return False if a client has arrived meanwhile."""
        with self._snapshot.create_lock():
            self._snapshot.delete()
            is_staged = self._stage_snapshot(server)
            if self._should_run():
                self._runtime_directory.write_ports(server.ports)
                return False
            server.stop()
            if is_staged:
                self._snapshot.commit()
        return True

    def _stage_snapshot(self, server: Neo4jProcess) -> bool:
        """Run the recorder, in another process so that the supervisor stays small."""
        module = "paragone.stores.graph.snapshot_recorder"
        command = [
            sys.executable,
            "-P",
            "-m",
            module,
            *map(str, (self._home.path, server.ports.bolt)),
        ]
        deadline = time.monotonic() + RECORDING_TIMEOUT_SECONDS
        with (
            self._runtime_directory.log_file.with_name("snapshot.log").open("wb") as log,
            subprocess.Popen(command, stderr=log) as recorder,
        ):
            try:
                while recorder.poll() is None and time.monotonic() < deadline:
                    if self._should_run():
                        break
                    time.sleep(POLL_INTERVAL_SECONDS)
            finally:
                recorder.kill()
        return recorder.returncode == 0

    def _should_run(self) -> bool:
        if (
            not self._runtime_directory.supervisor_lock_file.exists()
            or self._runtime_directory.path.stat().st_ino != self._inode
        ):
            raise HomeMovedError
        with self._runtime_directory.create_lease_lock():
            if list_active_leases(self._runtime_directory.lease_directory):
                self._last_active_time = time.monotonic()
            elif time.monotonic() - self._last_active_time >= self._idle_timeout:
                self._runtime_directory.clear_ports()
                return False
        return True


def main(home_path: str, installation: str, heap_size: str, idle_timeout: str) -> None:
    home = Home.open(Path(home_path))
    runtime_directory = RuntimeDirectory(home.neo4j.resolve())
    snapshot = ShutdownSnapshot(runtime_directory)
    lock = FileLock(runtime_directory.supervisor_lock_file, blocking=False)
    try:
        with snapshot.create_lock(), runtime_directory.create_lease_lock():
            lock.acquire()
            runtime_directory.clear_ports()
            snapshot.delete_if_invalid()
        Supervisor(
            home, runtime_directory, Path(installation), heap_size, float(idle_timeout)
        ).run_until_idle()
    except Timeout, HomeMovedError:
        pass  # Another supervisor holds the lock, or the home was moved or deleted.
    except (UnavailableError, OSError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main(*sys.argv[1:])
