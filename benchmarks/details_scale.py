"""Search by detail through Qdrant, with synthetic distractors added to the Brueghel set."""

import shutil
from contextlib import closing
from dataclasses import dataclass
from functools import partial

import numpy as np

import paragone
from benchmarks.details_data import BrueghelSet
from benchmarks.details_search import score_hits
from benchmarks.harness import BenchmarkConfig, format_table, time_call
from paragone.analysis.blas_threads import use_single_blas_thread
from paragone.analysis.details import DetailHit, Grid, compute_region_vectors, search_detail
from paragone.detail_index.grid_cache import GridCache
from paragone.detail_index.region_search import (
    FilteredGridIndex,
    build_region_points,
    quantize_region_vectors,
)
from paragone.home import Home
from paragone.queries.detail_search import MAX_DETAIL_RESULTS
from paragone.stores.vectors.embedded import EmbeddedStore

IMAGE_COUNTS = 1_587, 5_000
_QUERY_STRIDE = 8
_NEGATED_SHARE = 0.1


@dataclass(frozen=True)
class DistractorGrids(GridCache):
    """Reads the grid of an image's position, and derives those past the last real image.

    A distractor is an unlabelled image, mirrored or not, with a tenth of its channels negated.
    """

    real_grids: list[Grid]
    unlabelled_indexes: list[int]

    def read_grid(self, digest: str) -> Grid:
        if (index := int(digest)) < len(self.real_grids):
            return self.real_grids[index]
        random = np.random.default_rng(index)
        grid = self.real_grids[random.choice(self.unlabelled_indexes)]
        is_negated = random.random(4 * (grid.shape[-1] - 1)) < _NEGATED_SHARE
        mask = np.append(np.packbits(is_negated.repeat(2)), np.uint8(0))
        return np.asarray(grid[:, :: random.choice([1, -1])] ^ mask)


def evaluate_index(dataset: BrueghelSet, index: FilteredGridIndex) -> tuple[str, str]:
    """Return detection mAP and the median seconds of every `_QUERY_STRIDE`-th query."""
    motif_precisions, seconds = [], []
    for labels in dataset.motifs.values():
        precisions = []
        for key, box in labels[::_QUERY_STRIDE]:
            others = FilteredGridIndex(index.grids, index.reader, index.digest_by_id, {str(key)})
            search = partial(search_detail, [index.get_grid(str(key))], box, others)
            hits, duration = time_call(
                partial(search, allow_mirrored=False, limit=MAX_DETAIL_RESULTS)
            )
            numbered = [DetailHit(int(h.key), h.box, h.score, h.is_mirrored) for h in hits]
            answers = (label for label in labels if label.image_index != key)
            precisions.append(score_hits(numbered, answers)[0])
            seconds.append(duration)
        motif_precisions.append(np.mean(precisions))
    return f"{100 * np.mean(motif_precisions):.1f}", f"{np.median(seconds):.2f}"


def measure_size(dataset: BrueghelSet, grids: DistractorGrids, image_count: int) -> list[object]:
    ids = {str(index): str(index) for index in range(image_count)}
    with use_single_blas_thread():
        vectors = {
            id: quantize_region_vectors(compute_region_vectors(grids.read_grid(id))) for id in ids
        }
    directory = dataset.config.work_directory / "details-scale"
    shutil.rmtree(directory, ignore_errors=True)
    directory.mkdir()
    store = EmbeddedStore(directory)
    name, build_seconds = time_call(partial(store.write, "r", 1, build_region_points(vectors)))
    with closing(store.open(name, 1)) as reader:
        results = evaluate_index(dataset, FilteredGridIndex(grids, reader, ids))
    return [f"{image_count:,}", *results, round(build_seconds)]


def load_grids(dataset: BrueghelSet) -> DistractorGrids:
    home = Home.open(dataset.ensure_home())
    with paragone.open(home.path) as collection:
        digests = [painting.picture.digest for painting in dataset.get_paintings(collection)]
    labelled = {label.image_index for labels in dataset.motifs.values() for label in labels}
    return DistractorGrids(
        [GridCache(home).read_grid(digest) for digest in digests],
        sorted(set(range(len(digests))) - labelled),
    )


def run_benchmark(config: BenchmarkConfig) -> str:
    dataset = BrueghelSet(config)
    grids = load_grids(dataset)
    rows = [measure_size(dataset, grids, image_count) for image_count in IMAGE_COUNTS]
    return format_table(["Images", "Detection mAP", "Median s", "Qdrant build, s"], rows)
