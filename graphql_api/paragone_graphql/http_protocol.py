"""Connection limits that uvicorn lacks: it times out only between complete requests."""

import asyncio
from typing import ClassVar, override

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from paragone_graphql import limits

DISCARD_INTERVAL_SECONDS = 0.05


class BoundedHttpProtocol(HttpToolsProtocol):
    """Aborts a connection whose client is too slow to send a request or to read a response."""

    _read_timers: ClassVar[dict[BoundedHttpProtocol, asyncio.TimerHandle]] = {}
    """The timer of each connection that is waiting for a request, oldest first."""
    _write_timer: asyncio.TimerHandle | None = None
    _header_byte_count: int | None = None

    @override
    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._start_read_timer(limits.TIMEOUT_SECONDS)

    @override
    def data_received(self, data: bytes | memoryview) -> None:
        super().data_received(data)
        if self._header_byte_count is not None:
            self._header_byte_count += len(data)
            if self._header_byte_count > limits.MAX_HEADER_BYTES:
                self._abort()

    @override
    def on_message_begin(self) -> None:
        super().on_message_begin()
        self._header_byte_count = 0

    @override
    def on_headers_complete(self) -> None:
        super().on_headers_complete()
        self._header_byte_count = None
        # The extra second lets the route answer a slow body with status 408.
        self._start_read_timer(limits.TIMEOUT_SECONDS + 1)

    @override
    def on_body(self, body: bytes) -> None:
        super().on_body(body)
        # The body of a refused request is read and discarded, or its client would miss the
        # response. Throttle that, so that refused uploads do not occupy the event loop.
        if self.cycle.response_complete and not self.flow.read_paused:
            self.flow.pause_reading()
            self.loop.call_later(DISCARD_INTERVAL_SECONDS, self._resume_reading)

    @override
    def on_message_complete(self) -> None:
        super().on_message_complete()
        if self.cycle and not self.cycle.response_complete:
            self._cancel_read_timer()

    @override
    def on_response_complete(self) -> None:
        super().on_response_complete()
        if self.cycle.response_complete:
            self._start_read_timer(limits.TIMEOUT_SECONDS)

    @override
    def pause_writing(self) -> None:
        super().pause_writing()
        self._write_timer = self.loop.call_later(limits.TIMEOUT_SECONDS, self._abort)

    @override
    def resume_writing(self) -> None:
        super().resume_writing()
        self._cancel_write_timer()

    @override
    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._cancel_read_timer()
        self._cancel_write_timer()

    def _start_read_timer(self, seconds: float) -> None:
        self._cancel_read_timer()
        self._read_timers[self] = self.loop.call_later(seconds, self._abort)
        # Evict the oldest rather than refuse the newest, so idle clients cannot lock others out.
        if len(self._read_timers) > limits.MAX_IDLE_CONNECTIONS:
            next(iter(self._read_timers))._abort()

    def _cancel_read_timer(self) -> None:
        if timer := self._read_timers.pop(self, None):
            timer.cancel()

    def _cancel_write_timer(self) -> None:
        if self._write_timer:
            self._write_timer.cancel()

    def _resume_reading(self) -> None:
        if not self.transport.is_closing():
            self.flow.resume_reading()

    def _abort(self) -> None:
        self._cancel_read_timer()
        self.transport.abort()
