"""The files of each edition's detail index, in `details/<edition number>/`.

The manifest is written last, so an index exists either completely or not at all. Until an
edition's index is complete, queries use the previous one.
"""

import shutil
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pydantic import TypeAdapter

from paragone.analysis.details import DISCOVERY_VERSION
from paragone.detail_index.grid_cache import GRID_FINGERPRINT
from paragone.errors import HomeError
from paragone.home import Home, write_atomically
from paragone.model.details import DiscoveryResult

INDEX_VERSION = f"1 {GRID_FINGERPRINT} {DISCOVERY_VERSION}"
"""An index of another version is ignored, and the next ingest rebuilds it."""


class Manifest(NamedTuple):
    edition: int
    vectors: str
    """Name of the Qdrant collection or shard with the region vectors."""
    vectors_version: int
    """The `edition` argument of the vector store. Unlike `edition`, it never skips a number."""
    point_count: int
    build_id: str
    """Distinguishes two builds for the same edition."""
    version: str = INDEX_VERSION
    rejections_hash: str = ""
    """Hash of the reviews that excluded matches from the motifs. Empty if there were none."""


_MANIFEST = "manifest.json", TypeAdapter(Manifest)
_DIGESTS = "digests.json", TypeAdapter(dict[str, str])
_DISCOVERY = "discovery.json", TypeAdapter(DiscoveryResult)


def list_manifests(home: Home) -> list[Manifest]:
    """Return the manifests of all complete indexes of the current version, newest first."""
    manifests = []
    for directory in home.details.glob("[0-9]*"):
        with suppress(HomeError):
            manifests.append(_read_file(directory, *_MANIFEST))
    return sorted((m for m in manifests if m.version == INDEX_VERSION), reverse=True)


def read_digests(home: Home, edition: int) -> dict[str, str]:
    """Return the image digest of each indexed painting, by id."""
    return _read_file(home.details / str(edition), *_DIGESTS)


def read_discovery(home: Home, edition: int) -> DiscoveryResult:
    return _read_file(home.details / str(edition), *_DISCOVERY)


def write_index_files(
    home: Home, manifest: Manifest, digest_by_id: dict[str, str], discovery: DiscoveryResult
) -> None:
    directory = home.details / str(manifest.edition)
    _write_file(directory, *_DIGESTS, digest_by_id)
    _write_file(directory, *_DISCOVERY, discovery)
    _write_file(directory, *_MANIFEST, manifest)


def delete_index_files(home: Home, kept_editions: Collection[int] = ()) -> None:
    for directory in home.details.glob("[0-9]*"):
        if int(directory.name) not in kept_editions:
            (directory / _MANIFEST[0]).unlink(missing_ok=True)
            shutil.rmtree(directory)
    with suppress(OSError):  # Missing, or not empty.
        home.details.rmdir()


def _read_file[T](directory: Path, name: str, adapter: TypeAdapter[T]) -> T:
    try:
        return adapter.validate_json((directory / name).read_bytes())
    except (OSError, ValueError) as error:
        raise HomeError(
            f"The detail index of edition {directory.name} is missing or damaged.\n"
            "Rebuild it with `paragone verify --repair`."
        ) from error


def _write_file[T](directory: Path, name: str, adapter: TypeAdapter[T], value: T) -> None:
    write_atomically(directory / name, adapter.dump_json(value), durable=True)
