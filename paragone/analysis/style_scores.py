"""Evaluate a lens by style classification accuracy."""

from dataclasses import dataclass

import numpy as np
from joblib import Parallel, delayed
from sklearn.model_selection import GroupKFold, ShuffleSplit
from sklearn.svm import LinearSVC

from paragone.analysis.array_types import MISSING_INDEX, FloatArray, IndexArray
from paragone.analysis.metric_learning import learn_metric
from paragone.analysis.neighbours import find_nearest_neighbours
from paragone.analysis.recall_metrics import Estimate, bootstrap_mean_by_artist
from paragone.errors import InputError

FOLD_COUNT = 5


@dataclass(frozen=True, slots=True)
class StyleScores:
    random_split: Estimate
    """SVM accuracy on a random 20% test split, whose artists also occur in the training set."""
    by_artist: Estimate
    """SVM accuracy in five-fold cross-validation grouped by artist."""
    links: Estimate
    """Fraction of a painting's links that have the same style."""


class StyleCrossValidation:
    """Train/test splits shared by all lenses. `styles` and `artists` are per-painting indices."""

    def __init__(self, styles: IndexArray, artists: IndexArray, link_count: int) -> None:
        # Each unattributed painting forms its own group.
        singleton_groups = MISSING_INDEX - 1 - np.arange(len(artists))
        groups = np.where(artists == MISSING_INDEX, singleton_groups, artists)
        _, self.artists = np.unique(groups, return_inverse=True)
        self.styles, self.link_count = styles, link_count
        if len(set(self.artists)) <= max(FOLD_COUNT, link_count):
            raise InputError(
                f"Style evaluation requires more than {FOLD_COUNT} artists with style-labelled "
                "works."
            )
        self.random_split = next(
            ShuffleSplit(1, test_size=1 / FOLD_COUNT, random_state=0).split(styles)
        )
        folds = GroupKFold(FOLD_COUNT, shuffle=True, random_state=0)
        self.folds = list(folds.split(styles, groups=self.artists))
        for train, _ in (self.random_split, *self.folds):
            if (np.bincount(styles[train]) > 1).sum() < 2:
                raise InputError(
                    "Style evaluation requires 2 styles, each with works by several artists."
                )

    def count_single_artist_styles(self) -> int:
        """Count styles with one artist, which are absent from training when that artist is out."""
        style_artist_pairs = np.unique(np.c_[self.styles, self.artists], axis=0)
        return int((np.bincount(style_artist_pairs[:, 0]) == 1).sum())

    def score_chance_baseline(self) -> StyleScores:
        """Score a baseline that predicts the majority style and links to random other artists."""
        styles, artists = self.styles, self.artists
        is_majority_style = (styles == np.bincount(styles).argmax()).astype(float)
        artist_style_groups = np.unique(np.c_[artists, styles], axis=0, return_inverse=True)[
            1
        ].ravel()
        same_style_counts = (
            np.bincount(styles)[styles] - np.bincount(artist_style_groups)[artist_style_groups]
        )
        other_artist_counts = len(styles) - np.bincount(artists)[artists]
        return self._build_scores(
            is_majority_style[self.random_split[1]],
            is_majority_style,
            same_style_counts / other_artist_counts,
        )

    def score_vectors(self, vectors: FloatArray, metric: str | None = None) -> StyleScores:
        """Score `vectors`. If given, `metric` is refitted on the training rows of each split."""
        splits = [
            (self._apply_metric(vectors, metric, train), train, test)
            for train, test in (self.random_split, *self.folds)
        ]
        fits = (delayed(self._classify_test_rows)(*split) for split in splits)
        random_split_hits, *fold_hits = Parallel(n_jobs=-1, prefer="threads")(fits)
        is_correct, link_agreement = np.zeros((2, len(vectors)))
        links = None
        for (mapped, _, test), hits in zip(splits[1:], fold_hits, strict=True):
            if metric or links is None:
                links = find_nearest_neighbours(mapped, self.link_count, artists=self.artists)[0]
            is_correct[test] = hits
            link_agreement[test] = (self.styles[links[test]] == self.styles[test, None]).mean(
                axis=1
            )
        return self._build_scores(random_split_hits, is_correct, link_agreement)

    def _apply_metric(
        self, vectors: FloatArray, metric: str | None, train: IndexArray
    ) -> FloatArray:
        if not metric:
            return vectors
        styles = [str(style) for style in self.styles[train]]
        return learn_metric(metric, vectors[train], styles).map_features(vectors)

    def _classify_test_rows(
        self, vectors: FloatArray, train: IndexArray, test: IndexArray
    ) -> FloatArray:
        """Return 1 for each `test` row that a linear one-vs-rest SVM classifies correctly."""
        # Use one scale for all columns: per-column scaling would undo the metric being evaluated.
        centred = vectors - vectors[train].mean(axis=0)
        scaled = centred / (np.sqrt(centred[train].var(axis=0).sum()) or 1)
        svm = LinearSVC(dual=False).fit(scaled[train], self.styles[train])
        return np.asarray(svm.predict(scaled[test]) == self.styles[test], float)

    def _build_scores(
        self, random_split_hits: FloatArray, by_artist: FloatArray, link_agreement: FloatArray
    ) -> StyleScores:
        return StyleScores(
            bootstrap_mean_by_artist(random_split_hits, self.artists[self.random_split[1]]),
            bootstrap_mean_by_artist(by_artist, self.artists),
            bootstrap_mean_by_artist(link_agreement, self.artists),
        )
