"""Normalize ULAN, Wikidata and VIAF ids to canonical entity URIs."""

import re
from functools import lru_cache

AUTHORITIES = {
    "ulan": "http://vocab.getty.edu/ulan/{}",
    "wikidata": "http://www.wikidata.org/entity/{}",
    "viaf": "http://viaf.org/viaf/{}",
}
_HOST = r"(?:https?://)?(?:www\.|m\.)?"
_SUFFIX = r"(?:\.0|-agent)?(?:[/?#&.]\S*)?"
_ID_PATTERNS = {
    "ulan": rf"(?:{_HOST}vocab\.getty\.edu/(?:page/)?ulan/|{_HOST}getty\.edu/vow/ulan\S*subjectid="
    rf"|ulan\W*)(5\d{{8}}){_SUFFIX}",
    "wikidata": rf"(?:{_HOST}wikidata\.org/(?:entity|wiki(?:/special:entity(?:data|page))?)/"
    rf"|(?:wikidata|wd)\W*)?(q[1-9]\d*)(?:\.[a-z]+|[/?#]\S*)?",
    "viaf": rf"(?:{_HOST}viaf\.org/(?:[a-z]{{2}}/)?viaf/|viaf\W*)([1-9]\d*){_SUFFIX}",
}


@lru_cache(maxsize=1 << 16)
def parse_entity_uri(text: str, authority: str | None = None) -> str | None:
    """Parse a page URL, prefixed id or URI into an entity URI. Return None if none matches.

    A bare number is ambiguous, so it requires `authority`: "ulan", "wikidata" or "viaf".
    """
    text = text.strip().strip("<>")
    if re.fullmatch(r"\d{1,3}(?:[,.\s]\d{3})+", text):  # Thousands separators from a spreadsheet.
        text = re.sub(r"\D", "", text)
    for name, pattern in _ID_PATTERNS.items():
        prefixed = f"{name}:{text}" if name == authority and text[:1].isdigit() else text
        if match := re.fullmatch(pattern, prefixed, re.IGNORECASE | re.ASCII):
            return AUTHORITIES[name].format(match[1].upper())
    return None


def get_authority(uri: str) -> str | None:
    """Return the key in `AUTHORITIES` for `uri`, or None for any other, such as a catalog URI."""
    return next(
        (name for name, template in AUTHORITIES.items() if uri.startswith(template[:-2])), None
    )
