"""Cross-validate origin estimates, on works that the estimator and its calibration never saw."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from paragone.analysis.array_types import MISSING_INDEX, FloatArray, IndexArray
from paragone.analysis.origin.candidates import select_top_columns
from paragone.analysis.origin.estimator import LabelledWorks, Origin, OriginEstimator
from paragone.analysis.recall_metrics import Estimate, bootstrap_mean_by_artist
from paragone.progress import Progress, ignore_progress

FOLD_COUNT = 5
MAX_QUERIES_PER_FOLD = 1_000
BASELINE_NEIGHBOURS = 10
CONFIDENCE_BINS = 10

_BATCH_SIZE = 128


@dataclass(frozen=True, kw_only=True)
class ArtistScores:
    works: int
    """Number of scored works whose artist has other works among the references."""
    accuracy: Estimate
    """The share of those whose first artist is right."""
    calibration_error: float
    """Mean gap between the first artist's probability and accuracy, over bins of probability."""
    absent_auroc: float
    """The probability that `other_artist_probability` is higher for an absent artist's work."""


@dataclass(frozen=True, kw_only=True)
class DateScores:
    works: int
    """Number of scored works that have a recorded date. Their artists are left out."""
    coverage: Estimate
    median_width: float
    median_error: float
    baseline_median_error: float
    """The error of the median date of the nearest dated works, through the lens of the links."""


@dataclass(frozen=True)
class OriginScores:
    artists: ArtistScores | None
    dates: DateScores | None


def score_origins(
    works: LabelledWorks, baseline_vectors: FloatArray, progress: Progress = ignore_progress
) -> OriginScores | None:
    """Each fold leaves out a fifth of the artists, and a tenth of the other artists' works.

    Returns None if neither artists nor dates can be scored.
    """
    rng = np.random.default_rng(0)
    rows = rng.permutation(np.flatnonzero(works.is_reference & (works.artists != MISSING_INDEX)))
    artist_folds = rng.permutation(works.artists.max() + 1)[works.artists[rows]] % FOLD_COUNT
    work_folds = np.arange(len(rows)) % (2 * FOLD_COUNT)
    present: dict[int, Origin] = {}
    absent: dict[int, Origin] = {}
    baseline_years: dict[int, float] = {}
    for fold in range(FOLD_COUNT):
        progress("Estimating origins", fold, FOLD_COUNT)
        absent_rows = rows[artist_folds == fold]
        present_rows = rows[(artist_folds != fold) & (work_folds == fold)]
        is_reference = works.is_reference.copy()
        is_reference[absent_rows] = is_reference[present_rows] = False
        if not is_reference.any():
            continue
        estimator = OriginEstimator(replace(works, is_reference=is_reference))
        has_oeuvre = np.isin(works.artists[present_rows], works.artists[is_reference])
        present |= _estimate_rows(estimator, present_rows[has_oeuvre])
        absent |= _estimate_rows(estimator, absent_rows)
        baseline_years |= _compute_baseline_years(estimator.works, baseline_vectors, absent_rows)
    progress("Estimating origins", FOLD_COUNT, FOLD_COUNT)
    artists = _score_artists(works, present, absent)
    dates = _score_dates(works, absent, baseline_years)
    return OriginScores(artists, dates) if artists or dates else None


def _split_queries(rows: IndexArray) -> Iterator[IndexArray]:
    rows = rows[:MAX_QUERIES_PER_FOLD]
    return (rows[start : start + _BATCH_SIZE] for start in range(0, len(rows), _BATCH_SIZE))


def _estimate_rows(estimator: OriginEstimator, rows: IndexArray) -> dict[int, Origin]:
    origins: dict[int, Origin] = {}
    for batch in _split_queries(rows):
        descriptors = estimator.works.descriptors.describe_rows(batch)
        estimates = estimator.estimate(descriptors, np.full(len(batch), MISSING_INDEX))
        origins.update(zip(batch.tolist(), estimates, strict=True))
    return origins


def _compute_baseline_years(
    works: LabelledWorks, vectors: FloatArray, rows: IndexArray
) -> dict[int, float]:
    years = np.where(works.has_recorded_years, works.years.mean(axis=1), np.nan)
    dated_rows = np.flatnonzero(works.is_reference & ~np.isnan(years))
    if not len(dated_rows):
        return {}
    dated_vectors = vectors[dated_rows]
    half_squared_norms = np.vecdot(dated_vectors, dated_vectors) / 2
    baseline_years: dict[int, float] = {}
    for batch in _split_queries(rows[~np.isnan(years[rows])]):
        closeness = vectors[batch] @ dated_vectors.T - half_squared_norms
        nearest = dated_rows[select_top_columns(closeness, BASELINE_NEIGHBOURS)]
        baseline_years.update(zip(batch.tolist(), np.median(years[nearest], axis=1), strict=True))
    return baseline_years


def _score_artists(
    works: LabelledWorks, present: dict[int, Origin], absent: dict[int, Origin]
) -> ArtistScores | None:
    from sklearn.metrics import roc_auc_score

    present, absent = (
        {row: origin for row, origin in origins.items() if origin.artists}
        for origins in (present, absent)
    )
    if not present or not absent:
        return None
    true_artists = works.artists[list(present)]
    is_correct = np.array([origin.artists[0].artist for origin in present.values()]) == true_artists
    confidence = np.array([origin.artists[0].probability for origin in present.values()])
    bins = (confidence * CONFIDENCE_BINS).astype(int).clip(max=CONFIDENCE_BINS - 1)
    auroc = roc_auc_score(
        np.repeat([False, True], [len(present), len(absent)]),
        [origin.other_artist_probability for origin in (*present.values(), *absent.values())],
    )
    return ArtistScores(
        works=len(present),
        accuracy=bootstrap_mean_by_artist(is_correct.astype(float), true_artists),
        calibration_error=float(
            np.abs(np.bincount(bins, confidence - is_correct)).sum() / len(bins)
        ),
        absent_auroc=float(auroc),
    )


def _score_dates(
    works: LabelledWorks, origins: dict[int, Origin], baseline_years: dict[int, float]
) -> DateScores | None:
    estimates = {
        row: (years.earliest, years.median, years.latest, baseline_years[row])
        for row, origin in origins.items()
        if (years := origin.years) and row in baseline_years
    }
    if not estimates:
        return None
    earliest, median, latest, baseline = np.array(list(estimates.values())).T
    rows = list(estimates)
    true_years = works.years[rows].mean(axis=1)
    is_covered = (earliest <= true_years) & (true_years <= latest)
    return DateScores(
        works=len(rows),
        coverage=bootstrap_mean_by_artist(is_covered.astype(float), works.artists[rows]),
        median_width=float(np.median(latest - earliest)),
        median_error=float(np.median(np.abs(median - true_years))),
        baseline_median_error=float(np.median(np.abs(baseline - true_years))),
    )
