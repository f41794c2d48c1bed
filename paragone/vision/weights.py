"""Download pretrained weights from huggingface.co, cache them and verify their SHA-256."""

import hashlib
import json
import re
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray

from paragone.errors import UnavailableError
from paragone.home import write_atomically

Tensors = dict[str, NDArray[np.float32]]

_CONNECTION_COUNT = 8
_TIMEOUT_SECONDS = 30
_LENGTH_PREFIX_BYTES = 8
"""A safetensors file starts with the length of its header."""


@dataclass(frozen=True)
class Weights:
    repository: str
    revision: str
    file: str
    sha256: str

    def fetch_file(self) -> Path:
        """Return the path in the Hugging Face cache, downloading only if missing or corrupt."""
        from huggingface_hub import hf_hub_download

        cached_path = self.find_cached_file()
        if cached_path and self._has_valid_checksum(cached_path):
            return cached_path
        with self.translate_download_errors():
            path = hf_hub_download(
                self.repository, self.file, revision=self.revision, force_download=bool(cached_path)
            )
        if not self._has_valid_checksum(Path(path)):
            raise self.build_checksum_error()
        return Path(path)

    def find_cached_file(self) -> Path | None:
        from huggingface_hub import try_to_load_from_cache

        path = try_to_load_from_cache(self.repository, self.file, revision=self.revision)
        return Path(path) if isinstance(path, str) else None

    @contextmanager
    def translate_download_errors(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # Hub and HTTP client errors have no narrower base class.
            raise UnavailableError(
                f"The model {self.repository} cannot be fetched from huggingface.co: "
                f"{error.__cause__ or error}\n"
                "It is downloaded only once. Check the network and free disk space, then retry."
            ) from error

    def build_checksum_error(self) -> UnavailableError:
        return UnavailableError(
            f"The download of {self.repository}/{self.file} is corrupt: SHA-256 mismatch.\n"
            "Retry; if the error persists, check the proxy and HF_ENDPOINT."
        )

    def _has_valid_checksum(self, path: Path) -> bool:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest() == self.sha256


@dataclass(frozen=True)
class PartialWeights:
    """The float32 tensors of a safetensors file whose names start with `name_pattern`."""

    weights: Weights
    name_pattern: str
    sha256: str
    """The result of `hash_tensors` for those tensors."""

    def fetch_tensors(self, cache_directory: Path) -> Tensors:
        """Read the tensors from a cache, or download their byte ranges alone."""
        path = cache_directory / "models" / f"{self.sha256[:16]}.safetensors"
        for cached_path in filter(None, (path, self.weights.find_cached_file())):
            if hash_tensors(tensors := self._read_tensors(cached_path)) == self.sha256:
                return tensors
        with self.weights.translate_download_errors():
            tensors = self._download_tensors()
        if hash_tensors(tensors) != self.sha256:
            raise self.weights.build_checksum_error()
        write_atomically(path, safetensors.numpy.save(tensors))
        return tensors

    def _read_tensors(self, path: Path) -> Tensors:
        """Return no tensors if `path` is missing or corrupt."""
        try:
            with safetensors.safe_open(path, "numpy") as file:
                return {name: file.get_tensor(name) for name in filter(self._is_used, file.keys())}
        except OSError, safetensors.SafetensorError:
            return {}

    def _download_tensors(self) -> Tensors:
        header_length = int.from_bytes(self._download_range(0, _LENGTH_PREFIX_BYTES), "little")
        data_start = _LENGTH_PREFIX_BYTES + header_length
        header = json.loads(self._download_range(_LENGTH_PREFIX_BYTES, data_start))

        def download_tensor(name: str) -> NDArray[np.float32]:
            start, stop = (data_start + offset for offset in header[name]["data_offsets"])
            content = bytearray(self._download_range(start, stop))
            return np.frombuffer(content, np.float32).reshape(header[name]["shape"])

        names = list(filter(self._is_used, header))
        with ThreadPoolExecutor(_CONNECTION_COUNT) as pool:
            return dict(zip(names, pool.map(download_tensor, names), strict=True))

    def _download_range(self, start: int, stop: int) -> bytes:
        from huggingface_hub import hf_hub_url
        from huggingface_hub.utils import build_hf_headers, hf_raise_for_status, http_backoff

        weights = self.weights
        response = http_backoff(
            "GET",
            hf_hub_url(weights.repository, weights.file, revision=weights.revision),
            headers=build_hf_headers(headers={"Range": f"bytes={start}-{stop - 1}"}),
            timeout=_TIMEOUT_SECONDS,
        )
        hf_raise_for_status(response)
        return bytes(response.content)

    def _is_used(self, name: str) -> bool:
        return bool(re.match(self.name_pattern, name))


def hash_tensors(tensors: Mapping[str, NDArray[np.float32]]) -> str:
    digest = hashlib.sha256()
    for name in sorted(tensors):
        digest.update(f"{name}{tensors[name].shape}".encode())
        digest.update(tensors[name].tobytes())
    return digest.hexdigest()
