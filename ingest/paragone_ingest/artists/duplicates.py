"""Find artists who may be one person, and decide which of them to merge without a review."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from itertools import combinations, product
from typing import NamedTuple

from paragone.artists.clustering import has_authority_conflict, has_date_conflict, is_compatible
from paragone.model.records import Biography, Maker
from paragone.parsing.names import build_name_key
from paragone_ingest.artists.date_matching import ArtistEvidence, DateMatch, compare_dates
from paragone_ingest.artists.name_matching import (
    NameMatch,
    compare_names,
    has_generation_conflict,
    parse_personal_name,
)

_MAX_BLOCK_SIZE = 50
"""Larger blocks are skipped: a common key is weak evidence, and comparison is quadratic."""
_MIN_NAME_SIMILARITY = 0.7

ImageComparator = Callable[[Sequence[str], Sequence[str]], bool]
"""Returns whether two non-empty lists of painting ids look alike."""
IdPair = frozenset[str]


class MergeCandidate(NamedTuple):
    first_id: str
    second_id: str
    doubt: str | None
    """Why the pair needs a review, or None if its names, dates and images agree."""


def find_merge_candidates(
    artists: Mapping[str, ArtistEvidence], is_similar: ImageComparator | None
) -> list[MergeCandidate]:
    """Return the pairs that may be one person. Without `is_similar`, images are not compared."""
    candidates = [
        candidate
        for first_id, second_id in sorted(set(_generate_pairs(artists)))
        if (candidate := _compare_artists(first_id, second_id, artists))
    ]
    ambiguous_ids = _find_ambiguous_ids(candidates, artists)

    def find_doubt(ids: Sequence[str]) -> str | None:
        if min(ids, key=lambda id: _score_name(artists[id])) in ambiguous_ids:
            return "the shorter name fits several artists"
        painting_ids = [artists[id].painting_ids for id in ids]
        if is_similar and all(painting_ids) and not is_similar(*painting_ids):
            return "the names and dates agree, but the paintings look different"
        return None

    return [pair._replace(doubt=pair.doubt or find_doubt(pair[:2])) for pair in candidates]


def group_duplicates(
    candidates: Sequence[MergeCandidate],
    artists: Mapping[str, ArtistEvidence],
    excluded_pairs: Collection[IdPair],
) -> list[list[str]]:
    """Return the groups of ids to merge, each with the id to keep first.

    No group contains one of `excluded_pairs`, or two artists who cannot be one person.
    """
    group_by_id: dict[str, list[str]] = {}
    for first_id, second_id, doubt in candidates:
        first, second = (group_by_id.get(id, [id]) for id in (first_id, second_id))
        if doubt or second_id in first:
            continue
        if all(
            frozenset((one, other)) not in excluded_pairs
            and _can_be_one_person(artists[one].biography, artists[other].biography)
            for one, other in product(first, second)
        ):
            group = sorted(first + second, key=lambda id: (_get_precedence(artists[id]), id))[::-1]
            group_by_id |= dict.fromkeys(group, group)
    return [group for id, group in sorted(group_by_id.items()) if id == group[0]]


def _generate_pairs(artists: Mapping[str, ArtistEvidence]) -> Iterator[tuple[str, str]]:
    """Yield the id pairs that share a surname, the words of a name or both life dates."""
    names = {id: parse_personal_name(artists[id].biography.name) for id in sorted(artists)}
    mononyms = {name.keys[0] for name in names.values() if len(name.keys) == 1}
    blocks: dict[object, list[str]] = defaultdict(list)
    for id, name in names.items():
        biography, surnames = artists[id].biography, name.keys[name.surname_index :]
        blocking_keys: set[object] = {
            *surnames,
            # A common surname exceeds the block size, but not in combination with a given name.
            *product(name.keys[: name.surname_index], surnames),
            *mononyms.intersection(name.keys),
            name.keys[:2],
            frozenset(name.keys),
            (build_name_key(biography.name),),
        }
        if biography.born and biography.died:
            blocking_keys.add((biography.born, biography.died))
        for blocking_key in blocking_keys:
            blocks[blocking_key].append(id)
    for block in blocks.values():
        if len(block) <= _MAX_BLOCK_SIZE:
            yield from combinations(block, 2)


def _compare_artists(
    first_id: str, second_id: str, artists: Mapping[str, ArtistEvidence]
) -> MergeCandidate | None:
    """Compare names and dates. Return None for two different people."""
    one, other = artists[first_id].biography, artists[second_id].biography
    if build_name_key(one.name) == build_name_key(other.name):
        doubt = _describe_namesakes(one, other)
        return MergeCandidate(first_id, second_id, doubt) if doubt else None
    if not _can_be_one_person(one, other):
        return None
    names = compare_names(parse_personal_name(one.name), parse_personal_name(other.name))
    if names is None:
        if not (one.born and (one.born, one.died) == (other.born, other.died)):
            return None
        similarity = SequenceMatcher(
            None, build_name_key(one.name), build_name_key(other.name)
        ).ratio()
        doubt = "similar names and the same life dates"
        return (
            MergeCandidate(first_id, second_id, doubt)
            if similarity >= _MIN_NAME_SIMILARITY
            else None
        )
    dates = compare_dates(artists[first_id], artists[second_id], names)
    if dates is DateMatch.CONFLICT:
        return None
    doubt = (
        "the names are compatible, but the dates do not confirm it"
        if names is NameMatch.STRONG
        else "the names could be those of relatives, and the dates do not rule it out"
    )
    return MergeCandidate(first_id, second_id, None if dates is DateMatch.AGREE else doubt)


def _describe_namesakes(one: Biography, other: Biography) -> str | None:
    """Return why artists of one name may be one person, or None if both life dates differ."""
    if has_date_conflict(one, other):
        shares_year = any(a and a == b for a, b in ((one.born, other.born), (one.died, other.died)))
        return "same name, but one of the life dates differs" if shares_year else None
    if has_authority_conflict(one, other):
        return "same name, different authority ids"
    return "same name, and too little data to distinguish namesakes"


def _can_be_one_person(one: Biography, other: Biography) -> bool:
    return is_compatible(one, other) and not has_generation_conflict(
        parse_personal_name(one.name), parse_personal_name(other.name)
    )


def _find_ambiguous_ids(
    candidates: Sequence[MergeCandidate], artists: Mapping[str, ArtistEvidence]
) -> set[str]:
    """Return the artists whose name is a short form of the names of two different people."""
    pairs = {frozenset(candidate[:2]) for candidate in candidates}
    fuller_ids = defaultdict(list)
    for candidate in candidates:
        short_id, full_id = sorted(candidate[:2], key=lambda id: _score_name(artists[id]))
        fuller_ids[short_id].append(full_id)
    return {
        id
        for id, others in fuller_ids.items()
        if any(frozenset(pair) not in pairs for pair in combinations(others, 2))
    }


def _score_name(artist: ArtistEvidence) -> tuple[int, bool, int]:
    name = parse_personal_name(artist.biography.name)
    return len(name.words), name.generation is not None, sum(map(len, name.words))


def _get_precedence(artist: ArtistEvidence) -> tuple[bool, tuple[int, bool, int]]:
    """Prefer a name in the user's artist table, then the fullest. New works change neither."""
    is_in_table = not (isinstance(artist.biography, Maker) or artist.biography.dates_source)
    return is_in_table, _score_name(artist)
