"""Rate-limited, cached downloads of documents and images, with private hosts blocked by default."""

from paragone_ingest.downloads.downloader import Downloader

__all__ = ["Downloader"]
