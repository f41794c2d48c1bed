from datetime import UTC, datetime, timedelta
from itertools import count

from paragone.model.reviews import Review

NOW = datetime(2020, 1, 1, tzinfo=UTC)
_sequence = count()


def make_review(verdict, *subjects, **fields):
    """Return a review that is later than every review made before."""
    index = next(_sequence)
    created = NOW + timedelta(seconds=index)
    return Review(
        id=f"review:{index}", verdict=verdict, subjects=subjects, created=created, **fields
    )
