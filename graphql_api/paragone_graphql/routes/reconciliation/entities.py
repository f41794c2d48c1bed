"""Reconciliation types, properties and descriptions of artists and paintings."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from paragone.collection import Collection
from paragone.formats.vocabulary import Node
from paragone.model.painting_summary import PaintingSummary
from paragone.parsing.authorities import get_authority
from paragone.queries.results import Artist, Painting

ARTIST_TYPE = {"id": "artist", "name": "Artist"}
PAINTING_TYPE = {"id": "painting", "name": "Painting"}

PropertyValue = str | int | Artist | None


class Property(NamedTuple):
    """A property. It is used for matching if `queries.reconciliation` has a fact with its id."""

    name: str
    type: str | None = None
    """The entity type that `get_values` accepts; None if data extension is unsupported."""
    get_values: Callable[[Collection, Any], Iterable[PropertyValue]] = lambda *_: ()


def _make_authority_uri_getter(authority: str) -> Callable[[Collection, Artist], Iterable[str]]:
    return lambda _, artist: (uri for uri in artist.uris if get_authority(uri) == authority)


def _get_documented_influencers(collection: Collection, artist: Artist) -> Iterable[Artist]:
    influences = collection.documented_sources(artist.id)
    return {influence.influencer.id: influence.influencer for influence in influences}.values()


def _get_suggested_influencers(collection: Collection, artist: Artist) -> Iterable[Artist]:
    return (influence.influencer for influence in collection.suggested_sources(artist.id, first=5))


PROPERTIES = {
    "born": Property("Year of birth", "artist", lambda _, artist: [artist.born]),
    "died": Property("Year of death", "artist", lambda _, artist: [artist.died]),
    "life": Property("Life dates, as in 1840–1926"),
    "nationality": Property("Nationality", "artist", lambda _, artist: [artist.nationality]),
    "identifier": Property("Identifier: a ULAN, Wikidata, VIAF or catalog URI"),
    "ulan": Property("ULAN", "artist", _make_authority_uri_getter("ulan")),
    "wikidata": Property("Wikidata", "artist", _make_authority_uri_getter("wikidata")),
    "viaf": Property("VIAF", "artist", _make_authority_uri_getter("viaf")),
    "documented": Property("Documented influences", "artist", _get_documented_influencers),
    "suggested": Property("Influences suggested by software", "artist", _get_suggested_influencers),
    "artist": Property("Artist", "painting", lambda _, painting: [painting.artist]),
    "date": Property("Date of the work", "painting", lambda _, painting: [painting.date]),
    "collection": Property("Collection", "painting", lambda _, p: [p.record.collection]),
    "accession": Property("Accession number", "painting", lambda _, p: [p.record.accession]),
}


def serialize_entity(collection: Collection, subject: Artist | PaintingSummary) -> Node:
    """Serialize `subject`, with a description that distinguishes entities of the same name."""
    if isinstance(subject, Artist):
        name, type = subject.name, ARTIST_TYPE
        details = [subject.nationality, _format_life_dates(subject), f"{subject.works} works here"]
    else:
        name, type = subject.title or "Untitled", PAINTING_TYPE
        [artist] = collection.artists_by_id([subject.artist or ""])
        year_range = (
            None if subject.years_inferred else _format_year_range(subject.earliest, subject.latest)
        )
        details = [artist.name if artist else None, year_range, subject.collection]
    description = ", ".join(filter(None, details))
    return {"id": subject.id, "name": name, "description": description, "type": [type]}


def build_cells(
    collection: Collection, subject: Artist | Painting | None, property: str
) -> list[Node]:
    type = "artist" if isinstance(subject, Artist) else "painting"
    if subject is None or property not in PROPERTIES or PROPERTIES[property].type != type:
        return []
    return [
        {"id": value.id, "name": value.name}
        if isinstance(value, Artist)
        else {"int" if isinstance(value, int) else "str": value}
        for value in PROPERTIES[property].get_values(collection, subject)
        if value is not None
    ]


def _format_life_dates(artist: Artist) -> str | None:
    active_range = _format_year_range(artist.active_from, artist.active_to)
    return _format_year_range(artist.born, artist.died) or (
        active_range and f"active {active_range}"
    )


def _format_year_range(start_year: int | None, end_year: int | None) -> str | None:
    if start_year == end_year:
        return None if start_year is None else str(start_year)
    return f"{start_year or ''}–{end_year or ''}"
