"""Review types and mutations."""

from datetime import datetime
from typing import Annotated, Any

import strawberry
from strawberry import ID, argument

from paragone.model import reviews
from paragone.model.reviews import Verdict
from paragone.queries import results
from paragone_graphql.context import Info
from paragone_graphql.types.arguments import Region, to_region
from paragone_graphql.types.artists import Artist
from paragone_graphql.types.details import Box
from paragone_graphql.types.fields import Cost, declare_attribute, declare_resolver
from paragone_graphql.types.lazy import LazyReview
from paragone_graphql.types.paintings import Painting
from paragone_graphql.types.relay import Connection, Edge, Node, declare_edges, declare_nodes

MUTATION_COST = 2_000

NoteArgument = Annotated[
    str | None, argument(description="The reason. Readable only with a token.")
]
CitationArgument = Annotated[
    str | None, argument(description="A source reference. Public for an influence or a borrowing.")
]
BoxArgument = Annotated[
    Region | None, argument(description="The detail's position. Pass both boxes or neither.")
]
CorrectionArgument = Annotated[
    str | None, argument(description="Null keeps the current value; an empty string clears it.")
]


@Cost()
def resolve_reviewed_artists(root: reviews.Review, info: Info) -> list[results.Artist]:
    """The artists among its subjects that are still in the collection."""
    return [*filter(None, info.context.collection.artists_by_id(root.subjects))]


@Cost()
def resolve_reviewed_paintings(root: reviews.Review, info: Info) -> list[results.Painting]:
    """The paintings among its subjects that are still in the collection, hidden or not."""
    return [*filter(None, info.context.collection.paintings_by_id(root.subjects, hidden=True))]


@Cost()
def resolve_conflicts(root: reviews.Review, info: Info) -> list[reviews.Review]:
    """The reviews by other authors that contradict it. None of them replaces another."""
    return info.context.collection.conflicting_reviews(root.id)


@strawberry.type(description="A verdict or a correction. It persists across ingests.")
class Review(Node):
    verdict: Verdict = declare_attribute("The action that the review performs.")
    author: str = declare_attribute('The name of the reviewer, or "owner" for the owner token.')
    conflicts: list[LazyReview] = declare_resolver(resolve_conflicts)
    subjects: list[ID] = declare_attribute(
        "Subject ids. For an influence, the influenced artist is first."
    )
    artists: list[Artist] = declare_resolver(resolve_reviewed_artists)
    paintings: list[Painting] = declare_resolver(resolve_reviewed_paintings)
    boxes: list[Box] = declare_attribute(
        "For a verdict on one match, the box in each subject; otherwise empty."
    )
    note: str | None = declare_attribute("The reason for the review.")
    citation: str | None = declare_attribute("The supporting source.")
    title: str | None = declare_attribute("The corrected title.")
    maker: str | None = declare_attribute("The corrected maker.")
    date: str | None = declare_attribute("The corrected date.")
    created: datetime = declare_attribute("The creation time.")
    undone: datetime | None = declare_attribute(
        "The time it was undone, after which it has no effect."
    )

    @classmethod
    def is_type_of(cls, value: object, _: Any) -> bool:
        return isinstance(value, reviews.Review)


@strawberry.type(description="A review in a list.")
class ReviewEdge(Edge):
    node: Review = declare_attribute("The review.")


@strawberry.type(description="A page of reviews, latest first.")
class ReviewConnection(Connection):
    edges: list[ReviewEdge] = declare_edges()
    nodes: list[Review] = declare_nodes()


def _create_review(info: Info, verdict: Verdict, *subjects: str, **fields: Any) -> reviews.Review:
    author = info.context.require_user()
    review = info.context.collection.review(verdict, subjects, author=author, **fields)
    info.context.unpin_collection()
    return review


def _declare_influence_mutation(verdict: Verdict, description: str) -> Any:
    @Cost(MUTATION_COST)
    def review_influence(
        info: Info,
        influenced: ID,
        influencer: ID,
        note: NoteArgument = None,
        citation: CitationArgument = None,
    ) -> reviews.Review:
        return _create_review(info, verdict, influenced, influencer, note=note, citation=citation)

    return declare_resolver(review_influence, description)


@Cost(MUTATION_COST)
def correct_painting(
    info: Info,
    painting: ID,
    title: CorrectionArgument = None,
    maker: CorrectionArgument = None,
    date: CorrectionArgument = None,
    note: NoteArgument = None,
    citation: CitationArgument = None,
) -> reviews.Review:
    """Correct a painting's metadata, in catalog notation: "Workshop of Rubens", "c. 1615".

    Listings and searches update immediately; suggestions and centrality at the next ingest.
    """
    text_fields = {"title": title, "maker": maker, "date": date, "note": note, "citation": citation}
    return _create_review(info, Verdict.CORRECT, painting, **text_fields)


@Cost(MUTATION_COST)
def hide_painting(
    info: Info, painting: ID, note: NoteArgument = None, citation: CitationArgument = None
) -> reviews.Review:
    """Exclude a painting from all results, and stop serving its image."""
    return _create_review(info, Verdict.HIDE, painting, note=note, citation=citation)


@Cost(MUTATION_COST)
def judge_copy(
    info: Info,
    one: ID,
    other: ID,
    is_copy: bool,
    note: NoteArgument = None,
    citation: CitationArgument = None,
) -> reviews.Review:
    """Record whether two paintings are copies. The next ingest excludes copies from evidence."""
    verdict = Verdict.COPY if is_copy else Verdict.NOT_COPY
    return _create_review(info, verdict, one, other, note=note, citation=citation)


@Cost(MUTATION_COST)
def judge_match(
    info: Info,
    one: ID,
    other: ID,
    is_match: bool,
    one_box: BoxArgument = None,
    other_box: BoxArgument = None,
    note: NoteArgument = None,
    citation: CitationArgument = None,
) -> reviews.Review:
    """Confirm or reject a match between two paintings, or all of them if there are no boxes.

    A rejected match leaves results immediately, and motifs at the next ingest.
    """
    verdict = Verdict.MATCH if is_match else Verdict.NOT_MATCH
    boxes = [to_region(box) for box in (one_box, other_box) if box]
    return _create_review(info, verdict, one, other, boxes=boxes, note=note, citation=citation)


@Cost(MUTATION_COST)
def record_borrowing(
    info: Info,
    painting: ID,
    source: ID,
    citation: Annotated[str, argument(description="The supporting publication. It is public.")],
    box: BoxArgument = None,
    source_box: BoxArgument = None,
    note: NoteArgument = None,
) -> reviews.Review:
    """Record that `painting` borrows from `source`. With boxes, this also confirms that match."""
    boxes = [to_region(region) for region in (box, source_box) if region]
    return _create_review(
        info, Verdict.BORROWING, painting, source, boxes=boxes, note=note, citation=citation
    )


@Cost(MUTATION_COST)
def merge_artists(
    info: Info, artist: ID, into: ID, note: NoteArgument = None, citation: CitationArgument = None
) -> reviews.Review:
    """Record that two artists are the same person. The next ingest merges them."""
    return _create_review(info, Verdict.MERGE, into, artist, note=note, citation=citation)


@Cost(MUTATION_COST)
def separate_artists(
    info: Info, one: ID, other: ID, note: NoteArgument = None, citation: CitationArgument = None
) -> reviews.Review:
    """Record that two artists are different people. With a former id, this reverses a merge."""
    return _create_review(info, Verdict.SEPARATE, one, other, note=note, citation=citation)


@Cost(MUTATION_COST)
def split_artist(
    info: Info,
    artist: ID,
    paintings: list[ID],
    note: NoteArgument = None,
    citation: CitationArgument = None,
) -> reviews.Review:
    """Reassign paintings to a different artist of the same name, at the next ingest."""
    return _create_review(info, Verdict.SPLIT, artist, *paintings, note=note, citation=citation)


@Cost(MUTATION_COST)
def undo_review(info: Info, id: ID) -> reviews.Review:
    """Undo a review. It remains in the review history. Only its author or the owner may undo it."""
    user = info.context.require_user()
    review = info.context.collection.undo(id, user=user)
    info.context.unpin_collection()
    return review


@strawberry.type(description="Every mutation requires the header `Authorization: Bearer TOKEN`.")
class Mutation:
    confirm_suggestion: Review = _declare_influence_mutation(
        Verdict.CONFIRM, "Confirm a suggested influence."
    )
    reject_suggestion: Review = _declare_influence_mutation(
        Verdict.REJECT, "Reject a suggested influence. Paths exclude it immediately."
    )
    add_influence: Review = _declare_influence_mutation(
        Verdict.ADD, "Add a confirmed influence from your own research."
    )
    dispute_influence: Review = _declare_influence_mutation(
        Verdict.DISPUTE, "Dispute a documented influence. Paths exclude it immediately."
    )
    correct_painting: Review = declare_resolver(correct_painting)
    hide_painting: Review = declare_resolver(hide_painting)
    judge_copy: Review = declare_resolver(judge_copy)
    judge_match: Review = declare_resolver(judge_match)
    record_borrowing: Review = declare_resolver(record_borrowing)
    merge_artists: Review = declare_resolver(merge_artists)
    separate_artists: Review = declare_resolver(separate_artists)
    split_artist: Review = declare_resolver(split_artist)
    undo_review: Review = declare_resolver(undo_review)
