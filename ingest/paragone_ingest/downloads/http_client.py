"""The HTTP client for all ingest requests. It checks each request and each redirect."""

import logging
import socket
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache
from urllib.request import getproxies, proxy_bypass

import httpx

from paragone import __version__
from paragone.errors import InputError, UnavailableError
from paragone.settings import Settings
from paragone_ingest.downloads.rate_limiter import HostRateLimiter
from paragone_ingest.downloads.urls import is_public_ip, parse_url

logger = logging.getLogger(__name__)

TIMEOUT = httpx.Timeout(30, connect=5)
SPARQL_TIMEOUT = httpx.Timeout(65, connect=5)
"""The Wikidata query service allows a query 60 s."""
MAX_REDIRECTS = 10
BLOCKING_HOSTS = {"collectionapi.metmuseum.org"}
"""Hosts whose 403 means that a firewall has blocked the client's address for some minutes."""
RETRYABLE_STATUS_CODES = {408, 429, 500, 502, 503, 504}

Origin = tuple[str, int | None]
"""(host, port). The port is None for 80 and 443, so that a host may redirect from http to https."""


class HttpClient:
    def __init__(self, settings: Settings) -> None:
        self._mirrors = [mirror.partition("=")[::2] for mirror in settings.mirrors]
        self._sparql_endpoint = settings.wikidata_endpoint
        # Wikimedia asks for a contact in `User-Agent`, and Chicago in `AIC-User-Agent`.
        user_agent = (
            f"Paragone/{__version__} ({settings.contact or 'visual links between paintings'})"
        )
        self._headers = {"User-Agent": user_agent, "AIC-User-Agent": user_agent}
        self._allowed_origins: set[Origin] = set()
        self._credentials: dict[tuple[str, Origin], httpx.BasicAuth] = {}
        self._hosts: dict[Origin, tuple[HostRateLimiter, httpx.Client]] = {}
        self._lock = threading.Lock()
        self._shutdown_event = threading.Event()
        self._dns_cache: dict[str, tuple[str, ...]] = {}
        self._get_ssl_context = cache(httpx.create_ssl_context)
        for _, replacement in self._mirrors:
            self.allow_origin(replacement)

    def allow_origin(self, url_text: str) -> None:
        """Allow the user-specified origin of `url_text` to be private, and keep its credentials."""
        url = parse_url(url_text)
        self._allowed_origins.add((url.host, url.port))
        if url.userinfo:
            credentials = httpx.BasicAuth(url.username, url.password)
            self._credentials[url.scheme, (url.host, url.port)] = credentials

    @contextmanager
    def get(self, url_text: str, headers: dict[str, str]) -> Iterator[tuple[str, httpx.Response]]:
        """Follow redirects, and yield the final URL and its streaming response."""
        url = parse_url(url_text)
        timeout = SPARQL_TIMEOUT if url_text.startswith(self._sparql_endpoint) else TIMEOUT
        redirect_count = 0
        while redirect_count < MAX_REDIRECTS:
            target = self._apply_mirrors(url)
            rate_limiter, client = self._get_host_client(target)
            with rate_limiter.acquire_request_slot():
                try:
                    response = self._send_request(client, target, headers, timeout)
                except (httpx.ConnectError, httpx.TimeoutException) as error:
                    logger.info("GET %s failed: %r", _redact_url(target), error)
                    rate_limiter.failure_count += 1
                    # Fail fast if the host has never responded: retries only delay an offline user.
                    if isinstance(error, httpx.ConnectTimeout) and not rate_limiter.has_responded:
                        raise UnavailableError(f"{url.host} cannot be reached: {error}.") from None
                    raise
                logger.debug("GET %s: %d", _redact_url(target), response.status_code)
                rate_limiter.has_responded = True
                # Count a Cloudflare browser challenge as a failure: later requests will get it too.
                is_challenge = response.headers.get("cf-mitigated") == "challenge"
                rate_limiter.failure_count = rate_limiter.failure_count + 1 if is_challenge else 0
                with closing(response):
                    if response.status_code == 403 and url.host in BLOCKING_HOSTS:
                        rate_limiter.pause_while_blocked()
                        continue
                    rate_limiter.block_count = 0
                    if response.status_code in RETRYABLE_STATUS_CODES:
                        rate_limiter.apply_retry_after(response.headers.get("Retry-After", ""))
                    if not response.has_redirect_location:
                        yield str(url), response
                        return
            url = parse_url(str(url.join(response.headers["Location"])))
            redirect_count += 1
        raise UnavailableError(f"{url_text} redirects more than {MAX_REDIRECTS} times.")

    def close(self) -> None:
        self._shutdown_event.set()
        for _, client in list(self._hosts.values()):
            client.close()

    def _apply_mirrors(self, url: httpx.URL) -> httpx.URL:
        for prefix, replacement in self._mirrors:
            if str(url).startswith(prefix):
                return parse_url(replacement + str(url).removeprefix(prefix))
        return url

    def _get_host_client(self, url: httpx.URL) -> tuple[HostRateLimiter, httpx.Client]:
        """Return the rate limiter and connection pool of an origin, even if it shares its IP."""
        origin = (url.host, url.port)
        with self._lock:
            if origin not in self._hosts:
                client = httpx.Client(
                    headers=self._headers,
                    verify=self._get_ssl_context(),
                    proxy=get_proxy(url),
                    trust_env=False,
                )
                self._hosts[origin] = HostRateLimiter(url.host, self._shutdown_event), client
            return self._hosts[origin]

    def _send_request(
        self, client: httpx.Client, url: httpx.URL, headers: dict[str, str], timeout: httpx.Timeout
    ) -> httpx.Response:
        """Send a GET request to the IP address that was checked, or by hostname through a proxy."""
        origin, hostname = (url.host, url.port), url.raw_host.decode()
        # Cache the first DNS result, so that DNS rebinding cannot bypass the check.
        ips = self._dns_cache[hostname] = self._dns_cache.get(hostname) or resolve_hostname(
            hostname
        )
        if origin not in self._allowed_origins and not all(map(is_public_ip, ips)):
            raise InputError(
                f"{url.netloc.decode()} is a private address that is not among your sources. "
                "To allow it, add it to PARAGONE_PRIVATE_HOSTS."
            )
        last_error: Exception = httpx.ConnectError(f"the hostname {hostname} cannot be resolved")
        for host in [hostname] if get_proxy(url) else ips:
            request = client.build_request(
                "GET",
                url.copy_with(host=host),
                headers=headers | {"Host": url.netloc.decode()},
                timeout=timeout,
                extensions={"sni_hostname": hostname} if host != hostname else None,
            )
            try:
                return client.send(
                    request, stream=True, auth=self._credentials.get((url.scheme, origin))
                )
            except (httpx.ConnectError, httpx.ConnectTimeout) as error:
                last_error = error
        raise last_error


def _redact_url(url: httpx.URL) -> httpx.URL:
    """Remove the credentials and the query string, which can contain an access key."""
    return url.copy_with(userinfo=b"", query=None)


def resolve_hostname(hostname: str) -> tuple[str, ...]:
    """Return the first IP address of each family for `hostname`, in the resolver's order."""
    try:
        address_infos = socket.getaddrinfo(hostname, None, type=socket.SOCK_STREAM)
    except OSError, UnicodeError:
        return ()
    ip_by_family: dict[int, str] = {}
    for family, *_, (ip, *_) in address_infos:
        ip_by_family.setdefault(family, str(ip))
    return tuple(ip_by_family.values())


def get_proxy(url: httpx.URL) -> str | None:
    proxy = None if proxy_bypass(url.host) else getproxies().get(url.scheme)
    return f"http://{proxy}" if proxy and "://" not in proxy else proxy
