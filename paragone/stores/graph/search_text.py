"""The `searchText` property, in which the saved queries look for their parameters."""

import re
import unicodedata

from paragone.parsing.names import strip_accents

_COMBINING_ACCENTS = re.compile("[\u0300-\u036f]")


def build_search_text(text: str) -> str:
    """Return `text` in lower case without accents, as the saved queries fold a parameter.

    Cypher cannot transliterate a letter such as "ø", so that spelling is appended if it differs.
    """
    unaccented = _COMBINING_ACCENTS.sub("", unicodedata.normalize("NFD", text.lower()))
    return " | ".join(dict.fromkeys([unaccented, strip_accents(text)]))
