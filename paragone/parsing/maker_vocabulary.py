"""Load the data files that list roles, qualifiers, name suffixes and other words."""

import tomllib
from importlib.resources import files
from typing import Any


def _load_toml(file_name: str) -> dict[str, Any]:
    return tomllib.loads((files("paragone.parsing") / file_name).read_text(encoding="utf-8"))


_TERMS_BY_LANGUAGE: dict[str, dict[str, str]] = _load_toml("maker_vocabulary.toml")
_WORD_LISTS: dict[str, str] = _load_toml("maker_words.toml")

LANGUAGES = tuple(_TERMS_BY_LANGUAGE)


def list_terms(*categories: str, language: str | None = None) -> list[str]:
    """Return the terms of `categories` as written, in `language` or else in all languages."""
    return [
        term.strip()
        for key in ([language] if language else LANGUAGES)
        for category in categories
        for term in _TERMS_BY_LANGUAGE[key].get(category, "").split(",")
        if term.strip()
    ]


def get_word_set(list_name: str) -> frozenset[str]:
    """Return the folded words of the list `list_name` in maker_words.toml."""
    return frozenset(_WORD_LISTS[list_name].split())
