"""One reusable event loop per worker thread.

`asyncio.run` makes dozens of system calls to create and close a loop. After each one the thread
waits for the GIL, which under load takes longer than a cheap query itself.
"""

import asyncio
import threading
import weakref
from collections.abc import Awaitable

_thread_state = threading.local()


def run_in_thread_loop[T](awaitable: Awaitable[T]) -> T:
    """Run `awaitable` on this thread's loop, then cancel any tasks that it left behind."""
    if not hasattr(_thread_state, "loop"):
        _thread_state.loop = asyncio.new_event_loop()
        weakref.finalize(threading.current_thread(), _thread_state.loop.close).atexit = False
    loop: asyncio.AbstractEventLoop = _thread_state.loop
    try:
        return loop.run_until_complete(awaitable)
    finally:
        while tasks := asyncio.all_tasks(loop):
            for task in tasks:
                task.cancel()
            loop.run_until_complete(asyncio.gather(*tasks, return_exceptions=True))
