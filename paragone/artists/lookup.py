"""Find the existing artist that a name in a table or a corrected maker refers to."""

from collections import defaultdict
from collections.abc import Container, Iterable
from dataclasses import fields, replace

from paragone.artists.clustering import choose_cluster, cluster_mentions, has_date_conflict
from paragone.model.graph import ResolvedArtist
from paragone.model.records import Biography, Maker, Record
from paragone.parsing.authorities import parse_entity_uri
from paragone.parsing.makers import parse_maker
from paragone.parsing.names import build_name_key


class ArtistLookup:
    def __init__(self, artists: Iterable[ResolvedArtist], split_ids: Container[str] = ()) -> None:
        """`split_ids` are the artists that a review split off. Their name means the original."""
        self._split_ids = split_ids
        self._current_ids: dict[str, str] = {}
        self._artists_by_key: dict[str, list[ResolvedArtist]] = defaultdict(list)
        for artist in artists:
            self._current_ids |= dict.fromkeys((artist.id, *artist.former_ids), artist.id)
            for key in get_lookup_keys(artist):
                self._artists_by_key[key].append(artist)

    def find_id(self, text: str) -> str | None:
        """Return the id of the only artist matching `text`: an id, URI, or name and dates."""
        if text in self._current_ids:
            return self._current_ids[text]
        matches = self._artists_by_key.get(parse_entity_uri(text) or text.strip(), [])
        # A stored name matches as it is written, even if it would parse as a qualified name.
        matches = matches or self._artists_by_key.get(build_name_key(text), [])
        if not matches and (maker := parse_maker(text)):
            namesakes = self._artists_by_key.get(build_name_key(maker.name), [])
            matches = [artist for artist in namesakes if not has_date_conflict(maker, artist)]
            if maker.born or maker.died:
                life_dates = maker.born, maker.died
                matches = [a for a in matches if (a.born, a.died) == life_dates] or matches
        matches = self._exclude_split_artists(matches)
        return matches[0].id if len(matches) == 1 else None

    def resolve_maker(self, maker: Maker, record: Record) -> ResolvedArtist | None:
        """Return the artist to whom an ingest would credit `maker` of `record`, if one exists.

        This runs the ingest's clustering on `maker` and the artists who share a name or URI.
        """
        keys = [*maker.uris, build_name_key(maker.name)] if maker.is_person else []
        by_id = {artist.id: artist for key in keys for artist in self._artists_by_key.get(key, ())}
        artists = self._exclude_split_artists(list(by_id.values()))
        mentions = [_build_mention(artist, maker.name, len(artists) > 1) for artist in artists]
        cluster = next(c for c in cluster_mentions([*mentions, maker]) if maker in c.mentions)
        members = choose_cluster(cluster, maker, record).mentions
        return next(
            (a for a, mention in zip(artists, mentions, strict=True) if mention in members), None
        )

    def _exclude_split_artists(self, artists: list[ResolvedArtist]) -> list[ResolvedArtist]:
        return [artist for artist in artists if artist.id not in self._split_ids] or artists


def get_lookup_keys(artist: ResolvedArtist) -> list[str]:
    """Return the URIs and name keys of `artist`."""
    return list(
        dict.fromkeys([*artist.uris, *map(build_name_key, (artist.name, *artist.other_names))])
    )


def _build_mention(artist: ResolvedArtist, name: str, has_namesakes: bool) -> Biography:
    values = {field.name: getattr(artist, field.name) for field in fields(Biography)}
    mention = replace(Biography(**values), name=name)
    # Active years may be estimates, which an ingest ignores. Use them only to separate namesakes.
    return mention if has_namesakes else replace(mention, active_from=None, active_to=None)
