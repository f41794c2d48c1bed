"""Run many small matrix products on one BLAS thread: idle threads spin between products."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache

from threadpoolctl import ThreadpoolController

_lock = threading.Lock()
_active_limit = ExitStack()
_user_count = 0


@contextmanager
def use_single_blas_thread() -> Iterator[None]:
    """Limit BLAS to one thread until the last concurrent user exits.

    The limit is global. If each thread restored the value that it found, overlapping users would
    lift it early or leave it set.
    """
    global _user_count
    with _lock:
        if not _user_count:
            _active_limit.enter_context(_find_thread_pools().limit(limits=1, user_api="blas"))
        _user_count += 1
    try:
        yield
    finally:
        with _lock:
            _user_count -= 1
            if not _user_count:
                _active_limit.close()


@cache
def _find_thread_pools() -> ThreadpoolController:
    return ThreadpoolController()
