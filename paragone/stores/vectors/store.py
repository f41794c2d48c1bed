"""The `VectorStore` protocol, which both engines implement."""

from collections.abc import Collection, Sequence
from typing import Protocol

from paragone.stores.vectors.base import Points
from paragone.stores.vectors.reader import VectorReader


class VectorStore(Protocol):
    def write(
        self,
        name: str,
        edition: int,
        points: Points,
        *,
        removed_ids: Sequence[str] = (),
        base_name: str | None = None,
    ) -> str:
        """Store the vectors of `edition` and return the name to pass to `open`.

        If `base_name` (the previous edition's name) is given, start from its points, upsert
        `points` and delete `removed_ids`. Readers of the previous edition are unaffected.
        Rewriting an edition discards the data of any earlier attempt.
        """

    def open(self, name: str, edition: int) -> VectorReader: ...

    def delete_old_editions(self, kept_names: Collection[str], oldest_edition: int) -> None:
        """Delete names not in `kept_names`, and points visible only before `oldest_edition`."""

    def is_healthy(self) -> bool: ...
