"""Backup and restore: one zip archive of user data and of caches that are slow to recompute.

The archive contains no passwords or tokens and is independent of the store backends.
"""

from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import ZipFile

import numpy as np
from numpy.typing import NDArray

from paragone.detail_index.grid_cache import GridCache
from paragone.errors import HomeError, InputError
from paragone.home import Home, acquire_write_lock
from paragone.lenses import get_preset
from paragone.model.edition import Edition
from paragone.progress import Progress
from paragone.settings import Settings
from paragone.stores.archives import (
    create_archive,
    find_projections_member,
    open_archive,
    read_documents,
    write_owned_data,
)
from paragone.stores.array_names import deserialize_projections, serialize_projections
from paragone.stores.edition_files import read_analysis
from paragone.stores.graph.recovery_copies import read_owned_data
from paragone.stores.graph.reviews import write_reviews
from paragone.stores.serialization import from_document
from paragone.vision.encoding import compute_encoder_fingerprint
from paragone.vision.thumbnails import get_thumbnail_path
from paragone_ingest.details.match_cache import get_match_cache_path
from paragone_ingest.details.stage import run_detail_stage
from paragone_ingest.edition_data import EditionData
from paragone_ingest.feature_cache import open_cache
from paragone_ingest.features import load_features
from paragone_ingest.pipeline import open_publisher
from paragone_ingest.publishing.model_fingerprint import compute_current_model_fingerprint
from paragone_ingest.report import IngestReport
from paragone_ingest.stored_state import StoredState

IMAGE_DIRECTORIES = ("thumbnails/", "downloads/pictures/")


def create_backup(archive_path: Path, settings: Settings, progress: Progress) -> StoredState:
    """Write a backup to `archive_path`, with thumbnails and downloads but no local originals."""
    home = Home.open(settings.home)
    if archive_path.exists():
        raise InputError(f"{archive_path} already exists. Choose another path for the backup.")
    with acquire_write_lock(home), open_publisher(home, settings, progress) as publisher:
        stored = StoredState.from_database(publisher.database)
        edition = stored.require_edition()
        preset = edition.resolved_preset
        images = [painting.picture for painting in stored.paintings.values()]
        features = load_features(images, preset.features, home, settings, progress)
        projections = serialize_projections(read_analysis(home, edition.number).projections)
        files = {get_thumbnail_path(home, image.digest) for image in images}
        files |= {home.path / p.path for p in images if p.path.startswith(IMAGE_DIRECTORIES)}
        files.update(home.history.glob("*.json"))
        if edition.details:
            grids = GridCache(home)
            files |= {get_match_cache_path(home), *(grids.get_path(p.digest) for p in images)}

        with create_archive(archive_path) as archive:
            write_owned_data(archive, edition, read_owned_data(publisher.database, edition.number))
            for name, matrix in features.items():
                _write_arrays(
                    archive, _get_features_member_name(name), {"rows": matrix.astype(np.float16)}
                )
            _write_arrays(archive, f"projections-{edition.model}.npz", projections)
            for done_count, path in enumerate(sorted(filter(Path.exists, files)), 1):
                archive.write(path, path.relative_to(home.path))
                progress("Backing up", done_count, len(files))
    return stored


def restore_backup(archive_path: Path, settings: Settings, progress: Progress) -> EditionData:
    """Restore the backup at `archive_path` into an empty home and publish it."""
    with open_archive(archive_path) as archive:
        documents = read_documents(archive)
        edition = documents["edition"]
        preset = get_preset(edition["preset"]).with_lenses(edition["lenses"])
        # Continue the numbering, so that citations keep their meaning. Format 1 has no number.
        previous = StoredState(from_document(Edition, edition) if "number" in edition else None)
        stored = StoredState.from_documents(documents)

        home = Home.create(settings.home)
        with acquire_write_lock(home), open_publisher(home, settings, progress) as publisher:
            if StoredState.from_database(publisher.database).edition:
                raise HomeError(
                    f"{home.path} already contains a collection.\nPass a new directory with --home."
                )
            member_names = archive.namelist()
            directories = IMAGE_DIRECTORIES + tuple(
                f"{directory.relative_to(home.path).as_posix()}/"
                for directory in (GridCache(home).directory, home.history)
            )
            archive.extractall(home.path, [n for n in member_names if n.startswith(directories)])
            # Skip features whose encoder fingerprint has changed; they are re-encoded.
            reusable_features = [
                name for name in preset.features if _get_features_member_name(name) in member_names
            ]
            digests = [record.picture.digest for record in stored.paintings.values()]
            with open_cache(home, reusable_features) as cache:
                for name in reusable_features:
                    cache.add_vectors(
                        name,
                        digests,
                        _load_arrays(archive, _get_features_member_name(name))["rows"],
                    )
            projections = (
                deserialize_projections(_load_arrays(archive, member))
                if (member := find_projections_member(archive))
                and edition["model"] == compute_current_model_fingerprint(preset)
                else None
            )
            edition_data = stored.build_edition_data(publisher.load_feature)
            write_reviews(publisher.database, stored.reviews)
            restored = publisher.rebuild_edition(edition_data, preset, previous, projections)
            run_detail_stage(
                publisher, restored, edition_data.paintings, edition.get("details"), IngestReport()
            )
    return edition_data


def _get_features_member_name(name: str) -> str:
    return f"features/{name}-{compute_encoder_fingerprint([name])}.npz"


def _write_arrays(archive: ZipFile, name: str, arrays: dict[str, NDArray[Any]]) -> None:
    with archive.open(name, "w", force_zip64=True) as member:
        np.savez(member, allow_pickle=False, **arrays)


def _load_arrays(archive: ZipFile, name: str) -> dict[str, NDArray[Any]]:
    return dict(np.load(BytesIO(archive.read(name))))
