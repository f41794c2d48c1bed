"""Prometheus metrics and the request log."""

import logging
import os
import time

from prometheus_client import (
    CollectorRegistry,
    Gauge,
    Histogram,
    ProcessCollector,
    generate_latest,
)
from prometheus_client.multiprocess import MultiProcessCollector
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from paragone_graphql.routes.request_parsing import get_client_address

logger = logging.getLogger("paragone_graphql.requests")

DURATION_BUCKETS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30)


class Metrics:
    def __init__(self) -> None:
        self._registry = CollectorRegistry()
        ProcessCollector(registry=self._registry)
        self.request_duration = Histogram(
            "paragone_request_duration_seconds",
            "Time from a request's headers to the end of its response.",
            ["route", "status"],
            buckets=DURATION_BUCKETS,
            registry=self._registry,
        )
        self.running_jobs = Gauge(
            "paragone_running_jobs",
            "Requests that occupy a thread.",
            ["queue"],
            multiprocess_mode="livesum",
            registry=self._registry,
        )

    def serialize(self) -> bytes:
        """Return the metrics in Prometheus's text format, summed over all worker processes."""
        if "PROMETHEUS_MULTIPROC_DIR" not in os.environ:
            return generate_latest(self._registry)
        registry = CollectorRegistry()
        MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
        return generate_latest(registry)


class MonitoringMiddleware:
    def __init__(self, app: ASGIApp, metrics: Metrics) -> None:
        self._app, self._metrics = app, metrics

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        start_time, status, byte_count = time.perf_counter(), 500, 0

        async def send_message(message: Message) -> None:
            nonlocal status, byte_count
            status = message.get("status", status)
            byte_count += len(message.get("body", b""))
            await send(message)

        try:
            return await self._app(scope, receive, send_message)
        finally:
            seconds = time.perf_counter() - start_time
            # Label by route template: labels from raw paths would grow without bound.
            route = getattr(scope.get("route"), "path", "other")
            self._metrics.request_duration.labels(route, status).observe(seconds)
            # Omit the query string, which can contain a visitor's search.
            logger.info(
                "client=%s method=%s path=%r status=%d bytes=%d ms=%.0f cost=%d",
                *(get_client_address(scope), scope["method"], scope["path"], status),
                *(byte_count, 1000 * seconds, scope.get("state", {}).get("cost", 0)),
            )
