"""Measure each metric learner's training time on the first 5,000 wikiart paintings."""

from functools import partial

import paragone
from benchmarks.harness import BenchmarkConfig, format_table, time_call
from paragone.analysis.metric_learning import learn_metric
from paragone.analysis.projection_fitting import fit_projection
from paragone.lenses import LENSES, METRIC_LEARNERS
from paragone.progress import ignore_progress
from paragone_ingest.features import load_features

PAINTING_COUNT, LENS = 5000, LENSES["gist-hog"]


def run_benchmark(config: BenchmarkConfig) -> str:
    with paragone.open(config.ensure_dataset_home("wikiart")) as collection:
        paintings = collection.paintings(first=PAINTING_COUNT)
        artists = collection.view.snapshot.arrays.artists[:PAINTING_COUNT]
    image_infos, styles = [item.picture for item in paintings], [item.style for item in paintings]
    features = load_features(
        image_infos, LENS.features, collection.home, collection.settings, ignore_progress
    )
    vectors = fit_projection(LENS, features, artists, styles).transform(features)
    seconds = (
        time_call(partial(learn_metric, name, vectors, styles))[1] for name in METRIC_LEARNERS
    )
    row = ["Seconds", *(f"{item:.0f}" for item in seconds)]
    return format_table([f"{PAINTING_COUNT:,} paintings, `{LENS.name}`", *METRIC_LEARNERS], [row])
