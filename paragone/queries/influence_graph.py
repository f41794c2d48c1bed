"""Suggested, documented and confirmed influence edges, with reviews applied."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from itertools import filterfalse, pairwise

from paragone.analysis.paths import Path, TemporalPathFinder
from paragone.model.graph import Suggestion
from paragone.queries.locked_property import locked_cached_property
from paragone.queries.results import Artist, Influence, InfluencePath, Kind, Via
from paragone.queries.snapshot import EditionSnapshot
from paragone.reviews.state import Pair, ReviewState


class InfluenceGraph:
    """Each review creates a new one, so it converts the edition's suggestions only on demand."""

    def __init__(
        self,
        snapshot: EditionSnapshot,
        artists: Mapping[str, Artist],
        review_state: ReviewState,
        unlisted_ids: Collection[str],
    ) -> None:
        """Suggestions from or on an artist in `unlisted_ids` are omitted."""
        self._snapshot, self._artists = snapshot, artists
        self._review_state, self._unlisted_ids = review_state, set(unlisted_ids)
        self.documented_or_confirmed = [
            Influence(
                influencer=artists[edge.influencer],
                influenced=artists[edge.influenced],
                kind=Kind(edge.origin),
                source=edge.source,
                struck=edge.origin == Kind.DOCUMENTED
                and (edge.influenced, edge.influencer) in review_state.disputed,
                contested=review_state.is_contested((edge.influenced, edge.influencer)),
            )
            for edge in (*review_state.confirmed.values(), *snapshot.graph.documented)
            if edge.influencer in artists and edge.influenced in artists
        ]
        self._documented_by_influenced: dict[str, list[Influence]] = defaultdict(list)
        for influence in self.documented_or_confirmed:
            self._documented_by_influenced[influence.influenced.id].append(influence)
        self._documented_steps = _index_active_influences(self.documented_or_confirmed)
        self._path_finders: dict[Via, TemporalPathFinder] = {}

    @locked_cached_property
    def top_suggestions(self) -> list[Influence]:
        """Suggestions with rank <= `MAX_PATH_STEP_RANK`. Paths use those that are not struck."""
        return self.convert_suggestions(self._snapshot.top_suggestions.values())

    @locked_cached_property
    def _by_influencer(self) -> dict[str, list[Influence]]:
        influences = defaultdict(list)
        for influence in (*self.top_suggestions, *self.documented_or_confirmed):
            influences[influence.influencer.id].append(influence)
        return influences

    def list_incoming_edges(self, artist_id: str) -> list[Influence]:
        """List all influences on `artist_id`."""
        return [
            *self.convert_suggestions(self._snapshot.suggestions.get(artist_id, ())),
            *self._documented_by_influenced[artist_id],
        ]

    def list_outgoing_edges(self, artist_id: str) -> list[Influence]:
        """List the top suggested, documented and confirmed influences from `artist_id`."""
        return self._by_influencer[artist_id]

    def convert_suggestions(self, suggestions: Iterable[Suggestion]) -> list[Influence]:
        return [
            self._convert_suggestion(suggestion)
            for suggestion in suggestions
            if self._unlisted_ids.isdisjoint((suggestion.influenced, suggestion.influencer))
        ]

    def _convert_suggestion(self, suggestion: Suggestion) -> Influence:
        pair = suggestion.influenced, suggestion.influencer
        return Influence(
            influencer=self._artists[suggestion.influencer],
            influenced=self._artists[suggestion.influenced],
            kind=Kind.SUGGESTED,
            score=suggestion.score,
            struck=pair in self._review_state.rejected,
            contested=self._review_state.is_contested(pair),
            rank=suggestion.rank,
            parts=suggestion.parts,
            stability=suggestion.stability,
            caveats=suggestion.caveats,
        )

    def list_edges_between(self, influenced: str, influencer: str) -> list[Influence]:
        return [
            influence
            for influence in self.list_incoming_edges(influenced)
            if influence.influencer.id == influencer
        ]

    def get_steps(self, via: Via) -> Mapping[Pair, Influence]:
        """Return the edges that a path may use, keyed by (influenced, influencer)."""
        # For a pair that is both suggested and documented, `Via.BOTH` keeps the documented edge.
        suggested = {} if via == Via.DOCUMENTED else _index_active_influences(self.top_suggestions)
        return suggested | self._get_documented_steps(via)

    def get_path_finder(self, via: Via) -> TemporalPathFinder:
        if via not in self._path_finders:
            suggested_pairs = self._snapshot.top_suggestions.keys()
            removed = set(suggested_pairs if via == Via.DOCUMENTED else self._review_state.rejected)
            if self._unlisted_ids:
                removed.update(filterfalse(self._unlisted_ids.isdisjoint, suggested_pairs))
            added = self._get_documented_steps(via).items()
            self._path_finders[via] = self._snapshot.path_finder.with_changes(
                removed=((influencer, influenced) for influenced, influencer in removed),
                added=((pair[1], pair[0], step.score) for pair, step in added),
            )
        return self._path_finders[via]

    def build_path(self, ids: Path, via: Via) -> InfluencePath:
        documented, suggested = self._get_documented_steps(via), self._snapshot.top_suggestions
        pairs = ((influenced_id, influencer_id) for influencer_id, influenced_id in pairwise(ids))
        steps = (
            documented.get(pair) or self._convert_suggestion(suggested[pair]) for pair in pairs
        )
        return InfluencePath(tuple(self._artists[id] for id in ids), tuple(steps))

    def _get_documented_steps(self, via: Via) -> dict[Pair, Influence]:
        return {} if via == Via.SUGGESTED else self._documented_steps


def _index_active_influences(influences: Iterable[Influence]) -> dict[Pair, Influence]:
    return {influence.pair: influence for influence in influences if not influence.struck}
