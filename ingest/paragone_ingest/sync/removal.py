"""Remove a source with its paintings and their files, keeping all reviews."""

from collections.abc import Collection, Iterable

from paragone.detail_index.grid_cache import GridCache
from paragone.errors import NotFoundError
from paragone.home import Home, acquire_write_lock
from paragone.model.records import StoredRecord
from paragone.progress import Progress, ignore_progress
from paragone.settings import Settings
from paragone_ingest.pipeline import open_publisher, publish_changes
from paragone_ingest.record_merge import IngestOptions, RecordMerger
from paragone_ingest.report import IngestReport
from paragone_ingest.stored_state import StoredState
from paragone_ingest.sync.registry import SourceRegistry


def remove_source(
    name: str, settings: Settings, progress: Progress = ignore_progress
) -> IngestReport:
    """Remove the source `name` and publish a new edition. The user's own files are not deleted."""
    home = Home.open(settings.home)
    with acquire_write_lock(home), open_publisher(home, settings, progress) as publisher:
        stored = StoredState.from_database(publisher.database)
        registry = SourceRegistry(stored.sources)
        if not (source := registry.find_by_name(name)):
            names = ", ".join(sorted(source.name for source in registry))
            raise NotFoundError(f"No source is named {name!r}. The sources are: {names or 'none'}.")
        merger = RecordMerger(stored, registry, IngestReport(sources=[source.name]))
        merger.remove_source(source.id)
        merger.count_changes()
        report = publish_changes(publisher, merger, IngestOptions().resolve_preset(stored.edition))
        _delete_unused_files(home, stored.paintings.values(), merger.paintings.values())
    return report


def _delete_unused_files(
    home: Home, previous: Iterable[StoredRecord], remaining: Collection[StoredRecord]
) -> None:
    digests = {painting.picture.digest for painting in remaining}
    for directory in home.thumbnails, home.path / "renditions", GridCache(home).directory:
        # Each file name starts with the digest of its image.
        for file in list(directory.glob("*/[!.]*")):
            if file.stem.partition("-")[0] not in digests:
                file.unlink(missing_ok=True)
    unused_paths = {p.picture.path for p in previous} - {p.picture.path for p in remaining}
    for path in unused_paths:
        if path.startswith("downloads/"):
            (home.path / path).unlink(missing_ok=True)
