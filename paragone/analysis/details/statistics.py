"""Statistics of patch descriptors, fitted on CC0 paintings by `benchmarks.details_statistics`.

After replacing `STATISTICS_FILE`, change `DISCOVERY_VERSION` to invalidate stored indexes.
"""

from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from paragone.analysis.array_types import FloatArray, normalize_rows

STATISTICS_FILE = files(__package__) / "statistics.npz"


class DescriptorStatistics(NamedTuple):
    region_projection: FloatArray
    """Maps smoothed descriptors to the directions that depend least on their surroundings."""
    codebook: FloatArray
    """Unit centroids of common patches, such as eyes, collars and foliage; one per row."""


@cache
def load_statistics() -> DescriptorStatistics:
    with STATISTICS_FILE.open("rb") as file, np.load(file) as arrays:
        return DescriptorStatistics(
            arrays["region_projection"].astype(np.float32),
            normalize_rows(arrays["codebook"].astype(np.float32)),
        )
