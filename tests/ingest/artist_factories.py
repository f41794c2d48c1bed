"""Build artist resolutions from short lines of text."""

from datetime import UTC, datetime

from paragone.model.records import Record
from paragone.model.reviews import Review
from paragone.parsing.dates import parse_years
from paragone.parsing.makers import parse_makers
from paragone_ingest.artists import resolve_artists

NOW = datetime(2025, 1, 1, tzinfo=UTC)


def resolve_lines(lines, biographies=(), previous=None, reviews=(), is_similar=None):
    """Resolve artists for `lines` of the form "makers@date". Each line is also the painting id."""
    records = {}
    for line in lines:
        makers, _, date = line.partition("@")
        earliest, latest = parse_years(date)
        records[line] = Record(
            image=None, makers=parse_makers(makers), earliest=earliest, latest=latest
        )
    return resolve_artists(
        records, biographies, previous.unreviewed_artists if previous else [], reviews, is_similar
    )


def get_credited_ids(resolution):
    return [credits[0].artist_id for credits in resolution.credits.values()]


def get_artist_ids(resolution):
    return [artist.id for artist in resolution.artists]


def make_review(verdict, *subjects):
    return Review(id=" ".join(subjects), verdict=verdict, subjects=subjects, created=NOW)
