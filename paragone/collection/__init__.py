"""The `Collection` facade, used by the GraphQL API, the CLI and notebooks.

Each module holds one mixin with the public methods of one topic. A method documents the call and
delegates to `paragone.queries`.
"""

from paragone.collection.artists import ArtistsMixin
from paragone.collection.chronology import ChronologyMixin
from paragone.collection.copies import CopiesMixin
from paragone.collection.details import DetailsMixin
from paragone.collection.duplicate_artists import DuplicateArtistsMixin
from paragone.collection.evidence import EvidenceMixin
from paragone.collection.exports import ExportsMixin
from paragone.collection.figures import FiguresMixin
from paragone.collection.influences import InfluencesMixin
from paragone.collection.origins import OriginsMixin
from paragone.collection.paintings import PaintingsMixin
from paragone.collection.paths import PathsMixin
from paragone.collection.reviews import ReviewsMixin
from paragone.collection.similarity import SimilarityMixin
from paragone.collection.sources import SourcesMixin


class Collection(
    ArtistsMixin,
    ChronologyMixin,
    CopiesMixin,
    DetailsMixin,
    DuplicateArtistsMixin,
    EvidenceMixin,
    ExportsMixin,
    FiguresMixin,
    InfluencesMixin,
    OriginsMixin,
    PaintingsMixin,
    PathsMixin,
    ReviewsMixin,
    SimilarityMixin,
    SourcesMixin,
):
    """The paintings and artists of one home. Each call reads the latest edition and reviews.

    Create one with `paragone.open`. Instances are thread-safe. See docs/python.md for examples.

    Errors are `ParagoneError`s, which the methods' docstrings list by `code`. In addition, any
    query can fail with EMPTY_COLLECTION before the first ingest or UNAVAILABLE if a store is
    unreachable, and a paginated one with BAD_INPUT for a negative `first` or an invalid `after`.
    """
