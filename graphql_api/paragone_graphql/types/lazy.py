"""Lazy type references that break the import cycle between paintings, artists and influences."""

from typing import TYPE_CHECKING, Annotated

import strawberry

if TYPE_CHECKING:
    from paragone_graphql.types.artists import Artist
    from paragone_graphql.types.paintings import Painting
    from paragone_graphql.types.reviews import Review

LazyArtist = Annotated["Artist", strawberry.lazy("paragone_graphql.types.artists")]
LazyPainting = Annotated["Painting", strawberry.lazy("paragone_graphql.types.paintings")]
LazyReview = Annotated["Review", strawberry.lazy("paragone_graphql.types.reviews")]
