"""Lock files that indicate process liveness. The OS releases them even after SIGKILL."""

import secrets
from pathlib import Path

from filelock import FileLock, Timeout


class Lease:
    """A uniquely named lock file in `directory`, held until release or process exit.

    Callers must hold one common lock while acquiring or listing leases: a partially acquired
    lease appears expired, and a lease that is being probed appears held.
    """

    def __init__(self, directory: Path) -> None:
        self.name = secrets.token_hex(8)
        self._lock = FileLock(directory / f"{self.name}.lease", thread_local=False)
        self._lock.acquire()

    @property
    def is_held(self) -> bool:
        return self._lock.is_locked

    def release(self) -> None:
        self._lock.release()


def list_active_leases(directory: Path) -> set[str]:
    """Return the names of the held leases in `directory`, and delete the expired lease files."""
    active_names = set()
    for path in directory.glob("*.lease"):
        if is_lock_held(path):
            active_names.add(path.stem)
        else:
            path.unlink(missing_ok=True)
    return active_names


def is_lock_held(lock_file: Path) -> bool:
    try:
        with FileLock(lock_file, blocking=False):
            return False
    except Timeout:
        return True
