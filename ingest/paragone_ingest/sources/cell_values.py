"""Split cells that have several values."""

import ast
import re
import unicodedata
import warnings
from contextlib import suppress
from functools import lru_cache

from paragone.parsing.names import fold_text
from paragone.vision.image_loading import IMAGE_SUFFIXES

_MISSING_VALUE_PATTERN = re.compile(
    r"|n ?[da]|[so] ?[dj]|0|9999|none|null|nan|living|alive|present"
    r"|non renseigne|inconnue?|sans date|unbekannt|undatiert|ohne jahr|onbekend|desconocid[ao]"
    r"|sin fecha|sconosciut[ao]|неизвестно|不明|不[详詳]"
    r"|.*\b(?:unknown|undated|no date|not (?:known|dated))\b.*"
)
_IMAGE_SUFFIX = "|".join(map(re.escape, sorted(IMAGE_SUFFIXES)))
_IMAGE_NAME_PATTERN = re.compile(rf"(?:{_IMAGE_SUFFIX})(?:$|\?)", re.IGNORECASE)
# A separator counts only after a file name or before a URL, since names and URLs contain them too.
_IMAGE_END_PATTERN = re.compile(
    rf"(?:{_IMAGE_SUFFIX})(?= ?[|,\n]| ?;(?!jsessionid)| +[^ /\\]+(?:{_IMAGE_SUFFIX})\b)"
    r"|(?=[\s|;,]https?://)",
    re.IGNORECASE,
)
_SEPARATOR_PATTERN = re.compile(r"[\s|;,]")
_MAX_LIST_LENGTH = 100_000


def is_missing_value(text: str) -> bool:
    """Return whether `text` is empty or a common placeholder, such as "n.d." or "unknown"."""
    return bool(_MISSING_VALUE_PATTERN.fullmatch(fold_text(text)))


def unpack_cell(cell: str) -> list[str]:
    """Return the items of a Python or JSON list, of Omeka's "a^^b" or of DSpace's "a||b"."""
    if cell.startswith("[") and re.match(r"""\[\s*(?:['"]|\]$)""", cell):
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            with warnings.catch_warnings(action="ignore"):
                items = ast.literal_eval(cell[:_MAX_LIST_LENGTH])
            if isinstance(items, list):
                texts = (str(item).strip() for item in items if item is not None)
                return [text.encode(errors="replace").decode() for text in texts if text]
    if "^^" in cell or "||" in cell:
        return [item.strip() for item in re.split(r"\^\^|\|\|", cell) if item.strip()]
    return [cell] if cell else []


def may_be_list(text: str) -> bool:
    return "[" in text or "^^" in text or "||" in text


def flatten_cell(cell: str, *, first_only: bool = False) -> str:
    """Return `cell`, or else the first of its items or all of them joined by "; "."""
    if not may_be_list(cell):
        return cell
    return "; ".join(unpack_cell(cell)[: 1 if first_only else None])


@lru_cache(maxsize=1 << 12)
def split_list_cell(cell: str) -> tuple[str, ...]:
    """Split a multi-valued `cell` on commas, semicolons or pipes. List literals are accepted."""
    values = re.split(r"[,;|、]", unicodedata.normalize("NFKC", cell).strip("[]"))
    stripped_values = (" ".join(value.split()).strip("'\".") for value in values)
    return tuple(value for value in stripped_values if not is_missing_value(value))


def get_first_image(cell: str) -> str:
    """Return the first path or URL in `cell`."""
    match = _SEPARATOR_PATTERN.search(cell) and _IMAGE_END_PATTERN.search(cell)
    return cell[: match.end()].rstrip(" \r\n|;,") if match else cell


def has_image_suffix(cell: str) -> bool:
    return bool(_IMAGE_NAME_PATTERN.search(get_first_image(cell)))
