"""Normalize names for comparison in any script, ignoring case, accents and punctuation."""

import re
import unicodedata
from functools import lru_cache

from paragone.parsing.maker_vocabulary import list_terms

# Accents and Hebrew and Arabic vowel points, which are optional in writing. Combining marks of
# other scripts, such as Devanagari vowel signs, function as letters and are kept.
_OPTIONAL_MARKS = re.compile("[\u0300-\u036f\u0591-\u05bd\u05bf-\u05c7\u064b-\u065f\u00ad]")
_TRANSLITERATION_TABLE = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
    | dict.fromkeys("ʻʼʾʿʹ", "'")
)
_NOT_ALPHANUMERIC = re.compile(r"[\W_]")
_HONORIFICS = re.compile(r"^(?:(?:sir|dame|rev|dr|prof) )+(?=\S+ \S)")


def make_word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


PARTICLES = make_word_set(
    "af al d da dal de degli dei del della den der des di do dos du e el het i l la las le les lo "
    "los t ten ter the van vande vanden vander vom von y zu zum"
)


def strip_accents(text: str) -> str:
    """Casefold `text` and remove its accents. Punctuation is kept."""
    if text.isascii():
        return text.lower()
    decomposed = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold())
    stripped = _OPTIONAL_MARKS.sub("", decomposed).translate(_TRANSLITERATION_TABLE)
    return unicodedata.normalize("NFC", stripped)


@lru_cache(maxsize=1 << 16)
def fold_text(text: str) -> str:
    """Return unaccented, lowercase, space-separated words: "Albrecht_DÜRER" -> "albrecht durer"."""
    return " ".join(_NOT_ALPHANUMERIC.sub(_replace_separator, strip_accents(text)).split())


def _replace_separator(match: re.Match[str]) -> str:
    return match[0] if unicodedata.category(match[0]).startswith("M") else " "


GENERATIONS = {
    fold_text(term): category for category in ("elder", "younger") for term in list_terms(category)
} | {numeral: numeral for numeral in ("i", "ii", "iii", "iv")}
"""Maps each folded suffix, such as "de oude", to "elder", "younger" or a Roman numeral."""


def split_generation(folded_name: str) -> tuple[str, str]:
    """Split "jan brueghel de oude" into ("jan brueghel", "elder"). Without a suffix, it is ""."""
    words = folded_name.split()
    for start in range(max(1, len(words) - 2), len(words)):
        if generation := GENERATIONS.get(" ".join(words[start:])):
            return " ".join(words[:start]), generation
    return folded_name, ""


def tokenize_name(name: str) -> list[str]:
    """Return the folded words of `name`, without honorifics and with elder/younger normalized."""
    without_honorifics = _HONORIFICS.sub("", fold_text(name))
    return " ".join(split_generation(without_honorifics)).split()


@lru_cache(maxsize=1 << 16)
def build_name_key(name: str) -> str:
    """Return a key shared by spelling variants: "Georgia O'Keeffe" and "georgia-okeeffe"."""
    return "".join(tokenize_name(name))


def slugify_name(name: str) -> str:
    """Return a readable id such as "claude-monet"."""
    return fold_text(name)[:80].strip().replace(" ", "-")


def capitalize_name(name: str) -> str:
    """Capitalize an all-lowercase or all-uppercase `name`, as in "Vincent van Gogh"."""
    if not (name.islower() or name.isupper()):
        return name
    first, *rest = name.lower().split()
    return " ".join([first.title(), *map(_capitalize_word, rest)])


def _capitalize_word(word: str) -> str:
    if word in ("i", "ii", "iii", "iv"):
        return word.upper()
    return word if word in PARTICLES or word in ("of", "and") else word.title()
