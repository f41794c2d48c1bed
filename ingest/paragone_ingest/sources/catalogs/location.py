"""The local path and source URL of a catalog document."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from urllib.parse import urljoin

from paragone.errors import InputError
from paragone_ingest.downloads.urls import is_http_url


@dataclass(frozen=True)
class DocumentLocation:
    path: Path
    """The local file, or the cached copy of a remote document."""
    url: str | None = None

    def __str__(self) -> str:
        return self.url or str(self.path)

    @cached_property
    def head(self) -> bytes:
        try:
            with self.path.open("rb") as file:
                return file.read(1024)
        except OSError as error:
            raise InputError(f"{self} cannot be read: {error.strerror}.") from None

    @property
    def first_byte(self) -> bytes:
        """The first byte that is neither whitespace nor part of a byte-order mark."""
        return self.head.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n")[:1]


def resolve_remote_reference(base: str, reference: str) -> str:
    """Resolve `reference` against the URL `base`; raise `InputError` unless it is http or https."""
    try:
        url = reference if is_http_url(reference) else urljoin(base, reference)
    except ValueError:
        url = ""
    if not is_http_url(url):
        raise InputError(
            f"Invalid reference {reference[:200]!r}: a remote document may only point "
            "to http and https URLs."
        )
    return url
