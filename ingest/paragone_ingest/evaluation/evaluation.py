"""Evaluate the current edition of a collection without modifying it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from paragone.analysis.array_types import FloatArray
from paragone.analysis.influence_model import InfluenceModel
from paragone.analysis.metric_learning import learn_metric, validate_style_labels
from paragone.analysis.origin.scores import OriginScores, score_origins
from paragone.analysis.projection_fitting import fit_projection
from paragone.analysis.ranker_training import MIN_TRAINING_PAIRS
from paragone.errors import InputError
from paragone.lenses import Lens
from paragone.progress import Progress, ignore_progress
from paragone.queries.origin_references import collect_references
from paragone.queries.results import Painting
from paragone.queries.view import CollectionView
from paragone_ingest.evaluation.centrality import Centrality, score_centrality
from paragone_ingest.evaluation.ground_truth import read_ground_truth
from paragone_ingest.evaluation.influence import InfluenceScores, score_influence
from paragone_ingest.evaluation.styles import StyleSection, score_styles
from paragone_ingest.features import load_features


@dataclass(frozen=True, kw_only=True)
class Evaluation:
    """Evaluation results. A section that cannot be scored is None, with the reason in `notes`."""

    edition: int
    preset: str
    paintings: int
    artists: int
    notes: list[str]
    unmatched: list[str]
    """Names in the documented pairs that match no artist, or several."""
    influence: InfluenceScores | None
    styles: StyleSection | None
    origins: OriginScores | None
    centrality: Centrality | None


def evaluate_collection(
    view: CollectionView,
    influences_path: Path | None = None,
    lenses: Sequence[str] = (),
    progress: Progress = ignore_progress,
) -> Evaluation:
    """Score the edition's lenses and the extra `lenses`, caching any features they need."""
    snapshot = view.snapshot
    preset = snapshot.preset.with_lenses(lenses)
    ground_truth = read_ground_truth(view, influences_path)
    by_id = view.load_paintings(snapshot.row_by_id, include_hidden=True)
    paintings = [by_id[id] for id in snapshot.row_by_id]
    labels = [painting.style for painting in paintings]
    extra_lenses = preset.lenses[len(snapshot.preset.lenses) :]
    for metric in filter(None, (lens.metric for lens in extra_lenses)):
        validate_style_labels(metric, labels)

    base_vectors = _compute_base_vectors(view, preset.lenses, paintings, progress)
    vectors_by_lens = dict(snapshot.arrays.vectors)
    for lens in extra_lenses:
        progress(f"Fitting {lens.name}", 0, None)
        vectors = base_vectors[lens.name]
        if lens.metric:
            vectors = learn_metric(lens.metric, vectors, labels).map_features(vectors)
        vectors_by_lens[lens.name] = vectors.astype("float32", copy=False)
    model = InfluenceModel(preset, replace(snapshot.arrays, vectors=vectors_by_lens))

    notes = [*ground_truth.notes, *_list_warnings(model, len(ground_truth.pairs))]
    influence = (
        score_influence(model, ground_truth.pairs, progress) if len(ground_truth.pairs) else None
    )
    try:
        styles = score_styles(model, paintings, base_vectors, progress)
    except InputError as error:
        styles = None
        notes.append(f"Styles are not scored. {error}")
    origins = score_origins(
        collect_references(view).works, snapshot.arrays.vectors[snapshot.preset.links], progress
    )
    if not origins:
        notes.append("Origins are not scored: too few artists have several works or dates.")
    return Evaluation(
        edition=snapshot.edition.number,
        preset=preset.name,
        paintings=int(view.index.is_visible.sum()),
        artists=len(view.artists),
        notes=notes,
        unmatched=ground_truth.unmatched_names,
        influence=influence,
        styles=styles,
        origins=origins,
        centrality=score_centrality(view),
    )


def _compute_base_vectors(
    view: CollectionView, lenses: Sequence[Lens], paintings: Sequence[Painting], progress: Progress
) -> dict[str, FloatArray]:
    """Return the vectors of each lens before its learned metric, if any, is applied."""
    snapshot, images = view.snapshot, [painting.picture for painting in paintings]
    bases = {lens.name: replace(lens, name="", description="", metric=None) for lens in lenses}
    fitted: dict[Lens, FloatArray] = {
        bases[lens.name]: snapshot.arrays.vectors[lens.name]
        for lens in snapshot.preset.lenses
        if not lens.metric
    }
    missing = [base for base in dict.fromkeys(bases.values()) if base not in fitted]
    names = {name for base in missing for name in base.features}
    features = load_features(images, names, snapshot.database.home, snapshot.settings, progress)
    artists = snapshot.arrays.artists
    # Use the same fit mask as an ingest, so that the score is valid once the lens is added.
    fit_mask = None if snapshot.preset.as_published else snapshot.arrays.is_distinct
    for base in missing:
        progress("Reducing features", len(fitted), len(set(bases.values())))
        projection = fit_projection(base, features, artists, (), fit_mask)
        fitted[base] = projection.transform(features)
    return {name: fitted[base] for name, base in bases.items()}


def _list_warnings(model: InfluenceModel, pair_count: int) -> list[str]:
    if not pair_count:
        return ["Influence is not scored: there are no documented pairs. Pass --influences FILE."]
    undated_count = int(model.ranker.active_periods.is_undated.sum())
    warnings = {
        f"Below {MIN_TRAINING_PAIRS} pairs no ranker is learned, and recall is unreliable.": (
            pair_count < MIN_TRAINING_PAIRS
        ),
        f"Artists with no dates, whom dates alone cannot rank: {undated_count:,}.": undated_count,
    }
    return [warning for warning, applies in warnings.items() if applies]
