"""Recall and cost of discovery on the Brueghel set."""

import time
from collections.abc import Iterable, Mapping, Sequence
from itertools import product

import paragone
from benchmarks.details_data import TUNING_MOTIFS, BrueghelSet, Label
from benchmarks.details_search import MIN_IOU
from benchmarks.harness import BenchmarkConfig, format_table
from paragone.analysis.details import Discovery, MatchKind, RegionMatch, group_motifs
from paragone.analysis.details.boxes import transform_box
from paragone.detail_index.index_files import delete_index_files
from paragone.home import Home
from paragone.model.region import compute_area, compute_iou, intersect_boxes
from paragone.settings import Settings
from paragone_ingest.details.match_cache import get_match_cache_path, open_match_cache
from paragone_ingest.pipeline import run_ingest
from paragone_ingest.record_merge import IngestOptions

Matches = Mapping[tuple[int, int], Sequence[RegionMatch]]


def count_aligned_labels(matches: Matches, labels: Iterable[Label], *kinds: MatchKind) -> int:
    """Count the labels that a match covers by half and maps onto another of `labels`."""
    boxes = dict(labels)
    aligned = set()
    for (one, other), pair_matches in matches.items():
        if one in boxes and other in boxes:
            for match in (match for match in pair_matches if match.kind in kinds):
                covered = compute_area(intersect_boxes(boxes[one], match.one_box))
                mapped = transform_box(boxes[one], match.transform)
                if (
                    covered > compute_area(boxes[one]) / 2
                    and compute_iou(mapped, boxes[other]) > MIN_IOU
                ):
                    aligned |= {one, other}
    return len(aligned)


def count_grouped_labels(discovery: Discovery[int], labels: Iterable[Label]) -> int:
    """Count the labels that are details of one motif together with another of `labels`."""
    boxes = dict(labels)
    grouped = set()
    for motif in discovery.motifs:
        details = (discovery.details[index] for index in motif.detail_indexes)
        keys = {
            detail.key
            for detail in details
            if detail.key in boxes and compute_iou(detail.box, boxes[detail.key]) > MIN_IOU
        }
        if len(keys) > 1:
            grouped |= keys
    return len(grouped)


def format_results(dataset: BrueghelSet, matches: Matches) -> str:
    discovery = group_motifs(matches)
    motifs = dataset.motifs
    counts = {
        "A detail or a copy aligns it with another of its motif": (
            {name: count_aligned_labels(matches, motifs[name], *MatchKind) for name in motifs}
        ),
        "A detail does": (
            {name: count_aligned_labels(matches, motifs[name], MatchKind.DETAIL) for name in motifs}
        ),
        "It is itself a detail (IoU over 0.3), grouped with another of its motif": (
            {name: count_grouped_labels(discovery, motifs[name]) for name in motifs}
        ),
    }
    halves = set(motifs), TUNING_MOTIFS, set(motifs) - TUNING_MOTIFS
    totals = [sum(len(motifs[name]) for name in names) for names in halves]
    rows = [
        (
            title,
            *(
                f"{sum(count[name] for name in names) / total:.0%}"
                for names, total in zip(halves, totals, strict=True)
            ),
        )
        for title, count in counts.items()
    ]
    table = format_table(["Labelled boxes", "Ten motifs", "Five tuned on", "Five held out"], rows)
    return (
        f"{table}\n\n"
        f"Discovery gave {len(discovery.copies):,} copies, {len(discovery.links):,} links and "
        f"{len(discovery.motifs):,} motifs."
    )


def read_matches(home: Home, digests: Sequence[str]) -> Matches:
    """Return the ingest's matches, keyed by the positions of their images in `digests`."""
    indexes: dict[str, list[int]] = {digest: [] for digest in digests}
    for index, digest in enumerate(digests):
        indexes[digest].append(index)
    with open_match_cache(home) as cache:
        return {
            pair: matches
            for (one, other), matches in cache.read_matches().items()
            for pair in product(indexes[one], indexes[other])
        }


def time_discovery(home: Home) -> float:
    """Rebuild the index of `home` from its cached grids, and return the seconds that it took."""
    delete_index_files(home)
    get_match_cache_path(home).unlink(missing_ok=True)
    start_times: dict[str, float] = {}

    def record_stage(stage: str, *_: object) -> None:
        start_times.setdefault(stage, time.perf_counter())

    run_ingest(IngestOptions(details=True), Settings(home=home.path, neo4j_linger=0), record_stage)
    return time.perf_counter() - start_times["Indexing details"]


def run_benchmark(config: BenchmarkConfig) -> str:
    dataset = BrueghelSet(config)
    home = Home.open(dataset.ensure_home())
    minutes = time_discovery(home) / 60
    with paragone.open(home.path) as collection:
        digests = [painting.picture.digest for painting in dataset.get_paintings(collection)]
    results = format_results(dataset, read_matches(home, digests))
    return f"{results} It took {minutes:.1f} minutes, including the index in Qdrant."
