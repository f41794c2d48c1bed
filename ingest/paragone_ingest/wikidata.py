"""Fetch missing life dates and documented influences from the Wikidata query service."""

import json
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import batched
from urllib.parse import urlencode

from paragone.errors import ParagoneError, UnavailableError
from paragone.model.graph import ResolvedArtist
from paragone.model.records import Biography, DocumentedPair
from paragone.parsing.authorities import get_authority
from paragone.progress import Progress
from paragone.settings import Settings
from paragone_ingest.downloads import Downloader
from paragone_ingest.sources.base import SourceData
from paragone_ingest.sources.catalogs.field_parsers import parse_catalog_year

SOURCE = "Wikidata"
BATCH_SIZE = 25
CACHE_MAX_AGE_SECONDS = 7 * 24 * 3600
YEAR_TOLERANCE = 5
"""Maximum difference in years between two sources for a birth or death date."""

PREFIXES = {
    "wd": "http://www.wikidata.org/entity/",
    "wdt": "http://www.wikidata.org/prop/direct/",
    "p": "http://www.wikidata.org/prop/",
    "psv": "http://www.wikidata.org/prop/statement/value/",
    "wikibase": "http://wikiba.se/ontology#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "skos": "http://www.w3.org/2004/02/skos/core#",
}
# SPARQL pattern for each kind of lookup key, most reliable first. Q1028181 is "painter".
LOOKUP_PATTERNS = {
    "wikidata": "VALUES ?artist {{ {} }}",
    "ulan": "VALUES ?clue {{ {} }} ?artist wdt:P245 ?clue .",
    "viaf": "VALUES ?clue {{ {} }} ?artist wdt:P214 ?clue .",
    "name": "VALUES ?clue {{ {} }} ?artist rdfs:label|skos:altLabel ?clue ; wdt:P106 wd:Q1028181 .",
}
# A date that is known only to the decade or century has a precision below 9.
QUERY = """SELECT ?clue ?artist ?born ?died ?influencer WHERE {{
{}
OPTIONAL {{ ?artist p:P569 [ a wikibase:BestRank ; psv:P569 [
wikibase:timeValue ?born ; wikibase:timePrecision ?b ] ] FILTER(?b >= 9) }}
OPTIONAL {{ ?artist p:P570 [ a wikibase:BestRank ; psv:P570 [
wikibase:timeValue ?died ; wikibase:timePrecision ?d ] ] FILTER(?d >= 9) }}
OPTIONAL {{ ?artist wdt:P737 ?influencer }}
}}"""


@dataclass
class WikidataPerson:
    born: set[int] = field(default_factory=set)
    died: set[int] = field(default_factory=set)
    influencers: set[str] = field(default_factory=set)

    def is_compatible_with(self, artist: ResolvedArtist) -> bool:
        """Return whether this person's dates are consistent with those of `artist`."""
        return not (
            exceeds_tolerance(self.born, artist.born)
            or exceeds_tolerance(self.died, artist.died)
            or (self.born and artist.active_to is not None and min(self.born) > artist.active_to)
            or (self.died and (artist.active_from or 0) > max(self.died) + YEAR_TOLERANCE)
        )


def exceeds_tolerance(years: set[int], known_year: int | None) -> bool:
    return (
        bool(years)
        and known_year is not None
        and min(abs(known_year - y) for y in years) > YEAR_TOLERANCE
    )


def look_up_artists(
    artists: Sequence[ResolvedArtist],
    downloader: Downloader,
    settings: Settings,
    progress: Progress,
) -> SourceData:
    """Look up `artists` by authority id, or else by name if exactly one painter matches.

    The result is a partial source, since only missing data is requested. If a query fails, it has
    the results of the earlier queries and a note.
    """
    source_data = SourceData(source="wikidata", complete=False)
    people: dict[str, WikidataPerson] = defaultdict(WikidataPerson)
    candidates: dict[tuple[str, str], set[str]] = defaultdict(set)
    lookup_keys = sorted({get_lookup_key(artist) for artist in artists})
    batches = [
        (kind, values)
        for kind in LOOKUP_PATTERNS
        for values in batched(
            (value for key_kind, value in lookup_keys if key_kind == kind), BATCH_SIZE, strict=False
        )
    ]
    for done_count, (kind, values) in enumerate(batches, 1):
        try:
            rows = run_query(build_query(kind, values), settings.wikidata_endpoint, downloader)
        except ParagoneError as error:
            source_data.notes.append(
                f"Wikidata answered {done_count - 1} of {len(batches)} queries: {error} "
                "Run `paragone ingest --wikidata` to look up the remaining artists."
            )
            break
        for row in rows:
            candidates[kind, row.get("clue", row["artist"])].add(row["artist"])
            person = people[row["artist"]]
            person.born.update(filter(None, [parse_catalog_year(row.get("born", ""))]))
            person.died.update(filter(None, [parse_catalog_year(row.get("died", ""))]))
            person.influencers.update(filter(None, [row.get("influencer")]))
        progress("Querying Wikidata", done_count, len(batches))
    if not settings.contact:
        source_data.notes.append(
            "Wikimedia may block clients that give no contact. "
            "Set PARAGONE_CONTACT to your email address or web page."
        )

    artist_by_entity: dict[str, ResolvedArtist] = {}
    for artist in artists:
        matching_entities = candidates[get_lookup_key(artist)]
        if get_lookup_key(artist)[0] == "name":
            matching_entities = {
                entity for entity in matching_entities if people[entity].is_compatible_with(artist)
            }
        if len(matching_entities) == 1:
            artist_by_entity.setdefault(min(matching_entities), artist)
    source_data.biographies = [
        biography
        for entity in artist_by_entity
        if (biography := build_biography(artist_by_entity[entity], people[entity]))
    ]
    source_data.pairs = [
        DocumentedPair(
            influenced=artist.id, influencer=artist_by_entity[influencer].id, source=SOURCE
        )
        for entity, artist in artist_by_entity.items()
        for influencer in sorted(people[entity].influencers & artist_by_entity.keys() - {entity})
    ]
    return source_data


def get_lookup_key(artist: ResolvedArtist) -> tuple[str, str]:
    uris = {get_authority(uri): uri for uri in artist.uris}
    for kind in LOOKUP_PATTERNS:
        if kind in uris:
            return kind, uris[kind] if kind == "wikidata" else uris[kind].rpartition("/")[2]
    return "name", artist.name


def build_biography(artist: ResolvedArtist, person: WikidataPerson) -> Biography | None:
    """Fill in missing dates, keeping existing ones. Earlier Wikidata dates are returned again."""
    born = artist.born if artist.born is not None else min(person.born, default=None)
    died = artist.died if artist.died is not None else max(person.died, default=None)
    if (born, died) == (artist.born, artist.died) and artist.dates_source != SOURCE:
        return None
    return Biography(name=artist.name, born=born, died=died, uris=artist.uris, dates_source=SOURCE)


def build_query(kind: str, values: Sequence[str]) -> str:
    terms = " ".join(format_sparql_term(kind, value) for value in values)
    prologue = "".join(f"PREFIX {name}: <{uri}>\n" for name, uri in PREFIXES.items())
    return prologue + QUERY.format(LOOKUP_PATTERNS[kind].format(terms))


def run_query(query: str, endpoint: str, downloader: Downloader) -> list[dict[str, str]]:
    response = downloader.fetch_json(
        f"{endpoint}{'&' if '?' in endpoint else '?'}{urlencode({'query': query})}",
        CACHE_MAX_AGE_SECONDS,
        accept="application/sparql-results+json",
    )
    try:
        return [
            {"artist": row["artist"]["value"]} | {name: cell["value"] for name, cell in row.items()}
            for row in response["results"]["bindings"]
        ]
    except KeyError, TypeError, AttributeError:
        raise UnavailableError(f"{endpoint} did not return a SPARQL result.") from None


def format_sparql_term(kind: str, value: str) -> str:
    """Escape `value` as a SPARQL term to prevent injection. JSON strings are valid SPARQL."""
    if kind == "wikidata":
        return "wd:Q" + re.sub(r"\D", "", value.rpartition("/")[2])
    # SPARQL expands \u escapes before parsing, so remove all backslashes.
    literal = json.dumps(value.replace("\\", " "), ensure_ascii=False)
    return f"{literal}@en {literal}@mul" if kind == "name" else literal
