"""Search museum APIs. Results are parsed with the same column maps as the museums' exports."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from paragone.errors import LimitError, ParagoneError, UnavailableError
from paragone_ingest.downloads.downloader import API_CACHE_TTL_SECONDS
from paragone_ingest.downloads.rate_limiter import HostUnavailableError
from paragone_ingest.downloads.resumable_download import UrlNotFoundError
from paragone_ingest.sources.catalogs.column_maps import load_museum_maps, override_columns
from paragone_ingest.sources.catalogs.exports import ExportReader
from paragone_ingest.sources.catalogs.json_ld import Node, get_nodes
from paragone_ingest.sources.catalogs.location import DocumentLocation
from paragone_ingest.sources.catalogs.record_collector import RecordCollector
from paragone_ingest.sources.catalogs.row_templates import RowAccessor, get_heading_index

CHICAGO_URL = "https://api.artic.edu/api/v1/artworks/search"
CHICAGO_PAGE_SIZE, CHICAGO_MAX_RESULTS = 100, 1000
CHICAGO_SEARCH_FIELDS = (
    *("title", "alt_titles", "artist_titles", "artist_display", "date_display"),
    *("main_reference_number", "place_of_origin", "medium_display", "term_titles"),
)
CLEVELAND_URL = "https://openaccess-api.clevelandart.org/api/artworks/"
CLEVELAND_PAGE_SIZE = 100
MET_URL = "https://collectionapi.metmuseum.org/public/collection"
MET_PAGE_SIZE, MET_MAX_RESULTS = 500, 10_000


@dataclass(frozen=True)
class SearchRequest:
    query: str
    by_artist: bool = False


def search_museum(museum: str, request: SearchRequest, collector: RecordCollector) -> None:
    """Add the public-domain works that match `request` and have an image to `collector`."""
    column_map = override_columns(load_museum_maps()[museum], collector.options.columns)
    export_reader = ExportReader(
        column_map, DocumentLocation(Path(), MUSEUM_APIS[museum][0]), collector
    )
    try:
        for row in MUSEUM_APIS[museum][1](request, collector):
            keys = tuple(row)
            if RowAccessor(row, get_heading_index(keys)).is_true(column_map.public_domain or ""):
                export_reader.read_row(row, keys)
            else:
                collector.source_data.left_out["not in the public domain"] += 1
            collector.progress(f"Searching {museum}", len(collector.source_data.records), None)
    except (UnavailableError, LimitError) as error:
        if not collector.work_count:
            raise
        collector.add_skipped_item(collector.source_data.source, str(error))


def search_chicago(request: SearchRequest, collector: RecordCollector) -> Iterator[Node]:
    """Yield matching works. Offset paging stops at 1,000, so larger searches paginate by id."""
    filters: list[Node] = [{"term": {"is_public_domain": True}}, {"exists": {"field": "image_id"}}]
    if collector.only_paintings:
        filters.append({"term": {"artwork_type_id": 1}})
    columns = [*load_museum_maps()["chicago"].list_columns(), *collector.options.where]
    fields = sorted({column.partition(".")[0] for column in columns} - {"agents", "iiif_url"})
    query: Node = {"fields": fields, "limit": CHICAGO_PAGE_SIZE}
    # The index drops stop words such as "the", which would otherwise match nothing.
    match_options = {"operator": "and", "zero_terms_query": "all"}
    if request.by_artist:
        filters.append({"match": {"artist_title": {"query": request.query, "operator": "and"}}})
    elif request.query:
        # `q` only ranks the results. Each word is its own filter, since it may be in any field.
        query["q"] = request.query
        filters += (
            {"multi_match": {"query": word, "fields": CHICAGO_SEARCH_FIELDS} | match_options}
            for word in request.query.split()
        )
    sort_by_relevance = request.query and collector.remaining_capacity <= CHICAGO_MAX_RESULTS
    last_id = -1
    for page in count(1):
        if sort_by_relevance and page * CHICAGO_PAGE_SIZE > CHICAGO_MAX_RESULTS:
            raise LimitError("Chicago returns at most 1,000 works per search. Omit --limit.")
        keyset_filters = [] if sort_by_relevance else [{"range": {"id": {"gt": last_id}}}]
        query |= {"page": page} if sort_by_relevance else {"sort": [{"id": "asc"}]}
        query["query"] = {"bool": {"filter": filters + keyset_filters}}
        response = fetch_page(
            collector, CHICAGO_URL, "data", params=json.dumps(query, separators=(",", ":"))
        )
        rows = get_nodes(response, "data")
        config = next(iter(get_nodes(response, "config")), {})
        yield from (config | row for row in rows)
        max_id = max((row["id"] for row in rows if isinstance(row.get("id"), int)), default=-1)
        offset = (page - 1) * CHICAGO_PAGE_SIZE if sort_by_relevance else 0
        if not rows or offset + len(rows) >= get_total_count(response.get("pagination")):
            return
        if not sort_by_relevance and max_id <= last_id:
            raise UnavailableError("Chicago returned the same page twice. Run the command again.")
        last_id = max_id


def search_cleveland(request: SearchRequest, collector: RecordCollector) -> Iterator[Node]:
    query = {"artists" if request.by_artist else "q": request.query, "cc0": 1, "has_image": 1}
    query |= {"type": "Painting"} if collector.only_paintings else {}
    offset = 0
    while True:
        response = fetch_page(
            collector, CLEVELAND_URL, "data", **query, skip=offset, limit=CLEVELAND_PAGE_SIZE
        )
        yield from (rows := get_nodes(response, "data"))
        offset += len(rows)
        if not rows or offset >= get_total_count(response.get("info")):
            return


def search_met(request: SearchRequest, collector: RecordCollector) -> Iterator[Node]:
    """Search for ids, then fetch each work. Works are cached, so an interrupted run can resume."""
    query = {"hasImages": "true"}  # The search has no filter for the public domain.
    query |= {"medium": "Paintings"} if collector.only_paintings else {}
    query |= {"artistOrCulture": "true"} if request.by_artist else {}
    for offset in range(0, MET_MAX_RESULTS, MET_PAGE_SIZE):
        paging = {"offset": offset, "limit": MET_PAGE_SIZE, "q": request.query or "*"}
        response = fetch_page(collector, f"{MET_URL}/v1.1/search", "objectIDs", **query, **paging)
        ids = response["objectIDs"] if isinstance(response["objectIDs"], list) else []
        for object_id in ids:
            collector.check_record_limit()
            yield from get_nodes(fetch_met_object(object_id, collector))
        if not ids or offset + len(ids) >= get_total_count(response):
            return
    raise LimitError("The Met returns at most 10,000 works per search. Use its export.")


def fetch_met_object(object_id: int, collector: RecordCollector) -> Node | None:
    url = f"{MET_URL}/v1/objects/{object_id}"
    try:
        return collector.downloader.fetch_json(url, API_CACHE_TTL_SECONDS)
    except UrlNotFoundError:
        # The search index keeps the ids of withdrawn works, so the source is still complete.
        collector.source_data.left_out["withdrawn by the museum"] += 1
    except HostUnavailableError:
        raise
    except ParagoneError as error:
        collector.add_skipped_item(f"met:{object_id}", str(error))
    return None


def fetch_page(collector: RecordCollector, url: str, required_key: str, **query: Any) -> Node:
    collector.check_record_limit()
    parameters = {name: value for name, value in query.items() if value != ""}
    response = collector.downloader.fetch_json(f"{url}?{urlencode(parameters)}")
    if required_key not in response:
        raise UnavailableError(f"{url} returned no {required_key} key. The API may have changed.")
    return response


def get_total_count(paging: Any) -> float:
    """Return `paging["total"]`, or infinity if absent, so that an empty page ends the search."""
    total_count = paging.get("total") if isinstance(paging, dict) else None
    return total_count if isinstance(total_count, int) else float("inf")


MUSEUM_APIS: dict[str, tuple[str, Callable[[SearchRequest, RecordCollector], Iterator[Node]]]] = {
    "chicago": (CHICAGO_URL, search_chicago),
    "cleveland": (CLEVELAND_URL, search_cleveland),
    "met": (MET_URL, search_met),
}
