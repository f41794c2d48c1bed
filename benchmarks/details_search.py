"""Accuracy and latency of search by detail on the Brueghel set."""

from collections.abc import Iterable, Sequence
from functools import partial
from io import BytesIO

import numpy as np
from PIL import ImageOps

import paragone
from benchmarks.details_data import TUNING_MOTIFS, BrueghelSet, Label, open_for_patches
from benchmarks.harness import BenchmarkConfig, format_table, time_call
from paragone.analysis.array_types import FloatArray
from paragone.analysis.details import DetailHit
from paragone.model.region import compute_iou
from paragone.queries.detail_search import MAX_DETAIL_RESULTS

MIN_IOU = 0.3
_MIRRORED_STRIDE = 3
"""Every third query is also uploaded mirrored."""


def compute_average_precision(is_correct: Sequence[bool], answer_count: int) -> float:
    ranks = np.flatnonzero(is_correct) + 1
    return float((np.arange(1, len(ranks) + 1) / ranks).sum() / answer_count)


def score_hits(hits: Sequence[DetailHit[int]], answers: Iterable[Label]) -> tuple[float, float]:
    """Return the average precision of detection and of retrieval."""
    boxes = dict(answers)
    is_retrieved = [hit.key in boxes for hit in hits]
    is_detected = [
        hit.key in boxes and compute_iou(hit.box, boxes[hit.key]) > MIN_IOU for hit in hits
    ]
    return (
        compute_average_precision(is_detected, len(boxes)),
        compute_average_precision(is_retrieved, len(boxes)),
    )


def evaluate_labels(
    dataset: BrueghelSet,
    collection: paragone.Collection,
    labels: Sequence[Label],
    *,
    is_mirrored: bool,
    stride: int,
) -> FloatArray:
    """Return detection AP, retrieval AP and seconds for every `stride`-th of a motif's `labels`."""
    ids = [painting.id for painting in dataset.get_paintings(collection)]
    rows = []
    for key, box in labels[::stride]:
        example: str | bytes = ids[key]
        if is_mirrored:
            box = box._replace(x=max(1 - box.x - box.width, 0))
            ImageOps.mirror(open_for_patches(dataset.paths[key])).save(upload := BytesIO(), "PNG")
            example = upload.getvalue()
        search = partial(collection.search_by_detail, example, box, mirrored=is_mirrored)
        matches, seconds = time_call(partial(search, first=MAX_DETAIL_RESULTS))
        # Unmirrored hits of a mirrored query are right, but belong to the opposite motif.
        hits = [
            DetailHit(ids.index(match.painting.id), match.box, match.score, match.mirrored)
            for match in matches
            if match.mirrored == is_mirrored and match.painting.id != ids[key]
        ]
        answers = (label for label in labels if label.image_index != key)
        rows.append((*score_hits(hits, answers), seconds))
    return np.array(rows)


def format_results(plain: dict[str, FloatArray], mirrored: dict[str, FloatArray]) -> str:
    subset = {motif: rows[::_MIRRORED_STRIDE] for motif, rows in plain.items()}
    halves = set(plain), TUNING_MOTIFS, set(plain) - TUNING_MOTIFS
    rows = [
        (
            title,
            sum(map(len, results.values())),
            *(
                f"{100 * np.mean([results[motif][:, column].mean() for motif in motifs]):.1f}"
                for motifs in halves
            ),
            f"{np.median(np.vstack(list(results.values()))[:, 2]):.2f}",
        )
        for title, results, column in (
            ("Detection", plain, 0),
            ("Retrieval", plain, 1),
            ("Detection, a third of the queries", subset, 0),
            ("Detection, that third mirrored", mirrored, 0),
        )
    ]
    headings = "mAP", "Queries", "Ten motifs", "Five tuned on", "Five held out", "Median s"
    return format_table(headings, rows)


def run_benchmark(config: BenchmarkConfig) -> str:
    dataset = BrueghelSet(config)
    with paragone.open(dataset.ensure_home()) as collection:
        evaluate = partial(evaluate_labels, dataset, collection)
        plain, mirrored = (
            {
                motif: evaluate(labels, is_mirrored=is_mirrored, stride=stride)
                for motif, labels in dataset.motifs.items()
            }
            for is_mirrored, stride in ((False, 1), (True, _MIRRORED_STRIDE))
        )
    return format_results(plain, mirrored)
