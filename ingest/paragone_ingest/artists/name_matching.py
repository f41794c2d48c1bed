"""Decide whether two different names can denote one person."""

import re
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from paragone.parsing.maker_keywords import GIVEN_NAMES
from paragone.parsing.names import PARTICLES, tokenize_name

_GENERATION_NUMBERS = {"elder": 1, "i": 1, "ier": 1, "younger": 2, "ii": 2, "iii": 3, "iv": 4}
_SPELLING_RULES = {
    "szoon": "s", "szn": "s", "sz": "s", "z": "s", "ij": "i", "y": "i", "ck": "k", "c": "k",
    "ph": "f", "th": "t", "gh": "g", "w": "v", "ae": "a", "ue": "u", "oe": "o",
}  # fmt: skip
_SPELLING_PATTERN = re.compile("|".join(_SPELLING_RULES))
_PATRONYMIC_SUFFIX = re.compile(r"(?<=\w{3})(?:sz|szn|szoon|[oe]vit?ch|[oe]vna|[ое]вич|[ое]вна)$")


class NameMatch(IntEnum):
    """How two names are related. A higher value needs less other evidence."""

    WEAK = 1
    """Typical of relatives: a suffix or middle name on one only, one initial or a surname alone."""
    FAMILY = 2
    """Usually one person: an omitted first name or surname, all initials or a respelled surname."""
    STRONG = 3
    """Another word order, a respelled given name, or an added patronymic or second surname."""


class PersonalName(NamedTuple):
    words: tuple[str, ...]
    """Folded, without particles and the generation."""
    keys: tuple[str, ...]
    """`words` with their spelling normalized."""
    surname_index: int
    generation: int | None
    starts_with_given_name: bool
    """False if the first word may be a family name, as in "Utagawa Kuniyoshi"."""


@lru_cache(maxsize=1 << 16)
def parse_personal_name(name: str) -> PersonalName:
    tokens = tokenize_name(name)
    generation = next(filter(None, map(_GENERATION_NUMBERS.get, tokens[:0:-1])), None)
    tokens[1:] = [token for token in tokens[1:] if token not in _GENERATION_NUMBERS]
    initials = {letter.lower() for letter in re.findall(r"\b([A-Z])\.", name)}
    particles = PARTICLES - initials
    words = tuple(token for token in tokens if token not in particles) or tuple(tokens)
    # In "Goya y Lucientes", the first of the two surnames is the usual one.
    has_second_surname = tokens[-2:-1] == ["y"] and len(words) > 2
    surname_index = len(words) - 1 - has_second_surname
    keys = tuple(map(_normalize_spelling, words))
    starts_with_given_name = len(words) < len(tokens) or not GIVEN_NAMES.isdisjoint(words[:1])
    return PersonalName(words, keys, surname_index, generation, starts_with_given_name)


def has_generation_conflict(first: PersonalName, second: PersonalName) -> bool:
    return len({first.generation, second.generation} - {None}) > 1


def compare_names(first: PersonalName, second: PersonalName) -> NameMatch | None:
    """Return how closely the names match, or None if they denote different people."""
    if has_generation_conflict(first, second):
        return None
    if sorted(first.keys) == sorted(second.keys):
        # Relatives are often distinguished only by the spelling of their surname.
        is_respelled = first.words[-1] not in second.words and first.generation is None
        is_strong = len(first.keys) > 1 and not is_respelled
        match: NameMatch | None = NameMatch.STRONG if is_strong else NameMatch.FAMILY
    else:
        match = _compare_short_form(first, second) or _compare_short_form(second, first)
    return NameMatch.WEAK if match and first.generation != second.generation else match


def _compare_short_form(short: PersonalName, long: PersonalName) -> NameMatch | None:
    indices = _align_words(short, long)
    if not indices or len(short.words[-1]) < 3:
        return None
    if indices[-1] < long.surname_index:
        if indices != list(range(len(indices))):
            return None
        # "Rembrandt" is "Rembrandt van Rijn", but "Pieter Claesz" is not "Pieter Claesz Soutman".
        is_mononym = len(indices) == 1 and long.starts_with_given_name
        return NameMatch.FAMILY if is_mononym else NameMatch.WEAK
    added_middle_names = [
        long.words[index] for index in range(indices[0], indices[-1]) if index not in indices
    ]
    patronymics = list(filter(_PATRONYMIC_SUFFIX.search, added_middle_names))
    is_respelled = short.words[-1] != long.words[indices[-1]]
    # "Jan Jansz" is the son of a Jan.
    is_son = any(word[:3] == short.words[0][:3] for word in patronymics)
    has_only_patronymics = patronymics == added_middle_names
    # A child often has a parent's name plus a middle name. Spanish names routinely omit theirs.
    has_new_middle_name = not has_only_patronymics and long.surname_index == len(long.words) - 1
    given_names = [
        word for word, index in zip(short.words, indices, strict=True) if index < long.surname_index
    ]
    fits_whole_family = len("".join(given_names)) < 2
    if is_son or has_new_middle_name or fits_whole_family or (is_respelled and added_middle_names):
        return NameMatch.WEAK
    has_first_name = indices[0] == 0 and len(short.words[0]) > 1
    is_strong = has_only_patronymics and has_first_name and not is_respelled
    return NameMatch.STRONG if is_strong else NameMatch.FAMILY


def _align_words(short: PersonalName, long: PersonalName) -> list[int] | None:
    """Return the index in `long` of each word or initial of `short`, if they occur in order."""
    remaining = iter(range(len(long.words)))
    indices = []
    for word, key in zip(short.words, short.keys, strict=True):
        matches = (i for i in remaining if key == long.keys[i] or word == long.words[i][0])
        if (index := next(matches, None)) is None:
            return None
        indices.append(index)
    return indices


def _normalize_spelling(word: str) -> str:
    """Return a key shared by spellings such as "ruysdael" and "ruisdael"."""
    if len(word) == 1:
        return word
    return re.sub(r"(.)\1+", r"\1", _SPELLING_PATTERN.sub(lambda m: _SPELLING_RULES[m[0]], word))
