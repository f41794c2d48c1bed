"""URL parsing and formatting, and the check for public IP addresses."""

import re
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import httpx

from paragone.errors import InputError

NAT64 = ip_network("64:ff9b::/96")
# Contains all public IPv6 addresses. `is_global` also accepts some deprecated ranges outside it.
GLOBAL_UNICAST = ip_network("2000::/3")


def is_http_url(text: str) -> bool:
    return text[:8].lower().startswith(("http://", "https://"))


def is_html(head: bytes) -> bool:
    """Return whether `head` starts an HTML page, which servers may return for any request."""
    return bool(re.match(rb"\W*<.*?(?<=<)(html|!doctype html)\b", head, re.IGNORECASE | re.DOTALL))


def parse_url(text: str) -> httpx.URL:
    try:
        url = httpx.URL(text)
        if is_http_url(text) and url.host and (url.port or 0) < 2**16:
            return url
    except httpx.InvalidURL, UnicodeError:
        pass
    raise InputError(f"{text[:200]!r} is not an http or https URL.")


def strip_credentials(url: str) -> str:
    """Remove the userinfo and fragment from `url`, so that it is safe to display and store."""
    return str(parse_url(url).copy_with(userinfo=b"", fragment=None))


def abbreviate_url(url: str) -> str:
    """Drop the query string of a long `url`, which would obscure the cause in an error message."""
    return url if len(url) <= 120 else url.partition("?")[0]


def is_public_ip(ip_text: str) -> bool:
    """Return whether `ip_text` is globally routable, and not loopback, private or multicast."""
    ip = ip_address(ip_text)
    if isinstance(ip, IPv6Address):
        embedded_ipv4 = (
            IPv4Address(ip.packed[-4:]) if ip in NAT64 else ip.ipv4_mapped or ip.sixtofour
        )
        if embedded_ipv4:
            return is_public_ip(str(embedded_ipv4))
        return ip.is_global and ip in GLOBAL_UNICAST
    return ip.is_global and not ip.is_multicast
