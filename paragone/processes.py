"""The lifetime of child processes."""

import multiprocessing
import signal
import threading


def terminate_with_parent() -> None:
    """Send this process SIGTERM when its multiprocessing parent exits, even if that is killed."""

    def wait_for_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            signal.raise_signal(signal.SIGTERM)

    threading.Thread(target=wait_for_parent, daemon=True).start()
