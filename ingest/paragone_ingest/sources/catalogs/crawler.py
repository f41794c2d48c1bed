"""Detect the format of catalog documents from their content, and follow their links."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from paragone.errors import InputError, ParagoneError
from paragone_ingest.downloads.urls import is_html, is_http_url
from paragone_ingest.sources.catalogs import column_maps, iiif, lido, linked_art
from paragone_ingest.sources.catalogs.column_maps import ColumnMap
from paragone_ingest.sources.catalogs.exports import ExportReader
from paragone_ingest.sources.catalogs.joined_tables import is_joined_table
from paragone_ingest.sources.catalogs.json_files import read_json_values
from paragone_ingest.sources.catalogs.location import DocumentLocation
from paragone_ingest.sources.catalogs.record_collector import RecordCollector
from paragone_ingest.sources.catalogs.row_templates import get_heading_index
from paragone_ingest.sources.tables import open_table

JSON_FORMATS = (iiif, linked_art)
DOCUMENT_SUFFIXES = frozenset({".json", ".jsonld", ".jsonl", ".ndjson", ".xml", ".lido"})
MAX_NESTING_DEPTH = 4
"""Maximum depth of JSON arrays and objects that is searched for records."""
MAX_EMPTY_DOCUMENTS = 1000
"""Stop after this many consecutive linked documents without a work, to avoid crawler traps."""
FETCH_BATCH_SIZE = 16


@dataclass
class DocumentCrawler:
    collector: RecordCollector
    maps: list[ColumnMap] = field(init=False)
    _export_readers: dict[tuple[str, Path | str], ExportReader] = field(default_factory=dict)

    def __post_init__(self) -> None:
        custom_map_path = self.collector.options.column_map
        self.maps = (
            [column_maps.load_column_map(custom_map_path)]
            if custom_map_path
            else list(column_maps.load_museum_maps().values())
        )

    def crawl_document(self, location: DocumentLocation) -> bool:
        """Read a document and follow its links. Return False for a table or JSON with no map."""
        if self.read_document(location):
            self.read_links()
            return True
        if self.collector.options.column_map:
            raise InputError(f"{location} lacks the columns that its column map requires.")
        if location.first_byte == b"<" or location.path.suffix.lower() in (".xml", ".lido"):
            raise InputError(
                f"{location} is not IIIF, Linked Art, LIDO or a known museum export. "
                "Export the catalog as LIDO, CSV or JSON."
            )
        return False

    def read_document(self, location: DocumentLocation) -> bool:
        """Read one document, and return whether it is a catalog or part of one."""
        if is_html(location.head):
            raise InputError(
                f"{location} is a web page, not a catalog. "
                "Look on it for a link to a IIIF manifest, "
                "to Linked Art or to an export."
            )
        if location.first_byte == b"<":
            return lido.read_document(location, self.collector)
        if location.first_byte in (b"{", b"[") or "json" in location.path.suffix.lower():
            return sum(self._read_json(value, location) for value in read_json_values(location)) > 0
        return self._read_table(location)

    def read_deferred_works(self) -> None:
        """Read the works that were deferred because of unresolved references."""
        deferred_reads, self.collector.deferred_reads = self.collector.deferred_reads, []
        for read_work in deferred_reads:
            read_work()

    def read_links(self) -> None:
        """Read pending links depth-first, to reach `--limit` without listing every collection."""
        collector, queue, empty_count = self.collector, deque[str](), 0
        while collector.pending_links or queue:
            new_links = [
                link
                for link in dict.fromkeys(collector.pending_links)
                if link not in collector.visited_ids
            ]
            collector.visited_ids.update(new_links)
            collector.pending_links.clear()
            queue.extendleft(reversed(new_links))
            if queue:
                collector.check_record_limit()
            if queue and empty_count > MAX_EMPTY_DOCUMENTS:
                reason = (
                    f"Stopped after {MAX_EMPTY_DOCUMENTS:,} consecutive documents with no works."
                )
                collector.add_skipped_item(queue[0], reason)
                break
            batch = [
                queue.popleft()
                for _ in range(min(FETCH_BATCH_SIZE, collector.remaining_capacity, len(queue)))
            ]
            for link, location in zip(
                batch, collector.downloader.fetch_concurrently(self._open_link, batch), strict=True
            ):
                previous_work_count = collector.work_count
                with collector.skip_on_error(link):
                    if isinstance(location, ParagoneError):
                        raise location
                    if not self.read_document(location):
                        raise InputError("The document is not IIIF, Linked Art or LIDO.")
                empty_count = empty_count + 1 if collector.work_count == previous_work_count else 0
                collector.progress("Reading catalogs", collector.work_count, None)
        self.read_deferred_works()

    def _open_link(self, link: str) -> DocumentLocation:
        if is_http_url(link):
            return DocumentLocation(*self.collector.downloader.fetch_document(link))
        return DocumentLocation(Path(link))

    def _get_export_reader(self, column_map: ColumnMap, location: DocumentLocation) -> ExportReader:
        """Return a cached reader. JSON files share one per directory, so joins are loaded once."""
        is_json = not location.url and location.path.suffix.lower() == ".json"
        key = (column_map.catalog, location.path.parent if is_json else str(location))
        if key not in self._export_readers:
            overridden_map = column_maps.override_columns(
                column_map, self.collector.options.columns
            )
            self._export_readers[key] = ExportReader(overridden_map, location, self.collector)
        return self._export_readers[key]

    def _read_json(self, value: Any, location: DocumentLocation, depth: int = 0) -> bool:
        if isinstance(value, dict):
            for json_format in JSON_FORMATS:
                if json_format.is_supported(value):
                    json_format.read_node(value, location, self.collector)
                    return True
            if column_map := self._find_column_map(keys := tuple(value)):
                self._get_export_reader(column_map, location).read_row(value, keys)
                return True
            if self._is_joined_table(keys):
                return True
        children: Iterable[Any] = value.values() if isinstance(value, dict) else value
        if depth < MAX_NESTING_DEPTH and isinstance(value, dict | list):
            return sum(self._read_json(item, location, depth + 1) for item in children) > 0
        return False

    def _read_table(self, location: DocumentLocation) -> bool:
        table = open_table(
            location.path, [c for candidate_map in self.maps for c in candidate_map.list_columns()]
        )
        if column_map := self._find_column_map(table.headings):
            export_reader = self._get_export_reader(column_map, location)
            skipped = self.collector.source_data.skipped
            self.collector.source_data.notes += table.build_notes()
            for row in table.iter_rows(skipped):
                export_reader.read_row(row.cells, table.headings)
            return True
        return self._is_joined_table(table.headings)

    def _find_column_map(self, keys: tuple[str, ...]) -> ColumnMap | None:
        return next(
            (
                candidate_map
                for candidate_map in self.maps
                if candidate_map.matches_headings(get_heading_index(keys))
            ),
            None,
        )

    def _is_joined_table(self, keys: tuple[str, ...]) -> bool:
        joins = (join for candidate_map in self.maps for join in candidate_map.joins.values())
        return any(is_joined_table(join, get_heading_index(keys)) for join in joins)
