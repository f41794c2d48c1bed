"""The state stored in Neo4j before the current ingest."""

from dataclasses import dataclass, field

from paragone.errors import EmptyCollectionError
from paragone.model.edition import Edition
from paragone.model.graph import ResolvedArtist
from paragone.model.records import StoredRecord
from paragone.model.reviews import Review
from paragone.model.sources import Source
from paragone.stores.graph.database import Database
from paragone.stores.graph.editions import read_current_edition
from paragone.stores.graph.records import read_all_paintings, read_identities, read_sources
from paragone.stores.graph.reviews import read_reviews
from paragone.stores.migrations import Documents
from paragone.stores.review_journal import index_reviews
from paragone.stores.serialization import from_document
from paragone_ingest.artists.image_matching import VectorLoader
from paragone_ingest.edition_data import EditionData, build_edition_data


@dataclass(frozen=True)
class StoredState:
    edition: Edition | None = None
    unreviewed_artists: list[ResolvedArtist] = field(default_factory=list)
    paintings: dict[str, StoredRecord] = field(default_factory=dict)
    sources: dict[str, Source] = field(default_factory=dict)
    reviews: list[Review] = field(default_factory=list)

    @classmethod
    def from_database(cls, database: Database) -> StoredState:
        edition = read_current_edition(database)
        paintings = read_all_paintings(database, edition.number if edition else 0)
        return cls(
            edition,
            read_identities(database),
            paintings,
            read_sources(database),
            read_reviews(database),
        )

    @classmethod
    def from_documents(cls, documents: Documents) -> StoredState:
        """Parse the owned data of a backup or a recovery copy. `edition` is left None."""
        records = (from_document(StoredRecord, document) for document in documents["records"])
        sources = (from_document(Source, document) for document in documents["sources"])
        reviews = (from_document(Review, document) for document in documents["reviews"])
        return cls(
            None,
            [from_document(ResolvedArtist, document) for document in documents["identities"]],
            {record.id: record for record in records},
            {source.id: source for source in sources},
            list(index_reviews(reviews).values()),
        )

    def build_edition_data(self, load_vectors: VectorLoader | None = None) -> EditionData:
        return build_edition_data(
            self.paintings,
            self.sources.values(),
            self.unreviewed_artists,
            self.reviews,
            load_vectors,
        )

    def require_edition(self) -> Edition:
        if self.edition is None or self.edition.is_empty:
            raise EmptyCollectionError(
                "The collection is empty. Add paintings with `paragone ingest DIRECTORY`."
            )
        return self.edition
