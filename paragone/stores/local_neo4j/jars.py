"""Download the Neo4j, Browser and GDS jars once, and verify checksums before every start."""

import hashlib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

import httpx
import stamina
from filelock import FileLock

from paragone.errors import UnavailableError
from paragone.home import write_atomically
from paragone.progress import Progress
from paragone.settings import Settings


@dataclass(frozen=True)
class Jar:
    sha256: str
    directory: str
    coordinates: str
    """Maven coordinates: group:artifact:jar[:classifier]:version."""

    @property
    def repository_path(self) -> str:
        """The jar's path relative to the root of a Maven repository."""
        group, artifact, _, *classifier, version = self.coordinates.split(":")
        name = "-".join([artifact, version, *classifier])
        return f"{group.replace('.', '/')}/{artifact}/{version}/{name}.jar"

    def get_path(self, installation: Path) -> Path:
        return installation / self.directory / f"{self.coordinates.replace(':', '_')}.jar"

    def matches_checksum(self, content: bytes) -> bool:
        return hashlib.sha256(content).hexdigest() == self.sha256

    def is_installed(self, installation: Path) -> bool:
        path = self.get_path(installation)
        return path.is_file() and self.matches_checksum(path.read_bytes())


class ChecksumError(Exception):
    """A downloaded jar does not match its SHA-256 checksum in the jar list."""


def install_jars(settings: Settings, progress: Progress, jar_list: str | None = None) -> Path:
    """Download missing or corrupt jars in `jar_list` and return the installation directory."""
    jar_list = jar_list or files(__package__).joinpath("jars.txt").read_text()
    installation = settings.cache / "neo4j" / hashlib.sha256(jar_list.encode()).hexdigest()[:12]
    jars = [Jar(*line.split()) for line in jar_list.splitlines()]
    if not all(jar.is_installed(installation) for jar in jars):
        with FileLock(installation / "fetch.lock"):
            missing = [jar for jar in jars if not jar.is_installed(installation)]
            _fetch_jars(
                missing,
                settings.maven_repository or _get_maven_central_url(),
                installation,
                progress,
            )
    return installation


def _get_maven_central_url() -> str:
    from jgo.constants import MAVEN_CENTRAL_URL

    return str(MAVEN_CENTRAL_URL)


def _fetch_jars(jars: list[Jar], repository: str, installation: Path, progress: Progress) -> None:
    with (
        httpx.Client(base_url=repository, follow_redirects=True, timeout=30) as client,
        ThreadPoolExecutor(8) as pool,
    ):

        def save_jar(jar: Jar) -> None:
            try:
                write_atomically(jar.get_path(installation), _download_jar(client, jar))
            except (httpx.TransportError, ChecksumError, httpx.HTTPStatusError) as error:
                raise UnavailableError(
                    f"Cannot download {jar.coordinates}, a Neo4j dependency, "
                    f"from {client.base_url.host}: {_describe_download_error(error)}.\n"
                    "Check the network and run the command again, or set "
                    "PARAGONE_MAVEN_REPOSITORY to a mirror of Maven Central."
                ) from None

        for completed, _ in enumerate(pool.map(save_jar, jars), 1):
            progress("Fetching Neo4j", completed, len(jars))


def _describe_download_error(error: Exception) -> str:
    # httpx's message includes the URL, and a mirror URL may contain a password.
    if isinstance(error, httpx.HTTPStatusError):
        return f"HTTP {error.response.status_code} {error.response.reason_phrase}"
    return str(error).rstrip(".")


@stamina.retry(on=(httpx.HTTPError, ChecksumError), attempts=4, timeout=None)
def _download_jar(client: httpx.Client, jar: Jar) -> bytes:
    content = client.get(jar.repository_path).raise_for_status().content
    if not jar.matches_checksum(content):
        raise ChecksumError("SHA-256 checksum mismatch; the download is truncated or corrupt")
    return content
