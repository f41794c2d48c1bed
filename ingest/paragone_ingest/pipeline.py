"""The ingest pipeline: read sources, encode images, merge records and publish an edition."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path

import numpy as np

from paragone.errors import EmptyCollectionError, ImageError, ParagoneError
from paragone.home import Home, acquire_write_lock
from paragone.lenses import Preset
from paragone.model.records import ImageInfo, Record
from paragone.model.reviews import Review
from paragone.progress import Progress, ignore_progress
from paragone.settings import Settings
from paragone.stores.connection import connect
from paragone.stores.graph.database import Database
from paragone.stores.graph.home_migration import migrate_home, migrate_home_with_lock
from paragone.stores.graph.integrity import check_database
from paragone.stores.graph.reviews import read_reviews, write_reviews
from paragone.stores.vectors import create_vector_store
from paragone.vision.image_loading import compute_image_digest
from paragone_ingest import wikidata
from paragone_ingest.details.stage import run_detail_stage
from paragone_ingest.downloads import Downloader
from paragone_ingest.downloads.urls import is_http_url
from paragone_ingest.features import read_images
from paragone_ingest.publishing.publisher import Publisher
from paragone_ingest.ranker_notes import describe_ranker_change, read_ranker_state
from paragone_ingest.record_merge import ImageResult, IngestOptions, RecordMerger
from paragone_ingest.report import IngestReport
from paragone_ingest.stored_state import StoredState
from paragone_ingest.sync.hidden_paintings import HiddenPaintingGuard, Miniatures
from paragone_ingest.sync.reader import SourceReader


def run_ingest(
    options: IngestOptions, settings: Settings, progress: Progress = ignore_progress
) -> IngestReport:
    """Ingest `options.sources`. The report's `edition` is None if no painting could be read."""
    options.validate()
    is_new_home = not (settings.home / "home.json").exists()
    home = Home.create(settings.home) if options.sources else Home.open(settings.home)
    with (
        acquire_write_lock(home),
        Downloader(settings, options.sources) as downloader,
        ExitStack() as exit_stack,
    ):

        @cache
        def open_stores() -> tuple[Publisher, StoredState]:
            publisher = exit_stack.enter_context(open_publisher(home, settings, progress))
            return publisher, StoredState.from_database(publisher.database)

        # A new home has no sources, so invalid input is reported before Neo4j is installed.
        reader = SourceReader(
            options, StoredState() if is_new_home else open_stores()[1], downloader, progress
        )
        report = reader.read_all_sources()
        if reader.reads and not any(read.data.records for read in reader.reads):
            return report
        publisher, stored = open_stores()
        preset = options.resolve_preset(stored.edition)

        def fetch_and_encode_images(records: Sequence[Record]) -> list[ImageResult]:
            paths = downloader.fetch_images(records, progress)
            local_paths = [path for path in paths if isinstance(path, str)]
            images = read_images(local_paths, preset.features, home, settings, progress)
            return [images[path] if isinstance(path, str) else path for path in paths]

        merger = merge_reads(options, reader, fetch_and_encode_images, stored, report)
        if reader.reads and not report.read_count:
            return report
        if not merger.paintings:
            raise EmptyCollectionError(
                "The collection is empty. Pass a directory or a table to ingest."
            )
        if options.wikidata:
            _add_wikidata(merger, downloader, settings, progress)
        return publish_changes(publisher, merger, preset, details=options.details)


def publish_changes(
    publisher: Publisher, merger: RecordMerger, preset: Preset, *, details: bool | None = None
) -> IngestReport:
    """Publish the paintings of `merger`, hiding those that are a hidden painting's new id."""
    database, report = publisher.database, merger.report

    def load_miniatures(images: Sequence[ImageInfo]) -> Miniatures:
        return publisher.load_feature(images, "miniature").astype(np.uint8)

    guard = HiddenPaintingGuard(merger, load_miniatures)

    def hide_returning_paintings() -> list[Review]:
        reviews = read_reviews(database)
        if new_reviews := guard.create_hides(reviews):
            write_reviews(database, new_reviews)
        return reviews + new_reviews

    edition_data = merger.to_edition_data(hide_returning_paintings(), publisher.load_feature)
    previous_ranker = read_ranker_state(database.home, merger.stored.edition)
    edition = publisher.publish_edition(edition_data, preset, merger.stored)
    report.edition = edition.number
    report.notes += describe_ranker_change(
        previous_ranker, read_ranker_state(database.home, edition)
    )
    # A reviewer may have hidden another painting during the analysis.
    hide_returning_paintings()
    run_detail_stage(publisher, edition, edition_data.paintings, details, report)
    return report.with_edition_data(edition_data)


def run_dry_ingest(
    options: IngestOptions, settings: Settings, progress: Progress = ignore_progress
) -> IngestReport:
    """Report what an ingest would do, without downloading images or writing anything."""
    options.validate()
    stored = _read_stored_state_or_empty(settings, progress)
    with Downloader(settings, options.sources, persist=False) as downloader:
        reader = SourceReader(options, stored, downloader, progress)
        report = reader.read_all_sources()
    digest_by_url = {
        painting.record.image: painting.picture.digest for painting in stored.paintings.values()
    }

    def probe_image(image: str | None) -> ImageResult:
        if not image:
            return ImageError("The record has no image.")
        try:
            digest = (
                digest_by_url.get(image, image)
                if is_http_url(image)
                else compute_image_digest(Path(image))
            )
        except ParagoneError as error:
            return error
        return ImageInfo(path=image, digest=digest, width=0, height=0)

    merger = merge_reads(
        options, reader, lambda records: [probe_image(r.image) for r in records], stored, report
    )
    report.records = merger.records
    new_reviews = HiddenPaintingGuard(merger, load_miniatures=None).create_hides(stored.reviews)
    return report.with_edition_data(merger.to_edition_data([*stored.reviews, *new_reviews]))


@contextmanager
def open_publisher(home: Home, settings: Settings, progress: Progress) -> Iterator[Publisher]:
    """Open the home's stores for writing. The caller must hold the home's write lock."""
    with connect(home, settings, progress) as connection:
        database = Database(connection, home)
        check_database(database, settings)
        database.prepare_for_writes()
        migrate_home(database)
        yield Publisher(database, create_vector_store(home, settings), settings, progress)


def merge_reads(
    options: IngestOptions,
    reader: SourceReader,
    load_images: Callable[[Sequence[Record]], Sequence[ImageResult]],
    stored: StoredState,
    report: IngestReport,
) -> RecordMerger:
    merger = RecordMerger(stored, reader.registry, report)
    for read in reader.reads:
        merger.merge_records(read, load_images(read.data.records))
    for read in reader.reads:
        if options.prune:
            merger.prune_source(read, force=options.force)
        else:
            merger.report_unlisted_paintings(read)
    merger.count_changes()
    return merger


def _add_wikidata(
    merger: RecordMerger, downloader: Downloader, settings: Settings, progress: Progress
) -> None:
    artists, registry = merger.to_edition_data(merger.stored.reviews).artists, merger.registry
    source_data = wikidata.look_up_artists(artists, downloader, settings, progress)
    merger.report.notes += source_data.notes
    registry.save_catalog_data(
        next(iter(registry.list_by_location("wikidata")), registry.build_source("wikidata")),
        source_data,
    )


def _read_stored_state_or_empty(settings: Settings, progress: Progress) -> StoredState:
    try:
        home = Home.open(settings.home)
    except EmptyCollectionError:
        return StoredState()
    with connect(home, settings, progress) as connection:
        database = Database(connection, home)
        check_database(database, settings)
        migrate_home_with_lock(database)
        return StoredState.from_database(database)
