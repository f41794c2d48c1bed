"""The local Neo4j's directory, with the lock and state files of the supervisor and clients."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from filelock import BaseFileLock, FileLock

from paragone.home import write_atomically

HOST = "127.0.0.1"
USER = "neo4j"


class Ports(NamedTuple):
    bolt: int
    http: int


@dataclass(frozen=True)
class BrowserAccess:
    """The Neo4j Browser URL and the values for its sign-in form."""

    url: str
    bolt_uri: str
    user: str
    password_file: Path


@dataclass(frozen=True)
class RuntimeDirectory:
    path: Path

    @property
    def password_file(self) -> Path:
        return self.path / "password"

    @property
    def config_file(self) -> Path:
        return self.path / "conf" / "neo4j.conf"

    @property
    def log_file(self) -> Path:
        """Neo4j's stdout and stderr since its last start."""
        return self.path / "neo4j.log"

    @property
    def supervisor_lock_file(self) -> Path:
        return self.path / "run" / "keeper.lock"

    @property
    def lease_directory(self) -> Path:
        return self.path / "run" / "clients"

    @property
    def _state_file(self) -> Path:
        return self.path / "run" / "state.json"

    def create_lease_lock(self) -> BaseFileLock:
        """Return the lock to hold while acquiring, releasing or listing leases.

        It prevents Neo4j from stopping while a client is connecting.
        """
        return FileLock(self.path / "run" / "door.lock", poll_interval=0.005)

    def move_and_stop(self, destination: Path) -> None:
        """Rename the directory, and wait until its supervisor has noticed and killed Neo4j."""
        self.path.rename(destination)
        with FileLock(RuntimeDirectory(destination).supervisor_lock_file):
            pass

    def build_browser_access(self, ports: Ports) -> BrowserAccess:
        url, bolt_uri = f"http://{HOST}:{ports.http}/browser/", f"bolt://{HOST}:{ports.bolt}"
        return BrowserAccess(url, bolt_uri, USER, self.password_file)

    def read_configured_ports(self) -> Ports | None:
        """Return the ports of Neo4j's last start. It uses them again if they are free."""
        config = self.config_file.read_text() if self.config_file.exists() else ""
        ports = re.findall(r"listen_address=.+:(\d+)", config)
        return Ports(*map(int, ports)) if ports else None

    def write_ports(self, ports: Ports) -> None:
        write_atomically(
            self._state_file, json.dumps({"ports": ports, "path": str(self.path)}).encode()
        )

    def clear_ports(self) -> None:
        self._state_file.unlink(missing_ok=True)

    def read_ports(self) -> Ports | None:
        """Return Neo4j's ports, or None if it is not ready, has moved or has no password file."""
        try:
            state = json.loads(self._state_file.read_bytes())
        except FileNotFoundError:
            return None
        is_valid = state["path"] == str(self.path) and self.password_file.exists()
        return Ports(*state["ports"]) if is_valid else None
