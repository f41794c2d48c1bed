"""Cooperative cancellation: a query stops at its next check once its result is no longer needed."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from threading import Event

_cancel_event: ContextVar[Event | None] = ContextVar("cancel_event", default=None)


class OperationCancelled(BaseException):
    """The request timed out or its client disconnected. `except Exception` does not catch it."""


def check_cancelled() -> None:
    """Raise `OperationCancelled` if the current request was cancelled; else do nothing.

    Call it in any loop that can run for more than about 0.1 s. It takes well under 1 µs.
    """
    if (event := _cancel_event.get()) and event.is_set():
        raise OperationCancelled


def iter_cancellable[T](items: Iterable[T]) -> Iterator[T]:
    """Yield `items`, calling `check_cancelled` before each one."""
    for item in items:
        check_cancelled()
        yield item


@contextmanager
def cancel_on(event: Event) -> Iterator[None]:
    """Make `check_cancelled` raise inside this block, in this thread, once `event` is set."""
    with _cancel_event.set(event):
        yield
