"""The health check of Neo4j and Qdrant, and the readiness check."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from paragone.collection import Collection
from paragone.errors import EmptyCollectionError, ParagoneError
from paragone_graphql.routes.request_parsing import get_collection

TIMEOUT_SECONDS = 3


class StoreProbe:
    """Checks one store on its own thread, so neither load nor the other store affects it."""

    def __init__(self, is_healthy: Callable[[], bool]) -> None:
        self._is_healthy = is_healthy
        self._executor = ThreadPoolExecutor(1, "health")
        self._future: Future[bool] | None = None

    async def check_store(self) -> bool:
        # Calls block while a local Neo4j restarts, so requests share the one that is in progress.
        if not self._future or self._future.done():
            self._future = self._executor.submit(self._is_healthy)
        try:
            result = asyncio.shield(asyncio.wrap_future(self._future))
            return await asyncio.wait_for(result, TIMEOUT_SECONDS)
        except TimeoutError:
            return False


def create_probes(collection: Collection) -> dict[str, StoreProbe]:
    def can_read() -> bool:
        try:
            collection.pinned()
        except ParagoneError as error:
            return isinstance(error, EmptyCollectionError)
        return collection.vectors.is_healthy()

    return {
        "neo4j": StoreProbe(collection.database.is_healthy),
        "qdrant": StoreProbe(collection.vectors.is_healthy),
        "reads": StoreProbe(can_read),
    }


async def check_health(request: Request) -> Response:
    probes: dict[str, StoreProbe] = request.app.state.store_probes
    neo4j, qdrant = await asyncio.gather(
        probes["neo4j"].check_store(), probes["qdrant"].check_store()
    )
    is_starting = qdrant and get_collection(request).database.is_connecting
    status = "ok" if neo4j and qdrant else "starting" if is_starting else "unavailable"
    body = {"status": status, "neo4j": neo4j, "qdrant": qdrant}
    return JSONResponse(body, 200 if status == "ok" else 503)


async def check_readiness(request: Request) -> Response:
    """Report whether queries can be answered, as they can while the local Neo4j starts."""
    is_ready = await request.app.state.store_probes["reads"].check_store()
    return JSONResponse({"ready": is_ready}, 200 if is_ready else 503)
