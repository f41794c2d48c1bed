"""Checks of a review that do not depend on the collection's contents."""

from collections.abc import Sequence
from typing import NamedTuple

from paragone.errors import InputError, LimitError
from paragone.model.reviews import Review, Verdict
from paragone.parsing.dates import parse_years

MAX_TEXT_LENGTH = 10_000


class SubjectRule(NamedTuple):
    """The subjects of a verdict: `artist_count` artist ids, followed by painting ids."""

    description: str
    artist_count: int = 0
    painting_count: int = 0
    allows_more_paintings: bool = False


_ARTIST_PAIR = SubjectRule("2 artist ids", artist_count=2)
_PAINTING = SubjectRule("1 painting id", painting_count=1)
_PAINTING_PAIR = SubjectRule("2 painting ids", painting_count=2)

SUBJECT_RULES = {
    Verdict.CONFIRM: _ARTIST_PAIR,
    Verdict.REJECT: _ARTIST_PAIR,
    Verdict.ADD: _ARTIST_PAIR,
    Verdict.DISPUTE: _ARTIST_PAIR,
    Verdict.CORRECT: _PAINTING,
    Verdict.HIDE: _PAINTING,
    Verdict.COPY: _PAINTING_PAIR,
    Verdict.NOT_COPY: _PAINTING_PAIR,
    Verdict.MATCH: _PAINTING_PAIR,
    Verdict.NOT_MATCH: _PAINTING_PAIR,
    Verdict.BORROWING: _PAINTING_PAIR,
    Verdict.MERGE: _ARTIST_PAIR,
    Verdict.SEPARATE: _ARTIST_PAIR,
    Verdict.SPLIT: SubjectRule(
        "1 artist id and then 1 or more painting ids",
        artist_count=1,
        painting_count=1,
        allows_more_paintings=True,
    ),
}


def parse_verdict(verdict: str) -> Verdict:
    if verdict not in Verdict:
        raise InputError(f"`verdict` must be one of {', '.join(Verdict)}; got {verdict!r}.")
    return Verdict(verdict)


def find_subject_error(verdict: Verdict, subjects: Sequence[str]) -> str | None:
    """Return a message if `subjects` is not the number of distinct ids that `verdict` takes."""
    if isinstance(subjects, str) or not isinstance(subjects, Sequence):
        return f"`subjects` must be a list of ids; got {subjects!r}."
    rule = SUBJECT_RULES[verdict]
    surplus = len(subjects) - rule.artist_count - rule.painting_count
    has_valid_count = surplus >= 0 if rule.allows_more_paintings else surplus == 0
    if not has_valid_count or not all(isinstance(id, str) for id in subjects):
        return describe_expected_subjects(verdict, subjects)
    if len(set(subjects)) < len(subjects):
        return f"`subjects` must contain distinct ids; got {list(subjects)!r}."
    return None


def describe_expected_subjects(verdict: Verdict, subjects: Sequence[str]) -> str:
    return (
        f"`subjects` must contain {SUBJECT_RULES[verdict].description} for verdict "
        f"{verdict.name}; got {list(subjects)!r}."
    )


def validate_texts(review: Review) -> None:
    """Raise `InputError` unless the note, citation and correction suit the review's verdict."""
    for name, text in {
        "note": review.note,
        "citation": review.citation,
        **review.correction,
    }.items():
        if not isinstance(text, str | None):
            raise InputError(f"`{name}` must be a string; got {text!r}.")
        if text and len(text) > MAX_TEXT_LENGTH:
            raise LimitError(
                f"`{name}` has {len(text)} characters; the limit is {MAX_TEXT_LENGTH}."
            )
    if review.verdict is Verdict.BORROWING and not (review.citation or "").strip():
        raise InputError("A borrowing needs a `citation`. To confirm only the match, use MATCH.")
    if review.verdict is not Verdict.CORRECT:
        for name in review.correction:
            raise InputError(f"`{name}` requires verdict CORRECT; got {review.verdict.name}.")
    elif not review.correction:
        raise InputError("A correction needs a new title, maker or date.")
    date = review.date or ""
    if any(map(str.isdigit, date)) and parse_years(date) == (None, None):
        raise InputError(f'{date!r} is not a date. Use a form like "c. 1503" or "1880s".')
