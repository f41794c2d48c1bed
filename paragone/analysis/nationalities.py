"""Shared nationalities between artists, weighted by their rarity in the collection."""

from collections.abc import Iterable

import numpy as np

from paragone.analysis.array_types import FloatArray, IndexArray


def encode_nationalities(names_by_artist: Iterable[Iterable[str]]) -> IndexArray:
    """Return one (artist index, nationality code) row for each distinct name of each artist."""
    codes: dict[str, int] = {}
    memberships = [
        (artist, codes.setdefault(name, len(codes)))
        for artist, names in enumerate(names_by_artist)
        for name in dict.fromkeys(names)
    ]
    return np.array(memberships, np.int32).reshape(-1, 2)


def compute_shared_rarity(
    memberships: IndexArray, artists: IndexArray, artist_count: int
) -> FloatArray:
    """Return -ln(share) of the rarest nationality that `artists` (rows) share with each artist.

    The share is among the artists of known nationality, so one that they all have scores 0.
    """
    members, codes = memberships.T
    known_count = np.count_nonzero(np.bincount(members))
    rarity = np.zeros((len(artists), artist_count), np.float32)
    for code in set(codes[np.isin(members, artists)].tolist()):
        compatriots = members[codes == code]
        block = np.ix_(np.isin(artists, compatriots), compatriots)
        rarity[block] = rarity[block].clip(min=np.log(known_count / len(compatriots)))
    return rarity
