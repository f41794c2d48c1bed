"""Dispatch a source argument to the reader for its type."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from paragone.errors import InputError
from paragone.progress import Progress
from paragone.vision.image_loading import FORMAT_NAMES, IMAGE_SUFFIXES
from paragone_ingest.downloads import Downloader
from paragone_ingest.downloads.urls import is_http_url, strip_credentials
from paragone_ingest.sources.base import ReadOptions, SourceData
from paragone_ingest.sources.catalogs.apis import MUSEUM_APIS, SearchRequest, search_museum
from paragone_ingest.sources.catalogs.crawler import DOCUMENT_SUFFIXES, DocumentCrawler
from paragone_ingest.sources.catalogs.local_image_index import LocalImageIndex
from paragone_ingest.sources.catalogs.location import DocumentLocation
from paragone_ingest.sources.catalogs.record_collector import RecordCollector, RecordLimitReached
from paragone_ingest.sources.directory import read_image_directory
from paragone_ingest.sources.maker_notes import build_maker_notes
from paragone_ingest.sources.painting_table import read_painting_table
from paragone_ingest.sources.tables import TABLE_SUFFIXES, find_table
from paragone_ingest.sources.walk import walk_directory


def read_source(
    source: str, options: ReadOptions, downloader: Downloader, progress: Progress
) -> SourceData:
    """Read `source`: a directory, a file, a URL or a search such as `chicago:monet`."""
    reader, name = select_reader(source)
    if options.images and not options.images.is_dir():
        raise InputError(f"--images must be an existing directory; got {options.images}.")
    collector = RecordCollector(SourceData(source=name), options, downloader, progress)
    try:
        source_data = reader(name, collector)
    except RecordLimitReached:
        collector.source_data.complete = False
        source_data = collector.finalize_source_data()
    source_data.notes += build_maker_notes(source_data.records)
    return source_data


def select_reader(source: str) -> tuple[Callable[[str, RecordCollector], SourceData], str]:
    """Return the reader function and the canonical name for `source`."""
    museum, colon, query = source.partition(":")
    if is_http_url(source):
        return read_url, strip_credentials(source)
    if colon and museum.lower() in MUSEUM_APIS:
        return read_search, f"{museum.lower()}:{' '.join(query.lower().split())}"
    with suppress(OSError, RuntimeError, ValueError):
        path = Path(source).expanduser().absolute()
        if source and path.is_dir():
            return read_directory, str(path.resolve())
        if path.is_file():
            return read_file, str(path.parent.resolve() / path.name)
    raise InputError(
        f"There is no file or directory called {source!r}. A source can also be an http or https "
        f"URL, or a search: {', '.join(f'{name}:WORDS' for name in MUSEUM_APIS)}."
    )


def read_search(source: str, collector: RecordCollector) -> SourceData:
    museum, _, query = source.partition(":")
    search_museum(museum, SearchRequest(query), collector)
    return collector.finalize_source_data()


def read_url(url: str, collector: RecordCollector) -> SourceData:
    location = DocumentLocation(*collector.downloader.fetch_document(url))
    collector.visited_ids.add(url)
    if DocumentCrawler(collector).crawl_document(location):
        return collector.finalize_source_data()
    table = read_painting_table(
        location.path,
        collector.options,
        lambda reference: collector.resolve_reference(reference, location),
    )
    return replace(table, source=url)


def read_file(name: str, collector: RecordCollector) -> SourceData:
    path = Path(name)
    if path.suffix.lower() in IMAGE_SUFFIXES:
        raise InputError(f"{path} is a single image. Pass its directory instead.")
    collector.visited_ids.add(name)
    if DocumentCrawler(collector).crawl_document(DocumentLocation(path)):
        if not (collector.work_count or collector.source_data.skipped):
            collector.add_note(f"{path} has no works. If it belongs to an export, pass the export.")
        return collector.finalize_source_data()
    table = read_painting_table(path, collector.options)
    for record in table.records:
        collector.downloader.allow_origin(record.image or "")
    return table


def read_directory(name: str, collector: RecordCollector) -> SourceData:
    """Read the directory's paintings.csv if present, else its catalogs, else its images."""
    directory = Path(name)
    if table := find_table("paintings", directory):
        return read_file(str(table), collector)
    listing, crawler, catalog_count = walk_directory(directory), DocumentCrawler(collector), 0
    collector.source_data.skipped += listing.skipped
    if listing.image_paths and not collector.options.images:
        collector.local_images = LocalImageIndex(listing.image_paths)
    for path in listing.files:
        if path.suffix.lower() in DOCUMENT_SUFFIXES | TABLE_SUFFIXES - {".txt"}:
            with collector.skip_on_error(str(path)):
                if crawler.read_document(DocumentLocation(path)):
                    catalog_count += 1
                else:
                    collector.source_data.left_out["files that are not catalogs"] += 1
    crawler.read_deferred_works()
    referenced_images = {record.image for record in collector.source_data.records}
    unreferenced_count = sum(
        str(image_path.resolve()) not in referenced_images
        for image_path in listing.image_paths
        if catalog_count
    )
    # Treat it as an image directory if its few catalog records refer to none of the images.
    if listing.image_paths and (
        not catalog_count or collector.work_count < unreferenced_count == len(listing.image_paths)
    ):
        return read_image_directory(directory, collector.options, listing)
    if not catalog_count and not collector.source_data.skipped:
        raise InputError(
            f"{directory} contains no catalog, and no {FORMAT_NAMES} images. "
            "If it has a table of paintings, pass that file. If it has a ZIP archive, unpack it."
        )
    if unreferenced_count:
        collector.source_data.left_out["pictures that no record names"] = unreferenced_count
    crawler.read_links()
    return collector.finalize_source_data()
