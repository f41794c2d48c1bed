"""Runs blocking route handlers in work queues, and cancels them on timeout or disconnect.

Each kind of work has its own queue and threads, so costly requests never delay cheap ones.
"""

import asyncio
import threading
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import partial, wraps
from typing import Any

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from paragone.cancellation import cancel_on
from paragone.errors import LimitError, UnavailableError
from paragone_graphql import limits
from paragone_graphql.admission import RETRY_AFTER_SECONDS, OverloadedError, WorkQueue
from paragone_graphql.routes.request_parsing import get_client_address, get_collection

MIN_COST = 100
WRITE_TIME_FRACTION = 1 / 3
"""The part of the time limit that a review keeps for its write, while Neo4j starts."""


class Neo4jStartingError(OverloadedError):
    code = UnavailableError.code


class QueueName(StrEnum):
    TRIVIAL = auto()
    LIGHT = auto()
    MEDIUM = auto()
    HEAVY = auto()
    REVIEWS = auto()
    """Mutations with a token, which wait for Neo4j while it starts."""
    IMAGES = auto()
    """Resizing and cropping of cached JPEGs."""
    SCANS = auto()
    """Rendering from a tile pyramid, which takes seconds to build on first use."""


MAX_COSTS = {QueueName.TRIVIAL: 200, QueueName.LIGHT: 5_000, QueueName.MEDIUM: 30_000}
THREAD_COUNTS = dict.fromkeys(QueueName, 2) | {
    QueueName.LIGHT: 3,
    QueueName.HEAVY: 1,
    QueueName.SCANS: 1,
}
"""Python code holds the GIL, so more threads would add memory and latency, not throughput.

Two of `LIGHT`'s threads only wait for the `QueryProcess`, if it is running.
"""


@dataclass(frozen=True)
class Job:
    """Blocking work that returns a response, or a further job once it has found that job's cost."""

    run: Callable[[], Response | Job]
    cost: int = MIN_COST
    """In the units of `types.fields.Cost`."""
    queue: QueueName | None = None
    """If None, `cost` selects the queue."""


def create_work_queues() -> dict[QueueName, WorkQueue]:
    return {name: WorkQueue(name, THREAD_COUNTS[name]) for name in QueueName}


def run_as_job(
    cost: int = MIN_COST,
) -> Callable[[Callable[[Request], Response | Job]], Callable[[Request], Awaitable[Response]]]:
    """Decorate a blocking route handler, so that it runs as a job of `cost`."""

    def decorate(
        handler: Callable[[Request], Response | Job],
    ) -> Callable[[Request], Awaitable[Response]]:
        @wraps(handler)
        async def handle_request(request: Request) -> Response:
            return await run_job(request, Job(partial(handler, request), cost))

        return handle_request

    return decorate


async def run_job(request: Request, job: Job) -> Response:
    """Run `job` and the jobs that it returns. The handler must be done with the request's body."""
    cancel_event = threading.Event()
    deadline = asyncio.get_running_loop().time() + limits.TIMEOUT_SECONDS
    disconnect = asyncio.create_task(_wait_for_disconnect(request))
    result: Response | Job = job
    try:
        while isinstance(result, Job):
            result = await _await_job(request, result, cancel_event, disconnect, deadline)
    finally:
        cancel_event.set()
        disconnect.cancel()
    return result


async def _await_job(
    request: Request,
    job: Job,
    cancel_event: threading.Event,
    disconnect: asyncio.Task[None],
    deadline: float,
) -> Response | Job:
    def run_cancellable() -> Response | Job:
        running_jobs = request.app.state.metrics.running_jobs.labels(queue_name)
        with cancel_on(cancel_event), running_jobs.track_inprogress():
            return job.run()

    queue_name = job.queue or select_queue(job.cost)
    cost = min(max(job.cost, MIN_COST), limits.MAX_COST)
    queue: WorkQueue = request.app.state.work_queues[queue_name]
    request.state.cost = cost
    future = queue.submit(get_client_address(request.scope), cost, run_cancellable)
    completion = asyncio.wrap_future(future)

    async def wait_until(end_time: float) -> None:
        futures: list[asyncio.Future[Any]] = [completion, disconnect]
        timeout = end_time - asyncio.get_running_loop().time()
        await asyncio.wait(futures, timeout=timeout, return_when=asyncio.FIRST_COMPLETED)

    try:
        if queue_name is QueueName.REVIEWS:
            # A write that began just before the deadline could commit after an error response.
            await wait_until(deadline - WRITE_TIME_FRACTION * limits.TIMEOUT_SECONDS)
            if not completion.done() and get_collection(request).database.is_connecting:
                cancel_event.set()
                raise Neo4jStartingError(
                    "Neo4j is still starting, so nothing was changed. "
                    f"Retry in {RETRY_AFTER_SECONDS} seconds."
                )
        await wait_until(deadline)
        if completion.done():
            return completion.result()
        if disconnect.done():
            raise ClientDisconnect
        if future.cancel():
            raise OverloadedError(
                f"The server could not start the request within {limits.TIMEOUT_SECONDS} seconds. "
                "Retry later."
            )
        raise LimitError(
            f"The request exceeded the time limit of {limits.TIMEOUT_SECONDS} seconds."
        )
    finally:
        completion.cancel()


def select_queue(cost: int) -> QueueName:
    return next((name for name in MAX_COSTS if cost <= MAX_COSTS[name]), QueueName.HEAVY)


async def _wait_for_disconnect(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
