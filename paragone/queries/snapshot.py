"""Read-only access to one edition."""

from collections.abc import Callable
from functools import lru_cache
from itertools import groupby
from operator import attrgetter

import numpy as np
from numpy.typing import NDArray

from paragone.analysis.influence_model import InfluenceModel
from paragone.analysis.paths import TemporalPathFinder
from paragone.errors import EmptyCollectionError, InputError
from paragone.model.graph import MAX_PATH_STEP_RANK, Suggestion
from paragone.model.ranking import Ranking
from paragone.queries.column_index import ColumnIndex
from paragone.queries.detail_snapshot import DetailIndexLoader
from paragone.queries.layout_cache import create_layout_cache
from paragone.queries.locked_property import locked_cached_property
from paragone.queries.percentiles import LinkDistributions
from paragone.queries.search_files import (
    SearchIndices,
    build_search_indices,
    read_column_index,
    read_text_index,
)
from paragone.settings import Settings
from paragone.stores.edition_files import (
    get_edition_directory,
    read_analysis,
    read_records,
    read_summaries,
)
from paragone.stores.graph.database import Database
from paragone.stores.graph.graph_cache import read_cached_edition
from paragone.stores.graph.records import read_sources
from paragone.stores.vectors import VectorReader, VectorStore
from paragone.text_search.index import Field, TextIndex
from paragone.text_search.ranking import Segment, TextSearch

_MAX_CACHED_RANKINGS = 20_000


class EditionSnapshot:
    """An immutable snapshot of the edition that is current at construction."""

    def __init__(self, database: Database, store: VectorStore, settings: Settings) -> None:
        edition, self.graph = read_cached_edition(database)
        if edition is None or edition.is_empty:
            raise EmptyCollectionError(
                "The collection is empty. Add paintings with `paragone ingest DIRECTORY`."
            )
        self.edition, self.database, self.settings = edition, database, settings
        self.preset = edition.resolved_preset
        self.summaries = read_summaries(database.home, edition.number)
        self.arrays = read_analysis(database.home, edition.number)
        self.records = read_records(database.home, edition.number)
        self.row_by_id = {summary.id: row for row, summary in enumerate(self.summaries)}
        self.details = DetailIndexLoader(
            database.home, settings, edition.number, self.records, self.row_by_id
        )
        self.load_layout = create_layout_cache(database.home, settings)
        self._store = store
        self._directory = get_edition_directory(database.home, edition.number)

    @locked_cached_property
    def vectors(self) -> VectorReader:
        return self._store.open(self.edition.vectors, self.edition.number)

    @locked_cached_property
    def column_index(self) -> ColumnIndex:
        return read_column_index(self._directory) or self._unsaved_indices.columns

    @locked_cached_property
    def text_index(self) -> TextIndex:
        return read_text_index(self._directory) or self._unsaved_indices.text

    @locked_cached_property
    def _unsaved_indices(self) -> SearchIndices:
        """For an edition that another release published, until the next ingest saves them."""
        return build_search_indices(map(self.records.read_painting, range(len(self.summaries))))

    @locked_cached_property
    def artist_search(self) -> TextSearch:
        """Searches every name of the artists. A row is an index into `graph.artists`."""
        index = TextIndex.from_entries(
            (row, Field.NAME, name)
            for row, artist in enumerate(self.graph.artists)
            for name in (artist.name, *artist.other_names)
        )
        return TextSearch([Segment(index, np.ones(len(self.graph.artists), bool))])

    @locked_cached_property
    def removed_ids(self) -> frozenset[str]:
        sources = read_sources(self.database).values()
        return frozenset(tombstone.id for source in sources for tombstone in source.tombstones)

    @locked_cached_property
    def influence_model(self) -> InfluenceModel:
        return InfluenceModel(self.preset, self.arrays)

    @locked_cached_property
    def rank_source(self) -> Callable[[str, str], Ranking | None]:
        """`InfluenceModel.rank_source`, memoised."""
        return lru_cache(_MAX_CACHED_RANKINGS)(self.influence_model.rank_source)

    @locked_cached_property
    def link_distributions(self) -> LinkDistributions:
        return LinkDistributions(self.arrays, self.preset.links)

    @locked_cached_property
    def suggestions(self) -> dict[str, list[Suggestion]]:
        """Suggestions grouped by the id of the influenced artist."""
        by_artist = groupby(self.graph.suggestions, attrgetter("influenced"))
        return {artist: list(artist_suggestions) for artist, artist_suggestions in by_artist}

    @locked_cached_property
    def top_suggestions(self) -> dict[tuple[str, str], Suggestion]:
        """The suggestions that a path may use, by (influenced, influencer)."""
        return {
            (suggestion.influenced, suggestion.influencer): suggestion
            for suggestion in self.graph.suggestions
            if suggestion.rank <= MAX_PATH_STEP_RANK
        }

    @locked_cached_property
    def path_finder(self) -> TemporalPathFinder:
        """Searches `top_suggestions`, before any review."""
        return TemporalPathFinder(
            (
                (step.influencer, step.influenced, step.score)
                for step in self.top_suggestions.values()
            ),
            {artist.id: (artist.active_from, artist.active_to) for artist in self.graph.artists},
        )

    def resolve_lens(self, name: str | None) -> str:
        """Validate and lowercase the lens `name`. The default is `preset.links`."""
        names = [lens.name for lens in self.preset.lenses]
        lens_name = name.lower() if name else self.preset.links
        if lens_name not in names:
            raise InputError(
                f"This collection has no lens called {name!r}. Choose from: {', '.join(names)}."
            )
        return lens_name

    def get_vector(self, lens: str, painting_id: str) -> NDArray[np.float32]:
        return np.array(self.arrays.vectors[lens][self.row_by_id[painting_id]])
