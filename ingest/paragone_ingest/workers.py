"""Run jobs in parallel, in a local thread pool or on a Ray cluster."""

import logging
import os
import pickle
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np
from joblib import cpu_count
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

from paragone.analysis.partitions import PartitionMapper
from paragone.errors import ParagoneError, UnavailableError
from paragone.extras import require_extra
from paragone.settings import Settings, load_settings

_JOBS_PER_TASK = 8


def run_in_thread_pool[Result](jobs: Sequence[Callable[[], Result]]) -> Iterator[Result]:
    """Yield the results of `jobs` in order, buffering at most two per worker."""
    worker_count = cpu_count()
    with ThreadPoolExecutor(worker_count) as pool:
        yield from pool.map(lambda job: job(), jobs, buffersize=2 * worker_count)


def map_in_threads[Partition, Result](
    function: Callable[[Partition], Result], partitions: Sequence[Partition], /
) -> Iterator[Result]:
    """A `PartitionMapper` with a thread per core, which is faster than multithreaded BLAS."""
    with _find_native_thread_pools().limit(limits=1):
        yield from run_in_thread_pool([partial(function, partition) for partition in partitions])


def create_mapper(settings: Settings) -> PartitionMapper:
    """Return a mapper that uses the Ray cluster of `settings`, or local threads if it has none."""
    if not settings.ray_address:
        return map_in_threads
    return ClusterMapper(settings.ray_address, settings.home.resolve())


@dataclass(frozen=True)
class ClusterMapper:
    """A `PartitionMapper` on Ray Data. Each node receives the function and its arrays once."""

    address: str
    home: Path

    def __call__[Partition, Result](
        self, function: Callable[[Partition], Result], partitions: Sequence[Partition], /
    ) -> Iterator[Result]:
        if len(partitions) < 2:
            return map_in_threads(function, partitions)
        return _map_on_cluster(function, partitions, self.address, self.home, needs_gpu=False)


def run_on_cluster[Result](
    jobs: Sequence[Callable[[Settings], Result]], address: str, home: Path
) -> Iterator[Result]:
    """Yield the results of encoding `jobs` in order, using the cluster's GPUs if it has any.

    Each job loads the settings of its own node, so no password is sent to the cluster.
    """
    return _map_on_cluster(lambda job: job(load_settings()), jobs, address, home, needs_gpu=True)


def _map_on_cluster[Partition, Result](
    function: Callable[[Partition], Result],
    partitions: Sequence[Partition],
    address: str,
    home: Path,
    *,
    needs_gpu: bool,
) -> Iterator[Result]:
    """Yield the result of each partition in order. Ray retries the tasks of a failed worker."""
    with _connect_to_ray(address) as ray:
        # Workers memory-map the arrays of an object in Ray's store, instead of copying them.
        function_reference = ray.put(function)

        def run_task(batch: dict[str, Sequence[bytes]]) -> dict[str, NDArray[np.object_]]:
            import ray

            try:
                if not home.is_dir():
                    raise UnavailableError(
                        f"A node of the Ray cluster cannot access {home}.\n"
                        "Mount the home and the images at the same paths on every node."
                    )
                task_function = ray.get(function_reference)
                outcomes = [task_function(pickle.loads(data)) for data in batch["partition"]]
            except ParagoneError as error:
                outcomes = [error]
            return {"outcome": np.array(list(map(pickle.dumps, outcomes)), object)}

        resources = ray.cluster_resources()
        cpu_total = int(resources.get("CPU", 1))
        gpus_per_task = min(1, resources.get("GPU", 0) / cpu_total) if needs_gpu else 0
        rows = [{"partition": ray.cloudpickle.dumps(partition)} for partition in partitions]
        task_count = max(-(-len(rows) // _JOBS_PER_TASK), min(len(rows), cpu_total))
        dataset = ray.data.from_items(rows, override_num_blocks=task_count)
        results = dataset.map_batches(run_task, batch_size=None, num_gpus=gpus_per_task)
        for row in results.iter_rows():
            if isinstance(result := pickle.loads(row["outcome"]), ParagoneError):
                raise result
            yield result


@contextmanager
def _connect_to_ray(address: str) -> Iterator[Any]:
    os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
    require_extra("ray", "PARAGONE_RAY_ADDRESS")
    import ray.data

    try:
        ray.init(address, logging_level=logging.ERROR, log_to_driver=False)
    except (ConnectionError, ValueError) as error:
        raise UnavailableError(f"Cannot connect to a Ray cluster at {address}: {error}") from None
    try:
        context = ray.data.DataContext.get_current()
        context.enable_progress_bars = context.print_on_execution_start = False
        context.execution_options.preserve_order = True
        yield ray
    finally:
        ray.shutdown()


@cache
def _find_native_thread_pools() -> ThreadpoolController:
    """Scan the loaded libraries once. NumPy's BLAS, the one that partitions use, is among them."""
    return ThreadpoolController()
