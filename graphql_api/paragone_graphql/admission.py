"""Admission control: bounds the work and the request bodies in flight, and refuses the excess."""

import itertools
import threading
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from paragone.errors import ParagoneError
from paragone_graphql import limits

RETRY_AFTER_SECONDS = 5


class OverloadedError(ParagoneError):
    """The server has no capacity for the request now."""

    code = "OVERLOADED"
    status_code = 503


class ClientQuotaError(OverloadedError):
    """The client already uses its share of the server's capacity."""

    status_code = 429


class Budget:
    """A thread-safe capacity, of which each client may reserve at most half."""

    def __init__(self, capacity: int) -> None:
        self._capacity = capacity
        self._reserved = Counter[str]()
        self._lock = threading.Lock()

    def reserve(self, client: str, amount: int) -> None:
        """Reserve `amount` for `client`, or raise `OverloadedError` without waiting."""
        hint = f"Retry in {RETRY_AFTER_SECONDS} seconds."
        with self._lock:
            if self._reserved[client] + amount > self._capacity // 2:
                raise ClientQuotaError(f"Your address has too many requests in progress. {hint}")
            if self._reserved.total() + amount > self._capacity:
                raise OverloadedError(f"The server has too many requests in progress. {hint}")
            self._reserved[client] += amount

    def release(self, client: str, amount: int) -> None:
        with self._lock:
            self._reserved[client] -= amount
            if not self._reserved[client]:
                del self._reserved[client]


class WorkQueue:
    """Runs functions on `thread_count` threads, within a budget of cost.

    It alternates between the cheapest function and the oldest. A cheap one therefore never waits
    for a backlog of costly ones, and a stream of cheap ones cannot starve a costly one.
    """

    def __init__(self, name: str, thread_count: int) -> None:
        self._budget = Budget(limits.MAX_COST_IN_FLIGHT)
        self._executor = ThreadPoolExecutor(thread_count, name)
        self._waiting: dict[Future[Any], tuple[int, Callable[[], object]]] = {}
        self._is_turn_of_oldest = itertools.cycle([False, True])
        self._lock = threading.Lock()

    @property
    def waiting_count(self) -> int:
        return len(self._waiting)

    def submit[T](self, client: str, cost: int, function: Callable[[], T]) -> Future[T]:
        """Queue `function`. `cost` stays reserved until it returns or is cancelled in the queue."""
        self._budget.reserve(client, cost)
        future: Future[T] = Future()

        # Closing over `future` would create a cycle that keeps its result until the next GC.
        def release_resources(done_future: Future[T]) -> None:
            with self._lock:
                self._waiting.pop(done_future, None)
            self._budget.release(client, cost)

        future.add_done_callback(release_resources)
        with self._lock:
            self._waiting[future] = cost, function
        self._executor.submit(self._run_next)
        return future

    def _run_next(self) -> None:
        with self._lock:
            if not (waiting := self._waiting):
                return  # The function was cancelled.
            if next(self._is_turn_of_oldest):
                future = next(iter(waiting))
            else:
                future = min(waiting, key=lambda candidate: waiting[candidate][0])
            _, function = waiting.pop(future)
        if future.set_running_or_notify_cancel():
            try:
                future.set_result(function())
            except BaseException as error:
                future.set_exception(error)
