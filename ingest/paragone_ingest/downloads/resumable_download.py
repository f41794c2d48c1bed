"""Download one URL to a file, with retries, range resumption and conditional requests."""

import json
import logging
import time
from dataclasses import asdict, dataclass
from pathlib import Path

import httpx
import stamina

from paragone.errors import LimitError, UnavailableError
from paragone.home import write_atomically
from paragone_ingest.downloads.http_client import RETRYABLE_STATUS_CODES, HttpClient
from paragone_ingest.downloads.urls import abbreviate_url

MAX_ATTEMPTS = 4
MAX_BYTES = 4 * 2**30

# Silence retry logs: retries are expected, and a final failure is reported with its record.
logging.getLogger("stamina").addHandler(logging.NullHandler())


class UrlNotFoundError(UnavailableError):
    """The server returned 404."""


@dataclass(frozen=True)
class DownloadMetadata:
    """Sidecar data of a download, used for range requests and cache revalidation."""

    address: str
    """The final URL after redirects."""
    etag: str | None = None
    modified: str | None = None
    resumable: bool = False


def download_file(
    http_client: HttpClient, url: str, path: Path, accept: str, max_age: float
) -> DownloadMetadata:
    """Download `url` to `path`, unless the file is under `max_age` seconds old or unchanged."""
    if path.exists() and time.time() - path.stat().st_mtime < max_age:
        return read_metadata(path, url)
    try:
        return download_with_retry(http_client, url, path, accept)
    except httpx.HTTPStatusError as error:
        status = f"{error.response.status_code} {error.response.reason_phrase}".strip()
        error_type = UrlNotFoundError if error.response.status_code == 404 else UnavailableError
        raise error_type(f"{abbreviate_url(url)} returned {status}.") from None
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        cause = str(error).rstrip(".") or type(error).__name__
        raise UnavailableError(f"{abbreviate_url(url)} cannot be reached: {cause}.") from None


def is_retryable(error: BaseException) -> bool:
    if isinstance(error, httpx.HTTPStatusError):
        return error.response.status_code in RETRYABLE_STATUS_CODES | {416}
    return isinstance(error, httpx.TransportError)


@stamina.retry(
    on=is_retryable, attempts=MAX_ATTEMPTS, timeout=None, wait_initial=0.4, wait_jitter=0.2
)
def download_with_retry(
    http_client: HttpClient, url: str, path: Path, accept: str
) -> DownloadMetadata:
    partial_path = path.with_name(f"{path.name}.part")
    metadata = read_metadata(path, url)
    resume_offset = (
        partial_path.stat().st_size if partial_path.exists() and metadata.resumable else 0
    )
    request_headers: dict[str, str | None] = {"Accept": accept}
    if resume_offset:
        validator = metadata.etag or metadata.modified
        request_headers |= {
            "Range": f"bytes={resume_offset}-",
            "If-Range": validator,
            "Accept-Encoding": "identity",
        }
    elif path.exists():
        request_headers |= {"If-None-Match": metadata.etag, "If-Modified-Since": metadata.modified}

    valid_headers = {
        name: value for name, value in request_headers.items() if value and value.isascii()
    }
    with http_client.get(url, valid_headers) as (final_url, response):
        headers = response.headers
        if response.status_code == 304 and path.exists():
            path.touch()
            return metadata
        if response.status_code == 416:
            partial_path.unlink(missing_ok=True)
        response.raise_for_status()
        if not headers.get("Content-Range", "").startswith(f"bytes {resume_offset}-"):
            resume_offset = 0
        check_size(url, resume_offset + int(headers.get("Content-Length", 0)))
        etag, modified = headers.get("ETag"), headers.get("Last-Modified")
        # Ranges count encoded bytes, so a compressed response cannot be resumed.
        resumable = bool(etag or modified) and "Content-Encoding" not in headers
        path.unlink(missing_ok=True)
        path.parent.mkdir(parents=True, exist_ok=True)
        with partial_path.open("ab" if resume_offset else "wb") as file:
            metadata = DownloadMetadata(final_url, etag, modified, resumable)
            write_atomically(get_metadata_path(path), json.dumps(asdict(metadata)).encode())
            for chunk in response.iter_bytes():
                file.write(chunk)
                check_size(url, file.tell())
    partial_path.replace(path)
    return metadata


def get_metadata_path(path: Path) -> Path:
    return path.with_name(f"{path.name}.receipt")


def read_metadata(path: Path, url: str) -> DownloadMetadata:
    try:
        return DownloadMetadata(**json.loads(get_metadata_path(path).read_bytes()))
    except FileNotFoundError, ValueError:
        return DownloadMetadata(url)


def check_size(url: str, size: int) -> None:
    if size > MAX_BYTES:
        raise LimitError(f"{url} exceeds the download limit of {MAX_BYTES >> 30} GB.")
