"""Point payloads and filter conditions, in Qdrant's JSON notation."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from hashlib import blake2b
from itertools import islice
from typing import Any
from uuid import UUID

from paragone.analysis.partitions import split_range
from paragone.parsing.column_values import compute_term
from paragone.stores.vectors.base import Points, VectorQuery

Json = dict[str, Any]

KEYWORD_FIELDS = ("id", "artist", "style", "collection", "rights", "columns")
YEAR_FIELDS = ("earliest", "latest")
BATCH_SIZE = 512


def compute_point_id(key: str) -> str:
    """Hash `key` to a UUID: Qdrant point ids must be integers or UUIDs."""
    return str(UUID(bytes=blake2b(key.encode(), digest_size=16).digest()))


def iter_point_batches(points: Points) -> Iterator[list[tuple[str, Json, Json]]]:
    """Yield lists of up to `BATCH_SIZE` (unique key, payload, named vectors) tuples."""
    missing_values = [None] * len(points.ids)
    columns = zip(
        *(points.ids, points.artist_ids, points.styles, points.collections),
        *(points.rights or missing_values, points.column_terms or missing_values),
        *(points.earliest, points.latest),
        strict=True,
    )
    payloads = (
        {
            key: value
            for key, value in zip(KEYWORD_FIELDS + YEAR_FIELDS, row, strict=True)
            if value is not None
        }
        for row in columns
    )
    vectors = (
        dict(zip(points.vectors, row, strict=True))
        for batch in split_range(len(points.ids), BATCH_SIZE)
        for row in zip(*(matrix[batch].tolist() for matrix in points.vectors.values()), strict=True)
    )
    rows = zip(_iter_unique_keys(points.ids), payloads, vectors, strict=True)
    while batch := list(islice(rows, BATCH_SIZE)):
        yield batch


def _iter_unique_keys(ids: Iterable[str]) -> Iterator[str]:
    counts = Counter[str]()
    for id in ids:
        counts[id] += 1
        yield f"{id} {counts[id]}"


def build_match_condition(key: str, values: Collection[str]) -> Json:
    return {"key": key, "match": {"any": list(values)}}


def build_range_condition(key: str, **bounds: int) -> Json:
    return {"key": key, "range": bounds}


def build_query_filter(query: VectorQuery) -> Json:
    """Build the Qdrant filter for `query.filter`, `query.include` and `query.exclude`."""
    painting_filter, rights = query.filter, query.filter.rights
    allowed_values = {
        "artist": painting_filter.artists,
        "style": painting_filter.styles,
        "collection": painting_filter.collections,
        "rights": None if rights is None else tuple(map(str, rights)),
    }
    bounds = [
        ("latest", "gte", painting_filter.from_year),
        ("earliest", "lte", painting_filter.to_year),
        ("latest", "lt", painting_filter.made_before),
        ("earliest", "gt", painting_filter.made_after),
    ]
    must = [
        build_match_condition(key, values)
        for key, values in allowed_values.items()
        if values is not None
    ]
    must += [
        build_match_condition("columns", [compute_term(heading, value) for value in values])
        for heading, values in painting_filter.columns.items()
    ]
    must += [
        build_range_condition(key, **{bound: year})
        for key, bound, year in bounds
        if year is not None
    ]
    must_not = (
        [build_match_condition("artist", painting_filter.without_artists)]
        if painting_filter.without_artists
        else []
    )
    if query.include and (must or must_not):
        alternatives = [
            {"must": must, "must_not": must_not},
            build_match_condition("id", query.include),
        ]
        must, must_not = [{"should": alternatives}], []
    if query.exclude:
        must_not.append(build_match_condition("id", query.exclude))
    return {"must": must, "must_not": must_not}
