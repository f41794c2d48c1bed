"""Synthetic points for the vector store tests, and a brute-force reference search."""

import numpy as np

from paragone.model.rights import Rights
from paragone.parsing.column_values import compute_term, list_cell_terms
from paragone.stores.vectors import Points


def make_random_points(count, seed=0, prefix="p"):
    """Sample payloads from a few values and None, so that every filter excludes some points."""
    rng = np.random.default_rng(seed)

    def sample_column(choices):
        return [[*choices, None][index] for index in rng.integers(len(choices) + 1, size=count)]

    earliest = sample_column([-50, 0, 1500, 1510, 1520])
    return Points(
        ids=[f"{prefix}{number}" for number in range(count)],
        vectors={
            "style": rng.normal(size=(count, 8)).astype(np.float32),
            "subject": rng.normal(size=(count, 3)).astype(np.float32),
        },
        artist_ids=sample_column(["dürer", "titian", "葛飾北斎"]),
        styles=sample_column(["Baroque", 'the "new" style']),
        collections=sample_column(["east", "west"]),
        earliest=earliest,
        latest=[None if year is None else year + 10 for year in earliest],
        rights=sample_column([Rights.RESTRICTED.value, Rights.LICENSED.value]),
        column_terms=[
            list(list_cell_terms("Medium", cell or ""))
            for cell in sample_column(["Oil", "Oil; Ink"])
        ],
    )


def make_collinear_points(**positions):
    """Build 1-dimensional points with no metadata. `positions` maps each id to its coordinate."""
    unknown = [None] * len(positions)
    matrix = np.array(list(positions.values()), np.float32).reshape(-1, 1)
    return Points(list(positions), {"style": matrix}, *[unknown] * 5)


def search_brute_force(points, lens, query):
    def matches_filter(index):
        painting_filter = query.filter
        earliest = points.earliest[index]
        latest = points.latest[index]
        is_dated = earliest is not None
        return (
            (painting_filter.artists is None or points.artist_ids[index] in painting_filter.artists)
            and (painting_filter.styles is None or points.styles[index] in painting_filter.styles)
            and (
                painting_filter.collections is None
                or points.collections[index] in painting_filter.collections
            )
            and (
                painting_filter.from_year is None
                or (is_dated and latest >= painting_filter.from_year)
            )
            and (
                painting_filter.to_year is None
                or (is_dated and earliest <= painting_filter.to_year)
            )
            and (
                painting_filter.made_before is None
                or (is_dated and latest < painting_filter.made_before)
            )
            and (
                painting_filter.made_after is None
                or (is_dated and earliest > painting_filter.made_after)
            )
            and (painting_filter.rights is None or points.rights[index] in painting_filter.rights)
            and all(
                any(compute_term(heading, value) in points.column_terms[index] for value in values)
                for heading, values in painting_filter.columns.items()
            )
            and points.artist_ids[index] not in painting_filter.without_artists
        )

    distances = np.linalg.norm(points.vectors[lens] - query.vector, axis=1)
    return sorted(
        (float(distances[index]), id)
        for index, id in enumerate(points.ids)
        if id not in query.exclude and (id in query.include or matches_filter(index))
    )[: query.limit]
