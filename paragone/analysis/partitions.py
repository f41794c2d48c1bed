"""Split work into partitions, which the caller maps in sequence, in threads or on a cluster.

Partitions depend only on the data, never on the worker count, so every mapper gives one result.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from paragone.analysis.array_types import Features, LazyFeatures

ROWS_PER_PARTITION = 1024


class PartitionMapper(Protocol):
    """The builtin `map` for one sequence. `function` must be thread-safe and picklable."""

    def __call__[Partition, Result](
        self, function: Callable[[Partition], Result], partitions: Sequence[Partition], /
    ) -> Iterable[Result]: ...


def split_range(count: int, partition_size: int) -> list[slice]:
    """Return consecutive slices that cover `range(count)`; one empty slice if `count` is 0."""
    return [slice(start, start + partition_size) for start in range(0, count or 1, partition_size)]


def transform_features(
    features: LazyFeatures,
    names: Iterable[str],
    transforms: Mapping[str, Callable[[Features], NDArray[Any]]],
    map_partitions: PartitionMapper = map,
) -> dict[str, NDArray[Any]]:
    """Apply row-wise `transforms`, reading the features in `names` one partition at a time."""
    sources = {name: features[name] for name in names}

    def transform_partition(rows: slice) -> dict[str, NDArray[Any]]:
        partition = {name: source[rows] for name, source in sources.items()}
        return {key: transform(partition) for key, transform in transforms.items()}

    (row_count,) = {len(source) for source in sources.values()}
    partitions = split_range(row_count, ROWS_PER_PARTITION)
    outputs: dict[str, NDArray[Any]] = {}
    for rows, blocks in zip(
        partitions, map_partitions(transform_partition, partitions), strict=True
    ):
        for key, block in blocks.items():
            if key not in outputs:
                outputs[key] = np.empty((row_count, *block.shape[1:]), block.dtype)
            outputs[key][rows] = block
    return outputs
