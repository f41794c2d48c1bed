"""Find the probable mistakes in a correction before it is stored."""

from collections.abc import Iterator
from dataclasses import dataclass

from paragone.artists.active_years import get_own_work_years, is_within_lifetime
from paragone.model.records import Maker, Record
from paragone.queries.reconciliation import ReconciliationQuery, find_candidates
from paragone.queries.view import CollectionView
from paragone.reviews.corrections import apply_correction

MAX_CHECKED_MAKERS = 10
MAX_REPLACEMENTS = 3


@dataclass(frozen=True, slots=True)
class CorrectionWarning:
    field: str
    """Either "maker" or "date"."""
    message: str
    replacements: tuple[str, ...] = ()
    """Values of `field` that the reviewer may have meant, best first."""


def check_correction(
    view: CollectionView, painting_id: str, maker: str | None, date: str | None
) -> list[CorrectionWarning]:
    [painting] = view.load_paintings([view.get_summary(painting_id).id]).values()
    fields = {"maker": maker, "date": date}
    changes = {name: text for name, text in fields.items() if text is not None}
    if not changes:
        return []
    correction = view.review_state.corrections.get(painting.id, {}) | changes
    record = apply_correction(painting.record, correction)
    return [
        warning
        for credited_maker in record.makers[:MAX_CHECKED_MAKERS]
        for warning in _check_maker(view, record, credited_maker, maker)
    ]


def _check_maker(
    view: CollectionView, record: Record, maker: Maker, maker_text: str | None
) -> Iterator[CorrectionWarning]:
    if artist := view.artist_lookup.resolve_maker(maker, record):
        years = get_own_work_years(record, maker)
        if years and not is_within_lifetime(artist, *years):
            lifetime = f"{artist.born or '?'}–{artist.died or '?'}"
            yield CorrectionWarning(
                "date",
                f'The date "{record.date or years[0]}" is outside the working life of '
                f"{artist.name} ({lifetime}).",
            )
    elif maker_text and maker.is_person:
        query = ReconciliationQuery(maker.name, include_paintings=False, first=MAX_REPLACEMENTS)
        names = [view.artists[match.subject.id].name for match in find_candidates(view, query)]
        if names:
            # Keep a qualifier such as "Workshop of", and the other makers.
            template = maker_text if maker.name in maker_text else maker.name
            yield CorrectionWarning(
                "maker",
                f'"{maker.name}" would be a new artist, separate from {" and ".join(names)}.',
                tuple(dict.fromkeys(template.replace(maker.name, name, 1) for name in names)),
            )
