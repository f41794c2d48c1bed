"""Infer the artist, title, date and style of an image from its directory and file names."""

import re
from collections.abc import Sequence
from datetime import date
from pathlib import Path

from paragone.model.records import Biography, Maker, Record
from paragone.parsing.dates import parse_years
from paragone.parsing.names import build_name_key, capitalize_name, fold_text
from paragone_ingest.sources.directory_artists import (
    GENERIC_WORDS,
    STYLE_PATTERN,
    infer_directory_artists,
    normalize_separators,
    parse_directory_artist,
)

_TRAILING_DATE_PATTERN = re.compile(r"(,? \(|, | )((?:ca?\.? ?)?\d{4}(?:[-–]\d{2,4})?)\)?$")
_MIN_YEAR = 1200


def infer_records(
    root: Path, image_paths: list[Path], known_artists: Sequence[Biography]
) -> list[Record]:
    """Return one record per image. `known_artists` are matched in any component of a path."""
    makers_by_name = {
        build_name_key(artist.name): Maker(name=artist.name) for artist in known_artists
    }
    root_depth = len(root.parts)
    parent_parts = [image_path.parts[root_depth:-1] for image_path in image_paths]
    artists = infer_directory_artists(set(parent_parts), makers_by_name)
    if len(fold_text(root.name).split()) > 1 and (
        root_artist := parse_directory_artist(root.name, makers_by_name)
    ):
        makers_by_name.setdefault(build_name_key(root_artist.name), root_artist)
    return [
        _build_record(image_path, artists.get(parts), parts, makers_by_name)
        for image_path, parts in zip(image_paths, parent_parts, strict=True)
    ]


def _build_record(
    image_path: Path,
    artist: Maker | None,
    directories: tuple[str, ...],
    known_artists: dict[str, Maker],
) -> Record:
    full_stem = normalize_separators(image_path.stem)
    makers_by_name = {build_name_key(artist.name): artist} if artist else known_artists
    filename_artist, title = _split_leading_artist(full_stem, makers_by_name)
    title, date_text = _split_trailing_date(title, has_artist_prefix=bool(filename_artist))
    if not _is_title(title):
        title, date_text = full_stem, None
    earliest, latest = parse_years(date_text or "")
    artist = artist or filename_artist
    return Record(
        image=str(image_path),
        title=title[:1].upper() + title[1:] or None,
        makers=(artist,) if artist else (),
        date=date_text,
        earliest=earliest,
        latest=latest,
        styles=tuple(
            capitalize_name(normalize_separators(name))
            for name in directories
            if STYLE_PATTERN.search(fold_text(name))
        ),
    )


def _split_leading_artist(text: str, makers_by_name: dict[str, Maker]) -> tuple[Maker | None, str]:
    """Return the artist whose name is the longest prefix of `text`, if any, and the remainder."""
    for word in reversed(list(re.finditer(r"[^\s,-]+", text))):
        if artist := makers_by_name.get(build_name_key(text[: word.end()])):
            return artist, text[word.end() :].lstrip(" ,-–—")
    return None, text


def _split_trailing_date(text: str, *, has_artist_prefix: bool) -> tuple[str, str | None]:
    """Split `text` into a title and trailing date. A counter, as in "scan 1650", is not a date."""
    match = _TRAILING_DATE_PATTERN.search(text)
    if not match:
        return text, None
    title, year = text[: match.start()].rstrip(" ,-–"), parse_years(match[2])[0] or 0
    is_likely_date = has_artist_prefix or match[1] != " " or " " in title
    if is_likely_date and _is_title(title) and _MIN_YEAR <= year <= date.today().year:
        return title, match[2]
    return text, None


def _is_title(text: str) -> bool:
    return bool(re.search(r"[^\W\d]", text)) and not (
        re.search(r"\d", text) and set(re.findall(r"[^\W\d]+", fold_text(text))) <= GENERIC_WORDS
    )
