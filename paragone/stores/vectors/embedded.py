"""Qdrant Edge store: one immutable shard per edition, copied privately by each reader."""

import logging
import os
import shutil
import weakref
from collections.abc import Collection, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np
import qdrant_edge as edge
from filelock import BaseFileLock, FileLock

from paragone.allocator import release_free_memory
from paragone.errors import UnavailableError
from paragone.stores.leases import Lease, list_active_leases
from paragone.stores.vectors.base import REBUILD_HINT, Hit, Points, VectorQuery
from paragone.stores.vectors.payload import (
    KEYWORD_FIELDS,
    YEAR_FIELDS,
    Json,
    build_match_condition,
    build_query_filter,
    compute_point_id,
    iter_point_batches,
)
from paragone.stores.vectors.reader import (
    MAX_EXACT_SEARCH_POINTS,
    QUANTIZATION_PARAMS,
    VectorReader,
    get_hnsw_m,
)
from paragone.stores.vectors.shard_files import copy_shard

logger = logging.getLogger(__name__)

DISK_HEADROOM_BYTES = 50_000_000
MAX_UNINDEXED_POINTS = 500
"""Up to this point count, writing and opening payload indexes costs more time than it saves."""


class EmbeddedStore:
    def __init__(self, directory: Path) -> None:
        self._directory = directory
        self._shard_directory, self._copy_directory = directory / "shards", directory / "copies"

    def write(
        self,
        name: str,
        edition: int,
        points: Points,
        *,
        removed_ids: Sequence[str] = (),
        base_name: str | None = None,
    ) -> str:
        if base_name and not len(points.ids) and not removed_ids:
            return base_name
        target = self._shard_directory / f"{name}-{edition}"
        staging_directory, lease = self._create_private_copy(base_name)
        try:
            row_bytes = sum(m.shape[1] * m.dtype.itemsize for m in points.vectors.values())
            self._check_disk_space(3 * len(points.ids) * row_bytes)
            with (
                _translate_errors(f"written to {self._directory}", "Check the free disk space."),
                closing(
                    _load_shard(staging_directory)
                    if base_name
                    else _create_shard(staging_directory, points)
                ) as shard,
            ):
                _update_shard(shard, points, removed_ids)
            with self._create_store_lock():
                shutil.rmtree(target, ignore_errors=True)
                self._shard_directory.mkdir(exist_ok=True)
                staging_directory.rename(target)
        finally:
            _delete_private_copy(staging_directory, lease)
        release_free_memory()  # Indexing leaves about 3 KB per point.
        logger.info("Wrote %d points to %s", len(points.ids), target)
        return target.name

    def open(self, name: str, edition: int) -> VectorReader:
        copy_directory, lease = self._create_private_copy(name)
        try:
            self._check_disk_space(0)
            return EmbeddedReader(_load_shard(copy_directory), copy_directory, lease)
        except UnavailableError:
            _delete_private_copy(copy_directory, lease)
            raise

    def delete_old_editions(self, kept_names: Collection[str], oldest_edition: int) -> None:
        with self._create_store_lock():
            self._delete_unleased_copies()
            for shard in self._shard_directory.glob("*"):
                if shard.is_dir() and shard.name not in kept_names:
                    shutil.rmtree(shard)

    def is_healthy(self) -> bool:
        return os.access(
            self._directory if self._directory.exists() else self._directory.parent, os.W_OK
        )

    def _check_disk_space(self, required_bytes: int) -> None:
        """Check free space first: Edge writes via mmap, so a full disk would crash the process."""
        required_bytes += DISK_HEADROOM_BYTES
        if shutil.disk_usage(self._directory).free < required_bytes:
            raise UnavailableError(
                f"The disk of {self._directory} is full: "
                f"its vectors need {required_bytes // 10**6:,} MB.\n"
                "Free some space, then try again."
            )

    def _create_store_lock(self) -> BaseFileLock:
        """Return the lock to hold while acquiring a lease or copying, adding or deleting shards."""
        return FileLock(self._directory / "door.lock")

    def _create_private_copy(self, name: str | None) -> tuple[Path, Lease]:
        """Copy shard `name` to a new leased directory, left empty if `name` is None.

        Edge requires exclusive access to a shard's directory.
        """
        with self._create_store_lock():
            self._delete_unleased_copies()
            if name and not (self._shard_directory / name).is_dir():
                raise UnavailableError(
                    f"The vectors {name} are missing from {self._shard_directory}.\n{REBUILD_HINT}"
                )
            lease = Lease(self._copy_directory)
            copy_directory = self._copy_directory / lease.name
            if name:
                copy_shard(self._shard_directory / name, copy_directory)
            else:
                copy_directory.mkdir()
        return copy_directory, lease

    def _delete_unleased_copies(self) -> None:
        active_names = list_active_leases(self._copy_directory)
        for copy_directory in self._copy_directory.glob("*"):
            if copy_directory.stem not in active_names:
                shutil.rmtree(copy_directory, ignore_errors=True)


class EmbeddedReader(VectorReader):
    # Edge holds the GIL for a whole call, which blocks every other request.
    max_batch_hits = 64

    def __init__(self, shard: edge.EdgeShard, copy_directory: Path, lease: Lease) -> None:
        self._shard = shard
        self._finalizer = weakref.finalize(
            self, _delete_private_copy, copy_directory, lease, self._shard
        )
        super().__init__(shard.count(edge.CountRequest()))

    def _query_neighbours(
        self, lens: str, vector_queries: Sequence[VectorQuery]
    ) -> list[list[Hit]]:
        requests = [
            edge.QueryRequest(
                limit=query.limit,
                query=edge.Query.Nearest(query.vector.tolist(), using=lens),
                filter=_to_edge_filter(build_query_filter(query)),
                with_payload=["id"],
                params=edge.SearchParams(
                    **self._build_search_params(query),
                    quantization=edge.QuantizationSearchParams(**QUANTIZATION_PARAMS),
                ),
            )
            for query in vector_queries
        ]
        return [
            [Hit(point.payload["id"], point.score) for point in points if point.payload]
            for points in self._shard.query_batch(edge.QueryBatchRequest(requests))
        ]

    def _count_points_by_artist(self, limit: int) -> dict[str, int]:
        facet = self._shard.facet(edge.FacetRequest("artist", limit))
        return {str(hit.value): hit.count for hit in facet.hits}

    def close(self) -> None:
        self._finalizer()


@contextmanager
def _translate_errors(operation: str, hint: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if type(error) is not Exception:  # Edge raises the base `Exception` class.
            raise
        raise UnavailableError(f"The vectors cannot be {operation}: {error}\n{hint}") from None


def _load_shard(copy_directory: Path) -> edge.EdgeShard:
    with _translate_errors("opened", REBUILD_HINT):
        return edge.EdgeShard.load(str(copy_directory))


def _create_shard(directory: Path, points: Points) -> edge.EdgeShard:
    int8 = edge.ScalarQuantizationConfig(edge.ScalarType.Int8)
    vector_params = {
        lens: edge.EdgeVectorParams(
            matrix.shape[1],
            edge.Distance.Euclid,
            datatype=edge.VectorStorageDatatype.Uint8 if matrix.dtype == np.uint8 else None,
            quantization_config=None if matrix.dtype == np.uint8 else int8,
            hnsw_config=edge.HnswIndexConfig(get_hnsw_m(lens), 100, 10_000),
        )
        for lens, matrix in points.vectors.items()
    }
    # An interrupted staging shard is discarded, so it needs no write-ahead log.
    config = edge.EdgeConfig(vector_params, on_disk_payload=False, wal_enabled=False)
    return edge.EdgeShard.create(str(directory), config)


def _create_payload_indexes(shard: edge.EdgeShard, points: Points) -> None:
    # An index takes 16 bytes per point even if no point has its field.
    for key in KEYWORD_FIELDS if points.has_metadata else ["id"]:
        keyword_index = edge.KeywordIndexParams(enable_hnsw=False)
        shard.update(edge.UpdateOperation.create_field_index(key, keyword_index))
    for key in YEAR_FIELDS if points.has_metadata else []:
        year_index = edge.IntegerIndexParams(lookup=False, range=True, enable_hnsw=False)
        shard.update(edge.UpdateOperation.create_field_index(key, year_index))


def _update_shard(shard: edge.EdgeShard, points: Points, removed_ids: Sequence[str]) -> None:
    stale_points = {"must": [build_match_condition("id", {*removed_ids, *points.ids})]}
    shard.update(edge.UpdateOperation.delete_points_by_filter(_to_edge_filter(stale_points)))
    for batch in iter_point_batches(points):
        rows = [
            edge.Point(compute_point_id(key), vectors, payload) for key, payload, vectors in batch
        ]
        shard.update(edge.UpdateOperation.upsert_points(rows))
    point_count = shard.count(edge.CountRequest())
    if point_count > MAX_UNINDEXED_POINTS:
        _create_payload_indexes(shard, points)
    if point_count > MAX_EXACT_SEARCH_POINTS:
        shard.optimize()
    shard.flush()


def _delete_private_copy(
    copy_directory: Path, lease: Lease, shard: edge.EdgeShard | None = None
) -> None:
    if shard:
        shard.close()
    shutil.rmtree(copy_directory, ignore_errors=True)
    lease.release()


def _to_edge_filter(clauses: Json) -> edge.Filter:
    """Convert a filter from Qdrant's JSON notation to Edge objects."""
    translated: Json = {
        kind: list(map(_to_edge_condition, conditions)) for kind, conditions in clauses.items()
    }
    return edge.Filter(**translated)


def _to_edge_condition(condition: Json) -> edge.Filter | edge.FieldCondition:
    if "match" in condition:
        return edge.FieldCondition(condition["key"], match=edge.MatchAny(**condition["match"]))
    if "range" in condition:
        return edge.FieldCondition(condition["key"], range=edge.RangeFloat(**condition["range"]))
    return _to_edge_filter(condition)
