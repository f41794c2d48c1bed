"""An edition's link distances under each lens, against which other distances are read."""

import threading

from paragone.analysis.link_percentiles import LinkDistribution
from paragone.analysis.result import AnalysisArrays


class LinkDistributions:
    """Computes each lens's distribution on first use. Thread-safe."""

    def __init__(self, arrays: AnalysisArrays, links_lens: str) -> None:
        self._arrays = arrays
        self._by_lens = {links_lens: LinkDistribution.from_stored_links(arrays)}
        self._lock = threading.Lock()

    def __getitem__(self, lens: str) -> LinkDistribution:
        if lens not in self._by_lens:
            with self._lock:
                if lens not in self._by_lens:
                    self._by_lens[lens] = LinkDistribution.from_search(self._arrays, lens)
        return self._by_lens[lens]
