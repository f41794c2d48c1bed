"""Describe any edition that a collection has had."""

from paragone.errors import NotFoundError
from paragone.model.edition import EditionDescription
from paragone.queries.view import CollectionView
from paragone.stores.edition_history import read_edition_description


def describe_edition(view: CollectionView, number: int | None) -> EditionDescription:
    """Editions are numbered consecutively, so one without a stored description still existed."""
    current = view.snapshot.edition
    if number is None:
        number = current.number
    elif number not in range(1, current.number + 1):
        raise NotFoundError(
            f"No edition has the number {number!r}. The current one is {current.number}."
        )
    return read_edition_description(view.snapshot.database.home, number) or (
        EditionDescription.from_edition(current)
        if number == current.number
        else EditionDescription(number=number)
    )
