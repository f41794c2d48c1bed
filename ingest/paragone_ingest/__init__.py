"""Batch ingestion: read sources, analyse them and publish an edition.

>>> from paragone_ingest import ingest
>>> ingest("paintings.csv", artists="artists.csv").added
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from paragone_ingest.api import IngestError, IngestReport, ingest

__all__ = ["IngestError", "IngestReport", "ingest"]


def __getattr__(name: str) -> object:
    # Import lazily, so that importing one submodule does not load the whole pipeline.
    if name in __all__:
        from paragone_ingest import api

        return getattr(api, name)
    raise AttributeError(f"module 'paragone_ingest' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
