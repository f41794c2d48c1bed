"""List the borrowings that reviewers have recorded."""

from paragone.queries.detail_results import Borrowing
from paragone.queries.view import CollectionView


def list_borrowings(view: CollectionView, painting_id: str | None) -> list[Borrowing]:
    """List the borrowings between visible paintings, with `painting_id` on either side if given."""
    reviews = view.review_state.list_borrowings()
    if painting_id is not None:
        view.get_summary(painting_id)
        reviews = [review for review in reviews if painting_id in review.subjects]
    paintings = view.load_paintings(id for review in reviews for id in review.subjects)
    return [
        Borrowing(
            painting=paintings[id],
            source=paintings[source_id],
            box=review.box_by_subject.get(id),
            source_box=review.box_by_subject.get(source_id),
            citation=review.citation or "",
        )
        for review in reviews
        for id, source_id in [review.subjects]
        if id in paintings and source_id in paintings
    ]
