"""The headings that name each field, in the languages and notations of catalogs."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from paragone.parsing.names import fold_text

_NAMESPACE_PATTERN = re.compile(
    r"^(?:https?://\S+[/#]|dublin core ?: ?|(?:dc|dcterms|dct|schema|edm|o|fields)[:._ ])",
    re.IGNORECASE,
)
_LANGUAGES = "en|eng|english|de|fr|es|it|nl|pt|ca|sv|da|fi|pl|cs|hu|ru|uk|zh|ja|ko"
_SUFFIX_PATTERN = re.compile(
    rf"(?:[ _.@](?i:{_LANGUAGES}|label|value|original)"
    rf"|(?<=[a-z])(?:{_LANGUAGES.title()}|Label|Original)| ?\(s\)"
    rf"| ?[(\[](?i:(?:{_LANGUAGES})(?:[-_]\w\w)?|column \d+|y{{4}}|year)?[)\]])$"
)


class Alias(NamedTuple):
    key: str
    """The normalized heading."""
    is_ambiguous: bool
    """True if the heading has other meanings, so that its values must fit the field."""


HeadingAliases = Mapping[str, tuple[Alias, ...]]
"""For each field, the accepted headings in order of preference."""


def normalize_heading(heading: str) -> str:
    """Return a key that is equal for "Object Number", "object_number" and "ObjectNumber"."""
    return fold_text(heading).replace(" ", "")


@lru_cache(maxsize=1 << 12)
def list_heading_keys(heading: str) -> tuple[str, ...]:
    """Return the keys that `heading` may match, from the most literal to the least.

    "dcterms:title", "title_en", "titleLabel" and "Titel / Title" all have the key "title".
    """
    local_name = _NAMESPACE_PATTERN.sub("", heading)
    stem = _SUFFIX_PATTERN.sub("", _SUFFIX_PATTERN.sub("", local_name))
    spellings = [heading, local_name, stem, *stem.split("/")]
    return tuple(filter(None, dict.fromkeys(map(normalize_heading, spellings))))


def parse_aliases(*sections: Mapping[str, str]) -> dict[str, tuple[Alias, ...]]:
    """Parse comma-separated headings, concatenating those of a field in several sections."""
    aliases: dict[str, tuple[Alias, ...]] = {}
    for section in sections:
        for field, headings in section.items():
            aliases[field] = aliases.get(field, ()) + tuple(
                Alias(normalize_heading(heading), heading.endswith("?"))
                for heading in headings.split(",")
            )
    return aliases


def find_headings(aliases: Iterable[Alias], headings: Iterable[str]) -> Iterator[tuple[str, Alias]]:
    """Yield each of `headings` that matches one of `aliases`, best first, with its alias."""
    matches_by_key: dict[str, list[tuple[int, str]]] = {}
    for heading in headings:
        for rank, key in enumerate(list_heading_keys(heading)):
            matches_by_key.setdefault(key, []).append((rank > 0, heading))
    for alias in aliases:
        for _, heading in sorted(matches_by_key.get(alias.key, ()), key=lambda match: match[0]):
            yield heading, alias


_DATA = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
PAINTING_ALIASES = parse_aliases(
    _DATA["painting"],
    {
        field: ",".join(
            f"{prefix} {heading}"
            for prefix in ("artist", "creator", "")
            for heading in headings.split(",")
        )
        for field, headings in _DATA["life"].items()
    },
)
ARTIST_ALIASES = parse_aliases(
    _DATA["life"],
    _DATA["artist"],
    {"name": _DATA["painting"]["artist"], "styles": _DATA["painting"]["style"]},
)
