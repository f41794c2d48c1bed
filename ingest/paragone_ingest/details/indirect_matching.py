"""Match the pairs of images that the matches found so far suggest."""

from collections.abc import Set
from functools import partial

from paragone.analysis.blas_threads import use_single_blas_thread
from paragone.analysis.details import match_grids, select_indirect_pairs
from paragone.detail_index.grid_cache import GridCache
from paragone.progress import Progress
from paragone_ingest.details.match_cache import DigestPair, MatchCache, Matches
from paragone_ingest.workers import run_in_thread_pool

_ROUND_COUNT = 2


def match_indirect_pairs(
    digests: Set[str], grids: GridCache, cache: MatchCache, progress: Progress
) -> None:
    """Add to `cache` the indirect pairs of each of `digests` that has not had them matched."""
    if not (new_digests := digests - cache.read_linked_digests()):
        return

    def match_pair(pair: DigestPair) -> Matches:
        return {pair: match_grids(*map(grids.read_grid, pair))}

    for _ in range(_ROUND_COUNT):
        matches = {pair: m for pair, m in cache.read_matches().items() if set(pair) <= digests}
        uncompared_pairs = select_indirect_pairs(matches) - cache.read_compared_pairs()
        pairs = sorted(pair for pair in uncompared_pairs if not new_digests.isdisjoint(pair))
        with use_single_blas_thread():
            results = run_in_thread_pool([partial(match_pair, pair) for pair in pairs])
            for done_count, result in enumerate(results, 1):
                cache.add_matches(result)
                progress("Linking details", done_count, len(pairs))
    cache.add_linked_digests(new_digests)
