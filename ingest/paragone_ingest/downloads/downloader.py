"""Download documents and images into the cache directory of a home."""

import hashlib
import re
import shutil
import threading
from codecs import BOM_UTF8
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

from pydantic import ValidationError
from pydantic_core import from_json

from paragone.errors import ImageError, InputError, LimitError, ParagoneError, UnavailableError
from paragone.model.records import Record
from paragone.progress import Progress
from paragone.settings import Settings
from paragone.vision.image_loading import open_image
from paragone_ingest.downloads.http_client import HttpClient
from paragone_ingest.downloads.image_api import (
    FIXED_SIZE_REQUESTS,
    FULL_IMAGE_URL_PATTERN,
    ImageApiInfo,
)
from paragone_ingest.downloads.resumable_download import download_file, get_metadata_path
from paragone_ingest.downloads.urls import abbreviate_url, is_html, is_http_url, parse_url

DOCUMENT_ACCEPT_HEADER = "application/ld+json, application/json, application/xml;q=0.9, */*;q=0.5"
IMAGE_ACCEPT_HEADER = "image/jpeg, image/*;q=0.8, */*;q=0.1"
LOOKUP_URL_PATTERN = re.compile(
    r"(?P<document>[^#]+)#(?P<before>.*)\{(?P<field>[\w.]+)\}(?P<after>.*)"
)
"""`DOCUMENT#…{field}…`: an image URL template filled from a field of the JSON at `DOCUMENT`."""
API_CACHE_TTL_SECONDS = 12 * 3600
MAX_JSON_BYTES = 128 * 2**20
THREAD_COUNT = 16


class Downloader:
    """A caching downloader.

    `sources` are the source arguments given by the user; their hosts may be private. If `persist`
    is false, files go to a temporary directory and the home is not modified.
    """

    def __init__(self, settings: Settings, sources: Sequence[str], *, persist: bool = True) -> None:
        self._exit_stack = ExitStack()
        self._root = (
            settings.home if persist else Path(self._exit_stack.enter_context(TemporaryDirectory()))
        )
        self._executor = ThreadPoolExecutor(THREAD_COUNT)
        self._locks = [threading.RLock() for _ in range(1024)]
        self._allowed_origins: set[str] = set()
        self._http_client = HttpClient(settings)
        private_urls = (f"https://{host}" for host in settings.private_hosts)
        for url in [*sources, *private_urls, settings.wikidata_endpoint]:
            self.allow_origin(url)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._executor.shutdown(wait=False, cancel_futures=True)
        self._http_client.close()
        self._executor.shutdown()
        self._exit_stack.close()

    def allow_origin(self, url: str) -> None:
        """Allow the origin of `url` to be private. Only for URLs from the user or their files."""
        origin = "/".join(url.split("/", 3)[:3])
        if origin not in self._allowed_origins and is_http_url(origin):
            self._allowed_origins.add(origin)
            with suppress(InputError):
                self._http_client.allow_origin(origin)

    def fetch_document(
        self, url: str, max_age: float = 0, accept: str = DOCUMENT_ACCEPT_HEADER
    ) -> tuple[Path, str]:
        """Return the path of a copy at most `max_age` seconds old, and the URL after redirects."""
        name = re.sub(r"[^\w.-]|^$|\.$", "_", parse_url(url).path.rpartition("/")[2])[-60:]
        path = self._root / get_cache_path("documents", url) / name
        with self._get_lock(url):
            metadata = download_file(self._http_client, url, path, accept, max_age)
        if not (max_age or metadata.etag or metadata.modified):
            # The file cannot be revalidated, and list page URLs change between runs: delete it.
            self._exit_stack.callback(shutil.rmtree, path.parent, ignore_errors=True)
        return path, metadata.address

    def fetch_json(
        self, url: str, max_age: float = 0, accept: str = DOCUMENT_ACCEPT_HEADER
    ) -> dict[str, Any]:
        with self._get_lock(url):
            path, _ = self.fetch_document(url, max_age, accept)
            if path.stat().st_size > MAX_JSON_BYTES:
                raise LimitError(f"{url} returned more than {MAX_JSON_BYTES >> 20} MB of JSON.")
            with suppress(ValueError):
                if isinstance(
                    document := from_json(path.read_bytes().removeprefix(BOM_UTF8)), dict
                ):
                    return document
            path.unlink()
        raise UnavailableError(f"{abbreviate_url(url)} did not return a JSON object.")

    def fetch_images(
        self, records: Sequence[Record], progress: Progress
    ) -> list[str | ParagoneError]:
        """Return, for each record, its image path or the error that prevented fetching it."""
        results: dict[str | None, str | ParagoneError] = {
            None: ImageError("The record has no image.")
        }
        missing: dict[str, None] = {}
        for image in filter(None, (record.image for record in records)):
            results[image] = get_cache_path("pictures", image) if is_http_url(image) else image
            if is_http_url(image) and not (self._root / get_cache_path("pictures", image)).exists():
                missing[image] = None
        queue = interleave_by_host(list(missing))
        for index, result in enumerate(self.fetch_concurrently(self._fetch_image, queue)):
            results[queue[index]] = result
            progress("Downloading images", index + 1, len(queue))
        return [results[record.image or None] for record in records]

    def fetch_concurrently[Fetched](
        self, fetch: Callable[[str], Fetched], urls: Sequence[str]
    ) -> Iterator[Fetched | ParagoneError]:
        """Run `fetch` on `urls` in the thread pool; yield each result or error in input order."""

        def fetch_or_return_error(url: str) -> Fetched | ParagoneError:
            try:
                return fetch(url)
            except ParagoneError as error:
                return error

        return self._executor.map(fetch_or_return_error, urls)

    def _get_lock(self, url: str) -> threading.RLock:
        """Return the lock for `url`. Several images may look up the same cached document."""
        return self._locks[hash(url) % len(self._locks)]

    def _fetch_image(self, image: str) -> str:
        """Download `image` and cache it only if it decodes, so that failures are retried later."""
        temporary_path = self._root / get_cache_path("incoming", image)
        candidate_urls = self._list_sized_urls(self._resolve_lookup_url(image))
        for url in candidate_urls:
            try:
                download_file(self._http_client, url, temporary_path, IMAGE_ACCEPT_HEADER, 0)
                break
            except UnavailableError:
                if url == candidate_urls[-1]:
                    raise
        get_metadata_path(temporary_path).unlink()
        try:
            open_image(temporary_path, min_side=32)
        except InputError as error:
            with temporary_path.open("rb") as file:
                is_html_response = is_html(file.read(1024))
            temporary_path.unlink()
            cause = "It is a web page." if is_html_response else str(error).partition(". ")[0] + "."
            raise ImageError(f"{url} did not return an image. {cause}") from None
        path = self._root / get_cache_path("pictures", image)
        path.parent.mkdir(parents=True, exist_ok=True)
        temporary_path.replace(path)
        return get_cache_path("pictures", image)

    def _resolve_lookup_url(self, image: str) -> str:
        if not (lookup := LOOKUP_URL_PATTERN.fullmatch(image)):
            return image
        value: Any = self.fetch_json(lookup["document"], API_CACHE_TTL_SECONDS)
        for name in lookup["field"].split("."):
            value = value.get(name) if isinstance(value, dict) else None
        if not value:
            raise ImageError(f"The museum has no image for {lookup['document']}.")
        return f"{lookup['before']}{value}{lookup['after']}"

    def _list_sized_urls(self, image: str) -> list[str]:
        """Return the URLs to try for `image`, choosing the size from the IIIF `info.json`.

        The size in a catalog's URL may be too large, too small or forbidden by the service.
        """
        if match := FULL_IMAGE_URL_PATTERN.fullmatch(image):
            for service, request in FIXED_SIZE_REQUESTS.items():
                if image.startswith(service):
                    return [match["service"] + request]
            with suppress(UnavailableError, ValidationError):
                info = ImageApiInfo.model_validate(self.fetch_json(f"{match['service']}/info.json"))
                return [match["service"] + request for request in info.build_request_paths()]
        return [image]


def get_cache_path(kind: str, url: str) -> str:
    name = hashlib.sha256(url.encode(errors="replace")).hexdigest()[:32]
    return f"downloads/{kind}/{name[:2]}/{name}"


def interleave_by_host(urls: list[str]) -> list[str]:
    """Order `urls` round-robin by host, so that a slow host does not block the others."""
    counts: Counter[str] = Counter()
    ranks = {}
    for url in urls:
        host = url.split("/")[2]
        ranks[url] = counts[host] = counts[host] + 1
    return sorted(urls, key=ranks.__getitem__)
