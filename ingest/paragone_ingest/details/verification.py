"""Verify the detail index against the stored records, and rebuild it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing

from paragone.detail_index.grid_cache import GridCache
from paragone.detail_index.index_files import list_manifests, read_digests, read_discovery
from paragone.errors import ParagoneError
from paragone.model.graph import ResolvedPainting
from paragone.model.records import StoredRecord
from paragone.stores.graph.details import are_detail_nodes_current
from paragone_ingest.details.indexer import DetailIndexer


def find_index_problems(
    indexer: DetailIndexer, edition: int, records: Mapping[str, StoredRecord]
) -> Iterator[str]:
    home, digest_by_id = indexer.database.home, {id: r.picture.digest for id, r in records.items()}
    grids = GridCache(home)
    if missing_count := sum(not grids.is_readable(d) for d in set(digest_by_id.values())):
        yield f"{missing_count:,} images have no readable patch features."
    if not (manifest := next((m for m in list_manifests(home) if m.edition == edition), None)):
        yield "The detail index of the current edition is missing or incomplete."
        return
    try:
        if read_digests(home, edition) != digest_by_id:
            yield "The paintings in the detail index differ from those in Neo4j."
        if not are_detail_nodes_current(indexer.database, read_discovery(home, edition)):
            yield "The Detail nodes in Neo4j differ from the detail index."
        store = indexer.vector_store
        with closing(store.open(manifest.vectors, manifest.vectors_version)) as reader:
            if (count := reader.count()) != manifest.point_count:
                yield f"Qdrant has {count:,} region vectors; expected {manifest.point_count:,}."
    except ParagoneError as error:
        yield str(error).splitlines()[0]


def rebuild_index(
    indexer: DetailIndexer, edition: int, paintings: Sequence[ResolvedPainting]
) -> None:
    """Build the index again, reusing only readable grids and the cached matches."""
    grids = GridCache(indexer.database.home)
    for digest in {painting.picture.digest for painting in paintings}:
        if not grids.is_readable(digest):
            grids.get_path(digest).unlink(missing_ok=True)
    indexer.delete_index()
    indexer.update_index(edition, paintings)
