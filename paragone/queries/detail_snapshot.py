"""Read-only access to the detail index that serves one edition."""

import threading
from collections import defaultdict
from collections.abc import Mapping

from paragone.detail_index.index_files import (
    Manifest,
    list_manifests,
    read_digests,
    read_discovery,
)
from paragone.detail_index.region_search import VECTOR_NAMESPACE
from paragone.home import Home
from paragone.model.details import Detail, DetailLink, DiscoveryResult, MotifGroup
from paragone.queries.locked_property import locked_cached_property
from paragone.settings import Settings
from paragone.stores.edition_files import RecordTable
from paragone.stores.vectors import VectorReader, create_vector_store


class DetailIndexLoader:
    """Finds the newest index for `edition`. An index is completed after its edition is active."""

    def __init__(
        self,
        home: Home,
        settings: Settings,
        edition: int,
        records: RecordTable,
        row_by_id: Mapping[str, int],
    ) -> None:
        self.home, self.settings, self.edition = home, settings, edition
        self.records, self.row_by_id = records, row_by_id
        self._snapshot: DetailSnapshot | None = None
        self._lock = threading.Lock()

    def load_index(self) -> DetailSnapshot | None:
        manifest = next((m for m in list_manifests(self.home) if m.edition <= self.edition), None)
        with self._lock:
            if manifest != (self._snapshot and self._snapshot.manifest):
                self._snapshot = DetailSnapshot(manifest, self) if manifest else None
            return self._snapshot


class DetailSnapshot:
    """One index. It may have been built for an earlier edition than the loader's."""

    def __init__(self, manifest: Manifest, loader: DetailIndexLoader) -> None:
        self.manifest, self._home, self._settings = manifest, loader.home, loader.settings
        self.digest_by_id = read_digests(loader.home, manifest.edition)
        self.obsolete_ids: set[str] = set()
        """Indexed paintings that have since been removed or given another image."""
        for id, digest in self.digest_by_id.items() if manifest.edition != loader.edition else ():
            row = loader.row_by_id.get(id)
            if row is None or loader.records.read_painting(row).picture.digest != digest:
                self.obsolete_ids.add(id)

    @locked_cached_property
    def vectors(self) -> VectorReader:
        store = create_vector_store(self._home, self._settings, VECTOR_NAMESPACE)
        return store.open(self.manifest.vectors, self.manifest.vectors_version)

    @locked_cached_property
    def graph(self) -> DetailGraph:
        return DetailGraph(read_discovery(self._home, self.manifest.edition), self.obsolete_ids)


class DetailGraph:
    """Lookup tables over `discovery`, without the paintings in `excluded_ids`."""

    def __init__(self, discovery: DiscoveryResult, excluded_ids: set[str]) -> None:
        self.details: dict[str, Detail] = {
            detail.id: detail
            for detail in discovery.details
            if detail.painting_id not in excluded_ids
        }
        self.links = [
            link
            for link in discovery.links
            if link.one in self.details and link.other in self.details
        ]
        self.motifs = {
            id: MotifGroup(id, tuple(filter(self.details.__contains__, detail_ids)))
            for id, detail_ids in discovery.motifs
        }
        self.copies = [
            copy for copy in discovery.copies if excluded_ids.isdisjoint((copy.one, copy.other))
        ]
        self.motif_id_by_detail = {
            id: motif.id for motif in self.motifs.values() for id in motif.detail_ids
        }
        links_by_painting = defaultdict(list)
        for link in self.links:
            for oriented in (link, link._replace(one=link.other, other=link.one)):
                links_by_painting[self.details[oriented.one].painting_id].append(oriented)
        self.links_by_painting: dict[str, list[DetailLink]] = dict(links_by_painting)
        """Each painting's links, oriented so that `one` is the painting's own detail."""
