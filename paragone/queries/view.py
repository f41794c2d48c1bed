"""An edition with the current reviews applied. Every query reads from this view."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import replace

from rapidfuzz import fuzz, process

from paragone.artists.lookup import ArtistLookup
from paragone.errors import NotFoundError
from paragone.model import graph
from paragone.model.painting_summary import PaintingSummary
from paragone.model.reviews import collect_split_artist_ids
from paragone.parsing.names import fold_text
from paragone.queries.communities import Community, describe_communities
from paragone.queries.influence_graph import InfluenceGraph
from paragone.queries.locked_property import locked_cached_property
from paragone.queries.painting_index import PaintingIndex
from paragone.queries.painting_text import build_painting_search
from paragone.queries.results import Artist, Painting, Position, get_field_values
from paragone.queries.snapshot import EditionSnapshot
from paragone.reviews.corrections import apply_correction, build_credits, resolve_painting
from paragone.reviews.state import ReviewState
from paragone.text_search.ranking import TextSearch

_MAX_SUGGESTED_IDS = 3


class CollectionView:
    def __init__(
        self,
        snapshot: EditionSnapshot,
        revision: int,
        review_state: ReviewState,
        previous_view: CollectionView | None = None,
    ) -> None:
        """`previous_view`, of the same snapshot, supplies what the new reviews have not changed."""
        self.snapshot, self.review_state = snapshot, review_state
        self.version = snapshot.edition.number, revision
        self._published_artists = {artist.id: artist for artist in snapshot.graph.artists}
        self.merged_ids = review_state.merged_ids

        previous_state = previous_view.review_state if previous_view else ReviewState()
        changed_ids = [
            id
            for id, correction in review_state.corrections.items()
            if correction is not previous_state.corrections.get(id) and id in snapshot.row_by_id
        ]
        self._previous_artists = previous_view.artists if previous_view else {}
        if previous_view and not changed_ids and previous_state.hidden == review_state.hidden:
            self.index: PaintingIndex = previous_view.index
            self.artists, self.unlisted_ids = previous_view.artists, previous_view.unlisted_ids
        else:
            rows = snapshot.row_by_id
            index = previous_view.index if previous_view else self._build_published_index()
            self.index = index.with_changes(
                {
                    rows[painting.id]: PaintingSummary.from_painting(painting)
                    for painting in self._read_paintings(changed_ids)
                },
                hidden_rows=[rows[id] for id in review_state.hidden if id in rows],
            )

    def _build_published_index(self) -> PaintingIndex:
        snapshot = self.snapshot  # Closing over `self` would keep this view alive in later ones.
        return PaintingIndex(snapshot.summaries, (), lambda: snapshot.column_index)

    @locked_cached_property
    def corrected_ids(self) -> list[str]:
        """Ids of the paintings whose fields may differ from the edition's."""
        return sorted(self.review_state.corrections.keys() & self.snapshot.row_by_id.keys())

    @locked_cached_property
    def painting_search(self) -> TextSearch:
        snapshot, corrected_paintings = self.snapshot, {}
        for row in map(snapshot.row_by_id.__getitem__, self.corrected_ids):
            published = snapshot.records.read_painting(row)
            if (corrected := self._apply_reviews(published)) is not published:
                corrected_paintings[row] = corrected
        return build_painting_search(snapshot.text_index, self.index, corrected_paintings)

    @locked_cached_property
    def artists(self) -> dict[str, Artist]:
        work_counts = self.index.artists.count_values(self.index.is_visible)
        styles = self.index.compute_main_styles()
        positions = self.snapshot.arrays.map.artist_points.tolist()
        artists = {}
        for (id, artist), (x, y) in zip(self._published_artists.items(), positions, strict=True):
            works, style = work_counts.get(id, 0), styles.get(id) or next(iter(artist.styles), None)
            previous = self._previous_artists.get(id)
            artists[id] = (
                previous
                if previous and (previous.works, previous.main_style) == (works, style)
                else Artist(
                    **get_field_values(artist),
                    **get_field_values(self.snapshot.graph.measures[id]),
                    works=works,
                    main_style=style,
                    position=None if math.isnan(x) else Position(x, y),
                )
            )
        return artists

    @locked_cached_property
    def unlisted_ids(self) -> set[str]:
        """The artists whose works are all hidden. They are in `artists`, so their ids resolve."""
        return self.index.find_hidden_artists()

    @locked_cached_property
    def listed_artists(self) -> dict[str, Artist]:
        """The artists that a list, a search or an export may include."""
        return {id: artist for id, artist in self.artists.items() if id not in self.unlisted_ids}

    @locked_cached_property
    def artists_by_name(self) -> dict[str, list[str]]:
        """The listed artists' ids by folded name, including alternative names."""
        ids_by_name = defaultdict(list)
        for artist in self.listed_artists.values():
            for name in {fold_text(name) for name in (artist.name, *artist.other_names)}:
                ids_by_name[name].append(artist.id)
        return dict(ids_by_name)

    @locked_cached_property
    def artist_lookup(self) -> ArtistLookup:
        split_ids = collect_split_artist_ids(self.review_state.reviews.values())
        return ArtistLookup(self._published_artists.values(), split_ids)

    @locked_cached_property
    def communities(self) -> dict[int, Community]:
        return describe_communities(self.listed_artists.values())

    @locked_cached_property
    def influence_graph(self) -> InfluenceGraph:
        return InfluenceGraph(self.snapshot, self.artists, self.review_state, self.unlisted_ids)

    def get_artist(self, id: str) -> Artist:
        """Return the artist, who may have been merged. The error suggests similar ids."""
        if artist := self.artists.get(self.merged_ids.get(id, id)):
            return artist
        if similar_ids := self.suggest_artist_ids(str(id)):
            hint = f"Did you mean {' or '.join(map(repr, similar_ids))}?"
        else:
            hint = "Look up the id by the artist's name."
        raise NotFoundError(f"No artist has the id {id!r}. {hint}")

    def suggest_artist_ids(self, text: str) -> list[str]:
        """Return the ids of the artists whose names match `text` best, allowing for typos."""
        ids_by_name = self.artists_by_name
        text = fold_text(text[:100])
        best_names = list(ids_by_name)
        # WRatio gives one score to every name that shares a word, such as "van", with `text`.
        for scorer, min_score in (fuzz.WRatio, 70), (fuzz.token_set_ratio, 0):
            matches = process.extract(
                text, best_names, scorer=scorer, score_cutoff=min_score, limit=None
            )
            best_names = [name for name, score, _ in matches if score == matches[0][1]]
        ids = dict.fromkeys(id for name in best_names for id in ids_by_name[name])
        return list(ids)[:_MAX_SUGGESTED_IDS]

    def get_summary(self, id: str) -> PaintingSummary:
        if id not in self.snapshot.row_by_id or id in self.review_state.hidden:
            raise NotFoundError(f"No painting has the id {id!r}.")
        return self.index.summaries[self.snapshot.row_by_id[id]]

    def load_paintings(
        self, ids: Iterable[str], *, include_hidden: bool = False
    ) -> dict[str, Painting]:
        """Load paintings by id. Unknown ids are omitted, and hidden ones by default."""
        rows, positions = self.snapshot.row_by_id, self.snapshot.arrays.map.painting_points
        requested_ids = {
            id
            for id in ids
            if id in rows and (include_hidden or id not in self.review_state.hidden)
        }
        return {
            painting.id: Painting(
                **get_field_values(painting),
                artist=self.artists.get(painting.artist_id or ""),
                position=Position(*positions[rows[painting.id]].tolist()),
                home=self.snapshot.database.home,
            )
            for painting in self._read_paintings(requested_ids)
        }

    def _read_paintings(self, ids: Collection[str]) -> list[graph.ResolvedPainting]:
        records, rows = self.snapshot.records, self.snapshot.row_by_id
        return [self._apply_reviews(records.read_painting(rows[id])) for id in ids]

    def _apply_reviews(self, painting: graph.ResolvedPainting) -> graph.ResolvedPainting:
        """Return `painting` as the next ingest will publish it, but without creating artists."""
        correction = self.review_state.corrections.get(painting.id, {})
        if (correction, painting.id in self.review_state.hidden) == (
            painting.correction,
            painting.hidden,
        ):
            return painting
        makers = painting.makers
        if correction.get("maker") != painting.correction.get("maker"):
            record = apply_correction(painting.record, correction)
            makers = build_credits(
                record, lambda maker: self.artist_lookup.resolve_maker(maker, record)
            )
        reviewed = resolve_painting(painting, makers, self._published_artists, self.review_state)
        is_same_style = fold_text(reviewed.style or "") == fold_text(painting.style or "")
        style = painting.style if is_same_style else reviewed.style
        return replace(reviewed, style=style, public_columns=painting.public_columns)
