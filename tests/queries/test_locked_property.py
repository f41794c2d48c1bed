import threading
import time
from concurrent.futures import ThreadPoolExecutor

from paragone.queries.locked_property import locked_cached_property


def test_concurrent_threads_get_the_same_value():
    class Edition:
        @locked_cached_property
        def vectors(self):
            time.sleep(0.05)
            return object()

    edition = Edition()
    with ThreadPoolExecutor(8) as executor:
        assert len(set(executor.map(lambda _: edition.vectors, range(8)))) == 1


def test_instances_compute_their_values_concurrently():
    barrier = threading.Barrier(2, timeout=5)

    class Edition:
        @locked_cached_property
        def arrival_index(self):
            return barrier.wait()

    with ThreadPoolExecutor(2) as executor:
        indices = executor.map(lambda edition: edition.arrival_index, [Edition(), Edition()])
        assert sorted(indices) == [0, 1]
