"""Copy a Qdrant Edge shard's directory cheaply."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

IMMUTABLE_FILE_NAMES = {
    *("matrix.dat", "quantized.data", "links_compressed.bin"),
    *("point_to_values.bin", "values_to_points.bin"),
}
"""The large files of an indexed segment that Qdrant lists as immutable, and only ever deletes."""

_ZERO_BLOCK = bytes(1 << 16)


def copy_shard(source: Path, target: Path) -> None:
    """Create `target`, which can be updated without affecting `source`."""
    shutil.copytree(source, target, copy_function=_link_or_copy_file)


def _link_or_copy_file(source: str, target: str) -> None:
    if Path(source).name in IMMUTABLE_FILE_NAMES:
        with suppress(OSError):  # Some file systems have no hard links.
            Path(target).hardlink_to(source)
            return
    _copy_sparse_file(Path(source), Path(target))


def _copy_sparse_file(source: Path, target: Path) -> None:
    """Preserve holes: Edge preallocates over 100 MB of sparse files per shard."""
    with source.open("rb") as source_file, target.open("wb") as target_file:
        while block := source_file.read(len(_ZERO_BLOCK)):
            if block == _ZERO_BLOCK:
                target_file.seek(len(block), os.SEEK_CUR)
            else:
                target_file.write(block)
        target_file.truncate()
