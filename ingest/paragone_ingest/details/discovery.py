"""Match each new image with its candidates, and group all matches into motifs."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import product

from paragone.analysis.details import (
    Discovery,
    GridIndex,
    InMemoryGridIndex,
    RegionMatch,
    group_motifs,
    match_grids,
    select_candidates,
)
from paragone.analysis.partitions import PartitionMapper
from paragone.detail_index.region_search import FilteredGridIndex
from paragone.model.details import CopyPair, Detail, DetailLink, DiscoveryResult, MotifGroup
from paragone.model.region import Region
from paragone.model.reviews import MatchStatus, Verdict
from paragone.progress import Progress
from paragone.reviews.state import ReviewState
from paragone.stores.serialization import compute_content_hash
from paragone_ingest.details.match_cache import DigestPair, MatchCache, Matches
from paragone_ingest.workers import map_in_threads

_MAX_IN_MEMORY_IMAGES = 4_000
_MIN_NEW_SHARE = 0.02
"""Share of new images above which loading every grid is faster than querying Qdrant."""


def match_new_images(
    index: FilteredGridIndex, cache: MatchCache, progress: Progress, map_partitions: PartitionMapper
) -> None:
    """Add to `cache` the matches of each image in `index` that has not been searched.

    Candidates are selected in this process, which has the vector store open. Matching them needs
    only the grids in the home, so `map_partitions` may run it anywhere.
    """
    new_pairs, grids = _select_new_pairs(index, cache, progress), index.grids
    if not new_pairs:
        return

    def match_pairs(pairs: list[DigestPair]) -> Matches:
        return {pair: match_grids(*map(grids.read_grid, pair)) for pair in pairs}

    progress("Matching details", 0, len(new_pairs))
    results = zip(new_pairs, map_partitions(match_pairs, list(new_pairs.values())), strict=True)
    for done_count, (digest, matches) in enumerate(results, 1):
        cache.add_search(digest, matches)
        progress("Matching details", done_count, len(new_pairs))


def _select_new_pairs(
    index: FilteredGridIndex, cache: MatchCache, progress: Progress
) -> dict[str, list[DigestPair]]:
    """Return the pairs to match for each unsearched image. No pair is cached or listed twice."""
    id_by_digest = {digest: id for id, digest in index.digest_by_id.items()}
    new_digests = sorted(id_by_digest.keys() - cache.read_searched_digests())
    if not new_digests:
        return {}
    candidate_index = _select_candidate_index(index, len(new_digests))

    def select_pairs(digest: str) -> set[DigestPair]:
        candidate_ids = select_candidates(id_by_digest[digest], candidate_index)
        candidates = {index.digest_by_id[id] for id in candidate_ids} - {digest}
        return {(min(digest, other), max(digest, other)) for other in candidates}

    known_pairs = cache.read_compared_pairs()
    new_pairs: dict[str, list[DigestPair]] = {}
    for digest, pairs in zip(new_digests, map_in_threads(select_pairs, new_digests), strict=True):
        new_pairs[digest] = sorted(pairs - known_pairs)
        known_pairs |= pairs
        progress("Selecting candidates", len(new_pairs), len(new_digests))
    return new_pairs


def _select_candidate_index(index: FilteredGridIndex, new_count: int) -> GridIndex[str]:
    """Copy a small `index` into memory, where an image's regions are found in one product."""
    image_count = len(index.digest_by_id)
    if image_count > _MAX_IN_MEMORY_IMAGES or new_count < _MIN_NEW_SHARE * image_count:
        return index
    return InMemoryGridIndex({id: index.get_grid(id) for id in index.digest_by_id})


def group_matches(
    matches: Matches, digest_by_id: Mapping[str, str], review_state: ReviewState
) -> DiscoveryResult:
    """Group the unrejected `matches` between the paintings in `digest_by_id`, and assign ids."""
    ids_by_digest = defaultdict(list)
    for id, digest in digest_by_id.items():
        ids_by_digest[digest].append(id)
    matches_by_ids: dict[tuple[str, str], list[RegionMatch]] = {}
    for (one_digest, other_digest), pair_matches in matches.items():
        for one, other in product(ids_by_digest[one_digest], ids_by_digest[other_digest]):
            matches_by_ids[min(one, other), max(one, other)] = [
                match if one < other else match.swap_sides()
                for match in pair_matches
                if review_state.get_match_status({one: match.one_box, other: match.other_box})
                is not MatchStatus.REJECTED
            ]
    return _assign_ids(group_motifs(dict(sorted(matches_by_ids.items()))))


def compute_rejections_hash(review_state: ReviewState) -> str:
    """Hash the reviews of each pair of paintings that has a NOT_MATCH; "" if no pair has one."""
    ids = sorted(
        review.id
        for reviews in review_state.match_reviews.values()
        if any(review.verdict is Verdict.NOT_MATCH for review in reviews)
        for review in reviews
    )
    return compute_content_hash(ids) if ids else ""


def _assign_ids(discovery: Discovery[str]) -> DiscoveryResult:
    details = []
    for detail in discovery.details:
        box = Region(*(round(float(value), 4) for value in detail.box))
        details.append(Detail(compute_content_hash([detail.key, box]), detail.key, box))
    links: dict[str, DetailLink] = {}
    for link in discovery.links:
        one, other = sorted((details[link.one].id, details[link.other].id))
        id, score = compute_content_hash([one, other]), round(float(link.score), 4)
        links.setdefault(id, DetailLink(id, one, other, score, bool(link.is_mirrored)))
    motifs = []
    for motif in discovery.motifs:
        detail_ids = tuple(details[index].id for index in motif.detail_indexes)
        motifs.append(MotifGroup(compute_content_hash(["motif", detail_ids[0]]), detail_ids))
    copies = [
        CopyPair(min(copy.one, copy.other), max(copy.one, copy.other), float(copy.match.score))
        for copy in discovery.copies
    ]
    return DiscoveryResult(tuple(details), tuple(links.values()), tuple(motifs), tuple(copies))
