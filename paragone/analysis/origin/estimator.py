"""Calibrate the artist and date models on held-out works of the collection, and apply them."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from threadpoolctl import threadpool_limits

from paragone.analysis.array_types import MISSING_INDEX, FloatArray, IndexArray, Mask
from paragone.analysis.origin.artist_model import ArtistModel
from paragone.analysis.origin.candidates import Candidates, select_candidates, select_top_columns
from paragone.analysis.origin.date_model import (
    DateQuantiles,
    compute_date_quantiles,
    compute_required_factors,
    select_conformal_factor,
)
from paragone.analysis.origin.descriptors import Descriptors
from paragone.analysis.origin.reference_space import ReferenceSpace, Similarities

MIN_ARTISTS = 3
"""With fewer, leaving out one artist shows nothing of how an absent artist compares."""
CALIBRATION_WORK_BOUNDS = 300, 1_000
CALIBRATION_COMPARISONS = 20_000_000
"""Within those bounds, limits the held-out works times the works and centroids compared."""
MIN_RECORDED_DATES = 50
"""With fewer, dates that are inferred from artists' active years also calibrate the range."""
LISTED_ARTISTS = 5
LISTED_WORKS = 4

_BATCH_SIZE = 128


@dataclass(frozen=True, kw_only=True)
class LabelledWorks:
    """What is known of each painting."""

    descriptors: Descriptors
    artists: IndexArray
    """Artist indices, or MISSING_INDEX."""
    years: FloatArray
    """Columns (earliest, latest). An unknown year is NaN."""
    has_recorded_years: Mask
    is_reference: Mask
    """Whether estimates may use the painting. At most one of a group of copies is marked."""


@dataclass(frozen=True)
class LikelyArtist:
    artist: int
    probability: float
    nearest_rows: list[int]


@dataclass(frozen=True)
class LikelyYears:
    earliest: int
    median: int
    latest: int
    nearest_rows: list[int]


@dataclass(frozen=True)
class Origin:
    artists: list[LikelyArtist]
    """Most probable first. Empty if the collection has fewer than MIN_ARTISTS artists."""
    years: LikelyYears | None
    """None if too few works have dates."""

    @property
    def other_artist_probability(self) -> float:
        return max(1 - sum(artist.probability for artist in self.artists), 0.0)


class OriginEstimator:
    """Thread-safe. Construction calibrates it, in a time that the sample sizes bound."""

    def __init__(self, works: LabelledWorks) -> None:
        """At least one of `works` must be a reference."""
        self.works = works
        shuffled_rows = np.random.default_rng(0).permutation(np.flatnonzero(works.is_reference))
        # Most matrices are small, and on a busy machine BLAS threads then wait for each other.
        with threadpool_limits(1):
            self._space = ReferenceSpace(works.descriptors, works.artists, works.is_reference)
            self._sampled_years = works.years[self._space.sampled_rows]
            self._artist_model = self._fit_artist_model(shuffled_rows)
            self._range_factor = self._fit_range_factor(shuffled_rows)

    def estimate(self, descriptors: FloatArray, held_out: IndexArray) -> list[Origin]:
        """Estimate each of `descriptors`, without its reference row in `held_out`, if any."""
        similarities = self._space.compute_similarities(descriptors, held_out)
        with threadpool_limits(1):
            artists = self._estimate_artists(similarities)
        return list(map(Origin, artists, self._estimate_years(similarities, artists), strict=True))

    def _estimate_artists(self, similarities: Similarities) -> list[list[LikelyArtist]]:
        if not self._artist_model:
            return [[] for _ in similarities.works]
        candidates = select_candidates(self._space, similarities)
        probabilities = self._artist_model.compute_probabilities(candidates)
        return [
            [
                LikelyArtist(
                    artist, probabilities.item(row, index), self._find_works(works, artist)
                )
                for index in select_top_columns(probabilities[row], LISTED_ARTISTS).tolist()
                if (artist := candidates.artists.item(row, index)) != MISSING_INDEX
            ]
            for row, works in enumerate(similarities.works)
        ]

    def _find_works(self, similarities: FloatArray, artist: int) -> list[int]:
        """Return the rows of the works by `artist` that have the highest `similarities`."""
        columns = np.flatnonzero(self._space.sampled_artists == artist)
        nearest = columns[select_top_columns(similarities[columns], LISTED_WORKS)]
        return self._list_rows(nearest, similarities)

    def _estimate_years(
        self, similarities: Similarities, artists: list[list[LikelyArtist]]
    ) -> list[LikelyYears | None]:
        if self._range_factor is None:
            return [None for _ in similarities.works]
        quantiles = self._compute_date_quantiles(similarities, artists)
        # Extrapolating beyond the collection's dates could give a year in the future.
        ranges = quantiles.scale_range(self._range_factor).clip(max=np.nanmax(self._sampled_years))
        return [
            LikelyYears(
                round(earliest), round(median), round(latest), self._list_rows(nearest, works)
            )
            for (earliest, latest), median, nearest, works in zip(
                ranges.tolist(),
                quantiles.years[:, 1].tolist(),
                quantiles.neighbours[:, :LISTED_WORKS],
                similarities.works,
                strict=True,
            )
        ]

    def _compute_date_quantiles(
        self, similarities: Similarities, artists: list[list[LikelyArtist]]
    ) -> DateQuantiles:
        """Favour the first artist's works, so that a confident estimate has a matching range.

        Squaring the probability keeps a doubtful artist from displacing the other works.
        """
        shares = np.zeros_like(similarities.works)
        for row_shares, likely_artists in zip(shares, artists, strict=True):
            for first in likely_artists[:1]:
                row_shares[self._space.sampled_artists == first.artist] = first.probability**2
        return compute_date_quantiles(similarities.works, self._sampled_years, shares)

    def _list_rows(self, columns: IndexArray, similarities: FloatArray) -> list[int]:
        """Return the painting rows of `columns`, without the one that is held out."""
        return list(self._space.sampled_rows[columns[np.isfinite(similarities[columns])]].tolist())

    def _fit_artist_model(self, shuffled_rows: IndexArray) -> ArtistModel | None:
        space = self._space
        if np.count_nonzero(space.work_counts) < MIN_ARTISTS:
            return None
        rows = shuffled_rows[space.artists[shuffled_rows] != MISSING_INDEX][
            : self._calibration_count
        ]
        present, absent = [], []
        for batch, similarities in self._compare_held_out(rows):
            present.append(select_candidates(space, similarities))
            space.exclude_artists(similarities, space.artists[batch])
            absent.append(select_candidates(space, similarities))
        return ArtistModel.fit(
            Candidates.concatenate(present), Candidates.concatenate(absent), space.artists[rows]
        )

    def _fit_range_factor(self, shuffled_rows: IndexArray) -> float | None:
        works, space = self.works, self._space
        rows = shuffled_rows[~np.isnan(works.years[shuffled_rows]).any(axis=1)]
        if not len(rows):
            return None
        # A catalog of one painter can only be calibrated with that painter's other works.
        artist_count = len(np.unique(space.artists[rows]))
        if works.has_recorded_years[rows].sum() >= MIN_RECORDED_DATES:
            rows = rows[works.has_recorded_years[rows]]
        required_factors = []
        for batch, similarities in self._compare_held_out(rows[: self._calibration_count]):
            if artist_count >= MIN_ARTISTS:
                space.exclude_artists(similarities, space.artists[batch])
            quantiles = self._compute_date_quantiles(
                similarities, self._estimate_artists(similarities)
            )
            required_factors.append(compute_required_factors(quantiles, works.years[batch]))
        return select_conformal_factor(np.vstack(required_factors))

    @property
    def _calibration_count(self) -> int:
        column_count = len(self._space.sampled_rows) + len(self._space.work_counts)
        return int(np.clip(CALIBRATION_COMPARISONS // column_count, *CALIBRATION_WORK_BOUNDS))

    def _compare_held_out(self, rows: IndexArray) -> Iterator[tuple[IndexArray, Similarities]]:
        for start in range(0, len(rows), _BATCH_SIZE):
            batch = rows[start : start + _BATCH_SIZE]
            descriptors = self.works.descriptors.describe_rows(batch)
            yield batch, self._space.compute_similarities(descriptors, batch)
