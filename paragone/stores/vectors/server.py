"""Qdrant server store: editions share a collection, versioned by `since` and `until` fields."""

import logging
import time
import warnings
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from itertools import batched
from typing import Self

import httpx
import numpy as np
from pydantic import SecretStr
from qdrant_client import QdrantClient, models
from qdrant_client.common.client_exceptions import QdrantException
from qdrant_client.http.exceptions import ResponseHandlingException, UnexpectedResponse

from paragone.errors import UnavailableError
from paragone.home import Home
from paragone.stores.vectors.base import REBUILD_HINT, Hit, Points, VectorQuery
from paragone.stores.vectors.payload import (
    BATCH_SIZE,
    KEYWORD_FIELDS,
    YEAR_FIELDS,
    Json,
    build_match_condition,
    build_query_filter,
    build_range_condition,
    compute_point_id,
    iter_point_batches,
)
from paragone.stores.vectors.reader import QUANTIZATION_PARAMS, VectorReader, get_hnsw_m

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 60
DEFAULT_PORT, HTTPS_PORT = 6333, 443


class ServerStore:
    def __init__(self, client: QdrantClient, home: Home, namespace: str = "") -> None:
        self._client = client
        self._prefix = f"paragone-{namespace}-{home.id}-" if namespace else f"paragone-{home.id}-"

    @classmethod
    def from_url(cls, url: str, api_key: SecretStr | None, home: Home, namespace: str = "") -> Self:
        key = api_key.get_secret_value() if api_key else None
        # `port` applies if `url` has none.
        port = HTTPS_PORT if url.lower().startswith("https:") else DEFAULT_PORT
        # The client warns of an incompatible server. An unreachable one is an error on first use.
        warnings.filterwarnings("ignore", "Failed to obtain server version")
        try:
            client = QdrantClient(url, port=port, api_key=key, timeout=TIMEOUT_SECONDS)
        except ValueError:
            raise UnavailableError(
                "PARAGONE_QDRANT_URL is not a valid Qdrant URL.\n"
                "Use the form http://localhost:6333."
            ) from None
        client.http.client.add_middleware(_retry_when_rate_limited)
        return cls(client, home, namespace)

    def write(
        self,
        name: str,
        edition: int,
        points: Points,
        *,
        removed_ids: Sequence[str] = (),
        base_name: str | None = None,
    ) -> str:
        name = base_name or f"{name}-{edition}"
        collection = self._prefix + name
        with _translate_errors():
            if base_name:
                self._roll_back_edition(collection, edition)
                self._expire_points(collection, edition, sorted({*removed_ids, *points.ids}))
            else:
                self._create_collection(collection, points)
            for batch in iter_point_batches(points):
                versioned_points = [
                    models.PointStruct(
                        id=compute_point_id(f"{edition} {key}"),
                        vector=vectors,
                        payload=payload | {"since": edition},
                    )
                    for key, payload, vectors in batch
                ]
                self._client.upsert(collection, versioned_points)
        logger.info("Wrote %d points to the Qdrant collection %s", len(points.ids), collection)
        return name

    def open(self, name: str, edition: int) -> VectorReader:
        with _translate_errors():
            if not self._client.collection_exists(self._prefix + name):
                raise UnavailableError(
                    f"The vectors {name} are missing from Qdrant.\n{REBUILD_HINT}"
                )
            return ServerReader(self._client, self._prefix + name, edition)

    def delete_old_editions(self, kept_names: Collection[str], oldest_edition: int) -> None:
        kept_collections = {self._prefix + name for name in kept_names}
        with _translate_errors():
            names = [collection.name for collection in self._client.get_collections().collections]
            for name in names:
                if name in kept_collections:
                    self._client.delete(
                        name, _build_must_filter(build_range_condition("until", lte=oldest_edition))
                    )
                elif name.startswith(self._prefix):
                    self._client.delete_collection(name)

    def is_healthy(self) -> bool:
        try:
            with _translate_errors():
                self._client.get_collections()
        except UnavailableError:
            return False
        return True

    def _create_collection(self, collection: str, points: Points) -> None:
        if self._client.collection_exists(collection):
            self._client.delete_collection(collection)
        int8 = models.ScalarQuantization(
            scalar=models.ScalarQuantizationConfig(type=models.ScalarType.INT8)
        )
        vector_params = {
            lens: models.VectorParams(
                size=matrix.shape[1],
                distance=models.Distance.EUCLID,
                hnsw_config=models.HnswConfigDiff(m=get_hnsw_m(lens)),
                datatype=models.Datatype.UINT8 if matrix.dtype == np.uint8 else None,
                quantization_config=None if matrix.dtype == np.uint8 else int8,
            )
            for lens, matrix in points.vectors.items()
        }
        self._client.create_collection(collection, vector_params)
        # As in the embedded store, the indexes serve filters and add no links to the HNSW graph.
        keyword_index = models.KeywordIndexParams(
            type=models.KeywordIndexType.KEYWORD, enable_hnsw=False
        )
        range_index = models.IntegerIndexParams(
            type=models.IntegerIndexType.INTEGER, lookup=False, range=True, enable_hnsw=False
        )
        for key in KEYWORD_FIELDS:
            self._client.create_payload_index(collection, key, keyword_index)
        for key in (*YEAR_FIELDS, "since", "until"):
            self._client.create_payload_index(collection, key, range_index)

    def _roll_back_edition(self, collection: str, edition: int) -> None:
        """Revert the changes of an interrupted write of `edition`."""
        self._client.delete(
            collection, _build_must_filter(build_range_condition("since", gte=edition))
        )
        self._client.delete_payload(
            collection, ["until"], _build_must_filter(build_range_condition("until", gte=edition))
        )

    def _expire_points(self, collection: str, edition: int, ids: Sequence[str]) -> None:
        for batch in batched(ids, BATCH_SIZE, strict=False):
            selector = _build_must_filter(
                build_match_condition("id", batch), _build_edition_filter(edition)
            )
            self._client.set_payload(collection, {"until": edition}, selector)


class ServerReader(VectorReader):
    def __init__(self, client: QdrantClient, collection: str, edition: int) -> None:
        self._client, self._collection = client, collection
        self._edition_filter = _build_edition_filter(edition)
        super().__init__(client.count(collection, _build_must_filter(self._edition_filter)).count)

    def _query_neighbours(
        self, lens: str, vector_queries: Sequence[VectorQuery]
    ) -> list[list[Hit]]:
        requests = [
            models.QueryRequest(
                limit=query.limit,
                query=query.vector.tolist(),
                using=lens,
                filter=_build_must_filter(self._edition_filter, build_query_filter(query)),
                with_payload=["id"],
                params=models.SearchParams(
                    **self._build_search_params(query),
                    quantization=models.QuantizationSearchParams(**QUANTIZATION_PARAMS),
                ),
            )
            for query in vector_queries
        ]
        with _translate_errors():
            responses = self._client.query_batch_points(self._collection, requests)
        return [
            [Hit(point.payload["id"], point.score) for point in response.points if point.payload]
            for response in responses
        ]

    def _count_points_by_artist(self, limit: int) -> dict[str, int]:
        facet = self._client.facet(
            self._collection, "artist", _build_must_filter(self._edition_filter), limit
        )
        return {str(hit.value): hit.count for hit in facet.hits}

    def close(self) -> None:
        """Do nothing: the store owns the client."""


def _build_edition_filter(edition: int) -> Json:
    return {
        "must": [build_range_condition("since", lte=edition)],
        "must_not": [build_range_condition("until", lte=edition)],
    }


def _build_must_filter(*conditions: Json) -> models.Filter:
    return models.Filter.model_validate({"must": conditions})


def _retry_when_rate_limited(
    request: httpx.Request, send_request: Callable[[httpx.Request], httpx.Response]
) -> httpx.Response:
    """Repeat `request` after each 429's `Retry-After`, for up to `TIMEOUT_SECONDS` in total."""
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while (response := send_request(request)).status_code == 429:
        retry_after = response.headers.get("Retry-After", "")
        if not retry_after.isdecimal() or time.monotonic() + int(retry_after) > deadline:
            break
        time.sleep(max(int(retry_after), 0.1))
    return response


@contextmanager
def _translate_errors() -> Iterator[None]:
    try:
        yield
    except ResponseHandlingException as error:
        raise UnavailableError(
            f"Qdrant cannot be reached: {error.source}\nStart it, or check PARAGONE_QDRANT_URL."
        ) from None
    except QdrantException as error:
        raise UnavailableError(
            f"Qdrant is rate limiting requests: {error}\nTry again later, or raise its limit."
        ) from None
    except UnexpectedResponse as error:
        raise UnavailableError(
            f"Qdrant returned {error.status_code}: {error.content[:200].decode(errors='replace')}\n"
            "Check PARAGONE_QDRANT_URL and PARAGONE_QDRANT_API_KEY."
        ) from None
