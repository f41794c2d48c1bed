"""Publish an edition atomically, even if the process is killed at any step.

Files, vectors and records are staged first, invisible to readers. One transaction then activates
the edition. If the cleanup that follows is interrupted, the next ingest completes it.
"""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import compress

from paragone.analysis.array_types import LazyMatrix
from paragone.analysis.incremental import PreviousAnalysis
from paragone.analysis.projection import Projection
from paragone.errors import HomeError
from paragone.lenses import Preset
from paragone.model.edition import ArtistGraph, Edition
from paragone.model.records import ImageInfo
from paragone.progress import Progress
from paragone.settings import Settings
from paragone.stores.edition_files import (
    delete_old_edition_files,
    read_analysis,
    read_records,
)
from paragone.stores.edition_history import record_edition
from paragone.stores.graph.centrality import compute_centrality
from paragone.stores.graph.database import Database
from paragone.stores.graph.editions import activate_edition, mark_edition_finalized
from paragone.stores.graph.paintings import sync_painting_nodes
from paragone.stores.graph.records import delete_old_records, stage_records
from paragone.stores.graph.recovery_copies import ensure_recovery_copy, save_recovery_copy
from paragone.stores.vectors import VectorStore
from paragone.vision.encoders import Matrix
from paragone_ingest.analysis import Analysis, run_analysis
from paragone_ingest.edition_data import EditionData
from paragone_ingest.features import load_features, open_features
from paragone_ingest.publishing.change_set import ChangeSet
from paragone_ingest.publishing.edition_metadata import build_edition, compute_input_hash
from paragone_ingest.publishing.model_fingerprint import compute_current_model_fingerprint
from paragone_ingest.publishing.painting_graph import is_graph_current, sync_painting_graph
from paragone_ingest.publishing.staging import stage_files, stage_search_files, stage_vectors
from paragone_ingest.stored_state import StoredState
from paragone_ingest.workers import create_mapper

ALWAYS_REFIT_BELOW = 10_000


@dataclass(frozen=True)
class Publisher:
    database: Database
    vector_store: VectorStore
    settings: Settings
    progress: Progress

    def publish_edition(
        self, edition_data: EditionData, preset: Preset, stored: StoredState
    ) -> Edition:
        """Return the current edition if it matches `edition_data`; otherwise publish a new one."""
        edition = stored.edition
        changes = self._find_changes(edition_data, edition)
        arrays = changes.previous_arrays
        if not edition or not arrays:
            return self.rebuild_edition(edition_data, preset, stored)
        if (
            changes
            or edition.inputs != compute_input_hash(edition_data, preset)
            or not is_graph_current(edition, self.settings, changes)
        ):
            if _can_reuse_projections(edition, preset, len(edition_data.paintings)):
                return self._create_edition(
                    edition_data, preset, stored, changes, arrays.projections
                )
            return self.rebuild_edition(edition_data, preset, stored)
        ensure_recovery_copy(self.database, edition)
        stage_search_files(self.database.home, edition.number, changes)
        if not edition.settled:
            sync_painting_graph(self.database, self.settings, changes, arrays, preset.links)
            self._delete_old_editions(edition)
        return edition

    def rebuild_edition(
        self,
        edition_data: EditionData,
        preset: Preset,
        stored: StoredState,
        projections: Mapping[str, Projection] | None = None,
    ) -> Edition:
        """Publish a new edition without reusing derived data from the previous one."""
        if not edition_data.paintings:
            return self._create_empty_edition(edition_data, preset, stored)
        changes = ChangeSet(edition_data.paintings)
        return self._create_edition(edition_data, preset, stored, changes, projections)

    def load_feature(self, images: Sequence[ImageInfo], feature_name: str) -> Matrix:
        """Return one row per image, encoding those that are not in the cache."""
        home, names = self.database.home, [feature_name]
        return load_features(images, names, home, self.settings, self.progress)[feature_name]

    def analyse_edition(
        self,
        edition_data: EditionData,
        preset: Preset,
        previous_analysis: PreviousAnalysis,
        projections: Mapping[str, Projection] | None,
    ) -> tuple[Analysis, LazyMatrix]:
        """Return the analysis, and text-search vectors of paintings not in `previous_analysis`."""
        images = [
            painting.picture
            for painting in compress(edition_data.paintings, previous_analysis.is_changed)
        ]
        home, progress = self.database.home, self.progress
        features = open_features(images, preset.features, home, self.settings, progress)
        analysis = run_analysis(
            preset,
            edition_data.paintings,
            edition_data.artists,
            features,
            edition_data.documented_influences,
            projections,
            previous_analysis=previous_analysis,
            copies=[pair for pair, is_copy in edition_data.copy_verdicts.items() if is_copy],
            not_copies=[
                pair for pair, is_copy in edition_data.copy_verdicts.items() if not is_copy
            ],
            progress=progress,
            map_partitions=create_mapper(self.settings),
        )
        return analysis, features[preset.text_feature]

    def _create_edition(
        self,
        edition_data: EditionData,
        preset: Preset,
        stored: StoredState,
        changes: ChangeSet,
        projections: Mapping[str, Projection] | None,
    ) -> Edition:
        database, home, previous = self.database, self.database.home, stored.edition
        edition_number = previous.number + 1 if previous else 1
        base_edition = previous if changes.previous_analysis.arrays else None
        analysis, text_search_vectors = self.analyse_edition(
            edition_data, preset, changes.previous_analysis, projections
        )

        self.progress("Publishing", 0, 4)
        arrays = stage_files(home, edition_number, changes, analysis.arrays)
        analysis = replace(analysis, arrays=arrays)
        # Neo4j has the other core while this thread builds the text index and Qdrant's points.
        with ThreadPoolExecutor(1) as executor:
            graph_future = executor.submit(self._build_artist_graph, edition_data, preset, analysis)
            records_future = executor.submit(
                stage_records, database, edition_number, stored.paintings, edition_data.paintings
            )
            stage_search_files(home, edition_number, changes)
            collection_name = stage_vectors(
                self.vector_store,
                edition_number,
                changes,
                arrays,
                text_search_vectors,
                base_edition,
            )
            self.progress("Publishing", 1, 4)
            graph = graph_future.result()
            records_future.result()

        self.progress("Publishing", 2, 4)
        fitted_on = base_edition.fitted_on if base_edition else len(edition_data.paintings)
        edition = build_edition(
            edition_data,
            preset,
            previous,
            self.settings,
            vectors=collection_name,
            fitted_on=fitted_on,
        )
        source_data = edition_data.sources, edition_data.unreviewed_artists
        visible_count = int(arrays.is_visible.sum())
        record_edition(database.home, edition, previous, visible_count, len(graph.artists))
        activate_edition(database, edition, graph, analysis.evidence, *source_data)

        self.progress("Publishing", 3, 4)
        save_recovery_copy(database, edition)
        sync_painting_graph(database, self.settings, changes, arrays, preset.links, base_edition)
        self._delete_old_editions(edition)
        self.progress("Publishing", 4, 4)
        return edition

    def _create_empty_edition(
        self, edition_data: EditionData, preset: Preset, stored: StoredState
    ) -> Edition:
        previous = stored.edition
        edition = build_edition(
            edition_data, preset, previous, self.settings, vectors="", fitted_on=0
        )
        stage_records(self.database, edition.number, stored.paintings, [])
        record_edition(self.database.home, edition, previous, 0, 0)
        activate_edition(
            self.database,
            edition,
            ArtistGraph(),
            {},
            edition_data.sources,
            stored.unreviewed_artists,
        )
        save_recovery_copy(self.database, edition)
        sync_painting_nodes(self.database, [], {}, lambda _: {})
        self._delete_old_editions(edition)
        return edition

    def _find_changes(self, edition_data: EditionData, edition: Edition | None) -> ChangeSet:
        """Compare with the files of `edition`. If they are damaged, every painting has changed."""
        if edition:
            home, number = self.database.home, edition.number
            with suppress(HomeError):
                arrays, records = read_analysis(home, number), read_records(home, number)
                return ChangeSet(edition_data.paintings, arrays, records)
        return ChangeSet(edition_data.paintings)

    def _build_artist_graph(
        self, edition_data: EditionData, preset: Preset, analysis: Analysis
    ) -> ArtistGraph:
        ids, edges = [artist.id for artist in edition_data.artists], analysis.resemblances
        return ArtistGraph(
            artists=edition_data.artists,
            measures=compute_centrality(
                self.database, ids, edges, per_component=preset.per_component
            ),
            resemblances=edges,
            suggestions=analysis.suggestions,
            documented=edition_data.documented_influences,
        )

    def _delete_old_editions(self, edition: Edition) -> None:
        """Delete all but the last two editions."""
        edition_number = edition.number
        delete_old_records(self.database, edition_number - 1, edition_number)
        self.vector_store.delete_old_editions(
            {edition.vectors, edition.previous_vectors or ""}, edition_number - 1
        )
        delete_old_edition_files(self.database.home, {edition_number - 1, edition_number})
        mark_edition_finalized(self.database)


def _can_reuse_projections(previous: Edition, preset: Preset, painting_count: int) -> bool:
    """Return whether the collection is large and has not doubled since it was last fitted."""
    return (
        previous.model == compute_current_model_fingerprint(preset)
        and ALWAYS_REFIT_BELOW <= painting_count < 2 * previous.fitted_on
    )
