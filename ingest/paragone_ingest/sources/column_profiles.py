"""Classify a column by its values: titles, artists, dates, images or authority ids."""

import re
import shlex
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from paragone.parsing.authorities import parse_entity_uri
from paragone.parsing.dates import parse_years
from paragone.parsing.names import PARTICLES, fold_text, make_word_set
from paragone.parsing.roles import parse_role
from paragone_ingest.downloads.urls import is_http_url
from paragone_ingest.sources.cell_values import has_image_suffix, is_missing_value

SAMPLE_SIZE = 200
MIN_FIT = 0.6
"""The least share of a column's values that must look like values of a field."""

ColumnSamples = Mapping[str, Sequence[str]]
"""The non-empty values in the first rows of each column, by heading."""

_MAX_VALUE_LENGTH = 1000
_TITLE_WORDS = make_word_set("a an and at by for from in near of on with")
_HEADING_STEMS = {
    "artist": r"artist|painter|maker|creator|kunstl|kunsten|auteur|autor|peintre|автор|художн|作者",
    "title": r"titl|titel|titre|titol|titul|назван|题|題",
    "date": r"date|year|annee|jahr|jaar|datier|dater|datac|dataz|fecha|дата|год|年",
}
_CREATION_PATTERN = re.compile(r"creat|creac|made|produ|execut|entsteh|vervaard|созда|制作")
_OTHER_EVENT_OR_PERSON = (
    r"acqui|access|adqui|erwerb|verwerv|purchas|bought|sold|sale|gift|donor|donat|owner|lender|loan"
    r"|buyer|seller|dealer|exhib|updat|modif|added|entr|upload|scan|photo|restor|conserv|valu|price"
    r"|birth|born|death|died|naiss|mort|deces|geb|sterb|nasc|nacim|рожд|смерт|поступ|生年|没年"
    r"|created (?:at|on|by)|timestamp|metadata|record"
)
_OTHER_ATTRIBUTE = (
    r"nation|gender|\bsex|role|bio|place|lieu|city|ville|countr|pays|locat|muse|galler|collect"
    r"|depart|medium|techni|materi|genre|subject|type|class|descr|note|comment|width|height|size"
    r"|keyword|dimens|count|number|\b(?:id|no|nr|url|uri)\b"
)
_UNRELATED_HEADING_PATTERN = re.compile(f"{_OTHER_EVENT_OR_PERSON}|{_OTHER_ATTRIBUTE}")


class ColumnGuess(NamedTuple):
    heading: str
    has_stem: bool
    """True if part of the heading names the field, as "annee" in "anneecreation"."""
    is_unique: bool
    """True if no other column is nearly as likely."""


def is_text(value: str) -> bool:
    """Return False for a URL, a file name, a number or a code."""
    return bool(re.search(r"[^\W\d_]", value)) and not (
        is_http_url(value)
        or has_image_suffix(value)
        or re.fullmatch(r"[\w.:-]*\d[\w.:-]*|(?i:true|false)", value, re.ASCII)
    )


def is_person_name(value: str) -> bool:
    """Return whether `value` is 2 to 5 capitalized words, apart from particles and life dates."""
    words = re.findall(r"[^\W\d_]+", re.sub(r"\([^()]*\)", "", value[:200]))
    names = [word for word in words if word.lower() not in PARTICLES]
    return (
        2 <= len(names) <= 5
        and is_text(value)
        and words[0] != "The"
        and all(word[0].isupper() for word in names)
        and _TITLE_WORDS.isdisjoint(word.lower() for word in names if len(word) > 1)
    )


def is_date(value: str) -> bool:
    """Return whether `value` is a date, not a code, a measure, a timestamp or a title."""
    if re.search(r"[T ](?!00:00)\d\d:\d\d", value):
        return False
    if len(value) > 40 or re.search(r"[/_]\D|\d{5}|^\d{1,3}$|^\d+\.\d*[1-9]|\d ?[x×] ?\d", value):
        return False
    earliest, _ = parse_years(value)
    return earliest is not None and not is_person_name(value) and len(value.split()) <= 6


_VALUE_TESTS: dict[str, Callable[[str], bool]] = {
    "title": is_text,
    "artist": is_text,
    "name": is_text,
    "date": is_date,
    "years": is_date,
    "image": lambda value: is_http_url(value) or has_image_suffix(value),
    "uri": lambda value: bool(parse_entity_uri(value)),
    "attribution": lambda value: parse_role(value).is_recognised,
}


def compute_share(values: Sequence[str], is_match: Callable[[str], object]) -> float:
    """Return the share of `values` that satisfy `is_match`, ignoring placeholders."""
    known_values = [
        value[:_MAX_VALUE_LENGTH] for value in values if not is_missing_value(value[:200])
    ]
    return sum(bool(is_match(value)) for value in known_values) / max(len(known_values), 1)


def compute_fit(field: str, values: Sequence[str]) -> float:
    """Return the share of `values` that look like values of `field`."""
    return compute_share(values, _VALUE_TESTS[field])


def guess_column(field: str, samples: ColumnSamples) -> ColumnGuess | None:
    """Return the column of `samples` likeliest to be "artist", "title" or "date", if any fits."""
    scores: dict[str, tuple[bool, float]] = {}
    for heading, values in samples.items():
        words = fold_text(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading))
        is_about_artist = field != "artist" and re.search(_HEADING_STEMS["artist"], words)
        if not values or is_about_artist or _UNRELATED_HEADING_PATTERN.search(words):
            continue
        has_stem = bool(re.search(_HEADING_STEMS[field], words))
        if score := _score_values(field, values, has_stem=has_stem):
            scores[heading] = has_stem, score + bool(_CREATION_PATTERN.search(words))
    if not scores:
        return None
    best, *others = sorted(scores, key=scores.__getitem__, reverse=True)
    has_stem, score = scores[best]
    return ColumnGuess(best, has_stem, all(scores[h] < (has_stem, score - 0.2) for h in others))


def _score_values(field: str, values: Sequence[str], *, has_stem: bool) -> float:
    """Return a score from 0 to 1, which is 0 if too few of `values` fit `field`."""
    fit = compute_fit(field, values)
    if field == "artist" and not has_stem:
        fit = compute_share(values, is_person_name)
    if fit < MIN_FIT:
        return 0
    # Titles are mostly distinct and short, whereas artists recur.
    distinct_share = len(set(values)) / len(values)
    if field == "title":
        return fit * distinct_share * compute_share(values, lambda value: len(value) < 120)
    return fit * (1 - distinct_share / 2) if field == "artist" else fit


def build_missing_field_note(source_name: str, field: str, guess: ColumnGuess | None) -> str:
    option = shlex.quote(f"{field}={guess.heading if guess else 'HEADING'}")
    advice = f"The likeliest is {guess.heading}: pass" if guess else "If it has one, pass"
    return f"{source_name} has no recognised {field} column. {advice} --column {option}."
