import hashlib
from pathlib import Path

import pytest

from paragone.errors import ImageError
from paragone.model.records import ImageInfo
from paragone.progress import ignore_progress
from paragone.settings import Settings
from paragone_ingest.downloads import Downloader
from paragone_ingest.pipeline import merge_reads
from paragone_ingest.record_merge import IngestOptions, RecordMerger
from paragone_ingest.report import IngestReport
from paragone_ingest.sources.base import ReadOptions
from paragone_ingest.stored_state import StoredState
from paragone_ingest.sync.hidden_paintings import HiddenPaintingGuard
from paragone_ingest.sync.reader import SourceReader
from paragone_ingest.sync.registry import SourceRegistry


class MemoryCollection:
    """Runs the stages of an ingest that precede publishing, on real files. Decodes no image."""

    def __init__(self, downloader):
        self._downloader = downloader
        self.stored = StoredState()

    def ingest(self, *sources, **options):
        read_fields = options.keys() & ReadOptions.__dataclass_fields__.keys()
        read_options = ReadOptions(**{name: options.pop(name) for name in read_fields})
        options = IngestOptions(sources=[*map(str, sources)], read_options=read_options, **options)
        options.validate()
        reader = SourceReader(options, self.stored, self._downloader, ignore_progress)
        report = reader.read_all_sources()
        return self._save_state(
            merge_reads(options, reader, self._hash_images, self.stored, report)
        )

    def remove(self, name):
        registry = SourceRegistry(self.stored.sources)
        merger = RecordMerger(self.stored, registry, IngestReport())
        merger.remove_source(registry.find_by_name(name).id)
        merger.count_changes()
        return self._save_state(merger)

    @property
    def names(self):
        return sorted(source.name for source in SourceRegistry(self.stored.sources))

    @property
    def ids_by_title(self):
        ids = {painting.record.title: id for id, painting in self.stored.paintings.items()}
        assert len(ids) == len(self.stored.paintings)
        return ids

    def _save_state(self, merger):
        reviews = self.stored.reviews + HiddenPaintingGuard(merger, None).create_hides(
            self.stored.reviews
        )
        self.edition_data = merger.to_edition_data(reviews)
        self.stored = StoredState(
            unreviewed_artists=self.edition_data.unreviewed_artists,
            paintings=merger.paintings,
            sources={source.id: source for source in self.edition_data.sources},
            reviews=reviews,
        )
        return merger.report

    def _hash_images(self, records):
        return [
            ImageInfo(
                path=record.image,
                digest=hashlib.sha256(Path(record.image).read_bytes()).hexdigest(),
                width=1,
                height=1,
            )
            if record.image and Path(record.image).exists()
            else ImageError("No image.")
            for record in records
        ]


@pytest.fixture
def memory(tmp_path):
    with Downloader(Settings(home=tmp_path / "home"), [], persist=False) as downloader:
        yield MemoryCollection(downloader)
