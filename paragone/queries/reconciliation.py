"""Reconciliation: match a row of external data to artists and paintings."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from statistics import fmean

import numpy as np
from rapidfuzz import fuzz, process

from paragone.model.painting_summary import PaintingSummary
from paragone.model.records import Attribution
from paragone.parsing.authorities import get_authority, parse_entity_uri
from paragone.parsing.dates import parse_life_dates, parse_years
from paragone.parsing.makers import parse_maker
from paragone.parsing.names import build_name_key, fold_text
from paragone.queries.results import Artist
from paragone.queries.view import CollectionView

MAX_TEXT_LENGTH = 300
"""Names and property values are truncated to this length before comparison."""
YEAR_TOLERANCE = 2
"""Catalogs differ by a year or two on the same birth or creation date."""
_MIN_NAME_SIMILARITY = 75
"""The minimum token set ratio (0 to 100) for a name to be a candidate."""

YearRange = tuple[int | None, int | None]
PropertyMatch = bool | None
"""True for a match, False for a conflict, None if the stored data is inconclusive."""


@dataclass(frozen=True)
class ReconciliationQuery:
    name: str = ""
    """An artist name, a painting title, or an identifier of either."""
    properties: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Values by key of `ARTIST_MATCHERS` or `PAINTING_MATCHERS`. One matching value is enough."""
    include_artists: bool = True
    include_paintings: bool = True
    first: int = 5


@dataclass(frozen=True)
class Candidate:
    subject: Artist | PaintingSummary
    score: float
    """From 0 to 100."""
    is_auto_match: bool
    """Whether the candidate can be accepted without manual review."""


def find_candidates(view: CollectionView, row: ReconciliationQuery) -> list[Candidate]:
    """Rank candidates by score. The first is an auto-match only with no conflict and no tie."""
    name = row.name[:MAX_TEXT_LENGTH].strip()
    properties = {
        property_name: [value[:MAX_TEXT_LENGTH].strip() for value in values]
        for property_name, values in row.properties.items()
    }
    candidates = [
        *(_find_artist_candidates(view, name, properties) if row.include_artists else ()),
        *(_find_painting_candidates(view, name, properties) if row.include_paintings else ()),
    ]
    candidates.sort(
        key=lambda candidate: (-candidate.score, not candidate.is_auto_match, candidate.subject.id)
    )
    is_tied = (
        len(candidates) > 1
        and candidates[1].is_auto_match
        and candidates[1].score == candidates[0].score
    )
    return [
        Candidate(
            candidate.subject,
            candidate.score,
            candidate.is_auto_match and index == 0 and not is_tied,
        )
        for index, candidate in enumerate(candidates[: row.first])
    ]


def _find_artist_candidates(
    view: CollectionView, text: str, properties: Mapping[str, Sequence[str]]
) -> Iterable[Candidate]:
    maker = parse_maker(text)
    if maker and not parse_entity_uri(text):
        # Use life dates embedded in the name, as in "Brueghel, Pieter (1564-1638)".
        life_dates = {"born": maker.born, "died": maker.died}
        properties = {
            property_name: [str(year)] for property_name, year in life_dates.items() if year
        } | dict(properties)
    name, names = fold_text(maker.name if maker else text), list(view.artists_by_name)
    similarity_by_id: dict[str, float] = {}
    for index, similarity in _find_similar_names(name, names):
        for id in view.artists_by_name[names[index]]:
            has_same_key = build_name_key(name) == build_name_key(names[index])
            similarity_by_id[id] = max(
                similarity_by_id.get(id, 0), 100 if has_same_key else similarity
            )
    query_identifiers = {
        _normalize_identifier(identifier)
        for identifier in (text, *properties.get("identifier", ()))
    }
    identified_ids = {
        artist.id
        for artist in view.listed_artists.values()
        if query_identifiers & {artist.id, *map(str.casefold, artist.uris)}
    }

    # A qualified name such as "Workshop of Rubens" yields a candidate but needs manual review.
    is_unqualified = not maker or (maker.is_person and maker.attribution is Attribution.BY)
    for id, similarity in (similarity_by_id | dict.fromkeys(identified_ids, 100)).items():
        artist = view.artists[id]
        property_matches = _match_properties(ARTIST_MATCHERS, properties, artist)
        has_date_match = any(map(property_matches.get, ("born", "died", "life")))
        has_name_match = is_unqualified and (
            similarity == 100 or (has_date_match and _is_partial_name(name, artist))
        )
        yield _score_candidate(
            artist, similarity, property_matches, id in identified_ids or has_name_match
        )


def _find_painting_candidates(
    view: CollectionView, text: str, properties: Mapping[str, Sequence[str]]
) -> Iterable[Candidate]:
    index, rows = view.index, view.snapshot.row_by_id
    similarity_by_row = dict(_find_similar_names(fold_text(text), index.folded_titles))
    for identifier in (text, *properties.get("identifier", ()), *properties.get("accession", ())):
        ids = (
            [identifier]
            if identifier in rows
            else index.ids_by_identifier.get(_normalize_identifier(identifier), [])
        )
        similarity_by_row |= {rows[id]: 100 for id in ids}
    if "artist" in properties:
        properties = {
            **properties,
            "artist": [
                id for name in properties["artist"] for id in _resolve_artist_ids(view, name)
            ],
        }
    for row, similarity in similarity_by_row.items():
        if index.is_visible[row]:
            summary = index.summaries[row]
            yield _score_candidate(
                summary,
                similarity,
                _match_properties(PAINTING_MATCHERS, properties, summary),
                similarity == 100,
            )


def _find_similar_names(name: str, names: Sequence[str]) -> Iterable[tuple[int, float]]:
    """Yield (index, similarity) for each similar name. Only an identical name scores 100."""
    [token_set_scores] = process.cdist(
        [name], names, scorer=fuzz.token_set_ratio, score_cutoff=_MIN_NAME_SIMILARITY
    )
    for index in np.flatnonzero(token_set_scores).tolist():
        similarity = (
            float(token_set_scores[index]) + fuzz.token_sort_ratio(name, names[index])
        ) / 2
        yield index, 100 if name == names[index] else min(similarity, 99)


def _resolve_artist_ids(view: CollectionView, name: str) -> list[str]:
    """Return the ids of the artists that match `name`, or `[name]`, which matches no id.

    Fuzzy matches are excluded: they would match a work by the Younger to the Elder.
    """
    auto_match_by_id = {
        candidate.subject.id: candidate.is_auto_match
        for candidate in _find_artist_candidates(view, name, {})
    }
    full_match_ids = [id for id, is_auto_match in auto_match_by_id.items() if is_auto_match]
    return (
        full_match_ids
        or [id for id in auto_match_by_id if _is_partial_name(name, view.artists[id])]
        or [name]
    )


def _is_partial_name(name: str, artist: Artist) -> bool:
    return set() < {*fold_text(name).split()} <= {*fold_text(artist.name).split()}


def _score_candidate(
    subject: Artist | PaintingSummary,
    similarity: float,
    property_matches: Mapping[str, PropertyMatch],
    has_name_match: bool,
) -> Candidate:
    """Average the name `similarity` and the mean property score, with equal weights."""
    property_scores = [
        {True: 100, None: 50, False: 0}[property_match]
        for property_match in property_matches.values()
    ]
    score = (similarity + fmean(property_scores)) / 2 if property_scores else similarity
    return Candidate(
        subject, round(score, 1), has_name_match and False not in property_matches.values()
    )


def _match_properties[S](
    matchers: Mapping[str, Callable[[S, str], PropertyMatch]],
    properties: Mapping[str, Sequence[str]],
    subject: S,
) -> dict[str, PropertyMatch]:
    property_matches = {}
    for property_name in matchers.keys() & properties.keys():
        results = {
            matchers[property_name](subject, value) for value in properties[property_name]
        } - {None}
        property_matches[property_name] = any(results) if results else None
    return property_matches


def _normalize_identifier(text: str) -> str:
    return (parse_entity_uri(text) or text).casefold()


def _match_identifier(stored_identifiers: Sequence[str], text: str) -> PropertyMatch:
    """Report a conflict only for different ids of one authority: catalog ids are not comparable."""
    identifier = _normalize_identifier(text)
    if identifier in map(str.casefold, stored_identifiers):
        return True
    authority = get_authority(identifier)
    return False if authority and authority in map(get_authority, stored_identifiers) else None


def _match_year_range(stored_years: YearRange, query_years: YearRange) -> PropertyMatch:
    (stored_start, stored_end), (query_start, query_end) = stored_years, query_years
    if (stored_start, stored_end) == (None, None) or query_start is None or query_end is None:
        return None
    return (stored_start is None or stored_start - YEAR_TOLERANCE <= query_end) and (
        stored_end is None or query_start <= stored_end + YEAR_TOLERANCE
    )


def _match_year(year: int | None, text: str) -> PropertyMatch:
    return _match_year_range((year, year), parse_years(text))


def _match_life_dates(artist: Artist, text: str) -> PropertyMatch:
    life_dates = parse_life_dates(text)
    pairs = (artist.born, life_dates.born), (artist.died, life_dates.died)
    results = {
        _match_year_range((stored_year, stored_year), (query_year, query_year))
        for stored_year, query_year in pairs
    } - {None}
    return all(results) if results else None


def _match_creation_date(summary: PaintingSummary, text: str) -> PropertyMatch:
    years = (None, None) if summary.years_inferred else (summary.earliest, summary.latest)
    return _match_year_range(years, parse_years(text))


def _match_text(stored_text: str | None, text: str) -> PropertyMatch:
    """Return True or None, never False: different text may be a translation."""
    return fold_text(stored_text or "") == fold_text(text) != "" or None


def _match_accession_number(summary: PaintingSummary, text: str) -> PropertyMatch:
    accession_numbers = [
        fold_text(identifier) for identifier in summary.identifiers if "://" not in identifier
    ]
    return fold_text(text) in accession_numbers if accession_numbers else None


def _match_artist(summary: PaintingSummary, artist_id: str) -> PropertyMatch:
    artist_ids = [id for id in (summary.artist, *summary.other_artist_ids) if id]
    return artist_id in artist_ids if artist_ids else None


ARTIST_MATCHERS: dict[str, Callable[[Artist, str], PropertyMatch]] = {
    "born": lambda artist, text: _match_year(artist.born, text),
    "died": lambda artist, text: _match_year(artist.died, text),
    "life": _match_life_dates,
    "date": lambda artist, text: _match_year_range(
        (artist.active_from, artist.active_to), parse_years(text)
    ),
    "nationality": lambda artist, text: _match_text(artist.nationality, text),
    "identifier": lambda artist, text: _match_identifier((artist.id, *artist.uris), text),
}
PAINTING_MATCHERS: dict[str, Callable[[PaintingSummary, str], PropertyMatch]] = {
    "artist": _match_artist,
    "date": _match_creation_date,
    "collection": lambda summary, text: _match_text(summary.collection, text),
    "accession": _match_accession_number,
    "identifier": lambda summary, text: _match_identifier((summary.id, *summary.identifiers), text),
}
