"""Per-host rate limiting, `Retry-After` handling and circuit breaking."""

import logging
import math
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from email.utils import parsedate_to_datetime

from paragone.errors import UnavailableError

logger = logging.getLogger(__name__)

# (maximum concurrent requests, minimum seconds between requests)
DEFAULT_RATE_LIMIT = (4, 0.0)
HOST_RATE_LIMITS = {
    "api.artic.edu": (1, 1.0),
    "www.artic.edu": (1, 1.0),
    # The Met documents 80 requests per second, but its firewall returns 403 on bursts of about 30.
    "collectionapi.metmuseum.org": (1, 1.0),
    "openaccess-api.clevelandart.org": (1, 0.2),
    "query.wikidata.org": (1, 1.0),
}
MAX_WAIT_SECONDS = 300
MAX_CONSECUTIVE_FAILURES = 12
"""After this many consecutive failures, a host is treated as down for the rest of the run."""
BLOCK_PAUSES_SECONDS = (15.0, 30.0, 60.0, 120.0, 240.0)
"""Successive pauses while a host's firewall blocks this client."""


class HostUnavailableError(UnavailableError):
    """A host refuses all requests, so further requests to it in this run would fail too."""


class HostRateLimiter:
    """Limits the concurrency and rate of requests to one host."""

    def __init__(self, host: str, shutdown_event: threading.Event) -> None:
        max_concurrency, self._interval = HOST_RATE_LIMITS.get(host, DEFAULT_RATE_LIMIT)
        self._host = host
        self._shutdown_event = shutdown_event
        self._semaphore = threading.Semaphore(max_concurrency)
        self._lock = threading.Lock()
        self._next_request_time = 0.0
        self.failure_count = 0
        self.block_count = 0
        self.has_responded = False

    @contextmanager
    def acquire_request_slot(self) -> Iterator[None]:
        with self._semaphore:
            with self._lock:
                while (wait_seconds := self._next_request_time - time.monotonic()) > 0:
                    if wait_seconds > MAX_WAIT_SECONDS or self._shutdown_event.wait(wait_seconds):
                        raise HostUnavailableError(
                            f"{self._host} is rate limiting requests for another "
                            f"{math.ceil(wait_seconds)} s. Run the command again after that."
                        )
                self._delay_requests(self._interval)
            if self.failure_count >= MAX_CONSECUTIVE_FAILURES:
                raise HostUnavailableError(
                    f"{self._host} failed {self.failure_count} consecutive requests; "
                    "it may be down or "
                    "blocking non-browser clients. Retry later."
                )
            yield

    def apply_retry_after(self, retry_after: str) -> None:
        """Delay all requests to this host by `retry_after`: a number of seconds or an HTTP date."""
        with suppress(ValueError, OverflowError):
            if retry_after.isdecimal():
                self._delay_requests(int(retry_after))
            else:
                self._delay_requests(parsedate_to_datetime(retry_after).timestamp() - time.time())

    def pause_while_blocked(self) -> None:
        """Delay all requests after a firewall's 403, for longer each time, or else give up."""
        with self._lock:
            if self._next_request_time - time.monotonic() > self._interval:
                return  # A concurrent request has already started the pause.
            if self.block_count == len(BLOCK_PAUSES_SECONDS):
                self.failure_count = MAX_CONSECUTIVE_FAILURES
                raise HostUnavailableError(
                    f"{self._host} still returns 403 after {sum(BLOCK_PAUSES_SECONDS):.0f} s. "
                    "Run the command again later; it resumes from the cached responses."
                )
            seconds = BLOCK_PAUSES_SECONDS[self.block_count]
            self.block_count += 1
            self._delay_requests(seconds)
        logger.warning("%s is blocking requests. Retrying in %.0f s.", self._host, seconds)

    def _delay_requests(self, seconds: float) -> None:
        self._next_request_time = max(self._next_request_time, time.monotonic() + seconds)
