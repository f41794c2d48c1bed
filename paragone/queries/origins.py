"""Estimate who painted an image, and when."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from paragone.analysis.array_types import MISSING_INDEX, FloatArray
from paragone.analysis.copies import find_image_copies
from paragone.analysis.origin.descriptors import Descriptors
from paragone.queries.origin_references import EXCLUDED_COPY_THRESHOLD, load_estimator
from paragone.queries.results import Artist, Painting
from paragone.queries.view import CollectionView
from paragone.vision.encoding import ENCODING_SIDE, encode_images
from paragone.vision.image_loading import open_image

MAX_LISTED_COPIES = 4


@dataclass(frozen=True, slots=True)
class ArtistEstimate:
    artist: Artist
    probability: float
    works: tuple[Painting, ...]
    """The artist's most similar works."""


@dataclass(frozen=True, slots=True, kw_only=True)
class OriginEstimate:
    """An estimate from the image alone. It is not stored, and never becomes an attribution."""

    artists: tuple[ArtistEstimate, ...] = ()
    """Up to five, most probable first. Empty if the collection has fewer than three artists."""
    other_artist_probability: float = 1.0
    """The probability that none of `artists` painted it."""
    earliest: int | None = None
    """With `latest`, a range that is right for 80% of works. None if too few works have dates."""
    latest: int | None = None
    year: int | None = None
    """The median estimate."""
    dating_works: tuple[Painting, ...] = ()
    """The most similar of the dated works behind the range."""
    copies: tuple[Painting, ...] = ()
    """Suspected copies of the image, which the estimate does not use."""


def estimate_origin(view: CollectionView, picture: str | Path | bytes) -> OriginEstimate:
    snapshot = view.snapshot
    if isinstance(picture, str):
        view.get_summary(picture)
    references, estimator = load_estimator(view)
    works, groups = references.works, references.copy_groups
    if isinstance(picture, str):
        own_row = copy_row = snapshot.row_by_id[picture]
        descriptors = works.descriptors.describe_rows(np.array([own_row]))
    else:
        own_row = MISSING_INDEX
        descriptors, copy_row = _describe_image(view, picture, works.descriptors)
    if not estimator:
        return OriginEstimate()
    copy_rows = np.flatnonzero((groups == groups[copy_row]) & (copy_row != MISSING_INDEX))
    held_out = next(iter(copy_rows[works.is_reference[copy_rows]]), MISSING_INDEX)
    [origin] = estimator.estimate(descriptors, np.array([held_out]))

    def load_rows(rows: list[int]) -> tuple[Painting, ...]:
        ids = [snapshot.summaries[row].id for row in rows]
        return tuple(map(view.load_paintings(ids).__getitem__, ids))

    years = origin.years
    return OriginEstimate(
        artists=tuple(
            ArtistEstimate(
                view.get_artist(references.artist_ids[likely.artist]),
                likely.probability,
                load_rows(likely.nearest_rows),
            )
            for likely in origin.artists
        ),
        other_artist_probability=origin.other_artist_probability,
        earliest=years.earliest if years else None,
        latest=years.latest if years else None,
        year=years.median if years else None,
        dating_works=load_rows(years.nearest_rows if years else []),
        copies=load_rows(copy_rows[copy_rows != own_row][:MAX_LISTED_COPIES].tolist()),
    )


def _describe_image(
    view: CollectionView, picture: Path | bytes, descriptors: Descriptors
) -> tuple[FloatArray, int]:
    """Return the image's descriptor, and the row of its closest visible copy or MISSING_INDEX."""
    snapshot = view.snapshot
    names = tuple(dict.fromkeys((*descriptors.features, *snapshot.preset.copy_features)))
    features = encode_images(
        [open_image(picture, min_side=ENCODING_SIDE)], names, snapshot.settings
    )
    copies = find_image_copies(
        snapshot.preset, features, snapshot.arrays.copies, EXCLUDED_COPY_THRESHOLD
    )
    visible_rows = (row for row, _ in copies if view.index.is_visible[row])
    return descriptors.describe_features(features), next(visible_rows, MISSING_INDEX)
