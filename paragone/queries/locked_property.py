"""A thread-safe cached property."""

import threading
from functools import cached_property
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    locked_cached_property = cached_property
else:

    class locked_cached_property(cached_property):
        """A `cached_property` that concurrent threads compute once for each instance."""

        def __get__(self, instance: Any, owner: Any = None) -> Any:
            if instance is None:
                return self
            # `dict.setdefault` is atomic, so every thread gets the same lock.
            with vars(instance).setdefault(f"_{self.attrname}_lock", threading.RLock()):
                return super().__get__(instance, owner)
