"""Per-request state shared by resolvers."""

from collections.abc import Callable, Sequence

import strawberry
from strawberry.dataloader import DataLoader

from paragone.cancellation import OperationCancelled, check_cancelled
from paragone.collection import Collection
from paragone.errors import ParagoneError
from paragone.formats.uris import UriBuilder
from paragone.model.reviews import OWNER


class UnauthenticatedError(ParagoneError):
    code = "UNAUTHENTICATED"


class Context:
    """Request context. Each request has its own thread and event loop, so resolvers may block."""

    def __init__(self, collection: Collection, base_url: str, *, user: str | None) -> None:
        """`user` is the name that the request's token belongs to, or None without a token."""
        self.uri_builder = UriBuilder.from_settings(collection.settings, base_url)
        self.user = user
        self.has_detail_index = collection.home.details.is_dir()
        """For cost estimates only: it needs no edition, and may outlast a damaged index."""
        self._live_collection = collection
        self._pinned_collection: Collection | None = None

        self.painting_loader = self._create_loader(Collection.paintings_by_id)
        self.listing_loader = self._create_loader(Collection.paintings_for_each)
        self.search_loader = self._create_loader(Collection.similar_for_each)
        self.evidence_loader = self._create_loader(Collection.evidence_for_each)

    @property
    def collection(self) -> Collection:
        """The collection, pinned to one edition for the whole request."""
        check_cancelled()
        self._pinned_collection = self._pinned_collection or self._live_collection.pinned()
        return self._pinned_collection

    @property
    def is_owner(self) -> bool:
        return self.user == OWNER

    def require_user(self) -> str:
        """Return the user's name, for an operation that requires a token."""
        if self.user is None:
            raise UnauthenticatedError(
                "Reviews require a token. Open the link that `paragone serve` printed, or send the "
                "header `Authorization: Bearer TOKEN` with a token from `paragone user add`."
            )
        return self.user

    def unpin_collection(self) -> None:
        """Unpin the collection, so that later resolvers see a review created by this request."""
        self._pinned_collection = None

    def _create_loader[Key, Value](
        self, fetch_batch: Callable[[Collection, Sequence[Key]], Sequence[Value]]
    ) -> DataLoader[Key, Value]:
        async def load_batch(keys: list[Key]) -> Sequence[Value | BaseException]:
            try:
                return fetch_batch(self.collection, keys)
            except OperationCancelled as error:
                # DataLoader catches only `Exception`, and would leave the resolvers waiting.
                return [error] * len(keys)

        return DataLoader(load_batch, cache=False)


Info = strawberry.Info[Context, None]
