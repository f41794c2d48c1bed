"""Bring the detail index up to date with an edition, even if the process is killed at any step.

Grids and matches are cached by image content as they are computed. The region vectors are written
as a new version, invisible to readers, and writing the manifest activates the index.
"""

import logging
import secrets
from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from paragone.analysis.details import compute_region_vectors
from paragone.detail_index.grid_cache import GridCache
from paragone.detail_index.index_files import (
    Manifest,
    delete_index_files,
    list_manifests,
    read_digests,
    read_discovery,
    write_index_files,
)
from paragone.detail_index.region_search import (
    VECTOR_NAMESPACE,
    FilteredGridIndex,
    build_region_points,
    quantize_region_vectors,
)
from paragone.errors import HomeError
from paragone.model.details import DiscoveryResult
from paragone.model.graph import ResolvedPainting
from paragone.progress import Progress
from paragone.reviews.state import ReviewState
from paragone.settings import Settings
from paragone.stores.graph.database import Database
from paragone.stores.graph.details import sync_detail_nodes
from paragone.stores.graph.reviews import read_reviews
from paragone.stores.vectors import Points, VectorStore, create_vector_store
from paragone_ingest.details.discovery import (
    compute_rejections_hash,
    group_matches,
    match_new_images,
)
from paragone_ingest.details.encoding import encode_missing_grids
from paragone_ingest.details.indirect_matching import match_indirect_pairs
from paragone_ingest.details.match_cache import open_match_cache
from paragone_ingest.publishing.publisher import Publisher
from paragone_ingest.workers import create_mapper, run_in_thread_pool

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class DetailIndexer:
    """The caller must hold the home's write lock."""

    database: Database
    settings: Settings
    progress: Progress

    @classmethod
    def from_publisher(cls, publisher: Publisher) -> DetailIndexer:
        return cls(publisher.database, publisher.settings, publisher.progress)

    @cached_property
    def vector_store(self) -> VectorStore:
        return create_vector_store(self.database.home, self.settings, VECTOR_NAMESPACE)

    def update_index(self, edition: int, paintings: Sequence[ResolvedPainting]) -> DiscoveryResult:
        """Index those of `paintings` whose image is readable, unless the index is up to date."""
        home, images = self.database.home, (painting.picture for painting in paintings)
        unreadable_digests = encode_missing_grids(images, home, self.settings, self.progress)
        paintings = [p for p in paintings if p.picture.digest not in unreadable_digests]
        digest_by_id = {painting.id: painting.picture.digest for painting in paintings}

        review_state = ReviewState.from_reviews(read_reviews(self.database))
        latest, latest_digests = self._find_latest_index(edition)
        if not latest or latest.edition != edition or latest_digests != digest_by_id:
            manifest = self._stage_index(edition, digest_by_id)
            self._activate_index(manifest, paintings, digest_by_id, review_state)
        elif latest.rejections_hash != compute_rejections_hash(review_state):
            # This finds nothing to match unless the match cache has been deleted.
            self._match_images(latest.vectors, latest.vectors_version, digest_by_id)
            self._activate_index(latest, paintings, digest_by_id, review_state)

        discovery = read_discovery(home, edition)
        sync_detail_nodes(self.database, discovery)
        manifests = list_manifests(home)
        self.vector_store.delete_old_editions(
            {m.vectors for m in manifests}, manifests[-1].vectors_version
        )
        return discovery

    def delete_index(self) -> None:
        """Delete the index and its nodes. Cached grids and matches remain."""
        delete_index_files(self.database.home)
        self.vector_store.delete_old_editions((), 0)
        sync_detail_nodes(self.database, DiscoveryResult())

    def _stage_index(self, edition: int, digest_by_id: dict[str, str]) -> Manifest:
        """Write vectors and matches, starting from the previous index. Delete other indexes."""
        home, (base, base_digests) = self.database.home, self._find_latest_index(edition - 1)
        delete_index_files(home, [base.edition] if base else [])
        changed = {
            id: digest for id, digest in digest_by_id.items() if base_digests.get(id) != digest
        }
        version = base.vectors_version + 1 if base else 1
        name = self.vector_store.write(
            "regions",
            version,
            self._build_points(changed),
            removed_ids=sorted(base_digests.keys() - digest_by_id.keys()),
            base_name=base.vectors if base else None,
        )
        point_count = self._match_images(name, version, digest_by_id)
        logger.info("Indexed the details of %d changed paintings", len(changed))
        return Manifest(edition, name, version, point_count, build_id="")

    def _match_images(self, vectors: str, version: int, digest_by_id: dict[str, str]) -> int:
        """Cache the matches of all new images, and return the number of points in `vectors`."""
        home = self.database.home
        with (
            open_match_cache(home) as cache,
            closing(self.vector_store.open(vectors, version)) as reader,
        ):
            index = FilteredGridIndex(GridCache(home), reader, digest_by_id)
            match_new_images(index, cache, self.progress, create_mapper(self.settings))
            match_indirect_pairs(set(digest_by_id.values()), GridCache(home), cache, self.progress)
            return reader.count()

    def _activate_index(
        self,
        manifest: Manifest,
        paintings: Sequence[ResolvedPainting],
        digest_by_id: dict[str, str],
        review_state: ReviewState,
    ) -> None:
        """Group the cached matches into motifs, and write `manifest` with a new build id."""
        with open_match_cache(self.database.home) as cache:
            matches = cache.read_matches()
        visible_digests = {p.id: p.picture.digest for p in paintings if not p.hidden}
        discovery = group_matches(matches, visible_digests, review_state)
        manifest = manifest._replace(
            build_id=secrets.token_hex(8), rejections_hash=compute_rejections_hash(review_state)
        )
        write_index_files(self.database.home, manifest, digest_by_id, discovery)

    def _find_latest_index(self, max_edition: int) -> tuple[Manifest | None, dict[str, str]]:
        """Return the newest index up to `max_edition`, or None if it is missing or damaged."""
        home = self.database.home
        if manifest := next((m for m in list_manifests(home) if m.edition <= max_edition), None):
            with suppress(HomeError):
                return manifest, read_digests(home, manifest.edition)
        return None, {}

    def _build_points(self, digest_by_id: dict[str, str]) -> Points:
        grids = GridCache(self.database.home)

        def compute_vectors(digest: str) -> NDArray[np.uint8]:
            return quantize_region_vectors(compute_region_vectors(grids.read_grid(digest)))

        matrices: list[NDArray[np.uint8]] = []
        jobs = [partial(compute_vectors, digest) for digest in digest_by_id.values()]
        with threadpool_limits(1):
            for matrix in run_in_thread_pool(jobs):
                matrices.append(matrix)
                self.progress("Indexing details", len(matrices), len(jobs))
        return build_region_points(dict(zip(digest_by_id, matrices, strict=True)))
