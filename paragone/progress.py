"""Progress callbacks for long-running operations."""

import logging
import time
from collections.abc import Callable

logger = logging.getLogger(__name__)

Progress = Callable[[str, int, int | None], None]
"""Called with the stage name, the completed count, and the total count (None if unknown)."""


def ignore_progress(stage: str, completed: int, total: int | None) -> None:
    """Discard the update. This is the default `Progress` callback."""


class StageLogger:
    """A `Progress` callback that logs each change of stage, with the previous stage's duration."""

    def __init__(self) -> None:
        self._stage: str | None = None
        self._start_time = 0.0

    def __call__(self, stage: str, completed: int, total: int | None) -> None:
        if stage != self._stage:
            self.close()
            self._stage, self._start_time = stage, time.monotonic()
            logger.info("%s: started", stage)

    def close(self) -> None:
        """Log the end of the current stage, if there is one."""
        if self._stage:
            logger.info("%s: ended after %.1f s", self._stage, time.monotonic() - self._start_time)
        self._stage = None
