"""Quantised patch features: one file per image digest, shared by all editions."""

import hashlib
from io import BytesIO
from pathlib import Path

import numpy as np

from paragone.analysis.details import GRID_FORMAT, Grid
from paragone.errors import HomeError
from paragone.home import Home, write_atomically
from paragone.vision.patch_encoding import PATCH_ENCODER_DEFINITION

GRID_FINGERPRINT = hashlib.sha256(
    f"{PATCH_ENCODER_DEFINITION}\n{GRID_FORMAT}".encode()
).hexdigest()[:16]


class GridCache:
    def __init__(self, home: Home) -> None:
        self.directory = home.features / f"patches-{GRID_FINGERPRINT}"

    def get_path(self, digest: str) -> Path:
        return self.directory / digest[:2] / f"{digest}.npy"

    def has_grid(self, digest: str) -> bool:
        """Return whether the grid's file has content. A power failure can leave it empty."""
        path = self.get_path(digest)
        return path.is_file() and path.stat().st_size > 0

    def is_readable(self, digest: str) -> bool:
        try:
            self.read_grid(digest)
        except HomeError:
            return False
        return True

    def read_grid(self, digest: str) -> Grid:
        """Read the whole file: it is small, so memory-mapping it would take longer."""
        try:
            return np.asarray(np.load(self.get_path(digest)))
        except (OSError, ValueError, EOFError) as error:
            raise HomeError(
                "A file of the detail index is missing or damaged.\n"
                "Rebuild it with `paragone verify --repair`."
            ) from error

    def write_grid(self, digest: str, grid: Grid) -> None:
        np.save(content := BytesIO(), grid)
        write_atomically(self.get_path(digest), content.getvalue())
